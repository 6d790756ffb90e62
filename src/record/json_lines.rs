//! One JSON object a line: a game by its `moves`, or a position by its stones, as in a file of puzzles.

use serde::Deserialize;
use serde_json::Value;

use super::builder::{Builder, Quota};
use super::error::quoted;
use super::tokens::{Origin, check_line_length, tokenize};
use super::{Hints, Reading, Record, RecordError, moves, parse_moves, text};
use crate::game::{Color, GameError, Rule, Size};

/// The root property that holds a puzzle's `kind`.
pub(crate) const PUZZLE_KIND: &str = "FK";
/// The root property that holds an `id` that is no string, so that it can be handed back as it came.
const JSON_ID: &str = "FJ";

#[derive(Deserialize)]
struct Fields {
    id: Option<Value>,
    kind: Option<Value>,
    source: Option<Value>,
    rule: Option<Value>,
    size: Option<Value>,
    black: Option<Value>,
    white: Option<Value>,
    #[serde(alias = "position")]
    moves: Option<Value>,
    to_move: Option<String>,
}

impl Record {
    /// The game's name, or the `id` of the line that it was read from.
    pub(crate) fn id(&self) -> Option<Value> {
        let given = self.property(Self::ROOT, JSON_ID).and_then(|json| serde_json::from_str(json).ok());
        given.or_else(|| self.property(Self::ROOT, "GN").map(Value::from))
    }
}

/// An array or an indented object counts too, so that it is refused for what it is.
pub(super) fn begins_with_object(text: &str) -> bool {
    let letters = text::lines(text).flat_map(|(_, line)| line.chars()).filter(|letter| !letter.is_whitespace());
    let start: String = letters.take(3).collect();
    start.trim_start_matches('[').starts_with("{\"")
}

pub(super) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    for (number, line) in text::lines(text) {
        let record = read_line(line, hints, &mut reading, &mut quota).map_err(|error| error.on_line(number))?;
        reading.records.push(record);
    }
    Ok(reading)
}

fn read_line(line: &str, hints: Hints, reading: &mut Reading, quota: &mut Quota) -> Result<Record, RecordError> {
    check_line_length(line)?;
    let fields: Fields =
        serde_json::from_str(line).map_err(|error| match line.starts_with('{') && line.ends_with('}') {
            true => RecordError::new(error.to_string().replace("line 1 ", "")),
            false => RecordError::new("not a whole JSON object: the file must hold one a line"),
        })?;
    if fields.moves.is_none() && fields.black.is_none() && fields.white.is_none() {
        return Err(RecordError::new("the object has no `moves`, and no `black` or `white` stones"));
    }
    let size = fields.size.as_ref().map(|size| words(size).parse::<Size>()).transpose()?;
    let rule = fields.rule.as_ref().map(|rule| words(rule).parse::<Rule>()).transpose()?;
    let record = reading.empty_record(size.or(hints.size).unwrap_or_default(), rule, Rule::Freestyle, hints);
    let mut game = Builder::new(record, quota)?;
    for (side, color) in [(&fields.black, Color::Black), (&fields.white, Color::White)] {
        let Some(side) = side.as_ref().map(words) else { continue };
        match fields.moves {
            Some(_) if color == Color::Black => game.record.black = player(side)?,
            Some(_) => game.record.white = player(side)?,
            None => set_up(&mut game, &side, color).map_err(|error| error.within(color))?,
        }
    }
    moves::play(&mut game, &tokenize(&fields.moves.as_ref().map(words).unwrap_or_default())?, Origin::TopLeft)?;
    if let Some(side) = fields.to_move {
        let color = Color::BOTH.into_iter().find(|color| side.trim().eq_ignore_ascii_case(&color.to_string()));
        game.record.set_to_move(game.node, color.ok_or_else(|| RecordError::new("`to_move` must be black or white"))?);
    }
    let mut record = game.record;
    record.add_info("GN", fields.id.as_ref().map(words).as_deref());
    record.add_info(JSON_ID, fields.id.filter(|id| !id.is_string()).map(|id| id.to_string()).as_deref());
    record.add_info("SO", fields.source.as_ref().map(words).as_deref());
    record.add_info(PUZZLE_KIND, fields.kind.as_ref().map(words).as_deref());
    Ok(record)
}

/// A string as it is, and an array as its items in a row. Data frames export a whole number as `15.0`.
fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        other => other.to_string().trim_end_matches(".0").to_owned(),
    }
}

fn player(name: String) -> Result<Option<String>, RecordError> {
    if tokenize(&name).is_ok_and(|tokens| tokens.iter().filter(|token| token.is_turn()).count() > 1) {
        return Err(RecordError::new(format!("give `moves` or stones such as {}, not both", quoted(&name))));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn set_up(game: &mut Builder<'_>, cells: &str, color: Color) -> Result<(), RecordError> {
    parse_moves(cells, game.record.size)?.into_iter().try_for_each(|point| match game.is_occupied(point) {
        true => Err(GameError::Occupied(point.name(game.record.size)).into()),
        false => game.set_up(&[(point, Some(color))]),
    })
}
