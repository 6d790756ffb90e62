//! The puzzle on the board.

use serde::Serialize;

use super::board::BoardView;
use crate::app::puzzles::{Flaw, Grade, Puzzles, Stage};
use crate::app::wire::{Cell, Side};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Puzzle"))]
pub(super) struct PuzzleView<'a> {
    board: BoardView,
    rule: &'static str,
    attacker: Side,
    by_fours: bool,
    /// The winner's moves against the longest defence.
    length: Option<usize>,
    difficulty: Option<&'static str>,
    source: Option<&'a str>,
    stage: Stage,
    flaw: Option<Flaw>,
    moves: usize,
    sequel: &'a [Cell],
    hint: Option<Cell>,
    grade: Option<Grade>,
    /// From 0.
    index: usize,
    count: usize,
    solved: usize,
    built_in: bool,
}

impl<'a> PuzzleView<'a> {
    pub(super) fn of(puzzles: &'a Puzzles) -> Self {
        let (puzzle, attempt, (position, outcome)) = (puzzles.puzzle(), &puzzles.attempt, puzzles.board());
        Self {
            board: BoardView::of(&position, &attempt.moves, outcome.as_ref()),
            rule: position.rule().name(),
            attacker: puzzle.position.to_move().into(),
            by_fours: puzzle.fours_only,
            length: puzzle.length,
            difficulty: puzzle.grade(),
            source: puzzle.source.as_deref(),
            flaw: attempt.flaw,
            stage: attempt.stage,
            moves: attempt.moves.len(),
            sequel: &attempt.sequel,
            hint: attempt.hint,
            grade: puzzles.grades().get(&puzzles.list[puzzles.index].0).copied(),
            index: puzzles.index,
            count: puzzles.list.len(),
            solved: puzzles.list.iter().filter(|(key, _)| puzzles.grades().contains_key(key)).count(),
            built_in: puzzles.file.is_none(),
        }
    }
}
