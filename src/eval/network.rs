//! The network as the search runs it.
//!
//! Each active cell adds six rows, for its four lines and both colours' shapes, and rectifies the sum: that is what
//! lets crossing lines interact. The sum over the cells, the accumulator, goes through the head.

use std::fmt::Debug;
use std::sync::Arc;

use super::accumulator::AccumulatorStack;
use super::features::{LINE_OF_WINDOW, LINES, code_row};
use super::fixed_head::{FixedHead, Hidden, on_grid};
use super::kernels::{Accumulator, BATCH, Embedding, Kernels, View};
use super::network_file::NetworkFile;
use super::{Bonuses, CHANNELS, Score};
use crate::board::{Board, Cell, Shape, Square};
use crate::game::Color;

/// Weights laid out for the search. The tables are as long as their indices can be, which saves bounds checks.
pub(crate) struct Network {
    /// A line and the same with its colours swapped share a row. A quarter of the size repays the second look-up.
    lines: Box<Lines>,
    /// For each narrow window, the half of a row of `lines` that is Black's view, as its first byte; the other half
    /// is White's.
    halves: Box<[u32; 1 << 14]>,
    /// A taken cell's row is so low that it rectifies any sum to nothing.
    codes: [Box<[Embedding; 1 << 11]>; 2],
    /// By the side to move; one and the same unless the rule tells the colours apart.
    heads: [Arc<FixedHead>; 2],
    pub(super) checksum: u32,
}

#[repr(align(64))]
struct Lines([i8; 1 << 18]);

impl Lines {
    #[inline(always)]
    fn view(&self, half: u32, view: usize) -> &View {
        let first = (half as usize & (self.0.len() - CHANNELS)) ^ (view * CHANNELS);
        self.0[first..].first_chunk().expect("the mask leaves room")
    }
}

fn padded<T: Clone + Debug + Default, const N: usize>(items: impl IntoIterator<Item = T>) -> Box<[T; N]> {
    let mut table = Vec::with_capacity(N);
    table.extend(items);
    table.resize(N, T::default());
    table.try_into().expect("the length is the array's")
}

impl Network {
    pub(crate) fn new(weights: &NetworkFile) -> Self {
        let row = |black: usize, white: usize| {
            let mut row = Embedding::default();
            row.0[..CHANNELS].copy_from_slice(&weights.rows[black]);
            row.0[CHANNELS..].copy_from_slice(&weights.rows[white]);
            row
        };
        let (mut lines, mut count, mut half_of_line) = (Box::new(Lines([0; _])), 0, vec![None; LINES]);
        let halves = padded(LINE_OF_WINDOW.iter().map(|&[black, white]| {
            let (black, white) = (usize::from(black), usize::from(white));
            half_of_line[black].unwrap_or_else(|| {
                let half = (count * CHANNELS) as u32;
                (half_of_line[black], half_of_line[white]) = (Some(half), Some(half + CHANNELS as u32));
                lines.0.as_chunks_mut().0[count..][..2].copy_from_slice(&[weights.rows[black], weights.rows[white]]);
                count += 2;
                half
            })
        }));
        let codes = [false, true].map(|is_white| {
            let rows = (0..Shape::CODES).map(|code| row(code_row(0, is_white, code), code_row(1, !is_white, code)));
            padded(rows.chain([Embedding([i8::MIN; _])]))
        });
        let [black, white] = &*weights.heads;
        let first = Arc::new(FixedHead::new(black));
        let second = if black == white { first.clone() } else { Arc::new(FixedHead::new(white)) };
        Self { lines, halves, codes, heads: [first, second], checksum: weights.checksum() }
    }
}

pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    kernels: Kernels,
    accumulators: AccumulatorStack<Embedding, Accumulator>,
    hidden: Hidden,
    /// The path that `hidden` and the accumulators are for.
    path_key: Option<u64>,
}

impl NetworkEvaluator {
    pub(super) fn new(network: Arc<Network>, kernels: Kernels) -> Self {
        Self { network, kernels, accumulators: AccumulatorStack::new(), hidden: Hidden::default(), path_key: None }
    }

    pub(super) fn value(&mut self, board: &Board) -> Score {
        self.update(board);
        self.kernels.run(
            #[inline(always)]
            |kernels| self.network.heads[board.to_move() as usize].value(kernels, &self.hidden),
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
            },
        );
        logits.truncate(first + moves.len());
    }

    fn update(&mut self, board: &Board) {
        if self.path_key.replace(board.path_key()) == Some(board.path_key()) {
            return;
        }
        let Network { lines, halves, codes: [black, white], heads, .. } = &*self.network;
        let (lines, halves, black, white) = (&**lines, &**halves, &**black, &**white);
        self.hidden = self.kernels.run(
            #[inline(always)]
            |kernels| {
                let accumulator = self.accumulators.update(
                    board,
                    #[inline(always)]
                    |cell: &Cell| {
                        let [a, b, c, d] = cell.narrow_windows();
                        let (a, b, c, d) = (halves[a], halves[b], halves[c], halves[d]);
                        let (e, f) = (&black[cell.shape(Color::Black).code()], &white[cell.shape(Color::White).code()]);
                        let line = |half, view| lines.view(half, view);
                        let rows = |view| {
                            [line(a, view), line(b, view), line(c, view), line(d, view), e.view(view), f.view(view)]
                        };
                        kernels.activation([rows(0), rows(1)])
                    },
                    #[inline(always)]
                    |accumulator, old, new| kernels.exchange(accumulator, old, new),
                );
                heads[board.to_move() as usize].hidden(kernels, accumulator, board.to_move())
            },
        );
    }
}
