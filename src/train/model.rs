//! The network in floating point, and the gradient of its loss.

use super::samples::Example;
use crate::eval::head::{Dense, HIDDEN, Head, add_scaled, dot, rectified};
use crate::eval::network_file::{NetworkFile, ROWS};
use crate::eval::{CHANNELS, QUERY_SCALE, WIDTH};

/// Where the engine's bytes saturate.
const MOST_ACTIVATION: f32 = 127.0 / NetworkFile::ROW_SCALE;
const MOST_QUERY: f32 = 127.0 / QUERY_SCALE;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Channels(pub(super) [f32; CHANNELS]);

/// Holds weights, or a gradient with respect to them.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) rows: Vec<Channels>,
    pub(super) heads: Box<[Head; 2]>,
}

/// Sums over examples.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    examples: usize,
    value: f64,
    policies: usize,
    policy: f64,
    best_first: usize,
}

impl Losses {
    pub(super) fn add(&mut self, other: Self) {
        self.examples += other.examples;
        self.value += other.value;
        self.policies += other.policies;
        self.policy += other.policy;
        self.best_first += other.best_first;
    }

    /// The mean cross-entropy of the mover's chances.
    pub(crate) fn value(&self) -> f64 {
        self.value / self.examples.max(1) as f64
    }

    /// The mean cross-entropy of the best move.
    pub(crate) fn policy(&self) -> f64 {
        self.policy / self.policies.max(1) as f64
    }

    /// How often the policy's first choice is the best move.
    pub(crate) fn accuracy(&self) -> f64 {
        self.best_first as f64 / self.policies.max(1) as f64
    }
}

/// What a forward pass leaves for the backward one.
pub(super) struct Pass {
    activations: Vec<[f32; WIDTH]>,
    input: [f32; WIDTH],
    first: [f32; HIDDEN],
    second: [f32; HIDDEN],
    query: [f32; WIDTH],
    pub(super) value_logit: f32,
    pub(super) move_logits: Vec<f32>,
    move_chances: Vec<f32>,
    /// The loss's slope along each active cell's logit.
    cell_slopes: Vec<f32>,
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            activations: Vec::new(),
            input: [0.0; WIDTH],
            first: [0.0; HIDDEN],
            second: [0.0; HIDDEN],
            query: [0.0; WIDTH],
            value_logit: 0.0,
            move_logits: Vec::new(),
            move_chances: Vec::new(),
            cell_slopes: Vec::new(),
        }
    }
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Passes a slope only where the output was strictly inside its limits.
#[inline(always)]
fn gated<const N: usize>(mut slopes: [f32; N], outputs: &[f32; N], low: f32, high: f32) -> [f32; N] {
    for (slope, &output) in slopes.iter_mut().zip(outputs) {
        *slope = if (output > low) & (output < high) { *slope } else { 0.0 };
    }
    slopes
}

/// Adds to a layer's gradient, and to the slopes along its inputs.
#[inline(always)]
fn back_through<const IN: usize, const OUT: usize>(
    (layer, gradient): (&Dense<IN, OUT>, &mut Dense<IN, OUT>),
    input: &[f32; IN],
    slopes: &[f32; OUT],
    input_slopes: &mut [f32; IN],
) {
    add_scaled(&mut gradient.biases, slopes, 1.0);
    for index in 0..IN {
        add_scaled(&mut gradient.weights[index], slopes, input[index]);
        input_slopes[index] += dot(&layer.weights[index], slopes);
    }
}

impl Model {
    pub(super) fn zero() -> Self {
        Self { rows: vec![Channels([0.0; CHANNELS]); ROWS], heads: Box::new([Head::ZERO; 2]) }
    }

    pub(super) fn to_weights(&self) -> NetworkFile {
        let in_steps = |weight: f32| (weight * NetworkFile::ROW_SCALE).round() as i8;
        NetworkFile { rows: self.rows.iter().map(|row| row.0.map(in_steps)).collect(), heads: self.heads.clone() }
    }

    #[inline(always)]
    pub(super) fn forward(&self, example: &Example, pass: &mut Pass) -> Losses {
        let head = &self.heads[example.mover];
        self.pool_cells(example, pass);
        pass.first = rectified(head.first.apply(&pass.input));
        pass.second = rectified(head.second.apply(&pass.first));
        pass.value_logit = head.value(&pass.second);
        let logit = f64::from(pass.value_logit);
        let value = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - logit * f64::from(example.chances);
        if example.moves.is_empty() {
            return Losses { examples: 1, value, ..Losses::default() };
        }

        pass.query = head.query.apply(&pass.first).map(|value| value.clamp(-MOST_QUERY, MOST_QUERY));
        pass.move_logits.clear();
        for choice in &example.moves {
            let matched = if let Some(cell) = choice.cell { dot(&pass.activations[cell], &pass.query) } else { 0.0 };
            pass.move_logits.push(matched + head.offsets[0][choice.offsets[0]] + head.offsets[1][choice.offsets[1]]);
        }
        let top = pass.move_logits.iter().copied().fold(f32::MIN, f32::max);
        pass.move_chances.clear();
        pass.move_chances.extend(pass.move_logits.iter().map(|logit| (logit - top).max(-20.0).exp()));
        let sum: f32 = pass.move_chances.iter().sum();
        pass.move_chances.iter_mut().for_each(|chance| *chance /= sum);
        let policy = f64::from(sum.ln() + top - pass.move_logits[example.best]);
        Losses { examples: 1, value, policies: 1, policy, best_first: (pass.move_logits[example.best] == top).into() }
    }

    #[inline(always)]
    fn pool_cells(&self, example: &Example, pass: &mut Pass) {
        pass.activations.resize(example.cells.len().max(pass.activations.len()), [0.0; WIDTH]);
        let mut total = [0.0; WIDTH];
        for (views, activation) in example.cells.iter().zip(&mut pass.activations) {
            for (rows, channels) in views.iter().zip(activation.as_chunks_mut::<CHANNELS>().0) {
                let mut sum = [0.0; CHANNELS];
                for &row in rows {
                    add_scaled(&mut sum, &self.rows[usize::from(row)].0, 1.0);
                }
                for (channel, sum) in channels.iter_mut().zip(rectified(sum)) {
                    *channel = if sum < MOST_ACTIVATION { sum } else { MOST_ACTIVATION };
                }
            }
            add_scaled(&mut total, activation, 1.0);
        }
        pass.input = [0.0; WIDTH];
        add_scaled(&mut pass.input, &total, Head::POOLING);
    }

    /// Adds the gradient of the value loss plus `policy_weight` times the policy loss. `pass` is the example's own.
    #[inline(always)]
    pub(super) fn backward(&self, example: &Example, pass: &mut Pass, policy_weight: f32, gradient: &mut Self) {
        let (head, head_gradient) = (&self.heads[example.mover], &mut gradient.heads[example.mover]);
        let (mut first_slopes, mut input_slopes) = ([0.0; HIDDEN], [0.0; WIDTH]);

        let value_slope = sigmoid(pass.value_logit) - example.chances;
        head_gradient.value_bias[0] += value_slope;
        add_scaled(&mut head_gradient.value_weights, &pass.second, value_slope);
        let second_slopes = gated(head.value_weights.map(|weight| weight * value_slope), &pass.second, 0.0, f32::MAX);
        back_through((&head.second, &mut head_gradient.second), &pass.first, &second_slopes, &mut first_slopes);

        pass.cell_slopes.clear();
        pass.cell_slopes.resize(example.cells.len(), 0.0);
        let mut query_slopes = [0.0; WIDTH];
        for (index, (choice, chance)) in example.moves.iter().zip(&pass.move_chances).enumerate() {
            let slope = policy_weight * (chance - f32::from(index == example.best));
            head_gradient.offsets[0][choice.offsets[0]] += slope;
            head_gradient.offsets[1][choice.offsets[1]] += slope;
            if let Some(cell) = choice.cell {
                pass.cell_slopes[cell] = slope;
                add_scaled(&mut query_slopes, &pass.activations[cell], slope);
            }
        }
        let query_slopes = gated(query_slopes, &pass.query, -MOST_QUERY, MOST_QUERY);
        back_through((&head.query, &mut head_gradient.query), &pass.first, &query_slopes, &mut first_slopes);

        let first_slopes = gated(first_slopes, &pass.first, 0.0, f32::MAX);
        back_through((&head.first, &mut head_gradient.first), &pass.input, &first_slopes, &mut input_slopes);
        gradient.spread_over_cells(example, pass, input_slopes.map(|slope| slope * Head::POOLING));
    }

    #[inline(always)]
    fn spread_over_cells(&mut self, example: &Example, pass: &Pass, pooled_slopes: [f32; WIDTH]) {
        for ((views, activation), &logit_slope) in example.cells.iter().zip(&pass.activations).zip(&pass.cell_slopes) {
            let mut slopes = pooled_slopes;
            add_scaled(&mut slopes, &pass.query, logit_slope);
            let slopes = gated(slopes, activation, 0.0, MOST_ACTIVATION);
            for (rows, slopes) in views.iter().zip(slopes.as_chunks::<CHANNELS>().0) {
                for &row in rows {
                    add_scaled(&mut self.rows[usize::from(row)].0, slopes, 1.0);
                }
            }
        }
    }
}
