//! Where a book keeps its bytes. A host hands it a file; the core has only memory.

use std::collections::BTreeMap;

use super::error::BookResult;

/// New values by key. None removes the key.
pub(crate) type Changes = BTreeMap<Vec<u8>, Option<Vec<u8>>>;
/// Is shown each key and its value.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[u8], &[u8]) -> BookResult;

/// An ordered map from bytes to bytes.
pub(crate) trait BookStore: Send {
    fn get(&self, key: &[u8]) -> BookResult<Option<Vec<u8>>>;

    fn is_empty(&self) -> BookResult<bool>;

    /// Visits every key in order, until the visitor fails.
    fn scan(&self, visit: Visitor<'_>) -> BookResult;

    /// Makes all of the changes or none. Once it has returned, they outlive a crash if the store does.
    fn commit(&mut self, changes: Changes) -> BookResult;
}

#[derive(Default)]
pub(crate) struct MemoryStore(BTreeMap<Box<[u8]>, Box<[u8]>>);

impl BookStore for MemoryStore {
    fn get(&self, key: &[u8]) -> BookResult<Option<Vec<u8>>> {
        Ok(self.0.get(key).map(|value| value.to_vec()))
    }

    fn is_empty(&self) -> BookResult<bool> {
        Ok(self.0.is_empty())
    }

    fn scan(&self, visit: Visitor<'_>) -> BookResult {
        self.0.iter().try_for_each(|(key, value)| visit(key, value))
    }

    fn commit(&mut self, changes: Changes) -> BookResult {
        for (key, value) in changes {
            match value {
                Some(value) => self.0.insert(key.into(), value.into()),
                None => self.0.remove(&key[..]),
            };
        }
        Ok(())
    }
}
