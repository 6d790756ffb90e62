//! The library's face for records, proofs, reviews and books. Every name here is a promise, so these are thin wrappers
//! that leave the layers beneath them free to change.

mod book;
mod error;
mod record;
mod review;
mod solve;

pub use book::{Book, BookMove};
pub use error::Error;
pub use record::{ReadOptions, Reading, Record, RecordFormat};
pub use review::MoveReview;
pub use solve::{Solution, SolveOptions, solve, verify};
