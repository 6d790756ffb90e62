//! What the network should say of a labelled position.

use super::game::{Step, Variation};
use crate::board::Square;
use crate::eval::Score;
use crate::search::InnerLabel;

/// The part of a step's target that comes from the next step's target, not from its own score.
const TD_LAMBDA: f32 = 0.7;
/// An alternative that may be as good as the best move gets this much of the best move's weight, and e times less for
/// each `POLICY_TEMPERATURE` points that it lies lower.
const ALTERNATIVE_WEIGHT: f32 = 0.3;
const POLICY_TEMPERATURE: f32 = 30.0;
/// An inner label's weight against a step's.
const INNER_WEIGHT: f32 = 0.1;
const INNER_POLICY_WEIGHT: f32 = 0.3;
/// How sharply the chance of reaching beta rises with the value, for each logit.
const INNER_SHARPNESS: f32 = 2.5;

/// The loss is `weight` times the cross-entropy between `probability` and the sigmoid of
/// `sharpness * (logit - threshold)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ValueTarget {
    pub(super) probability: f32,
    pub(super) threshold: f32,
    pub(super) sharpness: f32,
    pub(super) weight: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub(super) value: ValueTarget,
    /// The best move first, each with its weight. Empty if no move is better than another.
    pub(super) policy: Vec<(Square, f32)>,
    pub(super) policy_weight: f32,
    /// Only the steps' losses are reported, so that figures from any games can be compared.
    pub(super) is_step: bool,
}

impl Target {
    pub(super) fn of_step(step: &Step, win_probability: f32) -> Self {
        let weight =
            |score: Score| ALTERNATIVE_WEIGHT * ((score - step.score).min(0) as f32 / POLICY_TEMPERATURE).exp();
        let alternatives = step.alternatives.iter().map(|&(square, score)| (square, weight(score)));
        // In a lost position one move is as good as another.
        let policy = [(step.best, 1.0)].into_iter().chain(alternatives).filter(|_| !step.score.is_loss()).collect();
        let value = ValueTarget { probability: win_probability, threshold: 0.0, sharpness: 1.0, weight: 1.0 };
        Self { value, policy, policy_weight: 1.0, is_step: true }
    }

    /// A null window tells only whether the value reaches beta, so that is what the network must predict. It matters
    /// less the more lopsided the game is. A move that cut off is not known to be the best, unless it wins.
    pub(super) fn of_inner(label: &InnerLabel) -> Self {
        let at_beta = label.beta.win_rate() as f32;
        let value = ValueTarget {
            probability: f32::from(label.score >= label.beta),
            threshold: (label.beta - Score::DRAW) as f32 / Score::PER_LOGIT,
            sharpness: INNER_SHARPNESS,
            weight: INNER_WEIGHT * 4.0 * at_beta * (1.0 - at_beta) / INNER_SHARPNESS,
        };
        let policy = label.best.filter(|_| label.score.is_win()).map(|square| (square, 1.0)).into_iter().collect();
        Self { value, policy, policy_weight: INNER_POLICY_WEIGHT, is_step: false }
    }
}

/// TD(λ): each step's score, blended with what came after it for as long as the best moves were played.
pub(super) fn win_probabilities(variation: &Variation) -> Vec<f32> {
    let mut next = 0.5;
    let backwards = variation.steps.iter().rev().map(|step| {
        let own = step.score.win_rate() as f32;
        let weight = if step.played == step.best && !step.score.is_forced() { TD_LAMBDA } else { 0.0 };
        next = own + weight * (1.0 - next - own);
        next
    });
    let mut probabilities: Vec<_> = backwards.collect();
    probabilities.reverse();
    probabilities
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_reaches_back_only_to_the_last_exploring_move() {
        let [one, other] = [0, 1].map(Square::from_index);
        let step = |played, score| Step { played, best: one, score, alternatives: Vec::new(), inner: Vec::new() };
        let level = |played| step(played, Score::DRAW);
        let steps = vec![level(one), level(other), level(one), level(one), step(one, Score::win_in(5))];
        let expected = [0.5, 0.5, 0.5 + TD_LAMBDA * TD_LAMBDA / 2.0, 0.5 - TD_LAMBDA / 2.0, 1.0];
        let found = win_probabilities(&Variation { opening: Vec::new(), steps });
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{found:?}");
    }
}
