//! Study with the engine: the best moves of a position, the review of a game, and puzzles.

mod analyst;
mod annotate;
mod diagram;
mod evaluation;
mod lines;
mod print;
pub(crate) mod puzzles;
mod review;
mod reviewer;
mod tally;
#[cfg(test)]
mod tests;
mod turns;
mod twins;

pub(crate) use annotate::lines_as_tree;
pub(crate) use diagram::diagram;
pub(crate) use evaluation::Evaluation;
pub(crate) use lines::{Analysis, outcome_at};
pub use review::Fault;
pub(crate) use review::{Review, ReviewedMove};
#[cfg_attr(not(feature = "web"), allow(unused_imports))]
pub(crate) use reviewer::{review, review_from};
pub(crate) use tally::{GameTally, Summary};
pub(crate) use twins::excluding_twins;

/// Why a position or a game could not be studied.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("the game has no moves to review")]
    NoMoves,
    #[error("the game ends at move {0}")]
    EndsEarlier(usize),
    #[error("the game has more than {} moves, the limit for a review", turns::MAX_MOVES)]
    TooLong,
    #[error("interrupted")]
    Stopped,
    #[error(transparent)]
    Game(#[from] crate::game::GameError),
    #[error(transparent)]
    Engine(#[from] crate::engine::EngineError),
}
