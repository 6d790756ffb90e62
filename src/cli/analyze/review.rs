//! The review of one game.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::Arguments;
use crate::analysis::{self, Review};
use crate::cli::remark::remark;
use crate::engine::{Engine, Stop};
use crate::interrupt;
use crate::record::{self, Record};

const REVIEW_MILLIS: u64 = 200;

pub(super) fn run(arguments: &Arguments, record: &Record) -> Result<()> {
    let style = ProgressStyle::with_template("reviewing {bar:40} {pos}/{len} moves, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let review = review(arguments, record, &mut arguments.search.engine()?, interrupt::catch(), |review| {
        bar.set_length(review.total as u64);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    let played = record.main_line().filter(|&node| record.move_at(node).is_some()).count();
    if let Some(last) = review.moves.last().filter(|last| last.number < played) {
        remark(format!("note: under {} rules the game ends at move {} of {played}", record.rule, last.number));
    }
    let text = for_programs(arguments, &review, record, record.id().map(|id| ("id", id)));
    Ok(io::stdout().write_all(text.unwrap_or_else(|| review.table(record)).as_bytes())?)
}

pub(super) fn review(
    arguments: &Arguments,
    record: &Record,
    engine: &mut Engine,
    stop: &Stop,
    progress: impl FnMut(&Review),
) -> Result<Review> {
    let limits = arguments.search.limits(REVIEW_MILLIS);
    Ok(analysis::review_from(arguments.from.map(usize::from), engine, record, &limits, stop, progress)?)
}

/// JSON with the further `keys`, or SGF, if either was asked for.
pub(super) fn for_programs(
    arguments: &Arguments,
    review: &Review,
    record: &Record,
    keys: impl IntoIterator<Item = (&'static str, Value)>,
) -> Option<String> {
    match arguments {
        Arguments { json: true, .. } => Some(super::json_line(review.json(record), keys)),
        Arguments { sgf: true, .. } => Some(record::write_sgf(&review.annotate(record))),
        _ => None,
    }
}
