//! The states that an evaluation has had along the board's path, so that it can step back when the board has.

use crate::board::Board;

/// The empty board's first.
pub(super) struct Frames<State>(Vec<Frame<State>>);

struct Frame<State> {
    turns: usize,
    path_key: u64,
    state: State,
}

impl<State: Default> Frames<State> {
    /// The empty board must have the default state.
    pub(super) fn new() -> Self {
        Self(vec![Frame { turns: 0, path_key: 0, state: State::default() }])
    }

    #[inline(always)]
    pub(super) fn latest(&self) -> &State {
        &self.0[self.0.len() - 1].state
    }

    /// Goes back to the latest frame that lies on the board's path, and returns its turns.
    #[inline(always)]
    pub(super) fn step_back(&mut self, board: &Board) -> usize {
        while let [_, .., Frame { turns, path_key, .. }] = self.0[..]
            && board.path_key_at(turns) != Some(path_key)
        {
            self.0.pop();
        }
        self.0[self.0.len() - 1].turns
    }

    #[inline(always)]
    pub(super) fn push(&mut self, board: &Board, state: State) {
        self.0.push(Frame { turns: board.turns(), path_key: board.path_key(), state });
    }

    /// Keeps only the empty board.
    pub(super) fn clear(&mut self) {
        self.0.truncate(1);
    }
}
