//! An engine that searches for a multiple of the user's limits, so that a claim can be checked before it is made.

use super::{AnalysisError, Evaluation};
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Outcome, Point, Position};
use crate::proof::{Attack, Budget, Kind, Solver};

const SOLVER_BYTES: usize = 8 << 20;
/// The solver knows no depth. Under that limit it gets these nodes, doubled for each iteration.
const NODES_AT_NO_DEPTH: u64 = 30;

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

    /// As [`Self::score`], and asks the solver too, which sees long wins by threats that the search prunes.
    pub(super) fn scrutinise(
        &mut self,
        position: &Position,
        point: Point,
        effort: Effort,
    ) -> Result<Scored, AnalysisError> {
        let scored = self.score(position, point, effort)?;
        if scored.eval.forced.is_some() {
            return Ok(scored);
        }
        let mut after = position.clone();
        after.play(point)?;
        let win = self.solve(&after, Kind::Vct, 2 * effort)?;
        let reply = win.map(|win| Scored { eval: Evaluation::forced_in(longest_line(&win)), line: win.main_line() });
        Ok(reply.map_or(scored, |reply| reply.reply_to(Some(point))))
    }

    /// The solver's win for the side to move.
    pub(super) fn solve(
        &self,
        position: &Position,
        kind: Kind,
        effort: Effort,
    ) -> Result<Option<Attack>, AnalysisError> {
        let limits = self.limits(effort);
        let by_depth = limits.depth.map(|depth| NODES_AT_NO_DEPTH << depth.min(40));
        let budget = Budget { time: limits.turn_time, nodes: limits.nodes.or(by_depth) };
        let mut solver = Solver::new(SOLVER_BYTES, self.engine.clock()).with_proofs(true);
        let solution = solver.solve(position, kind, &budget, self.stop);
        if self.stop.is_stopped() {
            return Err(AnalysisError::Stopped);
        }
        Ok(solution.ok().and_then(|solution| solution.proof?.ok()).map(|proof| proof.first))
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

/// In plies. A proof stops at a four that can't be stopped, two plies short of the five.
fn longest_line(attack: &Attack) -> i32 {
    let answers = attack.answers.iter().map(|(_, answer)| answer).chain(attack.default.as_deref());
    2 + answers.map(longest_line).max().unwrap_or(1)
}
