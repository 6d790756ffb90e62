//! Expands a node of df-pn: settles it if fours can, or else lists its moves.

use super::budget::Interrupted;
use super::dfpn::{Dfpn, Width};
use super::transposition::NodeState;
use super::vcf::ANY_JUMPS;
use super::{heuristics, threat};
use crate::board::{Rank, Square};

impl Dfpn<'_> {
    pub(super) fn open(&mut self, plan: u64) -> Result<NodeState, Interrupted> {
        if self.board.to_move() == self.attacker { self.open_attack(plan) } else { self.open_defence() }
    }

    fn open_attack(&mut self, plan: u64) -> Result<NodeState, Interrupted> {
        if self.has_win_by_fours(0)? {
            return Ok(NodeState::Won(None));
        }
        if self.faces_four() {
            return Ok(self.blocks());
        }
        let mut squares = Vec::with_capacity(256);
        if self.board.defences(&mut squares).is_none() {
            match self.width {
                Width::Likely => self.board.add_candidates(&mut squares),
                Width::Full => self.board.add_free_squares(&mut squares),
            }
        }
        if self.width == Width::Likely {
            squares.retain(|&square| heuristics::builds_something(&self.board, square));
        }
        self.board.retain_legal(&mut squares);
        Ok(NodeState::Open(heuristics::attacks(&self.board, &squares, &self.killers, plan)))
    }

    fn open_defence(&mut self) -> Result<NodeState, Interrupted> {
        if !self.board.ranked(self.board.to_move(), Rank::Five).is_empty() {
            return Ok(NodeState::Lost);
        }
        if self.faces_four() {
            return Ok(self.blocks());
        }
        let mut squares = Vec::new();
        if self.board.defences(&mut squares).is_none() {
            let jumps = if self.width == Width::Full { ANY_JUMPS } else { 1 };
            self.board.pass();
            let threat = self.fours.find(&mut self.board, &mut self.budget, jumps)?;
            self.board.unmake();
            let Some(threat) = threat else { return Ok(NodeState::Lost) };
            squares = threat::defences(&mut self.board, &threat);
        }
        if self.has_win_by_fours(0)? || squares.is_empty() && self.any_legal_move().is_none() {
            return Ok(NodeState::Lost);
        }
        Ok(NodeState::Open(heuristics::defences(&self.board, &squares)))
    }

    fn has_win_by_fours(&mut self, jumps: u8) -> Result<bool, Interrupted> {
        Ok(self.fours.find(&mut self.board, &mut self.budget, jumps)?.is_some())
    }

    fn faces_four(&self) -> bool {
        !self.board.ranked(self.board.to_move().opponent(), Rank::Five).is_empty()
    }

    fn blocks(&mut self) -> NodeState {
        NodeState::Open(self.board.blocks().map(heuristics::forced).collect())
    }

    pub(super) fn any_legal_move(&mut self) -> Option<Square> {
        let mut squares = Vec::new();
        self.board.add_free_squares(&mut squares);
        squares.into_iter().find(|&square| !self.board.is_foul(square, self.board.to_move()))
    }
}
