//! The network as the search runs it.
//!
//! Each active cell adds six rows, for its four lines and both colours' shapes, and rectifies the sum: that is what
//! lets crossing lines interact. The sum over the cells, the accumulator, goes through the head. So do the products of
//! the pair layer, which sees that good cells reach each other.

use std::sync::Arc;

use super::fixed_head::{FixedHead, Hidden, PAIR_QUERY_BITS, on_grid};
use super::frames::Frames;
use super::kernels::{Accumulator, BATCH, Embedding, Kernels, PairSums};
use super::network_file::NetworkFile;
use super::pairs::PairGrid;
use super::row_tables::RowTables;
use super::terms::Terms;
use super::{Advice, Outlook};
use crate::board::{Board, Cell, Square};
use crate::header::{FormatError, Header};

/// Weights laid out for the search.
pub(crate) struct Network {
    rows: RowTables,
    /// False in version 1.
    has_pairs: bool,
    /// By the side to move; one and the same unless the rule tells the colours apart.
    heads: [Arc<FixedHead>; 2],
    pub(super) checksum: u32,
}

impl Network {
    pub(crate) fn from_bytes(file: &[u8]) -> Result<Self, FormatError> {
        let weights = NetworkFile::from_bytes(file)?;
        let pairs = weights.pairs.as_ref();
        let [black, white] = [0, 1].map(|mover| {
            let risks = weights.risks.as_ref().map(|risks| &risks[mover]);
            let draw = weights.draws.as_ref().map(|draws| &draws[mover]);
            (&weights.cells.heads[mover], pairs.map(|pairs| &pairs.heads[mover]), risks, draw)
        });
        let fixed = |(head, pairs, risks, draw)| Arc::new(FixedHead::new(head, pairs, risks, draw));
        let first = fixed(black);
        let second = if black == white { first.clone() } else { fixed(white) };
        Ok(Self {
            rows: RowTables::new(&weights.cells.rows, pairs.map(|pairs| pairs.rows.as_slice())),
            has_pairs: pairs.is_some(),
            heads: [first, second],
            checksum: Header::checksum_in(file),
        })
    }
}

/// What a board gives its head.
#[derive(Clone, Copy, Default)]
struct Sums {
    accumulator: Accumulator,
    pairs: PairSums,
    /// The length of the pair grid's log.
    logged: usize,
}

/// A longer log is dropped, and the grid laid afresh, which bounds the memory.
const LONGEST_LOG: usize = 4096;

pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    kernels: Kernels,
    frames: Frames<Sums>,
    activations: Terms<Embedding>,
    pairs: PairGrid,
    shortlist: [u16; Square::COUNT],
    hidden: Hidden,
    /// The path that `hidden`, the activations and the pairs are for.
    path_key: Option<u64>,
}

/// The indices of the logits that are within `reach` of the highest. It has no branch, as none would be predictable.
#[inline(always)]
fn near_the_best<'a>(logits: &[i32], reach: i32, indices: &'a mut [u16; Square::COUNT]) -> &'a [u16] {
    let (least, mut count) = (logits.iter().fold(i32::MIN, |top, &logit| top.max(logit)).saturating_sub(reach), 0);
    for (index, &logit) in logits.iter().enumerate() {
        indices[count % Square::COUNT] = index as u16;
        count += usize::from(logit >= least);
    }
    &indices[..count]
}

impl NetworkEvaluator {
    pub(super) fn new(network: Arc<Network>, kernels: Kernels) -> Self {
        let (frames, activations, pairs) = (Frames::new(), Terms::new(), PairGrid::new());
        Self {
            network,
            kernels,
            frames,
            activations,
            pairs,
            shortlist: [0; _],
            hidden: Hidden::default(),
            path_key: None,
        }
    }

    pub(super) fn outlook(&mut self, board: &Board) -> Outlook {
        self.update(board);
        self.kernels.run(
            #[inline(always)]
            |kernels| self.network.heads[board.to_move() as usize].outlook(kernels, &self.hidden),
        )
    }

    pub(super) fn draw(&mut self, board: &Board) -> Option<i32> {
        self.update(board);
        self.network.heads[board.to_move() as usize].draw(self.kernels, &self.hidden)
    }

    pub(super) fn policy(
        &mut self,
        board: &Board,
        moves: &[Square],
        advice: &Advice<impl Fn(&Cell) -> i32>,
        logits: &mut Vec<i32>,
    ) {
        self.update(board);
        let (head, first) = (&*self.network.heads[board.to_move() as usize], logits.len());
        let (batches, rest) = moves.as_chunks::<BATCH>();
        let last: [_; BATCH] = std::array::from_fn(|index| rest.get(index).copied().unwrap_or_default());
        logits.resize(first + moves.len().next_multiple_of(BATCH), 0);
        let (terms, cells, bonuses) = (self.activations.by_stamp(), board.cells(), advice.bonuses);
        self.kernels.run(
            #[inline(always)]
            |kernels| {
                let query = head.query(kernels, &self.hidden, board.to_move());
                let after_last = head.offsets[0].after(board.recent_move(0));
                let after_own = head.offsets[1].after(board.recent_move(1));
                for (index, logits) in logits[first..].as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
                    let (squares, mut activations) = (batches.get(index).unwrap_or(&last), [&query; BATCH]);
                    for (lane, &square) in squares.iter().enumerate() {
                        activations[lane] = &terms[cells[square.index()].stamp()];
                    }
                    *logits = kernels.dots(activations, &query);
                }
                for (logit, &square) in logits[first..].iter_mut().zip(moves) {
                    let biases = [after_last[on_grid(square)], after_own[on_grid(square)], bonuses[square.index()]];
                    *logit += i32::from(biases[0]) + i32::from(biases[1]) + i32::from(biases[2]);
                }
                let query = head.pair_query(kernels, &self.hidden, board.to_move());
                let logits = &mut logits[first..][..moves.len()];
                for &index in near_the_best(logits, advice.reach, &mut self.shortlist) {
                    let (logit, square) = (&mut logits[usize::from(index)], moves[usize::from(index)]);
                    *logit += (advice.by_cell)(&cells[square.index()]);
                    if self.network.has_pairs {
                        *logit += kernels.pair_dot(self.pairs.around(square), &query) >> PAIR_QUERY_BITS;
                    }
                }
            },
        );
        logits.truncate(first + moves.len());
    }

    fn update(&mut self, board: &Board) {
        if self.path_key.replace(board.path_key()) == Some(board.path_key()) {
            return;
        }
        self.kernels.run(
            #[inline(always)]
            |kernels| {
                let turns = self.step_back(board);
                if turns < board.turns() {
                    self.catch_up(kernels, board, turns);
                }
                let (Sums { accumulator, pairs, .. }, mover) = (self.frames.latest(), board.to_move());
                self.hidden = self.network.heads[mover as usize].hidden(kernels, accumulator, pairs, mover);
            },
        );
    }

    /// Goes back to the latest frame that lies on the board's path, and returns its turns.
    #[inline(always)]
    fn step_back(&mut self, board: &Board) -> usize {
        let end = self.frames.latest().logged;
        if end > LONGEST_LOG {
            self.frames.clear();
        }
        let turns = self.frames.step_back(board);
        self.pairs.undo(self.frames.latest().logged..end);
        turns
    }

    /// Adds a frame for the board, from that after its first `turns` turns.
    #[inline(always)]
    fn catch_up(&mut self, kernels: Kernels, board: &Board, turns: usize) {
        let (Sums { mut accumulator, pairs, logged: first }, rows) =
            (*self.frames.latest(), self.network.rows.finder());
        let mut arrivals = self.pairs.arrivals(first, board.changes_since(turns).len());
        self.activations.update(
            board,
            turns,
            #[inline(always)]
            |cell, is_last_change, old| {
                let [cell_rows, pair_rows] = rows.of(cell);
                let new = kernels.activation(cell_rows);
                kernels.exchange(&mut accumulator, old, &new);
                arrivals.add(cell.square(), &kernels.site(pair_rows), is_last_change);
                new
            },
        );
        let logged = first + arrivals.count;
        let pairs = self.pairs.admit(kernels, first..logged, pairs);
        self.frames.push(board, Sums { accumulator, pairs, logged });
    }
}
