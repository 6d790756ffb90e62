//! The transposition table that all threads share, without locks.
//!
//! An entry is two words: its data, and the key XORed with the data. A torn write fails the check and reads as a miss.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{Words, prefer_large_pages, prefetch, release_freed_memory, zeroed_words};
use super::{Depth, PLY};
use crate::board::Square;
use crate::eval::Score;

/// Four entries, one cache line.
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = 8 * BUCKET_WORDS;
const LARGE_PAGE: usize = 2 << 20;
const DEPTH_STEP: Depth = PLY / 8;
const GENERATIONS: u64 = 1 << 8;

/// What the stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) static_eval: Score,
    pub(super) best: Option<Square>,
    pub(super) depth: Depth,
    pub(super) bound: Bound,
}

impl Entry {
    /// Whether the score decides a search with this window, depth aside.
    pub(super) fn decides(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    /// Whether the score is a forced result that no deeper search could overturn.
    pub(super) fn is_proof(&self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper || self.score.is_loss() && self.bound != Bound::Lower
    }

    /// From the lowest bit: score 16, static score 16, move 10, has a move 1, bound 2, depth 11, generation 8.
    fn pack(self, generation: u64) -> u64 {
        let best = self.best.map_or(0, |square| square.index() as u64 | 1 << Square::BITS);
        u64::from(self.score.points().cast_unsigned())
            | u64::from(self.static_eval.points().cast_unsigned()) << 16
            | best << 32
            | (self.bound as u64) << 43
            | ((self.depth / DEPTH_STEP).clamp(0, 2047) as u64) << 45
            | generation << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            score: Score::from_points(data as i16),
            static_eval: Score::from_points((data >> 16) as i16),
            best: (data >> 42 & 1 == 1).then(|| Square::from_index((data >> 32) as usize)),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 43) as usize % 4],
            depth: (data >> 45 & 2047) as Depth * DEPTH_STEP,
        }
    }
}

pub(crate) struct TranspositionTable {
    words: Words,
    /// The words that make up whole buckets.
    span: Range<usize>,
    /// Those in use, from the first: all of them, once `warm_up` has had time.
    buckets: usize,
    generation: u64,
}

impl TranspositionTable {
    pub(crate) const SMALLEST: usize = 1 << 16;

    /// Takes half as much, again and again, if the system refuses.
    pub(crate) fn new(bytes: usize) -> Self {
        release_freed_memory();
        let mut bytes = bytes.max(Self::SMALLEST);
        loop {
            let unit = if bytes >= LARGE_PAGE { LARGE_PAGE } else { BUCKET_BYTES };
            // The part before the first whole unit is never touched, so it takes no memory.
            if let Some(words) = zeroed_words((bytes + unit) / 8) {
                let start = words.as_ptr().align_offset(unit);
                let span = start..start + (bytes / unit * unit / 8).max(BUCKET_WORDS);
                if unit == LARGE_PAGE {
                    prefer_large_pages(&words[span.clone()]);
                }
                let buckets = span.len().min(LARGE_PAGE / 8) / BUCKET_WORDS;
                return Self { words, span, buckets, generation: 0 };
            }
            bytes /= 2;
        }
    }

    /// Takes more of the table into use for as long as there is time. The first touch of a large page can take
    /// milliseconds, so it must not be left to a search, which would touch hundreds between two looks at the clock.
    pub(crate) fn warm_up(&mut self, has_time: impl Fn() -> bool) {
        let span = &self.words[self.span.clone()];
        while let Some(word) = span.get(self.buckets * BUCKET_WORDS).filter(|_| has_time()) {
            word.store(0, Relaxed);
            self.buckets += LARGE_PAGE / BUCKET_BYTES;
        }
    }

    /// Makes the entries so far the first to be replaced.
    pub(crate) fn new_generation(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.span.start + bucket * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0][0]);
    }

    /// A forced result is stored as seen from its own node, and returned as seen from the root, `ply` plies up.
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| {
                let entry = Entry::unpack(data);
                Entry { score: entry.score.delayed(ply as i32), ..entry }
            })
        })
    }

    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], Depth::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let (old, searches_ago) = (Entry::unpack(data), self.generation.wrapping_sub(data >> 56) % GENERATIONS);
            if slot[0].load(Relaxed) ^ data == key {
                let is_much_deeper = old.depth > entry.depth + 3 * PLY && searches_ago == 0;
                if (is_much_deeper || old.is_proof()) && entry.bound != Bound::Exact && !entry.is_proof() {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if data == 0 { Depth::MIN } else { old.depth - 4 * PLY * searches_ago as Depth };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = Entry { score: entry.score.delayed(-(ply as i32)), ..entry }.pack(self.generation);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forced_result_keeps_its_distance_from_its_own_node() {
        let table = TranspositionTable::new(0);
        let entry = Entry {
            score: Score::loss_in(10),
            static_eval: Score::estimate(-321),
            best: Some(Square::from_index(0)),
            depth: 7 * PLY,
            bound: Bound::Upper,
        };
        table.store(99, 4, entry);
        assert_eq!(table.probe(99, 2), Some(Entry { score: Score::loss_in(8), ..entry }));
        assert_eq!(table.probe(98, 2), None);
    }
}
