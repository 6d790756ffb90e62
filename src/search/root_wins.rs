//! The wins that the root knows before it searches. Pruning never sees them, so no limit can lose one.

use super::root::RootMove;
use super::searcher::Searcher;
use super::vcf::Look;
use crate::board::{Rank, Situation, Square};
use crate::eval::Score;

impl Searcher<'_> {
    /// Marks the moves that win by the threats on the board, by a proof in the transposition table, or by a VCF.
    pub(super) fn mark_known_wins(&mut self, moves: &mut [RootMove], look: Look) {
        let at_root = self.shared.table.probe(self.board.key(), 0).filter(|entry| entry.is_proof());
        let stored = at_root.and_then(|entry| Some((entry.score, entry.best?)));
        let found = match self.board.situation() {
            Situation::Won { first, plies } => self.win_within(plies, 0).map(|score| (score, first)),
            Situation::Open => self.vcf(0, look),
            Situation::FacingFour => None,
        };
        for root in moves {
            let square = root.line[0];
            let claims = [stored, found].into_iter().flatten().filter(|&(_, first)| first == square);
            let best = claims.map(|(score, _)| score).chain(self.proof_after(square)).max();
            if let Some(win) = best.filter(|score| score.is_win()) {
                (root.proven_win, root.score) = (Some(win), win);
            }
        }
    }

    fn proof_after(&self, square: Square) -> Option<Score> {
        if self.board.cell(square).rank(self.board.to_move()) == Rank::Five {
            return Some(Score::win_in(1));
        }
        let entry = self.shared.table.probe(self.board.key_after(square), 1)?;
        entry.is_proof().then(|| -entry.score)
    }
}
