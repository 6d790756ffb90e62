//! What the host keeps besides games and the study.

use rand::CryptoRng;
use serde::{Deserialize, Serialize};

use super::key::Key;
use super::notice::Notice;

pub(super) const MAX_LINES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Profile {
    pub(super) host_key: Key,
    pub(super) settings: Settings,
    /// The game on the board.
    pub(super) game: u64,
    /// The tally counts games that ended after this, in milliseconds since 1970.
    pub(super) tally_since: u64,
}

impl Profile {
    pub(super) fn new(random: &mut impl CryptoRng) -> Self {
        Self { host_key: Key::random(random), settings: Settings::default(), game: 0, tally_since: 0 }
    }

    pub(super) fn checked(self) -> Result<Self, Notice> {
        self.settings.checked().map(|_| self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Settings {
    language: Language,
    theme: Theme,
    /// Move numbers on the stones.
    numbers: bool,
    /// Marks on Black's forbidden points.
    fouls: bool,
    /// How many best moves the analysis shows.
    pub(super) lines: usize,
    /// Whether the study shows the book, and keeps its analysis there.
    #[serde(default = "on")]
    pub(super) book: bool,
}

fn on() -> bool {
    true
}

impl Default for Settings {
    fn default() -> Self {
        Self { language: Language::Auto, theme: Theme::Auto, numbers: false, fouls: true, lines: 3, book: true }
    }
}

impl Settings {
    pub(super) fn checked(self) -> Result<Self, Notice> {
        let refusal = || Notice::Invalid(format!("the analysis shows from 1 to {MAX_LINES} moves"));
        (1..=MAX_LINES).contains(&self.lines).then_some(self).ok_or_else(refusal)
    }
}

/// Only what the user changed, so that a page with an old copy of the settings cannot bring it back.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct SettingsChange {
    language: Option<Language>,
    theme: Option<Theme>,
    numbers: Option<bool>,
    fouls: Option<bool>,
    lines: Option<usize>,
    book: Option<bool>,
}

impl SettingsChange {
    pub(super) fn applied_to(self, old: Settings) -> Settings {
        Settings {
            language: self.language.unwrap_or(old.language),
            theme: self.theme.unwrap_or(old.theme),
            numbers: self.numbers.unwrap_or(old.numbers),
            fouls: self.fouls.unwrap_or(old.fouls),
            lines: self.lines.unwrap_or(old.lines),
            book: self.book.unwrap_or(old.book),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Language {
    Auto,
    En,
    Zh,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Theme {
    Auto,
    Light,
    Dark,
}
