//! Wins and Renju's fouls, written to be read beside the rule book.

use std::fmt;

use super::{Color, DIRECTIONS, Point, Position, Stone};

type Direction = (i32, i32);

/// A move that Renju forbids Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two threes at once, each of which can become an open four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// How a move ends the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A run that wins under the rule.
    #[non_exhaustive]
    Five {
        /// Its owner.
        winner: Color,
        /// Its cells, from one end to the other.
        line: Vec<Point>,
    },
    /// White wins.
    Foul(Foul),
    /// A draw.
    FullBoard,
}

impl Outcome {
    /// None for a draw.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Self::Five { winner, .. } => Some(*winner),
            Self::Foul(_) => Some(Color::White),
            Self::FullBoard => None,
        }
    }
}

impl Position {
    /// How the game would end if the side to move played on this free cell.
    pub(crate) fn outcome_of(&self, point: Point) -> Option<Outcome> {
        let mover = self.to_move();
        if let Some(line) = self.winning_line(point, mover) {
            return Some(Outcome::Five { winner: mover, line });
        }
        if mover == Color::Black
            && let Some(foul) = self.foul(point)
        {
            return Some(Outcome::Foul(foul));
        }
        (self.stones().len() + 1 == self.size().area()).then_some(Outcome::FullBoard)
    }

    /// Whether `color` may play here: the cell is free and, for Black in Renju, no foul.
    pub(crate) fn is_legal(&self, point: Point, color: Color) -> bool {
        self.is_free(point) && (color == Color::White || self.foul(point).is_none())
    }

    /// The winning run through `point`, taking it to hold a stone of `color`.
    pub(crate) fn winning_line(&self, point: Point, color: Color) -> Option<Vec<Point>> {
        let trial = Trial { position: self, color, added: point, earlier: None };
        let direction = DIRECTIONS.into_iter().find(|&direction| trial.wins_along(point, direction))?;
        let (first, last) = trial.run(point, direction);
        (first..=last).map(|steps| self.size().step(point, direction, steps)).collect()
    }

    /// The foul that Black would commit on this free cell. Only Renju has any.
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        let trial = Trial { position: self, color: Color::Black, added: point, earlier: None };
        self.rule().has_fouls(Color::Black).then(|| trial.foul())?
    }
}

/// A position with trial stones of one colour laid over it.
struct Trial<'a> {
    position: &'a Position,
    color: Color,
    added: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    fn with(&self, added: Point) -> Trial<'_> {
        Trial { added, earlier: Some(self), ..*self }
    }

    fn at(&self, point: Point) -> Option<Stone> {
        match self.earlier {
            _ if point == self.added => Some(Stone::Live(self.color)),
            Some(earlier) => earlier.at(point),
            None => self.position.at(point),
        }
    }

    fn holds(&self, from: Point, direction: Direction, steps: i32, color: Color) -> bool {
        let point = self.position.size().step(from, direction, steps);
        point.is_some_and(|point| self.at(point) == Some(Stone::Live(color)))
    }

    fn free(&self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        self.position.size().step(from, direction, steps).filter(|&point| self.at(point).is_none())
    }

    /// The steps from `point` to the first and last stone of its unbroken run.
    fn run(&self, point: Point, direction: Direction) -> (i32, i32) {
        let reach =
            |sign: i32| (1..).take_while(|steps| self.holds(point, direction, sign * steps, self.color)).count() as i32;
        (-reach(-1), reach(1))
    }

    fn run_length(&self, point: Point, direction: Direction) -> usize {
        let (first, last) = self.run(point, direction);
        (last - first + 1) as usize
    }

    fn wins_along(&self, point: Point, direction: Direction) -> bool {
        let (first, last) = self.run(point, direction);
        let boxed_in =
            [first - 1, last + 1].into_iter().all(|end| self.holds(point, direction, end, self.color.opponent()));
        self.position.rule().run_wins(self.color, (last - first + 1) as usize, self.position.goal(), boxed_in)
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.wins_along(self.added, direction))
    }

    /// The free cells at the two ends of the run through `point`: the only ones that can lengthen it.
    fn free_ends(&self, point: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let (first, last) = self.run(point, direction);
        [first - 1, last + 1].into_iter().filter_map(move |end| self.free(point, direction, end))
    }

    fn five_points(&self, point: Point, direction: Direction) -> usize {
        self.free_ends(point, direction).filter(|&end| self.with(end).wins_along(point, direction)).count()
    }

    fn is_straight_four(&self, point: Point, direction: Direction) -> bool {
        self.run_length(point, direction) == 4 && self.five_points(point, direction) == 2
    }

    fn fours(&self, direction: Direction) -> usize {
        if self.is_straight_four(self.added, direction) { 1 } else { self.five_points(self.added, direction) }
    }

    fn is_real_three(&self, direction: Direction) -> bool {
        self.free_ends(self.added, direction).any(|end| {
            let next = self.with(end);
            next.is_straight_four(self.added, direction) && !next.makes_five() && next.foul().is_none()
        })
    }

    fn foul(&self) -> Option<Foul> {
        let directions = || DIRECTIONS.into_iter();
        if self.makes_five() {
            None
        } else if directions().any(|direction| self.run_length(self.added, direction) > 5) {
            Some(Foul::Overline)
        } else if directions().map(|direction| self.fours(direction)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else if directions().filter(|&direction| self.is_real_three(direction)).count() >= 2 {
            Some(Foul::DoubleThree)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Foul::{DoubleFour, DoubleThree, Overline};
    use crate::game::testing::{cell, set_up};
    use crate::game::{Color, Rule};

    #[test]
    fn fouls_follow_the_rule_book() {
        let cases = [
            ("f8 g8 h6 h7", "", Some(DoubleThree)),
            ("f8 g8 h6 h7", "d8 j8", None),
            ("c8 f8 g8 k8 h6 h7", "", None),
            ("e8 f8 g8 h6 h7", "", None),
            ("e8 f8 g8 h6 h7 f6 g7", "", Some(DoubleThree)),
            ("e8 g8 i8 k8", "", Some(DoubleFour)),
            ("e8 f8 i8 k8 l8", "", Some(DoubleFour)),
            ("d8 e8 f8 j8 k8 l8", "", Some(DoubleFour)),
            ("e8 f8 g8 i8 j8", "", Some(Overline)),
            ("d8 e8 f8 g8 h5 h6 h7 h9 h10", "", None),
            ("e8 g8 h6 h7", "", Some(DoubleThree)),
            ("e8 g8 h6 h7 f9 f10 f11", "", None),
            ("e8 g8 h6 h7 f9 f10 f11 f12", "", None),
            ("e8 g8 h6 h7 f9 f10 e9 d10", "", None),
        ];
        for (black, white, foul) in cases {
            assert_eq!(set_up(Rule::Renju, black, white).foul(cell("h8")), foul, "{black} / {white}");
        }
    }

    #[test]
    fn each_rule_has_its_own_five() {
        // Freestyle, standard, Renju, Caro, Caro with overlines.
        let cases = [
            ("a8 b8 c8 d8", "f8", [true, true, true, true, true]),
            ("b8 c8 d8 f8", "a8 g8", [true, true, true, false, false]),
            ("b8 c8 d8 f8", "a8 h8", [true, true, true, true, true]),
            ("b8 c8 d8 f8 g8", "a8 h8", [true, false, false, false, true]),
            ("b8 c8 d8", "", [false; 5]),
        ];
        for (black, white, expected) in cases {
            let wins =
                Rule::ALL.map(|rule| set_up(rule, black, white).winning_line(cell("e8"), Color::Black).is_some());
            assert_eq!(wins, expected, "{black} / {white}");
        }
    }

    #[test]
    fn white_wins_renju_with_an_overline() {
        let line = set_up(Rule::Renju, "", "b8 c8 d8 f8 g8").winning_line(cell("e8"), Color::White);
        assert_eq!(line.map(|line| line.len()), Some(6));
    }
}
