//! An engine that searches for a multiple of the user's limits, so that a claim can be checked before it is made.

use super::{AnalysisError, Evaluation};
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Outcome, Point, Position};

/// A multiple of the limits.
pub(super) type Effort = u32;

/// A move's evaluation for its maker, and the line that begins with it.
#[derive(Clone, Debug)]
pub(super) struct Scored {
    pub(super) eval: Evaluation,
    pub(super) line: Vec<Point>,
}

impl Scored {
    /// The move, or with no point the pass, to which this is the best reply.
    pub(super) fn reply_to(&self, point: Option<Point>) -> Self {
        let line = point.map(|point| [&[point], &self.line[..]].concat());
        Self { eval: self.eval.to_last_mover(), line: line.unwrap_or_default() }
    }

    /// A move that ends the game in `position`.
    pub(super) fn last_move(position: &Position, point: Point, outcome: &Outcome) -> Self {
        let plies = |winner| if winner == position.to_move() { 1 } else { -1 };
        Self { eval: outcome.winner().map(plies).map_or(Evaluation::DRAW, Evaluation::forced_in), line: vec![point] }
    }
}

pub(super) struct Analyst<'a> {
    pub(super) engine: &'a mut Engine,
    limits: &'a Limits,
    pub(super) stop: &'a Stop,
}

impl<'a> Analyst<'a> {
    pub(super) fn new(engine: &'a mut Engine, limits: &'a Limits, stop: &'a Stop) -> Self {
        Self { engine, limits, stop }
    }

    /// The engine trades its table for a larger one when a longer search comes, and forgets all that it held.
    pub(super) fn reserve_table(&mut self, position: &Position, effort: Effort) {
        let at_once = Stop::new();
        at_once.stop();
        let _ = self.engine.search(position, &self.limits(effort), &at_once, |_| {});
    }

    /// The best move that is not excluded, if any is left.
    pub(super) fn best_but(
        &mut self,
        position: &Position,
        excluded: Vec<Point>,
        effort: Effort,
    ) -> Result<Option<Scored>, AnalysisError> {
        match self.search(position, &self.limits(effort).exclude(excluded)) {
            Err(AnalysisError::Engine(EngineError::NoMove)) => Ok(None),
            found => found.map(Some),
        }
    }

    pub(super) fn best(&mut self, position: &Position, effort: Effort) -> Result<Scored, AnalysisError> {
        self.search(position, &self.limits(effort))
    }

    /// As [`Self::best`]. A search for one line ends soon after its first proof, and one for two goes on to shorten it.
    pub(super) fn quickest(&mut self, position: &Position, effort: Effort) -> Result<Scored, AnalysisError> {
        self.search(position, &self.limits(effort).lines(2))
    }

    /// Gives one move the whole search.
    pub(super) fn score(&mut self, position: &Position, point: Point, effort: Effort) -> Result<Scored, AnalysisError> {
        if let Some(outcome) = position.outcome_of(point) {
            return Ok(Scored::last_move(position, point, &outcome));
        }
        let mut after = position.clone();
        after.play(point)?;
        Ok(self.best(&after, effort)?.reply_to(Some(point)))
    }

    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Scored, AnalysisError> {
        let best = self.engine.search(position, limits, self.stop, |_| {})?.lines.swap_remove(0);
        if self.stop.is_stopped() {
            return Err(AnalysisError::Stopped);
        }
        Ok(Scored { eval: Evaluation::of(&best), line: best.moves })
    }

    /// An iteration costs about as much as all before it.
    fn limits(&self, effort: Effort) -> Limits {
        let mut limits = self.limits.clone().lines(1);
        limits.turn_time = limits.turn_time.map(|time| time.saturating_mul(effort));
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(effort.into()));
        limits.depth = limits.depth.map(|depth| depth.saturating_add(effort.ilog2()));
        limits
    }
}
