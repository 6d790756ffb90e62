//! The terms of a game, as the new-game form gives them.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::wire::as_text;
use crate::engine::Engine;
use crate::game::opening::OpeningRule;
use crate::game::{Rule, Size};

pub(super) const MAX_NAME_CHARS: usize = 40;
pub(super) const MAX_UNDOS: u32 = 1000;
pub(super) const MAX_THINK_MS: u32 = 600_000;
pub(super) const MAX_CLOCK_MS: u32 = 24 * 3_600_000;

/// One of a game's two players, 0 or 1. Which colour each holds is up to the draw and the opening rule.
pub(super) type Player = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Setup {
    /// Replaces the rule, the size and the opening, which are kept for the next game's form.
    pub(super) tic_tac_toe: bool,
    #[serde(with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) rule: Rule,
    #[serde(with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) size: Size,
    #[serde(with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) opening: OpeningRule,
    /// The code of a named opening, laid before play begins.
    pub(super) named: Option<String>,
    pub(super) fouls: Fouls,
    pub(super) mode: Mode,
    /// Each player's level, where the engine plays.
    pub(super) levels: [u8; 2],
    pub(super) names: [String; 2],
    /// Who begins; drawn at random if nobody.
    pub(super) first: Option<Player>,
    pub(super) undos: Option<u32>,
    pub(super) move_ms: Option<u32>,
    pub(super) game_ms: Option<u32>,
    pub(super) timeout: Timeout,
    pub(super) think_ms: u32,
}

/// What follows when Black plays on a forbidden point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Fouls {
    Refuse,
    Lose,
    /// Black loses only if White claims the foul before moving.
    Claim,
}

/// What follows when a move's time runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Timeout {
    Lose,
    /// A stone goes on the free point nearest the pointer.
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Mode {
    Engine,
    People,
    Devices,
    Engines,
}

/// Who makes a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Hand {
    Host,
    Guest,
    Engine,
}

impl Mode {
    pub(super) fn hands(self) -> [Hand; 2] {
        match self {
            Self::Engine => [Hand::Host, Hand::Engine],
            Self::People => [Hand::Host, Hand::Host],
            Self::Devices => [Hand::Host, Hand::Guest],
            Self::Engines => [Hand::Engine, Hand::Engine],
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            tic_tac_toe: false,
            rule: Rule::default(),
            size: Size::default(),
            opening: OpeningRule::Free,
            named: None,
            fouls: Fouls::Refuse,
            mode: Mode::Engine,
            levels: [3, 3],
            names: Default::default(),
            first: Some(0),
            undos: None,
            move_ms: None,
            game_ms: None,
            timeout: Timeout::Lose,
            think_ms: 2000,
        }
    }
}

impl Setup {
    pub(super) fn check(&self) -> Result<(), Notice> {
        within("a level", self.levels, 1..=Engine::FULL_STRENGTH)?;
        within("the letters in a name", self.names.iter().map(|name| name.chars().count()), 0..=MAX_NAME_CHARS)?;
        within("the first player", self.first, 0..=1)?;
        within("the number of undos", self.undos, 0..=MAX_UNDOS)?;
        within("a clock's milliseconds", self.move_ms.into_iter().chain(self.game_ms), 1000..=MAX_CLOCK_MS)?;
        within("the engine's milliseconds", [self.think_ms], 1..=MAX_THINK_MS)
    }

    /// None for a person who gave none. Against the engine the names are only kept for the next game's form.
    pub(super) fn name(&self, player: Player) -> Option<&str> {
        Some(self.names[player].as_str()).filter(|name| !name.is_empty() && !self.mode.hands().contains(&Hand::Engine))
    }

    pub(super) fn move_time(&self) -> Option<Duration> {
        self.move_ms.map(milliseconds)
    }

    pub(super) fn game_time(&self) -> Option<Duration> {
        self.game_ms.map(milliseconds)
    }

    pub(super) fn think_time(&self) -> Duration {
        milliseconds(self.think_ms)
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    values: impl IntoIterator<Item = T>,
    range: RangeInclusive<T>,
) -> Result<(), Notice> {
    match values.into_iter().find(|value| !range.contains(value)) {
        Some(value) => {
            Err(Notice::Invalid(format!("{what} must be from {} to {}, not {value}", range.start(), range.end())))
        }
        None => Ok(()),
    }
}
