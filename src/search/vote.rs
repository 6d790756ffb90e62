//! The threads' vote on the move to play.

use std::cmp::Reverse;

use super::Depth;
use crate::board::Square;
use crate::eval::Score;

/// The weight of the thread with the lowest score, in points.
const LEAST_WEIGHT: i32 = 40;

/// One thread's result.
pub(super) struct Ballot {
    pub(super) square: Square,
    pub(super) score: Score,
    pub(super) depth: Depth,
}

/// A proof comes first, as it holds at any depth. Otherwise each thread backs its move by its depth and its score, and
/// the deepest thread of the winning move speaks for it. A tie goes to the earlier.
pub(super) fn winner(ballots: &[Ballot]) -> usize {
    let least = ballots.iter().map(|ballot| ballot.score).min().unwrap_or_default();
    let weight = |ballot: &Ballot| i64::from(ballot.score - least + LEAST_WEIGHT) * i64::from(ballot.depth);
    let merit = |&index: &usize| {
        let Ballot { square, score, depth } = ballots[index];
        let votes: i64 = ballots.iter().filter(|other| other.square == square).map(weight).sum();
        (score.is_win().then_some(score), score.is_loss().then_some(depth), votes, depth, Reverse(index))
    };
    (0..ballots.len()).max_by_key(merit).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner_of(ballots: &[(usize, Score, Depth)]) -> usize {
        let ballot = |&(square, score, depth)| Ballot { square: Square::from_index(square), score, depth };
        winner(&ballots.iter().map(ballot).collect::<Vec<_>>())
    }

    #[test]
    fn a_majority_beats_a_little_more_depth_and_a_proof_beats_both() {
        let level = Score::DRAW;
        assert_eq!(winner_of(&[(1, level, 12), (2, level, 10), (2, level, 11)]), 2);
        assert_eq!(winner_of(&[(1, level, 12), (2, level, 12)]), 0);
        assert_eq!(winner_of(&[(1, level, 12), (2, Score::win_in(9), 3), (1, Score::win_in(11), 20)]), 1);
        assert_eq!(winner_of(&[(1, level, 12), (2, Score::loss_in(30), 11), (1, level, 12)]), 1);
    }
}
