//! The browser board's state: [`App`] takes events and gives effects. It holds the games, the study and all the rules.
//!
//! A host carries the pages' messages, runs each [`Query`] with an engine, and hands in the time, a [`Storage`] and a
//! seed.

mod backup;
mod book_documents;
mod download;
mod event;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod key;
mod notice;
mod pages;
mod play;
mod profile;
mod puzzles;
mod query;
mod request;
mod role;
mod searches;
mod setup;
mod state;
mod store;
mod study;
#[cfg(test)]
mod typescript;
mod view;
mod wire;

pub(crate) use event::{Effect, Event, Lane, Now, PageId, Ticket};
pub(crate) use key::Key;
pub(crate) use query::{Finding, Query};
pub(crate) use request::MAX_UPLOAD_BYTES;
pub(crate) use role::Pass;
pub(crate) use state::{App, ServerSide};
#[cfg(target_family = "wasm")]
pub(crate) use store::MemoryStorage;
pub(crate) use store::Storage;
