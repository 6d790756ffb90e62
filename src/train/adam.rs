//! The optimiser: Adam, with decoupled weight decay.

use std::ops::Range;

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
}

impl Adam {
    pub(super) fn new(weights: Vec<f32>) -> Self {
        Self { steps: 0, means: vec![0.0; weights.len()], squares: vec![0.0; weights.len()], weights }
    }

    /// Takes on those of `all` that come after its own weights.
    pub(super) fn extended(mut self, all: &[f32]) -> Self {
        self.weights.extend(&all[self.weights.len()..]);
        self.means.resize(all.len(), 0.0);
        self.squares.resize(all.len(), 0.0);
        self
    }

    /// `gradients` are sums over `examples`. It leaves zeros in their place.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        gradients: &mut [f32],
        examples: usize,
        sections: &[(Range<usize>, Hyperparameters)],
    ) {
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
            for ((weight, gradient), (mean, square)) in moved.zip(state) {
                let gradient = std::mem::take(gradient) * per_example;
                *mean = BETA1 * *mean + (1.0 - BETA1) * gradient + FLOOR;
                *square = BETA2 * *square + (1.0 - BETA2) * gradient * gradient + FLOOR;
                *weight = kept * *weight - stride * *mean / ((*square * square_scale).sqrt() + settings.epsilon);
            }
        }
    }
}
