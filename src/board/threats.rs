//! Wins that need no search, and the only moves that can answer a threat.
//!
//! Every answer is found by trial: put a defender in, and classify the line again. A threat that might not be real is
//! ignored, which only widens the list of moves; one missing defence would make a false win.

use super::window::Slot;
use super::{Board, Cell, Class, Rank, Shape, Square};
use crate::game::Color;

/// What the threats on the board alone say for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    /// Playing `first` brings a five within `plies`, that move and the five included.
    Won {
        first: Square,
        plies: usize,
    },
    /// The opponent makes five next move unless this one stops it.
    FacingFour,
    Open,
}

impl Board {
    pub(crate) fn situation(&mut self) -> Situation {
        let (mover, opponent) = (self.to_move, self.to_move.opponent());
        let won = |first, plies| Situation::Won { first, plies };
        if let Some(five) = self.ranked(mover, Rank::Five).first() {
            return won(five, 1);
        }
        if !self.ranked(opponent, Rank::Five).is_empty() {
            return Situation::FacingFour;
        }
        // By number, since the test for a foul needs the board to itself.
        for index in 0.. {
            let Some(four) = self.ranked(mover, Rank::OpenFour).iter().nth(index) else { break };
            if !self.is_foul(four, mover) {
                return won(four, 3);
            }
        }
        let mut four_threes = self.ranked(mover, Rank::FourThree).iter();
        if let Some(four) = four_threes.find(|&four| self.block_of_winning_four_three(four, mover).is_some()) {
            return won(four, 5);
        }
        match self.ranked(mover, Rank::DoubleThree).first() {
            // The new stone might turn Black's forbidden double four into a legal single one.
            Some(three) if !self.has_fours(opponent) && self.ranked(opponent, Rank::Foul).is_empty() => won(three, 5),
            _ => Situation::Open,
        }
    }

    pub(crate) fn has_fours(&self, color: Color) -> bool {
        Rank::FOURS.into_iter().fold(false, |any, rank| any | !self.ranked(color, rank).is_empty())
    }

    /// The legal moves that leave the opponent no five: one at most, but for Caro, where a stone beyond the five also
    /// spoils it.
    pub(crate) fn blocks(&mut self) -> impl Iterator<Item = Square> + use<> {
        let attacker = self.to_move.opponent();
        let mut blocks = [None; 3];
        let mut fives = self.ranked(attacker, Rank::Five).iter();
        let (first, second) = (fives.next(), fives.next());
        drop(fives);
        match first {
            Some(five) if self.rule.is_caro() => {
                let fives = self.ranked(attacker, Rank::Five);
                let stops_all = |&block: &Square| fives.iter().all(|five| self.spoils(block, five, Rank::Five));
                let found = self.squares_on_threat(five, attacker).filter(stops_all);
                blocks.iter_mut().zip(found).for_each(|(slot, block)| *slot = Some(block));
            }
            Some(five) if second.is_none() && !self.is_foul(five, self.to_move) => blocks[0] = Some(five),
            _ => {}
        }
        blocks.into_iter().flatten()
    }

    /// If the opponent threatens an open four or a winning four-three, fills `moves` with every legal move that may
    /// answer it, own fours included, and returns the plies in which any other move loses at the latest.
    ///
    /// Neither side may have a five to make.
    pub(crate) fn defences(&mut self, moves: &mut Vec<Square>) -> Option<usize> {
        let (defender, attacker) = (self.to_move, self.to_move.opponent());
        moves.clear();
        let mut plies = None;
        for threat in self.ranked(attacker, Rank::OpenFour).iter() {
            if self.cell(threat).shape(attacker).is_suspect() {
                continue;
            }
            if plies.is_none() {
                moves.extend(self.squares_on_threat(threat, attacker));
            }
            moves.retain(|&defence| self.spoils(defence, threat, Rank::OpenFour));
            plies = Some(4);
        }
        for threat in self.ranked(attacker, Rank::FourThree).iter() {
            let Some(block) = self.block_of_winning_four_three(threat, attacker) else { continue };
            if plies.is_none() {
                moves.extend(self.squares_on_threat(threat, attacker));
                moves.extend(self.squares_arming(block, defender));
                moves.sort_unstable();
                moves.dedup();
            }
            let before = moves.len();
            moves.retain(|&defence| self.spoils(defence, threat, Rank::FourThree) || self.arms(defence, block));
            if plies.is_none() || moves.len() < before {
                plies = Some(6);
            }
        }
        plies?;
        moves.retain(|&defence| self.cell(defence).rank(defender) < Rank::Four);
        for rank in Rank::FOURS {
            moves.extend(self.ranked(defender, rank).iter());
        }
        self.retain_legal(moves);
        plies
    }

    /// Whether `defences` might restrict the side to move. Quicker than asking it.
    pub(crate) fn is_threatened(&self) -> bool {
        let attacker = self.to_move.opponent();
        !(self.ranked(attacker, Rank::OpenFour).is_empty() && self.ranked(attacker, Rank::FourThree).is_empty())
    }

    /// The cells on one line where a second stone of `color` would lift `cell` to exactly `class`.
    pub(crate) fn upgrades(
        &self,
        cell: &Cell,
        direction: usize,
        color: Color,
        class: Class,
    ) -> impl Iterator<Item = Square> + use<> {
        let (classes, window, centre) = (&self.tables.classes, cell.windows[direction], cell.square);
        window
            .free_slots(classes.reach)
            .filter(move |&slot| classes.class(window.with(slot, color), color) == class)
            .map(move |slot| slot.square(centre, direction))
    }

    /// The cell that would complete the four made at `four`.
    pub(crate) fn five_after(&self, four: Square, color: Color) -> Option<Square> {
        let cell = self.cell(four);
        let direction = (0..4).find(|&direction| cell.class(color, direction).is_four())?;
        self.upgrades(cell, direction, color, Class::Five).next()
    }

    /// Whether the mover's plain four would let a second four make a three as well: on a line that they share, or
    /// because the second follows on the first one's own line.
    pub(crate) fn prepares_a_four(&self, four: Square) -> bool {
        let (cell, mover) = (self.cell(four), self.to_move);
        let builds_more = |next: &Cell, direction: usize| {
            (0..4).any(|other| other != direction && next.class(mover, other) >= Class::Three)
        };
        (0..4).any(|direction| match cell.class(mover, direction) {
            Class::Two => self.free_along(cell, direction).any(|next| {
                let next = self.cell(next);
                next.rank(mover) >= Rank::Four && next.class(mover, direction) >= Class::Two
            }),
            Class::Four => self.free_along(cell, direction).any(|next| {
                let next = self.cell(next);
                next.class(mover, direction) >= Class::Three
                    && builds_more(next, direction)
                    && self.is_four_after_block(next, four, direction)
            }),
            _ => false,
        })
    }

    /// Whether `next` would make a four on the line of the mover's `four`, once that is played and blocked.
    fn is_four_after_block(&self, next: &Cell, four: Square, direction: usize) -> bool {
        let mover = self.to_move;
        let Some(block) = self.five_after(four, mover).filter(|&block| block != next.square) else { return false };
        let mut window = next.windows[direction];
        for (stone, color) in [(four, mover), (block, mover.opponent())] {
            window = self.free_slot(next, stone).map_or(window, |(_, slot)| window.with(slot, color));
        }
        self.tables.classes.class(window, mover).is_four()
    }

    /// The forced block, if the four-three is sure to win: the block makes no four, and no foul can hinder the three.
    fn block_of_winning_four_three(&self, threat: Square, attacker: Color) -> Option<Square> {
        // Caro's four has more than one block.
        if self.rule.is_caro() || self.rule.has_fouls(attacker) && !self.is_clear_of_fouls(threat) {
            return None;
        }
        self.five_after(threat, attacker).filter(|&block| !self.cell(block).makes_four(attacker.opponent()))
    }

    /// Whether Black's four-three, and every way to go on to the straight four, stays legal whatever White does.
    fn is_clear_of_fouls(&self, threat: Square) -> bool {
        let cell = self.cell(threat);
        let stays_legal = |next: Square, direction: usize| {
            let mut classes = self.cell(next).classes(Color::Black);
            classes[direction] = Class::OpenFour;
            !Shape::new(classes, true).is_suspect()
        };
        !cell.shape(Color::Black).is_suspect()
            && (0..4).filter(|&direction| cell.class(Color::Black, direction).is_open_three()).all(|direction| {
                self.upgrades(cell, direction, Color::Black, Class::OpenFour).all(|next| stays_legal(next, direction))
            })
    }

    /// The threat's own cell, and the free cells of its lines that hold an open three or more.
    fn squares_on_threat(&self, threat: Square, attacker: Color) -> impl Iterator<Item = Square> {
        let cell = self.cell(threat);
        let lines = (0..4).filter(move |&direction| cell.class(attacker, direction) >= Class::OpenThree);
        std::iter::once(threat).chain(lines.flat_map(move |direction| self.free_along(cell, direction)))
    }

    /// The free cells of the lines on which one more stone might let `block` make a four.
    fn squares_arming(&self, block: Square, defender: Color) -> impl Iterator<Item = Square> {
        let cell = self.cell(block);
        let may_grow = move |&direction: &usize| {
            let class = cell.class(defender, direction);
            class >= Class::Three || class == Class::Foul
        };
        (0..4).filter(may_grow).flat_map(move |direction| self.free_along(cell, direction))
    }

    fn free_along(&self, cell: &Cell, direction: usize) -> impl Iterator<Item = Square> {
        cell.windows[direction].free_slots(self.reach()).map(move |slot| slot.square(cell.square, direction))
    }

    /// Whether the mover's stone on `defence` would leave the opponent less than `rank` at `threat`.
    fn spoils(&self, defence: Square, threat: Square, rank: Rank) -> bool {
        defence == threat || self.cell_after(threat, defence).rank(self.to_move.opponent()) < rank
    }

    /// Whether the mover's stone on `defence` would let its `block` make a four.
    fn arms(&self, defence: Square, block: Square) -> bool {
        self.cell_after(block, defence).makes_four(self.to_move)
    }

    /// The direction and the slot in which the cell sees `other` as free, if it does.
    #[inline]
    fn free_slot(&self, cell: &Cell, other: Square) -> Option<(usize, Slot)> {
        let (direction, steps) = cell.square.line_to(other)?;
        let slot = Slot::at(steps, self.reach())?;
        cell.windows[direction].is_free(slot, self.reach()).then_some((direction, slot))
    }

    /// The classes and shapes that a cell would have after the mover played on `played`.
    fn cell_after(&self, square: Square, played: Square) -> Cell {
        let mut cell = *self.cell(square);
        if let Some((direction, slot)) = self.free_slot(&cell, played) {
            let window = cell.windows[direction].with(slot, self.to_move);
            cell.classes = cell.classes_with(direction, self.tables.classes.both(window));
            cell.shapes = self.tables.shapes.of(cell.classes);
        }
        cell
    }
}
