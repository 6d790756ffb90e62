//! The policy's softmax over one example's moves, and its errors.

use super::losses::Losses;

/// The policy's loss against the value's, given the win probabilities of the value and of the search. It averages 0.08.
///
/// A search loses little by pruning a move that only holds the value, and much by pruning one that beats it. So a
/// position counts mostly by what its best move gained, and otherwise by how open the game is.
pub(super) fn weight(predicted: f32, searched: f32) -> f32 {
    0.0025 + 0.1 * predicted * (1.0 - predicted) + (searched - predicted).max(0.0)
}

/// `e` to a power from -80 to 0, within 1e-5, in a form that vectorises.
#[inline(always)]
fn exp(power: f32) -> f32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    let exponent = (if power > -80.0 { power } else { -80.0 }) * std::f32::consts::LOG2_E;
    let rounded = exponent + ROUNDER;
    let rest = (exponent - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Returns the cross-entropy of the logits with the targets, which are indices and probabilities, the best move's first.
/// Leaves each logit's gradient in `errors`.
#[inline(always)]
pub(super) fn judge(logits: &[f32], targets: &[(usize, f32)], errors: &mut Vec<f32>, losses: &mut Losses) -> f32 {
    let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
    errors.resize(logits.len(), 0.0);
    for (odds, logit) in errors.iter_mut().zip(logits) {
        *odds = exp(logit - top);
    }
    let sum: f32 = errors.iter().sum();
    errors.iter_mut().for_each(|odds| *odds *= sum.recip());
    let (normaliser, best, mut loss) = (top + sum.ln(), logits[targets[0].0], 0.0);
    for &(index, probability) in targets {
        errors[index] -= probability;
        loss += probability * (normaliser - logits[index]);
    }
    (losses.policies, losses.policy, losses.best_first) = (1, (normaliser - best).into(), (best == top).into());
    loss
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_discovery_counts_most_and_a_decided_game_least() {
        let [discovery, quiet, setback, won] =
            [(0.5, 1.0), (0.5, 0.5), (0.5, 0.1), (1.0, 1.0)].map(|(a, b)| weight(a, b));
        assert!(discovery > 10.0 * quiet && quiet == setback && quiet > 10.0 * won && won > 0.0);
    }
}
