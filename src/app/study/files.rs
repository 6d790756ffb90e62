//! The study's way in and out: uploads, exports, and its documents.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::reading::{read_sgf, unreadable};
use super::review::{LineReview, SavedReview};
use super::tree::Place;
use super::{Errand, Study};
use crate::app::download::Download;
use crate::app::notice::Notice;
use crate::app::request::{Format, Upload};
use crate::app::store::Store;
use crate::record::{self, CodePage, Hints, Reading, Record, RecordError};

const RECORDS_DOCUMENT: &str = "study";
/// Apart from the records, so that stepping through a large tree does not write it again.
const BOOKMARK_DOCUMENT: &str = "bookmark";
const REVIEW_DOCUMENT: &str = "review";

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

fn encoding_named(label: &str) -> Result<&'static Encoding, Notice> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Notice::Invalid(format!("`{label}` is not an encoding")))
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
        let open = |saved: SavedReview| Ok((LineReview::open(&saved)?, saved));
        if let Some((review, saved)) = store.load(REVIEW_DOCUMENT, open) {
            study.errand = saved.running.then_some(Errand::Review);
            (study.review, study.saved_review) = (Some(review), Some(saved));
            study.look_again();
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
        let review = self.review.as_ref().map(|review| review.saved(self.errand == Some(Errand::Review)));
        if review != self.saved_review {
            match &review {
                Some(review) => store.save(REVIEW_DOCUMENT, review)?,
                None => store.remove(REVIEW_DOCUMENT)?,
            }
            self.saved_review = review;
        }
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark { game: self.earlier.len(), place: self.tree.place.clone(), edited: self.edited }
    }

    /// Returns the reader's notes. A record that cannot be read changes nothing.
    pub(in crate::app) fn upload(&mut self, upload: &Upload, bytes: &[u8]) -> Result<Vec<String>, Notice> {
        let hints = Hints {
            rule: upload.rule.as_deref().map(str::parse).transpose()?,
            size: upload.size.as_deref().map(str::parse).transpose()?,
            encoding: upload.encoding.as_deref().map(encoding_named).transpose()?,
        };
        let read = |hints| match upload.pasted {
            true => record::read_pasted(&String::from_utf8_lossy(bytes), hints),
            false => record::read_bytes(bytes, hints),
        };
        let reading = if upload.like_study { self.read_like_study(read, hints) } else { read(hints) };
        let reading = reading.map_err(unreadable)?;
        self.open(reading.records);
        self.code_page = reading.code_page.map_or(CodePage::Any, CodePage::Preferred);
        self.tree.go_along(upload.at.unwrap_or(usize::MAX));
        Ok(reading.notes)
    }

    /// A reader takes hints for the user's own word, so the study's are given only where the record proves to need them.
    fn read_like_study(
        &self,
        read: impl Fn(Hints) -> Result<Reading, RecordError>,
        mut hints: Hints,
    ) -> Result<Reading, RecordError> {
        let Record { rule, size, .. } = self.tree.record;
        let sized = Hints { size: hints.size.or(Some(size)), ..hints };
        let first = match read(sized) {
            Ok(reading) if Some(reading.records[0].size) == sized.size => {
                hints = sized;
                reading
            }
            // The record has a size of its own, or does not fit on the study's board.
            with_size => read(hints).or(with_size)?,
        };
        if first.records[0].rule_assumed { read(Hints { rule: Some(rule), ..hints }) } else { Ok(first) }
    }

    /// SGF holds every game, a library this game's tree, a diagram the board, and the others the line that it is on.
    pub(in crate::app) fn export(&mut self, format: Format) -> Result<Download, Notice> {
        let whole = &self.tree.record;
        let (record, format) = match format {
            Format::Sgf => {
                self.edited = false;
                return Ok(Download::new("sgf", self.sgf().into()));
            }
            Format::Db => return self.export_db(),
            Format::Lib(label) => {
                let chosen = label.as_deref().map(encoding_named).transpose()?;
                (whole.clone(), record::Format::Lib(chosen.map_or(self.code_page, CodePage::Chosen)))
            }
            Format::Svg => (whole.line_to(self.tree.node()), record::Format::Svg),
            Format::Psq => (self.tree.as_main_line(), record::Format::Psq),
            Format::Pos => (self.tree.as_main_line(), record::Format::Pos),
            Format::Sav => (self.tree.as_main_line(), record::Format::Sav),
        };
        let export = record::export(&record, format).map_err(Notice::invalid)?;
        let mut download = Download::new(format.name(), export.bytes);
        download.notes = export.notes;
        if format != record::Format::Svg {
            let has_other_games = !(self.earlier.is_empty() && self.later.is_empty());
            download.left_out =
                export.left_out.into_iter().chain(has_other_games.then_some("the other games")).collect();
        }
        Ok(download)
    }

    pub(in crate::app) fn sgf(&self) -> String {
        let records = self.earlier.iter().chain([&self.tree.record]).chain::<&[Record]>(&self.later);
        records.map(record::write_sgf).collect()
    }
}
