//! The optimiser: Adam, with decoupled weight decay, and in its own bases for each dense layer.

use std::ops::Range;

use super::eigenbasis::Layer;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;

/// How one section of the weights moves.
#[derive(Clone, Copy)]
pub(super) struct Hyperparameters {
    pub(super) rate: f32,
    pub(super) decay: f32,
    /// Gradients well below this move a weight in proportion, so a row that is seldom seen learns slowly.
    pub(super) epsilon: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Adam {
    pub(super) steps: u64,
    pub(super) weights: Vec<f32>,
    pub(super) means: Vec<f32>,
    pub(super) squares: Vec<f32>,
    /// Each dense layer's, in turn. Its means and squares are in those bases.
    pub(super) bases: Vec<f32>,
}

impl Adam {
    pub(super) fn new(weights: Vec<f32>, layers: &[Layer]) -> Self {
        let (zeros, bases) = (vec![0.0; weights.len()], layers.iter().flat_map(Layer::first_bases).collect());
        Self { steps: 0, means: zeros.clone(), squares: zeros, weights, bases }
    }

    /// Takes from `new` what an older checkpoint lacks.
    pub(super) fn extended(mut self, new: &Self) -> Self {
        self.weights.extend(&new.weights[self.weights.len()..]);
        self.means.resize(new.weights.len(), 0.0);
        self.squares.resize(new.weights.len(), 0.0);
        self.bases.extend(&new.bases[self.bases.len()..]);
        self
    }

    /// `gradients` are sums over `examples`. It leaves zeros in their place.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        gradients: &mut [f32],
        examples: usize,
        sections: &[(Range<usize>, Hyperparameters)],
        layers: &[Layer],
    ) {
        let mut bases = self.bases.as_mut_slice();
        for layer in layers {
            let own = bases.split_off_mut(..layer.bases_length()).expect("each layer has bases");
            layer.turn(&mut gradients[layer.range()], own, self.steps);
        }
        self.scale(gradients, examples, sections);
        let mut bases = self.bases.as_slice();
        for layer in layers {
            let own = bases.split_off(..layer.bases_length()).expect("each layer has bases");
            layer.turn_back(&mut gradients[layer.range()], own);
        }
        self.weights.iter_mut().zip(gradients).for_each(|(weight, change)| *weight -= std::mem::take(change));
    }

    /// Decays the weights, and replaces each gradient with how far to move against it.
    #[inline(always)]
    fn scale(&mut self, gradients: &mut [f32], examples: usize, sections: &[(Range<usize>, Hyperparameters)]) {
        /// Keeps unused weights' statistics from fading into subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-24;
        self.steps += 1;
        let bias_correction = |beta: f32| 1.0 - beta.powi(self.steps.min(1 << 20) as i32);
        let (mean_share, square_scale) = (bias_correction(BETA1), bias_correction(BETA2).recip());
        let per_example = (examples as f32).recip();
        for (section, settings) in sections {
            let (stride, kept) = (settings.rate / mean_share, 1.0 - settings.rate * settings.decay);
            let state = self.means[section.clone()].iter_mut().zip(&mut self.squares[section.clone()]);
            let moved = self.weights[section.clone()].iter_mut().zip(&mut gradients[section.clone()]);
            for ((weight, sum), (mean, square)) in moved.zip(state) {
                let gradient = *sum * per_example;
                *mean = BETA1 * *mean + (1.0 - BETA1) * gradient + FLOOR;
                *square = BETA2 * *square + (1.0 - BETA2) * gradient * gradient + FLOOR;
                *sum = stride * *mean / ((*square * square_scale).sqrt() + settings.epsilon);
                *weight *= kept;
            }
        }
    }
}
