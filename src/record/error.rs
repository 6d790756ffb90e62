//! Why a record was refused, and where.

use std::fmt;

/// Shown as `game.psq: line 7: h8 is occupied`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct RecordError(String);

impl RecordError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    /// Puts a wider place, such as the file's name, before the message.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        self.within(format_args!("line {number}"))
    }
}

impl From<crate::game::GameError> for RecordError {
    fn from(cause: crate::game::GameError) -> Self {
        Self::new(excerpt(&cause.to_string(), 200))
    }
}

/// The start of a piece of input in backquotes, safe to print on a terminal.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text, 30))
}

fn excerpt(text: &str, length: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { '?' } else { letter });
    let start: String = letters.by_ref().take(length).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
