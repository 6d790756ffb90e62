//! One game: the engines answer, and the referee decides.

use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use super::notes::{Notes, SearchInfo};
use super::pool::EnginePool;
use super::process::{self, EngineProcess, Failure};
use super::result::{ForfeitKind, GameSummary, Termination};
use super::suite::Start;
use super::time_control::SideClock;
use super::{ArenaError, EngineConfig, MatchSettings};
use crate::game::opening::{Action, Opening, OpeningError, OpeningRule, Seat};
use crate::game::{Color, GameError, Outcome, Point, Position};
use crate::protocol::client::{Coordinates, NO_TIME_LIMIT, Reply, Request};

pub(super) struct PlayedGame {
    pub(super) result: GameSummary,
    /// The stones of the opening have no thought behind them.
    pub(super) moves: Vec<(Point, Option<Thinking>)>,
    /// Empty unless it was asked for.
    pub(super) traffic: String,
    /// Black's, then White's.
    pub(super) complaints: [Vec<String>; 2],
}

/// What went into a move.
pub(super) struct Thinking {
    pub(super) time: Duration,
    pub(super) search_info: SearchInfo,
}

/// Why play stops.
enum End {
    Over {
        winner: Option<Color>,
        ending: Termination,
        reason: String,
    },
    Failed(Color, Failure),
    /// Fivefold is not playing as it was told to, so no result would mean anything.
    Refused(ArenaError),
}

struct Competitor<'a> {
    engine: usize,
    config: &'a EngineConfig,
    is_fivefold: bool,
    process: EngineProcess,
    clock: SideClock,
    knows_board: bool,
}

struct RunningGame<'a> {
    settings: &'a MatchSettings,
    /// Black, then White.
    sides: [Competitor<'a>; 2],
    position: Position,
    moves: Vec<(Point, Option<Thinking>)>,
    began: Instant,
}

/// Plays a game to its end. None if the match was stopped first.
pub(super) fn play(
    settings: &MatchSettings,
    number: u64,
    engines: [usize; 2],
    start: &Start,
    pool: &mut EnginePool,
) -> Result<Option<PlayedGame>, ArenaError> {
    pool.keep_only(&engines);
    let began = Instant::now();
    let mut seat = |engine: usize| -> Result<_, ArenaError> {
        let (config, is_fivefold) = (&settings.engines[engine], pool.is_fivefold(engine));
        let (process, answer) = pool.start(engine)?;
        let clock = SideClock::new(&config.time_control);
        Ok((Competitor { engine, config, is_fivefold, process, clock, knows_board: false }, answer))
    };
    let ((black, black_answer), (white, white_answer)) = (seat(engines[0])?, seat(engines[1])?);
    let position = Position::new(settings.size, settings.rule);
    let mut game = RunningGame { settings, sides: [black, white], position, moves: Vec::new(), began };
    let Err(end) = black_answer
        .map_err(|failure| End::Failed(Color::Black, failure))
        .and(white_answer.map_err(|failure| End::Failed(Color::White, failure)))
        .and_then(|()| game.run(start));
    game.finish(number, end, pool)
}

impl RunningGame<'_> {
    fn run(&mut self, start: &Start) -> Result<std::convert::Infallible, End> {
        self.sides.iter_mut().for_each(|side| side.process.configure(side.config, self.settings.rule, 1));
        match start {
            Start::Prepared(stones) => stones.iter().try_for_each(|&point| self.put(point, None))?,
            Start::Swap2 => self.play_swap2()?,
        }
        loop {
            self.play_move()?;
        }
    }

    fn play_move(&mut self) -> Result<(), End> {
        let mover = self.position.to_move();
        let stones = self.stones();
        let side = &mut self.sides[mover as usize];
        let request = match stones.last() {
            None => Request::Begin,
            Some(&last) if side.knows_board => Request::Turn(last),
            Some(_) => Request::Board(&stones),
        };
        side.knows_board = true;
        let first_move = |reply: Reply| if let Reply::Moves(moves) = reply { Some(moves[0]) } else { None };
        let (cell, time) =
            side.think(self.settings, request, 1, first_move).map_err(|failure| End::Failed(mover, failure))?;
        if let Some(message) = side.process.notes.refusal().filter(|_| side.is_fivefold) {
            return Err(End::Refused(ArenaError::refused(side.config, message)));
        }
        let thinking = Thinking { time, search_info: side.process.notes.search_info.clone() };
        let point = self.free_point(cell).map_err(|cause| illegal(mover, cause))?;
        self.put(point, Some(thinking))
    }

    fn free_point(&self, (x, y): Coordinates) -> Result<Point, GameError> {
        let size = self.settings.size;
        let point = size.point(x, y).ok_or_else(|| GameError::OffBoard(format!("{x},{y}"), size))?;
        if self.position.is_free(point) { Ok(point) } else { Err(GameError::Occupied(point.name(size))) }
    }

    fn put(&mut self, point: Point, thinking: Option<Thinking>) -> Result<(), End> {
        let outcome = self.position.outcome_of(point);
        self.position.play(point).expect("the cell has been checked");
        self.moves.push((point, thinking));
        let (ending, reason) = match &outcome {
            Some(Outcome::Five { .. }) => (Termination::Five, "five in a row".to_owned()),
            Some(Outcome::Foul(foul)) => {
                (Termination::Foul, format!("black's {foul} at {}", point.name(self.settings.size)))
            }
            Some(Outcome::FullBoard) => (Termination::FullBoard, "the board is full".to_owned()),
            None if self.settings.draw_after.is_some_and(|limit| self.moves.len() >= limit) => {
                (Termination::StoneLimit, format!("no five in {} stones", self.moves.len()))
            }
            None => return Ok(()),
        };
        Err(End::Over { winner: outcome.and_then(|outcome| outcome.winner()), ending, reason })
    }

    /// The opener sits as Black until the colours are settled.
    fn play_swap2(&mut self) -> Result<(), End> {
        let mut opening = Opening::new(OpeningRule::Swap2, self.settings.size, self.settings.rule)
            .expect("Swap2 fits the smallest board");
        while !opening.is_done() {
            let actor = if opening.seat_to_act() == Seat::First { Color::Black } else { Color::White };
            let stones = self.stones();
            let answer = self.sides[actor as usize].think_about_swap2(self.settings, &stones);
            let cells = answer.map_err(|failure| End::Failed(actor, failure))?;
            let points: Result<Vec<_>, _> = cells.into_iter().map(|cell| self.free_point(cell)).collect();
            let points = points.map_err(|cause| illegal(actor, cause))?;
            let actions = swap2_actions(stones.len(), &points).ok_or_else(|| {
                illegal(actor, format!("{} stones are no answer to SWAP2BOARD with {}", points.len(), stones.len()))
            })?;
            let applied: Result<(), OpeningError> = actions.into_iter().try_for_each(|action| opening.apply(action));
            applied.map_err(|cause| illegal(actor, cause))?;
            if opening.is_done() && opening.seat_of(Color::Black) == Seat::Second {
                self.sides.swap(0, 1);
            }
            points.into_iter().try_for_each(|point| self.put(point, None))?;
        }
        // What an engine foresaw before it had a colour binds it to nothing.
        self.sides.iter_mut().for_each(|side| side.process.notes.announced_win = false);
        Ok(())
    }

    fn stones(&self) -> Vec<Point> {
        self.moves.iter().map(|&(point, _)| point).collect()
    }

    fn finish(mut self, number: u64, end: End, pool: &mut EnginePool) -> Result<Option<PlayedGame>, ArenaError> {
        let (winner, ending, reason) = match end {
            End::Over { winner, ending, reason } => (winner, ending, reason),
            End::Failed(loser, Failure::Forfeit(fault, reason)) => {
                (Some(loser.opponent()), Termination::Forfeit(fault), format!("{loser} forfeits: it {reason}"))
            }
            End::Failed(_, Failure::Stopped) => return Ok(None),
            End::Refused(error) => return Err(error),
        };
        let notes = self.sides.each_mut().map(|side| std::mem::take(&mut side.process.notes));
        // An engine is not told of the stone limit, so a win that it cuts short was no false claim.
        let was_cut_short = |notes: &Notes| ending == Termination::StoneLimit && notes.still_announces_win;
        let result = GameSummary {
            number,
            engines: self.sides.each_ref().map(|side| side.engine),
            half_points: Color::BOTH.map(|color| winner.map_or(1, |winner| 2 * u8::from(winner == color))),
            ending,
            reason,
            stones: self.moves.len(),
            time: self.sides.each_ref().map(|side| side.clock.used()),
            peak_memory_bytes: notes.each_ref().map(|notes| notes.peak_memory),
            announced_win: notes.each_ref().map(|notes| notes.announced_win && !was_cut_short(notes)),
        };
        for (color, side) in Color::BOTH.into_iter().zip(self.sides) {
            if winner == Some(color) || !matches!(ending, Termination::Forfeit(_)) {
                pool.release(side.engine, side.process);
            }
        }
        let traffic = interleave(&notes, self.began);
        Ok(Some(PlayedGame { result, moves: self.moves, traffic, complaints: notes.map(|notes| notes.complaints) }))
    }
}

impl Competitor<'_> {
    /// Asks on the engine's clock, which runs `factor` times slower than real time.
    fn think<T>(
        &mut self,
        settings: &MatchSettings,
        request: Request,
        factor: u64,
        accept: impl Fn(Reply) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        let time_left = self.clock.left_ms().map_or(NO_TIME_LIMIT, |left| (left * factor).min(NO_TIME_LIMIT));
        self.process.ask(&[Request::Info("time_left", &time_left), request]);
        let patience = self.clock.patience(factor, Duration::from_millis(settings.tolerance_ms));
        let (answer, elapsed) = self.process.await_reply(patience, accept)?;
        self.clock.charge(elapsed, factor);
        Ok((answer, elapsed))
    }

    /// The stones that the engine adds; none for `SWAP`.
    fn think_about_swap2(&mut self, settings: &MatchSettings, stones: &[Point]) -> Result<Vec<Coordinates>, Failure> {
        let factor = self.config.time_control.choice_factor.filter(|_| !stones.is_empty());
        if let Some(factor) = factor {
            self.process.configure(self.config, settings.rule, factor);
        }
        let (cells, _) =
            self.think(settings, Request::Swap2Board(stones), factor.unwrap_or(1), |reply| match reply {
                Reply::Swap => Some(Ok(Vec::new())),
                Reply::Moves(cells) => Some(Ok(cells)),
                Reply::Unknown => Some(Err(Failure::Forfeit(ForfeitKind::Refusal, "does not know SWAP2BOARD".into()))),
                _ => None,
            })?;
        if factor.is_some() {
            self.process.configure(self.config, settings.rule, 1);
        }
        cells
    }
}

/// What an answer to `SWAP2BOARD` means. One stone takes White, and is the first move of ordinary play.
fn swap2_actions(laid: usize, answer: &[Point]) -> Option<Vec<Action>> {
    let stones = answer.iter().map(|&point| Action::Place(point));
    match (laid, answer.len()) {
        (0, 3) => Some(stones.collect()),
        (3 | 5, 0) => Some(vec![Action::Take(Color::Black)]),
        (3 | 5, 1) => Some(vec![Action::Take(Color::White)]),
        (3, 2) => Some([Action::AddTwo].into_iter().chain(stones).collect()),
        _ => None,
    }
}

fn illegal(mover: Color, cause: impl Display) -> End {
    End::Failed(mover, Failure::Forfeit(ForfeitKind::IllegalMove, format!("played an illegal move: {cause}")))
}

/// Both engines' traffic in order of time.
fn interleave(notes: &[Notes; 2], began: Instant) -> String {
    let of = |color: Color| notes[color as usize].traffic.iter().map(move |entry| (color, entry));
    let mut entries: Vec<_> = Color::BOTH.into_iter().flat_map(of).collect();
    entries.sort_by_key(|(_, (time, ..))| *time);
    let mut log = String::new();
    for (color, (time, mark, text)) in entries {
        let seconds = time.saturating_duration_since(began).as_secs_f64();
        process::lines(text).for_each(|line| _ = writeln!(log, "{seconds:9.4} {color} {mark} {line}"));
    }
    log
}
