//! Saving the transposition table, and loading it for a later run.

use std::io::{self, Read, Write};

use super::Engine;
use crate::game::Rule;
use crate::search::{read_table_head, read_table_records, write_table};

/// Of table, for each entry that is loaded: room to spare, so that few push each other out.
const BYTES_PER_ENTRY: u64 = 64;

impl Engine {
    /// Returns the number of entries.
    pub(crate) fn dump_table(&self, out: impl Write) -> io::Result<u64> {
        write_table(self.resources.table(), out)
    }

    /// Adds a dump's entries, for searches under this rule. A file that turns out damaged leaves the table empty.
    pub(crate) fn load_table(&mut self, rule: Rule, mut input: impl Read) -> io::Result<u64> {
        let count = read_table_head(&mut input)?;
        self.resources.fit_weights(self.weights.as_ref(), rule);
        let wanted = count.saturating_mul(BYTES_PER_ENTRY).try_into().unwrap_or(usize::MAX);
        let table = self.resources.table_of(wanted, self.table_cap, || true);
        read_table_records(table, count, &mut input).inspect_err(|_| self.clear()).map(|()| count)
    }

    /// The entries in use, and the most that the table may grow to hold.
    pub(crate) fn table_usage(&self) -> (u64, u64) {
        let used = self.resources.table().map_or(0, |table| table.entry_count());
        (used as u64, (self.table_cap / size_of::<[u64; 2]>()) as u64)
    }
}
