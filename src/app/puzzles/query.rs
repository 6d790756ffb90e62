//! The engine's answer to an attack, or a hint.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::puzzles::{Answer, Puzzle, Refutation};
use crate::app::wire::{Cell, as_text, cells};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Point, Rule};
use crate::record::{self, Hints};

/// The solver gets several times as long. Along a puzzle's own proof nothing is searched.
const ANSWER_TIME: Duration = Duration::from_millis(300);
const HINT_TIME: Duration = Duration::from_secs(1);

/// After the attacker's move it asks for the answer, and before it for a hint.
#[derive(Serialize, Deserialize)]
pub(crate) struct PuzzleQuery {
    #[serde(with = "as_text")]
    pub(in crate::app) rule: Rule,
    sgf: String,
    fours_only: bool,
    moves: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PuzzleFinding {
    Defended(Cell),
    /// The line begins with the defence.
    Refuted(Flaw, Vec<Cell>),
    Hint(Option<Cell>),
}

/// Why an attack has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Flaw {
    NotAFour,
    Loses,
    Holds,
}

impl PuzzleQuery {
    pub(super) fn new(puzzle: &Puzzle, moves: &[Point]) -> Self {
        let sgf = record::write_sgf(&puzzle.to_record());
        Self { rule: puzzle.position.rule(), sgf, fours_only: puzzle.fours_only, moves: cells(moves) }
    }

    /// None if it was stopped, or is not of an attack that goes on.
    pub(in crate::app) fn run(self, engine: &mut Engine, stop: &Stop) -> Option<PuzzleFinding> {
        let reading = record::read_pasted(&self.sgf, Hints { rule: Some(self.rule), ..Hints::default() }).ok()?;
        let mut puzzle = Puzzle::from_record(&reading.records[0], 1).ok()?;
        puzzle.fours_only = self.fours_only;
        let moves: Vec<Point> = self.moves.into_iter().map(Point::from).collect();
        if moves.len().is_multiple_of(2) {
            let line = puzzle.solution(engine, &moves, &Limits::default().turn_time(HINT_TIME), stop).ok()?;
            return Some(PuzzleFinding::Hint(line.and_then(|line| line.first().copied()).map(Cell::from)));
        }
        let (flaw, line) = match puzzle.answer(engine, &moves, &Limits::default().turn_time(ANSWER_TIME), stop).ok()? {
            Answer::Defended(point) => return Some(PuzzleFinding::Defended(point.into())),
            Answer::Refuted(Refutation::NotAFour, line) => (Flaw::NotAFour, line),
            Answer::Refuted(Refutation::Loses, line) => (Flaw::Loses, line),
            Answer::Refuted(Refutation::Holds, line) => (Flaw::Holds, line),
            Answer::Solved | Answer::Refuted(Refutation::Foul(_), _) => return None,
        };
        Some(PuzzleFinding::Refuted(flaw, cells(&line)))
    }
}
