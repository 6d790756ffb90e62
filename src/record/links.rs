//! Links that carry a game: Gomocalc's and PlayOK's. Nothing is fetched.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::builder::Quota;
use super::error::quoted;
use super::tokens::check_line_length;
use super::{Hints, Reading, RecordError, moves, playok, text};

/// Whether the text is one web address, with or without its scheme.
pub(crate) fn is_link(text: &str) -> bool {
    let address = text.trim().trim_start_matches(['<', '"']);
    let start = address.split(['#', '?']).next().unwrap_or_default().to_ascii_lowercase();
    let is_address = ["http://", "https://"].iter().any(|scheme| start.starts_with(scheme))
        || ["gomocalc.com/", "playok.com/"].iter().any(|site| start.trim_start_matches("www.").starts_with(site));
    is_address && !start.contains(char::is_whitespace)
}

pub(super) fn are_links(text: &str) -> bool {
    text::lines(text).next().is_some_and(|(_, line)| is_link(line))
}

/// One link a line.
pub(super) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    for (number, line) in text::lines(text) {
        let one = read_link(line.trim_end_matches(['>', '"']), hints).map_err(|error| error.on_line(number))?;
        one.records.iter().try_for_each(|record| quota.spend_record(record))?;
        reading.records.extend(one.records);
        one.notes.into_iter().for_each(|note| reading.note(note));
    }
    Ok(reading)
}

fn read_link(link: &str, hints: Hints) -> Result<Reading, RecordError> {
    check_line_length(link)?;
    let (address, fragment) = link.split_once('#').unwrap_or((link, ""));
    let lower = address.to_ascii_lowercase();
    let query = lower.find("?g=gm").or_else(|| lower.find("&g=gm")).map(|at| &address[at + "?g=gm".len()..]);
    match (query, fragment.strip_prefix('/')) {
        _ if !is_link(link) => Err(RecordError::new(format!("{} is not a link", quoted(link)))),
        (Some(game), _) => read_playok(&parameter(game), hints),
        (None, Some(moves)) => moves::read_lines(parameter(moves).trim_end_matches('/'), hints),
        (None, None) => Err(RecordError::new("this link carries no game: Gomocalc's and PlayOK's are read")),
    }
}

fn parameter(text: &str) -> String {
    percent_decode_str(text.split(['&', '?']).next().unwrap_or_default()).decode_utf8_lossy().into_owned()
}

/// What follows `gm`: `+` and moves, `.` and the game's text in base64, or the game's number.
fn read_playok(game: &str, hints: Hints) -> Result<Reading, RecordError> {
    if let Some(moves) = game.strip_prefix(['+', ' ']) {
        return moves::read_lines(moves, hints);
    }
    let Some(packed) = game.strip_prefix('.') else {
        let number: String = game.chars().take_while(char::is_ascii_digit).take(20).collect();
        return Err(RecordError::new(format!(
            "this link holds only the game's number: open https://www.playok.com/p/?g=gm{number}.txt and give its text"
        )));
    };
    let standard = packed.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let bytes = STANDARD_NO_PAD.decode(standard).map_err(|_| RecordError::new("the link is damaged or cut short"))?;
    playok::read(&text::decode_tidily(&bytes), hints)
}
