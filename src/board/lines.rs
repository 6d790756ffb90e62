//! What a move does to the cells on its four lines.
//!
//! These loops are a quarter of a search. They stand alone so that the compiler knows their arguments to be apart, and
//! keeps them in registers.

use super::square::bits;
use super::tables::Tables;
use super::window::{NEIGHBOURS, Slot};
use super::{Cell, Shape, Square};
use crate::game::Color;

/// Logs each cell before it changes, and stamps them from `stamp` up. Returns their number, and a bit for each whose
/// rank changed, the last one's lowest. The loop has no branch, as none would be predictable.
#[inline(never)]
pub(super) fn update_lines<const REACH: usize>(
    cells: &mut [Cell; Square::COUNT],
    log: &mut [Cell],
    tables: &Tables,
    (square, color): (Square, Color),
    stamp: u16,
) -> (usize, u64) {
    let (classes, shapes, neighbours) = (tables.classes.lookup(), tables.shapes, &NEIGHBOURS[color as usize]);
    let played = &mut cells[square.index()];
    log[0] = *played;
    (played.shapes, played.stamp) = ([Shape::TAKEN; 2], stamp);
    let mut reranked = u64::from(Shape::ranks_differ(log[0].shapes, played.shapes));
    let free = (0..4).map(|direction| played.windows[direction].free_mask(REACH) << (Slot::COUNT * direction)).sum();

    let mut next_stamp = stamp + 1;
    for (bit, former) in bits(free).zip(&mut log[1..]) {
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
    ((next_stamp - stamp).into(), reranked)
}

#[inline(never)]
pub(super) fn restore(cells: &mut [Cell; Square::COUNT], log: &[Cell]) {
    for former in log {
        // As a slice it is copied whole; an assignment goes field by field.
        cells[former.square.index()..][..1].copy_from_slice(std::slice::from_ref(former));
    }
}
