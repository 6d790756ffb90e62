//! The cells near enough to a stone to be worth a move.

use super::square::Square;

/// Two cells all round and three along the eight rays, row by row.
const REACH: [u64; 8] = [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001, 0];
const MARGIN: usize = 3;

static REACH_BY_COLUMN: [[u32; 8]; 32] = {
    let mut table = [[0; 8]; 32];
    let mut index = 0;
    while index < 32 * 8 {
        table[index / 8][index % 8] = (REACH[index % 8] << (index / 8) >> MARGIN) as u32;
        index += 1;
    }
    table
};

/// A bit for each cell, a word for each row, with spare rows above and below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rows([u32; 40]);

impl Rows {
    pub(super) const EMPTY: Self = Self([0; 40]);

    pub(super) fn toggle(&mut self, square: Square) {
        self.0[square.index() / 32 + MARGIN] ^= 1 << (square.index() % 32);
    }

    pub(super) fn add_cells_near(&mut self, square: Square) {
        let rows = &mut self.0[square.index() / 32..][..8];
        for (row, reach) in rows.iter_mut().zip(REACH_BY_COLUMN[square.index() % 32]) {
            *row |= reach;
        }
    }

    /// Appends the squares that are in both sets.
    pub(super) fn intersect_into(&self, other: &Self, height: usize, squares: &mut Vec<Square>) {
        for pair in 0..height.min(32).div_ceil(2) {
            let row = |y: usize| u64::from(self.0[y + MARGIN] & other.0[y + MARGIN]);
            let mut word = row(2 * pair) | row(2 * pair + 1) << 32;
            // With the count known, the list checks for room once.
            squares.extend((0..word.count_ones()).map(|_| {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                Square::from_index(64 * pair + bit)
            }));
        }
    }
}
