//! The defender's side of a puzzle. Nothing is kept between calls: each takes all the moves since the puzzle's start.

use super::Puzzle;
use crate::analysis::AnalysisError;
use crate::analysis::analyst::{Analyst, Effort};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Foul, Outcome, Point, Position};
use crate::proof::{Attack, Kind};

/// The solver has the last word on a move in which the engine sees no win, so it gets longer.
const SOLVER_EFFORT: Effort = 8;
/// How much of an unforced line shows that an attack has run out.
const SHOWN_PLIES: usize = 3;

/// What comes of the attacker's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// It made five.
    Solved,
    /// The win is still there, and this is the longest defence.
    Defended(Point),
    /// The win is gone. The line begins with the defender's reply, and is empty after a foul.
    Refuted(Refutation, Vec<Point>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    Foul(Foul),
    /// The puzzle asks for a win by fours.
    NotAFour,
    /// The defender wins by force.
    Loses,
    /// Neither the engine nor the solver finds a win after the reply.
    Holds,
}

impl Puzzle {
    /// Judges the last of `moves`, which must be the attacker's. Any move that still wins is right.
    pub(crate) fn answer(
        &self,
        engine: &mut Engine,
        moves: &[Point],
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Answer, AnalysisError> {
        let (&point, earlier) = moves.split_last().ok_or(AnalysisError::NoMoves)?;
        let (before, after) = (self.after(earlier)?, self.after(moves)?);
        match before.outcome_of(point) {
            Some(Outcome::Five { .. }) => return Ok(Answer::Solved),
            Some(Outcome::Foul(foul)) => return Ok(Answer::Refuted(Refutation::Foul(foul), Vec::new())),
            Some(Outcome::FullBoard) => return Ok(Answer::Refuted(Refutation::Holds, Vec::new())),
            None => {}
        }
        let proven = self.proof_after(earlier).filter(|attack| attack.point == point);
        if let Some(&(defence, _)) = proven.and_then(|attack| attack.answers.first()) {
            return Ok(Answer::Defended(defence));
        }
        let mut analyst = Analyst::new(engine, limits, stop);
        let mut reply = analyst.best(&after, 1)?;
        if reply.eval.is_win() {
            return Ok(Answer::Refuted(Refutation::Loses, reply.line));
        }
        reply.line.truncate(SHOWN_PLIES);
        if self.fours_only && !after.free_points().any(|free| after.winning_line(free, before.to_move()).is_some()) {
            return Ok(Answer::Refuted(Refutation::NotAFour, vec![reply.line[0]]));
        }
        let defended = self.after(&[moves, &reply.line[..1]].concat())?;
        let still_wins = reply.eval.is_loss() && !self.fours_only || self.solve(&analyst, &defended)?.is_some();
        Ok(if still_wins { Answer::Defended(reply.line[0]) } else { Answer::Refuted(Refutation::Holds, reply.line) })
    }

    /// A win from the position after `moves`, with the attacker to move. Its first move is a hint.
    pub(crate) fn solution(
        &self,
        engine: &mut Engine,
        moves: &[Point],
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Option<Vec<Point>>, AnalysisError> {
        if let Some(attack) = self.proof_after(moves) {
            return Ok(Some(attack.main_line()));
        }
        let position = self.after(moves)?;
        let mut analyst = Analyst::new(engine, limits, stop);
        let best = analyst.best(&position, 1)?;
        match best.eval.is_win() && !self.fours_only {
            true => Ok(Some(best.line)),
            false => self.solve(&analyst, &position),
        }
    }

    fn after(&self, moves: &[Point]) -> Result<Position, AnalysisError> {
        let mut position = self.position.clone();
        moves.iter().try_for_each(|&point| position.play(point))?;
        Ok(position)
    }

    fn proof_after(&self, moves: &[Point]) -> Option<&Attack> {
        moves.chunks(2).try_fold(self.proof.as_ref()?, |attack, pair| {
            attack.answers.iter().find(|&&(defence, _)| pair == [attack.point, defence]).map(|(_, answer)| answer)
        })
    }

    fn solve(&self, analyst: &Analyst<'_>, position: &Position) -> Result<Option<Vec<Point>>, AnalysisError> {
        let kind = if self.fours_only { Kind::Vcf } else { Kind::Vct };
        Ok(analyst.solve(position, kind, SOLVER_EFFORT)?.map(|win| win.main_line()))
    }
}
