//! Opening lists: one opening a line, as cells or as offsets from the centre.

use super::builder::{Builder, Quota};
use super::moves::{Survey, play};
use super::tokens::{Origin, tokenize};
use super::{Record, RecordError, text};
use crate::game::{Point, Rule, Size};

/// The moves of each opening, Black's first, each on a free cell of the board. There is at least one opening.
pub(crate) fn parse_openings(bytes: &[u8], size: Size) -> Result<Vec<Vec<Point>>, RecordError> {
    let list = text::decode_tidily(bytes);
    let survey = Survey::of(&list)?;
    // A lone pair on each line is Piskvork's form too: only blanks between pairs mark them as cells.
    let origin = if survey.has_offsets || !survey.has_sequences { Origin::Centre } else { Origin::TopLeft };
    let (mut openings, mut quota) = (Vec::new(), Quota::default());
    for (number, line) in text::lines(&list) {
        let opening = parse_line(line, size, origin, &mut quota).map_err(|error| error.on_line(number))?;
        if !opening.is_empty() {
            openings.push(opening);
        }
    }
    if openings.is_empty() { Err(RecordError::new("holds no opening")) } else { Ok(openings) }
}

/// Whether the list is of lone pairs that could as well be cells. `0,0` is the centre by custom.
pub(crate) fn offsets_are_a_guess(bytes: &[u8]) -> bool {
    Survey::of(&text::decode_tidily(bytes))
        .is_ok_and(|survey| !survey.has_offsets && !survey.has_sequences && survey.farthest_offset > 0)
}

fn parse_line(line: &str, size: Size, origin: Origin, quota: &mut Quota) -> Result<Vec<Point>, RecordError> {
    let mut game = Builder::new(Record::new(size, Rule::Freestyle), quota)?;
    play(&mut game, &tokenize(line)?, origin)?;
    let stone = |(point, _): (Option<Point>, _)| point.ok_or_else(|| RecordError::new("an opening can't hold a pass"));
    game.record.turns()?.into_iter().map(stone).collect()
}
