//! Game records and opening lists, to and from one game-tree type, [`Record`].
//!
//! Files are told apart by their content. A reader returns legal games or an error, and notes whatever it leaves out.

mod builder;
mod contest;
mod error;
mod export;
mod filter;
mod game_info;
mod json_lines;
mod links;
mod markup;
mod merge;
mod moves;
mod opening_names;
mod openings;
mod playok;
mod psq;
mod reading;
mod renjunet;
mod renlib;
mod sgf;
mod sniff;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tree;
mod yixin;

pub(crate) use error::RecordError;
use export::Export;
pub(crate) use export::{CodePage, Format, export};
pub(crate) use filter::Filter;
pub(crate) use json_lines::PUZZLE_KIND;
pub(crate) use links::is_link;
pub(crate) use merge::{Merger, Mirrors};
pub(crate) use moves::{is_one_move_at_most, move_names, parse_moves, write_pos};
pub(crate) use openings::{offsets_are_a_guess, parse_openings};
pub(crate) use psq::write_psq;
use reading::Visitor;
pub(crate) use reading::{Hints, Reading, load, read_bytes, read_pasted, scan_bytes};
pub(crate) use renlib::has_header as is_renlib;
pub(crate) use sgf::write_sgf;
pub(crate) use text::{detect as detect_code_page, numbered_lines, parse_encoding};
pub(crate) use tree::{GameResult, Manner, Move, NodeId, Record, turn_by_count};
