//! What a host tells the board, and what the board asks of its host.

use serde::{Deserialize, Serialize};

use super::query::{Finding, Query};
use super::role::Pass;
use crate::time::Moment;

/// The host's number for a connected page.
pub(crate) type PageId = u64;

/// The time of an event.
#[derive(Clone, Copy)]
pub(crate) struct Now {
    /// For the game clocks, which a change of the system's date must not move.
    pub(crate) moment: Moment,
    /// Milliseconds since 1970.
    pub(crate) date: u64,
}

/// Each lane has an engine of its own, which answers one query at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Lane {
    Play,
    Study,
    Puzzle,
}

/// Ties findings to their query, so that those of an abandoned one are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub(crate) lane: Lane,
    pub(super) number: u64,
}

pub(crate) enum Event {
    Joined(PageId, Pass),
    /// A request as JSON.
    Asked(PageId, String),
    /// A line of JSON that says what the file is, then the file.
    Uploaded(PageId, Vec<u8>),
    Left(PageId),
    Found(Ticket, Finding),
    /// The time that `App::time_to_wake` gave has passed.
    Woke,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Effect {
    /// A message as JSON.
    Send(PageId, String),
    HangUp(PageId),
    /// Any query that is still running in the lane has been stopped.
    Search(Ticket, Query),
    /// Makes the lane's query give its best answer so far.
    Stop(Lane),
}
