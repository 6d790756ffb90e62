//! What a search has found.

use std::time::Duration;

use crate::board::Square;
use crate::eval::Score;
use crate::game::Point;
use crate::search::SearchResult;

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The best moves, best first. Never empty.
    pub lines: Vec<Line>,
    /// The last iteration that counts; 0 for a move that needed no search.
    pub depth: u32,
    /// Positions entered, over all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

impl Report {
    pub(super) fn new(result: SearchResult, elapsed: Duration) -> Self {
        let points = |squares: Vec<Square>| squares.into_iter().map(Square::point).collect();
        let lines = result.lines.into_iter().map(|(squares, score)| Line::new(points(squares), score));
        Self { lines: lines.collect(), depth: result.depth, nodes: result.nodes, elapsed }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// A first move, the play expected after it, and its worth to the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Both sides' moves in turn. Never empty.
    pub moves: Vec<Point>,
    /// The expected result from 0 to 1, a draw counting half.
    pub win_rate: f64,
    /// Plies to the five when it is forced: positive for a win, negative for a loss.
    pub forced: Option<i32>,
    /// The search's own score, in which 200 multiplies the odds of winning by e.
    pub(crate) score: i32,
}

impl Line {
    pub(crate) fn new(moves: Vec<Point>, score: Score) -> Self {
        Self { moves, win_rate: score.win_rate(), forced: score.forced_plies(), score: score.points().into() }
    }

    pub(crate) fn as_score(&self) -> Score {
        Score::from_points(self.score as i16)
    }

    /// Keeps the first move, and of the score no more than an estimate.
    pub(super) fn make_tentative(&mut self) {
        *self = Self::new(vec![self.moves[0]], Score::estimate(self.score).clamp(-Score::HOPELESS, Score::HOPELESS));
    }
}
