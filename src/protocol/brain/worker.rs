//! The thread that owns the engine, and survives its panics.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use super::inbox::Event;
use crate::engine::{Engine, Limits, Report, Stop};
use crate::game::Position;
use crate::game::opening::{Action, Opening};
use crate::opening_play::play_turn;
use crate::protocol::setting::Evaluation;

/// Windows gives a main thread 1 MB, so the search never runs on it. Only the part in use counts as memory.
const STACK_BYTES: usize = 32 << 20;

/// How the engine is set for a search.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct EngineSetup {
    pub(super) threads: usize,
    pub(super) table_bytes: usize,
    pub(super) strength: u8,
    pub(super) varied: bool,
    pub(super) evaluation: Evaluation,
}

/// What the engine is asked.
pub(super) enum Task {
    Move(Position, Limits),
    /// Our turn under an opening rule, to be decided by this instant.
    Opening(Opening, Instant),
}

/// The answer to a [`Task`].
pub(super) enum Conclusion {
    Move(Report),
    Opening(Vec<Action>),
}

/// A task, and how to prepare the engine for it.
pub(super) struct Job {
    pub(super) task: Task,
    pub(super) setup: EngineSetup,
    pub(super) clear_first: bool,
}

/// Tells a search's news from that of one which was given up on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct JobId(u64);

/// What the searching threads tell the main one.
pub(super) enum News {
    Progress(JobId, Report),
    /// No conclusion means that the search failed.
    Finished(JobId, Option<Conclusion>),
    /// Comes as the panic begins: other threads may keep the search from ending.
    Panic(String),
}

/// The main thread's end of the worker.
pub(super) struct Worker {
    jobs: Sender<(JobId, Job, Stop)>,
    notices: mpsc::Receiver<String>,
    last: JobId,
}

impl Worker {
    pub(super) fn spawn(events: Sender<Event>) -> Self {
        report_panics_to(events.clone());
        let (jobs, queue) = mpsc::channel();
        let (notify, notices) = mpsc::channel();
        let mut player = Player { engine: Engine::new(), setup: None, events, notify };
        let work = move || queue.into_iter().for_each(|(id, job, stop)| player.play(id, &job, &stop));
        if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            log::error!("cannot start the search thread: {error}");
        }
        Self { jobs, notices, last: JobId::default() }
    }

    /// Starts the job once the one before has ended. None if the thread is gone.
    pub(super) fn start(&mut self, job: Job, stop: Stop) -> Option<JobId> {
        self.last.0 += 1;
        self.jobs.send((self.last, job, stop)).ok().map(|()| self.last)
    }

    /// The settings that the engine could not meet.
    pub(super) fn take_notices(&self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

/// The default hook writes to standard error, which Piskvork would read as the move.
fn report_panics_to(events: Sender<Event>) {
    panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        events.send(Event::Search(News::Panic(panic.to_string()))).ok();
    }));
}

struct Player {
    engine: Engine,
    setup: Option<EngineSetup>,
    events: Sender<Event>,
    notify: Sender<String>,
}

impl Player {
    fn play(&mut self, id: JobId, job: &Job, stop: &Stop) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.search(id, job, stop)));
        let panicked = outcome.is_err();
        self.events.send(Event::Search(News::Finished(id, outcome.ok().flatten()))).ok();
        if panicked {
            (self.engine, self.setup) = (Engine::new(), None);
        }
    }

    fn search(&mut self, id: JobId, job: &Job, stop: &Stop) -> Option<Conclusion> {
        inject_fault("before-search");
        self.configure(&job.setup);
        if job.clear_first {
            self.engine.clear();
        }
        let progress = |report: &Report| {
            self.events.send(Event::Search(News::Progress(id, report.clone()))).ok();
            inject_fault("in-search");
        };
        match &job.task {
            Task::Move(position, limits) => {
                self.engine.search(position, limits, stop, progress).ok().map(Conclusion::Move)
            }
            Task::Opening(opening, until) => {
                let time = until.saturating_duration_since(Instant::now());
                Some(Conclusion::Opening(play_turn(&mut self.engine, opening, time, stop, &mut rand::rng())))
            }
        }
    }

    fn configure(&mut self, setup: &EngineSetup) {
        let previous = self.setup.replace(setup.clone());
        if previous.as_ref() != Some(setup) {
            if previous.map(|previous| previous.evaluation).unwrap_or_default() != setup.evaluation {
                self.evaluate_with(&setup.evaluation);
            }
            self.engine.set_threads(setup.threads);
            self.engine.set_table_bytes(setup.table_bytes);
            self.engine.set_strength(setup.strength);
        }
        self.engine.set_variety(setup.varied.then(rand::random));
    }

    fn evaluate_with(&mut self, evaluation: &Evaluation) {
        self.engine = Engine::new();
        match evaluation {
            Evaluation::BuiltIn => {}
            Evaluation::Patterns => self.engine.use_patterns(),
            Evaluation::Network(path) => {
                if let Err(error) = self.engine.load_network(path) {
                    let cause = anyhow::Error::new(error);
                    self.notify.send(format!("network {} is ignored: {cause:#}", path.display())).ok();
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
