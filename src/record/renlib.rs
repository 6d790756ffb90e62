//! RenLib's binary opening trees: after the header, nodes in pre-order, each a cell and flags.

use encoding_rs::{Encoding, GBK, UTF_8};

use super::builder::{Builder, Fork, Quota, check_value_length};
use super::{Hints, NodeId, Reading, Record, RecordError, sgf, text};
use crate::game::{Point, Rule, Size};

const SIGNATURE: &[u8] = b"\xFFRenLib\xFF";
const HEADER_BYTES: usize = 20;

const SIBLING: u8 = 0x80;
const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second extension byte.
const LABEL: u8 = 0x01;
const END_OF_TITLE: char = '\x08';

pub(super) fn is_renlib(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn read(bytes: &[u8], hints: Hints) -> Result<Reading, RecordError> {
    let nodes = bytes.get(HEADER_BYTES..).ok_or_else(|| cut_short().within(format_args!("offset {}", bytes.len())))?;
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    let record = reading.empty_record(Size::default(), None, Rule::Renju, hints);
    let encoding = guess_encoding(nodes);
    let mut tree =
        Tree { game: Builder::new(record, &mut quota)?, forks: Vec::new(), encoding, ended: nodes.is_empty() };
    let mut rest = nodes;
    while !(rest.is_empty() && tree.ended) {
        let offset = bytes.len() - rest.len();
        let added = Entry::take(&mut rest).and_then(|entry| tree.add(&entry, offset == HEADER_BYTES));
        added.map_err(|error| error.within(format_args!("offset {offset}")))?;
    }
    reading.records.push(tree.game.record);
    Ok(reading)
}

fn cut_short() -> RecordError {
    RecordError::new("the file ends before its tree does")
}

/// One text is too short to tell a code page by, so all are judged together.
fn guess_encoding(mut nodes: &[u8]) -> &'static Encoding {
    let mut texts = Vec::new();
    while let Ok(entry) = Entry::take(&mut nodes) {
        for text in [entry.comment, entry.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text);
            texts.push(b' ');
        }
    }
    // RenLib itself writes no UTF-8, so only that encoding's longer sequences are taken as a sign of it.
    let guess = text::guess(&texts);
    if guess == UTF_8 && texts.iter().all(|&byte| byte < 0xE0) { GBK } else { guess }
}

/// A node as it is stored.
struct Entry<'a> {
    cell: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl<'a> Entry<'a> {
    fn take(rest: &mut &'a [u8]) -> Result<Self, RecordError> {
        let [cell, flags] = take_pair(rest)?;
        let extension = if flags & EXTENSION != 0 { take_pair(rest)?[1] } else { 0 };
        let mut entry = Self { cell, flags, comment: &[], label: &[] };
        if flags & COMMENT != 0 {
            entry.comment = take_text(rest, |byte| byte == 0)?;
        } else if flags & OLD_COMMENT != 0 {
            entry.comment = take_text(rest, |byte| byte == 0 || !byte.is_ascii())?;
        }
        if extension & LABEL != 0 {
            entry.label = take_text(rest, |byte| byte == 0)?;
        }
        Ok(entry)
    }

    fn point(&self) -> Result<Option<Point>, RecordError> {
        if self.cell == 0 || self.flags & NO_MOVE != 0 {
            return Ok(None);
        }
        let point = Size::default().point(i32::from(self.cell % 16) - 1, i32::from(self.cell / 16));
        point.map(Some).ok_or_else(|| RecordError::new(format!("{:#04x} is not a cell of the 15x15 board", self.cell)))
    }
}

fn take_pair(rest: &mut &[u8]) -> Result<[u8; 2], RecordError> {
    let (pair, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
    *rest = after;
    Ok(*pair)
}

/// Texts are padded to whole pairs of bytes.
fn take_text<'a>(rest: &mut &'a [u8], is_end: fn(u8) -> bool) -> Result<&'a [u8], RecordError> {
    let length = rest.iter().position(|&byte| is_end(byte)).ok_or_else(cut_short)?;
    check_value_length(length)?;
    let (padded, after) = rest.split_at_checked((length + 1).next_multiple_of(2)).ok_or_else(cut_short)?;
    *rest = after;
    Ok(&padded[..length])
}

struct Tree<'a> {
    game: Builder<'a>,
    /// The parents of the siblings that are still to come.
    forks: Vec<Fork>,
    encoding: &'static Encoding,
    ended: bool,
}

impl Tree<'_> {
    fn add(&mut self, entry: &Entry<'_>, is_first: bool) -> Result<(), RecordError> {
        if self.ended {
            return Err(RecordError::new("more bytes follow the end of the tree"));
        }
        if entry.flags & SIBLING != 0 {
            self.forks.push(self.game.fork());
        }
        let (parent, point) = (self.game.node, entry.point()?);
        if point.is_some() || !is_first {
            self.game.take_turn(point)?;
        }
        self.annotate(entry, parent, point)?;
        if entry.flags & LEAF != 0 {
            match self.forks.pop() {
                Some(fork) => self.game.return_to(fork),
                None => self.ended = true,
            }
        }
        Ok(())
    }

    /// RenLib shows a move's label and mark on the board before the move, so in SGF they belong to its parent.
    fn annotate(&mut self, entry: &Entry<'_>, parent: NodeId, point: Option<Point>) -> Result<(), RecordError> {
        let decode = |bytes| text::plain_lines(&text::decode_as(self.encoding, bytes));
        if !entry.comment.is_empty() {
            self.game.add_property(self.game.node, "C", decode(entry.comment).replace(END_OF_TITLE, "\n").trim())?;
        }
        if let Some(point) = point.filter(|_| !entry.label.is_empty()) {
            self.game.add_property(parent, "LB", &Record::label(point, &decode(entry.label)))?;
        }
        if let Some(point) = point.filter(|_| entry.flags & MARK != 0) {
            self.game.add_property(parent, "MA", &sgf::cell_name(point))?;
        }
        Ok(())
    }
}
