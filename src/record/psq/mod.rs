//! Piskvork's psq, as Piskvork and Gomocup's judge write it, and Gomotur's rec.

mod read;
mod write;

pub(super) use read::{Layout, read};
pub(crate) use write::write_psq;

use crate::game::Color;

const SIGNATURE: &str = "piskvorky";
/// What Piskvork calls players who have no name.
const HUMAN_NAMES: [&str; 2] = ["homo-1", "homo-2"];

/// The judge's result 1 is a win for this side: the one to move after the prepared opening, whose stones take no time.
fn first_to_think(millis: impl Iterator<Item = u64>) -> Color {
    Color::BOTH[millis.take_while(|&millis| millis == 0).count() % 2]
}

pub(super) fn is_header(line: &str) -> bool {
    strip_signature(line).is_some()
}

/// What follows the header's first word. A board size must follow it, since an engine may be named after the game too.
fn strip_signature(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked(SIGNATURE.len())?;
    let has_size = rest.starts_with(char::is_whitespace) && rest.contains(['x', 'X']);
    (word.eq_ignore_ascii_case(SIGNATURE) && has_size).then_some(rest)
}

/// The number before the first comma. Moves and codes have one, and names don't.
fn leading_number(line: &str) -> Option<i64> {
    line.split(',').next()?.trim().parse().ok()
}
