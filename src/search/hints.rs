//! What a caller knows or wants of positions below the root: results from a book, and lines that are blocked.

use super::transposition::{Bound, Entry, TranspositionTable};
use super::{Depth, MAX_DEPTH, PLY};
use crate::board::{Board, Square};
use crate::eval::Score;
use crate::game::Point;

/// Each line is played from the root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// Forced results, each for the side to move after its line.
    pub(crate) known_results: Vec<(Vec<Point>, Score)>,
    /// Lines whose last move the search may not make. Fives, forced blocks and VCF pay them no heed.
    pub(crate) blocked_lines: Vec<Vec<Point>>,
}

impl Hints {
    /// Stores the known results as if an earlier search had proven them, too deep to be replaced.
    pub(super) fn seed_table(&self, table: &TranspositionTable, root: &Board) {
        for &(ref line, score) in &self.known_results {
            if let Some(key) = key_after_line(root, line) {
                let (depth, bound) =
                    (MAX_DEPTH as Depth * PLY, if score.is_win() { Bound::Lower } else { Bound::Upper });
                table.store(key, 0, Entry { score, static_eval: None, best: None, depth, bound, lacks_vcf: false });
            }
        }
    }

    pub(super) fn blocked_positions(&self, root: &Board) -> BlockedPositions {
        let mut keys: Vec<_> = self.blocked_lines.iter().filter_map(|line| key_after_line(root, line)).collect();
        keys.sort_unstable();
        BlockedPositions { keys, plies: self.blocked_lines.iter().map(Vec::len).max().unwrap_or(0) }
    }
}

/// Positions that the search may not move into.
pub(super) struct BlockedPositions {
    keys: Vec<u64>,
    /// The longest line, so that deeper nodes, and all nodes of a game, pay one comparison.
    plies: usize,
}

impl BlockedPositions {
    #[inline]
    pub(super) fn forbid(&self, board: &Board, ply: usize, square: Square) -> bool {
        ply < self.plies && self.holds(board.key_after(square))
    }

    #[cold]
    fn holds(&self, key: u64) -> bool {
        self.keys.binary_search(&key).is_ok()
    }
}

/// Zobrist keys add up by XOR, so the line need not be played. None if it leaves the board.
fn key_after_line(root: &Board, line: &[Point]) -> Option<u64> {
    let step = |moves: &[Point]| match *moves {
        [first, reply] => root.key_after_exchange(first.into(), reply.into()),
        _ => root.key_after(moves[0].into()),
    };
    let is_on_board = line.iter().all(|&point| root.size().contains(point));
    is_on_board.then(|| line.chunks(2).fold(root.key(), |key, moves| key ^ step(moves) ^ root.key()))
}
