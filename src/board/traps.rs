//! Renju's traps: White's fours whose block is forbidden, and those that bring such a four about.
//!
//! These are hints for the search by fours, which then plays the moves out, so a false one only costs time.

use super::{Board, Cell, Class, Rank, Square};
use crate::game::Color;

/// Whether Black has a three or a four at the cell, and a second line that one more stone could make into one.
fn is_near_a_foul(cell: &Cell) -> bool {
    let classes = cell.classes(Color::Black);
    classes.iter().any(|class| class.is_open_three() || class.is_four())
        && classes.iter().filter(|&&class| class >= Class::OpenTwo).count() >= 2
}

impl Board {
    /// A test for White's fours in Renju: whether the block may be a foul, or may make a foul of a later block.
    pub(crate) fn trap_test(&self) -> impl Fn(Square) -> bool {
        let has_baits = self.baits().next().is_some();
        move |four| {
            self.five_after(four, Color::White).is_some_and(|block| {
                self.cell(block).shape(Color::Black).is_suspect() || has_baits && self.strengthens_a_bait(block)
            })
        }
    }

    /// The cells near a foul that White can force Black to. A four's block is always a cell where White has a four too.
    fn baits(&self) -> impl Iterator<Item = &Cell> {
        let fours = Rank::FOURS.into_iter().flat_map(|rank| self.ranked(Color::White, rank).iter());
        fours.map(|four| self.cell(four)).filter(|cell| is_near_a_foul(cell))
    }

    fn strengthens_a_bait(&self, block: Square) -> bool {
        self.baits().any(|bait| {
            let line = bait.square.line_to(block).filter(|(_, steps)| steps.abs() <= 4);
            line.is_some_and(|(direction, _)| bait.class(Color::Black, direction) >= Class::OpenTwo)
        })
    }
}
