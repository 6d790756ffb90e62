//! The dense layers that turn the accumulator into a value and a policy query.

use super::features::OFFSETS;
use super::{PAIR_CHANNELS, WIDTH};

pub(crate) const HIDDEN: usize = 32;

/// A fully connected layer, stored input by input so that its sums vectorise in a fixed order.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(32))]
pub(crate) struct Dense<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[f32; OUT]; IN],
    pub(crate) biases: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    const ZERO: Self = Self { weights: [[0.0; OUT]; IN], biases: [0.0; OUT] };

    /// Even and odd inputs have their own sums, so that one addition need not wait for the last.
    #[inline(always)]
    pub(crate) fn apply(&self, input: &[f32; IN]) -> [f32; OUT] {
        let (mut even, mut odd) = (self.biases, [0.0; OUT]);
        for (rows, values) in self.weights.as_chunks::<2>().0.iter().zip(input.as_chunks::<2>().0) {
            add_scaled(&mut even, &rows[0], values[0]);
            add_scaled(&mut odd, &rows[1], values[1]);
        }
        add_scaled(&mut even, &odd, 1.0);
        even
    }

    fn parts_mut(&mut self) -> [&mut [f32]; 2] {
        [self.weights.as_flattened_mut(), &mut self.biases]
    }
}

/// Reads all before it writes any: once inlined, the arrays are not known to be apart, and would not be vectorised.
#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], scale: f32) {
    const { assert!(N.is_multiple_of(8)) };
    for (sum, row) in sum.as_chunks_mut::<8>().0.iter_mut().zip(row.as_chunks::<8>().0) {
        let (mut lanes, row) = (*sum, *row);
        for lane in 0..8 {
            lanes[lane] += row[lane] * scale;
        }
        *sum = lanes;
    }
}

/// Summed in eight lanes, in the same order on every processor.
#[inline(always)]
pub(crate) fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    // Seeing the sum below, the compiler would at times do the whole loop one lane at a time.
    let lanes = std::hint::black_box(lanes);
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
pub(crate) fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// Some dense layers.
pub(crate) trait Layers: Clone {
    const ZERO: Self;
    /// The inputs and outputs of each layer that the weights begin with, where its biases follow its weights.
    const DENSE: &[(usize, usize)];

    /// Every weight, in the order of the network file.
    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32>;
}

/// The layers for one side to move. Inputs and queries hold the mover's channels first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Head {
    pub(crate) first: Dense<WIDTH, HIDDEN>,
    pub(crate) second: Dense<HIDDEN, HIDDEN>,
    pub(crate) value_weights: [f32; HIDDEN],
    pub(crate) value_bias: [f32; 1],
    /// From the first layer's output to the vector whose product with a cell's activation is its logit.
    pub(crate) query: Dense<HIDDEN, WIDTH>,
    /// Added to a move's logit for its offset from each of the last two moves.
    pub(crate) offsets: [[f32; OFFSETS]; 2],
}

impl Head {
    /// Scales the sum of the cells' activations to the size that the first layer takes.
    pub(crate) const POOLING: f32 = 1.0 / 32.0;

    /// The logit of the mover's chances, from the second layer's output.
    #[inline(always)]
    pub(crate) fn value(&self, second: &[f32; HIDDEN]) -> f32 {
        dot(second, &self.value_weights) + self.value_bias[0]
    }
}

impl Layers for Head {
    const ZERO: Self = Self {
        first: Dense::ZERO,
        second: Dense::ZERO,
        value_weights: [0.0; HIDDEN],
        value_bias: [0.0],
        query: Dense::ZERO,
        offsets: [[0.0; OFFSETS]; 2],
    };
    const DENSE: &[(usize, usize)] = &[(WIDTH, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, 1), (HIDDEN, WIDTH)];

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let value = [self.value_weights.as_mut_slice(), &mut self.value_bias];
        let layers = [self.first.parts_mut(), self.second.parts_mut(), value, self.query.parts_mut()];
        layers.into_iter().flatten().chain([self.offsets.as_flattened_mut()]).flatten()
    }
}

/// What the pair layer adds to a [`Head`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PairHead {
    /// Takes each view's sum for each couple of channels, and adds to the first layer's sums.
    pub(crate) first: Dense<PAIR_CHANNELS, HIDDEN>,
    /// Weighs the products of a move's cell with its partners, channel by channel.
    pub(crate) query: Dense<HIDDEN, { 2 * PAIR_CHANNELS }>,
}

impl Layers for PairHead {
    const ZERO: Self = Self { first: Dense::ZERO, query: Dense::ZERO };
    const DENSE: &[(usize, usize)] = &[(PAIR_CHANNELS, HIDDEN), (HIDDEN, 2 * PAIR_CHANNELS)];

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        [self.first.parts_mut(), self.query.parts_mut()].into_iter().flatten().flatten()
    }
}

/// Reads the second layer's output, as the value does. Each of its outputs is the logarithm of a number of logits: how
/// far a search may take the value down, and how far up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RiskHead {
    pub(crate) weights: [[f32; HIDDEN]; 2],
    pub(crate) biases: [f32; 2],
}

impl Layers for RiskHead {
    const ZERO: Self = Self { weights: [[0.0; HIDDEN]; 2], biases: [0.0; 2] };
    const DENSE: &[(usize, usize)] = &[];

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.as_flattened_mut().iter_mut().chain(&mut self.biases)
    }
}

/// Reads the second layer's output too, and gives the logit of a draw.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawHead {
    pub(crate) weights: [f32; HIDDEN],
    pub(crate) bias: f32,
}

impl DrawHead {
    #[inline(always)]
    pub(crate) fn logit(&self, second: &[f32; HIDDEN]) -> f32 {
        dot(second, &self.weights) + self.bias
    }
}

impl Layers for DrawHead {
    const ZERO: Self = Self { weights: [0.0; HIDDEN], bias: 0.0 };
    const DENSE: &[(usize, usize)] = &[];

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain([&mut self.bias])
    }
}
