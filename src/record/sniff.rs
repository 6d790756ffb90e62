//! Tells the text formats apart by their content.

use super::error::quoted;
use super::{Hints, Reading, RecordError, contest, json_lines, links, opening_names, playok, psq, sgf, text, yixin};

const MAX_TITLE_LINES: usize = 3;

pub(super) type Reader = fn(&str, Hints) -> Result<Reading, RecordError>;

/// `lists` reads whatever is in no other format.
pub(super) fn read(text: &str, hints: Hints, lists: Reader) -> Result<Reading, RecordError> {
    if let Some(reader) = reader_of(text) {
        return reader(text, hints);
    }
    let text = opening_names::expand(text, hints.size.unwrap_or_default());
    let Some((number, title)) = last_title_line(&text) else { return lists(&text, hints) };
    // Blank lines stand in for the title, so that messages count lines as the file does.
    let body = "\n".repeat(number) + text.splitn(number + 1, '\n').last().unwrap_or_default();
    let mut reading = reader_of(&body).unwrap_or(lists)(&body, hints)?;
    reading.note(format!("the text down to line {number}, {}, is taken for a title", quoted(title)));
    Ok(reading)
}

/// How a text begins outranks what stands inside it, since a player's name may look like any format.
fn reader_of(text: &str) -> Option<Reader> {
    let is_psq = psq::Layout::of(text).is_some();
    Some(match text {
        _ if sgf::starts_with_game(text) => sgf::read,
        _ if json_lines::begins_with_object(text) => json_lines::read,
        _ if !is_psq && contest::holds_game(text) => contest::read,
        _ if !is_psq && playok::holds_game(text) => playok::read,
        _ if !is_psq && sgf::holds_game(text) => sgf::read,
        _ if text.contains('\0') => refuse_binary,
        _ if is_psq => psq::read,
        _ if yixin::is_sav(text) => yixin::read_sav,
        _ if links::are_links(text) => links::read,
        _ => return None,
    })
}

fn refuse_binary(_: &str, _: Hints) -> Result<Reading, RecordError> {
    Err(RecordError::new("not a game record: it is binary, and neither a RenLib library nor a pos file"))
}

/// The end of the prose that stands above a record.
fn last_title_line(text: &str) -> Option<(usize, &str)> {
    let start: Vec<_> = text::lines(text).take(MAX_TITLE_LINES + 1).collect();
    let header = start.iter().position(|(_, line)| psq::is_header(line));
    let body = header.or_else(|| start.iter().position(|(_, line)| !is_prose(line)))?;
    start[..body].last().copied()
}

/// Words, with nothing among them that might be a mistyped move.
fn is_prose(line: &str) -> bool {
    let pairs = || line.chars().zip(line.chars().skip(1));
    let has_words = pairs().any(|(first, second)| first.is_alphabetic() && second.is_alphabetic());
    let has_move = pairs().any(|(first, second)| (first.is_ascii_alphabetic() || first == ',') && second.is_numeric());
    has_words && !has_move && !links::is_link(line) && super::tokens::tokenize(line).is_err()
}
