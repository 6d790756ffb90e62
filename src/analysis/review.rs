//! Judges each move of a game against the best move that the engine finds in its place.

use super::lines::finished;
use super::{AnalysisError, Evaluation};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Color, Outcome, Point, Position};
use crate::record::{Move, NodeId, Record};

/// Twice the cells of the largest board: only passes and removed stones make a game longer than the board.
pub(super) const MAX_MOVES: usize = 2048;

/// The least drop in the mover's win rate that earns each fault.
const BLUNDER: f64 = 0.35;
const MISTAKE: f64 = 0.20;
const INACCURACY: f64 = 0.10;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
    /// The mover had a forced win, and none was found after the move.
    MissedWin,
}

impl Fault {
    pub(super) const ALL: [Self; 4] = [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
        }
    }
}

/// One move, judged. Both worths are the mover's, and count plies from before the move.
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
}

impl ReviewedMove {
    /// Black's expected result after the move, for a graph of the game.
    pub(crate) fn black_win_rate(&self) -> f64 {
        if self.played.color == Color::Black { self.eval.win_rate } else { 1.0 - self.eval.win_rate }
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        match self.best_eval.win_rate - self.eval.win_rate {
            _ if self.best_eval.is_win() && !self.eval.is_win() => Some(Fault::MissedWin),
            BLUNDER.. => Some(Fault::Blunder),
            MISTAKE.. => Some(Fault::Mistake),
            INACCURACY.. => Some(Fault::Inaccuracy),
            _ => None,
        }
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
        self.moves.iter().find(|reviewed| reviewed.best_eval.is_win())
    }

    /// Whether the mover has a forced win at `moves[index]` that its previous move did not already hold.
    pub(crate) fn win_appears(&self, index: usize) -> bool {
        let now = &self.moves[index];
        let previous = self.moves[..index].iter().rfind(|earlier| earlier.played.color == now.played.color);
        now.best_eval.is_win() && !previous.is_some_and(|previous| previous.eval.is_win())
    }
}

/// Searches each position of the main line within `limits`, and calls `progress` after each move.
///
/// It goes from the last move to the first, so that the engine's table carries what a line leads to back to where it
/// was chosen. When stopped, it returns the moves that were searched in full.
pub(crate) fn review(
    engine: &mut Engine,
    record: &Record,
    limits: &Limits,
    stop: &Stop,
    mut progress: impl FnMut(&Review),
) -> Result<Review, AnalysisError> {
    let turns = turns(record)?;
    let mut judge = Reviewer { engine, limits: limits.clone().lines(1), stop, later: None };
    let mut review = Review { moves: Vec::new(), total: turns.len() };
    for (index, turn) in turns.into_iter().enumerate().rev() {
        let reviewed = judge.judge(index + 1, turn)?;
        if stop.is_stopped() {
            break;
        }
        review.moves.insert(0, reviewed);
        progress(&review);
    }
    Ok(review)
}

struct PlayedMove {
    node: NodeId,
    played: Move,
    before: Position,
    after: Position,
    outcome: Option<Outcome>,
}

fn turns(record: &Record) -> Result<Vec<PlayedMove>, AnalysisError> {
    let (mut turns, mut position) = (Vec::new(), Position::new(record.size, record.rule));
    for node in record.main_line() {
        record.apply(node, &mut position)?;
        let Some(played) = record.move_at(node) else { continue };
        let mut before = position.clone();
        if let Some(point) = played.point {
            before.remove(point);
        }
        before.set_to_move(played.color);
        if finished(&before).is_some() {
            break;
        }
        if turns.len() == MAX_MOVES {
            return Err(AnalysisError::TooLong);
        }
        let outcome = played.point.and_then(|point| before.outcome_of(point));
        let ends_game = outcome.is_some();
        let mut after = position.clone();
        after.set_to_move(played.color.opponent());
        turns.push(PlayedMove { node, played, before, after, outcome });
        if ends_game {
            break;
        }
    }
    if turns.is_empty() { Err(AnalysisError::NoMoves) } else { Ok(turns) }
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    stop: &'a Stop,
    /// The position judged last, with its worth and best line.
    later: Option<(Position, Evaluation, Vec<Point>)>,
}

impl Reviewer<'_> {
    fn judge(&mut self, number: usize, turn: PlayedMove) -> Result<ReviewedMove, AnalysisError> {
        let (eval, reply) = self.evaluate_played(&turn)?;
        let (found, found_line) = self.search(&turn.before)?;
        let played_line = turn.played.point.map(|point| [vec![point], reply].concat());
        let (eval, best_eval, best_line) = reconcile(eval, played_line, found, found_line);
        self.later = Some((turn.before, best_eval, best_line.clone()));
        let PlayedMove { node, played, outcome, .. } = turn;
        Ok(ReviewedMove { number, node, played, eval, best_eval, best_line, outcome })
    }

    /// The move's worth to its maker, and the best play after it.
    fn evaluate_played(&mut self, turn: &PlayedMove) -> Result<(Evaluation, Vec<Point>), AnalysisError> {
        if let Some(outcome) = &turn.outcome {
            let plies = |winner| if winner == turn.played.color { 1 } else { -1 };
            return Ok((outcome.winner().map(plies).map_or(Evaluation::DRAW, Evaluation::forced_in), Vec::new()));
        }
        let (eval, line) = match self.later.take() {
            Some((position, eval, line)) if position == turn.after => (eval, line),
            _ => self.search(&turn.after)?,
        };
        Ok((eval.to_last_mover(), line))
    }

    fn search(&mut self, position: &Position) -> Result<(Evaluation, Vec<Point>), AnalysisError> {
        let best = self.engine.search(position, &self.limits, self.stop, |_| {})?.lines.swap_remove(0);
        Ok((Evaluation::of(&best), best.moves))
    }
}

/// Two searches, a ply apart, may disagree. Gives the played move's worth, the best worth and the best line.
pub(super) fn reconcile(
    played: Evaluation,
    played_line: Option<Vec<Point>>,
    found: Evaluation,
    found_line: Vec<Point>,
) -> (Evaluation, Evaluation, Vec<Point>) {
    // A proof outranks an estimate, and where every move loses the move played does too.
    let is_same_move = played_line.as_ref().is_some_and(|line| line.first() == found_line.first());
    if played.forced.is_none() && (found.is_loss() || is_same_move && found.is_win()) {
        return (found, found, found_line);
    }
    let is_quicker = found.is_win() && (!played.is_win() || found.forced < played.forced);
    match played_line {
        Some(line) if is_same_move || played.win_rate >= found.win_rate && !is_quicker => (played, played, line),
        _ => (played, found, found_line),
    }
}
