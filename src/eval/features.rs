//! Which weights a position uses. The engine and the trainer both ask here.

use std::sync::LazyLock;

use crate::board::{Board, Cell, Half, NARROW_WINDOWS, Shape, Square};
use crate::game::Color;

/// The number of different lines of four cells a side, mirror images counted once.
pub(crate) const LINES: usize = 121 * 122 / 2;

/// The line of every narrow window: as Black sees it, and as White does, with the colours swapped.
pub(crate) static LINE_OF_WINDOW: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let halves: Vec<_> = Half::all(4).into_iter().map(|half| [half, half.with_colors_swapped()]).collect();
    let views = |window: usize| {
        let (behind, ahead) = (halves[window / halves.len()], halves[window % halves.len()]);
        [0, 1].map(|view| line_index(behind[view], ahead[view]) as u16)
    };
    (0..NARROW_WINDOWS).map(views).collect()
});

/// Numbers a pair of halves, whichever comes first.
pub(crate) fn line_index(one: Half, other: Half) -> usize {
    let (low, high) = (one.index().min(other.index()), one.index().max(other.index()));
    high * (high + 1) / 2 + low
}

/// The row of a code in `view`, for the viewer's own shape or the enemy's.
pub(crate) fn code_row(view: usize, is_enemy: bool, code: usize) -> usize {
    LINES + (2 * view + usize::from(is_enemy)) * Shape::CODES + code
}

/// The six rows that an active cell adds, in Black's view and in White's.
pub(crate) fn rows_of(cell: &Cell) -> [[u16; 6]; 2] {
    let lines = cell.narrow_windows().map(|window| LINE_OF_WINDOW[window]);
    Color::BOTH.map(|viewer| {
        let view = viewer as usize;
        let code = |color: Color| code_row(view, color != viewer, cell.shape(color).code()) as u16;
        [lines[0][view], lines[1][view], lines[2][view], lines[3][view], code(viewer), code(viewer.opponent())]
    })
}

/// The policy tells apart offsets from a recent move up to this many cells.
const FARTHEST: usize = 7;
/// The number of offsets from one recent move.
pub(crate) const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// Numbers the distances between two cells along each axis, the same under every symmetry.
pub(super) fn offset(dx: usize, dy: usize) -> usize {
    dx.max(dy).min(FARTHEST) * (FARTHEST + 1) + dx.min(dy).min(FARTHEST)
}

/// The opponent's last move and the mover's own.
pub(crate) struct Offsets([Option<Square>; 2]);

impl Offsets {
    pub(crate) fn on(board: &Board) -> Self {
        Self([board.recent_move(0), board.recent_move(1)])
    }

    /// Where a move lies from each; 0 where there is no such move.
    #[inline]
    pub(crate) fn of(&self, square: Square) -> [u8; 2] {
        let from = |recent: Option<Square>| {
            let (from, to) = (recent.unwrap_or(square).point(), square.point());
            offset(from.x.abs_diff(to.x).into(), from.y.abs_diff(to.y).into()) as u8
        };
        [from(self.0[0]), from(self.0[1])]
    }
}
