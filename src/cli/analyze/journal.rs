//! The file of `--resume`: a header, and then a line of JSON for each finished result, in the order of their ending.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::analysis::GameTally;

const HEADER: &str = r#"{"format":"fivefold analysis","version":1}"#;

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) key: String,
    /// As it is printed.
    pub(super) output: String,
    pub(super) tally: Option<GameTally>,
}

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    entries: HashMap<String, Entry>,
}

impl Journal {
    /// Makes the file if there is none. A file of any other kind is refused, and left as it is.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
            let mut header = Vec::new();
            (&file).take(HEADER.len() as u64).read_to_end(&mut header)?;
            ensure!(HEADER.as_bytes().starts_with(&header), "not a file that this release's --resume has written");
            file.write_all(&HEADER.as_bytes()[header.len()..])?;
            let mut entries = HashMap::new();
            for line in BufReader::new(&file).split(b'\n') {
                // A line that a kill or a full disk has cut short is worked out again.
                entries.extend(serde_json::from_slice(&line?).ok().map(|entry: Entry| (entry.key.clone(), entry)));
            }
            Ok(Self { path: path.to_owned(), file, entries })
        };
        open().with_context(|| path.display().to_string())
    }

    pub(super) fn take(&mut self, key: &str) -> Option<Entry> {
        self.entries.remove(key)
    }

    /// The line end comes first, so that a line that was cut short spoils no other.
    pub(super) fn add(&mut self, entry: &Entry) -> Result<()> {
        let line = format!("\n{}", serde_json::to_string(entry)?);
        self.file.write_all(line.as_bytes()).with_context(|| format!("can't write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Summary;

    #[test]
    fn the_stored_file_opens_whole() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, include_str!("../../../tests/formats/analysis-v1.progress")).unwrap();
        let entry = Journal::open(file.path()).unwrap().entries.into_values().next().unwrap();
        let mut summary = Summary::default();
        summary.add(&entry.tally.unwrap());
        assert!(entry.output.starts_with("== moves\n") && summary.tables().contains("Kagetsu"), "{}", entry.output);
    }
}
