//! A position as the page draws it.

use serde::Serialize;

use crate::app::wire::{Cell, Side, cells, foul_name};
use crate::game::opening::NamedOpening;
use crate::game::{Color, Outcome, Point, Position, Size, Stone};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Board"))]
pub(super) struct BoardView {
    width: usize,
    height: usize,
    tic_tac_toe: bool,
    columns: Vec<String>,
    rows: Vec<String>,
    stones: Vec<Piece>,
    last: Option<Cell>,
    to_move: Side,
    fouls: Vec<Forbidden>,
    /// The winning run.
    line: Vec<Cell>,
    /// The code of the named Renju opening that the first moves make.
    named: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    cell: Cell,
    color: Side,
    /// None for a stone that was set up.
    number: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Forbidden {
    cell: Cell,
    foul: &'static str,
}

impl BoardView {
    /// `moves` are the stones that were played rather than set up, in order.
    pub(super) fn of(position: &Position, moves: &[Point], outcome: Option<&Outcome>) -> Self {
        let size = position.size();
        let stones = position.stones().iter().filter_map(|&(point, stone)| {
            let Stone::Live(color) = stone else { return None };
            let number = moves.iter().rposition(|&played| played == point).map(|index| index + 1);
            Some(Piece { cell: point.into(), color: color.into(), number })
        });
        let forbidden = |point: Point| Some(Forbidden { cell: point.into(), foul: foul_name(position.foul(point)?) });
        let is_renju = position.rule().has_fouls(Color::Black);
        let (columns, rows) = labels(size);
        Self {
            width: size.width(),
            height: size.height(),
            tic_tac_toe: size == Size::TIC_TAC_TOE,
            columns,
            rows,
            stones: stones.collect(),
            last: moves.last().map(|&point| point.into()),
            to_move: position.to_move().into(),
            fouls: position.free_points().filter(|_| outcome.is_none()).filter_map(forbidden).collect(),
            line: if let Some(Outcome::Five { line, .. }) = outcome { cells(line) } else { Vec::new() },
            named: NamedOpening::of(position)
                .filter(|_| is_renju && moves.len() == position.stones().len())
                .map(|named| named.code),
        }
    }
}

/// The two halves of the cells' names, whether they are `h8` or `7,7`.
fn labels(size: Size) -> (Vec<String>, Vec<String>) {
    let halves = |point: Point| {
        let name = point.name(size);
        let (column, row) = name.split_once(',').unwrap_or_else(|| name.split_at(1));
        (column.to_owned(), row.to_owned())
    };
    let columns = size.points().filter(|point| point.y == 0).map(|point| halves(point).0);
    (columns.collect(), size.points().filter(|point| point.x == 0).map(|point| halves(point).1).collect())
}
