//! The network in floating point, and backpropagation through it.

use super::examples::{Example, Examples};
use super::losses::Losses;
use crate::eval::head::{Dense, HIDDEN, Head, add_scaled, dot, rectified};
use crate::eval::network_file::{NetworkFile, ROWS};
use crate::eval::{CHANNELS, QUERY_SCALE, WIDTH};

/// Where the engine's bytes saturate.
const MOST_ACTIVATION: f32 = 127.0 / NetworkFile::ROW_SCALE;
const MOST_QUERY: f32 = 127.0 / QUERY_SCALE;
/// A move that is wrong by less probability than this passes no gradient back. Most moves are.
const NEGLIGIBLE: f32 = 2e-4;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Embedding(pub(super) [f32; CHANNELS]);

/// Black's view of a cell or a board and then White's.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Views([f32; WIDTH]);

impl Views {
    const ZERO: Self = Self([0.0; WIDTH]);
}

/// A head takes and gives the mover's view first. Doing this twice undoes it.
#[inline(always)]
fn seen_by(mover: usize, views: &[f32; WIDTH]) -> [f32; WIDTH] {
    let (views, mut seen) = (views.as_chunks::<CHANNELS>().0, [0.0; WIDTH]);
    seen[..CHANNELS].copy_from_slice(&views[mover]);
    seen[CHANNELS..].copy_from_slice(&views[1 - mover]);
    seen
}

/// Holds weights, or a gradient with respect to them.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) rows: Vec<Embedding>,
    pub(super) heads: Box<[Head; 2]>,
}

/// The room that a pass over some examples needs.
#[derive(Default)]
pub(super) struct Pass {
    /// For each cell state.
    activations: Vec<Views>,
    cell_gradients: Vec<Views>,
    /// For each example.
    accumulators: Vec<Views>,
    accumulator_gradients: Vec<Views>,
    /// Of the latest example.
    pub(super) value_logit: f32,
    pub(super) move_logits: Vec<f32>,
    /// The moves' probabilities, and then their errors.
    errors: Vec<f32>,
}

/// Where a pass adds the gradient of the value loss plus `policy_weight` times the policy loss.
pub(super) struct Backward<'a> {
    pub(super) gradient: &'a mut Model,
    pub(super) policy_weight: f32,
}

/// `e` to a power from -80 to 0, within 1e-5, in a form that vectorises.
#[inline(always)]
fn exp(power: f32) -> f32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    let exponent = (if power > -80.0 { power } else { -80.0 }) * std::f32::consts::LOG2_E;
    let rounded = exponent + ROUNDER;
    let rest = (exponent - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Passes a gradient only where the output was strictly inside its limits.
#[inline(always)]
fn gated<const N: usize>(mut gradient: [f32; N], outputs: &[f32; N], low: f32, high: f32) -> [f32; N] {
    for (gradient, &output) in gradient.iter_mut().zip(outputs) {
        *gradient = if (output > low) & (output < high) { *gradient } else { 0.0 };
    }
    gradient
}

/// Adds to a layer's gradient, and to that of its inputs.
#[inline(always)]
fn back_through<const IN: usize, const OUT: usize>(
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

impl Model {
    pub(super) fn zero() -> Self {
        Self { rows: vec![Embedding([0.0; CHANNELS]); ROWS], heads: Box::new([Head::ZERO; 2]) }
    }

    pub(super) fn to_file(&self) -> NetworkFile {
        let in_steps = |weight: f32| (weight * NetworkFile::ROW_SCALE).round() as i8;
        NetworkFile { rows: self.rows.iter().map(|row| row.0.map(in_steps)).collect(), heads: self.heads.clone() }
    }

    /// Returns the steps' losses, and the weighted loss of all the examples, of which `backward` gets the gradient.
    #[inline(always)]
    pub(super) fn pass(&self, examples: &Examples, pass: &mut Pass, mut backward: Option<Backward>) -> (Losses, f64) {
        self.activate_cells(examples, pass);
        let (mut losses, mut objective) = (Losses::default(), 0.0);
        for example in &examples.list {
            let mut accumulator = example.parent.map_or(Views::ZERO, |parent| pass.accumulators[parent]);
            for exchange in &examples.exchanges[example.exchanges.clone()] {
                add_scaled(&mut accumulator.0, &pass.activations[exchange.new as usize].0, 1.0);
                add_scaled(&mut accumulator.0, &pass.activations[exchange.old as usize].0, -1.0);
            }
            pass.accumulators.push(accumulator);
            let (own, weighted) = self.through_head(example, examples, &accumulator, pass, backward.as_mut());
            objective += weighted;
            if example.is_step {
                losses.add(own);
            }
        }
        if let Some(backward) = backward {
            backward.gradient.add_cell_gradients(examples, pass);
        }
        (losses, objective)
    }

    #[inline(always)]
    fn activate_cells(&self, examples: &Examples, pass: &mut Pass) {
        pass.accumulators.clear();
        pass.accumulator_gradients.clear();
        pass.cell_gradients.clear();
        pass.cell_gradients.resize(examples.cells.len(), Views::ZERO);
        pass.activations.resize(examples.cells.len().max(pass.activations.len()), Views::ZERO);
        for (views, activation) in examples.cells.iter().zip(&mut pass.activations).skip(1) {
            for (rows, channels) in views.iter().zip(activation.0.as_chunks_mut::<CHANNELS>().0) {
                let mut sum = [0.0; CHANNELS];
                for &row in rows {
                    add_scaled(&mut sum, &self.rows[usize::from(row)].0, 1.0);
                }
                for (channel, sum) in channels.iter_mut().zip(rectified(sum)) {
                    *channel = if sum < MOST_ACTIVATION { sum } else { MOST_ACTIVATION };
                }
            }
        }
    }

    /// One example forwards through its head, and back as far as its accumulator and its moves' cells.
    #[inline(always)]
    fn through_head(
        &self,
        example: &Example,
        examples: &Examples,
        accumulator: &Views,
        pass: &mut Pass,
        backward: Option<&mut Backward>,
    ) -> (Losses, f64) {
        let (head, target) = (&self.heads[example.mover], example.value);
        let mut input = [0.0; WIDTH];
        add_scaled(&mut input, &seen_by(example.mover, &accumulator.0), Head::POOLING);
        let first = rectified(head.first.apply(&input));
        let second = rectified(head.second.apply(&first));
        pass.value_logit = head.value(&second);
        let logit = target.sharpness * (pass.value_logit - target.threshold);
        let value = f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - logit * target.probability);
        let mut losses = Losses { positions: 1, value, ..Losses::default() };

        let (mut query, mut policy) = ([0.0; WIDTH], 0.0);
        if !example.moves.is_empty() {
            query = head.query.apply(&first);
            query.iter_mut().for_each(|value| *value = value.clamp(-MOST_QUERY, MOST_QUERY));
            policy = pass.judge_moves(head, example, examples, &seen_by(example.mover, &query), &mut losses);
        }
        let Some(Backward { gradient, policy_weight }) = backward else { return (losses, 0.0) };
        let (of_head, policy_weight) = (&mut gradient.heads[example.mover], *policy_weight * example.policy_weight);
        let (mut of_first, mut of_input) = ([0.0; HIDDEN], [0.0; WIDTH]);

        let of_logit = target.weight * target.sharpness * (1.0 / (1.0 + (-logit).exp()) - target.probability);
        of_head.value_bias[0] += of_logit;
        add_scaled(&mut of_head.value_weights, &second, of_logit);
        let mut of_second = [0.0; HIDDEN];
        add_scaled(&mut of_second, &head.value_weights, of_logit);
        let of_second = gated(of_second, &second, 0.0, f32::MAX);
        back_through((&head.second, &mut of_head.second), &first, &of_second, &mut of_first);

        if !example.moves.is_empty() {
            let of_query = pass.back_through_moves(of_head, example, examples, &query, policy_weight);
            let of_query = gated(of_query, &query, -MOST_QUERY, MOST_QUERY);
            back_through((&head.query, &mut of_head.query), &first, &of_query, &mut of_first);
        }
        let of_first = gated(of_first, &first, 0.0, f32::MAX);
        back_through((&head.first, &mut of_head.first), &input, &of_first, &mut of_input);
        let mut of_accumulator = Views::ZERO;
        add_scaled(&mut of_accumulator.0, &seen_by(example.mover, &of_input), Head::POOLING);
        pass.accumulator_gradients.push(of_accumulator);
        (losses, f64::from(target.weight) * value + f64::from(policy_weight * policy))
    }

    /// An exchange counts in its own example and in all that descend from it, so the latest examples come first.
    #[inline(always)]
    fn add_cell_gradients(&mut self, examples: &Examples, pass: &mut Pass) {
        for (index, example) in examples.list.iter().enumerate().rev() {
            let gradient = pass.accumulator_gradients[index].0;
            for exchange in &examples.exchanges[example.exchanges.clone()] {
                add_scaled(&mut pass.cell_gradients[exchange.new as usize].0, &gradient, 1.0);
                add_scaled(&mut pass.cell_gradients[exchange.old as usize].0, &gradient, -1.0);
            }
            if let Some(parent) = example.parent {
                add_scaled(&mut pass.accumulator_gradients[parent].0, &gradient, 1.0);
            }
        }
        let cells = examples.cells.iter().zip(&pass.activations).zip(&pass.cell_gradients);
        for ((views, activation), gradient) in cells.skip(1) {
            let gradient = gated(gradient.0, &activation.0, 0.0, MOST_ACTIVATION);
            for (rows, gradient) in views.iter().zip(gradient.as_chunks::<CHANNELS>().0) {
                for &row in rows {
                    add_scaled(&mut self.rows[usize::from(row)].0, gradient, 1.0);
                }
            }
        }
    }
}

impl Pass {
    /// The softmax over an example's moves. Returns its cross-entropy with the target, and leaves the errors.
    #[inline(always)]
    fn judge_moves(
        &mut self,
        head: &Head,
        example: &Example,
        examples: &Examples,
        query: &[f32; WIDTH],
        losses: &mut Losses,
    ) -> f32 {
        let (moves, targets) = (&examples.moves[example.moves.clone()], &examples.policy[example.policy.clone()]);
        self.move_logits.resize(moves.len(), 0.0);
        self.errors.resize(moves.len(), 0.0);
        let mut top = f32::MIN;
        for (logit, choice) in self.move_logits.iter_mut().zip(moves) {
            let [last, own] = choice.offsets.map(usize::from);
            *logit =
                dot(&self.activations[choice.cell as usize].0, query) + head.offsets[0][last] + head.offsets[1][own];
            top = if *logit > top { *logit } else { top };
        }
        for (odds, logit) in self.errors.iter_mut().zip(&self.move_logits) {
            *odds = exp(logit - top);
        }
        let sum: f32 = self.errors.iter().sum();
        self.errors.iter_mut().for_each(|odds| *odds *= sum.recip());
        let (normaliser, best, mut loss) = (top + sum.ln(), self.move_logits[targets[0].0], 0.0);
        for &(index, probability) in targets {
            self.errors[index] -= probability;
            loss += probability * (normaliser - self.move_logits[index]);
        }
        (losses.policies, losses.policy, losses.best_first) = (1, (normaliser - best).into(), (best == top).into());
        loss
    }

    /// Returns the gradient of the query, which like the query has the mover's view first.
    #[inline(always)]
    fn back_through_moves(
        &mut self,
        of_head: &mut Head,
        example: &Example,
        examples: &Examples,
        query: &[f32; WIDTH],
        weight: f32,
    ) -> [f32; WIDTH] {
        let (query, mut of_query) = (seen_by(example.mover, query), [0.0; WIDTH]);
        for (choice, error) in examples.moves[example.moves.clone()].iter().zip(&self.errors) {
            if error.abs() > NEGLIGIBLE {
                let (of_logit, cell) = (weight * error, choice.cell as usize);
                of_head.offsets[0][usize::from(choice.offsets[0])] += of_logit;
                of_head.offsets[1][usize::from(choice.offsets[1])] += of_logit;
                add_scaled(&mut self.cell_gradients[cell].0, &query, of_logit);
                add_scaled(&mut of_query, &self.activations[cell].0, of_logit);
            }
        }
        seen_by(example.mover, &of_query)
    }
}
