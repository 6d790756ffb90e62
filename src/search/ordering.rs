//! The order in which a node tries its moves, and how much of a surprise each would be as the best.

use crate::board::Square;
use crate::eval::LOGIT;

/// A move, and minus the logarithm of its probability of being the best, in the units of `LOGIT`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) square: Square,
    pub(super) surprise: i32,
}

const CERTAIN: u32 = 1 << 16;
/// Lists are padded to a multiple of this, so that their loops vectorise with no remainder.
const LANES: usize = 8;
const LEAST_LOGIT: i32 = -1 << 20;

/// `CERTAIN` times e to the minus `deficit`, by straight lines between the powers of two. Integers keep the search the
/// same on every machine.
#[inline(always)]
fn probability(deficit: i32) -> u32 {
    let halvings = (deficit.min(20 * LOGIT) * (256 * 1024 * 1000 / 693 / LOGIT)) as u32 / 1024;
    (CERTAIN - halvings % 256 * (CERTAIN / 512)) >> (halvings / 256 % 32)
}

/// The logarithm to base 2 of a positive number, in 256ths, by straight lines between the powers of two.
pub(super) fn log2(value: u32) -> i32 {
    let whole = value.ilog2();
    (256 * whole + (value << (31 - whole) >> 23 & 255)) as i32
}

/// Moves with their logits, handed out best first. Most nodes take only a few, so nothing is sorted ahead.
#[derive(Default)]
pub(super) struct MoveList {
    pub(super) squares: Vec<Square>,
    pub(super) logits: Vec<i32>,
    /// The logarithm of the sum of all the moves' odds.
    normaliser: i32,
    /// The last logit handed out.
    ceiling: i32,
}

impl MoveList {
    /// Call once the logits are final. From here on each has its square in the low bits, so no two are equal.
    #[inline(always)]
    pub(super) fn seal(&mut self) {
        for (logit, square) in self.logits.iter_mut().zip(&self.squares) {
            *logit = (*logit).clamp(LEAST_LOGIT, -LEAST_LOGIT - 1) << Square::BITS | square.index() as i32;
        }
        self.logits.extend([i32::MIN; LANES]);
        self.logits.truncate(self.squares.len().next_multiple_of(LANES));
        self.ceiling = i32::MAX;
        let (top, mut sums) = (self.best_left() >> Square::BITS, [0; LANES]);
        for logits in self.logits.as_chunks::<LANES>().0 {
            for (sum, logit) in sums.iter_mut().zip(logits) {
                *sum += probability(top - (logit >> Square::BITS));
            }
        }
        let sum = sums.iter().sum::<u32>().max(CERTAIN);
        self.normaliser = top + (log2(sum) - log2(CERTAIN)) * (LOGIT * 693 / 1000) / 256;
    }

    #[inline(always)]
    fn best_left(&self) -> i32 {
        let mut best = [i32::MIN; LANES];
        for logits in self.logits.as_chunks::<LANES>().0 {
            for (best, &logit) in best.iter_mut().zip(logits) {
                *best = (*best).max(if logit < self.ceiling { logit } else { i32::MIN });
            }
        }
        best.into_iter().fold(i32::MIN, i32::max)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Choice> {
        let best = self.best_left();
        self.ceiling = best;
        let surprise = self.normaliser - (best >> Square::BITS);
        (best > i32::MIN).then_some(Choice { square: Square::from_index(best as usize), surprise })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_best_first_with_the_surprise_of_their_softmax() {
        let logits = [0.0, 2.0, -1.0, 1.5_f64];
        let mut list = MoveList::default();
        list.squares.extend((0..4).map(Square::from_index));
        list.logits.extend(logits.map(|logit| (logit * f64::from(LOGIT)) as i32));
        list.seal();
        let normaliser = logits.iter().map(|logit| logit.exp()).sum::<f64>().ln();
        for index in [1, 3, 0, 2] {
            let choice = list.next().unwrap();
            assert_eq!(choice.square.index(), index);
            assert!((f64::from(choice.surprise) / f64::from(LOGIT) - (normaliser - logits[index])).abs() < 0.1);
        }
        assert!(list.next().is_none());
    }
}
