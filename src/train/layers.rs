//! What both parts of the network are made of in floating point, and the arithmetic that they share.

use crate::eval::CHANNELS;
use crate::eval::head::{Dense, Layers, add_scaled, dot};
use crate::eval::network_file::{NetworkFile, Part, ROWS};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Embedding(pub(super) [f32; CHANNELS]);

/// A [`Part`]'s weights, or a gradient with respect to them.
#[derive(Clone)]
pub(super) struct FloatPart<H> {
    pub(super) rows: Vec<Embedding>,
    pub(super) heads: Box<[H; 2]>,
}

impl<H: Layers> FloatPart<H> {
    pub(super) fn zero() -> Self {
        Self { rows: vec![Embedding([0.0; CHANNELS]); ROWS], heads: Box::new([H::ZERO; 2]) }
    }

    pub(super) fn to_part(&self) -> Part<H> {
        let in_steps = |weight: f32| (weight * NetworkFile::ROW_SCALE).round() as i8;
        Part { rows: self.rows.iter().map(|row| row.0.map(in_steps)).collect(), heads: self.heads.clone() }
    }
}

/// A head takes and gives the mover's view first, where the board has Black's. Doing this twice undoes it.
#[inline(always)]
pub(super) fn seen_by<const N: usize>(mover: usize, views: &[f32; N]) -> [f32; N] {
    let mut seen = [0.0; N];
    seen[..N / 2].copy_from_slice(&views[mover * (N / 2)..][..N / 2]);
    seen[N / 2..].copy_from_slice(&views[(1 - mover) * (N / 2)..][..N / 2]);
    seen
}

/// Unlike `f32::clamp`, it vectorises.
#[inline(always)]
pub(super) fn clamped<const N: usize>(mut values: [f32; N], low: f32, high: f32) -> [f32; N] {
    for value in &mut values {
        *value = if *value > low { *value } else { low };
        *value = if *value < high { *value } else { high };
    }
    values
}

/// Passes a gradient only where the output was strictly inside its limits.
#[inline(always)]
pub(super) fn gated<const N: usize>(mut gradient: [f32; N], outputs: &[f32; N], low: f32, high: f32) -> [f32; N] {
    for (gradient, &output) in gradient.iter_mut().zip(outputs) {
        *gradient = if (output > low) & (output < high) { *gradient } else { 0.0 };
    }
    gradient
}

/// Adds to a layer's gradient, and to that of its inputs.
#[inline(always)]
pub(super) fn back_through<const IN: usize, const OUT: usize>(
    (layer, gradient): (&Dense<IN, OUT>, &mut Dense<IN, OUT>),
    input: &[f32; IN],
    of_output: &[f32; OUT],
    of_input: &mut [f32; IN],
) {
    add_scaled(&mut gradient.biases, of_output, 1.0);
    for index in 0..IN {
        add_scaled(&mut gradient.weights[index], of_output, input[index]);
        of_input[index] += dot(&layer.weights[index], of_output);
    }
}
