//! Yixin-Board's two formats: sav, the only one that it saves, and binary pos.

use super::builder::{Builder, Quota};
use super::error::quoted;
use super::{Hints, Reading, Record, RecordError, text};
use crate::game::{GameError, Rule, Size};

/// The size twice and the number of moves, a line each.
pub(super) fn is_sav(text: &str) -> bool {
    text::lines(text).take(3).filter(|(_, line)| line.parse::<u16>().is_ok()).count() == 3
}

pub(super) fn read_sav(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let mut lines = text::lines(text);
    let [height, width, count] = [(); 3].map(|()| lines.next().and_then(|(_, line)| line.parse().ok()).unwrap_or(0));
    if height != width {
        return Err(RecordError::new(format!(
            "the sizes {height} and {width} differ, but a sav file's board is square"
        )));
    }
    let (mut reading, mut quota, size) = (Reading::default(), Quota::default(), Size::square(width)?);
    let mut game = Builder::new(reading.empty_record(size, None, Rule::Freestyle, hints), &mut quota)?;
    for (number, line) in lines {
        play_line(&mut game, line).map_err(|error| error.on_line(number))?;
    }
    let played = game.record.node_count() - 1;
    if played != count {
        return Err(RecordError::new(format!("the sav file announces {count} moves and holds {played}")));
    }
    reading.records.push(game.record);
    Ok(reading)
}

fn play_line(game: &mut Builder<'_>, line: &str) -> Result<(), RecordError> {
    let numbers: Vec<_> = line.split_whitespace().take(3).map(str::parse::<i32>).collect();
    let [Ok(row), Ok(column)] = numbers[..] else {
        return Err(RecordError::new(format!("{} is not a move: expected a row and a column", quoted(line))));
    };
    let size = game.record.size;
    let point = size.point(column, row).ok_or_else(|| GameError::OffBoard(format!("{row} {column}"), size))?;
    game.take_turn(Some(point))
}

/// The main line. Lines end in CR LF.
pub(super) fn write_sav(record: &Record) -> Result<String, RecordError> {
    let (side, turns) = (record.size.width(), record.turns()?);
    if record.size.height() != side {
        return Err(RecordError::new(format!("the board is {}, and sav holds only square ones", record.size)));
    }
    let mut text = format!("{side}\r\n{side}\r\n{}\r\n", turns.len());
    for (number, (point, _)) in (1..).zip(turns) {
        let point = point.ok_or_else(|| RecordError::new(format!("move {number} is a pass, which sav can't hold")))?;
        text += &format!("{} {}\r\n", point.y, point.x);
    }
    Ok(text)
}

/// A byte that counts the moves, and a byte for each.
pub(super) fn may_be_pos(bytes: &[u8]) -> bool {
    bytes.split_first().is_some_and(|(&count, moves)| count > 0 && usize::from(count) == moves.len())
}

/// A move is 15 x column + row, as Yixin-Board has it. RenLib exchanges the two, and the file does not tell which.
pub(super) fn read_pos(bytes: &[u8], hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota, size) = (Reading::default(), Quota::default(), Size::default());
    let mut game = Builder::new(reading.empty_record(size, None, Rule::Freestyle, hints), &mut quota)?;
    for (number, &byte) in bytes.iter().enumerate().skip(1) {
        let point = size.point((byte / 15).into(), (byte % 15).into());
        let point = point.ok_or_else(|| RecordError::new(format!("{byte} is not a cell of the {size} board")));
        let played = point.and_then(|point| game.take_turn(Some(point)));
        played.map_err(|error| error.within(format_args!("binary pos: move {number}")))?;
    }
    reading.note("binary pos is read as Yixin-Board shows it; RenLib shows its mirror image");
    reading.records.push(game.record);
    Ok(reading)
}
