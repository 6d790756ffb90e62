//! All that the board keeps, as one file that can be carried to another browser or computer.

use serde::{Deserialize, Serialize};

use super::book_documents::PackedBook;
use super::notice::Notice;
use super::play::Scoresheet;
use super::profile::Settings;
use super::puzzles::Grades;
use super::request::MAX_UPLOAD_BYTES;
use super::store;

/// It holds no keys, so it is safe to pass on.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backup {
    pub(super) settings: Settings,
    pub(super) tally_since: u64,
    pub(super) games: Vec<Scoresheet>,
    /// As SGF.
    pub(super) study: String,
    #[serde(default)]
    pub(super) book: PackedBook,
    #[serde(default)]
    pub(super) puzzles: Grades,
}

impl Backup {
    /// As text a book takes up to twice this, and the backup must stay small enough to be uploaded.
    pub(super) const MAX_BOOK_BYTES: usize = MAX_UPLOAD_BYTES / 3;

    pub(super) fn write(&self) -> String {
        store::encode(self)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Notice> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        store::decode(&text).map_err(Notice::NotABackup)
    }
}
