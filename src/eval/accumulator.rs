//! The accumulator stack: a sum over the board's cells that is updated lazily, only when it is asked for.

use crate::board::{Board, Cell};

/// The stack is filled only this far past its need, since what is filled counts as memory in use.
const SPARE: usize = 1024;

/// Each cell's term and their sum, with enough history to step back when the board has.
pub(super) struct AccumulatorStack<Term, Sum> {
    /// By a cell's stamp. Undoing a move brings back the older stamps, and so their terms, at no cost.
    terms: Vec<Term>,
    /// The earlier states that may come back, the empty board first.
    frames: Vec<Frame<Sum>>,
}

#[derive(Clone, Copy)]
struct Frame<Sum> {
    turns: usize,
    path_key: u64,
    sum: Sum,
}

impl<Term: Copy + Default, Sum: Copy + Default> AccumulatorStack<Term, Sum> {
    /// A cell that no move has changed must have the default term.
    pub(super) fn new() -> Self {
        Self { terms: vec![Term::default()], frames: vec![Frame { turns: 0, path_key: 0, sum: Sum::default() }] }
    }

    /// By stamp, for the cells of the board of the last `update`.
    #[inline(always)]
    pub(super) fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Brings the terms up to date and returns their sum. `exchange` takes an old term out and puts a new one in.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        board: &Board,
        term_of: impl Fn(&Cell) -> Term,
        exchange: impl Fn(&mut Sum, &Term, &Term),
    ) -> &Sum {
        while let [_, .., Frame { turns, path_key, .. }] = self.frames[..]
            && board.path_key_at(turns) != Some(path_key)
        {
            self.frames.pop();
        }
        let Frame { turns, mut sum, .. } = self.frames[self.frames.len() - 1];
        if turns < board.turns() {
            let (changes, end, cells) = (board.changes_since(turns), board.next_stamp(), board.cells());
            if self.terms.len() < end {
                self.terms.resize(end + SPARE, Term::default());
            }
            // A cell that changed twice gets its present term both times, and the second exchange does nothing.
            let terms = std::cell::Cell::from_mut(&mut self.terms[..end]).as_slice_of_cells();
            for (former, place) in changes.iter().zip(&terms[end - changes.len()..]) {
                let term = term_of(&cells[former.square().index()]);
                exchange(&mut sum, &terms[former.stamp()].get(), &term);
                place.set(term);
            }
            self.frames.push(Frame { turns: board.turns(), path_key: board.path_key(), sum });
        }
        &self.frames[self.frames.len() - 1].sum
    }
}
