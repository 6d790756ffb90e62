//! Game records and opening lists, to and from one game-tree type, [`Record`].
//!
//! Files are told apart by their content. A reader returns whole, legal games or an error: it never shortens one.

mod builder;
mod error;
mod moves;
mod openings;
mod psq;
mod reading;
mod renlib;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tree;

pub(crate) use error::RecordError;
pub(crate) use moves::{move_names, parse_moves, write_pos};
pub(crate) use openings::{offsets_are_a_guess, parse_openings};
pub(crate) use psq::write_psq;
pub(crate) use reading::{Hints, Reading, load, read_bytes, read_pasted};
pub(crate) use sgf::write_sgf;
pub(crate) use text::numbered_lines;
pub(crate) use tree::{GameResult, Manner, Move, NodeId, Record, turn_by_count};
