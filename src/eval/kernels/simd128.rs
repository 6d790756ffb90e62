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
    let mut site = [i8x16_splat(0); 8];
    for (view, rows) in views.into_iter().enumerate() {
        let pair = |first: usize| i8x16_add_sat(vectors::<2>(rows[first])[0], vectors::<2>(rows[first + 1])[0]);
        let (lines, shapes) = (i8x16_add_sat(pair(0), pair(2)), pair(4));
        for direction in 0..4 {
            let sum = i8x16_add_sat(i8x16_add_sat(lines, vectors::<2>(rows[direction])[1]), shapes);
            site[2 * direction + view] = i8x16_min(i8x16_max(sum, i8x16_splat(0)), i8x16_splat(MOST_PAIR_ACTIVATION));
        }
    }
    cast(&site)
}

/// In one view, the products of some signed bytes with the middle site's partners: for the first channel of each
/// couple, and for the second.
#[inline(always)]
fn products(around: &Surroundings, own: &[v128; 8], view: usize) -> [v128; 2] {
    let mut sums = [i16x8_splat(0); 2];
    macro_rules! add {
        ($($direction:literal)*) => {$(
            let (bytes, mut all) = (own[2 * $direction + view], i8x16_splat(0));
            for partner in partners(around, $direction) {
                all = i8x16_add(all, vectors::<2>(partner)[view]);
            }
            sums[0] = i16x8_add(sums[0], i16x8_mul(i16x8_shr(i16x8_shl(bytes, 8), 8), u16x8_shr(all, 8)));
            sums[1] = i16x8_add(sums[1], i16x8_mul(i16x8_shr(bytes, 8), v128_and(all, i16x8_splat(0xFF))));
        )*};
    }
    add!(0 1 2 3);
    sums
}

#[inline(always)]
pub(super) fn exchange_site(sums: PairSums, around: &Surroundings, new: &Site) -> PairSums {
    let change = from_fn(|index| i8x16_sub(vectors::<8>(new)[index], vectors::<8>(&around[MIDDLE])[index]));
    let mut sums = vectors::<4>(&sums);
    for view in 0..2 {
        for half in products(around, &change, view) {
            sums[2 * view] = i32x4_add(sums[2 * view], i32x4_extend_low_i16x8(half));
            sums[2 * view + 1] = i32x4_add(sums[2 * view + 1], i32x4_extend_high_i16x8(half));
        }
    }
    cast(&sums)
}

#[inline(always)]
pub(super) fn pair_dot(around: &Surroundings, query: &PairQuery) -> i32 {
    let mut lanes = i32x4_splat(0);
    for view in 0..2 {
        for (half, weights) in products(around, &vectors(&around[MIDDLE]), view).into_iter().zip(query) {
            lanes = i32x4_add(lanes, i32x4_dot_i16x8(half, vectors::<2>(weights)[view]));
        }
    }
    let lanes = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
    i32x4_extract_lane::<0>(i32x4_add(lanes, i32x4_shuffle::<1, 0, 3, 2>(lanes, lanes)))
}
