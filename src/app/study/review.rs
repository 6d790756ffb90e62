//! The review of one line. It is tied to the line's moves, so it outlasts any edit that leaves them in the tree.

use serde::{Deserialize, Serialize};

use super::query::{Remark, StudyQuery};
use super::reading::read_sgf;
use super::tree::Tree;
use crate::app::notice::Notice;
use crate::record::{self, Record};

pub(in crate::app) struct LineReview {
    line: Record,
    /// The way to the line, while the tree has it.
    pub(in crate::app) turns: Option<Vec<usize>>,
    pub(in crate::app) moves: Vec<Remark>,
    /// How many moves it will hold.
    pub(in crate::app) total: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedReview {
    sgf: String,
    moves: Vec<Remark>,
    total: usize,
    /// It was neither finished nor stopped.
    pub(super) running: bool,
}

impl LineReview {
    /// Of the current line, with nothing judged yet.
    pub(super) fn new(tree: &Tree) -> Self {
        let turns = tree.place.turns.clone();
        // With its move times and rule, which say how much of the opening was prescribed.
        let line = tree.record.line_to(tree.line[turns.len()]);
        Self { line, turns: Some(turns), moves: Vec::new(), total: 0 }
    }

    pub(super) fn query(&self) -> StudyQuery {
        StudyQuery::Review { rule: self.line.rule, sgf: record::write_sgf(&self.line) }
    }

    pub(super) fn locate(&mut self, tree: &Tree) {
        self.turns = tree.turns_of(&self.line);
    }

    /// What it says of the move on the board.
    pub(in crate::app) fn remark_at(&self, tree: &Tree) -> Option<&Remark> {
        let on_the_line = self.turns.as_ref()?.starts_with(&tree.place.turns[..tree.place.depth]);
        self.moves.iter().find(|remark| on_the_line && remark.depth == tree.place.depth)
    }

    pub(super) fn saved(&self, running: bool) -> SavedReview {
        SavedReview { sgf: record::write_sgf(&self.line), moves: self.moves.clone(), total: self.total, running }
    }

    pub(super) fn open(saved: &SavedReview) -> Result<Self, Notice> {
        let line = read_sgf(&saved.sgf)?.swap_remove(0);
        Ok(Self { line, turns: None, moves: saved.moves.clone(), total: saved.total })
    }
}
