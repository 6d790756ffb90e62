//! Yixin-Board's tools for study: balance, defence, blocked moves and paths, and the hash table's file.

use std::io::Write;

use super::thinking::Telling;
use super::{Handled, Interruption, Session};
use crate::engine::{Limits, Survey};
use crate::game::{Point, Position};
use crate::protocol::brain::fallback::any_sound_move;
use crate::protocol::brain::jobs::{Answer, Question, TableRequest};
use crate::protocol::reply::Reply;

/// `blockpath except` blocks every cell but one, at some 500 paths a time.
const MAX_BLOCKED_PATHS: usize = 100_000;

impl<W: Write> Session<W> {
    /// Always gives a move: the board takes no stone until one comes.
    pub(super) fn answer_survey(&mut self, survey: Survey) -> Handled {
        let mut position = self.position()?;
        let limits = self.limits_for(&position, Some(1));
        let count = if matches!(survey, Survey::Balance { pair: true, .. }) { 2 } else { 1 };
        let telling = if survey == Survey::Defence { Telling::Defences } else { Telling::Plain };
        let mut moves =
            match self.think(Question::Survey(position.clone(), survey, limits.clone()), &limits, telling)? {
                Some(Answer::Move(report)) => {
                    self.show(&report, telling);
                    if survey == Survey::Defence {
                        self.keep_defences(&position, &report);
                    }
                    report.lines[0].moves.clone()
                }
                _ => Vec::from_iter(any_sound_move(&position, &limits.excluded)),
            };
        moves.truncate(count);
        if moves.is_empty() {
            return Err(Interruption::Refused("the board is full".into()));
        }
        moves.iter().try_for_each(|&point| position.play(point))?;
        self.position = Some(position);
        self.stop_clock();
        self.say(Reply::Moves(moves));
        Ok(())
    }

    pub(super) fn use_table(&mut self, request: TableRequest) -> Handled {
        // With a limit that is no time, there is no deadline, and the end of input does not cut the job short.
        match self.think(Question::Table(request, self.options.rule()), &Limits::default().nodes(1), Telling::Plain)? {
            Some(Answer::Table(outcome)) => self.say(outcome.map_or_else(Reply::Error, Reply::Message)),
            _ => self.say(Reply::Error("the hash table could not be reached".into())),
        }
        Ok(())
    }

    /// Changes the blocked paths. What a search finds under one set does not hold under another.
    pub(super) fn block_path(&mut self, path: Vec<Point>, is_blocked: bool) -> Handled {
        if is_blocked && self.blocked_paths.len() >= MAX_BLOCKED_PATHS {
            return Err(Interruption::Refused(format!("{MAX_BLOCKED_PATHS} paths are blocked already")));
        }
        let is_changed = if is_blocked { self.blocked_paths.insert(path) } else { self.blocked_paths.remove(&path) };
        self.options.hash_clears += u64::from(is_changed);
        Ok(())
    }

    pub(super) fn unblock_all_paths(&mut self) {
        self.options.hash_clears += u64::from(!std::mem::take(&mut self.blocked_paths).is_empty());
    }

    /// What is left of each blocked path that leads through this position.
    pub(super) fn blocked_lines(&self, position: &Position) -> impl Iterator<Item = &[Point]> {
        let played: Vec<_> = position.stones().iter().map(|&(point, _)| point).collect();
        self.blocked_paths.iter().filter_map(move |path| path.strip_prefix(&played[..])).filter(|line| !line.is_empty())
    }
}
