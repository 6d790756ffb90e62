//! The book itself: entries by position, over any store.

use std::collections::HashSet;

use super::codec::{MAX_RECORD_BYTES, tidy_comment, tidy_label};
use super::entry::{BookEntry, Proven};
use super::error::{BookError, BookResult};
use super::key::{BookKey, Images, moves_to};
use super::store::{BookStore, Changes, MemoryStore, Visitor};
use crate::eval::Score;
use crate::game::{Point, Position};

/// A long job commits after this many changes, which bounds its memory.
const BATCH: usize = 1 << 18;
/// The store's other keys, which begin with this byte, name the games that were counted.
pub(super) const GAME_PREFIX: u8 = 0xFF;

/// Changes are seen at once, and reach the store together at [`Book::commit`].
pub(crate) struct Book {
    store: Box<dyn BookStore>,
    pending: Changes,
    revision: u64,
}

/// A move that the book knows of: it has an entry for the position after it, or a label on its cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BookMove {
    pub(crate) point: Point,
    pub(crate) after: Option<BookEntry>,
    pub(crate) label: Option<String>,
}

impl BookMove {
    /// For the side that makes the move.
    pub(crate) fn proven(&self) -> Option<Proven> {
        self.after.as_ref()?.proven().map(Proven::for_last_mover)
    }

    /// For the side that makes the move.
    pub(crate) fn score(&self) -> Option<Score> {
        self.proven().map(Proven::score).or_else(|| Some(-self.after.as_ref()?.score()?))
    }

    /// The depth of the search behind the score, the move itself counted.
    pub(crate) fn depth(&self) -> Option<u32> {
        let after = self.after.as_ref().filter(|after| after.score().is_some())?;
        Some(after.depth.max(0).unsigned_abs() as u32 + 1)
    }
}

impl Book {
    pub(crate) fn new(store: Box<dyn BookStore>) -> Self {
        Self { store, pending: Changes::new(), revision: 0 }
    }

    pub(crate) fn in_memory() -> Self {
        Self::new(Box::<MemoryStore>::default())
    }

    /// If it fails, the changes since the last commit are dropped.
    pub(crate) fn commit(&mut self) -> BookResult {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.revision += 1;
        self.store.commit(std::mem::take(&mut self.pending))
    }

    /// Commits what `change` does, or drops it if that fails.
    pub(crate) fn transact<T, E: From<BookError>>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = change(self).inspect_err(|_| self.pending.clear())?;
        self.commit()?;
        Ok(result)
    }

    /// Grows with each commit that changes something.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn entry(&self, position: &Position) -> BookResult<Option<BookEntry>> {
        BookKey::of(position).map_or(Ok(None), |key| self.get(&key))
    }

    /// The known legal moves, best first: by score, then by games. Mirror images are all listed.
    pub(crate) fn moves(&self, position: &Position) -> BookResult<Vec<BookMove>> {
        let Some(images) = Images::of(position) else { return Ok(Vec::new()) };
        let labels = self.get(&images.key())?.map(|entry| entry.labels).unwrap_or_default();
        let labels: Vec<_> =
            labels.iter().flat_map(|(cell, text)| images.cells_of(*cell).map(move |point| (point, text))).collect();
        let mut moves = Vec::new();
        for point in position.free_points() {
            let after = self.get(&images.key_after(point))?;
            let label = labels.iter().find(|(cell, _)| *cell == point).map(|&(_, text)| text.clone());
            if (after.is_some() || label.is_some()) && position.is_legal(point, position.to_move()) {
                moves.push(BookMove { point, after, label });
            }
        }
        moves.sort_by_cached_key(|known| {
            let is_lost = matches!(known.proven(), Some(Proven::Loss(_)));
            std::cmp::Reverse((!is_lost, known.score(), known.after.as_ref().map(|after| after.counts.games)))
        });
        Ok(moves)
    }

    /// As [`Book::moves`], with only the first of moves that are mirror images.
    pub(crate) fn distinct_moves(&self, position: &Position) -> BookResult<Vec<BookMove>> {
        let (mut moves, mut seen) = (self.moves(position)?, HashSet::new());
        if let Some(images) = Images::of(position) {
            moves.retain(|known| seen.insert(images.label_cell(known.point)));
        }
        Ok(moves)
    }

    /// Changes the position's entry, which is made if it is new.
    pub(crate) fn edit<T>(&mut self, position: &Position, change: impl FnOnce(&mut BookEntry) -> T) -> BookResult<T> {
        self.update(&BookKey::of(position).ok_or(BookError::NoKey)?, change)
    }

    pub(crate) fn set_comment(&mut self, position: &Position, text: &str) -> BookResult {
        self.edit(position, |entry| entry.comment = tidy_comment(text))
    }

    /// Labels a free cell and its mirror images, and adds the position after it. An empty text removes the label.
    pub(crate) fn set_label(&mut self, position: &Position, point: Point, text: &str) -> BookResult {
        let (images, text) = (Images::of(position).ok_or(BookError::NoKey)?, tidy_label(text));
        position.clone().play(point)?;
        if !text.is_empty() {
            self.update(&images.key_after(point), |_| ())?;
        }
        self.update(&images.key(), |entry| {
            entry.labels.retain(|&(cell, _)| images.cells_of(cell).all(|twin| twin != point));
            entry.labels.extend((!text.is_empty()).then(|| (images.label_cell(point), text)));
        })
    }

    /// Adds the position and those on the way to it, so that it can be found from the empty board.
    pub(super) fn add_path(&mut self, position: &Position) -> BookResult {
        let mut passed = Position::new(position.size(), position.rule());
        for point in moves_to(position).ok_or(BookError::NoKey)? {
            passed.play(point)?;
            self.edit(&passed, |_| ())?;
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> BookResult<bool> {
        Ok(self.pending.is_empty() && self.store.is_empty()?)
    }

    pub(super) fn get(&self, key: &BookKey) -> BookResult<Option<BookEntry>> {
        let decode = |bytes: Vec<u8>| BookEntry::from_stored(&bytes, key.size()).ok_or(BookError::Damaged);
        self.get_bytes(key.as_bytes())?.map(decode).transpose()
    }

    pub(super) fn put(&mut self, key: &BookKey, entry: &BookEntry) -> BookResult {
        let bytes = entry.to_stored().ok_or(BookError::TextTooLong(MAX_RECORD_BYTES - 5))?;
        self.put_bytes(key.as_bytes(), bytes);
        Ok(())
    }

    pub(super) fn update<T>(&mut self, key: &BookKey, change: impl FnOnce(&mut BookEntry) -> T) -> BookResult<T> {
        let old = self.get(key)?;
        let mut entry = old.clone().unwrap_or_default();
        let result = change(&mut entry);
        if old.as_ref() != Some(&entry) {
            self.put(key, &entry)?;
        }
        Ok(result)
    }

    pub(super) fn remove(&mut self, key: &BookKey) {
        self.pending.insert(key.as_bytes().to_vec(), None);
    }

    pub(super) fn get_bytes(&self, key: &[u8]) -> BookResult<Option<Vec<u8>>> {
        self.pending.get(key).map_or_else(|| self.store.get(key), |value| Ok(value.clone()))
    }

    pub(super) fn put_bytes(&mut self, key: &[u8], value: Vec<u8>) {
        self.pending.insert(key.to_vec(), Some(value));
    }

    pub(super) fn commit_if_many(&mut self) -> BookResult {
        if self.pending.len() < BATCH { Ok(()) } else { self.commit() }
    }

    /// Visits the committed entries in the order of their keys.
    pub(super) fn for_each(&self, mut visit: impl FnMut(BookKey, BookEntry) -> BookResult) -> BookResult {
        self.store.scan(&mut |key, value| {
            if key.first() == Some(&GAME_PREFIX) {
                return Ok(());
            }
            let key = BookKey::from_bytes(key).ok_or(BookError::Damaged)?;
            let entry = BookEntry::from_stored(value, key.size()).ok_or(BookError::Damaged)?;
            visit(key, entry)
        })
    }

    /// Visits all that is committed, as the store holds it.
    pub(crate) fn scan(&self, visit: Visitor<'_>) -> BookResult {
        self.store.scan(visit)
    }

    /// Visits the keys of the committed games.
    pub(super) fn for_each_game(&self, mut visit: impl FnMut(&[u8]) -> BookResult) -> BookResult {
        self.store.scan(&mut |key, _| if key.first() == Some(&GAME_PREFIX) { visit(key) } else { Ok(()) })
    }
}
