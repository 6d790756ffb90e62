//! The pair layer as the search runs it: every cell's activations on a grid, and the sum of the pairs' products.
//!
//! A pair's product depends on two cells, so it cannot be kept by one cell's stamp as the accumulator's terms are. The
//! grid is changed in place, lazily, and put back from a log.

use std::ops::Range;

use super::kernels::{Kernels, MIDDLE, PairSums, SITE_STRIDE, Site, Surroundings};
use crate::board::Square;

/// The widest board, with a margin on either side that completes the surroundings of its first and last cells.
const SITES: usize = MIDDLE + 32 * SITE_STRIDE + MIDDLE;

pub(super) struct PairGrid {
    sites: Box<[Site; SITES]>,
    /// What each overwritten site held, and where. The caller knows how much of it is in use.
    log: Vec<Site>,
    places: Vec<u16>,
    /// The sites that are about to be put in.
    arrivals: Vec<Site>,
}

/// Collects new sites. They go in later, since in a short loop the cache misses of their rows overlap.
pub(super) struct Arrivals<'a> {
    sites: &'a mut [Site],
    places: &'a mut [u16],
    pub(super) count: usize,
}

impl Arrivals<'_> {
    /// `is_kept` spares the caller a branch that would not be predictable.
    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, site: &Site, is_kept: bool) {
        self.sites[self.count].set(site);
        self.places[self.count] = place_of(square) as u16;
        self.count += usize::from(is_kept);
    }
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
        Self { sites, log: Vec::new(), places: Vec::new(), arrivals: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn around(&self, square: Square) -> &Surroundings {
        self.sites[place_of(square)..].first_chunk().expect("the margins leave room")
    }

    /// Makes room for the sites of this many changes, which will be logged from `logged` on.
    #[inline(always)]
    pub(super) fn arrivals(&mut self, logged: usize, changes: usize) -> Arrivals<'_> {
        let room = changes.min(Square::COUNT);
        if self.log.len() < logged + room {
            self.log.resize(logged + room, Site::default());
            self.places.resize(logged + room, 0);
        }
        if self.arrivals.len() < room {
            self.arrivals.resize(room, Site::default());
        }
        Arrivals { sites: &mut self.arrivals[..room], places: &mut self.places[logged..][..room], count: 0 }
    }

    /// Puts the arrivals in, with this stretch of the log for what they replace, and returns the new sums.
    #[inline(always)]
    pub(super) fn admit(&mut self, kernels: Kernels, stretch: Range<usize>, mut sums: PairSums) -> PairSums {
        let (sites, entries) = (&mut *self.sites, self.log[stretch.clone()].iter_mut().zip(&self.places[stretch]));
        for ((entry, &place), new) in entries.zip(&self.arrivals) {
            let around: &mut Surroundings = sites[place.into()..].first_chunk_mut().expect("the margins leave room");
            sums = kernels.exchange_site(sums, around, new);
            entry.set(&around[MIDDLE]);
            around[MIDDLE].set(new);
        }
        sums
    }

    /// Puts back what the latest stretch of the log holds.
    #[inline(always)]
    pub(super) fn undo(&mut self, stretch: Range<usize>) {
        let sites = &mut *self.sites;
        for (site, &place) in self.log[stretch.clone()].iter().zip(&self.places[stretch]).rev() {
            sites[usize::from(place) + MIDDLE].set(site);
        }
    }
}
