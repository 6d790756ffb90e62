//! One error for all that is not a search.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::EngineError;
use crate::game::GameError;

/// Why a record, proof, review or book could not be had. Each message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size, rule, cell or move was refused.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A search could not be made.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The system could not open, read or write a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A record can't be read, written in the format, or reviewed.
    #[error("{0}")]
    Record(String),
    /// A position can't be solved, or a proof does not hold.
    #[error("{0}")]
    Proof(String),
    /// A book can't be opened, read or changed.
    #[error("{0}")]
    Book(String),
}

impl Error {
    pub(super) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }

    pub(super) fn record(cause: impl Display) -> Self {
        Self::Record(cause.to_string())
    }

    pub(super) fn proof(cause: impl Display) -> Self {
        Self::Proof(cause.to_string())
    }

    /// With the whole chain of causes.
    pub(super) fn book(cause: impl Display) -> Self {
        Self::Book(format!("{cause:#}"))
    }
}
