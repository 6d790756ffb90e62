//! The thread that owns the board's state: it hands the state each event, and carries out the effects.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};

use tokio::sync::{mpsc::Sender as Outbox, oneshot};

use super::folder::DataFolder;
use crate::app::{App, Effect, Event, Finding, Key, Lane, Now, PageId, Pass, Query, ServerSide, Ticket};
use crate::engine::{Engine, Stop};
use crate::engine_thread::{EngineThread, JobHandle, JobId, JobUpdate};
use crate::native::SYSTEM_CLOCK;

const TABLE_BYTES: usize = 128 << 20;

/// What the other threads send the hub.
pub(super) enum Mail {
    /// The hub drops the outbox to hang up.
    Joined {
        page: PageId,
        pass: Pass,
        outbox: Outbox<String>,
    },
    /// The receipt is dropped once the event has been handled.
    Request(Event, oneshot::Sender<()>),
    Left(PageId),
    Found(Lane, JobId, Finding),
    Failed(io::Error),
}

pub(super) struct Hub {
    app: App,
    folder: DataFolder,
    sender: Sender<Mail>,
    receiver: Receiver<Mail>,
    outboxes: HashMap<PageId, Outbox<String>>,
    /// By [`Lane`].
    engines: [LaneEngine; 3],
}

struct LaneEngine {
    thread: EngineThread<Query>,
    job: Option<(JobHandle, Ticket)>,
}

fn now() -> Now {
    Now { moment: SYSTEM_CLOCK.now(), date: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64 }
}

impl Hub {
    pub(super) fn new(mut folder: DataFolder, threads: usize, guest_url: Option<String>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let server = ServerSide { guest_url, book: folder.open_book() };
        let app = App::new(&mut folder, now(), rand::random(), Some(server));
        let engines =
            [Lane::Play, Lane::Study, Lane::Puzzle].map(|lane| LaneEngine::spawn(lane, threads, sender.clone()));
        Self { app, folder, sender, receiver, outboxes: HashMap::new(), engines }
    }

    pub(super) fn mailbox(&self) -> Sender<Mail> {
        self.sender.clone()
    }

    pub(super) fn host_key(&self) -> &Key {
        self.app.host_key()
    }

    /// Returns only if the listener fails.
    pub(super) fn run(mut self) -> io::Error {
        loop {
            match self.receiver.recv_timeout(self.app.time_to_wake().unwrap_or(Duration::MAX)) {
                Ok(Mail::Joined { page, pass, outbox }) => {
                    self.outboxes.insert(page, outbox);
                    self.handle(Event::Joined(page, pass));
                }
                Ok(Mail::Request(event, _receipt)) => self.handle(event),
                Ok(Mail::Left(page)) => {
                    self.outboxes.remove(&page);
                    self.handle(Event::Left(page));
                }
                Ok(Mail::Found(lane, id, finding)) => {
                    let job = self.engines[lane as usize].job.as_ref().filter(|(job, _)| job.id() == id);
                    self.handle(job.map_or(Event::Woke, |&(_, ticket)| Event::Found(ticket, finding)));
                }
                Ok(Mail::Failed(error)) => return error,
                Err(_) => self.handle(Event::Woke),
            }
        }
    }

    fn handle(&mut self, event: Event) {
        for effect in self.app.handle(event, now(), &mut self.folder) {
            match effect {
                Effect::Send(page, text) => {
                    if self.outboxes.get(&page).is_some_and(|outbox| outbox.try_send(text).is_err()) {
                        self.outboxes.remove(&page);
                    }
                }
                Effect::HangUp(page) => drop(self.outboxes.remove(&page)),
                Effect::Search(ticket, query) => {
                    let engine = &mut self.engines[ticket.lane as usize];
                    engine.job = engine.thread.start(query).map(|job| (job, ticket));
                    if engine.job.is_none() {
                        self.handle(Event::Found(ticket, Finding::Failed));
                    }
                }
                Effect::Stop(lane) => self.engines[lane as usize].job.iter().for_each(|(job, _)| job.stop()),
            }
        }
    }
}

impl LaneEngine {
    fn spawn(lane: Lane, threads: usize, hub: Sender<Mail>) -> Self {
        let fresh = move || {
            let mut engine = Engine::new();
            engine.set_threads(threads);
            engine.set_table_bytes(TABLE_BYTES);
            engine
        };
        let run = |engine: &mut Engine, query: Query, stop: &Stop, send: &dyn Fn(Finding)| {
            query.run(engine, stop, &mut |finding| send(finding));
        };
        let tell = move |job, update| {
            let finding = if let JobUpdate::Message(finding) = update { finding } else { Finding::Failed };
            let _ = hub.send(Mail::Found(lane, job, finding));
        };
        Self { thread: EngineThread::spawn(fresh, run, tell), job: None }
    }
}
