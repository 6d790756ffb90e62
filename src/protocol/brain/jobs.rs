//! What the brain asks of the engine's thread, and how that thread does it.

use std::fs::File;
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Instant;

use crate::engine::{Engine, Limits, Report, Stop, Survey};
use crate::game::opening::{Action, Opening};
use crate::game::{Position, Rule};
use crate::opening_play::play_turn;
use crate::protocol::setting::Evaluation;
use crate::search::Tuning;

/// How the engine is set for a search.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct EngineSetup {
    pub(super) threads: usize,
    pub(super) table_bytes: usize,
    pub(super) strength: u8,
    pub(super) varied: bool,
    pub(super) evaluation: Evaluation,
    pub(super) tuning: Tuning,
    /// A count, so that a clearing is not lost with a job that is skipped.
    pub(super) hash_clears: u64,
}

/// What the engine is asked.
pub(super) enum Question {
    Move(Position, Limits),
    /// Our turn under an opening rule, to be decided by this instant.
    Opening(Opening, Instant),
    Survey(Position, Survey, Limits),
    /// About the transposition table for this rule.
    Table(TableRequest, Rule),
}

pub(super) enum TableRequest {
    Dump(PathBuf),
    Load(PathBuf),
    Usage,
}

/// The result of a [`Question`].
pub(super) enum Answer {
    Move(Report),
    Opening(Vec<Action>),
    /// What to tell the user, of success or of failure.
    Table(Result<String, String>),
}

/// What the engine's thread tells the main one.
pub(super) enum EngineMessage {
    Progress(Report),
    /// No answer means that the search failed.
    Finished(Option<Answer>),
    /// A setting that could not be met.
    Notice(String),
}

/// The engine, and the setup that it was last given.
#[derive(Default)]
pub(super) struct ConfiguredEngine {
    engine: Engine,
    setup: Option<EngineSetup>,
}

impl ConfiguredEngine {
    pub(super) fn run(
        &mut self,
        (setup, question): (EngineSetup, Question),
        stop: &Stop,
        send: &dyn Fn(EngineMessage),
    ) {
        inject_fault("before-search");
        self.configure(&setup, send);
        let progress = |report: &Report| {
            send(EngineMessage::Progress(report.clone()));
            inject_fault("in-search");
        };
        send(EngineMessage::Finished(match question {
            Question::Move(position, limits) => {
                self.engine.search(&position, &limits, stop, progress).ok().map(Answer::Move)
            }
            Question::Survey(position, survey, limits) => {
                self.engine.survey(&position, survey, &limits, stop, progress).ok().map(Answer::Move)
            }
            Question::Table(request, rule) => Some(Answer::Table(self.use_table(&request, rule))),
            Question::Opening(opening, until) => {
                let time = until.saturating_duration_since(Instant::now());
                Some(Answer::Opening(play_turn(&mut self.engine, &opening, time, stop, &mut rand::rng())))
            }
        }));
    }

    fn use_table(&mut self, request: &TableRequest, rule: Rule) -> Result<String, String> {
        let outcome = |verb, path: &Path, count: io::Result<u64>| match count {
            Ok(count) => Ok(format!("{verb} {count} hash entries: {}", path.display())),
            Err(error) => Err(format!("{}: {error}", path.display())),
        };
        match request {
            TableRequest::Dump(path) => {
                outcome("wrote", path, File::create(path).and_then(|file| self.engine.dump_table(BufWriter::new(file))))
            }
            TableRequest::Load(path) => {
                let count = File::open(path).and_then(|file| self.engine.load_table(rule, BufReader::new(file)));
                outcome("read", path, count)
            }
            TableRequest::Usage => {
                let (used, slots) = self.engine.table_usage();
                Ok(format!("hash usage: {used} of {slots} entries, {}%", 100 * used / slots.max(1)))
            }
        }
    }

    fn configure(&mut self, setup: &EngineSetup, send: &dyn Fn(EngineMessage)) {
        let previous = self.setup.replace(setup.clone());
        if previous.as_ref() != Some(setup) {
            let (evaluation, hash_clears) = previous.map(|old| (old.evaluation, old.hash_clears)).unwrap_or_default();
            if evaluation != setup.evaluation {
                self.evaluate_with(&setup.evaluation, send);
            }
            if hash_clears != setup.hash_clears {
                self.engine.clear();
            }
            self.engine.set_tuning(setup.tuning.clone());
            self.engine.set_threads(setup.threads);
            self.engine.set_table_bytes(setup.table_bytes);
            self.engine.set_strength(setup.strength);
        }
        self.engine.set_variety(setup.varied.then(rand::random));
    }

    fn evaluate_with(&mut self, evaluation: &Evaluation, send: &dyn Fn(EngineMessage)) {
        self.engine = Engine::new();
        match evaluation {
            Evaluation::BuiltIn => {}
            Evaluation::Patterns => self.engine.use_patterns(),
            Evaluation::Network(path) => {
                if let Err(error) = self.engine.load_network(path) {
                    let cause = anyhow::Error::new(error);
                    send(EngineMessage::Notice(format!("network {} is ignored: {cause:#}", path.display())));
                }
            }
        }
    }
}

/// Lets the tests prove, on the very program that is shipped, that a failed search costs no game.
fn inject_fault(place: &str) {
    let Ok(fault) = std::env::var("FIVEFOLD_TEST_FAULT") else { return };
    match fault.strip_suffix(place) {
        Some("panic-") => panic!("injected fault"),
        Some("hang-") => loop {
            thread::park();
        },
        _ => {}
    }
}
