//! Mirror twins: moves that are one and the same, since the position is its own mirror image.

use crate::game::{Point, Position, Rule, Size, Stone, Symmetry};

/// The stones on the board when Renju's fifth moves are offered.
const STONES_AT_OFFERS: usize = 4;

/// Where the move lands, itself among them, under each symmetry of the board that leaves the position as it is.
pub(super) fn images(position: &Position, point: Point) -> Vec<Point> {
    let size = position.size();
    let keeps_stones = |symmetry: &Symmetry| {
        position.stones().iter().all(|&(at, stone)| position.at(symmetry.apply(at, size)) == Some(stone))
    };
    Symmetry::of(size).filter(keeps_stones).map(|symmetry| symmetry.apply(point, size)).collect()
}

/// The move's twins, without itself. Offers of a fifth move must differ in shape, however far the edges are.
pub(crate) fn twins(position: &Position, point: Point) -> Vec<Point> {
    let is_offer = position.rule() == Rule::Renju && position.stones().len() == STONES_AT_OFFERS;
    let mut twins = if is_offer { position.mirror_images(point) } else { images(position, point) };
    twins.retain(|&twin| twin != point);
    twins.sort_unstable();
    twins.dedup();
    twins
}

/// These cells, and all but one of each set of twins among the rest: what a search for distinct moves must exclude.
pub(crate) fn excluding_twins(position: &Position, excluded: &[Point]) -> Vec<Point> {
    // The twin that stays is the nearest to the centre, and then the one to the upper right, as openings are drawn.
    let centre = position.size().centre();
    let order = |point: Point| (point.x.abs_diff(centre.x) + point.y.abs_diff(centre.y), u8::MAX - point.x, point.y);
    let gives_way = |&point: &Point| {
        twins(position, point).into_iter().any(|twin| order(twin) < order(point) && !excluded.contains(&twin))
    };
    excluded.iter().copied().chain(position.free_points().filter(gives_way)).collect()
}

/// The moves in the one orientation that all their images share.
pub(super) fn canonical_line(moves: &[Point], size: Size) -> Vec<Point> {
    let image = |symmetry: Symmetry| moves.iter().map(|&point| symmetry.apply(point, size)).collect::<Vec<_>>();
    Symmetry::of(size).map(image).min().unwrap_or_default()
}

/// The same for two boards of one size that differ only in orientation or in the order of their moves.
pub(super) fn canonical_stones(position: &Position) -> Vec<(Point, bool)> {
    let own = Stone::Live(position.to_move());
    let image = |symmetry: Symmetry| {
        let stones = position.stones().iter().map(|&(at, stone)| (symmetry.apply(at, position.size()), stone == own));
        let mut stones: Vec<_> = stones.collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::of(position.size()).map(image).min().unwrap_or_default()
}
