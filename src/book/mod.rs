//! The book: what is known of positions, kept across searches and keyed so that move orders and mirror images meet.

mod backup;
mod codec;
mod consult;
mod counted_game;
mod entry;
mod error;
mod export;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod grow;
mod import;
mod key;
mod listing;
mod notation;
mod positions;
mod prune;
mod store;
#[cfg(test)]
mod tests;
mod yixin_db;

pub(crate) use consult::{Advice, BookReport};
pub(crate) use entry::{BookEntry, Proven, Tag, ValueBound};
pub(crate) use error::{BookError, BookResult};
pub(crate) use grow::{GrowthEnd, GrowthPlan};
pub(crate) use import::{Import, Imported};
pub(crate) use key::BookKey;
pub(crate) use positions::{Book, BookMove};
pub(crate) use prune::MoveFilter;
pub(crate) use store::{BookStore, Changes, MemoryStore, Visitor};
pub(crate) use yixin_db::{Exported, is_compressed_db};
