//! Which moves have worked in a search.

use super::Parameters;
use crate::board::{Board, Cell, Square};
use crate::eval::Bonuses;
use crate::game::Color;

/// By the colour to move and a square.
type Table<T> = [[T; Square::COUNT]; 2];

const HASH_BITS: u32 = 15;
/// By a hash. Keys that collide share an entry.
pub(super) type HashedTable = [i16; 1 << HASH_BITS];

pub(super) fn hashed(key: usize) -> usize {
    ((key as u32).wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS)) as usize
}

/// Numbers a move by its colour, its square and what either colour would make there. A square alone is a different move
/// in each part of the tree, and with the same threats it is much the same one.
#[inline(always)]
pub(super) fn pattern(color: Color, cell: &Cell) -> usize {
    let [black, white] = Color::BOTH.map(|color| cell.shape(color).code());
    hashed(((black << 11 | white) << Square::BITS) | cell.square().index()) ^ color as usize
}

pub(super) struct History {
    /// The history heuristic: how well each cell has lately done.
    scores: Table<i16>,
    /// Both colours' scores in logits, as the policy takes them: a cell that serves one side is worth taking from it.
    pub(super) bonuses: [Bonuses; 2],
    /// The move that last cut off after each of the opponent's, the counter-move, and after each own, the follow-up.
    replies: [Table<Option<Square>>; 2],
}

impl History {
    const LIMIT: i32 = 1 << 14;

    pub(super) fn new() -> Self {
        Self { scores: [[0; _]; 2], bonuses: [[0; _]; 2], replies: [[[None; _]; 2]; 2] }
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
}

/// For each [`pattern`], how far its moves' scores have lately come out above their nodes' static evaluations.
/// Unlike the history heuristic, it learns from every move that is searched, and by how much.
pub(super) struct PatternHistory(Box<HashedTable>);

impl PatternHistory {
    const SCALE: i32 = 16;

    pub(super) fn new() -> Self {
        Self(Box::new([0; _]))
    }

    /// In the units of `LOGIT`.
    #[inline(always)]
    pub(super) fn bonus(&self, pattern: usize, parameters: &Parameters) -> i32 {
        i32::from(self.0[pattern]) * parameters.pattern_bonus / (256 * Self::SCALE)
    }

    /// `gain` is the move's score less its node's static evaluation.
    pub(super) fn record(&mut self, pattern: usize, gain: i32, parameters: &Parameters) {
        let target = gain.clamp(-parameters.pattern_most_loss, parameters.pattern_most_gain) + parameters.pattern_loss;
        let mean = i32::from(self.0[pattern]);
        self.0[pattern] = (mean + (target * Self::SCALE - mean) * parameters.pattern_rate / 1024) as i16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Rule, Size};

    #[test]
    fn a_pattern_outlasts_a_distant_move_but_not_one_that_changes_its_threats() {
        let square = |x, y| Square::from(Point { x, y });
        let mut board = Board::new(&Position::new(Size::default(), Rule::Freestyle));
        let of = |board: &Board, color| pattern(color, board.cell(square(7, 7)));
        board.make(square(8, 7));
        let first = of(&board, Color::Black);
        assert_ne!(of(&board, Color::White), first);
        board.make(square(0, 3));
        assert_eq!(of(&board, Color::Black), first);
        board.make(square(9, 7));
        assert_ne!(of(&board, Color::Black), first);
    }

    #[test]
    fn a_pattern_earns_by_its_gain_and_a_win_counts_as_a_large_one() {
        let (mut history, parameters) = (PatternHistory::new(), &Parameters::default());
        let gains = [-200, -100, 100, 1_000, 30_000];
        let [worst, lost, gained, far_ahead, won] = std::array::from_fn(|pattern| {
            (0..50).for_each(|_| history.record(pattern, gains[pattern], parameters));
            history.bonus(pattern, parameters)
        });
        assert!(worst < lost && lost < 0 && 0 < gained && gained < far_ahead);
        assert_eq!(won, far_ahead);
    }
}
