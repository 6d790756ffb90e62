//! The brain's loop: each command in its turn.

mod book_use;
mod database;
mod soosyrv;
mod study;
mod swap2;
mod thinking;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use super::board;
use super::inbox::{Event, Inbox, Request};
use super::jobs::{ConfiguredEngine, EngineSetup, Question, TableRequest};
use super::options::Options;
use crate::book::Advice;
use crate::book_file::BookFile;
use crate::engine::{Engine, Report};
use crate::engine_thread::{EngineThread, JobHandle};
use crate::game::opening::OpeningError;
use crate::game::{GameError, Point, Position, Size};
use crate::protocol::command::{Command, Owner, Yixin};
use crate::protocol::reply::Reply;

/// Why a command was not carried out.
enum Interruption {
    /// The cause, for an `ERROR` line. Nothing has changed.
    Refused(String),
    End,
    Output(io::Error),
}

impl From<GameError> for Interruption {
    fn from(error: GameError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<OpeningError> for Interruption {
    fn from(error: OpeningError) -> Self {
        Self::Refused(error.to_string())
    }
}

type Handled<T = ()> = Result<T, Interruption>;

/// One manager, from launch to `END`.
pub(super) struct Session<W> {
    options: Options,
    inbox: Inbox,
    engine: EngineThread<(EngineSetup, Question)>,
    output: W,
    /// Replies not yet written, so that those of one command go out in one piece.
    unsent: String,
    position: Option<Position>,
    rows_first: bool,
    /// Both Yixin-Boards begin with `yxshowinfo`. The newer one then sends a plain `START`, and still rows first.
    is_yixin_board: bool,
    blocked: BTreeSet<Point>,
    /// No search has begun since `START`.
    is_new_game: bool,
    blocked_paths: BTreeSet<Vec<Point>>,
    book: Option<BookFile>,
    /// A search for the book to keep once the move is out.
    lesson: Option<(Position, Advice, Report)>,
    /// The position whose moves the board last asked the book for, if that was since `START`.
    browsed: Option<Position>,
    pondering: Option<JobHandle>,
    /// When the clock began for the command in hand: its arrival, or the last move if it had to wait for that.
    requested: Instant,
}

impl<W: Write> Session<W> {
    pub(super) fn new(options: Options, inbox: Inbox, output: W) -> Self {
        let events = inbox.sender();
        let tell = move |job, update| drop(events.send(Event::Engine(job, update)));
        Self {
            options,
            engine: EngineThread::spawn(ConfiguredEngine::default, ConfiguredEngine::run, tell),
            inbox,
            output,
            unsent: String::new(),
            position: None,
            rows_first: false,
            is_yixin_board: false,
            blocked: BTreeSet::new(),
            is_new_game: false,
            blocked_paths: BTreeSet::new(),
            book: None,
            lesson: None,
            browsed: None,
            pondering: None,
            requested: Instant::now(),
        }
    }

    /// However the session ends, a changed `.db` is saved.
    pub(super) fn run(mut self) -> io::Result<()> {
        let ending = self.serve();
        if let Some(Err(error)) = self.book.as_mut().map(BookFile::save) {
            self.say(Reply::Error(format!("{error:#}")));
            self.flush()?;
        }
        ending
    }

    fn serve(&mut self) -> io::Result<()> {
        while let Some(Request { command, arrived }) = self.inbox.next_request() {
            self.requested = self.requested.max(arrived);
            match self.carry_out(command).and_then(|()| self.follow_book_setting()) {
                Ok(()) => {}
                Err(Interruption::Refused(cause)) => self.say(Reply::Error(cause)),
                Err(Interruption::End) => break,
                Err(Interruption::Output(error)) => return Err(error),
            }
            self.flush()?;
            self.keep_lesson();
        }
        Ok(())
    }

    fn say(&mut self, reply: Reply) {
        log::debug!("< {reply}");
        self.unsent += &format!("{reply}\n");
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(std::mem::take(&mut self.unsent).as_bytes())?;
        self.output.flush()
    }

    fn carry_out(&mut self, command: Command) -> Handled {
        // Yixin-Board follows each move with queries, which are no reason to stop pondering.
        if !matches!(
            command,
            Command::Yixin(Yixin::ShowForbidden | Yixin::UnblockAll | Yixin::UnblockAllPaths | Yixin::Database(_))
        ) {
            self.pondering = None;
        }
        match command {
            Command::Start(size) => self.start(size, self.is_yixin_board && size.width() == size.height()),
            Command::StartRowsFirst(size) => self.start(size, true),
            Command::Restart => self.start(self.position()?.size(), self.rows_first),
            Command::Begin => self.answer(self.position()?, None)?,
            Command::Turn(point) => self.answer(self.position_after(point)?, None)?,
            Command::Board(stones) => self.answer(self.set_up(&stones)?, None)?,
            Command::Swap2Board(stones) => self.answer_swap2(&stones)?,
            Command::Takeback(point) => self.take_back(point)?,
            Command::Play(point) => {
                self.position = Some(self.position_after(point)?);
                self.say(Reply::Move(point));
            }
            Command::Info(setting) => self.options.apply(setting),
            Command::About => self.say(Reply::About),
            Command::End => return Err(Interruption::End),
            Command::Yixin(command) => self.carry_out_yixin(command)?,
            Command::Malformed(cause) => self.say(Reply::Error(cause)),
            Command::Unknown(cause) => self.say(Reply::Unknown(cause)),
        }
        Ok(())
    }

    fn carry_out_yixin(&mut self, command: Yixin) -> Handled {
        // Other managers borrow yxstop, and nothing else.
        self.options.yixin_rules |= command != Yixin::Stop;
        match command {
            Yixin::Stop => {}
            Yixin::Board(stones) => {
                let mut position = self.set_up(&stones)?;
                board::settle_turn(&mut position);
                self.position = Some(position);
            }
            Yixin::ShowForbidden => self.say(Reply::Forbidden(board::forbidden(&self.position()?))),
            Yixin::ShowInfo => {
                self.is_yixin_board = true;
                let hash_exponent = (Engine::MAX_TABLE_BYTES / 1024).ilog2();
                self.say(Reply::Message(format!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)));
                self.say(Reply::Message(format!("INFO MAX_HASH_SIZE {hash_exponent}")));
            }
            Yixin::Best(count) => self.answer(self.position()?, Some(count))?,
            Yixin::Swap2Step { stones } => self.answer_swap2_step(stones)?,
            Yixin::SoosyrvStep { step, count, cells } => self.answer_soosyrv_step(step, count, &cells)?,
            Yixin::ClearHash => self.options.hash_clears += 1,
            Yixin::Block(points) => self.blocked.extend(points),
            Yixin::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Yixin::UnblockAll => self.blocked.clear(),
            Yixin::BlockPath(path) => self.block_path(path, true)?,
            Yixin::UnblockPath(path) => self.block_path(path, false)?,
            Yixin::UnblockAllPaths => self.unblock_all_paths(),
            Yixin::Survey(survey) => self.answer_survey(survey)?,
            Yixin::DumpHash(path) => self.use_table(TableRequest::Dump(path))?,
            Yixin::LoadHash(path) => self.use_table(TableRequest::Load(path))?,
            Yixin::ShowHashUsage => self.use_table(TableRequest::Usage)?,
            Yixin::Database(command) => self.carry_out_database(command)?,
        }
        Ok(())
    }

    fn start(&mut self, size: Size, rows_first: bool) {
        // A manager waits far longer for the first OK than for a quick move.
        if self.position.is_none() {
            Engine::warm_up(self.options.rule());
        }
        // Yixin-Board sends its START before every move.
        self.is_new_game = !rows_first;
        (self.rows_first, self.browsed) = (rows_first, None);
        self.options.yixin_rules |= rows_first;
        self.options.time.new_game();
        self.position = Some(Position::new(size, self.options.rule()));
        self.say(Reply::Ok);
    }

    /// A copy of the position, under the rule now in force, so that a command that fails changes nothing.
    fn position(&self) -> Handled<Position> {
        let no_board = || Interruption::Refused("there is no board: send START first".into());
        let mut position = self.position.clone().ok_or_else(no_board)?;
        position.set_rule(self.options.rule());
        Ok(position)
    }

    fn position_after(&self, point: Point) -> Handled<Position> {
        let mut position = self.position()?;
        position.play(point).map_err(board::in_wire_terms(point))?;
        Ok(position)
    }

    fn set_up(&self, stones: &[(Point, Owner)]) -> Handled<Position> {
        Ok(board::set_up(self.position()?.size(), self.options.rule(), stones)?)
    }

    fn take_back(&mut self, point: Point) -> Handled {
        let mut position = self.position()?;
        if !board::take_back(&mut position, point) {
            return Err(Interruption::Refused(format!("there is no stone on {point}")));
        }
        self.position = Some(position);
        self.say(Reply::Ok);
        Ok(())
    }
}
