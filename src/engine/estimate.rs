//! The network's own view of positions, with no search.

use super::Engine;
use crate::board::Board;
use crate::eval::{Evaluator, LOGIT, Weights};
use crate::game::{Point, Position};

/// What the network makes of a position at a glance. It is trained on quiet positions, so it may miss a forced line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The expected result for the side to move, from 0 to 1.
    pub win_rate: f64,
    /// The chance of a draw between quick players; stronger ones draw more often. `win_rate` holds half of it, and the
    /// rest of that is the chance of a win. None from a network file older than version 4.
    pub draw_rate: Option<f64>,
    /// The legal moves near the stones, likeliest first, each with its chance of being the best. They sum to 1.
    pub policy: Vec<(Point, f64)>,
}

impl Engine {
    /// Asks the network about each position, with no search. A finished game gets its result, and no moves.
    ///
    /// ```
    /// use fivefold::{Engine, Position, Rule, Size};
    ///
    /// let position = Position::from_moves(Size::default(), Rule::Freestyle, "h8 a1 i9 a15")?;
    /// let estimates: Vec<_> = Engine::new().estimate([&position]).collect();
    /// assert!(estimates[0].win_rate > 0.5);
    /// assert!(estimates[0].draw_rate.is_some_and(|rate| rate < 0.2));
    /// assert!(position.legal_moves().contains(&estimates[0].policy[0].0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate<'a>(&self, positions: impl IntoIterator<Item = &'a Position>) -> impl Iterator<Item = Estimate> {
        positions.into_iter().map(|position| match position.outcome() {
            Some(outcome) => Estimate {
                win_rate: outcome.winner().map_or(0.5, |winner| f64::from(winner == position.to_move())),
                draw_rate: Some(outcome.winner().is_none().into()),
                policy: Vec::new(),
            },
            None => self.estimate_unfinished(position),
        })
    }

    fn estimate_unfinished(&self, position: &Position) -> Estimate {
        let weights = self.weights.clone().unwrap_or_else(|| Weights::built_in(position.rule()));
        let (mut evaluator, board) = (Evaluator::new(weights, self.kernels), Board::new(position));
        let (mut squares, mut logits) = (Vec::new(), Vec::new());
        for add_squares in [Board::add_candidates, Board::add_free_squares] {
            if squares.is_empty() {
                add_squares(&board, &mut squares);
                squares.retain(|square| position.is_legal(square.point(), position.to_move()));
            }
        }
        evaluator.policy(&board, &squares, &mut logits);
        let best = logits.iter().copied().max().unwrap_or_default();
        let odds = logits.iter().map(|&logit| (f64::from(logit - best) / f64::from(LOGIT)).exp());
        let total: f64 = odds.clone().sum();
        let mut policy: Vec<_> =
            squares.iter().zip(odds).map(|(square, odds)| (square.point(), odds / total)).collect();
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        let win_rate = evaluator.value(&board).win_rate();
        // The two heads may disagree, and must leave neither side a negative chance.
        let draw_rate = evaluator.draw_rate(&board).map(|rate| rate.min(2.0 * win_rate.min(1.0 - win_rate)));
        Estimate { win_rate, draw_rate, policy }
    }

    /// Whether its searches are worth a book's keeping.
    pub(crate) fn is_at_full_strength(&self) -> bool {
        self.strength == Self::FULL_STRENGTH && self.variety.is_none()
    }
}
