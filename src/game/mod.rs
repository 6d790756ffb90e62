//! Points, rules and the referee: slow, obvious, and the oracle for every faster layer.

pub(crate) mod opening;
mod point;
mod position;
mod referee;
mod rule;
mod state;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use point::DIRECTIONS;
pub use point::{Point, Size};
pub(crate) use position::Stone;
pub use position::{Color, Position};
pub use referee::{Foul, Outcome};
pub use rule::Rule;
pub(crate) use symmetry::{Offset, Symmetry};

/// Why a size, rule, cell or move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A side of the board is outside the supported range.
    #[error("a {0}x{1} board is not supported: each side must be from {min} to {max}", min = Size::MIN_SIDE, max = Size::MAX_SIDE)]
    UnsupportedSize(usize, usize),
    /// The text is not a board size.
    #[error("`{0}` is not a board size: write it as 15 or 20x15")]
    UnknownSize(String),
    /// The text names no rule.
    #[error("`{0}` is not a rule: use freestyle, standard, renju, caro, caro-overline or 0, 1, 4, 9, 8")]
    UnknownRule(String),
    /// The text names no cell.
    #[error("`{0}` is not a cell: write it as h8 or 7,7")]
    UnknownCell(String),
    /// The named cell lies outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(String, Size),
    /// The named cell holds a stone already.
    #[error("{0} is occupied")]
    Occupied(String),
}
