//! An entry as bytes: a `.db`'s record, and before it in our own store what a `.db` has no room for.

use super::entry::{BookEntry, GameCounts, Tag, ValueBound};
use crate::game::{Point, Size};

/// A `.db` gives a record's length in two bytes.
pub(super) const MAX_RECORD_BYTES: usize = u16::MAX as usize;
const FIXED_BYTES: usize = 5;
const LABELS_START: &[u8] = b"@BTXT@";
/// Ends the labels. In a comment it is a line break.
const LABELS_END: u8 = 8;
const COORDINATES: &[u8; Size::MAX_SIDE] = b"0123456789ABCDEFGHIJKLMNOPQRSTUV";

const GROWN: u8 = 1;
const HAS_COUNTS: u8 = 2;

impl BookEntry {
    pub(super) fn to_record(&self) -> Vec<u8> {
        let mut bytes = vec![self.tag.0.cast_unsigned()];
        bytes.extend(self.value.to_le_bytes());
        bytes.extend((self.depth << 2 | self.bound as i16).to_le_bytes());
        // An empty section keeps a comment that begins like one from being read as labels.
        if !self.labels.is_empty() || self.comment.as_bytes().starts_with(LABELS_START) {
            let item = |(cell, text): &(Point, String)| {
                [&[cell.x, cell.y].map(|index| COORDINATES[usize::from(index)])[..], text.as_bytes()].concat()
            };
            bytes.extend(LABELS_START);
            bytes.extend(self.labels.iter().map(item).collect::<Vec<_>>().join(&b'\n'));
            bytes.extend((!self.comment.is_empty()).then_some(LABELS_END));
        }
        bytes.extend(self.comment.bytes());
        if bytes == [0; FIXED_BYTES] { Vec::new() } else { bytes }
    }

    /// Any bytes are a record: fields that are missing are zero, and labels off the board are dropped.
    pub(super) fn from_record(bytes: &[u8], size: Size, decode: impl Fn(&[u8]) -> String) -> Self {
        let number = |at| bytes.get(at..at + 2).map_or(0, |pair: &[u8]| i16::from_le_bytes([pair[0], pair[1]]));
        let text = text_of(bytes);
        let (labels, comment) = text.strip_prefix(LABELS_START).map_or((&[][..], text), |rest| {
            let end = rest.iter().position(|&byte| byte == LABELS_END);
            end.map_or((rest, &[][..]), |end| (&rest[..end], &rest[end + 1..]))
        });
        let index = |letter| COORDINATES.iter().position(|&known| known == letter).map(|index| index as i32);
        let label = |item: &[u8]| {
            let (&[x, y], text) = item.split_first_chunk()?;
            Some((size.point(index(x)?, index(y)?)?, tidy_label(&decode(text)))).filter(|(_, text)| !text.is_empty())
        };
        Self {
            tag: bytes.first().map_or(Tag::LINK, |byte| Tag(byte.cast_signed())),
            value: number(1),
            depth: number(3) >> 2,
            bound: [ValueBound::None, ValueBound::Upper, ValueBound::Lower, ValueBound::Exact]
                [(number(3) & 3) as usize],
            comment: tidy_comment(&decode(comment)),
            labels: labels.split(|&byte| byte == b'\n').filter_map(label).collect(),
            ..Self::default()
        }
    }

    /// None if the texts are too long for a record.
    pub(super) fn to_stored(&self) -> Option<Vec<u8>> {
        let GameCounts { games, wins, draws, losses } = self.counts;
        let mut bytes = vec![if self.grown { GROWN } else { 0 }];
        if games > 0 {
            bytes[0] |= HAS_COUNTS;
            bytes.extend([games, wins, draws, losses].into_iter().flat_map(u32::to_le_bytes));
        }
        let record = self.to_record();
        bytes.extend(&record);
        (record.len() <= MAX_RECORD_BYTES).then_some(bytes)
    }

    pub(super) fn from_stored(bytes: &[u8], size: Size) -> Option<Self> {
        let (&flags, mut record) = bytes.split_first().filter(|(flags, _)| **flags <= GROWN | HAS_COUNTS)?;
        let mut counts = GameCounts::default();
        if flags & HAS_COUNTS != 0 {
            for count in [&mut counts.games, &mut counts.wins, &mut counts.draws, &mut counts.losses] {
                let (number, rest) = record.split_first_chunk()?;
                (*count, record) = (u32::from_le_bytes(*number), rest);
            }
        }
        let entry = Self::from_record(record, size, |text| String::from_utf8_lossy(text).into_owned());
        Some(Self { counts, grown: flags & GROWN != 0, ..entry })
    }
}

pub(super) fn text_of(record: &[u8]) -> &[u8] {
    record.get(FIXED_BYTES..).unwrap_or_default()
}

/// A label is one word, as a `.db` and Yixin-Board need it.
pub(super) fn tidy_label(text: &str) -> String {
    text.split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// Keeps line breaks and tabs, and no other control character.
pub(super) fn tidy_comment(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', char::from(LABELS_END)], "\n");
    text.chars().filter(|&character| !character.is_control() || matches!(character, '\n' | '\t')).collect()
}
