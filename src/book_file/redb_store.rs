//! A book's store in a redb file: a B-tree that is read a page at a time, and whose commits outlive a crash.

use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use redb::{
    Builder, ConcurrencyMode, Database, DatabaseError, ReadOnlyDatabase, ReadOnlyTable, ReadableDatabase,
    ReadableTable, ReadableTableMetadata, TableDefinition, TableError,
};

use crate::book::{BookError, BookResult, BookStore, Changes, Visitor};

pub(super) const SIGNATURE: &[u8] = b"redb";
const FORMAT_VERSION: u32 = 1;
const ABOUT: TableDefinition<&str, u32> = TableDefinition::new("fivefold-book");
const ENTRIES: TableDefinition<&[u8], &[u8]> = TableDefinition::new("entries");
/// Small, since a brain may have little memory, and the system caches the file as well.
const CACHE_BYTES: usize = 16 << 20;

enum Handle {
    Writer(Database),
    Reader(ReadOnlyDatabase),
}

pub(super) struct RedbStore {
    /// The entries as of our last commit, or of the opening. None if they cannot be read any more.
    snapshot: Option<ReadOnlyTable<&'static [u8], &'static [u8]>>,
    handle: Handle,
}

impl RedbStore {
    /// Makes the file if it is missing. Others may read it meanwhile, but not write.
    pub(super) fn open_to_write(path: &Path) -> BookResult<Self> {
        guarded(|| {
            let database = builder().create(path).map_err(opening_failure)?;
            if database.begin_read().map_err(failure)?.list_tables().map_err(failure)?.next().is_none() {
                let transaction = database.begin_write().map_err(failure)?;
                transaction.open_table(ABOUT).map_err(failure)?.insert("version", FORMAT_VERSION).map_err(failure)?;
                transaction.open_table(ENTRIES).map_err(failure)?;
                transaction.commit().map_err(failure)?;
            }
            Self::checked(Handle::Writer(database))
        })
    }

    pub(super) fn open_to_read(path: &Path) -> BookResult<Self> {
        guarded(|| {
            let database = builder().open_read_only(path).or_else(|error| match error {
                // Its writer was killed, and only a writer can tidy up after that.
                DatabaseError::RepairAborted => {
                    builder().open(path).map(drop).and_then(|()| builder().open_read_only(path))
                }
                other => Err(other),
            });
            Self::checked(Handle::Reader(database.map_err(opening_failure)?))
        })
    }

    fn checked(handle: Handle) -> BookResult<Self> {
        let mut store = Self { snapshot: None, handle };
        let version = match store.begin_read()?.open_table(ABOUT) {
            Err(TableError::TableDoesNotExist(_)) => None,
            about => about.map_err(failure)?.get("version").map_err(failure)?.map(|version| version.value()),
        };
        match version {
            Some(FORMAT_VERSION) => store.take_snapshot().map(|()| store),
            Some(other) => Err(BookError::Store(format!("the book has format {other}: it needs a newer Fivefold"))),
            None => Err(BookError::Store("it is another program's database, and not a book".into())),
        }
    }

    fn begin_read(&self) -> BookResult<redb::ReadTransaction> {
        match &self.handle {
            Handle::Writer(database) => database.begin_read(),
            Handle::Reader(database) => database.begin_read(),
        }
        .map_err(failure)
    }

    fn take_snapshot(&mut self) -> BookResult {
        self.snapshot = Some(self.begin_read()?.open_table(ENTRIES).map_err(failure)?);
        Ok(())
    }

    fn entries(&self) -> BookResult<&ReadOnlyTable<&'static [u8], &'static [u8]>> {
        self.snapshot.as_ref().ok_or_else(|| BookError::Store("a write has failed: open the book again".into()))
    }
}

impl BookStore for RedbStore {
    fn get(&self, key: &[u8]) -> BookResult<Option<Vec<u8>>> {
        guarded(|| Ok(self.entries()?.get(key).map_err(failure)?.map(|value| value.value().to_vec())))
    }

    fn is_empty(&self) -> BookResult<bool> {
        self.entries()?.is_empty().map_err(failure)
    }

    fn scan(&self, visit: Visitor<'_>) -> BookResult {
        guarded(|| {
            self.entries()?.iter().map_err(failure)?.try_for_each(|pair| {
                let (key, value) = pair.map_err(failure)?;
                visit(key.value(), value.value())
            })
        })
    }

    fn commit(&mut self, changes: Changes) -> BookResult {
        let Handle::Writer(database) = &self.handle else {
            return Err(BookError::Store("the book is open for reading only".into()));
        };
        // A snapshot would keep the pages that this commit replaces from being used again.
        self.snapshot = None;
        let written = guarded(|| write(database, &changes).map_err(failure));
        written.and(guarded(|| self.take_snapshot()))
    }
}

fn write(database: &Database, changes: &Changes) -> Result<(), redb::Error> {
    let mut transaction = database.begin_write()?;
    // Without this, the first opening after a crash would read the whole file.
    transaction.set_quick_repair(true);
    let mut entries = transaction.open_table(ENTRIES)?;
    for (key, value) in changes {
        match value {
            Some(value) => entries.insert(&key[..], &value[..])?,
            None => entries.remove(&key[..])?,
        };
    }
    drop(entries);
    Ok(transaction.commit()?)
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES).set_concurrency_mode(ConcurrencyMode::SingleWriter);
    builder
}

/// redb trusts its file, and may panic on one that something else has damaged.
fn guarded<T>(work: impl FnOnce() -> BookResult<T>) -> BookResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(BookError::Damaged))
}

fn failure(error: impl Into<redb::Error>) -> BookError {
    match error.into() {
        redb::Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => BookError::Damaged,
        redb::Error::Io(error) => BookError::Io(error),
        redb::Error::Corrupted(_) => BookError::Damaged,
        other => BookError::Store(other.to_string()),
    }
}

fn opening_failure(error: DatabaseError) -> BookError {
    match error {
        DatabaseError::DatabaseAlreadyOpen => BookError::InUse,
        other => failure(other),
    }
}
