//! Reviews a game by minimax over its main line and the best other move at each turn.
//!
//! The move played is never searched where it was played: it takes its value from the verdict on the next move. So the
//! verdicts along a game cannot contradict each other.

use super::analyst::{Analyst, Effort, Scored};
use super::turns::{Turn, turns};
use super::{AnalysisError, Evaluation, Fault, Review, ReviewedMove, twins};
use crate::engine::{Engine, Limits, Stop};
use crate::game::Point;
use crate::record::Record;

/// Any better move gets the first search, and the others for as long as it makes the move played a fault.
const CHECKS: [Effort; 4] = [FIRST_LOOK, SECOND_LOOK, THIRD_LOOK, LAST_LOOK];
const FIRST_LOOK: Effort = 2;
const SECOND_LOOK: Effort = 4;
const THIRD_LOOK: Effort = 16;
/// Only for a move under this win rate: it is there that a long loss hides.
const LAST_LOOK: Effort = 64;
const DOUBTFUL: f64 = 0.3;
/// A move that gains less win rate than this, and proves nothing, is no better.
const LEAST_GAIN: f64 = 0.01;
/// When this many defences in a row have been refuted, the position is taken to be lost, though not proven so.
const MOST_CANDIDATES: u32 = 8;

/// [`review_from`] the end of the prescribed opening.
pub(crate) fn review(
    engine: &mut Engine,
    record: &Record,
    limits: &Limits,
    stop: &Stop,
    progress: impl FnMut(&Review),
) -> Result<Review, AnalysisError> {
    review_from(None, engine, record, limits, stop, progress)
}

/// Judges the main line from the move with this number, and calls `progress` after each move.
///
/// `limits` are for the first look at a position. It goes from the last move to the first, and may revise later verdicts
/// on the way. When stopped, it returns the moves that were judged in full.
pub(crate) fn review_from(
    first: Option<usize>,
    engine: &mut Engine,
    record: &Record,
    limits: &Limits,
    stop: &Stop,
    mut progress: impl FnMut(&Review),
) -> Result<Review, AnalysisError> {
    let turns = turns(record)?;
    let start = first.map_or(0, |number| number.saturating_sub(1));
    match turns.len() {
        0 => return Err(AnalysisError::NoMoves),
        moves if moves <= start => return Err(AnalysisError::EndsEarlier(moves)),
        _ => {}
    }
    let prescribed = if first.is_some() { 0 } else { record.prescribed_moves() };
    let mut analyst = Analyst::new(engine, limits, stop);
    analyst.reserve_table(&turns[start].before, LAST_LOOK);
    let studies = turns.iter().map(|_| TurnStudy::default()).collect();
    let mut reviewer = Reviewer { analyst, turns: &turns, prescribed, studies };
    let mut review = Review { moves: Vec::new(), total: turns.len() - start };
    for index in (start..turns.len()).rev() {
        match reviewer.judge(index, 1) {
            Err(AnalysisError::Stopped) => break,
            judged => judged?,
        };
        review.moves = reviewer.studies[index..].iter().filter_map(|study| study.verdict.clone()).collect();
        progress(&review);
    }
    Ok(review)
}

/// What has been learned of one turn.
#[derive(Default)]
struct TurnStudy {
    effort: Effort,
    verdict: Option<ReviewedMove>,
    /// The moves that have had a search of their own, and the longest of each.
    checked: Vec<(Scored, Effort)>,
}

struct Reviewer<'a> {
    analyst: Analyst<'a>,
    turns: &'a [Turn],
    prescribed: usize,
    studies: Vec<TurnStudy>,
}

/// The best of the moves that were not played.
enum Alternative {
    Found(Scored),
    /// Each that was tried loses, and not all were tried.
    Refuted,
    NoneLeft,
}

impl Reviewer<'_> {
    /// Gives the turn a verdict that rests on at least this effort, and returns its best move.
    fn judge(&mut self, index: usize, effort: Effort) -> Result<Scored, AnalysisError> {
        let study = &self.studies[index];
        let is_settled = |verdict: &&ReviewedMove| study.effort >= effort || verdict.best_eval.forced.is_some();
        if let Some(verdict) = study.verdict.as_ref().filter(is_settled) {
            return Ok(Scored { eval: verdict.best_eval, line: verdict.best_line.clone() });
        }
        let turn = &self.turns[index];
        let mut played = self.played(index, effort.div_ceil(2))?;
        let is_prescribed = index < self.prescribed;
        if is_prescribed && index + 1 < self.prescribed.min(self.turns.len()) {
            played.eval.forced = None;
        }
        let alternative = match is_prescribed || played.eval.forced == Some(1) {
            true => Alternative::NoneLeft,
            false => self.alternative(index, effort, &mut played)?,
        };
        let (best, fault) = match alternative {
            Alternative::Found(other) if gains(other.eval, played.eval) => {
                let fault = Fault::of(played.eval, other.eval);
                (other, fault)
            }
            // A line can't begin with a pass.
            Alternative::Found(other) if played.line.is_empty() => (Scored { eval: played.eval, ..other }, None),
            Alternative::Refuted if played.eval.is_loss() => {
                (Scored { eval: Evaluation::HOPELESS, ..played.clone() }, None)
            }
            _ => (played.clone(), None),
        };
        self.studies[index].effort = effort;
        self.studies[index].verdict = Some(ReviewedMove {
            number: index + 1,
            node: turn.node,
            played: turn.played,
            eval: played.eval,
            best_eval: best.eval,
            best_line: best.line.clone(),
            outcome: turn.outcome.clone(),
            is_prescribed,
            fault,
        });
        Ok(best)
    }

    fn played(&mut self, index: usize, effort: Effort) -> Result<Scored, AnalysisError> {
        let Turn { played, after, outcome, .. } = &self.turns[index];
        let is_answered = outcome.is_none() && self.turns.get(index + 1).is_some_and(|next| next.before == *after);
        match played.point {
            _ if is_answered => Ok(self.judge(index + 1, effort)?.reply_to(played.point)),
            Some(point) => self.check(index, point, effort),
            None => Ok(self.analyst.best(after, effort)?.reply_to(None)),
        }
    }

    /// Tries other moves, the best first, until one stands up to its checks. `played` is looked into on the way.
    fn alternative(&mut self, index: usize, effort: Effort, played: &mut Scored) -> Result<Alternative, AnalysisError> {
        let turn = &self.turns[index];
        for tried in 0..MOST_CANDIDATES {
            let lost = self.refuted(index);
            let known = lost.iter().map(|scored| scored.line[0]).chain(turn.played.point);
            let excluded = known.flat_map(|point| twins::images(&turn.before, point)).collect();
            // Each refutation shows that the position is deeper than it looked.
            let found = self.analyst.best_but(&turn.before, excluded, (effort << tried).min(THIRD_LOOK))?;
            let Some(found) = found.clone().filter(|found| !found.eval.is_loss()) else {
                *played = self.played(index, effort)?;
                let longest = lost.into_iter().chain(found).min_by_key(|scored| scored.eval.forced);
                return Ok(longest.map_or(Alternative::NoneLeft, Alternative::Found));
            };
            let checked = self.compare(index, found, played)?;
            if !checked.eval.is_loss() {
                return Ok(Alternative::Found(checked));
            }
        }
        let stand_in = self.refuted(index).pop().filter(|_| turn.played.point.is_none());
        Ok(stand_in
            .map_or(Alternative::Refuted, |lost| Alternative::Found(Scored { eval: Evaluation::HOPELESS, ..lost })))
    }

    /// Searches both moves for longer and longer, until the other is refuted or leaves nothing to complain of.
    fn compare(&mut self, index: usize, mut other: Scored, played: &mut Scored) -> Result<Scored, AnalysisError> {
        for effort in CHECKS {
            let is_fault = Fault::of(played.eval, other.eval).is_some();
            let is_due = effort == FIRST_LOOK || is_fault && (effort < LAST_LOOK || other.eval.win_rate < DOUBTFUL);
            if other.eval.is_loss() || !gains(other.eval, played.eval) || !is_due {
                break;
            }
            if other.eval.is_win() {
                *played = self.played(index, effort)?;
            } else {
                other = self.check(index, other.line[0], effort)?;
                *played = self.played(index, effort.min(SECOND_LOOK))?;
            }
        }
        Ok(other)
    }

    /// A search for one move alone, unless it has had as long a one.
    fn check(&mut self, index: usize, point: Point, effort: Effort) -> Result<Scored, AnalysisError> {
        let checked = &mut self.studies[index].checked;
        let known = checked.iter().find(|(scored, _)| scored.line[0] == point);
        if let Some((scored, _)) = known.filter(|(scored, spent)| *spent >= effort || scored.eval.forced.is_some()) {
            return Ok(scored.clone());
        }
        let scored = self.analyst.scrutinise(&self.turns[index].before, point, effort)?;
        checked.retain(|(earlier, _)| earlier.line[0] != point);
        checked.push((scored.clone(), effort));
        Ok(scored)
    }

    /// The other moves that are proven to lose.
    fn refuted(&self, index: usize) -> Vec<Scored> {
        let checked = self.studies[index].checked.iter().map(|(scored, _)| scored);
        let is_other = |scored: &Scored| Some(scored.line[0]) != self.turns[index].played.point;
        checked.filter(|scored| scored.eval.is_loss() && is_other(scored)).cloned().collect()
    }
}

fn gains(other: Evaluation, played: Evaluation) -> bool {
    let is_proven = other.forced.is_some() || played.forced.is_some();
    other.is_better_than(played) && (is_proven || other.win_rate - played.win_rate >= LEAST_GAIN)
}
