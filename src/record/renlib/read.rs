//! Reads a RenLib library.

use encoding_rs::Encoding;

use super::{
    CENTRE, COMMENT, END_OF_TITLE, EXTENSION, HEADER_BYTES, LABEL, LEAF, MARK, NO_MOVE, OLD_COMMENT, SIBLING,
    SIGNATURE, code_page,
};
use crate::game::{Point, Rule, Size};
use crate::record::builder::{Builder, DroppedBranches, Fork, Quota, check_nesting, check_value_length};
use crate::record::{Hints, NodeId, Reading, Record, RecordError, sgf, text};

pub(crate) fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// The oldest libraries begin with the node of h8. Its cell is the letter `x`, but text has no zeros.
pub(in crate::record) fn may_lack_header(bytes: &[u8]) -> bool {
    bytes == [CENTRE, LEAF] || bytes.first() == Some(&CENTRE) && (bytes.contains(&0) || str::from_utf8(bytes).is_err())
}

pub(in crate::record) fn read(bytes: &[u8], hints: Hints) -> Result<Reading, RecordError> {
    let at = |offset: usize, error: RecordError| error.within(format_args!("offset {offset}"));
    let start = if has_header(bytes) { HEADER_BYTES } else { 0 };
    let mut rest = bytes.get(start..).ok_or_else(|| at(bytes.len(), cut_short()))?;
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    let game = Builder::new(reading.empty_record(Size::default(), None, Rule::Renju, hints), &mut quota)?;
    let choice = code_page::of_texts(&foreign_texts(rest), hints.encoding);
    reading.note_encoding(choice);
    let (mut library, mut dropped) = (Library::new(game, choice.encoding), DroppedBranches::default());
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let added = StoredNode::take(&mut rest).and_then(|node| library.add(&node, offset == start));
        if let Some(occupied) = added.map_err(|error| at(offset, error))? {
            dropped.add(occupied.name(Size::default()), |error| at(offset, error));
        }
    }
    if !library.has_ended && bytes.len() > start {
        if !library.is_saved_position {
            return Err(at(bytes.len(), cut_short()));
        }
        reading
            .note("the tree is not closed, as after RenLib's Save Position As; if it was not made so, it is cut short");
    }
    dropped.tell(&mut reading);
    reading.records.push(library.game.record);
    Ok(reading)
}

fn cut_short() -> RecordError {
    RecordError::new("the file ends before its tree does")
}

/// The comments and labels that are not ASCII, joined.
fn foreign_texts(mut nodes: &[u8]) -> Vec<u8> {
    let mut texts = Vec::new();
    while let Ok(node) = StoredNode::take(&mut nodes) {
        for text in [node.comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text);
            texts.push(b' ');
        }
    }
    texts
}

/// A node as it is stored.
struct StoredNode<'a> {
    cell: u8,
    flags: u8,
    comment: &'a [u8],
    old_comment: &'a [u8],
    label: &'a [u8],
}

impl<'a> StoredNode<'a> {
    fn take(rest: &mut &'a [u8]) -> Result<Self, RecordError> {
        let [cell, flags] = take_pair(rest)?;
        let extension = if flags & EXTENSION != 0 { take_pair(rest)?[1] } else { 0 };
        let mut node = Self { cell, flags, comment: &[], old_comment: &[], label: &[] };
        if flags & COMMENT != 0 {
            node.comment = take_text(rest, |byte| byte == 0)?;
        } else if flags & OLD_COMMENT != 0 {
            let start = *rest;
            let length = take_text(rest, |byte| byte == 0 || !byte.is_ascii())?.len();
            node.old_comment = &start[..=length];
        }
        if extension & LABEL != 0 {
            node.label = take_text(rest, |byte| byte == 0)?;
        }
        Ok(node)
    }

    fn point(&self) -> Result<Option<Point>, RecordError> {
        if self.cell == 0 {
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

/// Seven-bit Swedish, whose last character has its top bit set.
fn decode_old_comment(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte & 0x7F {
        b'{' => 'ä',
        b'|' => 'ö',
        b'}' => 'å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        b']' => 'Å',
        plain => plain.into(),
    };
    bytes.iter().map(letter).filter(|&letter| letter != '\0').collect()
}

struct Library<'a> {
    game: Builder<'a>,
    encoding: &'static Encoding,
    /// The parents of the siblings that are still to come.
    forks: Vec<Fork>,
    /// How many of the forks lie on the first line, once that has reached a leaf.
    leading_forks: Option<usize>,
    /// The number of forks at which the branch that is left out ends.
    skipping: Option<usize>,
    /// Whether all that is missing is the end of the first line, or the siblings that its nodes announce.
    is_saved_position: bool,
    has_ended: bool,
}

impl<'a> Library<'a> {
    fn new(game: Builder<'a>, encoding: &'static Encoding) -> Self {
        Self {
            game,
            encoding,
            forks: Vec::new(),
            leading_forks: None,
            skipping: None,
            is_saved_position: true,
            has_ended: false,
        }
    }

    /// Gives the node's cell if that is occupied, and the node's branch is thus left out.
    fn add(&mut self, node: &StoredNode<'_>, is_first: bool) -> Result<Option<Point>, RecordError> {
        if self.has_ended {
            return Err(RecordError::new("more bytes follow the end of the tree"));
        }
        if node.flags & SIBLING != 0 {
            check_nesting(self.forks.len())?;
            self.forks.push(self.game.fork());
        }
        let (parent, point) = (self.game.node, node.point()?);
        let is_label = point.is_some() && node.flags & (NO_MOVE | LEAF) == NO_MOVE | LEAF;
        let occupied = point.filter(|&point| self.skipping.is_none() && !is_label && self.game.is_occupied(point));
        if occupied.is_some() {
            self.skipping = Some(self.forks.len());
        }
        if self.skipping.is_none() {
            if !is_label && (point.is_some() || !is_first) {
                self.game.take_turn(point)?;
            }
            self.annotate(node, parent, point, is_label)?;
        }
        self.is_saved_position = self.leading_forks.is_none();
        if node.flags & LEAF != 0 {
            self.close_branch();
        }
        Ok(occupied)
    }

    fn close_branch(&mut self) {
        self.skipping.take_if(|depth| *depth == self.forks.len());
        self.is_saved_position = self.leading_forks.is_none_or(|leading| leading == self.forks.len());
        match self.forks.pop() {
            Some(fork) => self.game.return_to(fork),
            None => self.has_ended = true,
        }
        self.leading_forks = Some(self.leading_forks.unwrap_or(usize::MAX).min(self.forks.len()));
    }

    /// RenLib shows a move's label and mark on the board before the move, so in SGF they belong to its parent.
    fn annotate(
        &mut self,
        node: &StoredNode<'_>,
        parent: NodeId,
        point: Option<Point>,
        is_label: bool,
    ) -> Result<(), RecordError> {
        let encoding = self.encoding;
        let decode = |bytes| encoding.decode_without_bom_handling(bytes).0.into_owned();
        let comment = decode(node.comment) + &decode_old_comment(node.old_comment);
        let comment = text::plain_lines(&comment).replace(END_OF_TITLE, "\n");
        if !comment.trim().is_empty() {
            let cell = point.filter(|_| is_label).map(|point| point.name(Size::default()) + ": ");
            self.game.add_property(self.game.node, "C", &(cell.unwrap_or_default() + comment.trim()))?;
        }
        if let Some(point) = point.filter(|_| !node.label.is_empty()) {
            self.game.add_property(parent, "LB", &Record::label(point, &text::plain_lines(&decode(node.label))))?;
        }
        if let Some(point) = point.filter(|_| node.flags & MARK != 0) {
            self.game.add_property(parent, "MA", &sgf::cell_name(point))?;
        }
        Ok(())
    }
}
