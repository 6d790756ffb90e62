//! Balance and defence: searches that want a true score for many moves, where alpha-beta gives one for the best alone.
//!
//! Each candidate gets a search of its own, in rounds of growing depth.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Engine, EngineError, Limits, Line, Report};
use crate::eval::Score;
use crate::game::{Outcome, Point, Position};
use crate::stop::Stop;

const PLIES_PER_ROUND: usize = 2;
const LAST_DEPTH: u32 = 99;
/// A survey has no plan for a whole game, so it takes this share of the game's clock.
const GAME_TIME_DIVISOR: u32 = 10;
/// Each round of a balance search looks at this share of what the last one did, down to the least number.
const NARROWING: usize = 3;
const LEAST_CANDIDATES: usize = 6;
/// How far from the stones a balancing move, and each move of a pair, may lie.
const REACH: [u8; 2] = [4, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Survey {
    /// The move, or the move and its reply, after which the side now to move stands nearest this score.
    Balance { pair: bool, target: Score },
    /// Every legal move, best first, so that those that lose come last.
    Defence,
}

struct Candidate {
    /// The moves that make it, then the play expected after them.
    line: Vec<Point>,
    length: usize,
    /// For the side to move at the root.
    score: Option<Score>,
    /// Of its last search; the most there is if the result is certain.
    depth: u32,
}

impl Engine {
    /// As [`Engine::search`], with lines in the survey's order. A balance gives `limits.lines` of them.
    pub(crate) fn survey(
        &mut self,
        position: &Position,
        survey: Survey,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let mut candidates = survey.candidates(position, &limits.excluded);
        if candidates.is_empty() {
            return self.search(position, &limits.clone().lines(1), stop, progress);
        }
        let (clock, started) = (self.clock(), self.clock().now());
        let time = limits.turn_time.into_iter().chain(limits.game_time.map(|left| left / GAME_TIME_DIVISOR)).min();
        let each = Limits { turn_time: time, started: limits.started.or(Some(started)), ..Limits::default() }.lines(1);
        let mut report = Report { lines: Vec::new(), depth: 0, nodes: 0, elapsed: Duration::ZERO };
        let mut width = candidates.len();
        let last_depth = limits.depth.unwrap_or(LAST_DEPTH).clamp(1, LAST_DEPTH);
        for depth in (1..last_depth).step_by(PLIES_PER_ROUND).chain([last_depth]) {
            let mut is_whole = true;
            for candidate in candidates.iter_mut().take(width).filter(|candidate| candidate.depth < depth) {
                let nodes = limits.nodes.map(|most| most.saturating_sub(report.nodes));
                is_whole = is_whole && nodes != Some(0) && !stop.is_stopped() && {
                    let limits = Limits { nodes, ..each.clone() }.depth(depth);
                    report.nodes += candidate.search(self, position, &limits, stop)?;
                    candidate.depth >= depth
                };
            }
            report.depth = if is_whole { depth } else { report.depth };
            report.lines = survey.rank(&mut candidates, report.depth, limits.lines);
            report.elapsed = clock.since(started);
            if !is_whole {
                break;
            }
            progress(&report);
            if candidates.iter().all(|candidate| candidate.depth == u32::MAX) {
                break;
            }
            if survey != Survey::Defence {
                width = (width / NARROWING).max(LEAST_CANDIDATES).max(limits.lines);
            }
        }
        Ok(report)
    }
}

impl Survey {
    fn candidates(self, position: &Position, excluded: &[Point]) -> Vec<Candidate> {
        let candidate = |line: Vec<Point>| Candidate { length: line.len(), line, score: None, depth: 0 };
        let Self::Balance { pair, .. } = self else {
            let legal = nearest_first(position).filter(|&point| position.is_legal(point, position.to_move()));
            return legal.filter(|point| !excluded.contains(point)).map(|point| candidate(vec![point])).collect();
        };
        let quiet_moves = |position: &Position| -> Vec<Point> {
            let near =
                nearest_first(position).take_while(|&point| distance(position, point) <= REACH[usize::from(pair)]);
            near.filter(|&point| position.outcome_of(point).is_none()).collect()
        };
        let firsts = quiet_moves(position).into_iter().filter(|point| !excluded.contains(point));
        if !pair {
            return firsts.map(|point| candidate(vec![point])).collect();
        }
        let replies = |first| quiet_moves(&after(position, &[first])).into_iter().map(move |reply| vec![first, reply]);
        firsts.flat_map(replies).map(candidate).collect()
    }

    /// Sorts the candidates for the next round, and gives the lines to report. A balance reports only scores of
    /// `depth`, since among many shallow ones some would be near the target by chance.
    fn rank(self, candidates: &mut [Candidate], depth: u32, count: usize) -> Vec<Line> {
        let line = |candidate: &Candidate| Line::new(candidate.line.clone(), candidate.score.unwrap_or_default());
        let Self::Balance { target, .. } = self else {
            candidates
                .sort_by_key(|candidate| Reverse((!candidate.score.is_some_and(Score::is_loss), candidate.score)));
            return candidates.iter().map(line).collect();
        };
        candidates.sort_by_key(|candidate| candidate.score.map_or(i32::MAX, |score| (score - target).abs()));
        candidates.iter().filter(|candidate| candidate.depth >= depth).take(count.max(1)).map(line).collect()
    }
}

impl Candidate {
    /// Takes the result unless the search was cut short, and returns the nodes spent.
    fn search(
        &mut self,
        engine: &mut Engine,
        root: &Position,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<u64, EngineError> {
        if let Some(outcome) = root.outcome_of(self.line[0]) {
            let score = if outcome == Outcome::FullBoard { Score::DRAW } else { Score::win_in(1) };
            (self.score, self.depth) = (Some(score), u32::MAX);
            return Ok(1);
        }
        let position = after(root, &self.line[..self.length]);
        let report = engine.search(&position, limits, stop, |_| {})?;
        let (best, room) = (&report.lines[0], position.free_points().count());
        let is_certain = best.forced.is_some() || report.depth as usize > room;
        if is_certain || Some(report.depth) >= limits.depth {
            let score = best.as_score().delayed(self.length as i32);
            self.score = Some(if self.length % 2 == 1 { -score } else { score });
            self.depth = if is_certain { u32::MAX } else { report.depth };
            self.line.splice(self.length.., best.moves.iter().copied());
        }
        Ok(report.nodes.max(1))
    }
}

fn after(position: &Position, moves: &[Point]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&point| position.play(point).expect("candidates are free cells"));
    position
}

/// From the nearest stone, or on an empty board from the centre.
fn distance(position: &Position, point: Point) -> u8 {
    let to_stones = position.stones().iter().map(|&(stone, _)| stone.distance(point));
    to_stones.min().unwrap_or_else(|| point.distance(position.size().centre()))
}

/// The likeliest moves come first, in case time runs out in the first round.
fn nearest_first(position: &Position) -> impl Iterator<Item = Point> {
    let mut points: Vec<_> = position.free_points().collect();
    points.sort_by_cached_key(|&point| distance(position, point));
    points.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{cell, played};

    fn survey(position: &Position, survey: Survey, limits: &Limits) -> Report {
        Engine::new().survey(position, survey, limits, &Stop::new(), |_| {}).unwrap()
    }

    #[test]
    fn only_the_two_ends_of_an_open_three_defend() {
        let report = survey(&played(Rule::Freestyle, "g8 a1 h8 a15 i8"), Survey::Defence, &Limits::default().depth(1));
        let mut defences: Vec<_> = report.lines.iter().filter(|line| line.forced.is_none()).collect();
        defences.sort_by_key(|line| line.moves[0]);
        assert_eq!(defences.iter().map(|line| line.moves[0]).collect::<Vec<_>>(), [cell("f8"), cell("j8")]);
        assert_eq!((report.lines.len(), report.lines[2].forced.map(i32::signum)), (220, Some(-1)));
    }

    #[test]
    fn a_balance_comes_near_its_target_for_the_side_to_move() {
        let position = played(Rule::Renju, "h8 h9");
        for (pair, points) in [(false, 0), (false, -120), (true, 150)] {
            let goal = Survey::Balance { pair, target: Score::estimate(points) };
            let line = survey(&position, goal, &Limits::default().depth(1)).lines.swap_remove(0);
            let (length, limits) = (1 + usize::from(pair), Limits::default().depth(1).lines(1));
            let fresh = Engine::new().search(&after(&position, &line.moves[..length]), &limits, &Stop::new(), |_| {});
            let fresh = fresh.unwrap().lines[0].score * if pair { 1 } else { -1 };
            assert!((line.score - points).abs() < 60 && (fresh - points).abs() < 100, "{points}: {line:?}, {fresh}");
        }
    }

    #[test]
    fn a_stopped_survey_still_gives_its_moves() {
        let (position, stop) = (played(Rule::Renju, "h8"), Stop::new());
        stop.stop();
        let goal = Survey::Balance { pair: true, target: Score::DRAW };
        let report = Engine::new().survey(&position, goal, &Limits::default(), &stop, |_| {}).unwrap();
        assert_eq!(after(&position, &report.lines[0].moves).stones().len(), 3);
    }
}
