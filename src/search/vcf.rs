//! The quiescence search: a quick look for a VCF, a victory by continuous fours. It may miss one, and never invents one.

use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use crate::board::{Rank, Situation, Square};
use crate::eval::Score;

/// How far a line of fours may go.
#[derive(Clone, Copy)]
struct Allowance {
    fours: i32,
    last_node: u64,
    is_thorough: bool,
}

impl Searcher<'_> {
    /// The score and first move of a win by fours. The position must be `Situation::Open`.
    ///
    /// A thorough look also tries the fours that only prepare another, which about one win in seven needs. The policy
    /// thinks little of them, so without it the same win is overlooked at every depth.
    pub(super) fn vcf(&mut self, ply: usize, is_thorough: bool) -> Option<(Score, Square)> {
        let last_node = self.nodes + 2 * self.parameters.vcf_budget as u64;
        self.try_fours(ply, None, Allowance { fours: self.parameters.vcf_depth, last_node, is_thorough })
    }

    fn try_fours(&mut self, ply: usize, last: Option<Square>, allowance: Allowance) -> Option<(Score, Square)> {
        let first = self.space.fours.len();
        self.list_promising_fours(last, allowance.is_thorough);
        let win = (first..self.space.fours.len()).find_map(|index| {
            let four = self.space.fours[index];
            Some((self.play_four(four, ply, allowance)?, four))
        });
        self.space.fours.truncate(first);
        // Each step of the win is stored, or a later search might find a longer one from there.
        if let Some((score, four)) = win {
            let proof =
                Entry { score, static_eval: None, best: Some(four), depth: 0, bound: Bound::Lower, lacks_vcf: false };
            self.shared.table.store(self.board.key(), ply, proof);
        }
        win
    }

    /// A four is promising if it builds something more, or if its block may be a foul. After the first, it must also
    /// be in line with the last, which spares trying independent fours in every order.
    fn list_promising_fours(&mut self, last: Option<Square>, is_thorough: bool) {
        let (board, attacker) = (&self.board, self.board.to_move());
        let follows = |four: &Square| last.is_none_or(|last| last.shares_a_five_with(*four));
        let fours = &mut self.space.fours;
        board.ranked(attacker, Rank::FourThree).iter().for_each(|four| fours.push(four));
        board.ranked(attacker, Rank::FourPlus).iter().filter(follows).for_each(|four| fours.push(four));
        let has_traps = board.rule().has_fouls(attacker.opponent());
        if has_traps || is_thorough {
            let is_suspect = |block| board.cell(block).shape(attacker.opponent()).is_suspect();
            let is_trap = |four| has_traps && board.five_after(four, attacker).is_some_and(is_suspect);
            let prepares = |four| is_thorough && follows(&four) && board.prepares_a_four(four);
            fours.extend(board.ranked(attacker, Rank::Four).iter().filter(|&four| is_trap(four) || prepares(four)));
            fours
                .extend(board.ranked(attacker, Rank::FourPlus).iter().filter(|&four| !follows(&four) && is_trap(four)));
        }
    }

    /// The attacker's score if this four wins against every block.
    fn play_four(&mut self, four: Square, ply: usize, allowance: Allowance) -> Option<Score> {
        if allowance.fours == 0
            || self.nodes >= allowance.last_node
            || self.room() < 3
            || self.board.is_foul(four, self.board.to_move())
        {
            return None;
        }
        self.make(four);
        let slowest = self.board.blocks().try_fold(Score::win_in(ply + 3), |slowest, block| {
            self.make(block);
            let win = self.continue_fours(ply + 2, four, Allowance { fours: allowance.fours - 1, ..allowance });
            self.board.unmake();
            Some(slowest.min(win?))
        });
        self.board.unmake();
        slowest
    }

    fn continue_fours(&mut self, ply: usize, last: Square, allowance: Allowance) -> Option<Score> {
        match self.board.situation() {
            Situation::Won { plies, .. } => self.win_within(plies, ply),
            Situation::Open => self.try_fours(ply, Some(last), allowance).map(|(score, _)| score),
            // The block made a four; the attack goes on only if blocking that makes one too.
            Situation::FacingFour => self.board.blocks().find_map(|block| {
                let is_four = self.board.cell(block).rank(self.board.to_move()) >= Rank::Four;
                is_four.then(|| self.play_four(block, ply, allowance))?
            }),
        }
    }
}
