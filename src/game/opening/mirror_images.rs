//! Turns and flips of a group of stones. As in Renju tournaments, the distance to the edge is not counted.

use crate::game::{Offset, Point, Position, Symmetry};

pub(super) fn offset(point: Point) -> Offset {
    (point.x.into(), point.y.into())
}

impl Position {
    /// Where `point` lands, itself first, under each symmetry that takes every stone to one of its own colour.
    pub(crate) fn mirror_images(&self, point: Point) -> Vec<Point> {
        let stones = self.stones();
        let corner = |symmetry: Symmetry| {
            let turned = stones.iter().map(|&(stone, _)| symmetry.apply_to_offset(offset(stone)));
            turned.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
        };
        let home = corner(Symmetry::default());
        let mut images = Vec::new();
        for symmetry in Symmetry::all() {
            let away = corner(symmetry);
            let image = |point: Point| {
                let (x, y) = symmetry.apply_to_offset(offset(point));
                self.size().point(x - away.0 + home.0, y - away.1 + home.1)
            };
            if stones.iter().all(|&(at, stone)| image(at).and_then(|at| self.at(at)) == Some(stone)) {
                images.extend(image(point).filter(|image| !images.contains(image)));
            }
        }
        images
    }
}
