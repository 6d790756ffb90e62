//! Move lists, the pos format among them.

use super::builder::{Builder, Quota};
use super::tokens::{Origin, Token, tokenize};
use super::{Hints, Reading, Record, RecordError, opening_names, text};
use crate::game::{Point, Rule, Size};

/// The cells of a pasted list, in order: `h8i9`, `H8 I9`, `1. h8 2. i9`, `h8,i9` or `7,7 8,6`. A cell may repeat.
pub(crate) fn parse_moves(list: &str, size: Size) -> Result<Vec<Point>, RecordError> {
    let turns = tokenize(list)?.into_iter().filter(|token| token.is_turn());
    turns
        .map(|token| token.point(size, Origin::TopLeft)?.ok_or_else(|| RecordError::new("a pass is not a cell")))
        .collect()
}

/// Whether a word of a command line is a piece of one list, and not a game by itself.
pub(crate) fn is_one_move_at_most(word: &str) -> bool {
    let turns = || tokenize(word).map(|tokens| tokens.iter().filter(|token| token.is_turn()).count());
    let is_number = word.trim_end_matches([',', '、', '-']).parse::<u16>().is_ok();
    is_number
        || turns().is_ok_and(|turns| turns <= 1)
        || opening_names::split(word).is_some_and(|(_, rest)| rest.is_empty())
}

/// `h8 i9`.
pub(crate) fn move_names(points: &[Point], size: Size) -> String {
    points.iter().map(|point| point.name(size)).collect::<Vec<_>>().join(" ")
}

/// The main line as `h8i9`, with no line end. Boards too wide for letters get `7,7 8,6`.
pub(crate) fn write_pos(record: &Record) -> Result<String, RecordError> {
    let name = |point: Option<Point>| point.map_or_else(|| "pass".to_owned(), |point| point.name(record.size));
    let names: Vec<_> = record.turns()?.into_iter().map(|(point, _)| name(point)).collect();
    Ok(names.join(if names.iter().any(|name| name.contains(',')) { " " } else { "" }))
}

/// What a first pass over a list shows.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) has_offsets: bool,
    /// Some line holds more than one move.
    pub(super) has_sequences: bool,
    lines: usize,
    widest: i32,
    pub(super) farthest_offset: i32,
}

impl Survey {
    pub(super) fn of(list: &str) -> Result<Self, RecordError> {
        let (mut survey, mut quota) = (Self::default(), Quota::default());
        for (number, line) in text::lines(list) {
            let tokens = tokenize(line).map_err(|error| error.on_line(number))?;
            let turns = tokens.iter().filter(|token| token.is_turn()).count();
            survey.lines += usize::from(turns > 0);
            survey.has_sequences |= turns > 1;
            for token in tokens.into_iter().filter(|token| token.is_turn()) {
                quota.spend_node().map_err(|error| error.on_line(number))?;
                survey.measure(token);
            }
        }
        Ok(survey)
    }

    fn measure(&mut self, token: Token) {
        self.has_offsets |= token.is_offset();
        match token {
            Token::Cell(column, row) => self.widest = self.widest.max(column + 1).max(row),
            Token::Pair { x, y, .. } => {
                self.widest = self.widest.max(x.max(y) + 1);
                self.farthest_offset = self.farthest_offset.max(x.abs()).max(y.abs());
            }
            Token::Pass | Token::MoveNumber(_) | Token::Score(_) => {}
        }
    }

    fn origin(&self) -> Origin {
        if self.has_offsets { Origin::Centre } else { Origin::TopLeft }
    }

    fn side_needed(&self) -> i32 {
        if self.has_offsets { 2 * self.farthest_offset + 1 } else { self.widest }
    }
}

/// The usual board on which moves that reach this far were played.
pub(super) fn usual_size(side_needed: i32) -> Size {
    Size::square(if side_needed <= 15 { 15 } else { 20 }).unwrap_or_default()
}

/// Reads the whole text as one game, on 15x15 unless told: a stray `h18` is more likely a slip than a larger board.
pub(super) fn read_one(list: &str, hints: Hints) -> Result<Reading, RecordError> {
    read_games(list, &Survey::of(list)?, hints, hints.size.unwrap_or_default(), false)
}

/// Reads one game a line, but for lines that carry on the numbering and for a column of single moves.
pub(super) fn read_lines(list: &str, hints: Hints) -> Result<Reading, RecordError> {
    let survey = Survey::of(list)?;
    if survey.lines == 0 {
        return Err(RecordError::new("holds no game"));
    }
    let size = hints.size.unwrap_or_else(|| usual_size(survey.side_needed()));
    let mut reading = read_games(list, &survey, hints, size, survey.has_sequences)?;
    if hints.size.is_none() {
        reading.note(format!("no size is stored: {size} assumed"));
    }
    Ok(reading)
}

fn read_games(list: &str, survey: &Survey, hints: Hints, size: Size, by_line: bool) -> Result<Reading, RecordError> {
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    if survey.has_offsets {
        reading.note("the numbers are read as offsets from the centre");
    }
    let empty = reading.empty_record(size, None, Rule::Freestyle, hints);
    let mut game = Builder::new(empty.clone(), &mut quota)?;
    let mut numbering = Numbering::default();
    for (number, line) in text::lines(list) {
        let tokens = tokenize(line)?;
        let has_moves = tokens.iter().any(|token| !matches!(token, Token::Score(_)));
        let is_new = if numbering.is_closed { has_moves } else { by_line && !numbering.runs_on(&tokens) };
        if is_new && game.node != Record::ROOT {
            reading.records.push(game.record);
            game = Builder::new(empty.clone(), &mut quota).map_err(|error| error.on_line(number))?;
            numbering = Numbering::default();
        }
        tokens.iter().for_each(|&token| numbering.follow(token));
        if let Some(&Token::Score(result)) = tokens.last() {
            game.record.result = result;
        }
        let played = play(&mut game, &tokens, survey.origin());
        played.map_err(|error| if by_line || survey.lines > 1 { error.on_line(number) } else { error })?;
    }
    reading.records.push(game.record);
    Ok(reading)
}

/// How far the move numbers of a game have come.
#[derive(Default)]
struct Numbering {
    last: Option<i32>,
    turns_since: usize,
    /// One, or two as in chess. It is unknown until the second number.
    turns_a_number: Option<usize>,
    is_closed: bool,
}

impl Numbering {
    fn follow(&mut self, token: Token) {
        self.is_closed = matches!(token, Token::Score(_));
        if let Token::MoveNumber(number) = token {
            self.turns_a_number = self.last.replace(number).map(|_| self.turns_since);
            self.turns_since = 0;
        }
        self.turns_since += usize::from(token.is_turn());
    }

    /// Whether the line carries on this game, wherever the list was wrapped.
    fn runs_on(&self, line: &[Token]) -> bool {
        let first_number =
            line.iter().find_map(|&token| if let Token::MoveNumber(number) = token { Some(number) } else { None });
        let turns = line.iter().filter(|token| token.is_turn()).count();
        match (line.first(), first_number, self.last) {
            (None | Some(Token::Score(_)), ..) => true,
            (Some(&Token::MoveNumber(number)), ..) => number > 1,
            (_, Some(number), Some(last)) => number == last + 1,
            (_, None, Some(_)) => self.turns_since == 0 || self.turns_since + turns <= self.turns_a_number.unwrap_or(2),
            (_, _, None) => false,
        }
    }
}

pub(super) fn play(game: &mut Builder<'_>, tokens: &[Token], origin: Origin) -> Result<(), RecordError> {
    for token in tokens.iter().filter(|token| token.is_turn()) {
        let number = game.record.node_count();
        let point = token.point(game.record.size, origin).map_err(RecordError::from);
        point.and_then(|point| game.take_turn(point)).map_err(|error| error.within(format_args!("move {number}")))?;
    }
    Ok(())
}
