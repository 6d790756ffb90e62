//! Scores for positions and priors for moves: from the network, or from patterns alone.

mod built_in;
pub(crate) mod features;
mod fixed_head;
mod frames;
pub(crate) mod head;
mod kernels;
mod network;
pub(crate) mod network_file;
mod pairs;
mod patterns;
mod risk;
mod row_tables;
mod score;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::Arc;

#[cfg(target_family = "wasm")]
pub(crate) use built_in::network_name;
pub(crate) use kernels::Kernels;
pub(crate) use network::Network;
use network::NetworkEvaluator;
use patterns::PatternEvaluator;
pub(crate) use risk::{Outlook, Risk};
pub(crate) use score::Score;

use crate::board::{Board, Cell, Square};

/// The difference between two moves' logits that makes one e times as likely as the other.
pub(crate) const LOGIT: i32 = 1024;
/// The channels of one colour's view of a cell.
pub(crate) const CHANNELS: usize = 32;
pub(crate) const WIDTH: usize = 2 * CHANNELS;
/// A row of the pair layer has this many channels that its cell adds in every direction, and as many again that a line
/// adds in its own. Channels meet in couples: 0 with 1, 2 with 3, and so on.
pub(crate) const PAIR_CHANNELS: usize = CHANNELS / 2;
/// Two cells of a line form a pair if they are at most this far apart.
pub(crate) const PAIR_REACH: usize = 3;
/// The highest activation in the pair layer, in a row's units: that of all of a cell's partners must fit in a byte,
/// and its products with them in 16 bits.
pub(crate) const MOST_PAIR_ACTIVATION: i8 = 36;
/// The units of a query, which with those of an activation make `LOGIT`.
pub(crate) const QUERY_SCALE: f32 = LOGIT as f32 / network_file::NetworkFile::ROW_SCALE;

/// What a caller adds to the policy's logit for each square.
pub(crate) type Bonuses = [i16; Square::COUNT];

/// What a search has learned of the moves, and how closely it wants them judged.
pub(crate) struct Advice<'a, F: Fn(&Cell) -> i32> {
    pub(crate) bonuses: &'a Bonuses,
    /// A move that lies further than this below the best goes without the pair layer's term and `by_cell`'s, since
    /// those are most of the work.
    pub(crate) reach: i32,
    /// Added to a move's logit.
    pub(crate) by_cell: F,
}

/// What an evaluator knows.
#[derive(Clone)]
pub(crate) enum Weights {
    Patterns,
    Network(Arc<Network>),
}

impl Weights {
    /// Names a network by the checksum in its file; 0 for the patterns.
    pub(crate) fn checksum(&self) -> u32 {
        if let Self::Network(network) = self { network.checksum } else { 0 }
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Patterns, Self::Patterns) => true,
            (Self::Network(one), Self::Network(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// Follows any board, and is quickest when the board has changed little since the last call.
pub(crate) enum Evaluator {
    Patterns(PatternEvaluator),
    Network(Box<NetworkEvaluator>),
}

impl Evaluator {
    pub(crate) fn new(weights: Weights, kernels: Kernels) -> Self {
        match weights {
            Weights::Patterns => Self::Patterns(PatternEvaluator::new()),
            Weights::Network(network) => Self::Network(Box::new(NetworkEvaluator::new(network, kernels))),
        }
    }

    pub(crate) fn outlook(&mut self, board: &Board) -> Outlook {
        match self {
            Self::Patterns(evaluator) => Outlook { value: evaluator.value(board), risk: Risk::default() },
            Self::Network(evaluator) => evaluator.outlook(board),
        }
    }

    pub(crate) fn value(&mut self, board: &Board) -> Score {
        self.outlook(board).value
    }

    /// The chance of a draw. None from weights with no draw head.
    pub(crate) fn draw_rate(&mut self, board: &Board) -> Option<f64> {
        let Self::Network(evaluator) = self else { return None };
        evaluator.draw(board).map(|points| Score::estimate(points).win_rate())
    }

    /// Appends a logit for each move.
    pub(crate) fn policy(&mut self, board: &Board, moves: &[Square], logits: &mut Vec<i32>) {
        self.advised_policy(board, moves, &Advice { bonuses: &[0; _], reach: i32::MAX, by_cell: |_| 0 }, logits);
    }

    pub(crate) fn advised_policy(
        &mut self,
        board: &Board,
        moves: &[Square],
        advice: &Advice<impl Fn(&Cell) -> i32>,
        logits: &mut Vec<i32>,
    ) {
        match self {
            Self::Patterns(evaluator) => evaluator.policy(board, moves, advice, logits),
            Self::Network(evaluator) => evaluator.policy(board, moves, advice, logits),
        }
    }
}
