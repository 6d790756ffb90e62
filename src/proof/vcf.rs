//! Wins by fours (VCF): a depth-first search that tries connected lines before scattered ones.
//!
//! A four that does not use the attacker's previous stone is a *jump*. Most wins need few, and most of the cost of
//! finding none lies in them, so a search is given a number of jumps that it may make.

use super::budget::{BudgetTracker, Interrupted};
use super::tree::Attack;
use crate::board::{Board, Class, Rank, Square};

/// As many jumps as it takes.
pub(super) const ANY_JUMPS: u8 = u8::MAX;
const WIDENING: [u8; 5] = [0, 1, 2, 3, ANY_JUMPS];
const JUMP_BITS: u64 = 0xFF;

pub(super) struct VcfSearch {
    /// Positions with no win: the key's high bits, and below them the jumps that were allowed.
    failures: Vec<u64>,
    /// Marks the entries of the present problem, so that its result does not depend on earlier ones.
    salt: u64,
    /// The moves of every open node, each with its promise and the jumps left after it.
    moves: Vec<(u16, Square, u8)>,
    /// Whether a four was left out for want of jumps.
    was_narrowed: bool,
}

impl VcfSearch {
    pub(super) fn new(bytes: usize) -> Self {
        let entries = 1 << (bytes / size_of::<u64>()).max(1).ilog2();
        Self { failures: vec![0; entries], salt: 0, moves: Vec::new(), was_narrowed: false }
    }

    pub(super) fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
        self.moves.clear();
    }

    /// A win for the side to move with as few jumps as may be, and `most_jumps` at most.
    pub(super) fn find(
        &mut self,
        board: &mut Board,
        budget: &mut BudgetTracker,
        most_jumps: u8,
    ) -> Result<Option<Attack>, Interrupted> {
        for jumps in WIDENING.into_iter().take_while(|&jumps| jumps <= most_jumps) {
            self.was_narrowed = false;
            let win = self.attack(board, budget, None, jumps)?;
            if win.is_some() || !self.was_narrowed {
                return Ok(win);
            }
        }
        Ok(None)
    }

    fn attack(
        &mut self,
        board: &mut Board,
        budget: &mut BudgetTracker,
        previous: Option<Square>,
        jumps: u8,
    ) -> Result<Option<Attack>, Interrupted> {
        if let Some(five) = board.ranked(board.to_move(), Rank::Five).first() {
            return Ok(Some(Attack::last(five.point())));
        }
        if self.is_known_failure(board.key(), jumps) {
            return Ok(None);
        }
        let narrowed_before = std::mem::take(&mut self.was_narrowed);
        let first = self.moves.len();
        self.add_fours(board, previous, jumps);
        let mut win = None;
        while win.is_none() && self.moves.len() > first {
            let (_, four, jumps) = self.moves.pop().expect("the length was checked");
            if !board.is_foul(four, board.to_move()) {
                win = self.try_four(board, budget, four, jumps)?;
            }
        }
        self.moves.truncate(first);
        if win.is_none() {
            self.note_failure(board.key(), if self.was_narrowed { jumps } else { ANY_JUMPS });
        }
        self.was_narrowed |= narrowed_before;
        Ok(win)
    }

    fn try_four(
        &mut self,
        board: &mut Board,
        budget: &mut BudgetTracker,
        four: Square,
        jumps: u8,
    ) -> Result<Option<Attack>, Interrupted> {
        budget.count_node()?;
        board.make(four);
        let mut win = Some(Attack::last(four.point()));
        for block in board.blocks() {
            board.make(block);
            let answer = self.attack(board, budget, Some(four), jumps)?;
            board.unmake();
            match (&mut win, answer) {
                (Some(win), Some(answer)) => win.answers.push((block.point(), answer)),
                _ => {
                    win = None;
                    break;
                }
            }
        }
        board.unmake();
        Ok(win)
    }

    /// Pushes the fours worth trying, the most promising last.
    fn add_fours(&mut self, board: &mut Board, previous: Option<Square>, jumps: u8) {
        let attacker = board.to_move();
        if !board.ranked(attacker.opponent(), Rank::Five).is_empty() {
            let blocks = board.blocks().filter(|&block| board.cell(block).rank(attacker) >= Rank::Four);
            self.moves.extend(blocks.map(|block| (0, block, jumps)));
            return;
        }
        let first = self.moves.len();
        for four in Rank::FOURS.into_iter().flat_map(|rank| board.ranked(attacker, rank).iter()) {
            let cell = board.cell(four);
            let classes = cell.classes(attacker);
            let is_jump = previous.is_some_and(|previous| !uses(&classes, four, previous));
            let leads_on = classes.iter().filter(|&&class| class >= Class::Three).count() > 1;
            let is_double = cell.rank(attacker) == Rank::OpenFour;
            let block = board.five_after(four, attacker).expect("a four has a five point");
            let may_end = is_double || board.cell(block).shape(attacker.opponent()).is_suspect();
            let jumps_needed = u8::from(is_jump) + u8::from(!leads_on);
            if !may_end && jumps < jumps_needed {
                self.was_narrowed = true;
                continue;
            }
            let jumps_left = if jumps == ANY_JUMPS { jumps } else { jumps.saturating_sub(is_jump.into()) };
            // Fours commute, so most of them lead to a position that has failed already.
            if !may_end && self.is_known_failure(board.key_after_exchange(four, block), jumps_left) {
                continue;
            }
            let promise = classes.into_iter().map(worth).sum::<u16>() + 1000 * u16::from(may_end);
            self.moves.push((promise, four, jumps_left));
        }
        self.moves[first..].sort_unstable();
    }

    fn is_known_failure(&mut self, key: u64, jumps: u8) -> bool {
        let entry = self.failures[self.slot(key)];
        let is_known = (entry ^ key ^ self.salt) & !JUMP_BITS == 0 && entry as u8 >= jumps;
        self.was_narrowed |= is_known && entry as u8 != ANY_JUMPS;
        is_known
    }

    fn note_failure(&mut self, key: u64, jumps: u8) {
        let slot = self.slot(key);
        self.failures[slot] = (key ^ self.salt) & !JUMP_BITS | u64::from(jumps);
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.failures.len() - 1)
    }
}

/// Whether the four made at `four` takes in `stone`.
fn uses(classes: &[Class; 4], four: Square, stone: Square) -> bool {
    four.line_to(stone).is_some_and(|(direction, steps)| steps.abs() <= 4 && classes[direction].is_four())
}

fn worth(class: Class) -> u16 {
    match class {
        Class::Dead | Class::Foul => 0,
        Class::One | Class::OpenOne => 1,
        Class::Two => 4,
        Class::OpenTwo | Class::WideTwo => 6,
        Class::Three => 15,
        Class::OpenThree | Class::WideThree | Class::Four | Class::OpenFour | Class::Five => 60,
    }
}
