//! Everything that decides which games are played and how.

use serde::{Deserialize, Serialize};

use super::{ArenaError, EngineConfig, Sprt};
use crate::game::{Rule, Size};

const MAX_ENGINES: usize = 64;
const MAX_GAMES: u64 = 1_000_000;
const MAX_WAIT_MS: u64 = 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TournamentKind {
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct MatchSettings {
    pub(crate) engines: Vec<EngineConfig>,
    pub(crate) format: TournamentKind,
    /// For each pairing.
    pub(crate) games: u64,
    #[serde(with = "as_text")]
    pub(crate) rule: Rule,
    #[serde(with = "as_text")]
    pub(crate) size: Size,
    /// From [`super::OpeningSuite::fingerprint`].
    pub(crate) openings: String,
    /// In Swap2, the engines do not take turns at opening.
    pub(crate) first_opens: bool,
    pub(crate) seed: u64,
    pub(crate) draw_after: Option<usize>,
    pub(crate) tolerance_ms: u64,
    /// In percent of an engine's limit.
    pub(crate) memory_tolerance: u8,
    pub(crate) start_ms: u64,
    pub(crate) fresh_processes: bool,
    pub(crate) sprt: Option<Sprt>,
}

impl MatchSettings {
    pub(super) fn check(&self) -> Result<(), ArenaError> {
        let refuse = |cause: String| Err(ArenaError::Setting(cause));
        if !(2..=MAX_ENGINES).contains(&self.engines.len()) {
            return refuse(format!("a match takes from 2 to {MAX_ENGINES} engines"));
        }
        if !(1..=MAX_GAMES).contains(&self.games) {
            return refuse(format!("a pairing plays from 1 to {MAX_GAMES} games"));
        }
        if self.tolerance_ms.max(self.start_ms) > MAX_WAIT_MS {
            return refuse(format!("tolerance-ms and start-ms are at most {MAX_WAIT_MS}"));
        }
        if self.sprt.is_some() && self.engines.len() != 2 {
            return refuse("the sequential test compares exactly two engines".into());
        }
        Ok(())
    }

    /// These settings with no more engines and games than `other` has.
    pub(super) fn cut_to(&self, other: &Self) -> Self {
        let engines = self.engines.iter().take(other.engines.len()).cloned().collect();
        Self { engines, games: self.games.min(other.games), ..self.clone() }
    }
}

mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
