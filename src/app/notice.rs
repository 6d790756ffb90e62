//! What the board tells a page in passing, mostly why it refused. The page has the words for each code.

use serde::Serialize;

use crate::book::BookError;
use crate::game::GameError;
use crate::game::opening::OpeningError;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", content = "detail", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Notice {
    Occupied(String),
    Forbidden(&'static str),
    GameOver,
    NotYourTurn,
    Paused,
    NothingToUndo,
    NoUndosLeft,
    UndoDeclined,
    NoFoul,
    ChooseFirst,
    OffCentre,
    OutsideSquare(u8),
    Mirrored(String),
    OfferedTwice(String),
    NotOffered,
    BoardTooSmall(usize),
    TooManyGames(usize),
    TooManyMoves(usize),
    NotAllowed,
    /// The request was for a game or a turn that has passed.
    Lapsed,
    /// With the reader's notes.
    Opened(Vec<String>),
    /// With the number of games added.
    Restored(usize),
    /// With the number of puzzles.
    PuzzlesOpened(usize),
    /// How many positions a `.db` held, and how many of them were new.
    Merged((u64, u64)),
    /// Where the damaged documents went.
    SetAside(Vec<String>),
    NoHint,
    EngineFailed,
    /// The rest give their cause in English.
    Invalid(String),
    Unreadable(String),
    NotABackup(String),
    NotPuzzles(String),
    NotSaved(String),
    Book(String),
}

impl Notice {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The cause in English, for the terminal.
    pub(super) fn cause(self) -> String {
        match self {
            Self::Invalid(cause) | Self::NotPuzzles(cause) | Self::Unreadable(cause) | Self::Book(cause) => cause,
            broken_rule => format!("it breaks the rules ({broken_rule:?})"),
        }
    }
}

impl From<GameError> for Notice {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Occupied(cell) => Self::Occupied(cell),
            other => Self::invalid(other),
        }
    }
}

impl From<BookError> for Notice {
    fn from(error: BookError) -> Self {
        Self::Book(error.to_string())
    }
}

impl From<OpeningError> for Notice {
    fn from(error: OpeningError) -> Self {
        match error {
            OpeningError::BoardTooSmall(rule) => Self::BoardTooSmall(rule.min_side()),
            OpeningError::OutOfTurn(_) => Self::ChooseFirst,
            OpeningError::OutsideSquare { side: 1, .. } => Self::OffCentre,
            OpeningError::OutsideSquare { side, .. } => Self::OutsideSquare(side),
            OpeningError::OfferedTwice(cell) => Self::OfferedTwice(cell),
            OpeningError::Mirrored(_, offered) => Self::Mirrored(offered),
            OpeningError::NotOffered(_) => Self::NotOffered,
            OpeningError::Game(error) => error.into(),
            other => Self::invalid(other),
        }
    }
}
