//! From a file of any format to its games.

use std::io::Read;

use super::{Record, RecordError, moves, psq, renlib, sgf, text};
use crate::game::{Rule, Size};

pub(super) const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_NOTES: usize = 20;

/// What the user says of a record.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Overrides the file's own rule.
    pub(crate) rule: Option<Rule>,
    /// Serves where the file stores no size.
    pub(crate) size: Option<Size>,
    /// Serves where the file has no byte-order mark.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
}

/// The games of one file, at least one, and what the user should be told about how they were read.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) records: Vec<Record>,
    pub(crate) notes: Vec<String>,
}

impl Reading {
    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The user's rule, or else the stored one, or else `usual`, with a note.
    pub(super) fn empty_record(&mut self, size: Size, stored: Option<Rule>, usual: Rule, hints: Hints) -> Record {
        let named = hints.rule.or(stored);
        match (hints.rule, stored) {
            (None, None) => self.note(format!("no rule is stored: {usual} assumed")),
            (Some(given), Some(stored)) if given != stored => self.note(format!("read as {given}, stored as {stored}")),
            _ => {}
        }
        if let Some(given) = hints.size.filter(|&given| given != size) {
            self.note(format!("the stored size, {size}, is used in place of {given}"));
        }
        let mut record = Record::new(size, named.unwrap_or(usual));
        record.rule_assumed = named.is_none();
        record
    }
}

/// Reads the content of a file of any format. A list of moves holds one game a line.
pub(crate) fn read_bytes(bytes: &[u8], hints: Hints) -> Result<Reading, RecordError> {
    check_length(bytes.len() as u64)?;
    if renlib::is_renlib(bytes) {
        return renlib::read(bytes, hints);
    }
    read_text(&text::decode(bytes, hints.encoding), hints, moves::read_lines)
}

/// Reads what a person pasted. A list of moves is one game however it is wrapped, and may be empty.
pub(crate) fn read_pasted(pasted: &str, hints: Hints) -> Result<Reading, RecordError> {
    check_length(pasted.len() as u64)?;
    read_text(&text::tidy(pasted), hints, moves::read_one)
}

type Reader = fn(&str, Hints) -> Result<Reading, RecordError>;

fn read_text(text: &str, hints: Hints, read_moves: Reader) -> Result<Reading, RecordError> {
    // How a text begins outranks what stands inside it, since a player's name may look like SGF.
    let layout = psq::Layout::of(text);
    if sgf::starts_with_game(text) || layout.is_none() && sgf::holds_game(text) {
        sgf::read(text, hints)
    } else if text.contains('\0') {
        Err(RecordError::new("not a game record: it is binary, and has no RenLib header"))
    } else if let Some(layout) = layout {
        psq::read(text, layout, hints)
    } else {
        read_moves(text, hints)
    }
}

/// Reads a stream to its end, within the limit for one file.
pub(crate) fn load(stream: impl Read) -> Result<Vec<u8>, RecordError> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(RecordError::new)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_length(length: u64) -> Result<(), RecordError> {
    if length > MAX_FILE_BYTES as u64 {
        return Err(RecordError::new(format!("larger than {} MiB, the limit for one file", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}
