//! Growing a position's tree by drop-out expansion: the next position to be searched is the one whose line strays
//! least from the best play, with a small cost for each ply. All state is in the book, so any run resumes the last.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::entry::{Tag, ValueBound};
use super::error::{BookError, BookResult};
use super::key::BookKey;
use super::positions::{Book, BookMove};
use crate::analysis::excluding_twins;
use crate::engine::{Engine, Limits, Stop};
use crate::eval::Score;
use crate::game::{Point, Position};
use crate::shard::Shard;

/// In the search's points. Without it the best line alone would be followed to the end of the game.
const COST_PER_PLY: i32 = 40;
/// The walk starts again from the root, to see the new values, after this many searches or a quarter of its length.
const LEAST_SEARCHES_PER_WALK: usize = 8;
/// The tree is dealt out at the first ply that has this many lines for each shard.
const LINES_PER_SHARD: u64 = 4;

pub(crate) struct GrowthPlan {
    /// For each search; its `lines` is the number of moves to add to a position.
    pub(crate) limits: Limits,
    /// Searches in this run.
    pub(crate) positions: u64,
    /// Positions this far from the root are not searched.
    pub(crate) max_plies: usize,
    pub(crate) shard: Shard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GrowthEnd {
    Counted,
    Stopped,
    /// Every line is proven, too long or another shard's.
    Exhausted,
}

struct Growth<'a> {
    book: &'a mut Book,
    engine: &'a mut Engine,
    root: &'a Position,
    plan: &'a GrowthPlan,
    stop: &'a Stop,
    searched: u64,
    progress: &'a mut dyn FnMut(&[Point]),
}

impl Book {
    /// Commits after each search, and then tells `progress` the moves from the root to the position searched.
    pub(crate) fn grow(
        &mut self,
        engine: &mut Engine,
        root: &Position,
        plan: &GrowthPlan,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Point]),
    ) -> BookResult<GrowthEnd> {
        BookKey::of(root).ok_or(BookError::NoKey)?;
        let mut growth = Growth { book: self, engine, root, plan, stop, searched: 0, progress };
        loop {
            if let Some(end) = growth.walk()? {
                return Ok(end);
            }
        }
    }

    /// The moves that may yet be the best: with a value, and neither proven nor marked to be avoided.
    fn open_moves(&self, position: &Position) -> BookResult<Vec<(Point, Score)>> {
        let is_open = |known: &&BookMove| known.proven().is_none() && !is_avoided(known);
        let moves = self.distinct_moves(position)?;
        Ok(moves.iter().filter(is_open).filter_map(|known| Some((known.point, known.score()?))).collect())
    }

    /// Negamax: a position is worth what its best move is.
    fn take_best_move_value(&mut self, position: &Position) -> BookResult {
        let moves = self.moves(position)?;
        let Some(best) = moves.iter().find(|known| known.score().is_some() && !is_avoided(known)) else {
            return Ok(());
        };
        self.edit(position, |entry| {
            if let Some(score) = best.score().filter(|_| entry.proven().is_none() && best.proven().is_none()) {
                (entry.value, entry.bound) = (score.points(), ValueBound::Exact);
            }
        })
    }
}

fn is_avoided(known: &BookMove) -> bool {
    known.after.as_ref().is_some_and(|after| after.tag.lowercase() == Tag::AVOID)
}

impl Growth<'_> {
    /// Dijkstra's walk from the root, searching each position that needs it. None if another walk is due.
    fn walk(&mut self) -> BookResult<Option<GrowthEnd>> {
        let mut waiting = BinaryHeap::from([Reverse((0, Vec::new()))]);
        let (mut seen, mut searches) = (HashSet::new(), 0);
        while let Some(Reverse((cost, line))) = waiting.pop() {
            if self.stop.is_stopped() {
                return Ok(Some(GrowthEnd::Stopped));
            } else if self.searched >= self.plan.positions {
                return Ok(Some(GrowthEnd::Counted));
            } else if searches >= LEAST_SEARCHES_PER_WALK.max(seen.len() / 4) {
                return Ok(None);
            }
            let path = self.path(&line)?;
            let position = &path[line.len()];
            let key = BookKey::of(position).ok_or(BookError::NoKey)?;
            if !self.is_ours(&key, line.len()) || !seen.insert(key) || !self.is_undecided(&path)? {
                continue;
            }
            let is_grown = self.book.entry(position)?.is_some_and(|entry| entry.grown);
            let mut moves = self.book.open_moves(position)?;
            if !is_grown || moves.is_empty() {
                let revision = self.book.revision();
                self.search(&path)?;
                // A search that adds nothing, as when all that is left is marked, must not be repeated for ever.
                searches += usize::from(self.book.revision() != revision);
                if !self.stop.is_stopped() {
                    (self.progress)(&line);
                }
                moves = self.book.open_moves(position)?;
            }
            for &(point, score) in moves.iter().filter(|_| line.len() + 1 < self.plan.max_plies) {
                let cost = cost + COST_PER_PLY + (moves[0].1 - score);
                waiting.push(Reverse((cost, [&line[..], &[point]].concat())));
            }
        }
        Ok((searches == 0).then_some(if self.stop.is_stopped() { GrowthEnd::Stopped } else { GrowthEnd::Exhausted }))
    }

    /// A search that was stopped keeps its values, and is made again by the next run.
    fn search(&mut self, path: &[Position]) -> BookResult {
        let position = &path[path.len() - 1];
        let limits = self.plan.limits.clone().exclude(excluding_twins(position, &[]));
        let advice = self.book.advise(position, &limits)?;
        let report = self.engine.search(position, &advice.limits, self.stop, |_| {})?;
        self.searched += 1;
        let is_whole = !self.stop.is_stopped();
        self.book.transact(|book| {
            book.learn(position, &advice, &report)?;
            book.edit(position, |entry| entry.grown |= is_whole)?;
            path.iter().rev().try_for_each(|passed| book.take_best_move_value(passed))
        })
    }

    /// The root, and the position after each move.
    fn path(&self, line: &[Point]) -> BookResult<Vec<Position>> {
        let mut path = vec![self.root.clone()];
        for &point in line {
            let mut next = path[path.len() - 1].clone();
            next.play(point)?;
            path.push(next);
        }
        Ok(path)
    }

    fn is_undecided(&self, path: &[Position]) -> BookResult<bool> {
        for position in path {
            if self.book.entry(position)?.is_some_and(|entry| entry.proven().is_some()) {
                return Ok(false);
            }
        }
        Ok(path[path.len() - 1].free_points().next().is_some())
    }

    /// Every shard searches the first plies. The next is dealt out by key, so that shards agree with no word between them.
    fn is_ours(&self, key: &BookKey, plies: usize) -> bool {
        let width = self.plan.limits.lines.max(2) as u64;
        let dealt_ply = (self.plan.shard.count() * LINES_PER_SHARD - 1).ilog(width) as usize + 1;
        plies != dealt_ply || self.plan.shard.owns(crc32fast::hash(key.as_bytes()).into())
    }
}
