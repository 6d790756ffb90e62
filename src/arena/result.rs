//! A finished game, as it is counted and stored. Pairs of values are Black's, then White's.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameSummary {
    /// From 1, in the schedule's order.
    pub(super) number: u64,
    /// Indices into the match's engines.
    pub(super) engines: [usize; 2],
    /// 2 for a win and 1 for a draw.
    pub(super) half_points: [u8; 2],
    pub(super) ending: Termination,
    /// The ending in words.
    pub(super) reason: String,
    pub(super) stones: usize,
    pub(super) time: [TimeUse; 2],
    pub(super) peak_memory_bytes: [u64; 2],
    pub(super) announced_win: [bool; 2],
}

impl GameSummary {
    pub(super) fn winner(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.half_points[color as usize] == 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Termination {
    Five,
    /// No forfeit: forcing Black onto a forbidden cell is one of White's ways to win.
    Foul,
    FullBoard,
    StoneLimit,
    Forfeit(ForfeitKind),
}

/// The ways to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ForfeitKind {
    Crash,
    Time,
    Flood,
    Memory,
    IllegalMove,
    /// `ERROR` or `UNKNOWN` to a command that the game needs.
    Refusal,
}

impl fmt::Display for ForfeitKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Crash => "crash",
            Self::Time => "time",
            Self::Flood => "flood",
            Self::Memory => "memory",
            Self::IllegalMove => "illegal move",
            Self::Refusal => "refusal",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TimeUse {
    pub(super) moves: u64,
    pub(super) total_us: u64,
    pub(super) longest_us: u64,
    /// Moves past the limit but inside the tolerance.
    pub(super) overruns: u64,
}

impl TimeUse {
    pub(super) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
        self.overruns = self.overruns.saturating_add(other.overruns);
    }
}
