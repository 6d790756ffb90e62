//! SGF: collections, variations, set-up stones, comments, and any other property kept as it is.

mod read;
mod root;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use syntax::{holds_game, starts_with_game};
pub(crate) use write::write_sgf;

use super::game_info::names_renju;
use crate::game::{Point, Rule, Size};

const COORDINATES: &[u8; Size::MAX_SIDE] = b"abcdefghijklmnopqrstuvwxyzABCDEF";
/// A move's thinking time in milliseconds. SGF itself has only the time left.
const MOVE_TIME: &str = "MS";
/// SGF's cross, triangle, circle and square.
pub(super) const MARKS: [&str; 4] = ["MA", "TR", "CR", "SQ"];

type Properties = Vec<(String, String)>;

/// A cell as SGF spells it: `aa` is the top left.
pub(super) fn cell_name(point: Point) -> String {
    [point.x, point.y].map(|index| char::from(COORDINATES[usize::from(index)])).into_iter().collect()
}

/// The cell that [`cell_name`] spells so. Capitals are read as small letters where the board has no use for them.
pub(super) fn parse_cell(name: &str, size: Size) -> Option<Point> {
    let has_capitals = size.width().max(size.height()) > 26;
    let index = |letter: u8| {
        let letter = if has_capitals { letter } else { letter.to_ascii_lowercase() };
        COORDINATES.iter().position(|&known| known == letter).map(|index| index as i32)
    };
    let &[x, y] = name.trim().as_bytes() else { return None };
    size.point(index(x)?, index(y)?)
}

/// One cell, or the rectangle `aa:cc`.
pub(super) fn parse_cells(value: &str, size: Size) -> Option<impl Iterator<Item = Point> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (parse_cell(first, size)?, parse_cell(last, size)?);
    let row = move |y| (first.x.min(last.x)..=first.x.max(last.x)).map(move |x| Point::new(x, y));
    Some((first.y.min(last.y)..=first.y.max(last.y)).flat_map(row))
}

/// `RU` holds a rule's name or number, or the name of one of Renju's opening rules.
pub(super) fn parse_rule(value: &str) -> Option<Rule> {
    let value = value.trim();
    let is_renju = names_renju(value) || value.to_ascii_lowercase().starts_with("renju");
    value.parse().ok().or(is_renju.then_some(Rule::Renju))
}
