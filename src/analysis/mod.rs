//! Study with the engine: the best moves of a position and the review of a game, as text, JSON and SGF.

mod annotate;
mod diagram;
mod evaluation;
mod lines;
mod print;
mod review;

pub(crate) use diagram::diagram;
pub(crate) use evaluation::Evaluation;
pub(crate) use lines::{Analysis, outcome_at};
pub(crate) use review::{Fault, Review, ReviewedMove, review};

/// Why a position or a game could not be studied.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("the game has no moves to review")]
    NoMoves,
    #[error("the game has more than {} moves, the limit for a review", review::MAX_MOVES)]
    TooLong,
    #[error(transparent)]
    Game(#[from] crate::game::GameError),
    #[error(transparent)]
    Engine(#[from] crate::engine::EngineError),
}
