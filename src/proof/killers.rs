//! Killer moves: winners to try again. A four and its block seldom change what wins, but double the positions to prove.

use crate::board::{Board, Square};

pub(super) struct Killers {
    by_plan: Vec<(u32, Square)>,
    /// By the attacker's previous move.
    follow_ups: Vec<Option<Square>>,
}

impl Killers {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            by_plan: vec![(0, Square::default()); bytes / size_of::<(u32, Square)>()],
            follow_ups: vec![None; Square::COUNT],
        }
    }

    pub(super) fn note(&mut self, board: &Board, plan: u64, winner: Square) {
        let slot = self.slot(plan);
        self.by_plan[slot] = (check(plan), winner);
        if let Some(previous) = board.recent_move(1) {
            self.follow_ups[previous.index()] = Some(winner);
        }
    }

    /// What won a position that differs by the defender's fours alone.
    pub(super) fn for_plan(&self, plan: u64) -> Option<Square> {
        let (found, winner) = self.by_plan[self.slot(plan)];
        (found == check(plan)).then_some(winner)
    }

    /// What last won after the attacker's previous move.
    pub(super) fn follow_up(&self, board: &Board) -> Option<Square> {
        self.follow_ups[board.recent_move(1)?.index()]
    }

    fn slot(&self, plan: u64) -> usize {
        plan as u32 as usize % self.by_plan.len()
    }
}

fn check(plan: u64) -> u32 {
    (plan >> 32) as u32
}
