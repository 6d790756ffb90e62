//! Finds level openings: random stones, kept when searches of growing length all call them even.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{decisive_stone, turned};
use crate::arena::ArenaError;
use crate::engine::{Engine, Limits, Stop};
use crate::eval::Weights;
use crate::game::{Point, Position, Rule, Size, Symmetry};

/// Stones lie this near to a random cell, so that they bear on each other.
const REACH: u8 = 3;
const BATCH: u64 = 64;
/// With this many candidates in a row refused, the board has no more to give.
const MAX_BARREN_CANDIDATES: u64 = 20_000;
const TABLE_BYTES: usize = 4 << 20;
/// Each sieve divides the nodes and multiplies the margin. Most candidates fall at the first, which is cheap.
const SIEVES: [(u64, f64); 3] = [(64, 3.0), (8, 2.0), (1, 1.0)];

/// What to look for. The same recipe gives the same openings on any number of cores.
pub(crate) struct Recipe {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) stones: std::ops::RangeInclusive<u8>,
    pub(crate) nodes: u64,
    /// How far from even the win rate may be.
    pub(crate) margin: f64,
    pub(crate) seed: u64,
    /// None for the built-in network.
    pub(crate) weights: Option<Weights>,
}

impl Recipe {
    /// Level openings for as long as there are any, no two of them mirror images.
    pub(crate) fn openings(&self) -> impl Iterator<Item = Result<Vec<Point>, ArenaError>> {
        let mut seen = HashSet::new();
        let mut barren = 0;
        (0..).flat_map(|batch| self.try_batch(batch)).filter_map(move |found| {
            let found = found.filter(|stones| seen.insert(shape(stones, self.size)));
            barren = if found.is_some() { 0 } else { barren + 1 };
            let cause = || format!("no new level opening in {barren} tries: allow a wider margin or more stones");
            found.map(Ok).or_else(|| (barren >= MAX_BARREN_CANDIDATES).then(|| Err(ArenaError::Setting(cause()))))
        })
    }

    fn try_batch(&self, batch: u64) -> Vec<Option<Vec<Point>>> {
        let try_one = |engine: &mut Engine, candidate| {
            let mut random = ChaCha8Rng::seed_from_u64(self.seed);
            random.set_stream(candidate);
            let stones = scatter(self.size, self.rule, random.random_range(self.stones.clone()), &mut random)?;
            let mut position = Position::new(self.size, self.rule);
            stones.iter().try_for_each(|&point| position.play(point)).ok()?;
            self.is_level(engine, &position).then_some(stones)
        };
        (batch * BATCH..(batch + 1) * BATCH).into_par_iter().map_init(|| self.engine(), try_one).collect()
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_table_bytes(TABLE_BYTES);
        if let Some(weights) = &self.weights {
            engine.set_weights(weights.clone());
        }
        engine
    }

    fn is_level(&self, engine: &mut Engine, position: &Position) -> bool {
        engine.clear();
        SIEVES.iter().all(|&(divisor, slack)| {
            let limits = Limits::default().lines(1).nodes(self.nodes.div_ceil(divisor));
            let report = engine.search(position, &limits, &Stop::new(), |_| {});
            report.is_ok_and(|report| (report.lines[0].win_rate - 0.5).abs() <= self.margin * slack)
        })
    }
}

/// Random moves around a random cell. None if they would end the game.
pub(super) fn scatter(size: Size, rule: Rule, stones: u8, random: &mut impl Rng) -> Option<Vec<Point>> {
    let mut inner = |side: usize| random.random_range(2..side as u8 - 2);
    let middle = Point::new(inner(size.width()), inner(size.height()));
    let near: Vec<Point> = size.points().filter(|point| point.distance(middle) <= REACH).collect();
    let stones: Vec<Point> = near.choose_multiple(random, stones.into()).copied().collect();
    decisive_stone(&stones, size, rule).is_none().then_some(stones)
}

/// The same for all openings that differ only by a turn or flip of the board, or in the order of their moves.
fn shape(stones: &[Point], size: Size) -> Option<Vec<(usize, Point)>> {
    let image = |symmetry| {
        let mut image: Vec<_> = (0..2).cycle().zip(turned(stones, size, symmetry)).collect();
        image.sort_unstable();
        image
    };
    Symmetry::of(size).map(image).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule::Freestyle;
    use crate::game::testing::{cell, played};

    fn recipe(seed: u64) -> Recipe {
        Recipe { size: Size::default(), rule: Freestyle, stones: 3..=5, nodes: 2000, margin: 0.1, seed, weights: None }
    }

    #[test]
    fn a_seed_decides_the_openings() {
        let first = |seed| recipe(seed).openings().take(3).map(Result::unwrap).collect::<Vec<_>>();
        assert_eq!(first(1), first(1));
        assert_ne!(first(1), first(2));
    }

    #[test]
    fn a_won_opening_is_not_level() {
        assert!(!recipe(1).is_level(&mut Engine::new(), &played(Freestyle, "h8 a1 i8 a15 j8 o1")));
    }

    #[test]
    fn mirror_images_and_transpositions_have_one_shape() {
        let shape = |names: [&str; 3]| shape(&names.map(cell), Size::default());
        assert_eq!(shape(["h8", "i8", "j9"]), shape(["g10", "h9", "h8"]));
        assert_ne!(shape(["h8", "i8", "j9"]), shape(["i8", "h8", "j9"]));
    }
}
