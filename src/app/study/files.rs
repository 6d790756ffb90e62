//! The study's way in and out: uploads, exports, and its two documents.

use serde::{Deserialize, Serialize};

use super::Study;
use super::tree::Place;
use crate::app::notice::Notice;
use crate::app::request::{Format, Upload};
use crate::app::store::Store;
use crate::record::{self, Hints, Record, RecordError};

const RECORDS_DOCUMENT: &str = "study";
/// Apart from the records, so that stepping through a large tree does not write it again.
const BOOKMARK_DOCUMENT: &str = "bookmark";

#[derive(Serialize, Deserialize)]
struct Records {
    sgf: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    game: usize,
    place: Place,
    edited: bool,
}

fn unreadable(error: RecordError) -> Notice {
    Notice::Unreadable(error.to_string())
}

/// Reads what [`Study::sgf`] wrote.
pub(in crate::app) fn read_sgf(sgf: &str) -> Result<Vec<Record>, Notice> {
    Ok(record::read_pasted(sgf, Hints::default()).map_err(unreadable)?.records)
}

impl Study {
    pub(in crate::app) fn load(store: &mut Store) -> Self {
        let mut study = Self::default();
        if let Some(records) = store.load(RECORDS_DOCUMENT, |saved: Records| read_sgf(&saved.sgf)) {
            study.open(records);
        }
        if let Some(Bookmark { game, place, edited }) = store.load(BOOKMARK_DOCUMENT, Ok) {
            study.turn_to(game);
            study.tree.go(&place.turns, place.depth);
            study.edited = edited;
        }
        (study.unsaved, study.saved_bookmark) = (false, study.bookmark());
        study
    }

    pub(in crate::app) fn save(&mut self, store: &mut Store) -> Result<(), Notice> {
        if self.unsaved {
            store.save(RECORDS_DOCUMENT, &Records { sgf: self.sgf() })?;
            self.unsaved = false;
        }
        let bookmark = self.bookmark();
        if bookmark != self.saved_bookmark {
            store.save(BOOKMARK_DOCUMENT, &bookmark)?;
            self.saved_bookmark = bookmark;
        }
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark { game: self.earlier.len(), place: self.tree.place.clone(), edited: self.edited }
    }

    /// Returns the reader's notes. A record that cannot be read changes nothing.
    pub(in crate::app) fn upload(&mut self, upload: &Upload, bytes: &[u8]) -> Result<Vec<String>, Notice> {
        let rule = upload.rule.as_deref().map(str::parse).transpose()?;
        let hints = Hints { rule, size: upload.size.as_deref().map(str::parse).transpose()?, ..Hints::default() };
        let reading = if upload.pasted {
            record::read_pasted(&String::from_utf8_lossy(bytes), hints)
        } else {
            record::read_bytes(bytes, hints)
        };
        let reading = reading.map_err(unreadable)?;
        self.open(reading.records);
        self.tree.go_along(upload.at.unwrap_or(usize::MAX));
        Ok(reading.notes)
    }

    /// SGF holds every game and variation; the others hold the line that is on the board.
    pub(in crate::app) fn export(&mut self, format: Format) -> Result<String, Notice> {
        let line = || self.tree.as_main_line();
        match format {
            Format::Psq => record::write_psq(&line()).map_err(Notice::invalid),
            Format::Pos => record::write_pos(&line()).map(|moves| moves + "\n").map_err(Notice::invalid),
            Format::Sgf => {
                self.edited = false;
                Ok(self.sgf())
            }
        }
    }

    pub(in crate::app) fn sgf(&self) -> String {
        let records = self.earlier.iter().chain([&self.tree.record]).chain::<&[Record]>(&self.later);
        records.map(record::write_sgf).collect()
    }
}
