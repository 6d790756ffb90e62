//! Stones on a board, and whose turn it is.

use std::fmt;

use super::{GameError, Point, Rule, Size};

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// `black` or `white`.
impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// What an occupied cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stone {
    Live(Color),
    /// In Piskvork's continuous game: owned by nobody and part of no line.
    Dead,
}

/// A board under a rule. It keeps stones off occupied cells, and does not stop at a five or a foul.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    size: Size,
    rule: Rule,
    goal: usize,
    cells: Vec<Option<Stone>>,
    stones: Vec<(Point, Stone)>,
    to_move: Color,
}

impl Position {
    /// An empty board with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self { size, rule, goal: 5, cells: vec![None; size.area()], stones: Vec::new(), to_move: Color::Black }
    }

    /// Three in a row on 3x3. The referee judges it; the engine plays fives only.
    pub(crate) fn tic_tac_toe() -> Self {
        Self { goal: 3, ..Self::new(Size::TIC_TAC_TOE, Rule::Freestyle) }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the turn to `color`, for a free set-up.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Plays a stone for the side to move and passes the turn.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        self.place(point, self.to_move)?;
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    /// Sets up a stone and leaves the turn as it is.
    pub fn place(&mut self, point: Point, color: Color) -> Result<(), GameError> {
        self.put(point, Stone::Live(color))
    }

    /// Lifts the newest stone and gives the turn to its owner.
    pub fn undo(&mut self) -> Option<Point> {
        let (point, stone) = *self.stones.last()?;
        self.remove(point);
        if let Stone::Live(color) = stone {
            self.to_move = color;
        }
        Some(point)
    }

    pub(crate) fn put(&mut self, point: Point, stone: Stone) -> Result<(), GameError> {
        if !self.size.contains(point) {
            return Err(GameError::OffBoard(point.to_string(), self.size));
        }
        if self.at(point).is_some() {
            return Err(GameError::Occupied(point.name(self.size)));
        }
        let index = self.index(point);
        self.cells[index] = Some(stone);
        self.stones.push((point, stone));
        Ok(())
    }

    /// Lifts any stone and leaves the turn as it is.
    pub(crate) fn remove(&mut self, point: Point) -> Option<Stone> {
        let order = self.stones.iter().rposition(|&(placed, _)| placed == point)?;
        let index = self.index(point);
        self.cells[index] = None;
        Some(self.stones.remove(order).1)
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The length of a winning run.
    pub(crate) fn goal(&self) -> usize {
        self.goal
    }

    /// The stone on a cell; none for an empty cell or one off the board.
    pub(crate) fn at(&self, point: Point) -> Option<Stone> {
        self.size.contains(point).then(|| self.cells[self.index(point)])?
    }

    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.at(point).is_none()
    }

    pub(crate) fn free_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_free(point))
    }

    /// The stones, oldest first.
    pub(crate) fn stones(&self) -> &[(Point, Stone)] {
        &self.stones
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.size.width() + usize::from(point.x)
    }

    /// The number of stones at which the game is drawn. Managers end Renju with 25 cells free, which on 15x15 is at 200
    /// stones; a game that has gone past that is played to a full board.
    pub(crate) fn stones_at_draw(&self) -> usize {
        let area = self.size().area();
        let is_cut_short = self.rule() == Rule::Renju && area >= 225 && self.stones().len() < area - 25;
        if is_cut_short { area - 25 } else { area }
    }
}
