//! The kernels in AVX2.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::cast::{Integers, cast};
use super::{Accumulator, BATCH, Column, Embedding, Kernels, View, WEIGHT_BITS};

impl<const N: usize> Integers for [__m256i; N] {}

#[inline(always)]
fn vectors<const N: usize>(value: &impl Integers) -> [__m256i; N] {
    cast(value)
}

#[target_feature(enable = "avx2")]
pub(super) fn run<R>(work: impl FnOnce(Kernels) -> R) -> R {
    work(Kernels { avx2: true })
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn activation(views: [[&View; 6]; 2]) -> Embedding {
    let view = |view: usize| {
        let pair = |first: usize| {
            _mm256_adds_epi8(vectors::<1>(views[view][first])[0], vectors::<1>(views[view][first + 1])[0])
        };
        let sum = _mm256_adds_epi8(_mm256_adds_epi8(pair(0), pair(2)), pair(4));
        _mm256_max_epi8(sum, _mm256_setzero_si256())
    };
    cast(&[view(0), view(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn exchange(accumulator: &mut Accumulator, old: &Embedding, new: &Embedding) {
    let mut sums = vectors::<4>(accumulator);
    for view in 0..2 {
        let change = _mm256_sub_epi8(vectors::<2>(new)[view], vectors::<2>(old)[view]);
        let (low, high) = (_mm256_castsi256_si128(change), _mm256_extracti128_si256::<1>(change));
        sums[2 * view] = _mm256_add_epi16(sums[2 * view], _mm256_cvtepi8_epi16(low));
        sums[2 * view + 1] = _mm256_add_epi16(sums[2 * view + 1], _mm256_cvtepi8_epi16(high));
    }
    *accumulator = cast(&sums);
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn accumulate(sums: [i32; 32], columns: &[Column; 16], input: &[i16; 32]) -> [i32; 32] {
    let mut sums = vectors::<4>(&sums);
    for (column, pair) in columns.iter().zip(cast::<_, [i32; 16]>(input)) {
        for (sum, weights) in sums.iter_mut().zip(vectors::<4>(column)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)));
        }
    }
    cast(&sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn narrow(sums: [i32; 32], least: i16) -> [i16; 32] {
    let shifted = |index: usize| _mm256_srai_epi32::<WEIGHT_BITS>(vectors::<4>(&sums)[index]);
    // Packing works within each 128 bits, so the middle quarters change places.
    let half =
        |first| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(shifted(first), shifted(first + 1)));
    let least = _mm256_set1_epi16(least);
    cast(&[_mm256_max_epi16(half(0), least), _mm256_max_epi16(half(2), least)])
}

/// Activations are from 0 to 127, so no pair of products saturates.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn dots(activations: [&Embedding; BATCH], query: &Embedding) -> [i32; BATCH] {
    let (query, ones) = (vectors::<2>(query), _mm256_set1_epi16(1));
    let lanes = |index: usize| {
        let row = vectors::<2>(activations[index]);
        let view = |view: usize| _mm256_madd_epi16(_mm256_maddubs_epi16(row[view], query[view]), ones);
        _mm256_add_epi32(view(0), view(1))
    };
    let pair = |first: usize| _mm256_hadd_epi32(lanes(first), lanes(first + 1));
    let (low, high) = (_mm256_hadd_epi32(pair(0), pair(2)), _mm256_hadd_epi32(pair(4), pair(6)));
    let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
    cast(&[_mm256_add_epi32(_mm256_blend_epi32::<0xF0>(low, high), crossed)])
}
