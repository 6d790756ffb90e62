//! The review of a game.

use super::{Error, Record};
use crate::analysis::{self, Fault, ReviewedMove};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Color, Point};

/// One move, judged. The win rates are its maker's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveReview {
    /// From 1.
    pub number: usize,
    /// Who made it.
    pub color: Color,
    /// None for a pass.
    pub point: Option<Point>,
    /// After this move.
    pub win_rate: f64,
    /// After the best move.
    pub best_win_rate: f64,
    /// The best move and the play expected after it. It begins with this move unless a better one was found.
    pub best_line: Vec<Point>,
    /// What was wrong with it.
    pub fault: Option<Fault>,
}

impl MoveReview {
    fn new(reviewed: &ReviewedMove) -> Self {
        Self {
            number: reviewed.number,
            color: reviewed.played.color,
            point: reviewed.played.point,
            win_rate: reviewed.eval.win_rate,
            best_win_rate: reviewed.best_eval.win_rate,
            best_line: reviewed.best_line.clone(),
            fault: reviewed.fault(),
        }
    }
}

impl Engine {
    /// Judges each move of the main line by a search within `limits`, and gives them in the order of play.
    ///
    /// It works from the last move to the first, calling `progress` after each. It checks a fault again with longer
    /// searches, which may revise what `progress` was told. When stopped, it gives the moves so far.
    ///
    /// ```
    /// use fivefold::{Engine, Fault, Limits, Position, Record, Rule, Size, Stop};
    ///
    /// let game = Position::from_moves(Size::default(), Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8 a5 b2")?;
    /// let moves = Engine::new().review(&Record::from(&game), &Limits::default().nodes(300), &Stop::new(), |_| {})?;
    /// assert_eq!(moves[8].best_line[0].name(game.size()), "l8");
    /// assert_eq!(moves[8].fault, Some(Fault::MissedWin));
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    pub fn review(
        &mut self,
        record: &Record,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&MoveReview),
    ) -> Result<Vec<MoveReview>, Error> {
        let mut told = 0;
        let review = analysis::review(self, &record.0, limits, stop, |review| {
            let new = &review.moves[..review.moves.len().saturating_sub(told)];
            new.iter().rev().for_each(|reviewed| progress(&MoveReview::new(reviewed)));
            told += new.len();
        });
        Ok(review.map_err(Error::record)?.moves.iter().map(MoveReview::new).collect())
    }
}
