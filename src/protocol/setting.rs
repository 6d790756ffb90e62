//! The keys and values of `INFO`.

use std::path::PathBuf;
use std::time::Duration;

use super::fields::unquoted;
use super::lines::{quoted, split_word};
use crate::search::Tuning;
use crate::system::path_from_bytes;

/// Managers write "no limit" as this many milliseconds.
const NO_TIME_LIMIT: i64 = i32::MAX as i64;

/// One `INFO` line. `None` is "no limit".
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Setting {
    TurnTime(Duration),
    MatchTime(Option<Duration>),
    TimeLeft(Option<Duration>),
    Increment(Duration),
    MaxDepth(Option<u32>),
    MaxNodes(Option<u64>),
    MaxMemory(Option<usize>),
    TableBytes(i64),
    Threads(i64),
    Strength(i64),
    Evaluation(Evaluation),
    Tuning(Tuning),
    AgainstHuman(bool),
    Rule(u8),
    Pondering(bool),
    /// Yixin-Board's marks on the cells, and the newer board's win rates.
    ShowDetail {
        marks: bool,
        win_rates: bool,
    },
    Book(BookChoice),
    BookIsReadOnly(bool),
    /// A key that we have no use for.
    Ignored,
    /// A value that makes no sense, and what to tell the user.
    Refused(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum BookChoice {
    Off,
    /// The one that is open, or else the default.
    Any,
    File(PathBuf),
}

/// What scores a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Evaluation {
    #[default]
    BuiltIn,
    Patterns,
    Network(PathBuf),
}

impl Setting {
    pub(super) fn parse(text: &[u8]) -> Self {
        let (key, value) = split_word(text);
        if key == "tune" {
            return Self::tuning("INFO tune", &String::from_utf8_lossy(value));
        }
        Self::parse_value(&key, value)
            .unwrap_or_else(|expected| Self::Refused(format!("INFO {key} {} is ignored: {expected}", quoted(value))))
    }

    /// `source` names where the text came from, should it be refused.
    pub(super) fn tuning(source: &str, text: &str) -> Self {
        text.parse().map_or_else(|cause| Self::Refused(format!("{source} is ignored: {cause}")), Self::Tuning)
    }

    fn parse_value(key: &str, value: &[u8]) -> Result<Self, &'static str> {
        let number = integer(value).ok_or("expected a whole number");
        let limit = || number.map(|number| u64::try_from(number).ok().filter(|&number| number > 0));
        let time = |ms: i64| Duration::from_millis(ms.clamp(0, NO_TIME_LIMIT) as u64);
        let clock = |ms: i64| (ms < NO_TIME_LIMIT).then(|| time(ms));
        Ok(match key {
            "timeout_turn" => Self::TurnTime(time(number?)),
            "timeout_match" => Self::MatchTime(clock(number?).filter(|time| !time.is_zero())),
            "time_left" => Self::TimeLeft(clock(number?)),
            "time_increment" => Self::Increment(time(number?)),
            "max_depth" => Self::MaxDepth(limit()?.map(|depth| depth.try_into().unwrap_or(u32::MAX))),
            "max_node" => Self::MaxNodes(limit()?),
            "max_memory" => Self::MaxMemory(limit()?.map(|bytes| bytes.try_into().unwrap_or(usize::MAX))),
            "hash_size" => Self::TableBytes(number?.saturating_mul(1024)),
            "thread_num" => Self::Threads(number?),
            "strength" => Self::Strength(number?),
            "network" => Self::Evaluation(Evaluation::parse(value).ok_or("expected a path, none or default")?),
            "game_type" => Self::AgainstHuman(number? == 0),
            "rule" => Self::Rule(number?.try_into().ok().filter(|&bits| bits < 16).ok_or("expected 0 to 15")?),
            "pondering" => Self::Pondering(number? != 0),
            "show_detail" => Self::ShowDetail { marks: !matches!(number?, 0 | 2), win_rates: matches!(number?, 2 | 3) },
            "usedatabase" => Self::Book(if number? == 0 { BookChoice::Off } else { BookChoice::Any }),
            "database_readonly" => Self::BookIsReadOnly(number? != 0),
            "book" => Self::Book(match unquoted(value) {
                b"" => return Err("expected a path or none"),
                none if none.eq_ignore_ascii_case(b"none") => BookChoice::Off,
                path => BookChoice::File(path_from_bytes(path)),
            }),
            _ => Self::Ignored,
        })
    }
}

impl Evaluation {
    pub(super) fn parse(value: &[u8]) -> Option<Self> {
        let value = unquoted(value);
        match &value.to_ascii_lowercase()[..] {
            b"" => None,
            b"none" => Some(Self::Patterns),
            b"default" => Some(Self::BuiltIn),
            _ => Some(Self::Network(path_from_bytes(value))),
        }
    }
}

/// Saturates, and drops a fraction: a clock that was refused for its spelling would lose the game.
fn integer(value: &[u8]) -> Option<i64> {
    let text = std::str::from_utf8(value).ok()?;
    text.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_at_the_ends_keep_their_meaning() {
        let cases = [
            ("TIMEOUT_TURN 0", Setting::TurnTime(Duration::ZERO)),
            ("timeout_match 0", Setting::MatchTime(None)),
            ("time_left -5", Setting::TimeLeft(Some(Duration::ZERO))),
            ("time_left 1500.25", Setting::TimeLeft(Some(Duration::from_millis(1500)))),
            ("time_left 2147483647", Setting::TimeLeft(None)),
            ("time_left 99999999999999999999999", Setting::TimeLeft(None)),
            ("max_node -1", Setting::MaxNodes(None)),
            ("max_memory 0", Setting::MaxMemory(None)),
            ("hash_size 2048", Setting::TableBytes(2 << 20)),
            ("network \"My Nets/A.net\"", Setting::Evaluation(Evaluation::Network("My Nets/A.net".into()))),
            ("network None", Setting::Evaluation(Evaluation::Patterns)),
            ("evaluate 3,4", Setting::Ignored),
            ("", Setting::Ignored),
        ];
        for (text, expected) in cases {
            assert_eq!(Setting::parse(text.as_bytes()), expected, "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["timeout_turn soon", "timeout_turn NaN", "rule 16", "rule -1", "thread_num", "network", "tune x=1"]
        {
            assert!(matches!(Setting::parse(text.as_bytes()), Setting::Refused(_)), "{text}");
        }
    }
}
