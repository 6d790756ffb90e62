//! Where a subcommand's records come from: files, standard input, or the argument's own text.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use encoding_rs::Encoding;

use super::remark::remark;
use crate::game::{Rule, Size};
use crate::input;
use crate::record::{self, Hints, Reading, Record, RecordError, parse_encoding};

/// What a record may not say itself.
#[derive(Args, Clone, Copy)]
pub(super) struct RecordArguments {
    /// freestyle, standard, renju, caro, caro-overline or the protocol's number [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, where the record stores none [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// The encoding of a file's text, such as gbk, shift_jis or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

impl RecordArguments {
    pub(super) fn hints(self) -> Hints {
        Hints { rule: self.rule, size: self.size, encoding: self.encoding }
    }

    /// Reads a file, `-` for standard input, or the argument's own text, and tells what was assumed.
    pub(super) fn read(self, source: &Path) -> Result<Vec<Record>> {
        Ok(self.take(source, record::read_bytes)?.records)
    }

    /// As [`Self::read`], but hands over one game at a time, so that a database need not fit in memory.
    pub(super) fn scan(self, source: &Path, mut visit: impl FnMut(Record) -> ControlFlow<()>) -> Result<Reading> {
        let mut reading = self.take(source, |bytes, hints| record::scan_bytes(bytes, hints, &mut visit))?;
        let _ = reading.records.drain(..).try_for_each(visit);
        Ok(reading)
    }

    fn take(self, source: &Path, read: impl FnOnce(&[u8], Hints) -> Result<Reading, RecordError>) -> Result<Reading> {
        let hints = self.hints();
        let (name, reading) = match source.to_str() {
            Some(text) if is_typed(source) => ("moves".into(), record::read_pasted(text, hints)?),
            text => {
                let name = if text == Some("-") { "standard input".into() } else { source.to_string_lossy() };
                let reading = input::load(source).and_then(|bytes| read(&bytes, hints));
                (name.clone(), reading.with_context(|| name.into_owned())?)
            }
        };
        for note in &reading.notes {
            let flag = ["rule", "encoding"].into_iter().find(|flag| note.starts_with(&format!("no {flag} ")));
            remark(format!("note: {name}: {note}{}", flag.map(|flag| format!(" (see --{flag})")).unwrap_or_default()));
        }
        Ok(reading)
    }
}

/// The arguments as sources of games. Moves that were not quoted arrive as many arguments, and are one game.
pub(super) fn sources(arguments: &[PathBuf]) -> Vec<PathBuf> {
    let is_piece = |word: &PathBuf| is_typed(word) && word.to_str().is_some_and(record::is_one_move_at_most);
    if arguments.iter().all(is_piece) { vec![joined(arguments)] } else { arguments.to_vec() }
}

pub(super) fn joined(words: &[PathBuf]) -> PathBuf {
    words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ").into()
}

/// Whether the argument is the record itself, and not the name of its file.
pub(super) fn is_typed(source: &Path) -> bool {
    source.to_str().is_some_and(|text| text != "-" && !source.exists() && !looks_like_path(text))
}

/// A missing file should be reported as one, not as a bad move.
fn looks_like_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic()) && end != "pass"
    });
    let has_folder = text.trim_end_matches("1/2-1/2").contains(['/', '\\']);
    !text.contains([';', '\n']) && !record::is_link(text) && (has_extension || has_folder)
}
