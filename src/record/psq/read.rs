//! Reads psq and rec: a header or names, the moves, and closing lines that differ from writer to writer.

use std::time::Duration;

use super::{HUMAN_NAMES, first_to_think, is_header, leading_number, strip_signature};
use crate::game::{Color, GameError, Position, Rule, Size};
use crate::record::builder::{Builder, Quota, check_value_length};
use crate::record::error::quoted;
use crate::record::moves::usual_size;
use crate::record::tokens::tokenize;
use crate::record::{GameResult, Hints, Manner, Reading, Record, RecordError, text};

/// Piskvork's closing codes for a game that the side to move lost.
const TIMEOUT: i64 = 15;
const ENGINE_ERROR: i64 = -2;

const NORMAL_END: i64 = 0;
const FREE_CELLS_AT_A_DRAW: usize = 25;

type NumberedLine<'a> = (usize, &'a str);

/// What comes before the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum Layout {
    Header,
    Bare,
    /// Gomotur's rec, whose cells count from 0.
    Names,
}

impl Layout {
    pub(in crate::record) fn of(text: &str) -> Option<Self> {
        let start: Vec<_> = text::lines(text).take(3).map(|(_, line)| line).collect();
        let is_move = |line: &&str| MoveLine::parse(line).is_some_and(|found| found.x >= 0 && found.y >= 0);
        let is_name = |line: &&str| !line.starts_with('#') && !is_header(line) && !is_move(line) && !is_list(line);
        match start.as_slice() {
            [first, ..] if is_header(first) => Some(Self::Header),
            [first, second, ..] if is_move(first) && (is_move(second) || is_name(second)) => Some(Self::Bare),
            [first, second, third] if is_name(first) && is_name(second) && is_move(third) => Some(Self::Names),
            _ => None,
        }
    }
}

/// Several moves. One alone, such as `x1`, may be an engine's name.
fn is_list(line: &str) -> bool {
    tokenize(line).is_ok_and(|tokens| tokens.len() > 1)
}

pub(in crate::record) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let layout = Layout::of(text).unwrap_or(Layout::Header);
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    let mut lines = text::lines(text).peekable();
    // Files may be joined, as `convert` prints them.
    while let Some(first) = lines.next() {
        let rest = std::iter::from_fn(|| lines.next_if(|(_, line)| !is_header(line)));
        let layout = if reading.records.is_empty() { layout } else { Layout::Header };
        let game = PsqLines::parse(first, rest, layout)?;
        let record = game.replay(hints, &mut reading, &mut quota)?;
        reading.records.push(record);
    }
    Ok(reading)
}

#[derive(Clone, Copy)]
struct MoveLine {
    x: i32,
    y: i32,
    millis: u64,
}

impl MoveLine {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split(',').map(str::trim);
        let mut coordinate = || fields.next()?.parse::<i16>().ok().map(i32::from);
        let (x, y) = (coordinate()?, coordinate()?);
        // The judge refunds its polling interval, which can leave a time below zero.
        let millis = fields.next().map_or(Some(0), |field| field.parse::<i64>().ok())?.max(0) as u64;
        fields.next().is_none().then_some(Self { x, y, millis })
    }
}

/// One game's lines, sorted by their kind.
struct PsqLines<'a> {
    layout: Layout,
    size: Option<Size>,
    second_player_began: bool,
    moves: Vec<(usize, MoveLine)>,
    names: Vec<NumberedLine<'a>>,
    code: Option<i64>,
    /// The judge's result and league.
    verdict: Option<(u8, &'a str)>,
}

impl<'a> PsqLines<'a> {
    fn parse(
        first: NumberedLine<'a>,
        mut rest: impl Iterator<Item = NumberedLine<'a>>,
        layout: Layout,
    ) -> Result<Self, RecordError> {
        let (moves, names) = (Vec::new(), Vec::new());
        let mut game = Self { layout, size: None, second_player_began: false, moves, names, code: None, verdict: None };
        let mut players = Vec::new();
        match layout {
            Layout::Header => game.take_header(first.1).map_err(|error| error.on_line(first.0))?,
            Layout::Bare => game.take_line(first)?,
            Layout::Names => players.extend([first].into_iter().chain(rest.next())),
        }
        rest.try_for_each(|line| game.take_line(line))?;
        if let [only] = game.names[..] {
            return Err(not_a_move(only));
        }
        game.names.extend(players);
        for &(number, name) in &game.names {
            check_value_length(name.len()).map_err(|error| error.on_line(number))?;
        }
        Ok(game)
    }

    fn take_header(&mut self, line: &str) -> Result<(), RecordError> {
        let mut fields = strip_signature(line).unwrap_or_default().split(',').map(str::trim);
        self.size = Some(fields.next().unwrap_or_default().parse()?);
        self.second_player_began = fields.nth(1) == Some("1");
        Ok(())
    }

    /// Moves, then two names, a code and the judge's verdict, of which any may be missing.
    fn take_line(&mut self, (number, line): NumberedLine<'a>) -> Result<(), RecordError> {
        let closing = self.code.is_some() || !self.names.is_empty();
        let ends_rec = |code| code == TIMEOUT && self.layout == Layout::Names;
        match (MoveLine::parse(line), leading_number(line), line.split_once(',')) {
            (Some(_), ..) if !closing && self.moves.len() > Size::MAX_SIDE * Size::MAX_SIDE => {
                return Err(RecordError::new("more moves than the largest board has cells").on_line(number));
            }
            (Some(found), ..) if !closing => self.moves.push((number, found)),
            (None, None, _) if self.code.is_none() && self.names.len() < 2 => self.names.push((number, line)),
            // With no names before it, a positive number is what remains of a move that was cut.
            (None, Some(code), None) if self.code.is_none() && (closing || code <= 0 || ends_rec(code)) => {
                self.code = Some(code)
            }
            (None, Some(result @ 0..=2), Some((_, league))) if self.code.is_some() && self.verdict.is_none() => {
                self.verdict = Some((result as u8, league.trim()));
            }
            _ if self.code.is_none() => return Err(not_a_move(*self.names.first().unwrap_or(&(number, line)))),
            _ => return Err(RecordError::new(format!("{} follows the end of the game", quoted(line))).on_line(number)),
        }
        Ok(())
    }

    fn replay(&self, hints: Hints, reading: &mut Reading, quota: &mut Quota) -> Result<Record, RecordError> {
        let size = self.size.or(hints.size).unwrap_or_else(|| self.assume_size(reading));
        let stored_rule = self.verdict.and_then(|(_, league)| rule_of_league(league));
        let mut game = Builder::new(reading.empty_record(size, stored_rule, Rule::Freestyle, hints), quota)?;
        match self.layout {
            Layout::Header if self.code.is_none() => reading.note("the closing lines are missing: it may be cut short"),
            Layout::Bare => reading.note("read as psq with no header, whose cells count from 1"),
            _ => {}
        }
        let forfeit = self.play_moves(&mut game, reading)?;
        let mut record = game.record;
        record.result = forfeit.or_else(|| self.result(&record));
        let name = |index: usize| {
            self.names.get(index).filter(|(_, name)| !HUMAN_NAMES.contains(name)).map(|(_, name)| name.to_string())
        };
        let black = usize::from(self.second_player_began);
        (record.black, record.white) = (name(black), name(1 - black));
        Ok(record)
    }

    fn assume_size(&self, reading: &mut Reading) -> Size {
        let reach = self.moves.iter().map(|(_, found)| found.x.max(found.y)).max().unwrap_or(0);
        let size = usual_size(if self.layout == Layout::Names { 20 } else { reach });
        reading.note(format!("no size is stored: {size} assumed"));
        size
    }

    /// Gives the result if the last move loses the game by landing on a stone.
    fn play_moves(&self, game: &mut Builder<'_>, reading: &mut Reading) -> Result<Option<GameResult>, RecordError> {
        let (size, base) = (game.record.size, i32::from(self.layout != Layout::Names));
        let timed = self.moves.iter().any(|(_, found)| found.millis > 0);
        for (count, &(number, MoveLine { x, y, millis })) in (1..).zip(&self.moves) {
            let off_board = || RecordError::from(GameError::OffBoard(format!("{x},{y}"), size)).on_line(number);
            let point = size.point(x - base, y - base).ok_or_else(off_board)?;
            if count == self.moves.len() && game.is_occupied(point) {
                let loser = game.next_color();
                let story = format!("{loser} lost by playing move {count} on {}, an occupied cell", point.name(size));
                game.record.add_comment(game.node, &story);
                reading.note(format!("line {number}: {story}; the game is read up to that move"));
                return Ok(Some(GameResult::Win(loser.opponent(), Manner::Forfeit)));
            }
            game.take_turn(Some(point)).map_err(|error| error.on_line(number))?;
            if timed {
                game.record.set_time(game.node, Duration::from_millis(millis));
            }
        }
        Ok(None)
    }

    /// A five on the board outranks the judge's code, which misleads when the first move that was thought took no time.
    fn result(&self, record: &Record) -> Option<GameResult> {
        let position = record.position_at(record.end()).ok()?;
        let last_mover = position.to_move().opponent();
        let made_five =
            position.stones().last().is_some_and(|&(point, _)| position.winning_line(point, last_mover).is_some());
        let thinker = first_to_think(self.moves.iter().map(|(_, found)| found.millis));
        let win = |winner: Color, manner| Some(GameResult::Win(winner, manner));
        match (self.verdict, self.code) {
            (Some((0, _)), _) => Some(GameResult::Draw),
            (Some(_), _) if made_five && !record.rule_assumed => win(last_mover, Manner::Plain),
            (Some((1, _)), _) => win(thinker, Manner::Plain),
            (Some(_), _) => win(thinker.opponent(), Manner::Plain),
            (None, Some(TIMEOUT)) => win(last_mover, Manner::Time),
            (None, Some(ENGINE_ERROR)) => win(last_mover, Manner::Forfeit),
            _ if made_five => win(last_mover, Manner::Plain),
            _ => self.is_drawn(&position).then_some(GameResult::Draw),
        }
    }

    /// Piskvork stores no result. Its code 0 says that the game is over, and so does a large board that is this full.
    fn is_drawn(&self, position: &Position) -> bool {
        let is_over = self.code == Some(NORMAL_END) || position.size().area() >= Size::default().area();
        position.free_points().count() <= if is_over { FREE_CELLS_AT_A_DRAW } else { 0 }
    }
}

fn not_a_move((number, line): NumberedLine<'_>) -> RecordError {
    RecordError::new(format!("{} is not a move: expected x,y or x,y,milliseconds", quoted(line))).on_line(number)
}

/// Gomocup's leagues are named `Freestyle15_1`, `Fastgame`, `Standard1`, `Renju` and `Caro`.
fn rule_of_league(league: &str) -> Option<Rule> {
    let word = league.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-').next()?;
    if word.eq_ignore_ascii_case("fastgame") { Some(Rule::Freestyle) } else { word.parse().ok() }
}
