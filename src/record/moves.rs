//! Move lists, the pos format among them.

use super::builder::{Builder, Quota};
use super::tokens::{Origin, Token, tokenize};
use super::{Hints, Reading, Record, RecordError, text};
use crate::game::{Point, Rule, Size};

/// The cells of a pasted list, in order: `h8i9`, `H8 I9`, `1. h8 2. i9`, `h8,i9` or `7,7 8,6`. A cell may repeat.
pub(crate) fn parse_moves(list: &str, size: Size) -> Result<Vec<Point>, RecordError> {
    let turns = tokenize(list)?.into_iter().filter(|token| token.is_turn());
    turns
        .map(|token| token.point(size, Origin::TopLeft)?.ok_or_else(|| RecordError::new("a pass is not a cell")))
        .collect()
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
            Token::Pass | Token::MoveNumber(_) => {}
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
    for (number, line) in text::lines(list) {
        let tokens = tokenize(line)?;
        let carries_on = matches!(tokens.first(), None | Some(Token::MoveNumber(2..)));
        if by_line && !carries_on && game.node != Record::ROOT {
            reading.records.push(game.record);
            game = Builder::new(empty.clone(), &mut quota).map_err(|error| error.on_line(number))?;
        }
        let played = play(&mut game, &tokens, survey.origin());
        played.map_err(|error| if by_line || survey.lines > 1 { error.on_line(number) } else { error })?;
    }
    reading.records.push(game.record);
    Ok(reading)
}

pub(super) fn play(game: &mut Builder<'_>, tokens: &[Token], origin: Origin) -> Result<(), RecordError> {
    for token in tokens.iter().filter(|token| token.is_turn()) {
        let number = game.record.node_count();
        let point = token.point(game.record.size, origin).map_err(RecordError::from);
        point.and_then(|point| game.take_turn(point)).map_err(|error| error.within(format_args!("move {number}")))?;
    }
    Ok(())
}
