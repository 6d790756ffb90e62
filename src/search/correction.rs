//! Correction history: how far searches have come out from the static evaluation after the same last moves.

use super::history::{HashedTable, hashed, pattern};
use super::{Depth, PLY, Parameters};
use crate::board::{Board, Square};

/// By the pattern of the last move, by that of the mover's own, and by both their squares.
pub(super) struct Corrections(Box<[HashedTable; 3]>);

fn keys(board: &Board) -> Option<[usize; 3]> {
    let (last, own, mover) = (board.recent_cell(0)?, board.recent_cell(1)?, board.to_move());
    let squares = last.square().index() << Square::BITS | own.square().index();
    Some([pattern(mover, last), pattern(mover, own), hashed(squares) ^ mover as usize])
}

impl Corrections {
    const SCALE: i32 = 32;
    const MOST_ERROR: i32 = 400;

    pub(super) fn new() -> Self {
        Self(Box::new([[0; _]; _]))
    }

    /// In points.
    pub(super) fn of(&self, board: &Board, parameters: &Parameters) -> i32 {
        let Some(keys) = keys(board) else { return 0 };
        let mean = |table: usize| i32::from(self.0[table][keys[table]]);
        let sum = mean(0) * parameters.correction_by_last_move
            + mean(1) * parameters.correction_by_own_move
            + mean(2) * parameters.correction_by_both_moves;
        sum / (64 * Self::SCALE)
    }

    /// `error` is a search's score less the network's.
    pub(super) fn record(&mut self, board: &Board, error: i32, depth: Depth, parameters: &Parameters) {
        let Some(keys) = keys(board) else { return };
        let target = error.clamp(-Self::MOST_ERROR, Self::MOST_ERROR) * Self::SCALE;
        let weight = (parameters.correction_rate * (depth.max(0) + PLY) / PLY).min(512);
        for (table, key) in self.0.iter_mut().zip(keys) {
            table[key] += ((target - i32::from(table[key])) * weight / 1024) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Rule, Size};

    fn after(moves: [(u8, u8); 3]) -> Board {
        let mut board = Board::new(&Position::new(Size::default(), Rule::Freestyle));
        moves.into_iter().for_each(|(x, y)| board.make(Point { x, y }.into()));
        board
    }

    #[test]
    fn an_error_carries_over_as_far_as_the_last_moves_are_the_same() {
        let (mut corrections, parameters) = (Corrections::new(), &Parameters::default());
        corrections.record(&after([(0, 3), (7, 7), (8, 9)]), 300, 10 * PLY, parameters);
        let [same, same_squares, same_own, other] =
            [[(14, 3), (7, 7), (8, 9)], [(9, 9), (7, 7), (8, 9)], [(0, 3), (7, 7), (5, 8)], [(0, 3), (6, 6), (5, 8)]]
                .map(|moves| corrections.of(&after(moves), parameters));
        assert!(same > same_squares && same_squares > 0 && same > same_own && same_own > 0);
        assert_eq!(other, 0);
    }
}
