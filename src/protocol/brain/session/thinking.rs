//! A move request from start to reply, and what may interrupt it.

use std::io::Write;
use std::time::{Duration, Instant};

use super::{Handled, Interruption, Session};
use crate::book::{Advice, BookReport};
use crate::engine::{Limits, Line, Report};
use crate::engine_thread::{JobHandle, JobUpdate};
use crate::game::opening::{Action, Opening, Step};
use crate::game::{Point, Position};
use crate::protocol::brain::fallback::{any_opening_turn, any_sound_move};
use crate::protocol::brain::inbox::{Event, Request, is_move_now};
use crate::protocol::brain::jobs::{Answer, EngineMessage, Question};
use crate::protocol::brain::search_handle::SearchHandle;
use crate::protocol::brain::time_settings::opening_time;
use crate::protocol::command::Command;
use crate::protocol::reply::{CellNames, Reply, realtime_messages, search_messages, win_rate_lines};
use crate::protocol::setting::Setting;

/// The iterations before this come too fast to read.
const QUIET_START: Duration = Duration::from_millis(100);

/// How a search's reports are told.
#[derive(Clone, Copy)]
pub(super) enum Telling<'a> {
    Plain,
    WithBook(&'a Advice),
    /// The moves that lose are marked on the board, and get no message.
    Defences,
}

impl<W: Write> Session<W> {
    /// Moves in this position, which becomes the game's. With a count, it reports that many best moves.
    pub(super) fn answer(&mut self, mut position: Position, count: Option<usize>) -> Handled {
        let point = self.choose_move(&position, count)?;
        position.play(point)?;
        self.stop_clock();
        self.say(Reply::Move(point));
        self.flush().map_err(Interruption::Output)?;
        if self.options.pondering && count.is_none() {
            self.pondering = self.ask_engine(Question::Move(position.clone(), Limits::default()));
        }
        self.position = Some(position);
        Ok(())
    }

    /// A free cell, whatever becomes of the search.
    pub(super) fn choose_move(&mut self, position: &Position, count: Option<usize>) -> Handled<Point> {
        let board_is_full = || Interruption::Refused("the board is full".into());
        position.free_points().next().ok_or_else(board_is_full)?;
        let limits = self.limits_for(position, count);
        let advice = self.consult_book(position, &limits);
        if let Some(known) = advice.as_ref().and_then(Advice::move_at_once) {
            self.show_lines(&known.report, &known.book_depths, 1);
            return Ok(known.report.best_move());
        }
        let limits = advice.as_ref().map_or(limits, |advice| advice.limits.clone());
        let telling = advice.as_ref().map_or(Telling::Plain, Telling::WithBook);
        match self.think(Question::Move(position.clone(), limits.clone()), &limits, telling)? {
            Some(Answer::Move(report)) if position.is_free(report.best_move()) => {
                let best = self.show(&report, telling);
                self.lesson = advice.map(|advice| (position.clone(), advice, report));
                Ok(best)
            }
            _ => any_sound_move(position, &limits.excluded).ok_or_else(board_is_full),
        }
    }

    /// Our whole turn under an opening rule, legal whatever becomes of the search.
    pub(super) fn choose_opening_turn(&mut self, opening: Opening) -> Handled<Vec<Action>> {
        let limits = self.options.time.limits(self.requested);
        let time = opening_time(&limits, !matches!(opening.step(), Step::ChooseColor { .. }));
        let until = limits.started.map_or(self.requested, Into::into) + time;
        Ok(match self.think(Question::Opening(opening.clone(), until), &limits, Telling::Plain)? {
            Some(Answer::Opening(actions)) => actions,
            _ => any_opening_turn(opening),
        })
    }

    pub(super) fn limits_for(&mut self, position: &Position, count: Option<usize>) -> Limits {
        let mut limits = self.options.time.limits(self.requested);
        let (moves, lines): (Vec<_>, Vec<_>) = self.blocked_lines(position).partition(|line| line.len() == 1);
        limits.hints.blocked_lines = lines.into_iter().map(<[Point]>::to_vec).collect();
        let blocked: Vec<_> = self.blocked.iter().copied().chain(moves.concat()).collect();
        if position.free_points().all(|point| blocked.contains(&point)) {
            self.options.note("every free cell is blocked, so the blocks are ignored".into());
        } else {
            limits = limits.exclude(blocked);
        }
        match count {
            Some(count) => limits.lines(count.min(position.size().area())),
            None => limits,
        }
    }

    /// Comes before the reply is printed, since the manager may freeze us the moment it is.
    pub(super) fn stop_clock(&mut self) {
        let now = Instant::now();
        self.options.time.charge(now - self.requested);
        self.requested = now;
    }

    fn ask_engine(&mut self, question: Question) -> Option<JobHandle> {
        // Under a node or depth limit a game must repeat exactly, whatever was played before it.
        let must_repeat = self.options.time.max_nodes.is_some() || self.options.time.max_depth.is_some();
        self.options.hash_clears += u64::from(std::mem::take(&mut self.is_new_game) && must_repeat);
        self.engine.start((self.options.engine_setup(), question))
    }

    /// Asks the engine, and listens to the manager meanwhile. None if the search failed before its first report.
    pub(super) fn think(
        &mut self,
        question: Question,
        limits: &Limits,
        telling: Telling<'_>,
    ) -> Handled<Option<Answer>> {
        let Some(job) = self.ask_engine(question) else { return Ok(None) };
        let mut search = SearchHandle::new(job, limits);
        if self.inbox.holds_move_now() {
            search.hurry();
        }
        if self.inbox.input_ended() {
            search.input_ended();
        }
        let answer = self.wait_for(&mut search, telling)?;
        self.show_notices();
        Ok(answer.or_else(|| {
            log::warn!("answering without the search's result");
            search.into_best().map(Answer::Move)
        }))
    }

    fn wait_for(&mut self, search: &mut SearchHandle, telling: Telling<'_>) -> Handled<Option<Answer>> {
        while let Some(event) = self.inbox.wait(search.deadline()) {
            match event {
                Event::Command(request) => self.hear_while_thinking(request, search)?,
                Event::InputEnded => search.input_ended(),
                Event::Panic(cause) => {
                    self.options.note(format!("the search failed: {cause}"));
                    search.hurry();
                }
                Event::Engine(_, JobUpdate::Message(EngineMessage::Notice(notice))) => self.options.note(notice),
                Event::Engine(job, _) if job != search.id() => {}
                Event::Engine(_, JobUpdate::Message(EngineMessage::Progress(report))) => {
                    if report.elapsed >= QUIET_START {
                        self.show(&report, telling);
                        self.flush().map_err(Interruption::Output)?;
                    }
                    search.record(report);
                }
                Event::Engine(_, JobUpdate::Message(EngineMessage::Finished(answer))) => return Ok(answer),
                Event::Engine(_, JobUpdate::Panicked) => break,
            }
        }
        Ok(None)
    }

    /// Every command but END keeps its place in the queue, even one that also acts on the search.
    fn hear_while_thinking(&mut self, request: Request, search: &mut SearchHandle) -> Handled {
        match &request.command {
            Command::End => return Err(Interruption::End),
            command if is_move_now(command) => search.hurry(),
            Command::Info(Setting::TurnTime(time)) => search.allow_at_most(*time),
            _ => {}
        }
        self.inbox.put_off(request);
        Ok(())
    }

    fn show_notices(&mut self) {
        for notice in [self.options.take_notices(), std::mem::take(&mut self.inbox.late_notices)].concat() {
            self.say(Reply::Message(notice));
        }
    }

    /// Reports a search, with the book's lines worked in, and gives the best move of the two.
    pub(super) fn show(&mut self, report: &Report, telling: Telling<'_>) -> Point {
        if let Telling::WithBook(advice) = telling {
            let BookReport { report, book_depths } = advice.combine(report);
            self.show_lines(&report, &book_depths, report.lines.len());
            return report.best_move();
        }
        let is_told = |line: &&Line| !(matches!(telling, Telling::Defences) && line.as_score().is_loss());
        self.show_lines(report, &[], report.lines.iter().filter(is_told).count().max(1));
        report.best_move()
    }

    /// Marks every line on the board, and writes out the first `count`.
    fn show_lines(&mut self, report: &Report, book_depths: &[Option<u32>], count: usize) {
        self.show_notices();
        let size = self.position.as_ref().map(Position::size).unwrap_or_default();
        let names = CellNames { size, rows_first: self.rows_first };
        let marks = if self.options.shows_marks { realtime_messages(report, names) } else { Vec::new() };
        let win_rates = self.options.shows_win_rates && self.is_yixin_board;
        let win_rates = if win_rates { win_rate_lines(report) } else { Vec::new() };
        for reply in marks
            .into_iter()
            .chain(win_rates)
            .chain(search_messages(report, book_depths, names).into_iter().take(count))
        {
            self.say(reply);
        }
    }
}
