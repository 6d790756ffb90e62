//! The network as the search runs it.
//!
//! Each active cell adds six rows, for its four lines and both colours' shapes, and rectifies the sum: that is what
//! lets crossing lines interact. The sum over the cells, the accumulator, goes through the head. So do the products of
//! the pair layer, which sees that good cells reach each other.

use std::sync::Arc;

use super::accumulator::AccumulatorStack;
use super::fixed_head::{FixedHead, Hidden, PAIR_QUERY_BITS, on_grid};
use super::kernels::{Accumulator, BATCH, Embedding, Kernels, PairSums};
use super::network_file::NetworkFile;
use super::pairs::PairGrid;
use super::row_tables::RowTables;
use super::{Bonuses, Outlook};
use crate::board::{Board, Cell, Square};
use crate::header::{FormatError, Header};

/// Weights laid out for the search.
pub(crate) struct Network {
    rows: RowTables,
    /// None in version 1.
    pair_rows: Option<RowTables>,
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
            (&weights.cells.heads[mover], pairs.map(|pairs| &pairs.heads[mover]), risks)
        });
        let fixed = |(head, pairs, risks)| Arc::new(FixedHead::new(head, pairs, risks));
        let first = fixed(black);
        let second = if black == white { first.clone() } else { fixed(white) };
        Ok(Self {
            rows: RowTables::new(&weights.cells.rows),
            pair_rows: pairs.map(|pairs| RowTables::new(&pairs.rows)),
            heads: [first, second],
            checksum: Header::checksum_in(file),
        })
    }
}

pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    kernels: Kernels,
    accumulators: AccumulatorStack<Embedding, Accumulator>,
    pairs: PairGrid,
    hidden: Hidden,
    /// The path that `hidden`, the accumulators and the pairs are for.
    path_key: Option<u64>,
}

impl NetworkEvaluator {
    pub(super) fn new(network: Arc<Network>, kernels: Kernels) -> Self {
        let (accumulators, pairs) = (AccumulatorStack::new(), PairGrid::new());
        Self { network, kernels, accumulators, pairs, hidden: Hidden::default(), path_key: None }
    }

    pub(super) fn outlook(&mut self, board: &Board) -> Outlook {
        self.update(board);
        self.kernels.run(
            #[inline(always)]
            |kernels| self.network.heads[board.to_move() as usize].outlook(kernels, &self.hidden),
        )
    }

    pub(super) fn policy(&mut self, board: &Board, moves: &[Square], bonuses: &Bonuses, logits: &mut Vec<i32>) {
        self.update(board);
        let (head, first) = (&*self.network.heads[board.to_move() as usize], logits.len());
        let (batches, rest) = moves.as_chunks::<BATCH>();
        let last: [_; BATCH] = std::array::from_fn(|index| rest.get(index).copied().unwrap_or_default());
        logits.resize(first + moves.len().next_multiple_of(BATCH), 0);
        let (terms, cells) = (self.accumulators.terms(), board.cells());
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
                if self.network.pair_rows.is_some() {
                    let query = head.pair_query(kernels, &self.hidden, board.to_move());
                    for (logit, &square) in logits[first..].iter_mut().zip(moves) {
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
        let Network { rows, pair_rows, heads, .. } = &*self.network;
        self.hidden = self.kernels.run(
            #[inline(always)]
            |kernels| {
                let rows = rows.finder();
                let accumulator = self.accumulators.update(
                    board,
                    #[inline(always)]
                    |cell: &Cell| kernels.activation(rows.of(cell)),
                    #[inline(always)]
                    |accumulator, old, new| kernels.exchange(accumulator, old, new),
                );
                let pairs = match pair_rows {
                    Some(rows) => self.pairs.update(kernels, board, rows.finder()),
                    None => PairSums::default(),
                };
                heads[board.to_move() as usize].hidden(kernels, accumulator, &pairs, board.to_move())
            },
        );
    }
}
