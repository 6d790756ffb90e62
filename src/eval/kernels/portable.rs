//! The kernels as plain loops, which compilers vectorise for any processor.

use std::array::from_fn;

use super::{Accumulator, BATCH, CHANNELS, Column, Embedding, View, WEIGHT_BITS};

#[inline(always)]
pub(super) fn activation(views: [[&View; 6]; 2]) -> Embedding {
    let mut row = Embedding::default();
    for (sums, [a, b, c, d, e, f]) in row.0.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(views) {
        for (channel, sum) in sums.iter_mut().enumerate() {
            let pair = |one: &View, other: &View| one[channel].saturating_add(other[channel]);
            *sum = pair(a, b).saturating_add(pair(c, d)).saturating_add(pair(e, f)).max(0);
        }
    }
    row
}

#[inline(always)]
pub(super) fn exchange(accumulator: &mut Accumulator, old: &Embedding, new: &Embedding) {
    for ((accumulator, old), new) in accumulator.0.iter_mut().zip(&old.0).zip(&new.0) {
        *accumulator = accumulator.wrapping_add(new.wrapping_sub(*old).into());
    }
}

#[inline(always)]
pub(super) fn accumulate(mut sums: [i32; 32], columns: &[Column; 16], input: &[i16; 32]) -> [i32; 32] {
    for (column, pair) in columns.iter().zip(input.as_chunks::<2>().0) {
        for (sum, weights) in sums.iter_mut().zip(&column.0) {
            let product = |index: usize| i32::from(weights[index]) * i32::from(pair[index]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
    }
    sums
}

#[inline(always)]
pub(super) fn narrow(sums: [i32; 32], least: i16) -> [i16; 32] {
    from_fn(|index| (sums[index] >> WEIGHT_BITS).clamp(least.into(), i16::MAX.into()) as i16)
}

#[inline(always)]
pub(super) fn dots(activations: [&Embedding; BATCH], query: &Embedding) -> [i32; BATCH] {
    activations.map(|row| row.0.iter().zip(&query.0).map(|(&a, &b)| i32::from(i16::from(a) * i16::from(b))).sum())
}
