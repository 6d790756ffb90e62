//! Finds the puzzles in a game.

use std::ops::RangeInclusive;

use super::prove::prove;
use super::{Puzzle, id_of};
use crate::analysis::AnalysisError;
use crate::analysis::analyst::{Analyst, Effort, Scored};
use crate::analysis::turns::turns;
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Point, Position};
use crate::record::Record;

/// For the claims that a win is the quickest, that no other move does as well, and that the game's move missed it.
const CHECK: Effort = 8;
/// Another move with a better win rate than this may well win too.
const NO_WIN_IN_SIGHT: f64 = 0.8;

/// Which wins make puzzles.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    /// The winner's moves, through to the five.
    pub(crate) lengths: RangeInclusive<usize>,
    /// No other first move wins at all. Otherwise, none wins as quickly.
    pub(crate) only_win: bool,
}

/// The earliest puzzle of each winning attack, and each win that was missed. `name` goes into their sources.
pub(crate) fn find_puzzles(
    engine: &mut Engine,
    record: &Record,
    name: &str,
    wanted: &Wanted,
    limits: &Limits,
    stop: &Stop,
) -> Result<Vec<Puzzle>, AnalysisError> {
    let (moments, mut analyst) = (moments(record)?, Analyst::new(engine, limits, stop));
    let Some((first, _)) = moments.first() else { return Ok(Vec::new()) };
    analyst.reserve_table(first, CHECK);
    // From the end, so that the table carries each win back to where it begins.
    let best: Result<Vec<_>, _> = moments.iter().rev().map(|(position, _)| analyst.best(position, 1)).collect();
    let mut puzzles = Vec::new();
    // For each side, the first move of the last puzzle of the attack that it is in.
    let mut posed: [Option<Point>; 2] = [None; 2];
    for (index, ((position, played), best)) in moments.iter().zip(best?.into_iter().rev()).enumerate() {
        let posed = &mut posed[position.to_move() as usize];
        if !best.eval.is_win() {
            *posed = None;
            continue;
        }
        let missed = missed_by(&mut analyst, position, *played, &best)?;
        if posed.is_some_and(|point| missed.is_none() || point == best.line[0]) {
            continue;
        }
        let Some((length, point)) = one_best_move(&mut analyst, position, wanted)? else { continue };
        let Some(proof) = prove(&mut analyst, position, point)? else { continue };
        *posed = Some(point);
        puzzles.push(Puzzle {
            id: id_of(position),
            position: position.clone(),
            fours_only: false,
            length: Some(length),
            missed: missed.filter(|&played| played != point),
            source: Some(if moments.len() > 1 { format!("{name}, move {}", index + 1) } else { name.to_owned() }),
            proof: Some(proof),
        });
    }
    Ok(puzzles)
}

/// Each position of the main line, with the stone that was played there. A game that was resigned has a last one.
fn moments(record: &Record) -> Result<Vec<(Position, Option<Point>)>, AnalysisError> {
    let (turns, end) = (turns(record)?, record.position_at(record.end())?);
    let is_open = turns.last().is_none_or(|last| last.outcome.is_none()) && end.standing_outcome().is_none();
    let played = turns.into_iter().map(|turn| (turn.before, turn.played.point));
    Ok(played.chain(is_open.then_some((end, None))).collect())
}

/// The move played, if no win is found after it.
fn missed_by(
    analyst: &mut Analyst<'_>,
    position: &Position,
    played: Option<Point>,
    best: &Scored,
) -> Result<Option<Point>, AnalysisError> {
    let Some(played) = played.filter(|&played| played != best.line[0]) else { return Ok(None) };
    Ok((!analyst.score(position, played, CHECK)?.eval.is_win()).then_some(played))
}

/// The win's length and first move, if it is one that is wanted.
fn one_best_move(
    analyst: &mut Analyst<'_>,
    position: &Position,
    wanted: &Wanted,
) -> Result<Option<(usize, Point)>, AnalysisError> {
    // To block a four takes no thought.
    let mover = position.to_move();
    let has_four = |color| position.free_points().any(|point| position.winning_line(point, color).is_some());
    if has_four(mover.opponent()) && !has_four(mover) {
        return Ok(None);
    }
    let mut found = None;
    // Most positions fail the first look, which saves the second.
    for effort in [1, CHECK] {
        let best = analyst.quickest(position, effort)?;
        let Some(plies @ 1..) = best.eval.forced else { return Ok(None) };
        let length = plies.unsigned_abs().div_ceil(2) as usize;
        if length < *wanted.lengths.start() || effort == CHECK && length > *wanted.lengths.end() {
            return Ok(None);
        }
        let is_rival = |other: Scored| match wanted.only_win {
            true => other.eval.win_rate > NO_WIN_IN_SIGHT,
            false => !best.eval.is_better_than(other.eval),
        };
        if analyst.best_but(position, vec![best.line[0]], effort)?.is_some_and(is_rival) {
            return Ok(None);
        }
        found = Some((length, best.line[0]));
    }
    Ok(found)
}
