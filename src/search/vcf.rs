//! The quiescence search: a quick look for a VCF, a victory by continuous fours. It may miss one, and never invents one.

use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use crate::board::{Rank, Situation, Square};
use crate::eval::Score;

impl Searcher<'_> {
    /// The score and first move of a win by fours. The position must be `Situation::Open`.
    pub(super) fn vcf(&mut self, ply: usize) -> Option<(Score, Square)> {
        self.try_fours(ply, None, self.parameters.vcf_depth, self.nodes + 2 * self.parameters.vcf_budget as u64)
    }

    fn try_fours(
        &mut self,
        ply: usize,
        last: Option<Square>,
        fours_left: i32,
        last_node: u64,
    ) -> Option<(Score, Square)> {
        let first = self.space.fours.len();
        self.list_promising_fours(last);
        let win = (first..self.space.fours.len()).find_map(|index| {
            let four = self.space.fours[index];
            Some((self.play_four(four, ply, fours_left, last_node)?, four))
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
    fn list_promising_fours(&mut self, last: Option<Square>) {
        let (board, attacker) = (&self.board, self.board.to_move());
        let follows = |four: &Square| last.is_none_or(|last| last.shares_a_five_with(*four));
        let fours = &mut self.space.fours;
        board.ranked(attacker, Rank::FourThree).iter().for_each(|four| fours.push(four));
        board.ranked(attacker, Rank::FourPlus).iter().filter(follows).for_each(|four| fours.push(four));
        if board.rule().has_fouls(attacker.opponent()) {
            let is_suspect = |block| board.cell(block).shape(attacker.opponent()).is_suspect();
            let is_trap = |four| board.five_after(four, attacker).is_some_and(is_suspect);
            let plain = board.ranked(attacker, Rank::Four).iter();
            let others = board.ranked(attacker, Rank::FourPlus).iter().filter(|four| !follows(four));
            fours.extend(plain.chain(others).filter(|&four| is_trap(four)));
        }
    }

    /// The attacker's score if this four wins against every block.
    fn play_four(&mut self, four: Square, ply: usize, fours_left: i32, last_node: u64) -> Option<Score> {
        if fours_left == 0
            || self.nodes >= last_node
            || self.room() < 3
            || self.board.is_foul(four, self.board.to_move())
        {
            return None;
        }
        self.make(four);
        let slowest = self.board.blocks().try_fold(Score::win_in(ply + 3), |slowest, block| {
            self.make(block);
            let win = self.continue_fours(ply + 2, four, fours_left - 1, last_node);
            self.board.unmake();
            Some(slowest.min(win?))
        });
        self.board.unmake();
        slowest
    }

    fn continue_fours(&mut self, ply: usize, last: Square, fours_left: i32, last_node: u64) -> Option<Score> {
        match self.board.situation() {
            Situation::Won { plies, .. } => self.win_within(plies, ply),
            Situation::Open => self.try_fours(ply, Some(last), fours_left, last_node).map(|(score, _)| score),
            // The block made a four; the attack goes on only if blocking that makes one too.
            Situation::FacingFour => self.board.blocks().find_map(|block| {
                let is_four = self.board.cell(block).rank(self.board.to_move()) >= Rank::Four;
                is_four.then(|| self.play_four(block, ply, fours_left, last_node))?
            }),
        }
    }
}
