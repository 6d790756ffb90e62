//! The draw head's loss: the cross-entropy with whether the game was drawn.

use super::losses::{cross_entropy, probability};
use crate::eval::head::{DrawHead, HIDDEN, add_scaled};

/// This loss against the value's.
const WEIGHT: f32 = 0.1;
/// A new head expects one draw in eight games.
pub(super) const FIRST_HEAD: DrawHead = DrawHead { weights: [0.0; HIDDEN], bias: -2.0 };

/// Returns the weighted loss, and adds its gradient to the head's and the second layer's.
#[inline(always)]
pub(super) fn back_through(
    (head, of_head): (&DrawHead, &mut DrawHead),
    second: &[f32; HIDDEN],
    is_drawn: bool,
    of_second: &mut [f32; HIDDEN],
) -> f32 {
    let logit = head.logit(second);
    let of_logit = WEIGHT * (probability(logit) - f32::from(is_drawn));
    of_head.bias += of_logit;
    add_scaled(&mut of_head.weights, second, of_logit);
    add_scaled(of_second, &head.weights, of_logit);
    WEIGHT * cross_entropy(logit, is_drawn.into())
}
