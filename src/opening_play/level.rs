//! Lays stones after which the other player may choose a colour, so that neither colour is worth having.

use std::time::Duration;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::fifth;
use super::judge::{Judge, LEVEL};
use crate::game::opening::{Action, Opening, OpeningRule, Step};
use crate::game::{Point, Position};

/// Stones further apart than this share no five, and make a dull opening.
const NEAR: u8 = 4;
const TIME_PER_CANDIDATE: Duration = Duration::from_millis(8);
const FEWEST_CANDIDATES: usize = 8;
const MOST_CANDIDATES: usize = 256;
/// With all 26 to choose from, the same RIF opening would win every time.
const RIF_CANDIDATES: usize = 8;
const STRONG_CANDIDATES: usize = 4;

/// The stones that are due one after another: the most level of many sets.
pub(super) fn lay(judge: &mut Judge, opening: &Opening, time: Duration, random: &mut impl Rng) -> Vec<Point> {
    let laid = opening.position().stones().len();
    let affordable = (time.div_duration_f64(TIME_PER_CANDIDATE) as usize).clamp(FEWEST_CANDIDATES, MOST_CANDIDATES);
    let (mut candidates, draws) = match opening.rule() {
        OpeningRule::Rif => (Vec::new(), RIF_CANDIDATES),
        OpeningRule::Swap2 => (Vec::new(), affordable),
        OpeningRule::Taraguchi10 if laid >= 3 => (with_strong_stones(judge, opening, time / 5), affordable),
        // Later moves level these, so any will do.
        OpeningRule::Free | OpeningRule::Centre | OpeningRule::Soosyrv8 | OpeningRule::Taraguchi10 => (Vec::new(), 1),
    };
    for _ in 0..draws {
        let candidate = with_random_stones(opening, random);
        if !candidates.contains(&candidate) {
            candidates.push(candidate);
        }
    }
    let (level, _) = judge.least(candidates, time, |judge, candidate, time| match candidate.rule() {
        OpeningRule::Rif => (fifth::best_fourth(judge, candidate.position(), time).1 - LEVEL).abs(),
        _ => judge.imbalance(candidate.position(), time),
    });
    level.position().stones()[laid..].iter().map(|&(point, _)| point).collect()
}

/// The opening after each of the best moves that it allows. When the mover is behind, no other comes near level.
fn with_strong_stones(judge: &mut Judge, opening: &Opening, time: Duration) -> Vec<Opening> {
    let after = |point: Point| {
        let mut next = opening.clone();
        next.apply(Action::Place(point)).is_ok().then_some(next)
    };
    let outside: Vec<Point> = opening.position().free_points().filter(|&point| after(point).is_none()).collect();
    let strong = judge.best_moves(opening.position(), STRONG_CANDIDATES, &outside, time);
    strong.into_iter().filter_map(|(point, _)| after(point)).collect()
}

fn with_random_stones(opening: &Opening, random: &mut impl Rng) -> Opening {
    let mut opening = opening.clone();
    while let Step::Place { within } = opening.step() {
        let point = random_cell(opening.position(), within, random);
        opening.apply(Action::Place(point)).expect("the cell is free and inside the square");
    }
    opening
}

fn random_cell(position: &Position, within: Option<u8>, random: &mut impl Rng) -> Point {
    let centre = position.size().centre();
    let is_allowed = |point: &Point| match within {
        Some(reach) => point.distance(centre) <= reach,
        None => {
            position.stones().is_empty() || position.stones().iter().any(|(stone, _)| stone.distance(*point) <= NEAR)
        }
    };
    let cells: Vec<Point> = position.free_points().filter(is_allowed).collect();
    *cells.choose(random).expect("four stones fill no square that the rules name")
}
