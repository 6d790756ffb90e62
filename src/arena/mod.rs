//! Matches and tournaments between Gomocup engines, each a child process.

mod child;
mod engine_config;
mod files;
mod folder;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod game;
mod launch;
mod manifest;
mod notes;
mod os;
mod pool;
mod process;
mod report;
mod result;
mod roll_call;
mod runner;
mod schedule;
mod settings;
mod standings;
mod statistics;
mod suite;
mod time_control;
mod transcript;
mod tune;
mod warnings;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use engine_config::EngineConfig;
pub(crate) use folder::merge;
pub(crate) use launch::is_built_in_engine;
pub(crate) use runner::{Match, RunOptions};
pub(crate) use settings::{MatchSettings, TournamentKind};
pub(crate) use standings::Standings;
pub(crate) use statistics::Sprt;
pub(crate) use suite::{OpeningSuite, Recipe, read_playable};
pub(crate) use time_control::TimeControl;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use tune::fuzz_tune_folder;
pub(crate) use tune::{TunePlan, TuneRequest, TuneSummary, Tuner, parameter_table, tune_report};

/// Why a match could not be played or reported. What an engine does in a game is never an error.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{0}")]
    Setting(String),
    #[error("cannot start `{command}`: {cause}")]
    Start { command: String, cause: String },
    #[error("`{command}` refuses a setting: {message}")]
    Refused { command: String, message: String },
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: String },
    #[error("{} holds a run with other settings: {differences}", folder.display())]
    OtherSettings { folder: PathBuf, differences: String },
}

impl ArenaError {
    fn refused(config: &EngineConfig, message: String) -> Self {
        Self::Refused { command: config.command.clone(), message }
    }

    fn reading(path: &Path, cause: impl ToString) -> Self {
        Self::File { action: "read", path: path.to_owned(), cause: cause.to_string() }
    }

    fn writing(path: &Path, cause: io::Error) -> Self {
        Self::File { action: "write", path: path.to_owned(), cause: cause.to_string() }
    }
}
