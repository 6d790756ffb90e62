//! The kernels in WebAssembly's 128-bit SIMD, which is chosen when the module is built.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::cast::{Integers, cast};
use super::{
    Accumulator, BATCH, Column, Embedding, MIDDLE, MOST_PAIR_ACTIVATION, PairQuery, PairSums, Site, Surroundings, View,
    WEIGHT_BITS, partners,
};

impl<const N: usize> Integers for [v128; N] {}

#[inline(always)]
fn vectors<const N: usize>(value: &impl Integers) -> [v128; N] {
    cast(value)
}

#[inline(always)]
pub(super) fn activation(views: [[&View; 6]; 2]) -> Embedding {
    let quarter = |view: usize, half: usize| {
        let row = |index: usize| vectors::<2>(views[view][index])[half];
        let pair = |first: usize| i8x16_add_sat(row(first), row(first + 1));
        i8x16_max(i8x16_add_sat(i8x16_add_sat(pair(0), pair(2)), pair(4)), i8x16_splat(0))
    };
    cast(&[quarter(0, 0), quarter(0, 1), quarter(1, 0), quarter(1, 1)])
}

#[inline(always)]
pub(super) fn exchange(accumulator: &mut Accumulator, old: &Embedding, new: &Embedding) {
    let mut sums = vectors::<8>(accumulator);
    for quarter in 0..4 {
        let change = i8x16_sub(vectors::<4>(new)[quarter], vectors::<4>(old)[quarter]);
        sums[2 * quarter] = i16x8_add(sums[2 * quarter], i16x8_extend_low_i8x16(change));
        sums[2 * quarter + 1] = i16x8_add(sums[2 * quarter + 1], i16x8_extend_high_i8x16(change));
    }
    *accumulator = cast(&sums);
}

#[inline(always)]
pub(super) fn accumulate(sums: [i32; 32], columns: &[Column], input: &[i16; 32]) -> [i32; 32] {
    let mut sums = vectors::<8>(&sums);
    for (column, pair) in columns.iter().zip(cast::<_, [i32; 16]>(input)) {
        for (sum, weights) in sums.iter_mut().zip(vectors::<8>(column)) {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)));
        }
    }
    cast(&sums)
}

#[inline(always)]
pub(super) fn narrow(sums: [i32; 32], least: i16) -> [i16; 32] {
    let shifted = |index: usize| i32x4_shr(vectors::<8>(&sums)[index], WEIGHT_BITS as u32);
    let eight = |index: usize| i16x8_narrow_i32x4(shifted(2 * index), shifted(2 * index + 1));
    cast::<[v128; 4], _>(&from_fn(|index| i16x8_max(eight(index), i16x8_splat(least))))
}

/// Activations are from 0 to 127, so a mask and a shift part their even and odd bytes.
#[inline(always)]
pub(super) fn dots(activations: [&Embedding; BATCH], query: &Embedding) -> [i32; BATCH] {
    let query = vectors::<4>(query).map(|bytes| (i16x8_shr(i16x8_shl(bytes, 8), 8), i16x8_shr(bytes, 8)));
    let lanes = |index: usize| {
        let mut sum = i32x4_splat(0);
        for (bytes, (even, odd)) in vectors::<4>(activations[index]).into_iter().zip(query) {
            sum = i32x4_add(sum, i32x4_dot_i16x8(v128_and(bytes, i16x8_splat(0xFF)), even));
            sum = i32x4_add(sum, i32x4_dot_i16x8(u16x8_shr(bytes, 8), odd));
        }
        sum
    };
    let add_neighbours =
        |one, other| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(one, other), i32x4_shuffle::<1, 3, 5, 7>(one, other));
    let four = |first: usize| {
        add_neighbours(
            add_neighbours(lanes(first), lanes(first + 1)),
            add_neighbours(lanes(first + 2), lanes(first + 3)),
        )
    };
    cast(&[four(0), four(4)])
}

#[inline(always)]
pub(super) fn site(views: [[&View; 6]; 2]) -> Site {
    let half = |view: usize, row: usize, half: usize| vectors::<2>(views[view][row])[half];
    let pair = |view: usize, first: usize| i8x16_add_sat(half(view, first, 0), half(view, first + 1, 0));
    let lines = [i8x16_add_sat(pair(0, 0), pair(0, 2)), i8x16_add_sat(pair(1, 0), pair(1, 2))];
    let shapes = [pair(0, 4), pair(1, 4)];
    let activation = |view: usize, direction: usize| {
        let sum = i8x16_add_sat(i8x16_add_sat(lines[view], half(view, direction, 1)), shapes[view]);
        i8x16_min(i8x16_max(sum, i8x16_splat(0)), i8x16_splat(MOST_PAIR_ACTIVATION))
    };
    let along = |direction: usize| cast(&[activation(0, direction), activation(1, direction)]);
    Site([along(0), along(1), along(2), along(3)])
}

/// In one view, the products of each direction's signed bytes with the middle site's partners: for the first channel
/// of each couple, and for the second. Written without loops, so that every vector stays in a register.
#[inline(always)]
fn products<const VIEW: usize>(around: &Surroundings, own: impl Fn(usize) -> v128) -> [v128; 2] {
    let mut sums = [i16x8_splat(0); 2];
    macro_rules! add {
        ($($direction:literal)*) => {$(
            let (bytes, near) = (own($direction), partners(around, $direction));
            let two = |first: usize| i8x16_add(vectors::<2>(near[first])[VIEW], vectors::<2>(near[first + 1])[VIEW]);
            let all = i8x16_add(i8x16_add(two(0), two(2)), two(4));
            sums[0] = i16x8_add(sums[0], i16x8_mul(i16x8_shr(i16x8_shl(bytes, 8), 8), u16x8_shr(all, 8)));
            sums[1] = i16x8_add(sums[1], i16x8_mul(i16x8_shr(bytes, 8), v128_and(all, i16x8_splat(0xFF))));
        )*};
    }
    add!(0 1 2 3);
    sums
}

#[inline(always)]
fn activations<const VIEW: usize>(site: &Site, direction: usize) -> v128 {
    vectors::<2>(&site.0[direction])[VIEW]
}

#[inline(always)]
pub(super) fn exchange_site(sums: PairSums, around: &Surroundings, new: &Site) -> PairSums {
    #[inline(always)]
    fn exchange<const VIEW: usize>(sums: [v128; 2], around: &Surroundings, new: &Site) -> [v128; 2] {
        let change =
            |direction| i8x16_sub(activations::<VIEW>(new, direction), activations::<VIEW>(&around[MIDDLE], direction));
        let [first, second] = products::<VIEW>(around, change);
        [
            i32x4_add(sums[0], i32x4_add(i32x4_extend_low_i16x8(first), i32x4_extend_low_i16x8(second))),
            i32x4_add(sums[1], i32x4_add(i32x4_extend_high_i16x8(first), i32x4_extend_high_i16x8(second))),
        ]
    }
    let [a, b, c, d] = vectors::<4>(&sums);
    let ([a, b], [c, d]) = (exchange::<0>([a, b], around, new), exchange::<1>([c, d], around, new));
    cast(&[a, b, c, d])
}

#[inline(always)]
pub(super) fn pair_dot(around: &Surroundings, query: &PairQuery) -> i32 {
    #[inline(always)]
    fn dot<const VIEW: usize>(around: &Surroundings, query: &PairQuery) -> v128 {
        let products = products::<VIEW>(around, |direction| activations::<VIEW>(&around[MIDDLE], direction));
        let weighted = |half: usize| i32x4_dot_i16x8(products[half], vectors::<2>(&query[half])[VIEW]);
        i32x4_add(weighted(0), weighted(1))
    }
    let lanes = i32x4_add(dot::<0>(around, query), dot::<1>(around, query));
    let lanes = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
    i32x4_extract_lane::<0>(i32x4_add(lanes, i32x4_shuffle::<1, 0, 3, 2>(lanes, lanes)))
}
