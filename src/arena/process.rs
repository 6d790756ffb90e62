//! A conversation with one running engine, and the ways in which it can fail.

use std::collections::VecDeque;
use std::fmt::Write;
use std::time::{Duration, Instant};

use super::child::{Child, PipeEvent, Stream};
use super::engine_config::tidy_name;
use super::notes::{Notes, quoted};
use super::result::ForfeitKind;
use super::{ArenaError, EngineConfig, MatchSettings};
use crate::game::{Rule, Size};
use crate::interrupt;
use crate::protocol::client::{self, NO_TIME_LIMIT, Reply, Request};
use crate::stop::Stop;

/// Output allowed between a request and its answer.
const MAX_OUTPUT_MEBIBYTES: usize = 4;
/// How often a waiting runner looks at the engine's memory and at its own stop signal.
const TICK: Duration = Duration::from_millis(50);
const ABOUT_PATIENCE: Duration = Duration::from_secs(1);
const EXIT_PATIENCE: Duration = Duration::from_millis(500);
/// The protocol's `game_type` for a tournament.
const TOURNAMENT: u8 = 2;

/// Why an answer did not come.
pub(super) enum Failure {
    Forfeit(ForfeitKind, String),
    /// The match is stopping, and the game does not count.
    Stopped,
}

pub(super) struct EngineProcess {
    child: Child,
    memory_limit: u64,
    memory_tolerance: u64,
    pub(super) keeps_traffic: bool,
    /// Left between its move and the next command, off both clocks.
    pub(super) pause: Duration,
    moved: Option<Instant>,
    /// It was running when it last answered, so it is no mere launcher that has left the work to a child.
    answers_itself: bool,
    exit_noticed: Option<Instant>,
    stop: Stop,
    unread: VecDeque<(String, Instant)>,
    asked: Instant,
    bytes_since_asked: usize,
    /// Since the request, the latest line of standard error and of other output. They often explain a failure.
    last_error: Option<String>,
    last_remark: Option<String>,
    pub(super) notes: Notes,
}

impl EngineProcess {
    pub(super) fn launch(config: &EngineConfig, settings: &MatchSettings, stop: &Stop) -> Result<Self, ArenaError> {
        let child = config
            .to_command()
            .and_then(|mut command| Child::spawn(&mut command))
            .map_err(|cause| ArenaError::Start { command: config.command.clone(), cause: cause.to_string() })?;
        Ok(Self {
            child,
            memory_limit: config.memory_bytes(),
            memory_tolerance: config.memory_bytes() * u64::from(settings.memory_tolerance) / 100,
            keeps_traffic: false,
            pause: Duration::ZERO,
            moved: None,
            answers_itself: false,
            exit_noticed: None,
            stop: stop.clone(),
            unread: VecDeque::new(),
            asked: Instant::now(),
            bytes_since_asked: 0,
            last_error: None,
            last_remark: None,
            notes: Notes::default(),
        })
    }

    /// The name that the engine gives itself, if it does so soon.
    pub(super) fn ask_name(&mut self) -> Option<String> {
        self.ask(&[Request::About]);
        let name = self.await_line(ABOUT_PATIENCE, |line| match Reply::parse(line) {
            Reply::Error | Reply::Unknown => Some(None),
            _ => client::name_in_about(line).map(|name| Some(tidy_name(name))),
        });
        name.ok()?.0
    }

    pub(super) fn start(&mut self, size: Size, patience: Duration) -> Result<(), Failure> {
        self.ask(&[Request::Start(size)]);
        let (answer, _) = self.await_line(patience, |line| match Reply::parse(line) {
            Reply::Ok => Some(Ok(())),
            Reply::Error | Reply::Unknown => Some(Err(format!("refused the {size} board: {}", quoted(line)))),
            _ => None,
        })?;
        self.notes.announced_win = false;
        answer.map_err(|reason| Failure::Forfeit(ForfeitKind::Refusal, reason))
    }

    /// Tells the engine its configuration, with its time and nodes multiplied by `factor`.
    pub(super) fn configure(&mut self, config: &EngineConfig, rule: Rule, factor: u64) {
        let control = config.time_control;
        let time = |milliseconds: u64| Some((milliseconds * factor).min(NO_TIME_LIMIT));
        let values = [
            ("rule", Some(rule.code().into())),
            ("game_type", Some(TOURNAMENT.into())),
            ("timeout_match", time(control.match_ms)),
            ("timeout_turn", time(control.turn_limit_ms())),
            ("time_increment", time(control.increment_ms).filter(|&increment| increment > 0)),
            ("max_memory", Some(config.memory_bytes())),
            ("max_node", control.nodes.map(|nodes| nodes * factor)),
            ("max_depth", control.depth),
            ("thread_num", config.threads),
        ];
        let standard = values.iter().filter_map(|(key, value)| Some(Request::Info(key, value.as_ref()?)));
        let extra = config.info.iter().map(|(key, value)| Request::Info(key, value));
        self.tell(&standard.chain(extra).collect::<Vec<_>>());
    }

    /// Sends requests in one write and starts the clock.
    pub(super) fn ask(&mut self, requests: &[Request]) {
        self.finish_pause();
        self.bytes_since_asked = 0;
        self.notes.begin_answer();
        (self.last_error, self.last_remark) = (None, None);
        self.asked = Instant::now();
        self.tell(requests);
    }

    fn finish_pause(&mut self) {
        if let Some(moved) = self.moved.take() {
            std::thread::sleep(self.pause.saturating_sub(moved.elapsed()));
        }
    }

    fn tell(&mut self, requests: &[Request]) {
        self.finish_pause();
        let text: String = requests.iter().map(ToString::to_string).collect();
        self.log(Instant::now(), '>', &text);
        self.child.send(text);
    }

    /// The first reply that `accept` takes, and how long after the request it came.
    ///
    /// Other lines are passed over, `ERROR` too: many engines print one for an `INFO` key that they don't know.
    pub(super) fn await_reply<T>(
        &mut self,
        patience: Duration,
        accept: impl Fn(Reply) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        loop {
            let (reply, elapsed) = self.await_line(patience, |line| match Reply::parse(line) {
                Reply::Suggest(point) => Some(Err(point)),
                reply => accept(reply).map(Ok),
            })?;
            match reply {
                Ok(reply) => {
                    self.moved = Some(self.asked + elapsed);
                    return self.check_memory().map(|()| (reply, elapsed));
                }
                Err(suggestion) => self.tell(&[Request::Play(suggestion)]),
            }
        }
    }

    /// Lets the engine exit by itself, for a moment.
    pub(super) fn dismiss(mut self) {
        self.tell(&[Request::End]);
        self.child.close_input();
        self.child.wait(EXIT_PATIENCE);
    }

    fn await_line<T>(
        &mut self,
        patience: Duration,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        loop {
            let Some((line, arrival)) = self.unread.pop_front() else {
                self.listen(patience)?;
                continue;
            };
            let elapsed = arrival.saturating_duration_since(self.asked);
            if elapsed > patience {
                return Err(self.late(patience));
            }
            if let Some(answer) = accept(&line) {
                self.answers_itself = self.child.wait(Duration::ZERO).is_none();
                return Ok((answer, elapsed));
            }
            self.notes.hear(&line);
            if !matches!(Reply::parse(&line), Reply::Message(_)) {
                self.last_remark = Some(line);
            }
        }
    }

    /// Takes in the next lines, or waits one tick for them.
    fn listen(&mut self, patience: Duration) -> Result<(), Failure> {
        let left = patience.saturating_sub(self.asked.elapsed());
        let event = self.child.receive(left.min(TICK));
        self.check_stop()?;
        let heard = if let Some(PipeEvent::Lines(_, _, arrival)) = event { arrival } else { Instant::now() };
        if self.has_died_by(heard) {
            return Err(self.crashed());
        }
        match event {
            Some(PipeEvent::Lines(_, _, arrival)) if arrival > self.asked + patience => return Err(self.late(patience)),
            Some(PipeEvent::Lines(stream, text, arrival)) => self.take_in(stream, &text, arrival),
            Some(PipeEvent::Closed) => return Err(self.crashed()),
            None if left.is_zero() => return Err(self.late(patience)),
            None => self.check_memory()?,
        }
        if self.bytes_since_asked > MAX_OUTPUT_MEBIBYTES << 20 {
            return Err(
                self.forfeit(ForfeitKind::Flood, format!("printed over {MAX_OUTPUT_MEBIBYTES} MB for one answer"))
            );
        }
        Ok(())
    }

    /// A child of the engine's may hold the pipe open after it. What the engine wrote last gets a tick to arrive.
    fn has_died_by(&mut self, moment: Instant) -> bool {
        if self.exit_noticed.is_none()
            && self.child.wait(Duration::ZERO).is_some_and(|status| self.answers_itself || !status.success())
        {
            self.exit_noticed = Some(Instant::now());
        }
        self.exit_noticed.is_some_and(|noticed| moment > noticed + TICK)
    }

    fn take_in(&mut self, stream: Stream, text: &str, arrival: Instant) {
        self.bytes_since_asked += text.len();
        self.log(arrival, if stream == Stream::Output { '<' } else { '!' }, text);
        match (stream, lines(text).next_back()) {
            (Stream::Output, _) => self.unread.extend(lines(text).map(|line| (line.to_owned(), arrival))),
            (Stream::Errors, Some(line)) => self.last_error = Some(line.to_owned()),
            (Stream::Errors, None) => {}
        }
    }

    fn log(&mut self, time: Instant, mark: char, text: &str) {
        if self.keeps_traffic {
            self.notes.traffic.push((time, mark, text.to_owned()));
        }
    }

    fn check_stop(&self) -> Result<(), Failure> {
        if self.stop.is_stopped() || interrupt::has_come() { Err(Failure::Stopped) } else { Ok(()) }
    }

    fn check_memory(&mut self) -> Result<(), Failure> {
        let used = self.child.memory();
        self.notes.peak_memory = self.notes.peak_memory.max(used);
        if self.memory_limit > 0 && used > self.memory_limit + self.memory_tolerance {
            let reason = format!("used {} MB, over its {} MB", used.div_ceil(1 << 20), self.memory_limit >> 20);
            return Err(Failure::Forfeit(ForfeitKind::Memory, reason));
        }
        Ok(())
    }

    fn late(&self, patience: Duration) -> Failure {
        self.forfeit(ForfeitKind::Time, format!("gave no answer within {} ms", patience.as_millis()))
    }

    fn crashed(&mut self) -> Failure {
        let status = self.child.wait(EXIT_PATIENCE);
        // Its last words may still be on their way. So may our own SIGTERM, when a scheduler ends the whole job.
        std::thread::sleep(TICK);
        let deadline = Instant::now() + TICK;
        while let Some(PipeEvent::Lines(stream, text, arrival)) = self.child.receive(Duration::ZERO)
            && arrival < deadline
        {
            self.take_in(stream, &text, arrival);
        }
        let reason = status.map_or("closed its output".to_owned(), |status| format!("exited ({status})"));
        self.check_stop().err().unwrap_or_else(|| self.forfeit(ForfeitKind::Crash, reason))
    }

    fn forfeit(&self, fault: ForfeitKind, mut reason: String) -> Failure {
        if let Some(words) = self.last_error.as_ref().or(self.last_remark.as_ref()) {
            let _ = write!(reason, "; it last said {}", quoted(words));
        }
        Failure::Forfeit(fault, reason)
    }
}

pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\r', '\n']).filter(|line| !line.trim().is_empty())
}
