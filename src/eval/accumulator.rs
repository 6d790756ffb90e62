//! The accumulator stack: a sum over the board's cells that is updated lazily, only when it is asked for.

use crate::board::{Board, Cell, Square};

/// The stack is filled only this far past its need, since what is filled counts as memory in use.
const SPARE: usize = 1024;

/// Each cell's term and their sum, with enough history to step back when the board has.
pub(super) struct AccumulatorStack<Term, Sum> {
    /// The default term, and then each that a cell has had, oldest first. Past the last frame's, room for more.
    terms: Vec<Term>,
    /// For each of `terms`, its square and the place of the term that it replaced.
    replaced: Vec<(Square, u32)>,
    /// Each square's place in `terms`.
    places: Box<[u32; Square::COUNT]>,
    /// The earlier states that may come back, the empty board first.
    frames: Vec<Frame<Sum>>,
}

#[derive(Clone, Copy)]
struct Frame<Sum> {
    turns: usize,
    key: u64,
    /// The number of `terms` in use.
    terms: usize,
    sum: Sum,
}

impl<Term: Copy + Default, Sum: Copy + Default> AccumulatorStack<Term, Sum> {
    /// A cell that no move has changed must have the default term.
    pub(super) fn new() -> Self {
        Self {
            terms: vec![Term::default()],
            replaced: vec![Default::default()],
            places: Box::new([0; Square::COUNT]),
            frames: vec![Frame { turns: 0, key: 0, terms: 1, sum: Sum::default() }],
        }
    }

    /// As of the last `update`.
    #[inline(always)]
    pub(super) fn term(&self, square: Square) -> &Term {
        &self.terms[self.places[square.index()] as usize]
    }

    /// Brings the terms up to date and returns their sum. `exchange` takes an old term out and puts a new one in.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        board: &Board,
        term_of: impl Fn(&Cell) -> Term,
        exchange: impl Fn(&mut Sum, &Term, &Term),
    ) -> &Sum {
        self.rewind(board);
        let Frame { turns, terms: first, mut sum, .. } = self.frames[self.frames.len() - 1];
        if turns < board.turns() {
            let changes = board.changes_since(turns);
            let end = first + changes.len();
            if self.terms.len() < end {
                self.terms.resize(end + SPARE, Term::default());
                self.replaced.resize(end + SPARE, Default::default());
            }
            let (terms, places, cells) = (&mut self.terms[..end], &mut *self.places, board.cells());
            for ((change, replaced), place) in changes.iter().zip(&mut self.replaced[first..end]).zip(first..end) {
                let square = change.square();
                let old = std::mem::replace(&mut places[square.index()], place as u32);
                let term = term_of(&cells[square.index()]);
                exchange(&mut sum, &terms[old as usize], &term);
                (terms[place], *replaced) = (term, (square, old));
            }
            self.frames.push(Frame { turns: board.turns(), key: board.key(), terms: end, sum });
        }
        &self.frames[self.frames.len() - 1].sum
    }

    /// Steps back to the newest frame that the board has passed through.
    #[inline(always)]
    fn rewind(&mut self, board: &Board) {
        let (places, end) = (&mut *self.places, self.frames[self.frames.len() - 1].terms);
        while let [_, .., Frame { turns, key, .. }] = self.frames[..]
            && board.key_at(turns) != Some(key)
        {
            self.frames.pop();
        }
        for &(square, old) in self.replaced[self.frames[self.frames.len() - 1].terms..end].iter().rev() {
            places[square.index()] = old;
        }
    }
}
