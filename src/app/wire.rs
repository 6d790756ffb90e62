//! The game's types as the page and the saved files spell them. Saved files depend on these spellings.

use serde::{Deserialize, Serialize};

use crate::game::opening::Action;
use crate::game::{Color, Foul, GameError, Outcome, Point, Position, Rule, Size, Stone};

/// `[x, y]` from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Cell(u8, u8);

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self(point.x, point.y)
    }
}

impl From<Cell> for Point {
    fn from(Cell(x, y): Cell) -> Self {
        Self::new(x, y)
    }
}

pub(super) fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|&point| point.into()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Color"))]
pub(crate) enum Side {
    Black,
    White,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::Black { Self::Black } else { Self::White }
    }
}

pub(super) fn foul_name(foul: Foul) -> &'static str {
    match foul {
        Foul::Overline => "overline",
        Foul::DoubleFour => "doubleFour",
        Foul::DoubleThree => "doubleThree",
    }
}

/// The page's word for why a move ended the game.
pub(super) fn reason(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Five { line, .. } if line.len() == 3 => "three",
        Outcome::Five { .. } => "five",
        Outcome::Foul(foul) => foul_name(*foul),
        Outcome::FullBoard => "full",
    }
}

/// A position on its way to an engine.
#[derive(Serialize, Deserialize)]
pub(crate) struct Diagram {
    #[serde(with = "as_text")]
    pub(super) rule: Rule,
    #[serde(with = "as_text")]
    size: Size,
    stones: Vec<(Cell, Side)>,
    to_move: Side,
}

impl Diagram {
    pub(super) fn of(position: &Position) -> Self {
        let stones = position.stones().iter().filter_map(|&(point, stone)| match stone {
            Stone::Live(color) => Some((point.into(), color.into())),
            Stone::Dead => None,
        });
        Self {
            rule: position.rule(),
            size: position.size(),
            stones: stones.collect(),
            to_move: position.to_move().into(),
        }
    }

    pub(super) fn position(&self) -> Result<Position, GameError> {
        let mut position = Position::new(self.size, self.rule);
        self.stones.iter().try_for_each(|&(cell, side)| position.place(cell.into(), side.into()))?;
        position.set_to_move(self.to_move.into());
        Ok(position)
    }
}

/// What a player does on a turn: a move, a decision in the opening, or a claim of Black's foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Act {
    Place(Cell),
    Take(Side),
    AddTwo,
    OfferTen,
    Declare(usize),
    Offer(Cell),
    Keep(Cell),
    Claim,
}

impl Act {
    pub(super) fn action(self) -> Option<Action> {
        Some(match self {
            Self::Place(cell) => Action::Place(cell.into()),
            Self::Take(side) => Action::Take(side.into()),
            Self::AddTwo => Action::AddTwo,
            Self::OfferTen => Action::OfferTen,
            Self::Declare(count) => Action::Declare(count),
            Self::Offer(cell) => Action::Offer(cell.into()),
            Self::Keep(cell) => Action::Keep(cell.into()),
            Self::Claim => return None,
        })
    }

    pub(super) fn point(self) -> Option<Point> {
        match self {
            Self::Place(cell) | Self::Offer(cell) | Self::Keep(cell) => Some(cell.into()),
            _ => None,
        }
    }
}

impl From<Action> for Act {
    fn from(action: Action) -> Self {
        match action {
            Action::Place(point) => Self::Place(point.into()),
            Action::Take(color) => Self::Take(color.into()),
            Action::AddTwo => Self::AddTwo,
            Action::OfferTen => Self::OfferTen,
            Action::Declare(count) => Self::Declare(count),
            Action::Offer(point) => Self::Offer(point.into()),
            Action::Keep(point) => Self::Keep(point.into()),
        }
    }
}

/// For `#[serde(with)]`: a value spelled as on the command line.
pub(super) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(in crate::app) fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub(in crate::app) fn deserialize<'a, D, T>(input: D) -> Result<T, D::Error>
    where
        D: Deserializer<'a>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}
