//! The free cells of each rank, by colour.

use super::shape::{Rank, Shape};
use super::square::Square;
use crate::game::Color;

const RANKS: usize = Rank::ALL.len();
const WORDS: usize = Square::COUNT / 64;

/// The `Quiet` sets only save a branch and mean nothing.
#[derive(Clone, Default)]
pub(super) struct RankSets {
    /// Word by word, so that all the bits of one square lie together.
    words: [[[u64; RANKS]; 2]; WORDS],
    counts: [[u16; RANKS]; 2],
}

impl RankSets {
    #[inline(always)]
    pub(super) fn rerank(&mut self, square: Square, from: [Shape; 2], to: [Shape; 2]) {
        let (words, bit) = (&mut self.words[square.index() / 64], 1 << (square.index() % 64));
        for (color, (words, counts)) in words.iter_mut().zip(&mut self.counts).enumerate() {
            let (from, to) = (from[color].rank_index(), to[color].rank_index());
            words[from] ^= bit;
            words[to] ^= bit;
            counts[from] = counts[from].wrapping_sub(1);
            counts[to] = counts[to].wrapping_add(1);
        }
    }

    pub(super) fn set(&self, color: Color, rank: Rank) -> RankSet<'_> {
        RankSet { sets: self, color, rank }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RankSet<'a> {
    sets: &'a RankSets,
    color: Color,
    rank: Rank,
}

impl RankSet<'_> {
    pub(crate) fn count(self) -> u16 {
        self.sets.counts[self.color as usize][self.rank as usize]
    }

    pub(crate) fn is_empty(self) -> bool {
        self.count() == 0
    }

    pub(crate) fn first(self) -> Option<Square> {
        self.iter().next()
    }

    /// In the order of the squares.
    pub(crate) fn iter(self) -> impl Iterator<Item = Square> {
        let (mut next_word, mut word) = (0, 0_u64);
        (0..self.count()).map(move |_| {
            while word == 0 {
                word = self.sets.words[next_word % WORDS][self.color as usize][self.rank as usize];
                next_word += 1;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Square::from_index((next_word - 1) * 64 + bit)
        })
    }
}
