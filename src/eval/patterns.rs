//! An evaluation with nothing learned: it plays the games that a first network learns from, and is its yardstick.

use std::sync::LazyLock;

use super::frames::Frames;
use super::terms::Terms;
use super::{Advice, LOGIT, Score};
use crate::board::{Board, Cell, Class, Shape, Square};
use crate::game::Color;

/// What a cell is worth to a colour, by the code of its shape; the last is a taken cell's.
static WORTH: LazyLock<Vec<i32>> = LazyLock::new(|| Shape::all_classes().map(worth).chain([0]).collect());

/// Lines that cross are worth more than their sum.
fn worth(classes: [Class; 4]) -> i32 {
    let [a, b, c, d] = classes.map(|class| match class {
        Class::Dead | Class::Foul | Class::One | Class::OpenOne => 0,
        Class::Two => 1,
        Class::OpenTwo => 3,
        Class::WideTwo => 4,
        Class::Three => 5,
        Class::OpenThree => 13,
        Class::WideThree | Class::Four => 16,
        Class::OpenFour | Class::Five => 30,
    });
    a + b + c + d + (d * (a + b + c) + c * (a + b)) / 4
}

pub(crate) struct PatternEvaluator {
    terms: Terms<[i32; 2]>,
    totals: Frames<[i32; 2]>,
}

impl PatternEvaluator {
    pub(super) fn new() -> Self {
        Self { terms: Terms::new(), totals: Frames::new() }
    }

    fn update(&mut self, board: &Board) -> [i32; 2] {
        let (turns, worth) = (self.totals.step_back(board), WORTH.as_slice());
        let mut total = *self.totals.latest();
        if turns < board.turns() {
            self.terms.update(board, turns, |cell, _, old| {
                let new = Color::BOTH.map(|color| worth[cell.shape(color).code()]);
                total = [0, 1].map(|side| total[side] + new[side] - old[side]);
                new
            });
            self.totals.push(board, total);
        }
        total
    }

    /// The mover's shapes count for more, as it can use them first.
    pub(super) fn value(&mut self, board: &Board) -> Score {
        let (total, mover) = (self.update(board), board.to_move());
        Score::estimate(50 + (9 * total[mover as usize] - 8 * total[mover.opponent() as usize]) / 8)
    }

    pub(super) fn policy(
        &mut self,
        board: &Board,
        moves: &[Square],
        advice: &Advice<impl Fn(&Cell) -> i32>,
        logits: &mut Vec<i32>,
    ) {
        self.update(board);
        let mover = board.to_move();
        logits.extend(moves.iter().map(|&square| {
            let term = self.terms.by_stamp()[board.cell(square).stamp()];
            let urgency = 3 * term[mover as usize] + 2 * term[mover.opponent() as usize];
            // Rises steeply among quiet moves and levels off among threats.
            10 * LOGIT * urgency / (urgency + 50)
                + i32::from(advice.bonuses[square.index()])
                + (advice.by_cell)(board.cell(square))
        }));
    }
}
