//! Renju's offered fifth moves. White keeps the worst, so `n` offers are worth what Black's `n`-th best move is.

use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;

use super::judge::{Judge, LEVEL};
use crate::game::opening::Opening;
use crate::game::{Point, Position};

/// White's best fourth move against two offers is among this many of its best in ordinary play.
const STRONG_FOURTHS: usize = 4;
/// Soosyrv's fourth move is the most level of a random half of this many.
const PLAYABLE_FOURTHS: usize = 12;

/// The fifth moves that are still due.
pub(super) fn offers(judge: &mut Judge, opening: &Opening, time: Duration) -> Vec<Point> {
    let count = opening.offers_due() - opening.offers().len();
    distinct_moves(judge, opening.position(), opening.offers(), count, time)
        .into_iter()
        .map(|(point, _)| point)
        .collect()
}

/// The offer that is worst for Black.
pub(super) fn keep(judge: &mut Judge, opening: &Opening, time: Duration) -> Point {
    let rate_after =
        |judge: &mut Judge, &offer: &Point, time| judge.black_rate(&after(opening.position(), offer), time);
    judge.least(opening.offers().to_vec(), time, rate_after).0
}

/// Black's win rate when it must offer `count` fifth moves.
pub(super) fn rate_of_offers(judge: &mut Judge, position: &Position, count: usize, time: Duration) -> f64 {
    distinct_moves(judge, position, &[], count, time).last().map_or(LEVEL, |&(_, rate)| rate)
}

/// White's best fourth move when two fifth moves follow it, and Black's win rate then.
pub(super) fn best_fourth(judge: &mut Judge, position: &Position, time: Duration) -> (Point, f64) {
    let fourths = distinct_moves(judge, position, &[], STRONG_FOURTHS, time / 4);
    let ((fourth, plain_rate), rate) = judge.least(fourths, time * 3 / 4, |judge, &(fourth, _), time| {
        rate_of_offers(judge, &after(position, fourth), 2, time)
    });
    (fourth, rate.unwrap_or(plain_rate))
}

/// A fourth move that some number of offers makes level.
pub(super) fn level_fourth(
    judge: &mut Judge,
    position: &Position,
    most: usize,
    time: Duration,
    random: &mut impl Rng,
) -> Point {
    let mut fourths = distinct_moves(judge, position, &[], PLAYABLE_FOURTHS, time / 4);
    // The best stays in, as it may be all that holds a strong opening.
    fourths[1..].shuffle(random);
    fourths.truncate(PLAYABLE_FOURTHS / 2);
    let imbalance = |judge: &mut Judge, &(fourth, _): &(Point, f64), time| {
        level_count(judge, &after(position, fourth), most, time).1
    };
    judge.least(fourths, time * 3 / 4, imbalance).0.0
}

/// The number of offers that comes nearest to level, and by how much it misses.
pub(super) fn level_count(judge: &mut Judge, position: &Position, most: usize, time: Duration) -> (usize, f64) {
    let misses = distinct_moves(judge, position, &[], most, time).into_iter().map(|(_, rate)| (rate - LEVEL).abs());
    (1..).zip(misses).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((1, 0.0))
}

/// The `count` best moves with Black's win rate, none a mirror image of another or of one in `taken`.
fn distinct_moves(
    judge: &mut Judge,
    position: &Position,
    taken: &[Point],
    count: usize,
    time: Duration,
) -> Vec<(Point, f64)> {
    // Of each set of mirror images, the one nearest the centre has the most room.
    let mut cells: Vec<Point> = position.free_points().collect();
    cells.sort_by_key(|point| point.distance(position.size().centre()));
    let mut excluded: Vec<Point> = taken.iter().flat_map(|&point| position.mirror_images(point)).collect();
    cells.retain(|&point| {
        let is_first = !excluded.contains(&point);
        if is_first {
            excluded.extend(&position.mirror_images(point)[1..]);
        }
        is_first
    });
    let mut moves = judge.best_moves(position, count, &excluded, time);
    // With no time to search, central cells make up the number.
    cells.retain(|&point| moves.iter().all(|&(found, _)| found != point));
    let rate = moves.last().map_or(LEVEL, |&(_, rate)| rate);
    moves.extend(cells.into_iter().map(|point| (point, rate)));
    moves.truncate(count);
    moves
}

fn after(position: &Position, point: Point) -> Position {
    let mut position = position.clone();
    position.play(point).expect("candidates are free cells");
    position
}
