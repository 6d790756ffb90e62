//! A sum over the board's cells that catches up with the board only when it is asked for.

use crate::board::{Board, Cell, Square};

/// The log is filled only this far past its need, since what is filled counts as memory in use.
const SPARE: usize = 1024;

/// Each cell's term and their total, with enough history to step back when the board has.
pub(super) struct AccumulatorStack<Term, Total> {
    terms: Box<[Term; Square::COUNT]>,
    /// The earlier states that may come back, the empty board first.
    checkpoints: Vec<Checkpoint<Total>>,
    /// The terms that were overwritten and their squares, oldest first; past the last checkpoint's, room for more.
    log: Vec<Term>,
    logged_squares: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Checkpoint<Total> {
    turns: usize,
    key: u64,
    /// The length of the log.
    logged: usize,
    total: Total,
}

impl<Term: Copy + Default, Total: Copy + Default> AccumulatorStack<Term, Total> {
    /// A cell that no move has changed must have the default term.
    pub(super) fn new() -> Self {
        let terms = vec![Term::default(); Square::COUNT].try_into().ok().expect("the length is the array's");
        Self { terms, checkpoints: vec![Checkpoint::default()], log: Vec::new(), logged_squares: Vec::new() }
    }

    /// As of the last `update`.
    pub(super) fn term(&self, square: Square) -> &Term {
        &self.terms[square.index()]
    }

    /// Brings the terms up to date and returns their total. `exchange` takes an old term out and puts a new one in.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        board: &Board,
        term_of: impl Fn(&Cell) -> Term,
        exchange: impl Fn(&mut Total, &Term, &Term),
    ) -> &Total {
        self.rewind(board);
        let Checkpoint { turns, logged: first, mut total, .. } = self.checkpoints[self.checkpoints.len() - 1];
        if turns < board.turns() {
            let changes = board.changes_since(turns);
            let logged = first + changes.len();
            if self.log.len() < logged {
                self.log.resize(logged + SPARE, Term::default());
                self.logged_squares.resize(logged + SPARE, Square::default());
            }
            let (terms, cells) = (&mut *self.terms, board.cells());
            let entries = self.log[first..logged].iter_mut().zip(&mut self.logged_squares[first..logged]);
            for (change, (old, square)) in changes.iter().zip(entries) {
                let index = change.square().index();
                let (former, term) = (terms[index], term_of(&cells[index]));
                exchange(&mut total, &former, &term);
                (*old, *square, terms[index]) = (former, change.square(), term);
            }
            self.checkpoints.push(Checkpoint { turns: board.turns(), key: board.key(), logged, total });
        }
        &self.checkpoints[self.checkpoints.len() - 1].total
    }

    /// Steps back to the newest checkpoint that the board has passed through.
    #[inline(always)]
    fn rewind(&mut self, board: &Board) {
        let (terms, end) = (&mut *self.terms, self.checkpoints[self.checkpoints.len() - 1].logged);
        while let [_, .., Checkpoint { turns, key, .. }] = self.checkpoints[..]
            && board.key_at(turns) != Some(key)
        {
            self.checkpoints.pop();
        }
        let undone = self.checkpoints[self.checkpoints.len() - 1].logged..end;
        for (square, term) in self.logged_squares[undone.clone()].iter().zip(&self.log[undone]).rev() {
            terms[square.index()] = *term;
        }
    }
}
