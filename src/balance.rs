//! Finds level openings, for matches and for self-play: random stones, kept if searches of growing length all call
//! them even.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::engine::{Engine, Limits};
use crate::game::{Point, Position, Rule, Size};
use crate::stop::Stop;

/// A search that an opening must pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sieve {
    pub(crate) nodes: u64,
    /// How far from even the win rate may be.
    pub(crate) margin: f64,
}

impl Sieve {
    pub(crate) fn admits(self, win_rate: f64) -> bool {
        (win_rate - 0.5).abs() <= self.margin
    }
}

/// Where random stones go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scatter {
    /// They lie this near to a random cell, so that they bear on each other.
    pub(crate) reach: u8,
    /// That cell lies at least this far from the edge, where the board has room.
    pub(crate) inset: u8,
}

impl Scatter {
    /// Random moves, Black's first. None if they would end the game.
    pub(crate) fn draw(self, size: Size, rule: Rule, stones: u8, random: &mut impl Rng) -> Option<Vec<Point>> {
        let mut inner = |side: usize| {
            let inset = self.inset.min((side as u8 - 1) / 2);
            random.random_range(inset..side as u8 - inset)
        };
        let middle = Point::new(inner(size.width()), inner(size.height()));
        let near: Vec<Point> = size.points().filter(|point| point.distance(middle) <= self.reach).collect();
        let stones: Vec<Point> = near.choose_multiple(random, stones.into()).copied().collect();
        position_after(&stones, size, rule).is_ok().then_some(stones)
    }
}

/// What to look for.
#[derive(Clone, Debug)]
pub(crate) struct OpeningFinder {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) stones: RangeInclusive<u8>,
    pub(crate) scatter: Scatter,
    /// The cheapest first: most candidates fall there.
    pub(crate) sieves: Vec<Sieve>,
}

impl OpeningFinder {
    /// Draws one candidate, and gives it if it is level. The result repeats if the engine has just been cleared.
    pub(crate) fn attempt(&self, engine: &mut Engine, random: &mut impl Rng) -> Option<Position> {
        let stones = self.scatter.draw(self.size, self.rule, random.random_range(self.stones.clone()), random)?;
        let position = position_after(&stones, self.size, self.rule).ok()?;
        self.sieves.iter().all(|sieve| sieve.admits(win_rate(engine, &position, sieve.nodes))).then_some(position)
    }
}

/// The mover's win rate. Odd and even depths favour opposite sides, so it is the mean of the last two iterations.
pub(crate) fn win_rate(engine: &mut Engine, position: &Position, nodes: u64) -> f64 {
    let mut rates = Vec::new();
    let limits = Limits::default().lines(1).nodes(nodes);
    let report = engine.search(position, &limits, &Stop::new(), |report| rates.push(report.lines[0].win_rate));
    match (report.as_ref().map(|report| &report.lines[0]), &rates[..]) {
        (Ok(line), [.., one, other]) if line.forced.is_none() => (one + other) / 2.0,
        (Ok(line), _) => line.win_rate,
        (Err(_), _) => 0.5,
    }
}

/// The position after these moves, or the first of them that makes a five or a foul or fills the board.
pub(crate) fn position_after(stones: &[Point], size: Size, rule: Rule) -> Result<Position, Point> {
    let mut position = Position::new(size, rule);
    let last = stones.iter().find(|&&point| position.outcome_of(point).is_some() || position.play(point).is_err());
    last.map_or(Ok(position), |&point| Err(point))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::game::testing::played;

    #[test]
    fn a_won_opening_is_not_level() {
        assert!(win_rate(&mut Engine::new(), &played(Rule::Freestyle, "h8 a1 i8 a15 j8 o1"), 2000) > 0.99);
    }

    #[test]
    fn each_sieve_can_refuse_what_those_before_it_let_through() {
        let found = |sieves: &[Sieve]| {
            let (size, rule, scatter) = (Size::default(), Rule::Freestyle, Scatter { reach: 3, inset: 2 });
            let finder = OpeningFinder { size, rule, stones: 3..=6, scatter, sieves: sieves.to_vec() };
            let mut random = ChaCha8Rng::seed_from_u64(1);
            (0..80).filter_map(|_| finder.attempt(&mut Engine::new(), &mut random)).collect::<Vec<_>>()
        };
        let sieves = [Sieve { nodes: 200, margin: 0.25 }, Sieve { nodes: 2000, margin: 0.15 }];
        let (chosen, confirmed) = (found(&sieves[..1]), found(&sieves));
        assert!(!confirmed.is_empty() && confirmed.len() < chosen.len() && chosen.len() < 80);
        assert!(confirmed.iter().all(|position| chosen.contains(position)));
    }
}
