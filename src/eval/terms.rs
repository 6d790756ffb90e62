//! What each cell adds to a sum over the board. The terms are worked out lazily, only when the sum is asked for.

use crate::board::{Board, Cell};

/// The list is filled only this far past its need, since what is filled counts as memory in use.
const SPARE: usize = 1024;

/// By a cell's stamp. Undoing a move brings back the older stamps, and so their terms, at no cost.
pub(super) struct Terms<Term>(Vec<Term>);

impl<Term: Copy + Default> Terms<Term> {
    /// A cell that no move has changed must have the default term.
    pub(super) fn new() -> Self {
        Self(vec![Term::default()])
    }

    /// For the cells of the board of the last `update`.
    #[inline(always)]
    pub(super) fn by_stamp(&self) -> &[Term] {
        &self.0
    }

    /// For each change after the first `turns` turns, `exchange` gets the cell as it is now, whether this was its last
    /// change, and its old term, and returns the new one. A cell that changed twice gets its present term both times.
    #[inline(always)]
    pub(super) fn update(&mut self, board: &Board, turns: usize, mut exchange: impl FnMut(&Cell, bool, &Term) -> Term) {
        let (changes, end, cells) = (board.changes_since(turns), board.next_stamp(), board.cells());
        if self.0.len() < end {
            self.0.resize(end + SPARE, Term::default());
        }
        let terms = &mut self.0[..end];
        for (former, stamp) in changes.iter().zip(end - changes.len()..end) {
            let cell = &cells[former.square().index()];
            terms[stamp] = exchange(cell, cell.stamp() == stamp, &terms[former.stamp()]);
        }
    }
}
