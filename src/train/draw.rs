//! The draw head's loss: the cross-entropy with whether the game was drawn.

use super::losses::probability;
use crate::eval::head::{DrawHead, HIDDEN, add_scaled};

/// This loss against the value's.
pub(super) const WEIGHT: f32 = 0.1;
/// A new head expects one draw in eight games.
pub(super) const FIRST_HEAD: DrawHead = DrawHead { weights: [0.0; HIDDEN], bias: -2.0 };

/// Adds the weighted loss's gradient to the head's and the second layer's.
#[inline(always)]
pub(super) fn back_through(
    (head, of_head): (&DrawHead, &mut DrawHead),
    second: &[f32; HIDDEN],
    is_drawn: bool,
    of_second: &mut [f32; HIDDEN],
) {
    let of_logit = WEIGHT * (probability(head.logit(second)) - f32::from(is_drawn));
    of_head.bias += of_logit;
    add_scaled(&mut of_head.weights, second, of_logit);
    add_scaled(of_second, &head.weights, of_logit);
}
