//! The quiescence search: a quick look for a VCF, a victory by continuous fours. It may miss one, and never invents one.

use super::searcher::Searcher;
use super::transposition::{Bound, Entry, TranspositionTable};
use super::{Depth, Parameters};
use crate::board::{Board, Rank, Situation, Square};
use crate::eval::Score;

/// The unpromising fours that one line of a wide look may hold, and how many times the usual budget it has.
const SPARE_FOURS: u32 = 2;
const WIDE_BUDGET: u64 = 16;

/// Which fours a look tries. Each kind includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    /// Those that build something more, or that spring or set a trap.
    Quick,
    /// Those that only prepare another, which about one win in seven needs. The policy thinks little of them, so
    /// without this the same win is overlooked at every depth.
    Thorough,
    /// Those that promise nothing. In Renju the blocks of two such fours can make a foul between them, and the policy
    /// prunes both.
    Wide,
}

/// One look for a VCF.
struct Vcf<'a> {
    board: &'a mut Board,
    /// A stack of the fours that have yet to be tried.
    fours: &'a mut Vec<Square>,
    table: Option<&'a TranspositionTable>,
    /// The stone with which the game is drawn.
    last_stone: usize,
    is_thorough: bool,
    /// The unpromising fours that the present line may still hold.
    spare_fours: u32,
    nodes: u64,
    /// The nodes after which no more fours are tried.
    budget: u64,
}

/// Whether a leaf's look would find one, so that its evaluation would not count. The position must be `Situation::Open`.
pub(crate) fn has_vcf(board: &mut Board) -> bool {
    let parameters = Parameters::default();
    let (fours, budget) = (&mut Vec::new(), parameters.vcf_nodes());
    let mut vcf =
        Vcf { board, fours, table: None, last_stone: usize::MAX, is_thorough: false, spare_fours: 0, nodes: 0, budget };
    vcf.try_fours(0, None, parameters.vcf_depth).is_some()
}

impl Parameters {
    /// Each four has its block.
    fn vcf_nodes(&self) -> u64 {
        2 * self.vcf_budget as u64
    }
}

impl Searcher<'_> {
    /// The look that a node of this depth can afford.
    pub(super) fn look_at(&self, depth: Depth) -> Look {
        if self.looks_wide_at(depth) {
            Look::Wide
        } else if depth > self.parameters.vcf_thorough_depth {
            Look::Thorough
        } else {
            Look::Quick
        }
    }

    pub(super) fn looks_wide_at(&self, depth: Depth) -> bool {
        depth >= self.parameters.vcf_wide_depth && self.board.may_set_traps()
    }

    /// The score and first move of a win by fours. The position must be `Situation::Open`.
    pub(super) fn vcf(&mut self, ply: usize, look: Look) -> Option<(Score, Square)> {
        let is_wide = look == Look::Wide;
        let mut vcf = Vcf {
            board: &mut self.board,
            fours: &mut self.space.fours,
            table: Some(self.shared.table),
            last_stone: self.shared.last_stone,
            is_thorough: look >= Look::Thorough,
            spare_fours: if is_wide { SPARE_FOURS } else { 0 },
            nodes: 0,
            budget: self.parameters.vcf_nodes() * if is_wide { WIDE_BUDGET } else { 1 },
        };
        let (win, nodes) = (vcf.try_fours(ply, None, self.parameters.vcf_depth), vcf.nodes);
        (0..nodes).for_each(|_| self.count_node());
        win
    }
}

impl Vcf<'_> {
    fn make(&mut self, square: Square) {
        self.board.make(square);
        self.nodes += 1;
    }

    fn room(&self) -> usize {
        self.last_stone.saturating_sub(self.board.stones())
    }

    fn try_fours(&mut self, ply: usize, last: Option<Square>, fours_left: i32) -> Option<(Score, Square)> {
        let first = self.fours.len();
        self.list_promising_fours(last);
        let first_spare = self.fours.len();
        if self.spare_fours > 0 {
            self.list_other_fours(first);
        }
        let win = (first..self.fours.len()).find_map(|index| {
            let (four, spent) = (self.fours[index], u32::from(index >= first_spare));
            self.spare_fours -= spent;
            let score = self.play_four(four, ply, fours_left);
            self.spare_fours += spent;
            Some((score?, four))
        });
        self.fours.truncate(first);
        // Each step of the win is stored, or a later search might find a longer one from there.
        if let Some(((score, four), table)) = win.zip(self.table) {
            let proof =
                Entry { score, static_eval: None, best: Some(four), depth: 0, bound: Bound::Lower, lacks_vcf: false };
            table.store(self.board.key(), ply, proof);
        }
        win
    }

    /// A four is promising if it builds something more. After the first, it must also be in line with the last, which
    /// spares trying independent fours in every order. One that springs or sets a trap in Renju is promising anywhere.
    fn list_promising_fours(&mut self, last: Option<Square>) {
        let (board, attacker) = (&*self.board, self.board.to_move());
        let follows = |four: &Square| last.is_none_or(|last| last.shares_a_five_with(*four));
        let fours = &mut *self.fours;
        board.ranked(attacker, Rank::FourThree).iter().for_each(|four| fours.push(four));
        board.ranked(attacker, Rank::FourPlus).iter().filter(follows).for_each(|four| fours.push(four));
        let (has_bait, is_thorough) = (board.has_bait(), self.is_thorough);
        if has_bait || is_thorough {
            let is_trap = |four| has_bait && board.is_trap(four);
            let prepares = |four| is_thorough && follows(&four) && board.prepares_a_four(four);
            fours.extend(board.ranked(attacker, Rank::Four).iter().filter(|&four| is_trap(four) || prepares(four)));
            fours
                .extend(board.ranked(attacker, Rank::FourPlus).iter().filter(|&four| !follows(&four) && is_trap(four)));
        }
    }

    /// Those that are not on the stack from `first` on.
    fn list_other_fours(&mut self, first: usize) {
        for rank in [Rank::FourPlus, Rank::Four] {
            for four in self.board.ranked(self.board.to_move(), rank).iter() {
                if !self.fours[first..].contains(&four) {
                    self.fours.push(four);
                }
            }
        }
    }

    /// The attacker's score if this four wins against every block.
    fn play_four(&mut self, four: Square, ply: usize, fours_left: i32) -> Option<Score> {
        if fours_left == 0
            || self.nodes >= self.budget
            || self.room() < 3
            || self.board.is_foul(four, self.board.to_move())
        {
            return None;
        }
        self.make(four);
        let slowest = self.board.blocks().try_fold(Score::win_in(ply + 3), |slowest, block| {
            self.make(block);
            let win = self.continue_fours(ply + 2, four, fours_left - 1);
            self.board.unmake();
            Some(slowest.min(win?))
        });
        self.board.unmake();
        slowest
    }

    fn continue_fours(&mut self, ply: usize, last: Square, fours_left: i32) -> Option<Score> {
        match self.board.situation() {
            Situation::Won { plies, .. } => (plies <= self.room()).then(|| Score::win_in(ply + plies)),
            Situation::Open => self.try_fours(ply, Some(last), fours_left).map(|(score, _)| score),
            // The block made a four; the attack goes on only if blocking that makes one too.
            Situation::FacingFour => self.board.blocks().find_map(|block| {
                let is_four = self.board.cell(block).rank(self.board.to_move()) >= Rank::Four;
                is_four.then(|| self.play_four(block, ply, fours_left))?
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Rule, Size};

    #[test]
    fn a_leaf_finds_the_four_whose_block_makes_the_next_block_a_foul() {
        // After e6 and f6, the block of i8 is h8, a double three. The last black stone is one of its two.
        for (rule, last, wins) in
            [(Rule::Renju, "g7", true), (Rule::Renju, "o14", false), (Rule::Standard, "g7", false)]
        {
            let mut position = Position::new(Size::default(), rule);
            for name in "m8 j8 h9 k8 h10 l8 a6 b6 o1 c6 a15 d6".split(' ').chain([last]) {
                position.play(Point::parse(name, position.size()).unwrap()).unwrap();
            }
            assert_eq!(has_vcf(&mut Board::new(&position)), wins, "{rule} {last}");
        }
    }
}
