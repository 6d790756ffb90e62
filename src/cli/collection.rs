//! The games of several files and folders, for a subcommand that works through them all.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::pick::PickArguments;
use super::remark::remark;
use super::sources::{RecordArguments, is_typed};
use crate::record::Record;

/// In a folder, other files are passed over.
const EXTENSIONS: [&str; 11] = ["sgf", "psq", "rec", "pos", "sav", "lib", "txt", "rif", "xml", "gz", "jsonl"];
const MOST_NODES: usize = 4_000_000;

pub(super) struct Game {
    /// Its file, and its number there if the file holds others.
    pub(super) name: String,
    pub(super) record: Record,
}

#[derive(Default)]
pub(super) struct Collection {
    /// At least one.
    pub(super) games: Vec<Game>,
    /// Whether the user gave more than one game, or a folder.
    pub(super) is_batch: bool,
    /// The files and games that have been reported as bad.
    failures: usize,
    nodes: usize,
}

impl Collection {
    /// Reports a bad file among several, and goes on.
    pub(super) fn read(sources: &[PathBuf], arguments: RecordArguments, pick: &PickArguments) -> Result<Self> {
        let mut files = Vec::new();
        for source in sources {
            if source.is_dir() { list(source, &mut files)? } else { files.push(source.clone()) }
        }
        let mut collection = Self { is_batch: files.len() > 1 || files != sources, ..Self::default() };
        for file in &files {
            match collection.add_file(file, arguments, pick) {
                Err(error) if collection.is_batch => collection.fail(&error),
                added => added?,
            }
            ensure!(
                collection.nodes <= MOST_NODES,
                "more than {MOST_NODES} moves, the limit for a batch: pick fewer games"
            );
        }
        ensure!(!files.is_empty(), "no file there ends in .{}", EXTENSIONS.join(", ."));
        ensure!(!collection.games.is_empty(), "no game of the record is picked");
        collection.is_batch |= collection.games.len() > 1;
        Ok(collection)
    }

    fn add_file(&mut self, file: &Path, arguments: RecordArguments, pick: &PickArguments) -> Result<()> {
        let mut found = Vec::new();
        pick.scan(arguments, file, |number, record| {
            self.nodes += record.node_count();
            found.push((number, record));
            if self.nodes > MOST_NODES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let name = match file.to_string_lossy() {
            name if name == "-" => "standard input".into(),
            _ if is_typed(file) => "moves".into(),
            name => name,
        };
        // A match keeps each game both as psq and as SGF, which comes second and says more.
        if let ([(_, record)], Some(last), Some(stem)) = (&found[..], self.games.last(), name.strip_suffix(".sgf"))
            && last.name.strip_suffix(".psq") == Some(stem)
            && crate::record::write_pos(&last.record) == crate::record::write_pos(record)
        {
            self.games.pop();
        }
        let is_alone = matches!(found[..], [(1, _)]);
        self.games.extend(found.into_iter().map(|(number, record)| Game {
            name: if is_alone { name.to_string() } else { format!("{name}, game {number}") },
            record,
        }));
        Ok(())
    }

    pub(super) fn fail(&mut self, error: &anyhow::Error) {
        remark(format!("error: {error:#}"));
        self.failures += 1;
    }

    /// The command's result. A bad file outranks a closed pipe, which is no error.
    pub(super) fn conclude(&self, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if self.failures == 0 || !super::is_closed_pipe(&error) => Err(error),
            _ if self.failures > 0 => bail!("{} of the files and games were left out", self.failures),
            _ => Ok(()),
        }
    }
}

/// The records in a folder and below it, by name. Links to folders are not followed, since they may go round.
fn list(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = entries.with_context(|| folder.display().to_string())?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            list(&path, files)?;
        } else if path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known))) {
            files.push(path);
        }
    }
    Ok(())
}
