//! The kernels in AVX2.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::cast::{Integers, cast};
use super::{
    Accumulator, BATCH, Column, Embedding, Kernels, MIDDLE, MOST_PAIR_ACTIVATION, PairQuery, PairSums, Site,
    Surroundings, View, WEIGHT_BITS, partners,
};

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
pub(super) fn accumulate(sums: [i32; 32], columns: &[Column], input: &[i16; 32]) -> [i32; 32] {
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

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn site(views: [[&View; 6]; 2]) -> Site {
    let row = |view: usize, index: usize| vectors::<1>(views[view][index])[0];
    let pair = |view: usize, first: usize| _mm256_adds_epi8(row(view, first), row(view, first + 1));
    let lines = |view: usize| _mm256_adds_epi8(pair(view, 0), pair(view, 2));
    let lines = _mm256_permute2x128_si256::<0x20>(lines(0), lines(1));
    let shapes = _mm256_permute2x128_si256::<0x20>(pair(0, 4), pair(1, 4));
    let along = |direction: usize| {
        let own = _mm256_permute2x128_si256::<0x31>(row(0, direction), row(1, direction));
        let sum = _mm256_adds_epi8(_mm256_adds_epi8(lines, own), shapes);
        _mm256_min_epi8(_mm256_max_epi8(sum, _mm256_setzero_si256()), _mm256_set1_epi8(MOST_PAIR_ACTIVATION))
    };
    cast(&[along(0), along(1), along(2), along(3)])
}

/// A macro, since as a function it is not always inlined, and its direction is then no constant.
macro_rules! partner_sum {
    ($around:expr, $direction:literal) => {{
        let partners = partners($around, $direction);
        let add = |sum, index: usize| _mm256_add_epi8(sum, vectors::<1>(partners[index])[0]);
        add(add(add(add(add(vectors::<1>(partners[0])[0], 1), 2), 3), 4), 5)
    }};
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn exchange_site(sums: PairSums, around: &Surroundings, new: &Site) -> PairSums {
    let swap = vectors::<1>(&std::array::from_fn::<u8, 32, _>(|index| (index as u8 % 16) ^ 1))[0];
    let (old, new) = (vectors::<4>(&around[MIDDLE]), vectors::<4>(new));
    let products = |partners, direction: usize| {
        _mm256_maddubs_epi16(partners, _mm256_shuffle_epi8(_mm256_sub_epi8(new[direction], old[direction]), swap))
    };
    let one = _mm256_add_epi16(products(partner_sum!(around, 0), 0), products(partner_sum!(around, 1), 1));
    let other = _mm256_add_epi16(products(partner_sum!(around, 2), 2), products(partner_sum!(around, 3), 3));
    let widened = |sum, one, other| {
        _mm256_add_epi32(sum, _mm256_add_epi32(_mm256_cvtepi16_epi32(one), _mm256_cvtepi16_epi32(other)))
    };
    let [black, white] = vectors::<2>(&sums);
    cast(&[
        widened(black, _mm256_castsi256_si128(one), _mm256_castsi256_si128(other)),
        widened(white, _mm256_extracti128_si256::<1>(one), _mm256_extracti128_si256::<1>(other)),
    ])
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn pair_dot(around: &Surroundings, query: &PairQuery) -> i32 {
    let own = vectors::<4>(&around[MIDDLE]);
    // A shift brings one channel of each couple under its partners' other channel, and zeros under theirs.
    let add = |[first, second]: [__m256i; 2], partners, direction: usize| {
        [
            _mm256_add_epi16(first, _mm256_maddubs_epi16(partners, _mm256_slli_epi16::<8>(own[direction]))),
            _mm256_add_epi16(second, _mm256_maddubs_epi16(partners, _mm256_srli_epi16::<8>(own[direction]))),
        ]
    };
    let sums = add(add([_mm256_setzero_si256(); 2], partner_sum!(around, 0), 0), partner_sum!(around, 1), 1);
    let sums = add(add(sums, partner_sum!(around, 2), 2), partner_sum!(around, 3), 3);
    let weighted = |half: usize| _mm256_madd_epi16(sums[half], vectors::<1>(&query[half])[0]);
    let lanes = _mm256_add_epi32(weighted(0), weighted(1));
    let lanes = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    let lanes = _mm_add_epi32(lanes, _mm_shuffle_epi32::<0b01_00_11_10>(lanes));
    _mm_cvtsi128_si32(_mm_add_epi32(lanes, _mm_shuffle_epi32::<0b10_11_00_01>(lanes)))
}
