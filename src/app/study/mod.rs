//! Study: a tree of variations, and what the engine says of it.

mod files;
mod link;
mod query;
#[cfg(test)]
mod tests;
mod tree;

use std::mem;

pub(super) use files::read_sgf;
pub(super) use link::Link;
pub(super) use query::{Best, BestMoves, Remark, Solved, StudyFinding, StudyQuery};
pub(super) use tree::Tree;

use super::notice::Notice;
use super::request::StudyRequest;
use super::wire::{Diagram, cells};
use crate::game::{Point, Rule, Size};
use crate::record::{self, Record};
use files::Bookmark;
use tree::Edit;

pub(super) const MAX_COMMENT_CHARS: usize = 20_000;

pub(super) struct Study {
    pub(super) tree: Tree,
    /// The file's other games.
    pub(super) earlier: Vec<Record>,
    pub(super) later: Vec<Record>,
    /// Changed since it was opened or exported as SGF, so the page asks before it replaces the study.
    pub(super) edited: bool,
    unsaved: bool,
    saved_bookmark: Bookmark,
    /// Rises with every change that makes the running query out of date.
    pub(super) revision: u64,
    /// A query that takes the engine away from the live analysis.
    pub(super) errand: Option<Errand>,
    pub(super) analysing: bool,
    pub(super) best: BestMoves,
    pub(super) excluded: Vec<Point>,
    pub(super) solved: Option<Solved>,
    pub(super) review: Option<LineReview>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Errand {
    Solve,
    Review,
}

pub(super) struct LineReview {
    /// The line that is reviewed.
    pub(super) turns: Vec<usize>,
    pub(super) moves: Vec<Remark>,
    /// How many moves it will hold.
    pub(super) total: usize,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            tree: Tree::new(Record::new(Size::default(), Rule::default())),
            earlier: Vec::new(),
            later: Vec::new(),
            edited: false,
            unsaved: false,
            saved_bookmark: Bookmark::default(),
            revision: 0,
            errand: None,
            analysing: false,
            best: BestMoves::default(),
            excluded: Vec::new(),
            solved: None,
            review: None,
        }
    }
}

impl Study {
    /// Replaces the study with these games, of which there is at least one.
    pub(super) fn open(&mut self, mut records: Vec<Record>) {
        // The study is saved as SGF, which leaves out a rule that was only assumed.
        records.iter_mut().for_each(|record| record.rule_assumed = false);
        self.tree = Tree::new(records.remove(0));
        (self.earlier, self.later, self.edited, self.unsaved) = (Vec::new(), records, false, true);
        self.forget_findings();
    }

    fn turn_to(&mut self, game: usize) {
        let open = mem::replace(&mut self.tree.record, Record::new(Size::default(), Rule::default()));
        self.earlier.push(open);
        self.earlier.append(&mut self.later);
        self.later = self.earlier.split_off(game.min(self.earlier.len() - 1));
        self.tree = Tree::new(self.later.remove(0));
        self.forget_findings();
    }

    pub(super) fn serve(&mut self, request: StudyRequest) -> Result<(), Notice> {
        let (node, depth) = (self.tree.node(), self.tree.place.depth);
        match request {
            StudyRequest::Blank { rule, size } => self.open(vec![Record::new(size, rule)]),
            StudyRequest::Game(game) => self.turn_to(game),
            StudyRequest::Rule(rule) => self.rework(|tree| tree.record.rule = rule),
            StudyRequest::Play(cell) => self.play(cell.into())?,
            StudyRequest::Put(cell, side) => self.set_up(|tree| tree.put(cell.into(), side.map(Into::into)))?,
            StudyRequest::OtherSide => self.set_up(|tree| tree.hand_turn_to(tree.position().to_move().opponent()))?,
            StudyRequest::Go(depth) => self.tree.go_along(depth),
            StudyRequest::Step(steps) => self.tree.go_along(depth.saturating_add_signed(steps)),
            StudyRequest::Branch(depth, turn) => self.tree.branch(depth, turn),
            StudyRequest::GoReviewed(depth) => {
                self.tree.go(&self.review.as_ref().ok_or(Notice::NotAllowed)?.turns, depth)
            }
            StudyRequest::Promote => self.rework(|tree| tree.edit(Edit::Promote)),
            StudyRequest::Prune => self.rework(|tree| tree.edit(Edit::Prune)),
            StudyRequest::Comment(text) => return self.comment(&text),
            StudyRequest::Analyse(on) => {
                self.analysing = on;
                self.restart_analysis();
            }
            StudyRequest::Exclude(cell) => self.exclude(cell.into())?,
            StudyRequest::Solve => self.send_on(Errand::Solve)?,
            StudyRequest::Review => self.send_on(Errand::Review)?,
            StudyRequest::Halt => self.halt(),
        }
        if self.tree.node() != node {
            self.leave_position();
        }
        Ok(())
    }

    fn play(&mut self, point: Point) -> Result<(), Notice> {
        if self.tree.play(point)? {
            self.note_edit();
        }
        Ok(())
    }

    fn set_up(&mut self, change: impl FnOnce(&mut Tree) -> Result<(), Notice>) -> Result<(), Notice> {
        change(&mut self.tree)?;
        self.note_edit();
        self.leave_position();
        Ok(())
    }

    /// A change after which no finding can be trusted.
    fn rework(&mut self, change: impl FnOnce(&mut Tree)) {
        change(&mut self.tree);
        self.note_edit();
        self.forget_findings();
    }

    fn comment(&mut self, text: &str) -> Result<(), Notice> {
        if text.chars().count() > MAX_COMMENT_CHARS {
            return Err(Notice::Invalid(format!("a comment holds at most {MAX_COMMENT_CHARS} letters")));
        }
        self.tree.edit(Edit::Comment(text));
        self.note_edit();
        Ok(())
    }

    fn exclude(&mut self, point: Point) -> Result<(), Notice> {
        self.tree.position().play(point)?;
        match self.excluded.iter().position(|&excluded| excluded == point) {
            Some(index) => drop(self.excluded.remove(index)),
            None => self.excluded.push(point),
        }
        self.restart_analysis();
        Ok(())
    }

    fn send_on(&mut self, errand: Errand) -> Result<(), Notice> {
        match errand {
            Errand::Solve if self.tree.outcome().is_some() => return Err(Notice::GameOver),
            Errand::Solve => {}
            Errand::Review => {
                self.review = Some(LineReview { turns: self.tree.place.turns.clone(), moves: Vec::new(), total: 0 });
            }
        }
        (self.errand, self.solved, self.revision) = (Some(errand), None, self.revision + 1);
        Ok(())
    }

    fn halt(&mut self) {
        self.review.take_if(|review| review.moves.is_empty());
        (self.errand, self.revision) = (None, self.revision + 1);
    }

    pub(super) fn restart_analysis(&mut self) {
        self.best = BestMoves::default();
        self.revision += u64::from(self.errand.is_none());
    }

    fn note_edit(&mut self) {
        (self.edited, self.unsaved) = (true, true);
    }

    /// A review goes on while the board moves; all else was about the position left.
    fn leave_position(&mut self) {
        self.errand.take_if(|errand| *errand == Errand::Solve);
        (self.excluded, self.solved) = (Vec::new(), None);
        self.restart_analysis();
    }

    fn forget_findings(&mut self) {
        (self.errand, self.review) = (None, None);
        self.leave_position();
    }

    pub(super) fn query(&self, lines: usize) -> Option<StudyQuery> {
        let position = || Diagram::of(&self.tree.position());
        match self.errand {
            Some(Errand::Solve) => Some(StudyQuery::Solve(position())),
            Some(Errand::Review) => {
                let line = self.tree.bare_line(&self.review.as_ref()?.turns);
                Some(StudyQuery::Review { rule: line.rule, sgf: record::write_sgf(&line) })
            }
            None if self.analysing && self.tree.outcome().is_none() => {
                Some(StudyQuery::Analyse { position: position(), lines, excluded: cells(&self.excluded) })
            }
            None => None,
        }
    }

    pub(super) fn receive(&mut self, finding: StudyFinding) -> Result<(), Notice> {
        match finding {
            StudyFinding::Lines(best) => self.best = best,
            StudyFinding::Judged { moves, total } => {
                let review = self.review.as_mut().ok_or(Notice::NotAllowed)?;
                (review.moves, review.total) = (moves, total);
            }
            StudyFinding::Solved(solved) => {
                self.halt();
                if let Solved::Win { line } = &solved {
                    let depth = self.tree.place.depth;
                    line.iter().try_for_each(|&cell| self.play(cell.into()))?;
                    self.tree.go_along(depth);
                }
                self.solved = Some(solved);
            }
            StudyFinding::Done(failure) => {
                self.halt();
                failure.map_or(Ok(()), |cause| Err(Notice::Invalid(cause)))?;
            }
        }
        Ok(())
    }

    /// Ends all searching, since the same query would fail again.
    pub(super) fn engine_failed(&mut self) -> Notice {
        self.analysing = false;
        self.halt();
        Notice::EngineFailed
    }

    pub(super) fn link(&self) -> Link {
        Link::new(&self.tree.bare_line(&self.tree.place.turns), self.tree.place.depth)
    }
}
