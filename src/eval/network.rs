//! The network as the search runs it.
//!
//! Each active cell adds six rows, for its four lines and both colours' shapes, and rectifies the sum: that is what
//! lets crossing lines interact. The sum over the cells, the accumulator, goes through the head.

use std::fmt::Debug;
use std::sync::Arc;

use super::CHANNELS;
use super::Score;
use super::accumulator::AccumulatorStack;
use super::features::{LINE_OF_WINDOW, LINES, code_row};
use super::fixed_head::{FixedHead, Hidden};
use super::kernels::{Accumulator, BATCH, Embedding, Kernels};
use super::network_file::NetworkFile;
use crate::board::{Board, Cell, Shape, Square};
use crate::game::Color;

/// Weights laid out for the search. The tables are as long as their indices can be, which saves bounds checks.
pub(crate) struct Network {
    /// A line and the same with its colours swapped share a row. A quarter of the size repays the second look-up.
    lines: Box<[Embedding; 1 << 12]>,
    /// For each narrow window, the half of a row of `lines` that is Black's view; the other half is White's.
    halves: Box<[u16; 1 << 14]>,
    codes: [Box<[Embedding; 1 << 11]>; 2],
    /// By the side to move; one and the same unless the rule tells the colours apart.
    heads: [Arc<FixedHead>; 2],
    pub(super) checksum: u32,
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
        let (mut lines, mut half_of_line) = (Vec::new(), vec![None; LINES]);
        let halves = padded(LINE_OF_WINDOW.iter().map(|&[black, white]| {
            let (black, white) = (usize::from(black), usize::from(white));
            half_of_line[black].unwrap_or_else(|| {
                let half = 2 * lines.len() as u16;
                (half_of_line[black], half_of_line[white]) = (Some(half), Some(half + 1));
                lines.push(row(black, white));
                half
            })
        }));
        let codes = [false, true].map(|is_white| {
            padded((0..Shape::CODES).map(|code| row(code_row(0, is_white, code), code_row(1, !is_white, code))))
        });
        let [black, white] = &*weights.heads;
        let first = Arc::new(FixedHead::new(black));
        let second = if black == white { first.clone() } else { Arc::new(FixedHead::new(white)) };
        Self { lines: padded(lines), halves, codes, heads: [first, second], checksum: weights.checksum() }
    }
}

pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    kernels: Kernels,
    accumulators: AccumulatorStack<Embedding, Accumulator>,
    hidden: Hidden,
    /// The position that `hidden` and the accumulators are for.
    key: Option<u64>,
}

impl NetworkEvaluator {
    pub(super) fn new(network: Arc<Network>, kernels: Kernels) -> Self {
        Self { network, kernels, accumulators: AccumulatorStack::new(), hidden: Hidden::default(), key: None }
    }

    pub(super) fn value(&mut self, board: &Board) -> Score {
        self.update(board);
        self.kernels.run(
            #[inline(always)]
            |kernels| self.network.heads[board.to_move() as usize].value(kernels, &self.hidden),
        )
    }

    pub(super) fn policy(&mut self, board: &Board, moves: &[Square], logits: &mut Vec<i32>) {
        self.update(board);
        let (head, length) = (&*self.network.heads[board.to_move() as usize], logits.len() + moves.len());
        let (batches, rest) = moves.as_chunks::<BATCH>();
        let last: [_; BATCH] = std::array::from_fn(|index| rest.get(index).copied().unwrap_or_default());
        self.kernels.run(
            #[inline(always)]
            |kernels| {
                let query = head.query(kernels, &self.hidden, board.to_move());
                let after_last = head.offsets[0].after(board.recent_move(0));
                let after_own = head.offsets[1].after(board.recent_move(1));
                for index in 0..moves.len().div_ceil(BATCH) {
                    let squares = batches.get(index).unwrap_or(&last);
                    let (mut activations, mut biases) = ([&query; BATCH], [0; BATCH]);
                    for (lane, &square) in squares.iter().enumerate() {
                        activations[lane] = self.accumulators.term(square);
                        biases[lane] = after_last(square) + after_own(square);
                    }
                    let mut dots = kernels.dots(activations, &query);
                    for (dot, bias) in dots.iter_mut().zip(biases) {
                        *dot += bias;
                    }
                    logits.extend_from_slice(&dots);
                }
            },
        );
        logits.truncate(length);
    }

    fn update(&mut self, board: &Board) {
        if self.key.replace(board.key()) == Some(board.key()) {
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
                        let line = |half: u16, view| lines[usize::from(half / 2) % lines.len()].view(half ^ view);
                        let rows = |view| {
                            [line(a, view), line(b, view), line(c, view), line(d, view), e.view(view), f.view(view)]
                        };
                        kernels.activation([rows(0), rows(1)], cell.is_active())
                    },
                    #[inline(always)]
                    |accumulator, old, new| kernels.exchange(accumulator, old, new),
                );
                heads[board.to_move() as usize].hidden(kernels, accumulator, board.to_move())
            },
        );
    }
}
