//! The book as text: in a backup, and in the documents of a host that has no file for it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::store::Store;
use crate::book::{Book, BookError, BookResult, BookStore, Changes, MemoryStore, Visitor};

/// A change writes only the shards that it touches.
const SHARDS: usize = 256;
/// All of them are read at each start, perhaps on a phone.
const MAX_ENTRIES: usize = 500_000;

type Entries = BTreeMap<Vec<u8>, Vec<u8>>;

/// A store's keys and values, in Base64.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct PackedBook(Vec<(String, String)>);

impl PackedBook {
    fn push(&mut self, key: &[u8], value: &[u8]) {
        self.0.push((BASE64_STANDARD.encode(key), BASE64_STANDARD.encode(value)));
    }

    fn unpack(self) -> Result<Entries, Notice> {
        let decode = |text| BASE64_STANDARD.decode(text).map_err(Notice::invalid);
        self.0.into_iter().map(|(key, value)| Ok((decode(key)?, decode(value)?))).collect()
    }

    /// Fails if the keys and values take more than `max_bytes`.
    pub(super) fn of(book: &Book, max_bytes: usize) -> BookResult<Self> {
        let (mut packed, mut bytes) = (Self::default(), 0);
        book.scan(&mut |key, value| {
            packed.push(key, value);
            bytes += key.len() + value.len();
            (bytes <= max_bytes).then_some(()).ok_or(BookError::Store("it is too large: save it as a .db".into()))
        })?;
        Ok(packed)
    }

    /// Every entry has been read once, so merging the book cannot fail on its account.
    pub(super) fn open(self) -> Result<Book, Notice> {
        let mut store = MemoryStore::default();
        store.commit(self.unpack()?.into_iter().map(|(key, value)| (key, Some(value))).collect())?;
        let book = Book::new(Box::new(store));
        Book::in_memory().import(&mut |_| {}, |import| import.book(&book))?;
        Ok(book)
    }
}

/// The book holds one handle as its store, and the state another to save by.
#[derive(Clone)]
pub(super) struct BookDocuments(Arc<Mutex<Shards>>);

struct Shards {
    entries: Vec<Entries>,
    unsaved: BTreeSet<usize>,
}

fn shard_of(key: &[u8]) -> usize {
    crc32fast::hash(key) as usize % SHARDS
}

fn document_name(shard: usize) -> String {
    format!("book-{shard}")
}

impl BookDocuments {
    pub(super) fn load(store: &mut Store) -> Self {
        let entries =
            (0..SHARDS).map(|shard| store.load(&document_name(shard), PackedBook::unpack).unwrap_or_default());
        Self(Arc::new(Mutex::new(Shards { entries: entries.collect(), unsaved: BTreeSet::new() })))
    }

    pub(super) fn save(&self, store: &mut Store) -> Result<(), Notice> {
        let mut shards = self.shards();
        while let Some(&shard) = shards.unsaved.first() {
            let mut packed = PackedBook::default();
            shards.entries[shard].iter().for_each(|(key, value)| packed.push(key, value));
            store.save(&document_name(shard), &packed)?;
            shards.unsaved.remove(&shard);
        }
        Ok(())
    }

    fn shards(&self) -> MutexGuard<'_, Shards> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BookStore for BookDocuments {
    fn get(&self, key: &[u8]) -> BookResult<Option<Vec<u8>>> {
        Ok(self.shards().entries[shard_of(key)].get(key).cloned())
    }

    fn is_empty(&self) -> BookResult<bool> {
        Ok(self.shards().entries.iter().all(Entries::is_empty))
    }

    /// It works on a copy, so that the visitor may read the book.
    fn scan(&self, visit: Visitor<'_>) -> BookResult {
        let all: Entries = self.shards().entries.iter().flat_map(Entries::clone).collect();
        all.iter().try_for_each(|(key, value)| visit(key, value))
    }

    fn commit(&mut self, changes: Changes) -> BookResult {
        let mut shards = self.shards();
        let is_new = |key: &[u8]| !shards.entries[shard_of(key)].contains_key(key);
        let added = changes.iter().filter(|(key, value)| value.is_some() && is_new(key)).count();
        if added > 0 && added + shards.entries.iter().map(Entries::len).sum::<usize>() > MAX_ENTRIES {
            return Err(BookError::Store(format!("in a browser it holds at most {MAX_ENTRIES} positions")));
        }
        for (key, value) in changes {
            let shard = shard_of(&key);
            shards.unsaved.insert(shard);
            match value {
                Some(value) => shards.entries[shard].insert(key, value),
                None => shards.entries[shard].remove(&key),
            };
        }
        Ok(())
    }
}
