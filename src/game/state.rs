//! What a program may ask of a position: its stones, the legal moves, the fouls, and who has won.

use super::{Color, Foul, Outcome, Point, Position, Stone};

impl Position {
    /// The colour of the stone on a cell; none for an empty cell or one off the board.
    pub fn color_at(&self, point: Point) -> Option<Color> {
        if let Stone::Live(color) = self.at(point)? { Some(color) } else { None }
    }

    /// The stones, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (Point, Color)> {
        self.stones().iter().filter_map(|&(point, _)| Some((point, self.color_at(point)?)))
    }

    /// The foul that Black would commit on this cell, whoever is to move. Only Renju has any, and only on free cells.
    ///
    /// ```
    /// use fivefold::{Foul, Point, Position, Rule, Size};
    ///
    /// let size = Size::square(15)?;
    /// let mut position = Position::from_moves(size, Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a7")?;
    /// let centre = Point::parse("h8", size)?;
    /// assert_eq!(position.foul_at(centre), Some(Foul::DoubleThree));
    /// assert!(!position.legal_moves().contains(&centre));
    ///
    /// position.play(centre)?;
    /// assert_eq!(position.outcome(), Some(fivefold::Outcome::Foul(Foul::DoubleThree)));
    /// position.undo();
    /// assert_eq!((position.color_at(centre), position.outcome()), (None, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        self.is_free(point).then(|| self.foul(point))?
    }

    /// Every cell on which Black would commit a foul, row by row from the top.
    pub fn fouls(&self) -> Vec<(Point, Foul)> {
        self.free_points().filter_map(|point| Some((point, self.foul(point)?))).collect()
    }

    /// The free cells that are no foul for the side to move, row by row from the top. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Point> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        self.free_points().filter(|&point| self.is_legal(point, self.to_move())).collect()
    }

    /// How the game has ended: by a five that stands on the board, by a foul as the last move, or on a full board.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.standing_outcome() {
            five @ Some(Outcome::Five { .. }) => five,
            other => self.last_foul().map(Outcome::Foul).or(other),
        }
    }

    /// The five that stands on the board, or the draw of a full one. A foul shows only in the move that makes it.
    pub(crate) fn standing_outcome(&self) -> Option<Outcome> {
        let five = |(point, winner)| self.winning_line(point, winner).map(|line| Outcome::Five { winner, line });
        self.history().find_map(five).or_else(|| self.free_points().next().is_none().then_some(Outcome::FullBoard))
    }

    fn last_foul(&self) -> Option<Foul> {
        let (point, color) = self.history().next_back()?;
        if !self.rule().has_fouls(color) || self.to_move() == color {
            return None;
        }
        let mut before = self.clone();
        before.remove(point);
        before.foul(point)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;
    use crate::game::{Rule, Size};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_position_shows_the_outcome_that_its_last_move_had(
            rule in prop::sample::select(&Rule::ALL[..]),
            order in Just(Size::square(7).unwrap().points().collect::<Vec<_>>()).prop_shuffle(),
        ) {
            let mut position = Position::new(Size::square(7).unwrap(), rule);
            for point in order {
                let ending = position.outcome_of(point);
                prop_assert_eq!(position.legal_moves().contains(&point), !matches!(ending, Some(Outcome::Foul(_))));
                position.play(point).unwrap();
                let kind = |outcome: &Outcome| (std::mem::discriminant(outcome), outcome.winner());
                prop_assert_eq!(position.outcome().as_ref().map(kind), ending.as_ref().map(kind));
                if ending.is_some() {
                    prop_assert!(position.legal_moves().is_empty());
                    break;
                }
            }
        }
    }
}
