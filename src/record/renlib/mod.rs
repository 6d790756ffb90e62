//! RenLib's binary opening trees: after the header, nodes in pre-order, each a cell and flags.

mod code_page;
mod read;
mod write;

pub(crate) use read::has_header;
pub(super) use read::{may_lack_header, read};
pub(super) use write::write;

const SIGNATURE: &[u8] = b"\xFFRenLib\xFF";
const HEADER_BYTES: usize = 20;
/// The cell h8.
const CENTRE: u8 = 0x78;

const SIBLING: u8 = 0x80;
const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
/// The node only carries a label or a mark.
const NO_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second extension byte.
const LABEL: u8 = 0x01;
const END_OF_TITLE: char = '\x08';
