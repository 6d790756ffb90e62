//! The network's arithmetic, with AVX2 or WebAssembly's SIMD where it can. It is all integers, so all paths agree.
#![allow(unsafe_code)]

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_feature = "simd128"))]
mod cast;
/// What runs without AVX2.
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
mod portable;

use super::{CHANNELS, MOST_PAIR_ACTIVATION, PAIR_CHANNELS, PAIR_REACH, WIDTH};
use crate::game::DIRECTIONS;

/// A layer's inputs and outputs have this many bits after the point, and its weights this many.
pub(super) const SIGNAL_BITS: i32 = 10;
pub(super) const WEIGHT_BITS: i32 = 12;
/// The dot products that are worked out together.
pub(super) const BATCH: usize = 8;

/// One colour's half of a row.
pub(super) type View = [i8; CHANNELS];

/// Black's view and then White's, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Embedding(pub(super) [i8; WIDTH]);

impl Default for Embedding {
    fn default() -> Self {
        Self([0; WIDTH])
    }
}

/// A sum of rows. It wraps, which keeps an exchange exactly reversible; no trained network comes near that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Accumulator(pub(super) [i16; WIDTH]);

impl Default for Accumulator {
    fn default() -> Self {
        Self([0; WIDTH])
    }
}

/// The weights from two neighbouring inputs to each of 32 outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [[i16; 2]; 32]);

/// A cell's activations in the pair layer: for each direction, Black's view and then White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Site(pub(super) [[u8; 2 * PAIR_CHANNELS]; 4]);

impl Site {
    /// Copies in parts, since WebAssembly makes a slow call of any copy over 64 bytes.
    #[inline(always)]
    pub(super) fn set(&mut self, other: &Self) {
        let ([a, b, c, d], [e, f, g, h]) = (&mut self.0, &other.0);
        // One at a time, or they would go by way of the stack.
        *a = *e;
        *b = *f;
        *c = *g;
        *d = *h;
    }
}

/// The sites in a row of the grid: the widest board's, and empty ones that keep a line from reaching the next row.
pub(super) const SITE_STRIDE: usize = 32 + PAIR_REACH;
pub(super) const MIDDLE: usize = PAIR_REACH * (SITE_STRIDE + 1);
/// A stretch of the grid that holds all the partners of the site in its middle.
pub(super) type Surroundings = [Site; 2 * MIDDLE + 1];
/// For each view and couple of channels, the products over all pairs.
pub(super) type PairSums = [i32; PAIR_CHANNELS];
/// For the first channel of each couple, and for the second.
pub(super) type PairQuery = [[i16; PAIR_CHANNELS]; 2];

const _: () = {
    let (one, partners) = (MOST_PAIR_ACTIVATION as usize, 2 * PAIR_REACH * MOST_PAIR_ACTIVATION as usize);
    assert!(partners <= u8::MAX as usize && 4 * one * partners <= i16::MAX as usize);
};

/// The activations of the middle site's partners in one direction, in that direction.
#[inline(always)]
fn partners(around: &Surroundings, direction: usize) -> [&[u8; 2 * PAIR_CHANNELS]; 2 * PAIR_REACH] {
    let (dx, dy) = DIRECTIONS[direction];
    let at = |steps: i32| &around[(MIDDLE as i32 + steps * (dy * SITE_STRIDE as i32 + dx)) as usize].0[direction];
    [at(-3), at(-2), at(-1), at(1), at(2), at(3)]
}

/// The instruction set to use. Only `detect` can make the AVX2 one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kernels {
    avx2: bool,
}

macro_rules! kernels {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, $($argument: $type),*) -> $result {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if self.avx2 {
                // SAFETY: `detect` saw AVX2.
                return unsafe { avx2::$name($($argument),*) };
            }
            portable::$name($($argument),*)
        }
    )*};
}

impl Kernels {
    pub(crate) const PORTABLE: Self = Self { avx2: false };

    pub(crate) fn detect() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if is_x86_feature_detected!("avx2") {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// Calls `work` as compiled for this instruction set. That covers only what is inlined into it, so mark the
    /// closure and the loops under it `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if self.avx2 {
            // SAFETY: `detect` saw AVX2.
            return unsafe { avx2::run(work) };
        }
        work(Self::PORTABLE)
    }

    kernels! {
        /// For each view, adds the rows pair by pair, saturating, and rectifies the sum.
        pub(super) fn activation(views: [[&View; 6]; 2]) -> Embedding;
        /// Takes one activation out of an accumulator and puts another in.
        pub(super) fn exchange(accumulator: &mut Accumulator, old: &Embedding, new: &Embedding) -> ();
        /// Adds the weighted inputs, as many as there are columns for, to 32 sums.
        pub(super) fn accumulate(sums: [i32; 32], columns: &[Column], input: &[i16; 32]) -> [i32; 32];
        /// Takes sums back to the scale of a signal, from `least` up.
        pub(super) fn narrow(sums: [i32; 32], least: i16) -> [i16; 32];
        /// Each activation's dot product with the query.
        pub(super) fn dots(activations: [&Embedding; BATCH], query: &Embedding) -> [i32; BATCH];
        /// For each direction, adds the first halves of the lines' rows, the second half of that direction's, and last
        /// the first halves of the shapes' rows, saturating, and clamps the sum.
        pub(super) fn site(views: [[&View; 6]; 2]) -> Site;
        /// Takes the middle site's products with its partners out of the sums, and puts another's in.
        pub(super) fn exchange_site(sums: PairSums, around: &Surroundings, new: &Site) -> PairSums;
        /// The dot product of the query with the middle site's products with its partners.
        pub(super) fn pair_dot(around: &Surroundings, query: &PairQuery) -> i32;
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn both_paths_agree_even_where_they_saturate_or_wrap() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let rows = [(); 9].map(|()| Embedding(rng.random()));
            let columns = [(); 16].map(|()| Column(rng.random()));
            let (sums, input, start) = (rng.random(), rng.random(), Accumulator(rng.random()));
            let results = [Kernels::detect(), Kernels::PORTABLE].map(|kernels| {
                let activation = |first: usize| {
                    let view = |view: usize| [0, 1, 2, 3, 4, 5].map(|i| &rows[(first + i) % 9].0.as_chunks().0[view]);
                    kernels.activation([0, 1].map(view))
                };
                let activations = [0, 1, 2, 3, 4, 5, 6, 7].map(activation);
                let mut accumulator = start;
                kernels.exchange(&mut accumulator, &activations[1], &activations[2]);
                let sums = kernels.accumulate(sums, &columns, &input);
                let narrowed = [kernels.narrow(sums, 0), kernels.narrow(sums.map(|sum| sum >> 5), i16::MIN)];
                (activations, accumulator, sums, narrowed, kernels.dots(activations.each_ref(), &rows[8]))
            });
            assert_eq!(results[0], results[1]);
        }
    }

    #[test]
    fn both_paths_agree_on_pairs_up_to_the_highest_activations() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for least in [-128, -30, 0].repeat(10) {
            let rows: [[[View; 6]; 2]; 7] = rng.random();
            let rows = rows.map(|views| views.map(|rows| rows.map(|row| row.map(|weight| weight.max(least)))));
            let (sums, query) = (rng.random(), rng.random::<PairQuery>().map(|half| half.map(|weight| weight >> 5)));
            let results = [Kernels::detect(), Kernels::PORTABLE].map(|kernels| {
                let sites = rows.each_ref().map(|views| kernels.site(views.each_ref().map(<[View; 6]>::each_ref)));
                let around = std::array::from_fn(|index| sites[index % 5]);
                let exchanged = [sites[5], Site::default()].map(|new| kernels.exchange_site(sums, &around, &new));
                (sites, exchanged, kernels.pair_dot(&around, &query))
            });
            assert_eq!(results[0], results[1]);
        }
    }
}
