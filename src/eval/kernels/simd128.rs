//! The kernels in WebAssembly's 128-bit SIMD, which is chosen when the module is built.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::cast::{Integers, cast};
use super::{Accumulator, BATCH, Column, Embedding, View, WEIGHT_BITS};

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
pub(super) fn accumulate(sums: [i32; 32], columns: &[Column; 16], input: &[i16; 32]) -> [i32; 32] {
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
