//! The numbers, cells and file names inside a command.

use std::path::PathBuf;

use super::lines::quoted;
use crate::game::Point;
use crate::system::path_from_bytes;

/// Whole numbers, parted by commas or else by blanks.
pub(super) fn numbers(bytes: &[u8]) -> Option<Vec<usize>> {
    let text = std::str::from_utf8(bytes).ok()?;
    let fields: Vec<_> = if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.into_iter().map(|field| field.trim().parse().ok()).collect()
}

pub(super) fn point(x: usize, y: usize) -> Result<Point, String> {
    match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(format!("{x},{y} is off the board")),
    }
}

pub(super) fn cell(bytes: &[u8]) -> Result<Point, String> {
    match numbers(bytes).as_deref() {
        Some(&[x, y]) => point(x, y),
        _ => Err(format!("{} is not a cell: write x,y, counting from 0", quoted(bytes))),
    }
}

/// The file that a command's one data line names.
pub(super) fn path(data: &[Vec<u8>]) -> Result<PathBuf, String> {
    data.first().map(|name| path_from_bytes(unquoted(name))).ok_or_else(|| "a file's name must follow".into())
}

/// Windows puts quotes around a path that is copied.
pub(super) fn unquoted(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\"").and_then(|inner| inner.strip_suffix(b"\"")).unwrap_or(text)
}
