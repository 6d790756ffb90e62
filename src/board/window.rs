//! The cells along one line around a centre, as an index that a move changes by one addition.
//!
//! Each half is a number in base 3 (free, black, white; nearest cell lowest), offset by how many cells it has before
//! the edge or a dead stone. Two indices share the word: four cells a side, which is all that freestyle and the network
//! need, and five, which shows overlines and Caro's blocks.

use super::square::{Square, bits};
use crate::game::{Color, DIRECTIONS};

const POWERS: [usize; 6] = [1, 3, 9, 27, 81, 243];
/// Where the halves of each length start.
const STARTS: [usize; 7] = [0, 1, 4, 13, 40, 121, 364];
const NARROW_BITS: u32 = 14;

/// The number of windows with four cells a side.
pub(crate) const NARROW_WINDOWS: usize = STARTS[5] * STARTS[5];

/// One side of a window, nearest cell first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Half {
    length: usize,
    digits: usize,
}

impl Half {
    const fn from_index(index: usize) -> Self {
        let mut length = 0;
        while STARTS[length + 1] <= index {
            length += 1;
        }
        Self { length, digits: index - STARTS[length] }
    }

    /// Every half of up to `reach` cells, in the order of their indices.
    pub(crate) fn all(reach: usize) -> Vec<Self> {
        (0..STARTS[reach + 1]).map(Self::from_index).collect()
    }

    pub(crate) fn index(self) -> usize {
        STARTS[self.length] + self.digits
    }

    /// The stone `distance + 1` cells from the centre.
    pub(super) fn stone(self, distance: usize) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White)][self.digits / POWERS[distance] % 3]
    }

    pub(crate) fn truncated(self, reach: usize) -> Self {
        let length = self.length.min(reach);
        Self { length, digits: self.digits % POWERS[length] }
    }

    pub(crate) fn with_colors_swapped(self) -> Self {
        let swapped = |distance| self.stone(distance).map_or(0, |color| digit(color.opponent()) * POWERS[distance]);
        Self { digits: (0..self.length).map(swapped).sum(), ..self }
    }
}

const fn digit(color: Color) -> usize {
    color as usize + 1
}

/// For each half, one bit for each free cell.
static FREE_CELLS: [u8; STARTS[6]] = {
    let mut table = [0; STARTS[6]];
    let mut index = 0;
    while index < table.len() {
        let half = Half::from_index(index);
        let mut distance = 0;
        while distance < half.length {
            table[index] |= ((half.digits / POWERS[distance]).is_multiple_of(3) as u8) << distance;
            distance += 1;
        }
        index += 1;
    }
    table
};

/// One of the ten places in a window: 0 to 4 lie behind the centre and 5 to 9 ahead, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(usize);

impl Slot {
    pub(super) const COUNT: usize = 10;

    pub(super) fn at(steps: i32, reach: usize) -> Option<Self> {
        let distance = steps.unsigned_abs() as usize;
        (1..=reach).contains(&distance).then(|| Self(distance - 1 + if steps > 0 { 5 } else { 0 }))
    }

    pub(super) fn square(self, centre: Square, direction: usize) -> Square {
        centre.shifted(NEIGHBOURS[0][(direction * Self::COUNT + self.0) % 64].offset)
    }

    /// What a black stone here adds to a window; a white one adds twice as much.
    const fn weight(self) -> u32 {
        let (power, behind) = (POWERS[self.0 % 5], self.0 < 5);
        let wide = if behind { power * STARTS[6] } else { power };
        let narrow = if behind { power * STARTS[5] } else { power };
        (wide << NARROW_BITS | if self.0 % 5 < 4 { narrow } else { 0 }) as u32
    }
}

/// A cell that sees a new stone in one of its windows.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Neighbour {
    pub(super) offset: i16,
    pub(super) direction: u8,
    weight: u32,
    /// That direction's two nibbles in a cell's classes.
    pub(super) nibbles: u32,
}

/// Indexed by the new stone's colour, and by `10 * direction + slot` as seen from it.
pub(super) static NEIGHBOURS: [[Neighbour; 64]; 2] = [neighbours(Color::Black), neighbours(Color::White)];

const fn neighbours(color: Color) -> [Neighbour; 64] {
    let mut table = [Neighbour { offset: 0, direction: 0, weight: 0, nibbles: 0 }; 64];
    let mut index = 0;
    while index < 4 * Slot::COUNT {
        let (direction, slot) = (index / Slot::COUNT, index % Slot::COUNT);
        let steps = (slot as i32 % 5 + 1) * if slot < 5 { -1 } else { 1 };
        let (dx, dy) = DIRECTIONS[direction];
        table[index] = Neighbour {
            offset: (steps * (dy * 32 + dx)) as i16,
            direction: direction as u8,
            weight: Slot((slot + 5) % Slot::COUNT).weight() * digit(color) as u32,
            nibbles: 0x000F_000F << (4 * direction),
        };
        index += 1;
    }
    table
}

/// The line through a cell, the cell itself left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window(u32);

impl Window {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn from_halves(behind: Half, ahead: Half) -> Self {
        let narrow = behind.truncated(4).index() * STARTS[5] + ahead.truncated(4).index();
        Self(((behind.index() * STARTS[6] + ahead.index()) << NARROW_BITS | narrow) as u32)
    }

    /// A window with no stones, and this many cells on each side before the edge.
    pub(super) fn blank(behind: usize, ahead: usize) -> Self {
        let half = |length| Half { length, digits: 0 };
        Self::from_halves(half(behind), half(ahead))
    }

    pub(super) fn narrow(self) -> usize {
        self.0 as usize % (1 << NARROW_BITS)
    }

    pub(super) fn index(self, reach: usize) -> usize {
        if reach == 4 { self.narrow() } else { (self.0 >> NARROW_BITS) as usize }
    }

    pub(super) fn with(self, slot: Slot, color: Color) -> Self {
        self.seeing(&NEIGHBOURS[color as usize][(slot.0 + 5) % Slot::COUNT])
    }

    pub(super) fn seeing(self, neighbour: &Neighbour) -> Self {
        Self(self.0 + neighbour.weight)
    }

    pub(super) fn forgetting(self, neighbour: &Neighbour) -> Self {
        Self(self.0 - neighbour.weight)
    }

    /// One bit for each free slot.
    pub(super) fn free_mask(self, reach: usize) -> u64 {
        let index = self.index(reach);
        let (behind, ahead) =
            if reach == 4 { (index / STARTS[5], index % STARTS[5]) } else { (index / STARTS[6], index % STARTS[6]) };
        u64::from(FREE_CELLS[behind]) | u64::from(FREE_CELLS[ahead]) << 5
    }

    pub(super) fn is_free(self, slot: Slot, reach: usize) -> bool {
        self.free_mask(reach) >> slot.0 & 1 == 1
    }

    pub(super) fn free_slots(self, reach: usize) -> impl Iterator<Item = Slot> {
        bits(self.free_mask(reach)).map(Slot)
    }
}
