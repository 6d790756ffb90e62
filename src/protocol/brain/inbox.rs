//! Everything that the main thread waits for, in one queue, so that nothing can slip between two waits.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::jobs::EngineMessage;
use crate::engine_thread::{JobId, JobUpdate};
use crate::protocol::command::{Command, Yixin};
use crate::protocol::reader::Commands;
use crate::protocol::setting::Setting;

/// Reading pauses while this many commands wait, which bounds memory when a script pipes in a whole batch.
const MAX_WAITING_COMMANDS: usize = 1024;

/// Something that happened on another thread.
pub(super) enum Event {
    Command(Request),
    InputEnded,
    Engine(JobId, JobUpdate<EngineMessage>),
    /// Comes as a panic begins, on any thread: the others may keep the search from ending.
    Panic(String),
}

/// A command and when it came.
pub(super) struct Request {
    pub(super) command: Command,
    pub(super) arrived: Instant,
}

/// The channel from the other threads, and the commands that wait for a search to end.
pub(super) struct Inbox {
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Holds one item for each command that was read and not yet taken.
    tickets: Receiver<()>,
    waiting: VecDeque<Request>,
    input_ended: bool,
    /// From a search that was given up on before it began.
    pub(super) late_notices: Vec<String>,
}

impl Inbox {
    /// Starts the thread that reads commands.
    pub(super) fn listen(input: impl BufRead + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let (issue_ticket, tickets) = mpsc::sync_channel(MAX_WAITING_COMMANDS);
        let deliver = sender.clone();
        thread::spawn(move || {
            for command in Commands::new(input) {
                let request = Request { command, arrived: Instant::now() };
                log::debug!("> {:?}", request.command);
                if issue_ticket.send(()).is_err() || deliver.send(Event::Command(request)).is_err() {
                    return;
                }
            }
            deliver.send(Event::InputEnded).ok();
        });
        Self { sender, events, tickets, waiting: VecDeque::new(), input_ended: false, late_notices: Vec::new() }
    }

    pub(super) fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }

    /// The next event; none if the deadline comes first.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) -> Option<Event> {
        let event = match deadline {
            Some(deadline) => self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        };
        self.input_ended |= matches!(event, Some(Event::InputEnded));
        event
    }

    /// Keeps a command for its turn.
    pub(super) fn put_off(&mut self, request: Request) {
        self.waiting.push_back(request);
    }

    /// The oldest command not yet carried out; none once the input has ended.
    pub(super) fn next_request(&mut self) -> Option<Request> {
        while self.waiting.is_empty() && !self.input_ended {
            match self.wait(None) {
                Some(Event::Command(request)) => self.put_off(request),
                Some(Event::Engine(_, JobUpdate::Message(EngineMessage::Notice(notice)))) => {
                    self.late_notices.push(notice)
                }
                _ => {}
            }
        }
        self.tickets.try_recv().ok();
        self.waiting.pop_front()
    }

    pub(super) fn input_ended(&self) -> bool {
        self.input_ended
    }

    /// Whether a "move now" waits in the queue. It is meant for every request before it.
    pub(super) fn holds_move_now(&self) -> bool {
        self.waiting.iter().any(|request| is_move_now(&request.command))
    }
}

pub(super) fn is_move_now(command: &Command) -> bool {
    match command {
        Command::Info(Setting::TurnTime(time)) => time.is_zero(),
        _ => *command == Command::Yixin(Yixin::Stop),
    }
}
