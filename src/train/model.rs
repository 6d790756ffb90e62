//! The network in floating point, and backpropagation through it.

use super::examples::{Example, Examples};
use super::layers::{Embedding, FloatPart, back_through, clamped, gated, seen_by};
use super::losses::{Losses, cross_entropy, probability};
use super::pairs::{Channels, Couples, PairPass};
use super::revival::Firings;
use super::{draw, policy, risk};
use crate::eval::head::{DrawHead, HIDDEN, Head, Layers, PairHead, RiskHead, add_scaled, dot, rectified};
use crate::eval::network_file::NetworkFile;
use crate::eval::{CHANNELS, QUERY_SCALE, WIDTH};

/// Where the engine's integers saturate.
const MOST_ACTIVATION: f32 = 127.0 / NetworkFile::ROW_SCALE;
const MOST_QUERY: f32 = 127.0 / QUERY_SCALE;
const MOST_PAIR_INPUT: f32 = 32.0;
/// A move that is wrong by less probability than this passes no gradient back. Most moves are.
const NEGLIGIBLE: f32 = 5e-4;

/// Black's view of a cell or a board and then White's.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Views([f32; WIDTH]);

impl Views {
    const ZERO: Self = Self([0.0; WIDTH]);
}

/// Holds weights, or a gradient with respect to them.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) cells: FloatPart<Head>,
    pub(super) pairs: FloatPart<PairHead>,
    pub(super) risks: Box<[RiskHead; 2]>,
    pub(super) draws: Box<[DrawHead; 2]>,
}

/// What a board gives its head, or the gradient of that.
#[derive(Clone, Copy)]
struct Sums {
    accumulator: Views,
    pairs: Couples,
}

/// The weights of a move's activation and of its products, or their gradient.
struct Queries([f32; WIDTH], Channels);

/// The room that a pass over some examples needs.
#[derive(Default)]
pub(super) struct Pass {
    /// For each cell state.
    activations: Vec<Views>,
    cell_gradients: Vec<Views>,
    pairs: PairPass,
    /// For each example, the gradient of its sums, and how many moves the pair layer had judged before it.
    sum_gradients: Vec<(Sums, usize)>,
    /// Over all examples so far that passed no gradient back.
    pub(super) firings: Firings,
    /// Of the latest example.
    pub(super) value_logit: f32,
    pub(super) second: [f32; HIDDEN],
    pub(super) move_logits: Vec<f32>,
    errors: Vec<f32>,
}

/// Where a pass adds the gradient of the value's, the risk's and the draw's losses, plus `policy_weight` times the
/// policy loss.
pub(super) struct Backward<'a> {
    pub(super) gradient: &'a mut Model,
    /// Of the value's win probability and the search's. It counts as fixed.
    pub(super) policy_weight: fn(f32, f32) -> f32,
}

#[inline(always)]
fn scaled<const N: usize>(values: &[f32; N], scale: f32) -> [f32; N] {
    let mut scaled = [0.0; N];
    add_scaled(&mut scaled, values, scale);
    scaled
}

impl Model {
    pub(super) fn zero() -> Self {
        Self {
            cells: FloatPart::zero(),
            pairs: FloatPart::zero(),
            risks: Box::new([RiskHead::ZERO; 2]),
            draws: Box::new([DrawHead::ZERO; 2]),
        }
    }

    pub(super) fn to_file(&self) -> NetworkFile {
        NetworkFile {
            cells: self.cells.to_part(),
            pairs: Some(self.pairs.to_part()),
            risks: Some(self.risks.clone()),
            draws: Some(self.draws.clone()),
        }
    }

    /// Returns the losses, and their weighted sum, of which `backward` gets the gradient.
    #[inline(always)]
    pub(super) fn pass(&self, examples: &Examples, pass: &mut Pass, mut backward: Option<Backward>) -> (Losses, f64) {
        pass.activate_cells(&self.cells.rows, examples);
        pass.pairs.begin(&self.pairs.rows, examples);
        let (mut losses, mut objective, mut accumulator) = (Losses::default(), 0.0, Views::ZERO);
        for example in &examples.list {
            let exchanges = &examples.exchanges[example.exchanges.clone()];
            for exchange in exchanges {
                add_scaled(&mut accumulator.0, &pass.activations[exchange.new as usize].0, 1.0);
                add_scaled(&mut accumulator.0, &pass.activations[exchange.old as usize].0, -1.0);
            }
            let sums = Sums { accumulator, pairs: pass.pairs.follow(exchanges) };
            let (own, weighted) = self.through_head(example, examples, &sums, pass, backward.as_mut());
            objective += weighted;
            losses.add(own);
        }
        if let Some(backward) = backward {
            pass.back_through_exchanges(examples);
            pass.add_row_gradients(examples, &mut backward.gradient.cells.rows);
            pass.pairs.add_row_gradients(examples, &mut backward.gradient.pairs.rows);
        }
        (losses, objective)
    }

    /// One example forwards through its head, and back as far as its sums and its moves' cells.
    #[inline(always)]
    fn through_head(
        &self,
        example: &Example,
        examples: &Examples,
        sums: &Sums,
        pass: &mut Pass,
        backward: Option<&mut Backward>,
    ) -> (Losses, f64) {
        let mover = example.mover;
        let (head, pair_head) = (&self.cells.heads[mover], &self.pairs.heads[mover]);
        let input = scaled(&seen_by(mover, &sums.accumulator.0), Head::POOLING);
        let pair_input = clamped(scaled(&seen_by(mover, &sums.pairs), Head::POOLING), 0.0, MOST_PAIR_INPUT);
        let mut first = head.first.apply(&input);
        add_scaled(&mut first, &pair_head.first.apply(&pair_input), 1.0);
        let first = rectified(first);
        let second = rectified(head.second.apply(&first));
        let logit = head.value(&second);
        (pass.value_logit, pass.second) = (logit, second);
        let mut losses = Losses { positions: 1, ..Losses::default() };
        if !example.has_vcf {
            losses.values = 1;
            losses.value = cross_entropy(logit, example.win_probability).into();
            losses.draw = cross_entropy(self.draws[mover].logit(&second), example.is_drawn.into()).into();
        }

        let query = clamped(head.query.apply(&first), -MOST_QUERY, MOST_QUERY);
        let pair_query = clamped(pair_head.query.apply(&first), -MOST_QUERY, MOST_QUERY);
        let queries = Queries(seen_by(mover, &query), seen_by(mover, &pair_query));
        let policy = pass.judge_moves(head, example, examples, &queries, &mut losses);

        let Some(Backward { gradient, policy_weight }) = backward else {
            pass.firings.count([&first, &second]);
            return (losses, 0.0);
        };
        let (mut of_first, mut of_input, mut of_pair_input) = ([0.0; HIDDEN], [0.0; _], [0.0; _]);
        let risk = if example.has_vcf {
            0.0
        } else {
            self.back_through_outlook(gradient, example, [&first, &second], logit, &mut of_first)
        };

        let (of_head, of_pair_head) = (&mut gradient.cells.heads[mover], &mut gradient.pairs.heads[mover]);
        let policy_weight = policy_weight(probability(logit), example.searched);
        let judged_before = pass.pairs.moves_judged();
        let of_queries = pass.back_through_moves(of_head, example, examples, &queries, policy_weight);
        let of_query = gated(seen_by(mover, &of_queries.0), &query, -MOST_QUERY, MOST_QUERY);
        back_through((&head.query, &mut of_head.query), &first, &of_query, &mut of_first);
        let of_query = gated(seen_by(mover, &of_queries.1), &pair_query, -MOST_QUERY, MOST_QUERY);
        back_through((&pair_head.query, &mut of_pair_head.query), &first, &of_query, &mut of_first);

        let of_first = gated(of_first, &first, 0.0, f32::MAX);
        back_through((&head.first, &mut of_head.first), &input, &of_first, &mut of_input);
        back_through((&pair_head.first, &mut of_pair_head.first), &pair_input, &of_first, &mut of_pair_input);
        let of_pair_input = gated(of_pair_input, &pair_input, f32::MIN, MOST_PAIR_INPUT);
        let of_sums = Sums {
            accumulator: Views(scaled(&seen_by(mover, &of_input), Head::POOLING)),
            pairs: scaled(&seen_by(mover, &of_pair_input), Head::POOLING),
        };
        pass.sum_gradients.push((of_sums, judged_before));
        (
            losses,
            losses.value + f64::from(draw::WEIGHT) * losses.draw + f64::from(risk) + f64::from(policy_weight * policy),
        )
    }

    /// The value's, the risk's and the draw's errors, back as far as the first layer's output. `logit` is the
    /// value's. Returns the risk's weighted loss.
    #[inline(always)]
    fn back_through_outlook(
        &self,
        gradient: &mut Self,
        example: &Example,
        [first, second]: [&[f32; HIDDEN]; 2],
        logit: f32,
        of_first: &mut [f32; HIDDEN],
    ) -> f32 {
        let (mover, target) = (example.mover, example.win_probability);
        let (head, of_head) = (&self.cells.heads[mover], &mut gradient.cells.heads[mover]);
        let (of_logit, error) = (probability(logit) - target, (target / (1.0 - target)).ln() - logit);
        of_head.value_bias[0] += of_logit;
        add_scaled(&mut of_head.value_weights, second, of_logit);
        let mut of_second = scaled(&head.value_weights, of_logit);
        let risk = risk::back_through((&self.risks[mover], &mut gradient.risks[mover]), second, error, &mut of_second);
        let draws = (&self.draws[mover], &mut gradient.draws[mover]);
        draw::back_through(draws, second, example.is_drawn, &mut of_second);
        back_through((&head.second, &mut of_head.second), first, &gated(of_second, second, 0.0, f32::MAX), of_first);
        risk
    }
}

impl Pass {
    #[inline(always)]
    fn activate_cells(&mut self, rows: &[Embedding], examples: &Examples) {
        self.sum_gradients.clear();
        self.cell_gradients.clear();
        self.cell_gradients.resize(examples.cells.len(), Views::ZERO);
        self.activations.resize(examples.cells.len().max(self.activations.len()), Views::ZERO);
        for (views, activation) in examples.cells.iter().zip(&mut self.activations).skip(1) {
            for (indices, channels) in views.iter().zip(activation.0.as_chunks_mut::<CHANNELS>().0) {
                let mut sum = [0.0; CHANNELS];
                for &index in indices {
                    add_scaled(&mut sum, &rows[usize::from(index)].0, 1.0);
                }
                *channels = clamped(sum, 0.0, MOST_ACTIVATION);
            }
        }
    }

    /// Returns the policy's loss, and leaves the moves' errors.
    #[inline(always)]
    fn judge_moves(
        &mut self,
        head: &Head,
        example: &Example,
        examples: &Examples,
        queries: &Queries,
        losses: &mut Losses,
    ) -> f32 {
        let (moves, targets) = (&examples.moves[example.moves.clone()], &examples.policy[example.policy.clone()]);
        self.move_logits.resize(moves.len(), 0.0);
        for (logit, choice) in self.move_logits.iter_mut().zip(moves) {
            let [last, own] = choice.offsets.map(usize::from);
            *logit = dot(&self.activations[choice.cell as usize].0, &queries.0)
                + dot(&self.pairs.products_of(choice), &queries.1)
                + (head.offsets[0][last] + head.offsets[1][own]);
        }
        if moves.is_empty() { 0.0 } else { policy::judge(&self.move_logits, targets, &mut self.errors, losses) }
    }

    /// Returns the gradient of the queries.
    #[inline(always)]
    fn back_through_moves(
        &mut self,
        of_head: &mut Head,
        example: &Example,
        examples: &Examples,
        queries: &Queries,
        weight: f32,
    ) -> Queries {
        let mut of_queries = Queries([0.0; _], [0.0; _]);
        for (choice, error) in examples.moves[example.moves.clone()].iter().zip(&self.errors) {
            if error.abs() > NEGLIGIBLE {
                let (of_logit, cell) = (weight * error, choice.cell as usize);
                of_head.offsets[0][usize::from(choice.offsets[0])] += of_logit;
                of_head.offsets[1][usize::from(choice.offsets[1])] += of_logit;
                add_scaled(&mut self.cell_gradients[cell].0, &queries.0, of_logit);
                add_scaled(&mut of_queries.0, &self.activations[cell].0, of_logit);
                add_scaled(&mut of_queries.1, &self.pairs.products_of(choice), of_logit);
                self.pairs.back_through_move(choice, scaled(&queries.1, of_logit));
            }
        }
        of_queries
    }

    /// An exchange counts in its own example and in all later ones, so the latest examples come first.
    #[inline(always)]
    fn back_through_exchanges(&mut self, examples: &Examples) {
        let mut total = Sums { accumulator: Views::ZERO, pairs: [0.0; _] };
        self.pairs.turn_back();
        for (example, (own, judged_before)) in examples.list.iter().zip(&self.sum_gradients).rev() {
            add_scaled(&mut total.accumulator.0, &own.accumulator.0, 1.0);
            add_scaled(&mut total.pairs, &own.pairs, 1.0);
            let exchanges = &examples.exchanges[example.exchanges.clone()];
            for exchange in exchanges {
                add_scaled(&mut self.cell_gradients[exchange.new as usize].0, &total.accumulator.0, 1.0);
                add_scaled(&mut self.cell_gradients[exchange.old as usize].0, &total.accumulator.0, -1.0);
            }
            self.pairs.back_through_example(exchanges, *judged_before, &total.pairs);
        }
    }

    #[inline(always)]
    fn add_row_gradients(&self, examples: &Examples, rows: &mut [Embedding]) {
        let cells = examples.cells.iter().zip(&self.activations).zip(&self.cell_gradients);
        for ((views, activation), gradient) in cells.skip(1) {
            let gradient = gated(gradient.0, &activation.0, 0.0, MOST_ACTIVATION);
            for (indices, gradient) in views.iter().zip(gradient.as_chunks::<CHANNELS>().0) {
                for &index in indices {
                    add_scaled(&mut rows[usize::from(index)].0, gradient, 1.0);
                }
            }
        }
    }
}
