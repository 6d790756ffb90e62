//! A line of play as the parts of a link. The page puts them in an address, and uploads them when it is opened there.

use serde::Serialize;

use crate::record::{self, Record};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::app) struct Link {
    rule: &'static str,
    size: String,
    /// Such as `h8i9`, or SGF if the line has set-ups or passes.
    moves: String,
    /// The depth to show, unless it is the end.
    at: Option<usize>,
}

impl Link {
    /// `record` is one line, with no variations.
    pub(super) fn new(record: &Record, depth: usize) -> Self {
        let length = record.main_line().count() - 1;
        let is_plain =
            |node| record.set_up(node).is_empty() && (node == Record::ROOT || record.move_at(node).is_some());
        let plain = record.main_line().all(is_plain).then(|| record::write_pos(record).ok()).flatten();
        let moves = plain.unwrap_or_else(|| record::write_sgf(record).replace('\n', ""));
        Self { rule: record.rule.name(), size: record.size.to_string(), moves, at: (depth < length).then_some(depth) }
    }

    pub(in crate::app) fn to_end_of(record: &Record) -> Self {
        Self::new(record, usize::MAX)
    }
}
