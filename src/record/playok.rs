//! PlayOK's text: tags as in chess's PGN, then the turns of two seats, which may exchange colours.

use super::builder::{Builder, Quota, check_value_length};
use super::error::quoted;
use super::game_info::{known, words};
use super::tokens::{Origin, Token, check_line_length, tokenize};
use super::{GameResult, Hints, Reading, Record, RecordError, text};
use crate::game::{Color, Point, Rule, Size};

const MAX_TAGS: usize = 100;
/// Twice the cells of the largest board, for a skipped turn beside each stone.
const MAX_TURNS: usize = 2048;
/// After this many stones, the seats keep their colours.
const OPENING_STONES: usize = 5;

/// Tags near the top, or with none, a numbered list in which a seat chooses its colour.
pub(super) fn holds_game(text: &str) -> bool {
    let chooses = |line: &str| {
        let mut words = words(line.split('#').next().unwrap_or_default());
        line.starts_with("1.") && words.any(|word| word == "black" || word == "white")
    };
    let mut start = text::lines(text).take(4).map(|(_, line)| line);
    let has_tags = start.clone().any(|line| split_tag(line).is_some()) && !text.contains(";B[");
    has_tags || start.next().is_some_and(chooses)
}

/// The name and value of the `[Name "value"]` that begins a text, and what follows it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let (value, rest) = rest.split_once("\"]")?;
    let is_name = !name.trim().is_empty() && name.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then(|| (name.trim(), value, rest.trim_start()))
}

pub(super) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota, mut game) = (Reading::default(), Quota::default(), GameText::default());
    let first_tag = text::lines(text).take(4).position(|(_, line)| split_tag(line).is_some());
    for (number, line) in text::lines(text).skip(first_tag.unwrap_or(0)) {
        if game.is_closed || !game.turns.is_empty() && split_tag(line).is_some() {
            let record = std::mem::take(&mut game).replay(hints, &mut reading, &mut quota)?;
            reading.records.push(record);
        }
        game.take_line(number, line).map_err(|error| error.on_line(number))?;
    }
    let record = game.replay(hints, &mut reading, &mut quota)?;
    reading.records.push(record);
    Ok(reading)
}

/// What a seat does when its turn comes.
#[derive(Clone, Copy, PartialEq)]
enum SeatTurn {
    Cell(Token),
    Choice(Color),
    Skip,
}

#[derive(Default)]
struct GameText<'a> {
    tags: Vec<(&'a str, &'a str)>,
    /// Each with the number of its line.
    turns: Vec<(usize, SeatTurn)>,
    score: Option<GameResult>,
    is_closed: bool,
}

impl<'a> GameText<'a> {
    fn take_line(&mut self, number: usize, mut line: &'a str) -> Result<(), RecordError> {
        check_line_length(line)?;
        while let Some((name, value, rest)) = split_tag(line) {
            check_value_length(value.len())?;
            self.tags.push((name, value));
            line = rest;
        }
        line.split_whitespace().try_for_each(|word| self.take_word(number, word))?;
        if self.tags.len() > MAX_TAGS || self.turns.len() > MAX_TURNS {
            return Err(RecordError::new(format!(
                "more than {MAX_TAGS} tags or {MAX_TURNS} turns, the limit for a game"
            )));
        }
        Ok(())
    }

    fn take_word(&mut self, number: usize, word: &str) -> Result<(), RecordError> {
        if self.is_closed {
            return Err(RecordError::new(format!("{} follows the end of the game", quoted(word))));
        }
        let numbered = word.split_once('.').filter(|(digits, _)| digits.parse::<u16>().is_ok_and(|count| count > 0));
        let turn = match numbered.map_or(word, |(_, rest)| rest).to_ascii_lowercase().as_str() {
            "" => return Ok(()),
            "--" | "–" | "—" => SeatTurn::Skip,
            "black" => SeatTurn::Choice(Color::Black),
            "white" => SeatTurn::Choice(Color::White),
            other => match tokenize(other)?[..] {
                [cell @ (Token::Cell(..) | Token::Pass)] => SeatTurn::Cell(cell),
                [Token::Score(score)] => {
                    (self.score, self.is_closed) = (score, true);
                    return Ok(());
                }
                _ => return Err(RecordError::new(format!("{} is not a cell, a colour or `--`", quoted(word)))),
            },
        };
        self.turns.push((number, turn));
        Ok(())
    }

    fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).and_then(|&(_, value)| known(value))
    }

    fn replay(&self, hints: Hints, reading: &mut Reading, quota: &mut Quota) -> Result<Record, RecordError> {
        let stored = self.tag("GameType").and_then(|kind| kind.split(',').nth(1)).map(str::parse::<Size>);
        let size = stored.transpose()?.or(hints.size).unwrap_or_default();
        let mut stones = Vec::new();
        for (index, &(line, turn)) in self.turns.iter().enumerate() {
            if let SeatTurn::Cell(cell) = turn {
                let point =
                    cell.point(size, Origin::TopLeft).map_err(|error| RecordError::from(error).on_line(line))?;
                stones.push(SeatMove { line, seat: index % 2, point });
            }
        }
        let is_renju = matches!(self.turns[..], [(_, SeatTurn::Cell(Token::Cell(7, 8))), (_, SeatTurn::Skip), ..]);
        let offers = if is_renju { take_offers(&mut stones) } else { Vec::new() };
        let record = reading.empty_record(size, is_renju.then_some(Rule::Renju), Rule::Standard, hints);
        let mut game = Builder::new(record, quota)?;
        for stone in &stones {
            game.take_turn(stone.point).map_err(|error| error.on_line(stone.line))?;
        }
        if !self.is_closed && self.tag("Result").is_some() {
            reading.note("no result follows the moves: the game may be cut short");
        }
        let mut record = game.record;
        self.describe(&mut record, self.black_seat(&stones));
        record.add_offers(&offers);
        Ok(record)
    }

    /// The seat that ends up with Black: that of the last stone if the opening is over, or else the last one chosen.
    fn black_seat(&self, stones: &[SeatMove]) -> usize {
        let choice = self.turns.iter().enumerate().rev().find_map(|(index, &(_, turn))| match turn {
            SeatTurn::Choice(color) => Some((index + usize::from(color == Color::White)) % 2),
            _ => None,
        });
        stones
            .iter()
            .enumerate()
            .skip(OPENING_STONES)
            .next_back()
            .map_or(choice.unwrap_or(0), |(index, stone)| (stone.seat + index) % 2)
    }

    /// The tags `Black` and `White` name the first seat and the second, and so does the score.
    fn describe(&self, record: &mut Record, black_seat: usize) {
        let by_color = |tags: [&str; 2]| [tags[black_seat], tags[1 - black_seat]].map(|name| self.tag(name));
        [record.black, record.white] = by_color(["Black", "White"]).map(|name| name.map(str::to_owned));
        record.result = self.tag("Result").and_then(GameResult::from_score).or(self.score).map(|result| match result {
            GameResult::Win(seat, manner) if black_seat == 1 => GameResult::Win(seat.opponent(), manner),
            result => result,
        });
        for (name, rating) in ["BR", "WR"].into_iter().zip(by_color(["BlackElo", "WhiteElo"])) {
            record.add_info(name, rating);
        }
        for (name, tag) in [("EV", "Event"), ("PC", "Site"), ("RO", "Round"), ("TM", "TimeControl")] {
            record.add_info(name, self.tag(tag));
        }
        record.add_info("DT", self.tag("Date").map(|date| date.replace('.', "-")).as_deref());
    }
}

struct SeatMove {
    line: usize,
    seat: usize,
    point: Option<Point>,
}

/// In Renju two offers follow the fourth stone, and the next cell repeats the one that is kept. Gives the others.
fn take_offers(stones: &mut Vec<SeatMove>) -> Vec<Point> {
    let offered = stones.len().min(4)..stones.len().min(6);
    let kept = stones.get(6).map(|stone| stone.point);
    if kept.is_some_and(|kept| stones[offered.clone()].iter().all(|offer| offer.point != kept)) {
        return Vec::new();
    }
    stones.drain(offered).filter(|offer| Some(offer.point) != kept).filter_map(|offer| offer.point).collect()
}
