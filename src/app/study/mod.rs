//! Study: a tree of variations, and what the engine says of it.

mod book;
mod files;
mod history;
mod link;
mod query;
mod reading;
mod review;
#[cfg(test)]
mod tests;
mod tree;

use std::mem;

pub(super) use link::Link;
pub(super) use query::{Best, BestMoves, Remark, Solved, StudyFinding, StudyQuery};
pub(super) use reading::read_sgf;
pub(super) use review::LineReview;
pub(super) use tree::Tree;

use super::notice::Notice;
use super::request::{Draft, StudyRequest};
use super::wire::Diagram;
use crate::book::{Advice, Book};
use crate::game::{Point, Rule, Size};
use crate::record::{CodePage, NodeId, Record};
use files::Bookmark;
use history::History;
use review::SavedReview;
use tree::Edit;

pub(super) const MAX_COMMENT_CHARS: usize = 20_000;
pub(super) const MAX_LABEL_CHARS: usize = 8;

pub(super) struct Study {
    pub(super) tree: Tree,
    pub(super) history: History,
    /// Of the file that was opened, for a library that is saved again.
    code_page: CodePage,
    /// The file's other games.
    pub(super) earlier: Vec<Record>,
    pub(super) later: Vec<Record>,
    /// Changed since it was opened or exported as SGF, so the page asks before it replaces the study.
    pub(super) edited: bool,
    unsaved: bool,
    saved_bookmark: Bookmark,
    saved_review: Option<SavedReview>,
    /// Rises with every change that makes the running query out of date.
    pub(super) revision: u64,
    /// A query that takes the engine away from the live analysis.
    pub(super) errand: Option<Errand>,
    pub(super) book: Book,
    pub(super) uses_book: bool,
    /// What the book said before the running analysis.
    advice: Option<Advice>,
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

impl Default for Study {
    fn default() -> Self {
        Self {
            tree: Tree::new(Record::new(Size::default(), Rule::default())),
            history: History::default(),
            code_page: CodePage::Any,
            earlier: Vec::new(),
            later: Vec::new(),
            edited: false,
            unsaved: false,
            saved_bookmark: Bookmark::default(),
            saved_review: None,
            revision: 0,
            errand: None,
            book: Book::in_memory(),
            uses_book: true,
            advice: None,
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
        (self.history, self.code_page, self.review) = (History::default(), CodePage::Any, None);
        self.look_again();
    }

    fn turn_to(&mut self, game: usize) {
        let open = mem::replace(&mut self.tree.record, Record::new(Size::default(), Rule::default()));
        self.earlier.push(open);
        self.earlier.append(&mut self.later);
        self.later = self.earlier.split_off(game.min(self.earlier.len() - 1));
        self.tree = Tree::new(self.later.remove(0));
        self.history = History::default();
        self.look_again();
    }

    pub(super) fn serve(&mut self, request: StudyRequest) -> Result<(), Notice> {
        let (node, depth) = (self.tree.node(), self.tree.place.depth);
        match request {
            StudyRequest::Blank { rule, size } => self.open(vec![Record::new(size, rule)]),
            StudyRequest::Game(game) => self.turn_to(game),
            StudyRequest::Rule(rule) => self.rework(|tree| tree.record.rule = rule)?,
            StudyRequest::Play(cell) => self.play(cell.into())?,
            StudyRequest::Put(cell, side) => self.set_up(|tree| tree.put(cell.into(), side.map(Into::into)))?,
            StudyRequest::OtherSide => self.set_up(|tree| tree.hand_turn_to(tree.position().to_move().opponent()))?,
            StudyRequest::Go(depth) => self.tree.go_along(depth),
            StudyRequest::Step(steps) => self.tree.go_along(depth.saturating_add_signed(steps)),
            StudyRequest::Branch(depth, turn) => self.tree.branch(depth, turn),
            StudyRequest::GoReviewed(depth) => {
                self.tree.go(self.review.as_ref().and_then(|it| it.turns.as_ref()).ok_or(Notice::Lapsed)?, depth);
            }
            StudyRequest::TryBetter => self.try_better()?,
            StudyRequest::Promote => self.rework(|tree| tree.edit(Edit::Promote))?,
            StudyRequest::Prune => self.rework(|tree| tree.edit(Edit::Prune))?,
            StudyRequest::Comment(text) => self.comment(node, &text)?,
            StudyRequest::Label(cell, text) => self.edit(|tree| tree.label(cell.into(), &text))?,
            StudyRequest::Mark(cell, shape) => self.edit(|tree| tree.mark(cell.into(), shape))?,
            StudyRequest::Undo => self.travel(History::undo)?,
            StudyRequest::Redo => self.travel(History::redo)?,
            StudyRequest::Analyse(on) => {
                self.analysing = on;
                self.restart_analysis();
            }
            StudyRequest::ForgetMoves => self.forget_moves()?,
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

    /// Makes a change that can be undone. One that is refused, or changes nothing, is no step.
    fn edit(&mut self, change: impl FnOnce(&mut Tree) -> Result<(), Notice>) -> Result<(), Notice> {
        let before = self.tree.clone();
        if let Err(refusal) = change(&mut self.tree) {
            self.tree = before;
            return Err(refusal);
        }
        if self.tree.record != before.record {
            self.history.push(before);
            self.note_edit();
        }
        Ok(())
    }

    fn travel(&mut self, step: fn(&mut History, &mut Tree) -> bool) -> Result<(), Notice> {
        step(&mut self.history, &mut self.tree).then_some(()).ok_or(Notice::NothingToUndo)?;
        self.note_edit();
        self.look_again();
        Ok(())
    }

    /// Following a known move is no edit, and so spares the copy of a large tree.
    fn play(&mut self, point: Point) -> Result<(), Notice> {
        if self.tree.follow(point) { Ok(()) } else { self.edit(|tree| tree.play(point)) }
    }

    fn try_better(&mut self) -> Result<(), Notice> {
        let remark = self.review.as_ref().and_then(|review| review.remark_at(&self.tree));
        let better = remark.and_then(|remark| remark.better).ok_or(Notice::Lapsed)?;
        self.tree.go_along(self.tree.place.depth.saturating_sub(1));
        self.leave_position();
        self.play(better.into())
    }

    fn set_up(&mut self, change: impl FnOnce(&mut Tree) -> Result<(), Notice>) -> Result<(), Notice> {
        self.edit(change)?;
        self.look_again();
        Ok(())
    }

    fn rework(&mut self, change: impl FnOnce(&mut Tree)) -> Result<(), Notice> {
        self.set_up(|tree| {
            change(tree);
            Ok(())
        })
    }

    pub(super) fn take_draft(&mut self, draft: &Draft) -> Result<(), Notice> {
        self.comment(self.tree.node_at(&draft.node).ok_or(Notice::Lapsed)?, &draft.text)
    }

    fn comment(&mut self, node: NodeId, text: &str) -> Result<(), Notice> {
        let old = self.tree.record.whole_comment(node);
        // A longer one that came in a file may still be corrected.
        if text.chars().count() > MAX_COMMENT_CHARS.max(old.chars().count()) {
            return Err(Notice::Invalid(format!("a comment holds at most {MAX_COMMENT_CHARS} letters")));
        }
        if text != old {
            if self.history.typing_at != Some(node) {
                self.history.push(self.tree.clone());
                self.history.typing_at = Some(node);
            }
            self.tree.record.set_comment(node, text);
            self.note_edit();
        }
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
            Errand::Review => self.review = Some(LineReview::new(&self.tree)),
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

    /// After a change that may have altered the position, or moved or removed the reviewed line.
    fn look_again(&mut self) {
        self.review.iter_mut().for_each(|review| review.locate(&self.tree));
        if self.review.as_ref().is_none_or(|review| review.turns.is_none()) {
            self.errand = None;
        }
        self.leave_position();
    }

    pub(super) fn query(&mut self, lines: usize) -> Option<StudyQuery> {
        match self.errand {
            Some(Errand::Solve) => Some(StudyQuery::Solve(Diagram::of(&self.tree.position()))),
            Some(Errand::Review) => self.review.as_ref().map(LineReview::query),
            None if self.analysing && self.tree.outcome().is_none() => Some(self.analysis_query(lines)),
            None => None,
        }
    }

    pub(super) fn receive(&mut self, finding: StudyFinding) -> Result<(), Notice> {
        match finding {
            StudyFinding::Lines(found) => self.take_lines(found)?,
            StudyFinding::Judged { moves, total } => {
                let review = self.review.as_mut().ok_or(Notice::NotAllowed)?;
                (review.moves, review.total) = (moves, total);
            }
            StudyFinding::Solved(solved) => {
                self.halt();
                if let Solved::Win { line } = &solved {
                    let depth = self.tree.place.depth;
                    self.edit(|tree| line.iter().try_for_each(|&cell| tree.play(cell.into())))?;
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
