//! The settings in force, from `fivefold.toml` and then from `INFO`.

use std::ops::RangeInclusive;

use super::jobs::EngineSetup;
use super::time_settings::TimeSettings;
use crate::engine::Engine;
use crate::game::Rule;
use crate::protocol::setting::{BookChoice, Evaluation, Setting};
use crate::search::Tuning;
use crate::system::usable_cores;

const DEFAULT_TABLE_BYTES: usize = 256 << 20;
/// The least `max_memory` that the brain promises to keep to.
const LEAST_MEMORY: usize = 32 << 20;
const MAX_NOTICES: usize = 16;

/// Everything that outlives a game.
#[derive(Default)]
pub(super) struct Options {
    pub(super) time: TimeSettings,
    pub(super) pondering: bool,
    pub(super) shows_marks: bool,
    pub(super) shows_win_rates: bool,
    /// Until the session has acted on it.
    pub(super) book_choice: Option<BookChoice>,
    pub(super) book_is_read_only: bool,
    /// Whether the manager has used Yixin-Board's commands, to which rule 2 is Renju.
    pub(super) yixin_rules: bool,
    /// How often the manager has asked for the hash table to be cleared.
    pub(super) hash_clears: u64,
    rule_bits: u8,
    against_human: bool,
    threads: Option<usize>,
    table_bytes: Option<usize>,
    max_memory: Option<usize>,
    strength: Option<u8>,
    evaluation: Evaluation,
    tuning: Tuning,
    /// What to tell the user at the next move. INFO itself may get no reply.
    notices: Vec<String>,
}

impl Options {
    pub(super) fn apply(&mut self, setting: Setting) {
        let bears_on_threads = matches!(setting, Setting::Threads(_) | Setting::MaxMemory(_));
        self.store(setting);
        if let Some(wanted) = self.threads.filter(|&wanted| bears_on_threads && self.threads_that_fit(wanted) < wanted)
        {
            self.note(format!("max_memory has room for {} of {wanted} threads", self.threads_that_fit(wanted)));
        }
    }

    fn store(&mut self, setting: Setting) {
        match setting {
            Setting::TurnTime(time) => self.time.turn_time = Some(time),
            Setting::MatchTime(time) => self.time.set_match_time(time),
            Setting::TimeLeft(time) => self.time.set_time_left(time),
            Setting::Increment(time) => self.time.increment = time,
            Setting::MaxDepth(depth) => self.time.max_depth = depth,
            Setting::MaxNodes(nodes) => self.time.max_nodes = nodes,
            Setting::MaxMemory(bytes) => self.set_max_memory(bytes),
            Setting::TableBytes(bytes) => {
                self.table_bytes =
                    Some(self.clamped("hash_size", bytes / 1024, 0..=Engine::MAX_TABLE_BYTES / 1024) * 1024);
            }
            Setting::Threads(count) => self.threads = Some(self.clamped("thread_num", count, 1..=Engine::MAX_THREADS)),
            Setting::Strength(level) => {
                self.strength = Some(self.clamped("strength", level, 1..=Engine::FULL_STRENGTH.into()) as u8);
            }
            Setting::Evaluation(evaluation) => self.evaluation = evaluation,
            Setting::Tuning(tuning) => self.tuning = tuning,
            Setting::AgainstHuman(human) => self.against_human = human,
            Setting::Rule(bits) => self.rule_bits = bits,
            Setting::Pondering(on) => self.pondering = on,
            Setting::ShowDetail { marks, win_rates } => (self.shows_marks, self.shows_win_rates) = (marks, win_rates),
            Setting::Book(choice) => self.book_choice = Some(choice),
            Setting::BookIsReadOnly(on) => self.book_is_read_only = on,
            Setting::Ignored => {}
            Setting::Refused(notice) => self.note(notice),
        }
    }

    fn set_max_memory(&mut self, limit: Option<usize>) {
        if let Some(bytes @ ..LEAST_MEMORY) = limit {
            self.note(format!("max_memory {bytes} is under {} MB and may be exceeded", LEAST_MEMORY >> 20));
        }
        self.max_memory = limit;
    }

    fn clamped(&mut self, key: &str, wanted: i64, range: RangeInclusive<usize>) -> usize {
        let (least, most) = range.into_inner();
        let value = wanted.clamp(least as i64, most as i64);
        if value != wanted {
            self.note(format!("{key} {wanted} is outside {least} to {most}: using {value}"));
        }
        value as usize
    }

    pub(super) fn note(&mut self, notice: String) {
        if self.notices.len() < MAX_NOTICES && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub(super) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// The continuous game needs no rule of its own: its dead stones come with `BOARD`.
    pub(super) fn rule(&self) -> Rule {
        const CONTINUOUS: u8 = 2;
        match self.rule_bits {
            CONTINUOUS if self.yixin_rules => Rule::Renju,
            // Only the sets with Renju's bit and another are left without a rule of their own.
            bits => Rule::from_code(bits & !CONTINUOUS).unwrap_or(Rule::Renju),
        }
    }

    fn threads_that_fit(&self, wanted: usize) -> usize {
        let fit = |&threads: &usize| self.max_memory.is_none_or(|limit| Engine::table_bytes_within(limit, threads) > 0);
        (1..=wanted).rev().find(fit).unwrap_or(1)
    }

    pub(super) fn engine_setup(&self) -> EngineSetup {
        let wanted = self.threads.unwrap_or_else(|| if self.against_human { usable_cores() } else { 1 });
        let threads = self.threads_that_fit(wanted);
        let room = self.max_memory.map(|limit| Engine::table_bytes_within(limit, threads));
        EngineSetup {
            threads,
            table_bytes: self.table_bytes.into_iter().chain(room).min().unwrap_or(DEFAULT_TABLE_BYTES),
            strength: self.strength.unwrap_or(Engine::FULL_STRENGTH),
            varied: self.against_human,
            evaluation: self.evaluation.clone(),
            tuning: self.tuning.clone(),
            hash_clears: self.hash_clears,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(settings: &[&str]) -> Options {
        let mut options = Options::default();
        settings.iter().for_each(|text| options.apply(Setting::parse(text.as_bytes())));
        options
    }

    #[test]
    fn the_continuous_bit_changes_no_rule() {
        for rule in Rule::ALL {
            assert_eq!(options(&[&format!("rule {}", rule.code() + 2)]).rule(), rule);
        }
    }

    #[test]
    fn a_human_gets_every_core_unless_told_otherwise() {
        assert_eq!(options(&["game_type 2"]).engine_setup().threads, 1);
        assert_eq!(options(&["game_type 0"]).engine_setup().threads, usable_cores());
        assert_eq!(options(&["thread_num 3", "game_type 0"]).engine_setup().threads, 3);
    }

    #[test]
    fn the_memory_limit_caps_the_hash_size() {
        let table = |settings| options(settings).engine_setup().table_bytes;
        assert_eq!(table(&["max_memory 367001600", "hash_size 1024"]), 1 << 20);
        assert!(table(&["max_memory 50000000", "hash_size 1048576"]) < 50_000_000);
    }
}
