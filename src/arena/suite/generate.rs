//! Makes an opening suite on all cores, and measures how level one is.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{SCATTER, turned};
use crate::arena::ArenaError;
use crate::balance::{OpeningFinder, Sieve, position_after, win_rate};
use crate::engine::Engine;
use crate::eval::Weights;
use crate::game::{Point, Rule, Size, Symmetry};

const BATCH: u64 = 64;
/// With this many candidates in a row refused, the board has no more to give.
const MAX_BARREN_CANDIDATES: u64 = 20_000;
const TABLE_BYTES: usize = 16 << 20;
/// Cheap searches come before the one that chooses. Each divides its nodes and multiplies its margin.
const FIRST_SIEVES: [(u64, f64); 3] = [(64, 3.0), (8, 2.0), (1, 1.0)];

/// What to look for. The same recipe gives the same openings on any number of cores.
pub(crate) struct Recipe {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) stones: RangeInclusive<u8>,
    pub(crate) choice: Sieve,
    /// A longer search, which throws out those that only seemed level.
    pub(crate) confirmation: Option<Sieve>,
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

    /// The mover's win rate in each opening, by a fresh search of the choice's nodes. None may end the game.
    pub(crate) fn win_rates(&self, openings: &[Vec<Point>]) -> impl Iterator<Item = f64> {
        let rate = |engine: &mut Engine, stones: &Vec<Point>| {
            let position = position_after(stones, self.size, self.rule).expect("the reader refuses a finished game");
            engine.clear();
            win_rate(engine, &position, self.choice.nodes)
        };
        let batches = openings.chunks(rayon::current_num_threads() * 4);
        batches.flat_map(move |batch| batch.par_iter().map_init(|| self.engine(), rate).collect::<Vec<_>>())
    }

    fn try_batch(&self, batch: u64) -> Vec<Option<Vec<Point>>> {
        let Sieve { nodes, margin } = self.choice;
        let first =
            FIRST_SIEVES.map(|(divisor, slack)| Sieve { nodes: nodes.div_ceil(divisor), margin: margin * slack });
        let sieves = first.into_iter().chain(self.confirmation).collect();
        let finder =
            OpeningFinder { size: self.size, rule: self.rule, stones: self.stones.clone(), scatter: SCATTER, sieves };
        let try_one = |engine: &mut Engine, candidate| {
            let mut random = ChaCha8Rng::seed_from_u64(self.seed);
            random.set_stream(candidate);
            engine.clear();
            Some(finder.attempt(engine, &mut random)?.stones().iter().map(|&(point, _)| point).collect())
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
    use crate::game::testing::cell;

    #[test]
    fn a_seed_decides_the_openings() {
        let first = |seed| {
            let (size, rule, choice) = (Size::default(), Rule::Freestyle, Sieve { nodes: 2000, margin: 0.1 });
            let recipe = Recipe { size, rule, stones: 3..=5, choice, confirmation: None, seed, weights: None };
            recipe.openings().take(3).map(Result::unwrap).collect::<Vec<_>>()
        };
        assert_eq!(first(1), first(1));
        assert_ne!(first(1), first(2));
    }

    #[test]
    fn mirror_images_and_transpositions_have_one_shape() {
        let shape = |names: [&str; 3]| shape(&names.map(cell), Size::default());
        assert_eq!(shape(["h8", "i8", "j9"]), shape(["g10", "h9", "h8"]));
        assert_ne!(shape(["h8", "i8", "j9"]), shape(["i8", "h8", "j9"]));
    }
}
