//! A review or a position's lines, written into the game's own tree, for SGF.

use std::iter::successors;

use super::evaluation::percent;
use super::{Evaluation, Fault, Review, ReviewedMove};
use crate::engine::Report;
use crate::game::{Color, Point};
use crate::record::{NodeId, Record, RecordError};

const WIN_RATE: &str = "black's win rate: ";
const BETTER: &str = "better: ";
/// How the lines of [`Review::remark`] begin, but for those that name a fault.
const REMARKS: [&str; 7] = [
    "finds a forced ",
    "allows a forced ",
    "no defence was found ",
    "black wins with five",
    "white wins with five",
    "white wins by black's ",
    "a draw on a full board",
];
/// How the line that follows the two sides' faults in [`Review::summary`] begins.
const SUMMARY_ENDS: [&str; 2] = ["first forced win: ", "no forced win was found"];

impl Review {
    /// The record with a comment on each move, and the better line as a variation beside each fault.
    /// These take the place of an earlier review's.
    pub(crate) fn annotate(&self, record: &Record) -> Record {
        let mut annotated = record.clone();
        // The review holds under this rule only, so the file must name it.
        annotated.rule_assumed = false;
        erase_summary(&mut annotated);
        annotated.add_comment(Record::ROOT, self.summary(record).trim_end());
        let mut old_lines = Vec::new();
        for (index, reviewed) in self.moves.iter().enumerate() {
            if erase_verdict(&mut annotated, reviewed.node) {
                let siblings = successors(record.next_sibling(reviewed.node), |&node| record.next_sibling(node));
                old_lines.extend(siblings.filter(|&node| is_untouched_better_line(record, node)));
            }
            annotated.add_comment(reviewed.node, &format!("{WIN_RATE}{}", percent(reviewed.black_win_rate())));
            if let Some(remark) = self.remark(index, record.size) {
                annotated.add_comment(reviewed.node, &remark);
            }
            if let Some(fault) = reviewed.fault() {
                mark(&mut annotated, reviewed.node, fault);
                add_better_line(&mut annotated, reviewed, &old_lines);
            }
        }
        annotated.without(&old_lines)
    }
}

/// The game as far as this node, and then each line as a variation whose first move is labelled with its rank.
pub(crate) fn lines_as_tree(record: &Record, node: NodeId, report: Option<&Report>) -> Result<Record, RecordError> {
    let mover = record.position_at(node)?.to_move();
    let mut tree = record.line_to(node);
    tree.rule_assumed = false;
    let (Some(report), end) = (report, tree.end()) else { return Ok(tree) };
    tree.result = None;
    tree.retain_properties(end, |name, _| name != "LB");
    for (rank, line) in (1..).zip(&report.lines) {
        tree.add_property(end, "LB", &Record::label(line.moves[0], &format!("{rank}")));
        let first = add_line(&mut tree, end, mover, &line.moves);
        tree.add_comment(first, &format!("{mover}: {}, at depth {}", Evaluation::of(line), report.depth));
    }
    Ok(tree)
}

/// Gives the node of the first move.
fn add_line(record: &mut Record, parent: NodeId, mover: Color, line: &[Point]) -> NodeId {
    let first = record.add_move(parent, mover, line[0]);
    let colors = [mover.opponent(), mover].into_iter().cycle();
    line[1..].iter().zip(colors).fold(first, |node, (&point, color)| record.add_move(node, color, point));
    first
}

fn judgement(fault: Fault) -> (&'static str, &'static str) {
    match fault {
        Fault::Inaccuracy => ("DO", ""),
        Fault::Mistake => ("BM", "1"),
        Fault::Blunder | Fault::MissedWin => ("BM", "2"),
    }
}

/// SGF allows a move one judgement, so one that the file has already stays.
fn mark(record: &mut Record, node: NodeId, fault: Fault) {
    if ["BM", "DO", "IT", "TE"].iter().all(|name| record.property(node, name).is_none()) {
        let (name, value) = judgement(fault);
        record.add_property(node, name, value);
    }
}

/// An earlier review's line that the user has built on stays, and is not given twice.
fn add_better_line(record: &mut Record, reviewed: &ReviewedMove, old_lines: &[NodeId]) {
    let parent = record.parent(reviewed.node).unwrap_or(Record::ROOT);
    let is_kept = |node: NodeId| {
        let is_same = record.move_at(node).is_some_and(|played| played.point == Some(reviewed.best_line[0]));
        is_same && record.whole_comment(node).starts_with(BETTER) && !old_lines.contains(&node)
    };
    if record.children(parent).any(is_kept) {
        return;
    }
    let first = add_line(record, parent, reviewed.played.color, &reviewed.best_line);
    for (point, color) in record.set_up(reviewed.node).to_vec() {
        record.add_set_up(first, point, color);
    }
    record.add_comment(first, &format!("{BETTER}{}", reviewed.best_eval));
}

fn is_untouched_better_line(record: &Record, first: NodeId) -> bool {
    let comment = record.whole_comment(first);
    let is_bare =
        |node| record.children(node).count() < 2 && record.properties(node).count() == usize::from(node == first);
    comment.starts_with(BETTER)
        && !comment.contains('\n')
        && successors(Some(first), |&node| record.children(node).next()).all(is_bare)
}

/// Takes an earlier review's words and judgement from a move, and leaves the user's. Tells whether there were any.
fn erase_verdict(record: &mut Record, node: NodeId) -> bool {
    let comment = record.whole_comment(node);
    let (mut kept, mut lines, mut was_reviewed) = (Vec::new(), comment.lines().peekable(), false);
    let fault_in = |line: &str| Fault::ALL.into_iter().find(|fault| line.starts_with(&format!("{} (", fault.name())));
    while let Some(line) = lines.next() {
        if !(line.starts_with(WIN_RATE) && line.ends_with('%')) {
            kept.push(line);
            continue;
        }
        was_reviewed = true;
        let remark =
            lines.next_if(|next| fault_in(next).is_some() || REMARKS.iter().any(|start| next.starts_with(start)));
        if let Some(fault) = remark.and_then(fault_in) {
            record.retain_properties(node, |name, value| (name, value) != judgement(fault));
        }
    }
    if was_reviewed {
        record.set_comment(node, &kept.join("\n"));
    }
    was_reviewed
}

fn erase_summary(record: &mut Record) {
    let comment = record.whole_comment(Record::ROOT);
    let mut lines: Vec<_> = comment.lines().collect();
    let is_summary = |three: &[&str]| {
        three[0].starts_with("black")
            && three[1].starts_with("white")
            && SUMMARY_ENDS.iter().any(|start| three[2].starts_with(start))
    };
    while let Some(start) = lines.windows(3).position(is_summary) {
        let was_stopped = lines.get(start + 3).is_some_and(|line| line.starts_with("stopped early: "));
        lines.drain(start..start + 3 + usize::from(was_stopped));
        record.set_comment(Record::ROOT, &lines.join("\n"));
    }
}
