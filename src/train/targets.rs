//! What the network should say of a labelled position.

use super::game::{Step, Variation};
use crate::board::Square;
use crate::eval::Score;

/// The part of a step's target that comes from the next step's target, not from its own score.
const TD_LAMBDA: f32 = 0.85;
/// An alternative that may be as good as the best move gets this much of the best move's weight, and e times less for
/// each `POLICY_TEMPERATURE` points that it lies lower.
const ALTERNATIVE_WEIGHT: f32 = 0.3;
const POLICY_TEMPERATURE: f32 = 30.0;

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub(super) win_probability: f32,
    /// By the position's own search alone.
    pub(super) searched: f32,
    /// How the variation ended.
    pub(super) is_drawn: bool,
    /// The best move first, each with its weight. Empty if no move is better than another.
    pub(super) policy: Vec<(Square, f32)>,
}

impl Target {
    pub(super) fn of_step(step: &Step, win_probability: f32, is_drawn: bool) -> Self {
        let weight =
            |score: Score| ALTERNATIVE_WEIGHT * ((score - step.score).min(0) as f32 / POLICY_TEMPERATURE).exp();
        let alternatives = step.alternatives.iter().map(|&(square, score)| (square, weight(score)));
        // In a lost position one move is as good as another.
        let policy = [(step.best, 1.0)].into_iter().chain(alternatives).filter(|_| !step.score.is_loss()).collect();
        Self { win_probability, searched: step.score.win_rate() as f32, is_drawn, policy }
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
        let step = |played, score| Step { played, best: one, score, alternatives: Vec::new() };
        let level = |played| step(played, Score::DRAW);
        let steps = vec![level(one), level(other), level(one), level(one), step(one, Score::win_in(5))];
        let expected = [0.5, 0.5, 0.5 + TD_LAMBDA * TD_LAMBDA / 2.0, 0.5 - TD_LAMBDA / 2.0, 1.0];
        let found = win_probabilities(&Variation { opening: Vec::new(), steps });
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{found:?}");
    }
}
