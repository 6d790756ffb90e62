//! A head in fixed point, as the search runs it. At half the size of the floats it leaves room in the first-level cache.

use std::array::from_fn;

use super::features::{OFFSETS, offset};
use super::head::{Dense, DrawHead, HIDDEN, Head, Layers, PairHead, RiskHead, add_scaled};
use super::kernels::{Accumulator, Column, Embedding, Kernels, PairQuery, PairSums, SIGNAL_BITS, WEIGHT_BITS};
use super::network_file::NetworkFile;
use super::{CHANNELS, LOGIT, Outlook, PAIR_CHANNELS, QUERY_SCALE, Risk, Score};
use crate::board::Square;
use crate::game::Color;

// The accumulator's units are the first layer's, so it needs no scaling on the way in.
const _: () = assert!(NetworkFile::ROW_SCALE / Head::POOLING == (1 << SIGNAL_BITS) as f32);
const QUERY_SHIFT: i32 = SIGNAL_BITS - (QUERY_SCALE as i32).ilog2() as i32;
/// Takes a sum of products of two activations to the first layer's units.
const PAIR_SHIFT: u32 = (NetworkFile::ROW_SCALE as u32).ilog2();
/// The bits after the point in the pair layer's query. A product of two activations is in `LOGIT`'s units already.
pub(super) const PAIR_QUERY_BITS: i32 = 8;
const MOST_PAIR_QUERY: i16 = 127 << (PAIR_QUERY_BITS - (SIGNAL_BITS - QUERY_SHIFT));
const _: () = assert!(NetworkFile::ROW_SCALE * NetworkFile::ROW_SCALE == LOGIT as f32);

pub(super) type Hidden = [i16; HIDDEN];

/// From twice `COLUMNS` inputs to 32 outputs: a layer, or half of a wide one.
struct Block<const COLUMNS: usize = 16> {
    columns: [Column; COLUMNS],
    biases: [i32; 32],
}

fn fixed_weight(weight: f32) -> i16 {
    (weight * (1 << WEIGHT_BITS) as f32).round() as i16
}

/// `shift` is the bits that will be dropped from the sum; half of that is added, so that dropping them rounds.
fn fixed_bias(bias: f32, shift: i32) -> i32 {
    ((bias * (1 << (WEIGHT_BITS + SIGNAL_BITS)) as f32) as i32).saturating_add(1 << shift >> 1)
}

impl<const COLUMNS: usize> Block<COLUMNS> {
    fn new<const IN: usize, const OUT: usize>(layer: &Dense<IN, OUT>, input: usize, output: usize, shift: i32) -> Self {
        let weight = |from: usize, to: usize| fixed_weight(layer.weights[input + from][output + to]);
        Self {
            columns: from_fn(|pair| Column(from_fn(|to| [weight(2 * pair, to), weight(2 * pair + 1, to)]))),
            biases: from_fn(|to| fixed_bias(layer.biases[output + to], shift)),
        }
    }

    #[inline(always)]
    fn sums(&self, kernels: Kernels, input: &[i16; 32]) -> [i32; 32] {
        kernels.accumulate(self.biases, &self.columns, input)
    }
}

/// One weighted sum of the second layer's output.
struct Output {
    weights: [i16; HIDDEN],
    bias: i32,
}

impl Output {
    fn new(weights: &[f32; HIDDEN], bias: f32) -> Self {
        Self { weights: weights.map(fixed_weight), bias: fixed_bias(bias, 0) }
    }

    #[inline(always)]
    fn points(&self, second: &Hidden) -> i32 {
        let mut sum = self.bias;
        for (&signal, &weight) in second.iter().zip(&self.weights) {
            sum = sum.wrapping_add(i32::from(signal) * i32::from(weight));
        }
        ((sum >> WEIGHT_BITS) * Score::PER_LOGIT as i32) >> SIGNAL_BITS
    }
}

/// A bias for each difference between two squares, on a grid 64 wide so that no two differences meet.
pub(super) struct OffsetBiases {
    by_difference: [i16; CENTRE + GRID],
    /// For when there is no such move.
    level: [i16; GRID],
}

const CENTRE: usize = 32 * 64 + 32;
const GRID: usize = 2 * Square::COUNT;

/// A square's place on that grid.
#[inline(always)]
pub(super) fn on_grid(square: Square) -> usize {
    (square.index() + (square.index() & !31)) % GRID
}

impl OffsetBiases {
    fn new(biases: &[f32; OFFSETS]) -> Self {
        let distance = |steps: usize| (steps % 64).abs_diff(32);
        let bias = |index| (biases[offset(distance(index), distance(index / 64))] * LOGIT as f32) as i16;
        Self { by_difference: from_fn(bias), level: [bias(CENTRE); GRID] }
    }

    /// The bias of each place on the grid after a move on `recent`.
    #[inline(always)]
    pub(super) fn after(&self, recent: Option<Square>) -> &[i16; GRID] {
        recent.and_then(|recent| self.by_difference[CENTRE - on_grid(recent)..].first_chunk()).unwrap_or(&self.level)
    }
}

pub(super) struct FixedHead {
    /// For the mover's view and the opponent's. The first one's biases are the whole layer's.
    first: [Block; 2],
    first_of_pairs: Block<{ PAIR_CHANNELS / 2 }>,
    second: Block,
    value: Output,
    risks: Option<[Output; 2]>,
    draw: Option<Output>,
    query: [Block; 2],
    pair_query: Block,
    pub(super) offsets: [OffsetBiases; 2],
}

impl FixedHead {
    pub(super) fn new(
        head: &Head,
        pairs: Option<&PairHead>,
        risks: Option<&RiskHead>,
        draw: Option<&DrawHead>,
    ) -> Self {
        let (mut first, pairs) = (head.first.clone(), pairs.unwrap_or(&PairHead::ZERO));
        add_scaled(&mut first.biases, &pairs.first.biases, 1.0);
        Self {
            first: [0, CHANNELS].map(|input| Block::new(&first, input, 0, WEIGHT_BITS)),
            first_of_pairs: Block::new(&pairs.first, 0, 0, WEIGHT_BITS),
            second: Block::new(&head.second, 0, 0, WEIGHT_BITS),
            value: Output::new(&head.value_weights, head.value_bias[0]),
            risks: risks.map(|risks| [0, 1].map(|side| Output::new(&risks.weights[side], risks.biases[side]))),
            draw: draw.map(|draw| Output::new(&draw.weights, draw.bias)),
            query: [0, CHANNELS].map(|output| Block::new(&head.query, 0, output, WEIGHT_BITS + QUERY_SHIFT)),
            pair_query: Block::new(&pairs.query, 0, 0, WEIGHT_BITS + SIGNAL_BITS - PAIR_QUERY_BITS),
            offsets: head.offsets.each_ref().map(OffsetBiases::new),
        }
    }

    /// The first layer's output, which the value and the policy share.
    #[inline(always)]
    pub(super) fn hidden(&self, kernels: Kernels, accumulator: &Accumulator, pairs: &PairSums, mover: Color) -> Hidden {
        let (views, order) = (accumulator.0.as_chunks().0, [mover as usize, mover.opponent() as usize]);
        let mut of_pairs = [0; 32];
        for (inputs, view) in of_pairs.as_chunks_mut::<{ PAIR_CHANNELS / 2 }>().0.iter_mut().zip(order) {
            for (input, sum) in inputs.iter_mut().zip(&pairs[view * PAIR_CHANNELS / 2..]) {
                *input = (sum >> PAIR_SHIFT).clamp(0, i16::MAX.into()) as i16;
            }
        }
        let sums = self.first[0].sums(kernels, &views[order[0]]);
        let sums = kernels.accumulate(sums, &self.first[1].columns, &views[order[1]]);
        kernels.narrow(kernels.accumulate(sums, &self.first_of_pairs.columns, &of_pairs), 0)
    }

    #[inline(always)]
    pub(super) fn outlook(&self, kernels: Kernels, hidden: &Hidden) -> Outlook {
        let second = kernels.narrow(self.second.sums(kernels, hidden), 0);
        let risk = match &self.risks {
            Some([fall, rise]) => Risk::from_outputs([fall.points(&second), rise.points(&second)]),
            None => Risk::default(),
        };
        Outlook { value: Score::estimate(self.value.points(&second)), risk }
    }

    /// The logit of a draw, in points. None without a draw head.
    pub(super) fn draw(&self, kernels: Kernels, hidden: &Hidden) -> Option<i32> {
        Some(self.draw.as_ref()?.points(&kernels.narrow(self.second.sums(kernels, hidden), 0)))
    }

    /// The row whose dot product with a cell's activation is its logit.
    #[inline(always)]
    pub(super) fn query(&self, kernels: Kernels, hidden: &Hidden, mover: Color) -> Embedding {
        let mut row = Embedding::default();
        for (view, bytes) in row.0.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
            let signals = kernels.narrow(self.query[view ^ mover as usize].sums(kernels, hidden), i16::MIN);
            for (byte, signal) in bytes.iter_mut().zip(signals) {
                *byte = (signal >> QUERY_SHIFT).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            }
        }
        row
    }

    /// The weights of a move's products in the pair layer.
    #[inline(always)]
    pub(super) fn pair_query(&self, kernels: Kernels, hidden: &Hidden, mover: Color) -> PairQuery {
        let (signals, mut query) = (kernels.narrow(self.pair_query.sums(kernels, hidden), i16::MIN), [[0; _]; _]);
        for (channel, weights) in query.iter_mut().enumerate() {
            for (couple, weight) in weights.iter_mut().enumerate() {
                let signal = signals[(2 * couple + channel) ^ (mover as usize * PAIR_CHANNELS)];
                *weight = (signal >> (SIGNAL_BITS - PAIR_QUERY_BITS)).clamp(-MOST_PAIR_QUERY, MOST_PAIR_QUERY);
            }
        }
        query
    }
}
