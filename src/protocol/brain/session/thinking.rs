//! A move request from start to reply, and what may interrupt it.

use std::io::Write;
use std::time::{Duration, Instant};

use super::{Handled, Interruption, Session};
use crate::engine::{Limits, Report};
use crate::game::opening::{Action, Opening, Step};
use crate::game::{Point, Position};
use crate::protocol::brain::clock::opening_time;
use crate::protocol::brain::fallback::{any_opening_turn, any_sound_move};
use crate::protocol::brain::inbox::{Event, Request, is_move_now};
use crate::protocol::brain::thought::Thought;
use crate::protocol::brain::worker::{Conclusion, Job, JobId, News, Task};
use crate::protocol::command::Command;
use crate::protocol::reply::{CellNames, Reply, realtime_messages, search_messages};
use crate::protocol::setting::Setting;

/// The iterations before this come too fast to read.
const QUIET_START: Duration = Duration::from_millis(100);

impl<W: Write> Session<W> {
    /// Moves in this position, which becomes the game's. With a count, it reports that many best moves.
    pub(super) fn answer(&mut self, mut position: Position, count: Option<usize>) -> Handled {
        let point = self.choose_move(&position, count)?;
        position.play(point)?;
        self.stop_clock();
        self.say(Reply::Move(point));
        self.flush().map_err(Interruption::Output)?;
        if self.options.pondering && count.is_none() {
            let thought = Thought::new(&Limits::default());
            self.start_job(Task::Move(position.clone(), Limits::default()), &thought);
            self.pondering = Some(thought);
        }
        self.position = Some(position);
        Ok(())
    }

    /// A free cell, whatever becomes of the search.
    pub(super) fn choose_move(&mut self, position: &Position, count: Option<usize>) -> Handled<Point> {
        let board_is_full = || Interruption::Refused("the board is full".into());
        position.free_points().next().ok_or_else(board_is_full)?;
        let limits = self.limits_for(position, count);
        match self.think(Task::Move(position.clone(), limits.clone()), &limits)? {
            Some(Conclusion::Move(report)) if position.is_free(report.best_move()) => {
                self.show(&report);
                Ok(report.best_move())
            }
            _ => any_sound_move(position, &limits.excluded).ok_or_else(board_is_full),
        }
    }

    /// Our whole turn under an opening rule, legal whatever becomes of the search.
    pub(super) fn choose_opening_turn(&mut self, opening: Opening) -> Handled<Vec<Action>> {
        let limits = self.options.clock.limits(self.requested);
        let time = opening_time(&limits, !matches!(opening.step(), Step::ChooseColor { .. }));
        let until = limits.started.map_or(self.requested, Into::into) + time;
        Ok(match self.think(Task::Opening(opening.clone(), until), &limits)? {
            Some(Conclusion::Opening(actions)) => actions,
            _ => any_opening_turn(opening),
        })
    }

    fn limits_for(&mut self, position: &Position, count: Option<usize>) -> Limits {
        let mut limits = self.options.clock.limits(self.requested);
        let reserve = self.options.clock.reserve(position.free_points().count());
        limits.game_time = limits.game_time.map(|left| left.saturating_sub(reserve));
        if position.free_points().all(|point| self.blocked.contains(&point)) {
            self.options.note("every free cell is blocked, so the blocks are ignored".into());
        } else {
            limits = limits.exclude(self.blocked.iter().copied());
        }
        match count {
            Some(count) => limits.lines(count.min(position.size().area())),
            None => limits,
        }
    }

    /// Comes before the reply is printed, since the manager may freeze us the moment it is.
    pub(super) fn stop_clock(&mut self) {
        let now = Instant::now();
        self.options.clock.charge(now - self.requested);
        self.requested = now;
    }

    fn start_job(&mut self, task: Task, thought: &Thought) -> Option<JobId> {
        let job = Job { task, setup: self.options.engine_setup(), clear_first: std::mem::take(&mut self.clear_hash) };
        self.worker.start(job, thought.stop_handle())
    }

    /// Runs a task while it listens to the manager. None if the search failed before its first report.
    fn think(&mut self, task: Task, limits: &Limits) -> Handled<Option<Conclusion>> {
        let mut thought = Thought::new(limits);
        if self.inbox.holds_move_now() {
            thought.hurry();
        }
        if self.inbox.input_ended() {
            thought.input_ended();
        }
        let conclusion = match self.start_job(task, &thought) {
            Some(job) => self.wait_for(job, &mut thought)?,
            None => None,
        };
        self.show_notices();
        Ok(conclusion.or_else(|| {
            log::warn!("answering without the search's conclusion");
            thought.into_best().map(Conclusion::Move)
        }))
    }

    fn wait_for(&mut self, job: JobId, thought: &mut Thought) -> Handled<Option<Conclusion>> {
        while let Some(event) = self.inbox.wait(thought.deadline()) {
            match event {
                Event::Command(request) => self.hear_while_thinking(request, thought)?,
                Event::InputEnded => thought.input_ended(),
                Event::Search(News::Progress(id, report)) if id == job => {
                    if report.elapsed >= QUIET_START {
                        self.show(&report);
                        self.flush().map_err(Interruption::Output)?;
                    }
                    thought.record(report);
                }
                Event::Search(News::Finished(id, conclusion)) if id == job => return Ok(conclusion),
                Event::Search(News::Panic(cause)) => {
                    self.options.note(format!("the search failed: {cause}"));
                    thought.hurry();
                }
                Event::Search(_) => {}
            }
        }
        Ok(None)
    }

    /// Every command but END keeps its place in the queue, even one that also acts on the search.
    fn hear_while_thinking(&mut self, request: Request, thought: &mut Thought) -> Handled {
        match &request.command {
            Command::End => return Err(Interruption::End),
            command if is_move_now(command) => thought.hurry(),
            Command::Info(Setting::TurnTime(time)) => thought.allow_at_most(*time),
            _ => {}
        }
        self.inbox.put_off(request);
        Ok(())
    }

    fn show_notices(&mut self) {
        for notice in [self.options.take_notices(), self.worker.take_notices()].concat() {
            self.say(Reply::Message(notice));
        }
    }

    fn show(&mut self, report: &Report) {
        self.show_notices();
        let size = self.position.as_ref().map(Position::size).unwrap_or_default();
        let names = CellNames { size, rows_first: self.rows_first };
        let marks = if self.options.show_detail { realtime_messages(report, names) } else { Vec::new() };
        for reply in marks.into_iter().chain(search_messages(report, names)) {
            self.say(reply);
        }
    }
}
