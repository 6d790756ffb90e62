//! The bases in which Adam moves a dense layer, as in SOAP (Vyas and others, 2024).
//!
//! A layer's inputs rise and fall together, so its gradient is large along a few mixtures of weights and small along
//! the rest. Adam scales each weight alone, and so hardly moves along the rest. Turned into the eigenvectors of the
//! gradient's covariance, each mixture gets its own scale.

use std::ops::Range;

/// How much of a covariance outlasts a step.
const MEMORY: f32 = 0.99;
/// The eigenvectors are brought up to date at each of the first steps, and then now and again.
const EARLY_STEPS: u64 = 40;
const STEPS_PER_UPDATE: u64 = 10;

/// Where a dense layer lies among the weights. It has a row for each input and one of biases.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) start: usize,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Layer {
    pub(super) fn range(&self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }

    /// For the rows and then the columns: a covariance of zeros, and its eigenvectors, one a row.
    pub(super) fn first_bases(&self) -> impl Iterator<Item = f32> {
        let basis = |size: usize| (0..size * size).map(|_| 0.0).chain(identity(size));
        basis(self.rows).chain(basis(self.columns))
    }

    pub(super) fn bases_length(&self) -> usize {
        2 * (self.rows * self.rows + self.columns * self.columns)
    }

    /// Adds the gradient to the covariances, and turns it into their eigenvectors.
    #[inline(always)]
    pub(super) fn turn(&self, gradient: &mut [f32], bases: &mut [f32], step: u64) {
        let (of_rows, of_columns) = bases.split_at_mut(2 * self.rows * self.rows);
        let transposed = transpose(gradient, self.columns);
        let updates = step < EARLY_STEPS || step.is_multiple_of(STEPS_PER_UPDATE);
        let left = observe(of_rows, &product(gradient, &transposed, self.rows), self.rows, updates);
        let right = observe(of_columns, &product(&transposed, gradient, self.columns), self.columns, updates);
        self.multiply(left, gradient, &transpose(right, self.columns));
    }

    /// The inverse of [`Self::turn`].
    #[inline(always)]
    pub(super) fn turn_back(&self, change: &mut [f32], bases: &[f32]) {
        let (of_rows, of_columns) = bases.split_at(2 * self.rows * self.rows);
        let (left, right) = (&of_rows[of_rows.len() / 2..], &of_columns[of_columns.len() / 2..]);
        self.multiply(&transpose(left, self.rows), change, right);
    }

    #[inline(always)]
    fn multiply(&self, left: &[f32], middle: &mut [f32], right: &[f32]) {
        let whole = product(&product(left, middle, self.columns), right, self.columns);
        middle.copy_from_slice(&whole);
    }
}

fn identity(size: usize) -> impl Iterator<Item = f32> {
    (0..size * size).map(move |index| f32::from(index % (size + 1) == 0))
}

fn transpose(matrix: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns)).copied().collect()
}

/// `columns` is the width of `right`.
#[inline(always)]
fn product(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    let inner = right.len() / columns;
    let mut product = vec![0.0; left.len() / inner * columns];
    for (sums, scales) in product.chunks_mut(columns).zip(left.chunks(inner)) {
        for (row, scale) in right.chunks(columns).zip(scales) {
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * scale);
        }
    }
    product
}

/// Adds `square` to a basis's covariance, and returns its eigenvectors.
fn observe<'a>(basis: &'a mut [f32], square: &[f32], size: usize, updates: bool) -> &'a [f32] {
    let (covariance, vectors) = basis.split_at_mut(size * size);
    covariance.iter_mut().zip(square).for_each(|(sum, value)| *sum = MEMORY * *sum + value);
    if updates {
        iterate(vectors, covariance, size);
    }
    vectors
}

/// One round of orthogonal iteration. The eigenvalues lie too far apart for single precision.
fn iterate(vectors: &mut [f32], covariance: &[f32], size: usize) {
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    // Keeps a vector along which there has been no gradient from vanishing.
    let ridge = 1e-6 * f64::from(covariance.iter().step_by(size + 1).sum::<f32>()) + 1e-30;
    let mut done: Vec<Vec<f64>> = Vec::new();
    for vector in vectors.chunks_mut(size) {
        let mut next: Vec<_> = vector.iter().map(|&value| ridge * f64::from(value)).collect();
        for (row, &scale) in covariance.chunks(size).zip(&*vector) {
            next.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value) * f64::from(scale));
        }
        for earlier in &done {
            let overlap = dot(&next, earlier);
            next.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= overlap * earlier);
        }
        let length = dot(&next, &next).sqrt();
        next.iter_mut().for_each(|value| *value /= length);
        vector.iter_mut().zip(&next).for_each(|(old, new)| *old = *new as f32);
        done.push(next);
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_gradient_that_keeps_one_direction_turns_into_one_weight_and_back() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (rows, columns) in [(65, 32), (33, 1), (3, 7)] {
            let mut random = |count| (0..count).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f32>>();
            let (layer, direction) =
                (Layer { start: 0, rows, columns }, product(&random(rows), &random(columns), columns));
            let mut bases: Vec<_> = layer.first_bases().collect();
            assert_eq!(bases.len(), layer.bases_length());
            for (step, scale) in [0.0, 2.0, -1.0, 0.5].into_iter().enumerate() {
                let gradient: Vec<_> = direction.iter().map(|value| value * scale).collect();
                let mut turned = gradient.clone();
                layer.turn(&mut turned, &mut bases, step as u64);
                assert!(step < 2 || turned[1..].iter().all(|value| value.abs() < 1e-3 * turned[0].abs()));
                layer.turn_back(&mut turned, &bases);
                assert!(turned.iter().zip(gradient).all(|(back, value)| (back - value).abs() < 1e-4));
            }
        }
    }
}
