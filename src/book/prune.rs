//! Deleting positions and subtrees.

use std::collections::{BTreeMap, HashSet};

use super::entry::{BookEntry, Proven};
use super::error::{BookError, BookResult};
use super::key::BookKey;
use super::positions::Book;
use crate::game::Position;

/// Which moves to delete, by their result for the side that makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveFilter {
    All,
    Wins,
    Losses,
    Decided,
    Proven,
    Undecided,
    Unproven,
    /// Wins and losses of unknown length.
    DecidedWithoutLength,
    /// Wins and losses in at most this many plies.
    DecidedWithin(u16),
}

impl MoveFilter {
    fn matches(self, after: &BookEntry) -> bool {
        let proven = after.proven().map(Proven::for_last_mover);
        let length = match proven {
            Some(Proven::Win(plies) | Proven::Loss(plies)) => Some(plies),
            _ => None,
        };
        match self {
            Self::All => true,
            Self::Wins => matches!(proven, Some(Proven::Win(_))),
            Self::Losses => matches!(proven, Some(Proven::Loss(_))),
            Self::Decided => length.is_some(),
            Self::Proven => proven.is_some(),
            Self::Undecided => length.is_none(),
            Self::Unproven => proven.is_none(),
            Self::DecidedWithoutLength => length == Some(None),
            Self::DecidedWithin(most) => length.flatten().is_some_and(|plies| plies <= most),
        }
    }
}

impl Book {
    /// Deletes one entry, and the label on the move to it in each position that leads to it.
    pub(crate) fn delete(&mut self, position: &Position) -> BookResult {
        for (parent, point) in self.parents(position)? {
            self.set_label(&parent, point, "")?;
        }
        self.remove(&BookKey::of(position).ok_or(BookError::NoKey)?);
        Ok(())
    }

    /// Deletes the moves that match, with their labels and all that only they lead to. If `recursive`, it does the
    /// same after each move that stays. Returns the number of positions deleted.
    pub(crate) fn delete_moves(&mut self, root: &Position, filter: MoveFilter, recursive: bool) -> BookResult<u64> {
        let (mut seen, mut waiting, mut deleted) = (HashSet::new(), vec![root.clone()], 0);
        while let Some(position) = waiting.pop() {
            let mut doomed = Vec::new();
            for known in self.distinct_moves(&position)? {
                let mut after = position.clone();
                after.play(known.point)?;
                if filter.matches(&known.after.unwrap_or_default()) {
                    if known.label.is_some() {
                        self.set_label(&position, known.point, "")?;
                    }
                    doomed.push(after);
                } else if recursive && seen.insert(BookKey::of(&after)) {
                    waiting.push(after);
                }
            }
            deleted += self.delete_orphans(doomed, &position)?;
        }
        Ok(deleted)
    }

    /// Goes a ply at a time, so that a position is judged only after all of its parents have been.
    fn delete_orphans(&mut self, mut ply: Vec<Position>, cut_from: &Position) -> BookResult<u64> {
        let (cut_from, mut deleted) = (BookKey::of(cut_from), 0);
        while !ply.is_empty() {
            let mut next = BTreeMap::new();
            for position in ply {
                let key = BookKey::of(&position).ok_or(BookError::NoKey)?;
                let has_parent = self.parents(&position)?.iter().any(|(parent, _)| BookKey::of(parent) != cut_from);
                if has_parent || self.get(&key)?.is_none() {
                    continue;
                }
                for known in self.distinct_moves(&position)? {
                    let mut after = position.clone();
                    after.play(known.point)?;
                    next.insert(BookKey::of(&after), after);
                }
                self.remove(&key);
                deleted += 1;
            }
            ply = next.into_values().collect();
        }
        Ok(deleted)
    }
}
