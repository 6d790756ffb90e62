//! Both layers' rows, laid out for the search. A row of the cells' layer lies next to the pair layer's for the same line
//! or code, so one look-up finds both. The tables are as long as their indices can be, which saves bounds checks.

use std::sync::LazyLock;

use super::CHANNELS;
use super::features::{LINE_OF_WINDOW, LINES, code_row};
use super::kernels::View;
use crate::board::{Cell, Shape};
use crate::game::Color;

/// Two views of the cells' layer, and then the same two of the pair layer: a cache line for each layer.
const BLOCK: usize = 4 * CHANNELS;
const PAIR_LAYER: usize = 2 * CHANNELS;
/// The blocks of the lines come first. An offset among them is kept in 16 bits, in units that an address scales for free.
const UNIT: usize = 8;
const LINE_BYTES: usize = (1 << 16) * UNIT;
/// Then come the blocks of Black's codes, and those of White's.
const CODE_BYTES: usize = (1 << 11) * BLOCK;
const BYTES: usize = LINE_BYTES + 2 * CODE_BYTES;

/// For each narrow window, where Black's view of its line is. A line and the same with its colours swapped share a
/// block, whose other view is White's: a quarter of the size repays the second look-up.
static OFFSETS: LazyLock<Box<[u16; 1 << 14]>> = LazyLock::new(|| {
    let (mut offsets, mut bytes, mut offset_of_line) = (Box::new([0; _]), 0, vec![None; LINES]);
    for (offset, &[black, white]) in offsets.iter_mut().zip(LINE_OF_WINDOW.iter()) {
        *offset = offset_of_line[usize::from(black)].unwrap_or_else(|| {
            let offset = (bytes / UNIT) as u16;
            offset_of_line[usize::from(black)] = Some(offset);
            offset_of_line[usize::from(white)] = Some((line_place(offset, 1) / UNIT) as u16);
            bytes += BLOCK;
            offset
        });
    }
    offsets
});

#[inline(always)]
fn line_place(offset: u16, view: usize) -> usize {
    (usize::from(offset) ^ (view * CHANNELS / UNIT)) * UNIT
}

#[inline(always)]
fn code_place(color: Color, code: usize, view: usize) -> usize {
    LINE_BYTES + color as usize * CODE_BYTES + code * BLOCK + view * CHANNELS
}

pub(super) struct RowTables {
    bytes: Vec<i8>,
    /// Where the first aligned block is.
    start: usize,
}

/// The tables' addresses, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct RowFinder<'a> {
    offsets: &'a [u16; 1 << 14],
    bytes: &'a [i8; BYTES],
}

/// In Black's view and in White's: a cell's four lines, and then both colours' shapes.
pub(super) type Rows<'a> = [[&'a View; 6]; 2];

impl RowTables {
    /// With no rows for the pair layer, it has zeros.
    pub(super) fn new(cell_rows: &[View], pair_rows: Option<&[View]>) -> Self {
        let mut bytes = vec![0; BYTES + BLOCK];
        let start = bytes.as_ptr().addr().wrapping_neg() % BLOCK;
        for (layer, rows) in [Some(cell_rows), pair_rows].into_iter().flatten().enumerate() {
            let mut put = |place: usize, row: &View| {
                bytes[start + layer * PAIR_LAYER + place..][..CHANNELS].copy_from_slice(row);
            };
            for view in 0..2 {
                for (&offset, lines) in OFFSETS.iter().zip(LINE_OF_WINDOW.iter()) {
                    put(line_place(offset, view), &rows[usize::from(lines[view])]);
                }
                for color in Color::BOTH {
                    for code in 0..Shape::CODES {
                        put(code_place(color, code, view), &rows[code_row(view, color as usize != view, code)]);
                    }
                    // A taken cell's row is so low that it rectifies any sum to nothing.
                    put(code_place(color, Shape::CODES, view), &[i8::MIN; _]);
                }
            }
        }
        Self { bytes, start }
    }

    #[inline(always)]
    pub(super) fn finder(&self) -> RowFinder<'_> {
        RowFinder { offsets: &OFFSETS, bytes: self.bytes[self.start..].first_chunk().expect("a block to spare") }
    }
}

impl<'a> RowFinder<'a> {
    /// In the cells' layer and in the pair layer.
    #[inline(always)]
    pub(super) fn of(self, cell: &Cell) -> [Rows<'a>; 2] {
        let [a, b, c, d] = cell.narrow_windows();
        let lines = [self.offsets[a], self.offsets[b], self.offsets[c], self.offsets[d]];
        let codes = [cell.shape(Color::Black).code(), cell.shape(Color::White).code()];
        [
            [self.rows(lines, codes, 0, 0), self.rows(lines, codes, 0, 1)],
            [self.rows(lines, codes, PAIR_LAYER, 0), self.rows(lines, codes, PAIR_LAYER, 1)],
        ]
    }

    #[inline(always)]
    fn rows(self, [a, b, c, d]: [u16; 4], [black, white]: [usize; 2], layer: usize, view: usize) -> [&'a View; 6] {
        let row = |place: usize| self.bytes[layer + place..].first_chunk().expect("no index reaches the end");
        let line = |offset| row(line_place(offset, view));
        let code = |color, code| row(code_place(color, code, view));
        [line(a), line(b), line(c), line(d), code(Color::Black, black), code(Color::White, white)]
    }
}
