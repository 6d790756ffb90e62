//! The risk head's loss: quantile regression on the value's errors.

use crate::eval::head::{HIDDEN, RiskHead, add_scaled, dot};

/// The part of the errors that should stay within the head's output.
const QUANTILE: f32 = 0.85;
/// This loss against the value's. It is small, as the two share their layers.
const WEIGHT: f32 = 0.03;
/// In logits. A forced result's error is infinite, and one to the other side has no logarithm.
const LEAST_ERROR: f32 = 0.02;
const MOST_ERROR: f32 = 50.0;

#[inline(always)]
pub(super) fn outputs(head: &RiskHead, second: &[f32; HIDDEN]) -> [f32; 2] {
    [dot(second, &head.weights[0]) + head.biases[0], dot(second, &head.weights[1]) + head.biases[1]]
}

/// Returns the weighted pinball loss, and adds its gradient to the head's and the second layer's. `error` is the
/// target's logit less the value's. It counts as fixed, or the value would lean towards what is easy to bound.
#[inline(always)]
pub(super) fn back_through(
    (head, of_head): (&RiskHead, &mut RiskHead),
    second: &[f32; HIDDEN],
    error: f32,
    of_second: &mut [f32; HIDDEN],
) -> f32 {
    let mut loss = 0.0;
    for (side, (output, error)) in outputs(head, second).into_iter().zip([-error, error]).enumerate() {
        let excess = output - error.clamp(LEAST_ERROR, MOST_ERROR).ln();
        let of_output = WEIGHT * (f32::from(excess > 0.0) - QUANTILE);
        of_head.biases[side] += of_output;
        add_scaled(&mut of_head.weights[side], second, of_output);
        add_scaled(of_second, &head.weights[side], of_output);
        loss += of_output * excess;
    }
    loss
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::head::Layers;

    #[test]
    fn descent_finds_the_quantile_of_the_falls_and_that_of_the_rises() {
        let mut head = RiskHead::ZERO;
        for _ in 0..400 {
            let mut gradient = RiskHead::ZERO;
            // Evenly from -4 to 6, so 15% lie below -2.5 and 15% above 4.5.
            for error in (0..200).map(|step| step as f32 / 20.0 - 4.0) {
                back_through((&head, &mut gradient), &[0.0; _], error, &mut [0.0; _]);
            }
            head.biases = [0, 1].map(|side| head.biases[side] - 0.05 * gradient.biases[side]);
        }
        let [fall, rise] = head.biases.map(f32::exp);
        assert!((fall - 2.5).abs() < 0.1 && (rise - 4.5).abs() < 0.1, "{fall}, {rise}");
    }
}
