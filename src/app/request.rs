//! What a page may ask, grouped by who may ask it.

use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::profile::SettingsChange;
use super::setup::{Player, Setup};
use super::wire::{Act, Cell, Side, as_text};
use crate::game::{Rule, Size};

pub(crate) const MAX_UPLOAD_BYTES: usize = 64 << 20;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Request {
    /// A request that stands only while its address does.
    For(Address, Box<Request>),
    Show(View),
    Attention(Attention),
    /// The only group that is open to a guest.
    Seat(SeatRequest),
    #[serde(alias = "table")]
    Game(GameRequest),
    Study(StudyRequest),
    /// Makes the engine move at once.
    Hurry,
    ResetTally,
    Settings(SettingsChange),
    StudyGame(u64),
    Export(Format),
    Backup,
    GameLink(u64),
    StudyLink,
}

/// What the user was looking at when making a request.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Address {
    pub(super) game: u64,
    pub(super) turn: Option<TurnId>,
    pub(super) player: Option<Player>,
}

/// The numbers of acts and of undos so far, which no other position of the same game shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnId(pub(super) usize, pub(super) u32);

/// Whether the user can see what the page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Attention {
    Looking,
    /// The tab is in the background.
    Away,
    /// The form for a new game covers the old one.
    SettingUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum View {
    Play,
    Study,
    /// One page of the list, from 0.
    Games(u16),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum SeatRequest {
    Act(Act),
    Undo,
    AllowUndo(bool),
    Resign,
    /// Where the pointer is, in fractions of cells.
    Pointer([f32; 2]),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum GameRequest {
    Start(Setup),
    /// The same terms again, and the same invitation.
    Restart,
    Redo,
    Hint,
    Pause(bool),
    Resume(u64),
    Delete(u64),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum StudyRequest {
    Blank {
        #[serde(with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        rule: Rule,
        #[serde(with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        size: Size,
    },
    Rule(
        #[serde(with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        Rule,
    ),
    /// One of a file's games, from 0.
    Game(usize),
    Play(Cell),
    /// Sets up a stone, or with no side lifts one.
    Put(Cell, Option<Side>),
    OtherSide,
    /// Goes to this depth of the line.
    Go(usize),
    /// Goes this many moves along the line.
    Step(isize),
    /// Goes to one of the alternatives at a depth.
    Branch(usize, usize),
    /// Goes to this depth of the line that was reviewed.
    GoReviewed(usize),
    Promote,
    Prune,
    Comment(String),
    Analyse(bool),
    Exclude(Cell),
    Solve,
    Review,
    Halt,
}

/// What the user says of a file being opened.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Upload {
    /// It is a backup, and not a record.
    pub(super) backup: bool,
    pub(super) pasted: bool,
    /// Overrides the record's own rule.
    pub(super) rule: Option<String>,
    /// Serves where the record stores none.
    pub(super) size: Option<String>,
    /// The depth to show, in place of the end.
    pub(super) at: Option<usize>,
}

impl Upload {
    /// The first line, and the file that follows it.
    pub(super) fn split(message: &[u8]) -> Result<(Self, &[u8]), Notice> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let upload = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(Notice::invalid)?;
        Ok((upload, parts.next().unwrap_or_default()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Format {
    Sgf,
    Psq,
    Pos,
}

impl Format {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Pos => "pos",
        }
    }
}
