//! The search board: a hash, and for every free cell what each colour would make there, kept up move by move.

mod candidates;
mod cell;
mod class;
mod foul;
mod lines;
mod ranks;
mod shape;
mod square;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod threats;
mod traps;
mod window;
mod zobrist;

use candidates::Rows;
pub(crate) use cell::Cell;
pub(crate) use class::Class;
use lines::{Changes, restore, update_lines};
use ranks::{RankSet, RankSets};
pub(crate) use shape::{Rank, Shape};
pub(crate) use square::Square;
use tables::Tables;
pub(crate) use tables::freestyle_classes;
pub(crate) use threats::Situation;
pub(crate) use window::{Half, NARROW_WINDOWS};
use window::{Slot, Window};

use crate::game::{Color, DIRECTIONS, Point, Position, Rule, Size, Stone};

/// The most cells that one move changes: its own, and ten on each line.
const MOST_CHANGES: usize = 1 + 4 * Slot::COUNT;
const _: () = assert!(Square::COUNT * MOST_CHANGES < u16::MAX as usize, "a stamp has 16 bits");

/// A position that can be changed and restored quickly. Moves are undone newest first.
#[derive(Clone)]
pub(crate) struct Board {
    size: Size,
    rule: Rule,
    tables: &'static Tables,
    cells: Box<[Cell; Square::COUNT]>,
    ranked: RankSets,
    free: Rows,
    stones: usize,
    to_move: Color,
    key: u64,
    path_key: u64,
    turns: Vec<Turn>,
    /// The cells within reach of a stone, before each turn and now.
    near: Vec<Rows>,
    /// Every overwritten cell, oldest first, in `1..logged`; the rest is room for more. An entry's place is the
    /// stamp of the state that replaced it.
    log: Vec<Cell>,
    logged: usize,
}

/// What undoing a move or a pass needs.
#[derive(Clone, Copy)]
struct Turn {
    square: Option<Square>,
    color: Color,
    to_move: Color,
    key: u64,
    path_key: u64,
    logged: usize,
    changes: Changes,
}

impl Board {
    /// The position's live stones count as turns taken, so they too can be undone.
    pub(crate) fn new(position: &Position) -> Self {
        let (size, rule) = (position.size(), position.rule());
        let mut board = Self {
            size,
            rule,
            tables: Tables::of(rule),
            cells: vec![Cell::OUTSIDE; Square::COUNT].try_into().expect("the length is the array's"),
            ranked: Default::default(),
            free: Rows::EMPTY,
            stones: 0,
            to_move: Color::Black,
            key: zobrist::empty_board(size, rule),
            path_key: 0,
            turns: Vec::new(),
            near: vec![Rows::EMPTY],
            log: vec![Cell::OUTSIDE],
            logged: 1,
        };
        for point in size.points() {
            board.lay_cell(position, point);
        }
        board.path_key = board.key;
        board.moved_to(position)
    }

    /// The same as `new`, but quicker: the turns that this board shares with the position stay.
    pub(crate) fn moved_to(mut self, position: &Position) -> Self {
        let (mut live, mut first_key) = (Vec::new(), zobrist::empty_board(position.size(), position.rule()));
        for &(point, stone) in position.stones() {
            match stone {
                Stone::Live(color) => live.push((Square::from(point), color)),
                Stone::Dead => first_key ^= zobrist::dead_stone(point.into()),
            }
        }
        if self.path_key_at(0) != Some(first_key) {
            return Self::new(position);
        }
        let moves = self.turns.iter().map(|turn| turn.square.map(|square| (square, turn.color)));
        let shared = moves.zip(&live).take_while(|(made, wanted)| *made == Some(**wanted)).count();
        while self.turns.len() > shared {
            self.unmake();
        }
        for &(square, color) in &live[shared..] {
            self.place(square, color);
        }
        if self.to_move != position.to_move() {
            self.pass();
        }
        self
    }

    /// A dead stone ends a line just as the edge does.
    fn lay_cell(&mut self, position: &Position, point: Point) {
        let square = Square::from(point);
        let is_open = |point| position.at(point) != Some(Stone::Dead);
        if !is_open(point) {
            self.key ^= zobrist::dead_stone(square);
            self.stones += 1;
            return;
        }
        let windows = DIRECTIONS.map(|direction| {
            let is_open_at = |steps| self.size.step(point, direction, steps).is_some_and(is_open);
            let room = |sign: i32| (1..=5).take_while(|steps| is_open_at(sign * steps)).count();
            Window::blank(room(-1), room(1))
        });
        let classes = (0..4).map(|direction| self.tables.classes.both(windows[direction]) << (4 * direction)).sum();
        let shapes = self.tables.shapes.of(classes);
        self.cells[square.index()] = Cell { windows, classes, shapes, square, stamp: 0 };
        self.free.toggle(square);
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// Hashes the stones, the side to move, the size and the rule.
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// The key that playing here would give.
    pub(crate) fn key_after(&self, square: Square) -> u64 {
        self.key ^ zobrist::stone(square, self.to_move) ^ zobrist::WHITE_TO_MOVE
    }

    /// The key that playing `first` and the opponent's `reply` would give.
    pub(crate) fn key_after_exchange(&self, first: Square, reply: Square) -> u64 {
        self.key ^ zobrist::stone(first, self.to_move) ^ zobrist::stone(reply, self.to_move.opponent())
    }

    /// The number of stones, dead ones included.
    pub(crate) fn stones(&self) -> usize {
        self.stones
    }

    pub(crate) fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub(crate) fn cells(&self) -> &[Cell; Square::COUNT] {
        &self.cells
    }

    /// The free cells where `color` would make exactly this rank, which must not be `Quiet`.
    pub(crate) fn ranked(&self, color: Color, rank: Rank) -> RankSet<'_> {
        self.ranked.set(color, rank)
    }

    /// The move made `age` turns before the newest.
    pub(crate) fn recent_move(&self, age: usize) -> Option<Square> {
        self.turns.iter().rev().nth(age)?.square
    }

    /// That move's cell, as it was just before it.
    pub(crate) fn recent_cell(&self, age: usize) -> Option<&Cell> {
        let turn = self.turns.iter().rev().nth(age)?;
        turn.square.map(|_| &self.log[turn.logged])
    }

    /// The number of moves and passes that can be undone.
    pub(crate) fn turns(&self) -> usize {
        self.turns.len()
    }

    /// Hashes the first `turns` turns in their order, if that many have been taken. Equal paths give equal stamps.
    pub(crate) fn path_key_at(&self, turns: usize) -> Option<u64> {
        self.turns.get(turns).map(|turn| turn.path_key).or((turns == self.turns.len()).then_some(self.path_key))
    }

    pub(crate) fn path_key(&self) -> u64 {
        self.path_key
    }

    /// The stamp that the next change will get.
    pub(crate) fn next_stamp(&self) -> usize {
        self.logged
    }

    /// The former state of each cell that got a new stamp after the first `turns` turns. One may come more than once.
    pub(crate) fn changes_since(&self, turns: usize) -> &[Cell] {
        &self.log[self.turns.get(turns).map_or(self.logged, |turn| turn.logged)..self.logged]
    }

    /// Appends the free cells near stones.
    pub(crate) fn add_candidates(&self, squares: &mut Vec<Square>) {
        self.near[self.turns.len()].intersect_into(&self.free, self.size.height(), squares);
    }

    pub(crate) fn add_free_squares(&self, squares: &mut Vec<Square>) {
        self.free.intersect_into(&self.free, self.size.height(), squares);
    }

    /// Plays on a free cell for the side to move. It does not look for a five or a foul.
    pub(crate) fn make(&mut self, square: Square) {
        self.place(square, self.to_move);
    }

    /// Hands over the turn; `unmake` takes it back.
    pub(crate) fn pass(&mut self) {
        self.begin_turn(None, self.to_move, 0);
    }

    /// `change` is what the turn does to the key, the side to move apart.
    #[inline(always)]
    fn begin_turn(&mut self, square: Option<Square>, color: Color, change: u64) {
        let Self { to_move, key, path_key, logged, .. } = *self;
        self.near.push(self.near[self.turns.len()]);
        self.turns.push(Turn { square, color, to_move, key, path_key, logged, changes: Changes::default() });
        self.key ^= change ^ if color == to_move { zobrist::WHITE_TO_MOVE } else { 0 };
        self.path_key = path_key.rotate_left(23).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ self.key;
        self.to_move = color.opponent();
    }

    /// Plays for either colour; the other is then to move.
    fn place(&mut self, square: Square, color: Color) {
        debug_assert!(self.cell(square).is_free());
        self.begin_turn(Some(square), color, zobrist::stone(square, color));
        self.stones += 1;
        self.free.toggle(square);
        self.near[self.turns.len()].add_cells_near(square);
        if self.log.len() < self.logged + MOST_CHANGES {
            // What is filled counts as memory in use, so only room for a few more moves is.
            self.log.resize(self.logged + 16 * MOST_CHANGES, Cell::OUTSIDE);
        }
        let (cells, log) = (&mut *self.cells, &mut self.log[self.logged..]);
        let (count, changes) = if self.tables.classes.reach == 4 {
            update_lines::<4>(cells, log, self.tables, (square, color), self.logged as u16)
        } else {
            update_lines::<5>(cells, log, self.tables, (square, color), self.logged as u16)
        };
        self.logged += count;
        for age in square::bits(changes.reranked) {
            let former = &self.log[self.logged - 1 - age];
            self.ranked.rerank(former.square, former.shapes, self.cells[former.square.index()].shapes);
        }
        if let Some(turn) = self.turns.last_mut() {
            turn.changes = changes;
        }
    }

    /// Undoes the newest move or pass.
    pub(crate) fn unmake(&mut self) {
        let turn = self.turns.pop().expect("a turn to undo");
        self.near.pop();
        let (cells, log) = (&mut *self.cells, &self.log[turn.logged..self.logged]);
        for age in square::bits(turn.changes.reranked) {
            let former = &log[log.len() - 1 - age];
            self.ranked.rerank(former.square, cells[former.square.index()].shapes, former.shapes);
        }
        if let Some(square) = turn.square {
            restore(cells, log, (square, turn.color), turn.changes);
            self.free.toggle(square);
            self.stones -= 1;
        }
        (self.to_move, self.key, self.path_key, self.logged) = (turn.to_move, turn.key, turn.path_key, turn.logged);
    }

    fn reach(&self) -> usize {
        self.tables.classes.reach
    }
}
