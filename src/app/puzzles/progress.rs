//! Which puzzles have been solved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::puzzles::Puzzle;
use crate::game::{Color, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::app) enum Grade {
    /// With a hint, or after a move was taken back.
    Helped,
    Alone,
}

/// By each puzzle's key, so that it holds in any file that has the puzzle, and in a later set of the built-in ones.
pub(in crate::app) type Grades = BTreeMap<u64, Grade>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The key of the puzzle on the board.
    pub(super) current: u64,
    pub(super) grades: Grades,
}

/// FNV-1a of the position. Saved progress depends on it.
pub(super) fn key_of(Puzzle { position, .. }: &Puzzle) -> u64 {
    let mut stones: Vec<_> = position
        .stones()
        .iter()
        .map(|&(point, stone)| [point.x, point.y, u8::from(stone == Stone::Live(Color::Black))])
        .collect();
    stones.sort_unstable();
    let terms = format!("{} {} {}", position.rule().name(), position.size(), position.to_move());
    let bytes = terms.bytes().chain(stones.into_iter().flatten());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
