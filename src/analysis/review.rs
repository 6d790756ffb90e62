//! A game with each move judged against the best move that the engine finds in its place.

use super::Evaluation;
use crate::game::{Color, Outcome, Point};
use crate::record::{Move, NodeId};

/// The least drop in the mover's win rate that earns each fault.
const BLUNDER: f64 = 0.35;
const MISTAKE: f64 = 0.20;
const INACCURACY: f64 = 0.10;

/// A result within this many plies is one that a player is expected to see.
const QUICK_PLIES: i32 = 8;
/// A move that keeps this win rate is more likely a win too long to prove than a missed one.
const AS_GOOD_AS_WON: f64 = 0.97;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It gave away a little.
    Inaccuracy,
    /// It gave away much, or hastened a loss.
    Mistake,
    /// It threw the game away.
    Blunder,
    /// The mover had a forced win, and none was found after the move.
    MissedWin,
}

impl Fault {
    pub(super) const ALL: [Self; 4] = [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin];

    /// The fault of a move, if another was so much better.
    pub(super) fn of(played: Evaluation, better: Evaluation) -> Option<Self> {
        let drop = better.win_rate - played.win_rate;
        match (played.forced, better.forced) {
            (Some(1..), _) => None,
            (_, Some(plies @ 1..)) => {
                (plies <= QUICK_PLIES || played.win_rate < AS_GOOD_AS_WON).then_some(Self::MissedWin)
            }
            (None, Some(_)) => None,
            (Some(loss), Some(defence)) => {
                let (loss, defence) = (-loss, -defence);
                (loss <= QUICK_PLIES && defence >= loss + loss.max(4)).then_some(Self::Mistake)
            }
            // The side that is far behind has no ten points to drop, and can still throw the game away.
            (Some(loss), None) if -loss <= QUICK_PLIES || drop >= BLUNDER => Some(Self::Blunder),
            (Some(_), None) => Some(Self::Mistake),
            (None, None) => match drop {
                BLUNDER.. => Some(Self::Blunder),
                MISTAKE.. => Some(Self::Mistake),
                INACCURACY.. => Some(Self::Inaccuracy),
                _ => None,
            },
        }
    }

    /// In plain words, such as `missed win`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
        }
    }
}

/// One move, judged. Both evaluations are the mover's, and count plies from before the move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) node: NodeId,
    pub(crate) played: Move,
    pub(crate) eval: Evaluation,
    pub(crate) best_eval: Evaluation,
    /// The best move and the play expected after it. It begins with the move played unless a better one was found.
    pub(crate) best_line: Vec<Point>,
    /// How the move ended the game.
    pub(crate) outcome: Option<Outcome>,
    /// The player had no free choice, so the move is not judged. It bears the win rate of the whole opening.
    pub(crate) is_prescribed: bool,
    pub(super) fault: Option<Fault>,
}

impl ReviewedMove {
    /// Black's expected result after the move, for a graph of the game.
    pub(crate) fn black_win_rate(&self) -> f64 {
        if self.played.color == Color::Black { self.eval.win_rate } else { 1.0 - self.eval.win_rate }
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.fault
    }
}

/// A game's main line, judged as far as its first five or foul.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    /// In the order of play. The game is judged from its end, so an unfinished review lacks the first moves.
    pub(crate) moves: Vec<ReviewedMove>,
    /// How many moves a finished review holds.
    pub(crate) total: usize,
}

impl Review {
    pub(crate) fn is_complete(&self) -> bool {
        self.moves.len() == self.total
    }

    /// The first turn at which the mover had a forced win.
    pub(crate) fn first_win(&self) -> Option<&ReviewedMove> {
        self.moves.iter().find(|reviewed| !reviewed.is_prescribed && reviewed.best_eval.is_win())
    }

    /// Whether the mover has a forced win at `moves[index]` that its previous move did not already hold.
    pub(crate) fn win_appears(&self, index: usize) -> bool {
        let now = &self.moves[index];
        let previous = self.moves[..index].iter().rfind(|earlier| earlier.played.color == now.played.color);
        !now.is_prescribed && now.best_eval.is_win() && !previous.is_some_and(|previous| previous.eval.is_win())
    }
}
