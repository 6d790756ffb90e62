//! The study: one line of the tree with the alternatives along it, which stays small however large the tree is.

use serde::Serialize;

use super::board::BoardView;
use super::book::BookView;
use crate::app::request::{NodeAddress, Shape};
use crate::app::study::{Best, Errand, LineReview, Remark, Solved, Study, Tree};
use crate::app::wire::{Cell, Side, cells, reason};
use crate::game::{Outcome, Point};
use crate::record::{GameResult, Manner, NodeId, Record};

/// As many as the largest board has cells.
const MAX_ALTERNATIVES: usize = 1024;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Study"))]
pub(super) struct StudyView<'a> {
    board: BoardView,
    rule: &'static str,
    black: Option<&'a str>,
    white: Option<&'a str>,
    /// This game's place in the file, from 0, and the number of games.
    game: (usize, usize),
    ending: Option<Ending>,
    /// What the record says of the main line's end.
    result: Option<Ending>,
    line: Vec<Fork>,
    depth: usize,
    node: NodeAddress,
    comment: String,
    labels: Vec<(Cell, &'a str)>,
    marks: Vec<(Cell, Shape)>,
    can_undo: bool,
    can_redo: bool,
    book: Option<BookView>,
    analysing: bool,
    search_depth: u32,
    nodes: u64,
    best: &'a [Best],
    excluded: Vec<Cell>,
    errand: Option<Errand>,
    solved: Option<&'a Solved>,
    review: Option<ReviewView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ending {
    winner: Option<Side>,
    reason: Option<&'static str>,
}

/// The alternatives at one depth, and which of them the line takes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Fork {
    taken: usize,
    options: Vec<Branch>,
}

/// A move, a pass (no cell), or a set-up (no colour).
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Branch {
    color: Option<Side>,
    cell: Option<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
struct ReviewView<'a> {
    moves: &'a [Remark],
    total: usize,
    /// The number of the reviewed move that is on the board.
    shown: Option<usize>,
}

impl<'a> StudyView<'a> {
    pub(super) fn of(study: &'a Study) -> Self {
        let tree @ Tree { record, place, line } = &study.tree;
        let outcome = tree.outcome();
        let moves: Vec<Point> = line[..=place.depth].iter().filter_map(|&node| record.move_at(node)?.point).collect();
        let shaped = |(point, name): (Point, &str)| {
            Some((point.into(), Shape::ALL.into_iter().find(|shape| shape.property() == name)?))
        };
        Self {
            board: BoardView::of(&tree.position(), &moves, outcome.as_ref()),
            rule: record.rule.name(),
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            game: (study.earlier.len(), study.earlier.len() + 1 + study.later.len()),
            ending: outcome.as_ref().map(Ending::of),
            result: record.result.map(Ending::stored),
            line: line.iter().zip(&place.turns).map(|(&parent, &taken)| Fork::of(record, parent, taken)).collect(),
            depth: place.depth,
            node: tree.address(),
            comment: record.whole_comment(tree.node()),
            labels: record.labels(tree.node()).map(|(point, text)| (point.into(), text)).collect(),
            marks: record.marks(tree.node()).filter_map(shaped).collect(),
            can_undo: study.history.can_undo(),
            can_redo: study.history.can_redo(),
            book: study.uses_book.then(|| BookView::of(&study.book, &tree.position())),
            analysing: study.analysing,
            search_depth: study.best.depth,
            nodes: study.best.nodes,
            best: &study.best.lines,
            excluded: cells(&study.excluded),
            errand: study.errand,
            solved: study.solved.as_ref(),
            review: study.review.as_ref().and_then(|review| ReviewView::of(review, tree)),
        }
    }
}

impl Ending {
    fn of(outcome: &Outcome) -> Self {
        Self { winner: outcome.winner().map(Side::from), reason: Some(reason(outcome)) }
    }

    fn stored(result: GameResult) -> Self {
        let reason = match result {
            GameResult::Win(_, Manner::Resignation) => Some("resigned"),
            GameResult::Win(_, Manner::Time) => Some("time"),
            GameResult::Win(_, Manner::Forfeit) => Some("forfeit"),
            _ => None,
        };
        Self { winner: result.winner().map(Side::from), reason }
    }
}

impl Fork {
    fn of(record: &Record, parent: NodeId, taken: usize) -> Self {
        let options = record.children(parent).take(MAX_ALTERNATIVES.max(taken + 1)).map(|child| {
            let played = record.move_at(child);
            Branch {
                color: played.map(|played| played.color.into()),
                cell: played.and_then(|played| played.point).map(Cell::from),
            }
        });
        Self { taken, options: options.collect() }
    }
}

impl<'a> ReviewView<'a> {
    fn of(review: &'a LineReview, tree: &Tree) -> Option<Self> {
        let shown = review.remark_at(tree).map(|remark| remark.number);
        review.turns.as_ref().map(|_| Self { moves: &review.moves, total: review.total, shown })
    }
}
