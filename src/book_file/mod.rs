//! Books in files. Our own format is a store on disk; a Yixin `.db` is held in memory, and saved whole.

mod exchange;
mod redb_store;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub(crate) use self::exchange::{ExportFormat, export, import_file};
use self::redb_store::RedbStore;
use crate::book::{Book, BookError, is_compressed_db};
use crate::save::save_whole;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// Makes the book if it is missing.
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileKind {
    Store,
    Db,
    Other,
}

impl FileKind {
    /// By the content, or else by the name: a `.db` need have no signature.
    fn of(path: &Path) -> io::Result<Self> {
        let mut start = Vec::new();
        if path.is_dir() {
            return Err(io::Error::other("is a folder, not a file"));
        } else if path.is_file() {
            File::open(path)?.take(4).read_to_end(&mut start)?;
        }
        Ok(match &start[..] {
            redb_store::SIGNATURE => Self::Store,
            _ if is_compressed_db(&start) || has_extension(path, "db") => Self::Db,
            _ => Self::Other,
        })
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) struct BookFile {
    pub(crate) book: Book,
    pub(crate) access: Access,
    path: PathBuf,
    db: Option<OpenDb>,
}

/// A `.db` that is open for writing.
struct OpenDb {
    saved_revision: u64,
    is_backed_up: bool,
    _lock: WriterLock,
}

impl BookFile {
    /// Errors begin with the file's name.
    pub(crate) fn open(path: &Path, access: Access) -> Result<Self> {
        Self::open_unnamed(path, access).with_context(|| path.display().to_string())
    }

    fn open_unnamed(path: &Path, access: Access) -> Result<Self> {
        let length = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && access == Access::Write => None,
            found => Some(found?.len()),
        };
        let (book, db) = match (FileKind::of(path)?, access) {
            (FileKind::Other, _) if length.is_some_and(|bytes| bytes > 0) => {
                bail!("neither a book nor a .db; `fivefold book import` makes a book of records")
            }
            (FileKind::Db, _) => {
                let lock = (access == Access::Write).then(|| WriterLock::take(path)).transpose()?;
                let book = if length.is_some() { Book::from_db(&fs::read(path)?)? } else { Book::in_memory() };
                let saved_revision = book.revision();
                (book, lock.map(|lock| OpenDb { saved_revision, is_backed_up: length.is_none(), _lock: lock }))
            }
            (_, Access::Read) => (Book::new(Box::new(RedbStore::open_to_read(path)?)), None),
            (_, Access::Write) => (Book::new(Box::new(RedbStore::open_to_write(path)?)), None),
        };
        Ok(Self { book, access, path: path.into(), db })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_saved_whole(&self) -> bool {
        self.db.is_some()
    }

    /// Only a `.db` has changes that are committed and yet not in the file.
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.db.as_ref().is_some_and(|db| db.saved_revision != self.book.revision())
    }

    /// Writes a changed `.db`, having copied the file as it was opened to `NAME.db.bak`. Returns what the user should
    /// be told.
    pub(crate) fn save(&mut self) -> Result<Option<String>> {
        let Some(db) = self.db.as_mut().filter(|db| db.saved_revision != self.book.revision()) else { return Ok(None) };
        if !db.is_backed_up && self.path.exists() {
            let backup = self.path.with_added_extension("bak");
            fs::copy(&self.path, &backup).with_context(|| backup.display().to_string())?;
        }
        db.is_backed_up = true;
        let mut bytes = Vec::new();
        let exported = self.book.write_db(&mut bytes)?;
        save_whole(&self.path, &bytes).with_context(|| self.path.display().to_string())?;
        db.saved_revision = self.book.revision();
        Ok(exchange::db_losses(exported))
    }
}

/// Keeps a second writer from a `.db`, whose save would undo the first's. The file itself is replaced at each save,
/// so the lock is on one beside it.
struct WriterLock {
    path: PathBuf,
    _file: File,
}

impl WriterLock {
    fn take(db: &Path) -> Result<Self> {
        let path = db.canonicalize().unwrap_or_else(|_| db.into()).with_added_extension("lock");
        let file = File::create(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(BookError::InUse.into()),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, _file: file }),
        }
    }
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
