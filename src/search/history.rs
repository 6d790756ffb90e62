//! What a search learns as it goes: which moves work, and where the static evaluation is wrong.

use super::{Depth, PLY, Parameters};
use crate::board::{Board, Square};
use crate::eval::Bonuses;
use crate::game::Color;

/// By the colour to move and a square.
type Table<T> = [[T; Square::COUNT]; 2];

pub(super) struct History {
    /// The history heuristic: how well each cell has lately done.
    scores: Table<i16>,
    /// Both colours' scores in logits, as the policy takes them: a cell that serves one side is worth taking from it.
    pub(super) bonuses: [Bonuses; 2],
    /// The move that last cut off after each of the opponent's, the counter-move, and after each own, the follow-up.
    replies: [Table<Option<Square>>; 2],
    /// Correction history: how far searches have come out from the static evaluation, after the same two moves.
    corrections: [Table<i16>; 2],
}

impl History {
    const LIMIT: i32 = 1 << 14;
    const CORRECTION_SCALE: i32 = 32;
    const MOST_ERROR: i32 = 400;

    pub(super) fn new() -> Self {
        Self { scores: [[0; _]; 2], bonuses: [[0; _]; 2], replies: [[[None; _]; 2]; 2], corrections: [[[0; _]; 2]; 2] }
    }

    /// The counter-move for an `age` of 0, and the follow-up for 1.
    pub(super) fn reply(&self, board: &Board, age: usize) -> Option<Square> {
        self.replies[age][board.to_move() as usize][board.recent_move(age)?.index()]
    }

    pub(super) fn record_reply(&mut self, board: &Board, best: Square) {
        for (age, table) in self.replies.iter_mut().enumerate() {
            if let Some(recent) = board.recent_move(age) {
                table[board.to_move() as usize][recent.index()] = Some(best);
            }
        }
    }

    /// Credits the move that cut, and debits those tried before it.
    pub(super) fn record(&mut self, color: Color, best: Square, failed: &[Square], step: i32, parameters: &Parameters) {
        let step = step.min(Self::LIMIT / 4);
        self.nudge(color, best, step, parameters);
        let debit = step * parameters.history_debit / 64;
        failed.iter().for_each(|&square| self.nudge(color, square, -debit, parameters));
    }

    fn nudge(&mut self, color: Color, square: Square, step: i32, parameters: &Parameters) {
        let value = &mut self.scores[color as usize][square.index()];
        *value += (step - i32::from(*value) * step.abs() / Self::LIMIT) as i16;
        let scores = self.scores.each_ref().map(|scores| i32::from(scores[square.index()]));
        for (side, bonuses) in self.bonuses.iter_mut().enumerate() {
            let sum = scores[side] * parameters.history_bonus + scores[1 - side] * parameters.history_bonus_of_opponent;
            bonuses[square.index()] = (sum / Self::LIMIT) as i16;
        }
    }

    /// In points.
    pub(super) fn correction(&self, board: &Board, parameters: &Parameters) -> i32 {
        let after = |age: usize| {
            let table = &self.corrections[age][board.to_move() as usize];
            board.recent_move(age).map_or(0, |recent| i32::from(table[recent.index()]))
        };
        let sum = after(0) * parameters.correction_by_last_move + after(1) * parameters.correction_by_own_move;
        sum / (64 * Self::CORRECTION_SCALE)
    }

    /// `error` is a search's score less the network's.
    pub(super) fn record_error(&mut self, board: &Board, error: i32, depth: Depth, parameters: &Parameters) {
        let target = error.clamp(-Self::MOST_ERROR, Self::MOST_ERROR) * Self::CORRECTION_SCALE;
        let weight = (parameters.correction_rate * (depth.max(0) + PLY) / PLY).min(512);
        for (age, table) in self.corrections.iter_mut().enumerate() {
            if let Some(recent) = board.recent_move(age) {
                let mean = &mut table[board.to_move() as usize][recent.index()];
                *mean += ((target - i32::from(*mean)) * weight / 1024) as i16;
            }
        }
    }
}
