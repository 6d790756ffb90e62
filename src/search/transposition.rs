//! The transposition table that all threads share, without locks.
//!
//! An entry is two words: its data, and the key XORed with the data. A torn write fails the check and reads as a miss.
//! The table grows a page at a time, by linear hashing, and keeps its entries as it does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{LARGE_PAGE, Page, prefetch, release_freed_memory};
use super::{Depth, PLY};
use crate::board::Square;
use crate::eval::{Outlook, Risk, Score};

/// Four entries, one cache line.
const BUCKET_WORDS: usize = 8;
const DEPTH_STEP: Depth = PLY / 8;
const GENERATIONS: u64 = 1 << 4;
/// A static evaluation is kept in twelve bits, as steps of this many points.
const VALUE_STEP: i16 = 4;
const NOT_EVALUATED: i16 = -(1 << 11);
/// In the choice of an entry to replace, a proof counts as this much deeper and each older search as shallower.
const WORTH_OF_A_PROOF: Depth = 6 * PLY;
const WORTH_OF_A_GENERATION: Depth = 4 * PLY;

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
    pub(super) static_eval: Option<Outlook>,
    pub(super) best: Option<Square>,
    pub(super) depth: Depth,
    pub(super) bound: Bound,
    /// Whether a VCF has been looked for in vain.
    pub(super) lacks_vcf: bool,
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

    /// Whether this is a proof, and of a quicker five than `score` claims.
    pub(super) fn proves_more_than(&self, score: Score) -> bool {
        self.is_proof() && if self.score.is_win() { self.score > score } else { self.score < score }
    }

    /// From the lowest bit: score 16, static evaluation 12, generation 4, move 10, has a move 1, bound 2, depth 10,
    /// no VCF 1, risk 8.
    /// The depth is rounded up, so that the entry settles the same node when it is met again.
    fn pack(self, generation: u64) -> u64 {
        let best = self.best.map_or(0, |square| square.index() as u64 | 1 << Square::BITS);
        let (steps, risk) = self.static_eval.map_or((NOT_EVALUATED, 0), |Outlook { value, risk }| {
            ((value.points() + VALUE_STEP / 2).div_euclid(VALUE_STEP), risk.to_byte())
        });
        u64::from(self.score.points().cast_unsigned())
            | u64::from(steps.cast_unsigned() & 0xFFF) << 16
            | generation << 28
            | best << 32
            | (self.bound as u64) << 43
            | (((self.depth + DEPTH_STEP - 1) / DEPTH_STEP).clamp(0, 1023) as u64) << 45
            | u64::from(self.lacks_vcf) << 55
            | u64::from(risk) << 56
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        let (steps, risk) = ((data >> 12) as i16 >> 4, Risk::from_byte((data >> 56) as u8));
        Self {
            score: Score::from_points(data as i16),
            static_eval: (steps != NOT_EVALUATED)
                .then(|| Outlook { value: Score::from_points(steps * VALUE_STEP), risk }),
            best: (data >> 42 & 1 == 1).then(|| Square::from_index((data >> 32) as usize)),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 43) as usize % 4],
            depth: (data >> 45 & 1023) as Depth * DEPTH_STEP,
            lacks_vcf: data >> 55 & 1 == 1,
        }
    }
}

pub(crate) struct TranspositionTable {
    /// All of one size, a power of two. The low bits of a key choose the bucket, and the high bits the page.
    pages: Vec<Page>,
    /// One less than the number of pages rounded up to a power of two.
    page_mask: usize,
    generation: u64,
    /// Until a search has used the table, growing has nothing to move.
    is_blank: bool,
}

impl TranspositionTable {
    pub(crate) const SMALLEST: usize = 1 << 16;

    /// One page, of a size that suits a table that may grow to `cap` bytes.
    pub(crate) fn new(cap: usize) -> Self {
        release_freed_memory();
        let page = Page::new(Self::page_bytes(cap)).expect("memory for one page");
        Self { pages: vec![page], page_mask: 0, generation: 0, is_blank: true }
    }

    fn page_bytes(cap: usize) -> usize {
        1 << cap.clamp(Self::SMALLEST, LARGE_PAGE).ilog2()
    }

    fn bytes(&self) -> usize {
        self.pages.len() * size_of_val(&*self.pages[0])
    }

    /// Whether `new` with this cap could have led to this table.
    pub(crate) fn suits(&self, cap: usize) -> bool {
        self.bytes() <= cap && size_of_val(&*self.pages[0]) == Self::page_bytes(cap)
    }

    /// Grows towards `bytes` for as long as there is time and memory. The first touch of a large page can take
    /// milliseconds, so it must not be left to a search, which would touch hundreds between two looks at the clock.
    pub(crate) fn grow(&mut self, bytes: usize, has_time: impl Fn() -> bool) {
        let page_bytes = size_of_val(&*self.pages[0]);
        if self.bytes() + page_bytes <= bytes {
            release_freed_memory();
        }
        while self.bytes() + page_bytes <= bytes
            && has_time()
            && let Some(page) = Page::new(page_bytes)
        {
            self.pages.push(page);
            self.page_mask = self.pages.len().next_power_of_two() - 1;
            if !self.is_blank {
                self.split_into_last_page();
            }
        }
    }

    /// The new page takes over half of the keys of one older page, each in the slot that it had.
    fn split_into_last_page(&self) {
        let last = self.pages.len() - 1;
        let (from, to) = (&self.pages[last & self.page_mask >> 1], &self.pages[last]);
        for ([check, data], [new_check, new_data]) in from.as_chunks().0.iter().zip(to.as_chunks().0) {
            let (old_check, old_data) = (check.load(Relaxed), data.load(Relaxed));
            if self.page_of(old_check ^ old_data) == last {
                new_check.store(old_check, Relaxed);
                new_data.store(old_data, Relaxed);
                check.store(0, Relaxed);
                data.store(0, Relaxed);
            }
        }
    }

    /// Begins a search: the entries so far become the first to be replaced.
    pub(crate) fn new_generation(&mut self) {
        (self.generation, self.is_blank) = ((self.generation + 1) % GENERATIONS, false);
    }

    #[inline]
    fn page_of(&self, key: u64) -> usize {
        let page = (key >> 32) as usize & self.page_mask;
        std::hint::select_unpredictable(page < self.pages.len(), page, page & self.page_mask >> 1)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let buckets = self.pages[self.page_of(key)].as_chunks::<BUCKET_WORDS>().0;
        buckets[key as usize & (buckets.len() - 1)].as_chunks().0
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0][0]);
    }

    /// A forced result is stored as seen from its own node, and returned as seen from the root, `ply` plies up.
    #[inline]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| {
                let entry = Entry::unpack(data);
                Entry { score: entry.score.delayed(ply as i32), ..entry }
            })
        })
    }

    /// Every entry with its key. No search may be running.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u64, Entry)> {
        let slots = self.pages.iter().flat_map(|page| page.as_chunks::<2>().0);
        let used = slots.map(|slot| slot.each_ref().map(|word| word.load(Relaxed))).filter(|&[_, data]| data != 0);
        used.map(|[check, data]| (check ^ data, Entry::unpack(data)))
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.entries().count()
    }

    /// A proof gives way only to one that is as quick, so a win that was found never grows longer.
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        entry.score = entry.score.delayed(-(ply as i32));
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], Depth::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let (old, searches_ago) = (Entry::unpack(data), self.generation.wrapping_sub(data >> 28) % GENERATIONS);
            if slot[0].load(Relaxed) ^ data == key {
                let is_much_deeper = old.depth > entry.depth + 3 * PLY && searches_ago == 0;
                let keeps_old = match entry.is_proof() {
                    true => old.proves_more_than(entry.score),
                    false => old.is_proof() || is_much_deeper && entry.bound != Bound::Exact,
                };
                if keeps_old {
                    return;
                }
                (entry.best, entry.static_eval) = (entry.best.or(old.best), entry.static_eval.or(old.static_eval));
                entry.lacks_vcf |= old.lacks_vcf;
                victim = slot;
                break;
            }
            let worth = old.depth + WORTH_OF_A_PROOF * Depth::from(old.score.is_forced())
                - WORTH_OF_A_GENERATION * searches_ago as Depth;
            let worth = if data == 0 { Depth::MIN } else { worth };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(self.generation);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn entry(score: Score, depth: Depth, bound: Bound) -> Entry {
        Entry {
            score,
            static_eval: Some(Outlook { value: Score::estimate(-320), risk: Risk { fall: -3, rise: 7 } }),
            best: Some(Square::from_index(0)),
            depth,
            bound,
            lacks_vcf: true,
        }
    }

    #[test]
    fn a_forced_result_keeps_its_distance_from_its_own_node() {
        let table = TranspositionTable::new(0);
        table.store(99, 4, entry(Score::loss_in(10), 7 * PLY, Bound::Upper));
        assert_eq!(table.probe(99, 2), Some(entry(Score::loss_in(8), 7 * PLY, Bound::Upper)));
        assert_eq!(table.probe(98, 2), None);
    }

    #[test]
    fn an_entry_is_as_deep_as_the_node_that_stored_it() {
        let table = TranspositionTable::new(0);
        for depth in 1..3 * PLY {
            table.store(99, 0, entry(Score::DRAW, depth, Bound::Lower));
            assert!((depth..depth + DEPTH_STEP).contains(&table.probe(99, 0).unwrap().depth));
        }
    }

    #[test]
    fn a_static_evaluation_is_kept_within_two_points_in_any_generation() {
        let mut table = TranspositionTable::new(0);
        for points in (-7_000..7_000).step_by(13) {
            let outlook = Outlook { value: Score::estimate(points), risk: Risk::from_byte(points as u8) };
            table.new_generation();
            table.store(99, 0, Entry { static_eval: Some(outlook), ..entry(Score::DRAW, PLY, Bound::Exact) });
            let kept = table.probe(99, 0).unwrap().static_eval.unwrap();
            assert!((kept.value - outlook.value).abs() <= 2 && kept.risk == outlook.risk, "{kept:?}, {outlook:?}");
        }
        table.store(98, 0, Entry { static_eval: None, ..entry(Score::DRAW, PLY, Bound::Exact) });
        assert_eq!(table.probe(98, 0).unwrap().static_eval, None);
    }

    #[test]
    fn a_proof_gives_way_only_to_a_quicker_one() {
        let table = TranspositionTable::new(0);
        table.store(99, 0, entry(Score::win_in(9), 0, Bound::Lower));
        for (score, kept) in [(Score::DRAW, 9), (Score::win_in(11), 9), (Score::win_in(7), 7)] {
            table.store(99, 0, entry(score, 20 * PLY, Bound::Exact));
            assert_eq!(table.probe(99, 0).unwrap().score, Score::win_in(kept));
        }
    }

    #[test]
    fn growing_loses_no_entry() {
        let (mut table, mut rng) = (TranspositionTable::new(usize::MAX), ChaCha8Rng::seed_from_u64(1));
        let (mut keys, stored) = (Vec::new(), entry(Score::DRAW, PLY, Bound::Exact));
        for pages in [2, 3, 6] {
            table.new_generation();
            keys.extend((0..300).map(|_| rng.random::<u64>()).inspect(|&key| table.store(key, 0, stored)));
            table.grow(pages * LARGE_PAGE, || true);
            assert_eq!(table.bytes(), pages * LARGE_PAGE);
            assert!(keys.iter().all(|&key| table.probe(key, 0) == Some(stored)));
        }
    }
}
