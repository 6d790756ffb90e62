//! What a move does to the cells on its four lines.
//!
//! These loops are a quarter of a search. They stand alone so that the compiler knows their arguments to be apart, and
//! keeps them in registers.

use super::square::bits;
use super::tables::Tables;
use super::window::{NEIGHBOURS, Slot};
use super::{Cell, Shape, Square};
use crate::game::Color;

/// The slots five cells away, on all four lines.
const OUTER_RING: u64 = 0x210 * 0x4010_0401;

#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    /// A bit for each logged cell whose rank changed, the last one's lowest.
    pub(super) reranked: u64,
    /// A bit for each neighbour in which nothing but the window changed. These are not logged, nor evaluated again.
    unlogged: u64,
}

/// Logs each cell before it changes, and stamps them from `stamp` up. Returns their number too. The main loop has no
/// branch, as none would be predictable.
#[inline(never)]
pub(super) fn update_lines<const REACH: usize>(
    cells: &mut [Cell; Square::COUNT],
    log: &mut [Cell],
    tables: &Tables,
    (square, color): (Square, Color),
    stamp: u16,
) -> (usize, Changes) {
    let (classes, shapes, neighbours) = (tables.classes.lookup(), tables.shapes, &NEIGHBOURS[color as usize]);
    let played = &mut cells[square.index()];
    log[0] = *played;
    (played.shapes, played.stamp) = ([Shape::TAKEN; 2], stamp);
    let mut reranked = u64::from(Shape::ranks_differ(log[0].shapes, played.shapes));
    let free: u64 =
        (0..4).map(|direction| played.windows[direction].free_mask(REACH) << (Slot::COUNT * direction)).sum();

    // The network does not see as far as the outer ring, and a stone there seldom changes a class.
    let mut unlogged = 0;
    for bit in bits(if REACH == 5 { free & OUTER_RING } else { 0 }) {
        let neighbour = &neighbours[bit % 64];
        let cell = &mut cells[square.shifted(neighbour.offset).index()];
        let window = &mut cell.windows[usize::from(neighbour.direction) % 4];
        let seen = window.seeing(neighbour);
        let is_same = ((cell.classes ^ classes(seen.index(REACH))) & neighbour.nibbles == 0) & (cell.stamp != 0);
        *window = std::hint::select_unpredictable(is_same, seen, *window);
        unlogged |= u64::from(is_same) << bit;
    }

    let mut next_stamp = stamp + 1;
    for (bit, former) in bits(free ^ unlogged).zip(&mut log[1..]) {
        let neighbour = &neighbours[bit % 64];
        let cell = &mut cells[square.shifted(neighbour.offset).index()];
        *former = *cell;
        let window = &mut cell.windows[usize::from(neighbour.direction) % 4];
        *window = window.seeing(neighbour);
        cell.classes ^= (cell.classes ^ classes(window.index(REACH))) & neighbour.nibbles;
        let present = shapes.of(cell.classes);
        reranked = 2 * reranked + u64::from(Shape::ranks_differ(cell.shapes, present));
        (cell.shapes, cell.stamp) = (present, next_stamp);
        next_stamp += 1;
    }
    ((next_stamp - stamp).into(), Changes { reranked, unlogged })
}

/// Undoes `update_lines`.
#[inline(never)]
pub(super) fn restore(
    cells: &mut [Cell; Square::COUNT],
    log: &[Cell],
    (square, color): (Square, Color),
    changes: Changes,
) {
    for former in log {
        // As a slice it is copied whole; an assignment goes field by field.
        cells[former.square.index()..][..1].copy_from_slice(std::slice::from_ref(former));
    }
    for bit in bits(changes.unlogged) {
        let neighbour = &NEIGHBOURS[color as usize][bit % 64];
        let window = &mut cells[square.shifted(neighbour.offset).index()].windows[usize::from(neighbour.direction) % 4];
        *window = window.forgetting(neighbour);
    }
}
