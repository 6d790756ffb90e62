//! A game's main line as the boards before and after each move.

use super::AnalysisError;
use crate::game::{Outcome, Position};
use crate::record::{Move, NodeId, Record};

/// Twice the cells of the largest board: only passes and removed stones make a game longer than the board.
pub(super) const MAX_MOVES: usize = 2048;

pub(super) struct Turn {
    pub(super) node: NodeId,
    pub(super) played: Move,
    pub(super) before: Position,
    pub(super) after: Position,
    pub(super) outcome: Option<Outcome>,
}

/// The moves as far as the first five or foul.
pub(super) fn turns(record: &Record) -> Result<Vec<Turn>, AnalysisError> {
    let (mut turns, mut position) = (Vec::new(), Position::new(record.size, record.rule));
    for node in record.main_line() {
        record.apply(node, &mut position)?;
        let Some(played) = record.move_at(node) else { continue };
        let mut before = position.clone();
        if let Some(point) = played.point {
            before.remove(point);
        }
        before.set_to_move(played.color);
        if before.standing_outcome().is_some() {
            break;
        }
        if turns.len() == MAX_MOVES {
            return Err(AnalysisError::TooLong);
        }
        let outcome = played.point.and_then(|point| before.outcome_of(point));
        let ends_game = outcome.is_some();
        let mut after = position.clone();
        after.set_to_move(played.color.opponent());
        turns.push(Turn { node, played, before, after, outcome });
        if ends_game {
            break;
        }
    }
    Ok(turns)
}
