//! The network's arithmetic, with AVX2 or WebAssembly's SIMD where it can. It is all integers, so all paths agree.
#![allow(unsafe_code)]

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_feature = "simd128"))]
mod cast;
/// What runs without AVX2.
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
mod portable;

use super::{CHANNELS, WIDTH};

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

impl Embedding {
    /// The lowest bit of `half` chooses.
    #[inline(always)]
    pub(super) fn view(&self, half: usize) -> &View {
        &self.0.as_chunks().0[half % 2]
    }
}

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
        /// Adds the weighted inputs to 32 sums.
        pub(super) fn accumulate(sums: [i32; 32], columns: &[Column; 16], input: &[i16; 32]) -> [i32; 32];
        /// Takes sums back to the scale of a signal, from `least` up.
        pub(super) fn narrow(sums: [i32; 32], least: i16) -> [i16; 32];
        /// Each activation's dot product with the query.
        pub(super) fn dots(activations: [&Embedding; BATCH], query: &Embedding) -> [i32; BATCH];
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
}
