//! From the bytes of a file of any format to its games.

use std::io::Read;
use std::ops::ControlFlow;

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use super::builder::Quota;
use super::{Record, RecordError, moves, renjunet, renlib, sniff, text, yixin};
use crate::game::{Rule, Size};

pub(super) const MAX_FILE_BYTES: usize = 64 << 20;
/// A database may be larger, since its games are not held all at once.
const MAX_XML_BYTES: usize = 256 << 20;
const MAX_NOTES: usize = 20;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b\x08";

/// What the user says of a record.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Overrides the file's own rule.
    pub(crate) rule: Option<Rule>,
    /// Serves where the file stores no size.
    pub(crate) size: Option<Size>,
    /// Serves where the file has no byte-order mark.
    pub(crate) encoding: Option<&'static Encoding>,
}

/// The games of one file, and what the user should be told about how they were read.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) records: Vec<Record>,
    pub(crate) notes: Vec<String>,
    /// The encoding of the file's text, unless that is Unicode.
    pub(crate) code_page: Option<&'static Encoding>,
}

/// Takes each game of a file in turn, and may end the reading.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Record) -> ControlFlow<()>;

impl Reading {
    pub(super) fn note(&mut self, note: impl AsRef<str>) {
        let note = note.as_ref();
        if self.notes.iter().all(|given| given != note) {
            match self.notes.len() {
                ..MAX_NOTES => self.notes.push(note.to_owned()),
                MAX_NOTES => self.notes.push("further notes are not shown".to_owned()),
                _ => {}
            }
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
        // A rule that the format implies must be written out, or it would turn into the default.
        record.rule_assumed = named.is_none() && usual == Rule::default();
        record
    }

    /// Keeps the encoding of the file's text, and owns up to it if it is a guess.
    pub(super) fn note_encoding(&mut self, choice: text::Choice) {
        self.code_page = Some(choice.encoding.output_encoding()).filter(|&encoding| encoding != encoding_rs::UTF_8);
        if let Some(code_page) = self.code_page.filter(|_| choice.is_guess) {
            self.note(format!("no encoding is stored: {} assumed", code_page.name()));
        }
    }
}

/// Reads a stream to its end, within the limit for one file.
pub(crate) fn load(mut stream: impl Read) -> Result<Vec<u8>, RecordError> {
    let mut bytes = Vec::new();
    let mut fill = |bytes: &mut Vec<u8>, limit: usize| {
        stream.by_ref().take((limit + 1 - bytes.len()) as u64).read_to_end(bytes).map_err(RecordError::new)
    };
    fill(&mut bytes, MAX_FILE_BYTES)?;
    if bytes.len() > MAX_FILE_BYTES && starts_with_tag(&bytes) {
        fill(&mut bytes, MAX_XML_BYTES)?;
    }
    check_length(&bytes)?;
    Ok(bytes)
}

fn starts_with_tag(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"<")
}

fn check_length(bytes: &[u8]) -> Result<(), RecordError> {
    let (limit, kind) = if starts_with_tag(bytes) { (MAX_XML_BYTES, "XML file") } else { (MAX_FILE_BYTES, "file") };
    if bytes.len() > limit {
        return Err(RecordError::new(format!("larger than {} MiB, the limit for one {kind}", limit >> 20)));
    }
    Ok(())
}

/// Reads the content of a file of any format, and gives at least one game. A list of moves holds one game a line.
pub(crate) fn read_bytes(bytes: &[u8], hints: Hints) -> Result<Reading, RecordError> {
    collect(|visit| scan_bytes(bytes, hints, visit))
}

/// Reads what a person pasted. A list of moves is one game however it is wrapped, and may be empty.
pub(crate) fn read_pasted(pasted: &str, hints: Hints) -> Result<Reading, RecordError> {
    check_length(pasted.as_bytes())?;
    collect(|visit| scan_text(pasted, hints, moves::read_one, visit))
}

fn collect(scan: impl FnOnce(Visitor<'_>) -> Result<Reading, RecordError>) -> Result<Reading, RecordError> {
    let (mut records, mut quota, mut fits) = (Vec::new(), Quota::default(), Ok(()));
    let reading = scan(&mut |record| {
        fits = quota.spend_record(&record);
        records.push(record);
        if fits.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    fits.map_err(|error| RecordError::new(format!("{error} that is opened whole: pick games with fivefold convert")))?;
    Ok(Reading { records, ..reading })
}

/// As [`read_bytes`], but hands each game to `visit` and keeps none, so that a database needs little memory.
pub(crate) fn scan_bytes(bytes: &[u8], hints: Hints, visit: Visitor<'_>) -> Result<Reading, RecordError> {
    check_length(bytes)?;
    if bytes.starts_with(GZIP_SIGNATURE) {
        let unpacked = load(MultiGzDecoder::new(bytes)).map_err(|error| error.within("gzip"))?;
        return scan_unpacked(&unpacked, hints, visit);
    }
    scan_unpacked(bytes, hints, visit)
}

fn scan_unpacked(bytes: &[u8], hints: Hints, visit: Visitor<'_>) -> Result<Reading, RecordError> {
    if renlib::has_header(bytes) {
        return Ok(hand_over(renlib::read(bytes, hints)?, visit));
    }
    // These two have no signature, so text may look like either by chance.
    let binary = match bytes {
        _ if yixin::may_be_pos(bytes) => Some(yixin::read_pos(bytes, hints)),
        _ if renlib::may_lack_header(bytes) => Some(renlib::read(bytes, hints)),
        _ => None,
    };
    let is_plain = bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let binary = match binary {
        Some(Ok(reading)) if !is_plain => return Ok(hand_over(reading, visit)),
        binary => binary,
    };
    let (text, choice) = text::decode(bytes, hints.encoding);
    match (scan_text(&text, hints, moves::read_lines, visit), binary) {
        (Ok(mut reading), _) => {
            reading.note_encoding(choice);
            Ok(reading)
        }
        (Err(_), Some(Ok(reading))) => Ok(hand_over(reading, visit)),
        (Err(_), Some(Err(error))) if !is_plain && choice.is_guess => Err(error),
        (Err(error), _) => Err(error),
    }
}

fn scan_text(text: &str, hints: Hints, lists: sniff::Reader, visit: Visitor<'_>) -> Result<Reading, RecordError> {
    if renjunet::is_database(text) {
        return renjunet::scan(text, hints, visit);
    }
    if text.len() > MAX_FILE_BYTES && starts_with_tag(text.as_bytes()) {
        return Err(RecordError::new(format!("larger than {} MiB, and not a database of games", MAX_FILE_BYTES >> 20)));
    }
    Ok(hand_over(sniff::read(&text::tidy(text), hints, lists)?, visit))
}

fn hand_over(mut reading: Reading, visit: Visitor<'_>) -> Reading {
    let _ = std::mem::take(&mut reading.records).into_iter().try_for_each(visit);
    reading
}
