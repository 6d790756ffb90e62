//! Renju's traps: White's fours whose block is forbidden, and those that bring such a four about.
//!
//! These are hints for the search by fours, which then plays the moves out, so a false one only costs time.

use super::{Board, Cell, Class, Rank, Square};
use crate::game::Color;

/// Whether the cell may be a foul, or Black has a three or a four there and a second line a stone short of one.
fn is_near_a_foul(cell: &Cell) -> bool {
    let [threats, twos] = [Class::OpenThree, Class::OpenTwo].map(|least| cell.lines_from(Color::Black, least));
    (threats != 0) & !twos.is_power_of_two() | cell.shape(Color::Black).is_suspect()
}

impl Board {
    /// Whether the mover is White in Renju.
    pub(crate) fn may_set_traps(&self) -> bool {
        self.rule.has_fouls(self.to_move.opponent())
    }

    /// Whether the mover can force Black to a cell that is near a foul.
    pub(crate) fn has_bait(&self) -> bool {
        self.may_set_traps() && self.baits().next().is_some()
    }

    /// Whether the block of White's four may be a foul, or may make a foul of a later block. That takes a bait.
    pub(crate) fn is_trap(&self, four: Square) -> bool {
        self.five_after(four, Color::White)
            .is_some_and(|block| self.cell(block).shape(Color::Black).is_suspect() || self.strengthens_a_bait(block))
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
