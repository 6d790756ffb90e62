//! Results and values as the labels of a RenLib tree, which has no other place for them.

use super::entry::{BookEntry, Proven, ValueBound};
use crate::record::{Record, is_renlib};

/// A private SGF property of the root, which says that the labels are written as in RenLib.
pub(super) const BOOK_PROPERTY: &str = "FIVEFOLDBOOK";

/// What the labels of a record mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LabelStyle {
    /// Each is a person's text.
    Plain,
    /// `W9` or `L9` is a five on the game's 9th move, `a` and `c` are a win and a loss of unknown length, and `v35`
    /// or `m-35` is a value for the mover or for the opponent. Any other is a person's text.
    RenLib,
}

impl LabelStyle {
    pub(super) fn of(record: &Record, file: &[u8]) -> Self {
        let is_ours = record.property(Record::ROOT, BOOK_PROPERTY).is_some();
        if is_ours || is_renlib(file) { Self::RenLib } else { Self::Plain }
    }
}

/// The entry that a label gives to the position after its move, which is the game's `number`th.
pub(super) fn parse(label: &str, style: LabelStyle, number: usize) -> Option<BookEntry> {
    let (letter, digits) = label.split_at_checked(1).filter(|_| style == LabelStyle::RenLib)?;
    let plies = || Some(digits.parse::<u16>().ok()?.checked_sub(number as u16).filter(|&plies| plies < 1024));
    let value = |sign: i16| {
        let value = digits.parse::<i16>().ok()?.saturating_mul(sign);
        Some(BookEntry { value, bound: ValueBound::Exact, ..BookEntry::default() })
    };
    match (letter, digits) {
        ("a", "") => Some(BookEntry::of_proof(Proven::Loss(None))),
        ("c", "") => Some(BookEntry::of_proof(Proven::Win(None))),
        ("W", _) => Some(BookEntry::of_proof(Proven::Loss(plies()?))),
        ("L", _) => Some(BookEntry::of_proof(Proven::Win(plies()?))),
        ("v", _) => value(-1),
        ("m", _) => value(1),
        _ => None,
    }
}

/// The label for the game's `number`th move, which leads to this entry.
pub(super) fn label(after: &BookEntry, number: usize) -> Option<String> {
    Some(match after.proven() {
        Some(Proven::Loss(Some(plies))) => format!("W{}", number + usize::from(plies)),
        Some(Proven::Win(Some(plies))) => format!("L{}", number + usize::from(plies)),
        Some(Proven::Loss(None)) => "a".into(),
        Some(Proven::Win(None)) => "c".into(),
        _ => format!("v{}", -after.score()?.points()),
    })
}
