//! A layer's rows, laid out for the search. The tables are as long as their indices can be, which saves bounds checks.

use std::fmt::Debug;
use std::sync::LazyLock;

use super::CHANNELS;
use super::features::{LINE_OF_WINDOW, LINES, code_row};
use super::kernels::{Embedding, View};
use crate::board::{Cell, Shape};
use crate::game::Color;

/// For each narrow window, the half of a row of [`Lines`] that is Black's view, as its first byte; the other half is
/// White's.
static HALVES: LazyLock<Box<[u32; 1 << 14]>> = LazyLock::new(|| {
    let (mut bytes, mut half_of_line) = (0, vec![None; LINES]);
    padded(LINE_OF_WINDOW.iter().map(|&[black, white]| {
        half_of_line[usize::from(black)].unwrap_or_else(|| {
            let half = bytes;
            half_of_line[usize::from(black)] = Some(half);
            half_of_line[usize::from(white)] = Some(half + CHANNELS as u32);
            bytes += 2 * CHANNELS as u32;
            half
        })
    }))
});

/// A line and the same with its colours swapped share a row. A quarter of the size repays the second look-up.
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

pub(super) struct RowTables {
    lines: Box<Lines>,
    /// A taken cell's row is so low that it rectifies any sum to nothing.
    codes: [Box<[Embedding; 1 << 11]>; 2],
}

/// The tables' addresses, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct RowFinder<'a> {
    halves: &'a [u32; 1 << 14],
    lines: &'a Lines,
    codes: [&'a [Embedding; 1 << 11]; 2],
}

impl RowTables {
    pub(super) fn new(rows: &[View]) -> Self {
        let mut lines = Box::new(Lines([0; _]));
        for (&half, views) in HALVES.iter().zip(LINE_OF_WINDOW.iter()) {
            for (view, &line) in views.iter().enumerate() {
                lines.0.as_chunks_mut().0[(half as usize / CHANNELS) ^ view] = rows[usize::from(line)];
            }
        }
        let both = |black: usize, white: usize| {
            let mut row = Embedding::default();
            row.0.as_chunks_mut().0.copy_from_slice(&[rows[black], rows[white]]);
            row
        };
        let codes = [false, true].map(|is_white| {
            let rows = (0..Shape::CODES).map(|code| both(code_row(0, is_white, code), code_row(1, !is_white, code)));
            padded(rows.chain([Embedding([i8::MIN; _])]))
        });
        Self { lines, codes }
    }

    #[inline(always)]
    pub(super) fn finder(&self) -> RowFinder<'_> {
        RowFinder { halves: &HALVES, lines: &self.lines, codes: [&self.codes[0], &self.codes[1]] }
    }
}

impl<'a> RowFinder<'a> {
    /// In Black's view and in White's: the cell's four lines, and then both colours' shapes.
    #[inline(always)]
    pub(super) fn of(self, cell: &Cell) -> [[&'a View; 6]; 2] {
        let Self { halves, lines, codes: [black, white] } = self;
        let [a, b, c, d] = cell.narrow_windows();
        let (a, b, c, d) = (halves[a], halves[b], halves[c], halves[d]);
        let (e, f) = (&black[cell.shape(Color::Black).code()], &white[cell.shape(Color::White).code()]);
        let line = |half, view| lines.view(half, view);
        let rows = |view| [line(a, view), line(b, view), line(c, view), line(d, view), e.view(view), f.view(view)];
        [rows(0), rows(1)]
    }
}
