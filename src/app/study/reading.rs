//! Reads the study's own SGF, and words a reader's refusal as a notice.

use crate::app::notice::Notice;
use crate::record::{self, Hints, Record, RecordError};

pub(super) fn unreadable(error: RecordError) -> Notice {
    Notice::Unreadable(error.to_string())
}

/// Reads what [`super::Study::sgf`] wrote.
pub(in crate::app) fn read_sgf(sgf: &str) -> Result<Vec<Record>, Notice> {
    Ok(record::read_pasted(sgf, Hints::default()).map_err(unreadable)?.records)
}
