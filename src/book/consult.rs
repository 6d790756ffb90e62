//! The book around a search: what it says beforehand, and what it keeps afterwards.
//!
//! The two halves are apart, and [`Advice`] is plain data, so that a host may search on another thread.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::time::Duration;

use super::entry::{BookEntry, Proven, Tag, ValueBound};
use super::error::BookResult;
use super::key::{BookKey, covers_every_move};
use super::positions::{Book, BookMove};
use crate::engine::{Limits, Line, Report};
use crate::eval::Score;
use crate::game::{Point, Position, Stone};

/// The longest line that is read out of the book.
const MAX_LINE: usize = 8;
const MOST_DEFENCES_KEPT: usize = 40;
/// The positions below the root that are looked at for proofs to hand to the search.
const MOST_PROBED: usize = 24;

/// What the book says of a position before a search.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    /// The caller's limits, less the moves that need no search.
    pub(crate) limits: Limits,
    known: Vec<KnownLine>,
    at_once: Option<KnownLine>,
    /// Whether the caller, or a mark, kept a move from the search that might be the best.
    pub(crate) is_partial: bool,
}

#[derive(Clone, Debug)]
struct KnownLine {
    line: Line,
    depth: u32,
    is_proven: bool,
}

/// A search's report with the book's lines worked in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BookReport {
    pub(crate) report: Report,
    /// For each line, the book's depth if the line is the book's.
    pub(crate) book_depths: Vec<Option<u32>>,
}

impl Advice {
    /// The move to play with no search: one marked `!`, or a win of known length. Analysis always searches.
    pub(crate) fn move_at_once(&self) -> Option<BookReport> {
        self.at_once.clone().map(|KnownLine { line, depth, .. }| BookReport {
            report: Report { lines: vec![line], depth, nodes: 0, elapsed: Duration::ZERO },
            book_depths: vec![Some(depth)],
        })
    }

    /// Prefers the book's line for a move wherever that is proven or deeper, and the search has no proof.
    pub(crate) fn combine(&self, searched: &Report) -> BookReport {
        let mut lines: Vec<_> = searched.lines.iter().map(|line| (line.clone(), None)).collect();
        for known in self.known.iter().filter(|known| known.is_proven || known.depth > searched.depth) {
            let from_book = (known.line.clone(), Some(known.depth));
            match lines.iter_mut().find(|(line, _)| line.moves[0] == known.line.moves[0]) {
                Some(own) if own.0.forced.is_none() => *own = from_book,
                Some(own) if known.line.forced.is_some() && known.line.score.abs() > own.0.score.abs() => {
                    *own = from_book;
                }
                Some(_) => {}
                None => lines.push(from_book),
            }
        }
        lines.sort_by_key(|(line, _)| Reverse(line.score));
        lines.truncate(self.limits.lines.max(1));
        let (lines, book_depths) = lines.into_iter().unzip();
        BookReport { report: Report { lines, ..searched.clone() }, book_depths }
    }
}

impl Book {
    pub(crate) fn advise(&self, position: &Position, limits: &Limits) -> BookResult<Advice> {
        let mut moves = self.moves(position)?;
        moves.retain(|known| !limits.excluded.contains(&known.point));
        let has_tag = |known: &BookMove, tag| known.after.as_ref().is_some_and(|after| after.tag.lowercase() == tag);
        let is_lost = |known: &BookMove| matches!(known.proven(), Some(Proven::Loss(_)));
        let allowed = position.free_points().filter(|point| !limits.excluded.contains(point));
        let mut advice = Advice {
            limits: limits.clone(),
            known: Vec::new(),
            at_once: None,
            is_partial: !covers_every_move(position, allowed)
                || moves.iter().any(|m| has_tag(m, Tag::AVOID) && !is_lost(m)),
        };
        let spared = moves.iter().filter(|known| has_tag(known, Tag::AVOID) || is_lost(known));
        advice.limits.excluded.extend(spared.map(|known| known.point));
        let is_open = |point| !advice.limits.excluded.contains(&point) && position.is_legal(point, position.to_move());
        if !position.free_points().any(is_open) {
            advice.limits = limits.clone();
        }
        for known in moves.iter().filter(|known| known.score().is_some() && !has_tag(known, Tag::AVOID)) {
            let length = if advice.known.len() < limits.lines.max(1) { MAX_LINE } else { 1 };
            advice.known.push(self.known_line(position, known, length)?);
        }
        let marked = moves.iter().find(|known| has_tag(known, Tag::PLAY));
        let won = moves.first().filter(|best| matches!(best.proven(), Some(Proven::Win(Some(_)))));
        if let Some(chosen) = marked.or(won.filter(|best| !has_tag(best, Tag::AVOID))).filter(|_| !limits.analysis) {
            advice.at_once = Some(self.known_line(position, chosen, 1)?);
        }
        advice.limits.hints.known_results = self.proofs_near(position)?;
        Ok(advice)
    }

    /// Forced results two plies or more below the root, breadth first along the best moves.
    fn proofs_near(&self, root: &Position) -> BookResult<Vec<(Vec<Point>, Score)>> {
        let (mut waiting, mut proofs) = (VecDeque::from([(root.clone(), Vec::new())]), Vec::new());
        for _ in 0..MOST_PROBED {
            let Some((position, line)) = waiting.pop_front() else { break };
            for known in self.moves(&position)? {
                let line = [&line[..], &[known.point]].concat();
                match known.after.and_then(|after| after.proven()).map(Proven::score) {
                    Some(score) => proofs.extend((score.is_forced() && line.len() > 1).then_some((line, score))),
                    None => {
                        let mut after = position.clone();
                        after.play(known.point)?;
                        waiting.push_back((after, line));
                    }
                }
            }
        }
        Ok(proofs)
    }

    /// Keeps what a search that followed this advice has found, and backs its proofs up.
    pub(crate) fn learn(&mut self, position: &Position, advice: &Advice, searched: &Report) -> BookResult {
        if !is_worth_keeping(position) {
            return Ok(());
        }
        // The moves that were spared the search are proven lost, so a loss for the rest covers every defence.
        let best = advice.combine(searched).report.lines[0].as_score();
        let is_lost = searched.lines[0].as_score().is_loss() && best <= Proven::Loss(None).score();
        let found = match is_lost && !best.is_forced() {
            true => BookEntry::of_proof(Proven::Loss(None)),
            false => BookEntry::searched(best, searched.depth, ValueBound::Exact),
        };
        let is_covered = !advice.is_partial && (is_lost || !best.is_loss());
        if best.is_win() || is_covered && (searched.depth > 0 || is_lost) {
            self.add_path(position)?;
            self.keep(position, &found)?;
        }
        self.learn_lines(position, searched)
    }

    /// Of a search of every move it keeps the defences and the longest losses. The rest would only crowd the board.
    pub(crate) fn learn_defences(&mut self, position: &Position, survey: &Report) -> BookResult {
        if !is_worth_keeping(position) {
            return Ok(());
        }
        let best = survey.lines[0].as_score();
        if best.is_loss() && covers_every_move(position, survey.lines.iter().map(|line| line.moves[0])) {
            self.add_path(position)?;
            self.keep(position, &BookEntry::searched(best, survey.depth, ValueBound::Exact))?;
        }
        let lines = survey.lines.iter().take(MOST_DEFENCES_KEPT).cloned().collect();
        // Each move's search began after it.
        self.learn_lines(position, &Report { lines, depth: survey.depth + survey.depth.min(1), ..survey.clone() })
    }

    /// Keeps each line's worth for the position after its first move, and nothing for the position itself.
    fn learn_lines(&mut self, position: &Position, searched: &Report) -> BookResult {
        self.add_path(position)?;
        for line in searched.lines.iter().filter(|line| searched.depth > 0 || line.forced.is_some()) {
            if position.is_legal(line.moves[0], position.to_move()) {
                let mut after = position.clone();
                after.play(line.moves[0])?;
                let score = -line.as_score().delayed(-1);
                self.keep(&after, &BookEntry::searched(score, searched.depth.saturating_sub(1), ValueBound::Exact))?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, position: &Position, found: &BookEntry) -> BookResult {
        if self.edit(position, |entry| entry.take_value(found))? { self.back_up(position) } else { Ok(()) }
    }

    /// The move, then the book's best for each side for as long as it has a score.
    fn best_line(&self, position: &Position, first: Point, length: usize) -> BookResult<Vec<Point>> {
        let (mut position, mut moves) = (position.clone(), vec![first]);
        while moves.len() < length {
            position.play(moves[moves.len() - 1])?;
            let Some(best) = self.moves(&position)?.into_iter().find(|known| known.score().is_some()) else { break };
            moves.push(best.point);
        }
        Ok(moves)
    }

    fn known_line(&self, position: &Position, known: &BookMove, length: usize) -> BookResult<KnownLine> {
        let line = Line::new(self.best_line(position, known.point, length)?, known.score().unwrap_or(Score::DRAW));
        Ok(KnownLine { line, depth: known.depth().unwrap_or(0), is_proven: known.proven().is_some() })
    }
}

/// The engine plays on past a five, and what it finds there would overturn the proof of that five.
fn is_worth_keeping(position: &Position) -> bool {
    let is_in_five = |&(point, stone): &(Point, Stone)| match stone {
        Stone::Live(color) => position.winning_line(point, color).is_some(),
        Stone::Dead => false,
    };
    BookKey::of(position).is_some() && !position.stones().iter().any(is_in_five)
}
