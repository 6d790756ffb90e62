//! What the board knows about one cell.

use super::class::Class;
use super::shape::{Rank, Shape};
use super::square::Square;
use super::window::Window;
use crate::game::Color;

/// A taken cell keeps the lines that it had when it was last free, so that undoing needs no work on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Cell {
    pub(super) windows: [Window; 4],
    /// A nibble a direction: Black's four, then White's.
    pub(super) classes: u32,
    pub(super) shapes: [Shape; 2],
    pub(super) square: Square,
    pub(super) stamp: u16,
}

impl Cell {
    /// A dead stone, or a place off the board.
    pub(super) const OUTSIDE: Self = Self {
        windows: [Window::NONE; 4],
        classes: 0,
        shapes: [Shape::TAKEN; 2],
        square: Square::from_index(0),
        stamp: 0,
    };

    /// Numbers this state of the cell: the board's count of changes when it came about, or 0 if no move has touched it.
    pub(crate) fn stamp(&self) -> usize {
        self.stamp.into()
    }

    pub(crate) fn square(&self) -> Square {
        self.square
    }

    pub(crate) fn is_free(&self) -> bool {
        self.shapes[0] != Shape::TAKEN
    }

    /// Whether the cell is free and in line with a stone. Only such cells count in an evaluation.
    pub(crate) fn is_active(&self) -> bool {
        self.is_free() && self.stamp != 0
    }

    pub(crate) fn class(&self, color: Color, direction: usize) -> Class {
        Class::from_nibble(self.classes >> (16 * color as usize + 4 * direction))
    }

    pub(crate) fn classes(&self, color: Color) -> [Class; 4] {
        [0, 1, 2, 3].map(|direction| self.class(color, direction))
    }

    pub(crate) fn shape(&self, color: Color) -> Shape {
        self.shapes[color as usize]
    }

    pub(crate) fn rank(&self, color: Color) -> Rank {
        self.shape(color).rank()
    }

    pub(crate) fn makes_open_three(&self, color: Color) -> bool {
        // The two kinds are the classes 8 and 9, so this looks for a nibble of 100x.
        const _: () = assert!(Class::OpenThree as u32 == 8 && Class::WideThree as u32 == 9);
        let nibbles = self.classes >> (16 * color as usize);
        nibbles & !(nibbles << 1 | nibbles << 2) & 0x8888 != 0
    }

    /// A bit for each line that has at least this class, which must not be above `OpenThree`.
    pub(super) fn lines_from(&self, color: Color, least: Class) -> u32 {
        let nibbles = self.classes >> (16 * color as usize);
        (((nibbles & 0x7777) + (8 - least as u32) * 0x1111) | nibbles) & 0x8888
    }

    /// Whether some line would hold a four or a five, legal or not.
    pub(super) fn makes_four(&self, color: Color) -> bool {
        self.classes(color).iter().any(|&class| class >= Class::Four)
    }

    /// Each line's index below `NARROW_WINDOWS`: the half behind times the number of halves, plus the half ahead.
    pub(crate) fn narrow_windows(&self) -> [usize; 4] {
        self.windows.map(Window::narrow)
    }

    /// The packed classes with one direction's pair replaced.
    pub(super) fn classes_with(&self, direction: usize, both: u32) -> u32 {
        self.classes & !(0x000F_000F << (4 * direction)) | both << (4 * direction)
    }
}
