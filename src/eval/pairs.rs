//! The pair layer as the search runs it: every cell's activations on a grid, and the sum of the pairs' products.
//!
//! A pair's product depends on two cells, so it cannot be kept by one cell's stamp as the accumulator's terms are. The
//! grid is changed in place, lazily, and put back from a log.

use super::kernels::{Kernels, MIDDLE, PairSums, SITE_STRIDE, Site, Surroundings};
use super::row_tables::RowFinder;
use crate::board::{Board, Square};

/// The widest board, with a margin on either side that completes the surroundings of its first and last cells.
const SITES: usize = MIDDLE + 32 * SITE_STRIDE + MIDDLE;
/// A longer log is dropped, and the grid laid afresh, which bounds the memory.
const LONGEST_LOG: usize = 4096;

pub(super) struct PairGrid {
    sites: Box<[Site; SITES]>,
    /// What each overwritten site held, in `..logged` of the last frame, and where.
    log: Vec<Site>,
    places: Vec<u16>,
    /// The earlier states that may come back, the empty board first.
    frames: Vec<Frame>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    turns: usize,
    path_key: u64,
    logged: usize,
    sums: PairSums,
}

/// Where a square's surroundings begin.
#[inline(always)]
fn place_of(square: Square) -> usize {
    square.index() + square.index() / 32 * (SITE_STRIDE - 32)
}

impl PairGrid {
    pub(super) fn new() -> Self {
        let sites = vec![Site::default(); SITES];
        let sites = sites.try_into().expect("the length is the array's");
        Self { sites, log: Vec::new(), places: Vec::new(), frames: vec![Frame::default()] }
    }

    /// On the board of the last `update`.
    #[inline(always)]
    pub(super) fn around(&self, square: Square) -> &Surroundings {
        self.sites[place_of(square)..].first_chunk().expect("the margins leave room")
    }

    /// Brings the grid up to date, and returns its sums.
    #[inline(always)]
    pub(super) fn update(&mut self, kernels: Kernels, board: &Board, rows: RowFinder) -> PairSums {
        let Frame { turns, logged: first, mut sums, .. } = self.step_back(board);
        if turns == board.turns() {
            return sums;
        }
        let logged = self.activate_changes(kernels, board, turns, rows, first);
        let sites = &mut *self.sites;
        for (entry, &place) in self.log[first..logged].iter_mut().zip(&self.places[first..logged]) {
            let around: &mut Surroundings = sites[place.into()..].first_chunk_mut().expect("the margins leave room");
            sums = kernels.exchange_site(sums, around, entry);
            let mut old = Site::default();
            old.set(&around[MIDDLE]);
            around[MIDDLE].set(entry);
            entry.set(&old);
        }
        self.frames.push(Frame { turns: board.turns(), path_key: board.path_key(), logged, sums });
        sums
    }

    /// Puts the new site of each cell that changed after `turns` in the log, from `logged` on, and returns the log's
    /// length. In a short loop of their own, the rows' cache misses overlap.
    #[inline(always)]
    fn activate_changes(
        &mut self,
        kernels: Kernels,
        board: &Board,
        turns: usize,
        rows: RowFinder,
        mut logged: usize,
    ) -> usize {
        let (changes, cells) = (board.changes_since(turns), board.cells());
        let room = logged + changes.len().min(Square::COUNT);
        if self.log.len() < room {
            self.log.resize(room, Site::default());
            self.places.resize(room, 0);
        }
        let (log, places) = (&mut self.log[..room], &mut self.places[..room]);
        for (former, stamp) in changes.iter().zip(board.next_stamp() - changes.len()..) {
            let (cell, entry) = (&cells[former.square().index()], &mut log[logged]);
            places[logged] = place_of(former.square()) as u16;
            entry.set(&kernels.site(rows.of(cell)));
            // Of a cell's changes only the last counts.
            logged += usize::from(cell.stamp() == stamp);
        }
        logged
    }

    /// Goes back to the latest frame that lies on the board's path.
    #[inline(always)]
    fn step_back(&mut self, board: &Board) -> Frame {
        let end = self.frames[self.frames.len() - 1].logged;
        if end > LONGEST_LOG {
            self.frames.truncate(1);
        }
        while let [_, .., Frame { turns, path_key, .. }] = self.frames[..]
            && board.path_key_at(turns) != Some(path_key)
        {
            self.frames.pop();
        }
        let (frame, sites) = (self.frames[self.frames.len() - 1], &mut *self.sites);
        for (site, &place) in self.log[frame.logged..end].iter().zip(&self.places[frame.logged..end]).rev() {
            sites[usize::from(place) + MIDDLE].set(site);
        }
        frame
    }
}
