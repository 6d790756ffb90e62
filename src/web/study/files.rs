//! The study's way in and out: uploads, exports, and its two files in the data folder.

use serde::{Deserialize, Serialize};

use super::Study;
use super::tree::Place;
use crate::game::Size;
use crate::record::{self, Hints, Record, RecordError};
use crate::web::notice::Notice;
use crate::web::request::{Format, Upload};
use crate::web::store::Store;

const RECORDS_FILE: &str = "study";
/// Apart from the records, so that stepping through a large tree does not write it again.
const BOOKMARK_FILE: &str = "bookmark";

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

impl Study {
    pub(in crate::web) fn load(store: &mut Store) -> Self {
        let mut study = Self::default();
        let read = |saved: Records| record::read_pasted(&saved.sgf, Hints::default()).map_err(unreadable);
        if let Some(reading) = store.load(RECORDS_FILE, read) {
            study.open(reading.records);
        }
        if let Some(Bookmark { game, place, edited }) = store.load(BOOKMARK_FILE, Ok) {
            study.turn_to(game);
            study.tree.go(&place.turns, place.depth);
            study.edited = edited;
        }
        (study.unsaved, study.saved_bookmark) = (false, study.bookmark());
        study
    }

    pub(in crate::web) fn save(&mut self, store: &Store) -> Result<(), Notice> {
        if self.unsaved {
            store.save(RECORDS_FILE, &Records { sgf: self.sgf() })?;
            self.unsaved = false;
        }
        let bookmark = self.bookmark();
        if bookmark != self.saved_bookmark {
            store.save(BOOKMARK_FILE, &bookmark)?;
            self.saved_bookmark = bookmark;
        }
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark { game: self.earlier.len(), place: self.tree.place.clone(), edited: self.edited }
    }

    /// Returns the reader's notes. A record that cannot be read changes nothing.
    pub(in crate::web) fn upload(&mut self, message: &[u8]) -> Result<Vec<String>, Notice> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let upload: Upload = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(Notice::invalid)?;
        let bytes = parts.next().unwrap_or_default();
        let rule = upload.rule.map(|name| name.parse()).transpose()?;
        let hints = Hints { rule, size: upload.side.map(Size::square).transpose()?, ..Hints::default() };
        let reading = if upload.pasted {
            record::read_pasted(&String::from_utf8_lossy(bytes), hints)
        } else {
            record::read_bytes(bytes, hints)
        };
        let reading = reading.map_err(unreadable)?;
        self.open(reading.records);
        Ok(reading.notes)
    }

    /// SGF holds every game and variation; the others hold the line that is on the board.
    pub(in crate::web) fn export(&mut self, format: Format) -> Result<String, Notice> {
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

    fn sgf(&self) -> String {
        let records = self.earlier.iter().chain([&self.tree.record]).chain::<&[Record]>(&self.later);
        records.map(record::write_sgf).collect()
    }
}
