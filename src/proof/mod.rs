//! Forced wins: the solver that finds them, and a checker that takes nothing on the solver's word.

mod budget;
mod check;
mod dfpn;
mod expand;
mod extract;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod heuristics;
mod killers;
mod puzzle;
mod sgf;
#[cfg(test)]
mod tests;
mod threat;
mod transposition;
mod tree;
mod vcf;

use std::time::Duration;

pub(crate) use budget::Budget;
pub(crate) use check::verify;
pub(crate) use extract::MOST_PROOF_MOVES;
pub(crate) use puzzle::{Puzzle, bare_text, parse_puzzles};
pub(crate) use tree::{Attack, Proof};

use crate::board::Board;
use crate::game::{Color, Point, Position};
use crate::stop::Stop;
use crate::time::Clock;
use budget::{BudgetTracker, Interrupted};
use dfpn::{Dfpn, Width};
use killers::Killers;
use transposition::ProofTable;
use vcf::{ANY_JUMPS, VcfSearch};

/// These tables are read at every node, so they are kept small enough for the cache.
const MOST_VCF_BYTES: usize = 2 << 20;
const MOST_KILLER_BYTES: usize = 1 << 19;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Fours alone.
    Vcf,
    /// Fours, and moves that threaten a win by fours.
    Vct,
}

/// What the solver concluded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Both sides' moves in turn, through to a five or a four that can't be stopped.
    Win(Vec<Point>),
    /// No win of the kind asked for exists.
    None,
    /// The budget ran out, or the search was stopped.
    Unknown,
}

/// A verdict and its cost.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) verdict: Verdict,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    /// The whole tree of a win, if [`Solver::with_proofs`] asked for it.
    pub(crate) proof: Option<Result<Proof, SolveError>>,
}

/// Why there is no verdict or no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the game is over: {0} has a five")]
    GameOver(Color),
    #[error("there is a win, but its proof has more than {} moves, the limit for one file", MOST_PROOF_MOVES)]
    ProofTooLarge,
    #[error("there is a win, but the search was stopped before its proof was complete")]
    Stopped,
}

impl From<Interrupted> for SolveError {
    fn from(_: Interrupted) -> Self {
        Self::Stopped
    }
}

/// Solves one position after another on the calling thread. No result depends on those before it.
pub(crate) struct Solver {
    bytes: usize,
    clock: Clock,
    fours: VcfSearch,
    wants_proofs: bool,
}

impl Solver {
    pub(crate) const LEAST_BYTES: usize = 1 << 20;

    /// A solver whose tables stay within `bytes`.
    pub(crate) fn new(bytes: usize, clock: Clock) -> Self {
        let bytes = bytes.max(Self::LEAST_BYTES);
        Self { bytes, clock, fours: VcfSearch::new((bytes / 16).min(MOST_VCF_BYTES)), wants_proofs: false }
    }

    /// Also builds each win's [`Proof`], after the search and outside its budget.
    pub(crate) fn with_proofs(self, wants_proofs: bool) -> Self {
        Self { wants_proofs, ..self }
    }

    /// Looks for a win for the side to move.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        kind: Kind,
        budget: &Budget,
        stop: &Stop,
    ) -> Result<Solution, SolveError> {
        if let Some(winner) = check::winner_already(position) {
            return Err(SolveError::GameOver(winner));
        }
        let started = self.clock.now();
        self.fours.forget();
        let mut search = Dfpn {
            board: Board::new(position),
            attacker: position.to_move(),
            width: Width::Likely,
            fours: &mut self.fours,
            table: ProofTable::new(self.bytes / 4 * 3),
            killers: Killers::new(if kind == Kind::Vct { (self.bytes / 32).min(MOST_KILLER_BYTES) } else { 0 }),
            budget: BudgetTracker::new(budget, self.clock, stop),
        };
        let (verdict, fours) = search.verdict(kind).unwrap_or((Verdict::Unknown, None));
        let (nodes, elapsed) = (search.budget.nodes(), self.clock.since(started));
        let proof = match verdict {
            Verdict::Win(_) if self.wants_proofs => {
                Some(fours.map_or_else(|| search.proof(), Ok).map(|first| Proof { position: position.clone(), first }))
            }
            _ => None,
        };
        Ok(Solution { verdict, nodes, elapsed, proof })
    }
}

impl Dfpn<'_> {
    /// The verdict, and the tree too if fours alone win.
    fn verdict(&mut self, kind: Kind) -> Result<(Verdict, Option<tree::Attack>), Interrupted> {
        if let Some(fours) = self.fours.find(&mut self.board, &mut self.budget, ANY_JUMPS)? {
            return Ok((Verdict::Win(fours.main_line()), Some(fours)));
        }
        if kind == Kind::Vcf || !self.wins_by_threats()? {
            return Ok((Verdict::None, None));
        }
        self.budget.lift_limits();
        Ok((Verdict::Win(self.winning_line()?), None))
    }
}
