//! An engine as the command line configures it: its command, its time control, and what else it is told.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::time_control::check_range;
use super::{ArenaError, TimeControl};

/// The command that stands for this program's own engine.
pub(super) const BUILT_IN: &str = "builtin";
const MAX_NAME_CHARACTERS: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct EngineConfig {
    pub(super) command: String,
    /// As given by the user; otherwise the engine is asked.
    pub(super) name: Option<String>,
    pub(super) dir: Option<String>,
    pub(super) env: BTreeMap<String, String>,
    #[serde(flatten)]
    pub(super) time_control: TimeControl,
    pub(super) threads: Option<u64>,
    /// 0 is no limit.
    pub(super) memory_mb: u64,
    /// In order, since one key may depend on another.
    pub(super) info: Vec<(String, String)>,
}

impl EngineConfig {
    /// Fivefold under the options that are common to all engines. They are checked by [`Self::with`].
    pub(crate) fn common(
        time_control: TimeControl,
        threads: Option<u64>,
        memory_mb: u64,
        info: Vec<(String, String)>,
    ) -> Self {
        let (command, env) = (BUILT_IN.into(), BTreeMap::new());
        Self { command, name: None, dir: None, env, time_control, threads, memory_mb, info }
    }

    /// The words of one `--engine`: a command, then `KEY=VALUE` options that override these. With none, Fivefold.
    pub(crate) fn with(&self, words: &[String]) -> Result<Self, ArenaError> {
        let (command, options) = words.split_first().unwrap_or((&self.command, &[]));
        let mut config = Self { command: command.clone(), ..self.clone() };
        options
            .iter()
            .try_for_each(|option| config.set(option))
            .and_then(|()| config.check())
            .map_err(|cause| ArenaError::Setting(format!("engine `{command}`: {cause}")))?;
        Ok(config)
    }

    pub(super) fn memory_bytes(&self) -> u64 {
        self.memory_mb << 20
    }

    fn set(&mut self, option: &str) -> Result<(), String> {
        let (key, value) = option.split_once('=').ok_or_else(|| {
            format!("`{option}` is not KEY=VALUE; put a command and its arguments in one pair of quotes")
        })?;
        let number = || value.parse::<u64>().map_err(|_| format!("{key} takes a whole number, not `{value}`"));
        match (key, key.split_once('.')) {
            ("name", _) if tidy_name(value) == value && !value.is_empty() => self.name = Some(value.into()),
            ("name", _) => return Err(format!("a name is 1 to {MAX_NAME_CHARACTERS} printable characters")),
            ("dir", _) => self.dir = Some(value.into()),
            ("turn-ms", _) => self.time_control.turn_ms = Some(number()?),
            ("match-ms", _) => self.time_control.match_ms = number()?,
            ("increment-ms", _) => self.time_control.increment_ms = number()?,
            ("nodes", _) => self.time_control.nodes = Some(number()?),
            ("depth", _) => self.time_control.depth = Some(number()?),
            ("choice-factor", _) => self.time_control.choice_factor = Some(number()?),
            ("threads", _) => self.threads = Some(number()?),
            ("memory-mb", _) => self.memory_mb = number()?,
            (_, Some(("info", key))) => self.info.push((key.into(), value.into())),
            (_, Some(("env", key))) => _ = self.env.insert(key.into(), value.into()),
            _ => {
                return Err(format!(
                    "`{key}` is not an option: use name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, \
                     memory-mb, choice-factor, info.KEY or env.KEY"
                ));
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        self.time_control.check()?;
        check_range("threads", self.threads, 1, 1024)?;
        check_range("memory-mb", Some(self.memory_mb), 0, 1 << 24)?;
        let is_sendable = |key: &str, value: &str| {
            !key.is_empty() && !key.contains(char::is_whitespace) && !value.contains(['\r', '\n'])
        };
        match self.info.iter().find(|(key, value)| !is_sendable(key, value)) {
            Some((key, _)) => Err(format!("the INFO key {key:?} must be one word, and its value one line")),
            None => Ok(()),
        }
    }
}

/// A name goes into tables and onto a line of its own in psq.
pub(super) fn tidy_name(name: &str) -> String {
    name.trim().chars().filter(|character| !character.is_control()).take(MAX_NAME_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(options: &[&str]) -> Result<EngineConfig, ArenaError> {
        let words: Vec<_> = ["foo"].iter().chain(options).map(ToString::to_string).collect();
        let time_control = TimeControl { turn_ms: Some(10), match_ms: 500, ..TimeControl::default() };
        EngineConfig::common(time_control, None, 0, Vec::new()).with(&words)
    }

    #[test]
    fn options_override_the_common_ones() {
        let config = parse(&["turn-ms=40", "info.a.b=c=d"]).unwrap();
        assert_eq!((config.time_control.turn_ms, config.time_control.match_ms), (Some(40), 500));
        assert_eq!(config.info, [("a.b".to_owned(), "c=d".to_owned())]);
    }

    #[test]
    fn bad_options_are_refused_by_cause() {
        for (option, cause) in [
            ("x.exe", "one pair of quotes"),
            ("speed=1", "not an option"),
            ("nodes=many", "whole number"),
            ("threads=0", "from 1 to 1024"),
            ("name=a\nb", "printable"),
            ("info.a=1\nEND", "one line"),
        ] {
            assert!(parse(&[option]).unwrap_err().to_string().contains(cause), "{option}");
        }
    }
}
