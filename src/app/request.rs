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
    Comment(Draft),
    Puzzle(PuzzleRequest),
    StudyPuzzle,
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
    Puzzle,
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
    /// Plays the review's better move in place of the one on the board.
    TryBetter,
    /// For the node on the board. [`Request::Comment`] names its node.
    Comment(String),
    /// An empty text removes the label.
    Label(Cell, String),
    Mark(Cell, Option<Shape>),
    Undo,
    Redo,
    Analyse(bool),
    /// Deletes the book's moves from this position.
    ForgetMoves,
    Exclude(Cell),
    Solve,
    Review,
    Halt,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PuzzleRequest {
    Play(Cell),
    /// The last attack, with its defence.
    TakeBack,
    Hint,
    /// Starts this puzzle, counted from 0.
    Go(usize),
    /// Goes to the next unsolved one.
    Next,
    BuiltIn,
}

/// A comment as it was typed, and the node that it was typed for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Draft {
    pub(super) node: NodeAddress,
    pub(super) text: String,
}

/// The turns that lead to a node of the study, and a checksum of the moves that they led along.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NodeAddress(pub(super) Vec<usize>, pub(super) u32);

/// SGF's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Shape {
    Cross,
    Triangle,
    Circle,
    Square,
}

impl Shape {
    pub(super) const ALL: [Self; 4] = [Self::Cross, Self::Triangle, Self::Circle, Self::Square];

    pub(super) fn property(self) -> &'static str {
        ["MA", "TR", "CR", "SQ"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Content {
    #[default]
    Record,
    Backup,
    /// A `.db`.
    Book,
    Puzzles,
}

/// What the user says of a file being opened.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Upload {
    pub(super) content: Content,
    pub(super) pasted: bool,
    /// The study's rule and size serve where the record stores none.
    pub(super) like_study: bool,
    /// A label of the Encoding Standard, for a file that names none.
    pub(super) encoding: Option<String>,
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

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Format {
    Sgf,
    Psq,
    Pos,
    /// With the code page of its texts, or else one that holds them.
    Lib(Option<String>),
    Sav,
    Svg,
    /// The whole book.
    Db,
}
