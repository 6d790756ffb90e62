//! The turns and flips of a board: eight of a square, four of a rectangle.

use super::{Point, Size};

/// A step in x and y.
pub(crate) type Offset = (i32, i32);

/// Mirrors left and right, then top and bottom, then swaps x and y; each step is optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    const MIRROR_X: u8 = 1;
    const MIRROR_Y: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// Those of the plane, the identity first. Stored matches depend on the order.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    /// Those that take this board to itself, the identity first.
    pub(crate) fn of(size: Size) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |symmetry| size.width() == size.height() || !symmetry.has(Self::TRANSPOSE))
    }

    /// Where a cell lands. The symmetry must be one of [`Symmetry::of`] this size.
    pub(crate) fn apply(self, point: Point, size: Size) -> Point {
        debug_assert!(size.width() == size.height() || !self.has(Self::TRANSPOSE));
        let mirror = |value: u8, side: usize, step| if self.has(step) { side as u8 - 1 - value } else { value };
        let (x, y) = (mirror(point.x, size.width(), Self::MIRROR_X), mirror(point.y, size.height(), Self::MIRROR_Y));
        if self.has(Self::TRANSPOSE) { Point::new(y, x) } else { Point::new(x, y) }
    }

    /// The same turn or flip about the origin.
    pub(crate) fn apply_to_offset(self, (x, y): Offset) -> Offset {
        let (x, y) = (if self.has(Self::MIRROR_X) { -x } else { x }, if self.has(Self::MIRROR_Y) { -y } else { y });
        if self.has(Self::TRANSPOSE) { (y, x) } else { (x, y) }
    }

    /// The symmetry that undoes this one. Only the two quarter turns are not their own.
    pub(crate) fn inverse(self) -> Self {
        let is_quarter_turn = self.has(Self::TRANSPOSE) && self.has(Self::MIRROR_X) != self.has(Self::MIRROR_Y);
        if is_quarter_turn { Self(self.0 ^ Self::MIRROR_X ^ Self::MIRROR_Y) } else { self }
    }

    fn has(self, step: u8) -> bool {
        self.0 & step != 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_square_has_eight_and_a_rectangle_four() {
        for (size, count) in [("15", 8), ("20", 8), ("20x15", 4)] {
            let size: Size = size.parse().unwrap();
            let images: Vec<_> = Symmetry::of(size).map(|symmetry| symmetry.apply(Point::new(1, 3), size)).collect();
            assert_eq!((images[0], images.iter().collect::<HashSet<_>>().len()), (Point::new(1, 3), count));
            assert!(images.iter().all(|&image| size.contains(image)));
        }
    }

    #[test]
    fn the_inverse_takes_every_cell_back() {
        for size in ["5", "6", "7x5"].map(|text| text.parse::<Size>().unwrap()) {
            for symmetry in Symmetry::of(size) {
                assert!(
                    size.points().all(|point| symmetry.inverse().apply(symmetry.apply(point, size), size) == point)
                );
            }
        }
    }

    #[test]
    fn offsets_turn_as_cells_do_about_the_centre() {
        let size = Size::default();
        let cell = |offset| size.step(size.centre(), offset, 1).unwrap();
        for symmetry in Symmetry::all() {
            assert_eq!(cell(symmetry.apply_to_offset((2, -5))), symmetry.apply(cell((2, -5)), size));
        }
    }
}
