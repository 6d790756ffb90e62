//! The kernels as plain loops, which compilers vectorise for any processor.

use std::array::from_fn;

use super::{
    Accumulator, BATCH, CHANNELS, Column, Embedding, MIDDLE, MOST_PAIR_ACTIVATION, PAIR_CHANNELS, PairQuery, PairSums,
    Site, Surroundings, View, WEIGHT_BITS, partners,
};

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
pub(super) fn accumulate(mut sums: [i32; 32], columns: &[Column], input: &[i16; 32]) -> [i32; 32] {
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

#[inline(always)]
pub(super) fn site(views: [[&View; 6]; 2]) -> Site {
    let mut site = Site::default();
    for (direction, activations) in site.0.iter_mut().enumerate() {
        for (sums, rows @ [a, b, c, d, e, f]) in activations.as_chunks_mut::<PAIR_CHANNELS>().0.iter_mut().zip(views) {
            *sums = from_fn(|channel| {
                let pair = |one: &View, other: &View| one[channel].saturating_add(other[channel]);
                let lines = pair(a, b).saturating_add(pair(c, d));
                let sum = lines.saturating_add(rows[direction][PAIR_CHANNELS + channel]).saturating_add(pair(e, f));
                sum.clamp(0, MOST_PAIR_ACTIVATION).cast_unsigned()
            });
        }
    }
    site
}

/// A site's products with the middle site's partners: for the first channel of each couple, and for the second.
#[inline(always)]
fn products(around: &Surroundings, site: &Site) -> [[i16; PAIR_CHANNELS]; 2] {
    let couples = |bytes: &[u8; 2 * PAIR_CHANNELS]| -> [u16; PAIR_CHANNELS] {
        from_fn(|couple| u16::from_le_bytes(bytes.as_chunks().0[couple]))
    };
    let mut products = [[0; PAIR_CHANNELS]; 2];
    for (direction, own) in site.0.iter().enumerate() {
        let (own, mut sums) = (couples(own), [0; PAIR_CHANNELS]);
        for partner in partners(around, direction) {
            let partner = couples(partner);
            sums = from_fn(|couple| sums[couple] + partner[couple]);
        }
        for couple in 0..PAIR_CHANNELS {
            products[0][couple] += ((own[couple] & 0xFF) * (sums[couple] >> 8)).cast_signed();
            products[1][couple] += ((own[couple] >> 8) * (sums[couple] & 0xFF)).cast_signed();
        }
    }
    products
}

#[inline(always)]
pub(super) fn exchange_site(sums: PairSums, around: &Surroundings, new: &Site) -> PairSums {
    let (old, new) = (products(around, &around[MIDDLE]), products(around, new));
    let change = |half: usize, couple: usize| i32::from(new[half][couple] - old[half][couple]);
    from_fn(|couple| sums[couple].wrapping_add(change(0, couple) + change(1, couple)))
}

#[inline(always)]
pub(super) fn pair_dot(around: &Surroundings, query: &PairQuery) -> i32 {
    let products = products(around, &around[MIDDLE]);
    products.as_flattened().iter().zip(query.as_flattened()).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
