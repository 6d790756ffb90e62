//! Cells as small integers.

use crate::game::{DIRECTIONS, Point};

/// A cell as `32 * y + x`, whatever the board's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(u16);

impl Square {
    pub(crate) const COUNT: usize = 1024;
    pub(crate) const BITS: u32 = 10;

    /// Takes the low ten bits.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The remainder costs less than the bounds check that it saves.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub(crate) const fn point(self) -> Point {
        Point::new((self.index() % 32) as u8, (self.index() / 32) as u8)
    }

    pub(super) const fn shifted(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    /// The direction that leads to another square, and the signed number of steps, if they share a line.
    pub(crate) fn line_to(self, other: Self) -> Option<(usize, i32)> {
        let (from, to) = (self.point(), other.point());
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        let steps = if dy == 0 { dx } else { dy };
        let direction = DIRECTIONS.iter().position(|&(x, y)| (x * steps, y * steps) == (dx, dy))?;
        (steps != 0).then_some((direction, steps))
    }

    /// Whether the two differ, and lie within four steps on a line.
    pub(crate) fn shares_a_five_with(self, other: Self) -> bool {
        let (from, to) = (self.point(), other.point());
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        (1..=4).contains(&dx.max(dy)) && (dx == dy || dx.min(dy) == 0)
    }
}

impl From<Point> for Square {
    fn from(point: Point) -> Self {
        Self(u16::from(point.y) * 32 + u16::from(point.x))
    }
}

/// The positions of the set bits, lowest first.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_shares_a_five_with_the_four_nearest_in_each_of_eight_directions() {
        let centre = Square::from(Point { x: 7, y: 9 });
        let sharing: Vec<_> =
            (0..Square::COUNT).map(Square::from_index).filter(|&other| centre.shares_a_five_with(other)).collect();
        assert_eq!(sharing.len(), 32);
        assert!(sharing.iter().all(|&other| centre.line_to(other).is_some_and(|(_, steps)| steps.abs() <= 4)));
    }
}
