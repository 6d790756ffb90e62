//! Black's head and White's as a stretch of the optimiser's flat list of weights.

use std::marker::PhantomData;

use super::eigenbasis::Layer;
use crate::eval::head::Layers;

pub(super) struct HeadWeights<H> {
    /// Both colours use Black's weights, as the rules treat them alike.
    is_symmetric: bool,
    head_length: usize,
    head: PhantomData<H>,
}

impl<H: Layers> HeadWeights<H> {
    pub(super) fn new(is_symmetric: bool) -> Self {
        let mut head = H::ZERO;
        Self { is_symmetric, head_length: head.weights_mut().count(), head: PhantomData }
    }

    pub(super) fn length(&self) -> usize {
        2 * self.head_length
    }

    /// Those of `start`, or else `new_head`'s for both colours.
    pub(super) fn first(start: Option<&[H; 2]>, new_head: H) -> Vec<f32> {
        let mut heads = start.cloned().unwrap_or_else(|| [new_head.clone(), new_head]);
        heads.iter_mut().flat_map(H::weights_mut).map(|weight| *weight).collect()
    }

    /// The dense layers that training moves, if these weights begin at `first`.
    pub(super) fn layers(&self, first: usize) -> Vec<Layer> {
        let mut layers = Vec::new();
        for mover in 0..if self.is_symmetric { 1 } else { 2 } {
            let mut start = first + self.start_of(mover);
            for &(inputs, columns) in H::DENSE {
                let layer = Layer { start, rows: inputs + 1, columns };
                start = layer.range().end;
                layers.push(layer);
            }
        }
        layers
    }

    fn start_of(&self, mover: usize) -> usize {
        if self.is_symmetric { 0 } else { mover * self.head_length }
    }

    #[inline(always)]
    pub(super) fn expand(&self, weights: &[f32], heads: &mut [H; 2]) {
        for (mover, head) in heads.iter_mut().enumerate() {
            head.weights_mut().zip(&weights[self.start_of(mover)..]).for_each(|(weight, value)| *weight = *value);
        }
    }

    /// Moves the heads' gradient onto the weights, and leaves zeros in its place.
    #[inline(always)]
    pub(super) fn drain(&self, of_heads: &mut [H; 2], of_weights: &mut [f32]) {
        for (mover, head) in of_heads.iter_mut().enumerate() {
            let sums = &mut of_weights[self.start_of(mover)..];
            head.weights_mut().zip(sums).for_each(|(gradient, sum)| *sum += std::mem::take(gradient));
        }
    }
}
