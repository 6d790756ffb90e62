//! The one front door: a position and limits in, progress and a result out.

mod estimate;
mod limits;
mod platform;
mod promise;
mod report;
mod resources;
mod saved_table;
mod skill;
mod survey;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use estimate::Estimate;
pub use limits::Limits;
pub(crate) use platform::Platform;
use promise::Promise;
pub use report::{Line, Report};
use resources::Resources;
use skill::Skill;
pub(crate) use survey::Survey;

use crate::board::{Board, Square};
use crate::eval::{Kernels, Score, Weights};
use crate::game::{Position, Rule, Size};
use crate::search::{Stage, Task, TimeManager, TranspositionTable, Tuning};
pub use crate::stop::Stop;
use crate::time::{Clock, Moment};

/// Why the engine could not do as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The board is full, or every free cell is excluded.
    #[error("there is no free cell to play on")]
    NoMove,
    /// A network file could not be used.
    #[error("cannot load the network {}: {cause}", path.display())]
    #[non_exhaustive]
    Network {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

/// A Gomoku and Renju player. It keeps what it learns from one search for the next.
pub struct Engine {
    platform: Platform,
    threads: usize,
    table_cap: usize,
    /// None for the built-in network of each rule.
    weights: Option<Weights>,
    kernels: Kernels,
    strength: u8,
    variety: Option<u64>,
    tuning: Tuning,
    promise: Option<Promise>,
    resources: Resources,
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const MAX_TABLE_BYTES: usize = 1 << if usize::BITS < 64 { 30 } else { 35 };
    pub(crate) const FULL_STRENGTH: u8 = skill::LEVELS.len() as u8 + 1;

    /// An engine at full strength on one thread.
    pub(crate) fn on(platform: Platform) -> Self {
        Self {
            platform,
            threads: 1,
            table_cap: 256 << 20,
            weights: None,
            kernels: Kernels::detect(),
            strength: Self::FULL_STRENGTH,
            variety: None,
            tuning: Tuning::default(),
            promise: None,
            resources: Resources::default(),
        }
    }

    /// Builds the rule's tables and lays out its network, which would otherwise cost the first search milliseconds.
    pub(crate) fn warm_up(rule: Rule) {
        Board::new(&Position::new(Size::default(), rule));
        Weights::built_in(rule);
    }

    pub(crate) fn clock(&self) -> Clock {
        self.platform.clock
    }

    /// Searches on this many threads, from 1 to 256; other counts are clamped.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Caps the transposition table, by default at 256 MB. A short search takes less, since fresh memory is slow to touch.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        self.table_cap = bytes.clamp(TranspositionTable::SMALLEST, Self::MAX_TABLE_BYTES);
    }

    /// The largest table that keeps a whole process with this many threads under `limit` bytes.
    pub(crate) fn table_bytes_within(limit: usize, threads: usize) -> usize {
        // The program with every rule's tables and network, and what the allocator keeps of threads that have ended;
        // and a thread's board, lists and stack on a full 32x32.
        let (program, thread) = (22 << 20, 4 << 20);
        limit.saturating_sub(program + thread * threads.clamp(1, Self::MAX_THREADS) + limit / 64)
    }

    /// Plays at a level from 1, which a beginner beats, to 8, full strength; others are clamped.
    /// A search for [`Limits::lines`] is analysis, and always at full strength.
    pub fn set_strength(&mut self, level: u8) {
        self.strength = level.clamp(1, Self::FULL_STRENGTH);
    }

    /// With a seed, chooses at random among moves that are nearly as good as the best.
    pub fn set_variety(&mut self, seed: Option<u64>) {
        self.variety = seed;
    }

    /// Searches with these values in place of the default parameters.
    pub(crate) fn set_tuning(&mut self, tuning: Tuning) {
        self.tuning = tuning;
    }

    /// Evaluates by patterns alone, with no network.
    pub(crate) fn use_patterns(&mut self) {
        self.set_weights(Weights::Patterns);
    }

    pub(crate) fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
    }

    pub(crate) fn use_portable_kernels(&mut self) {
        self.kernels = Kernels::PORTABLE;
        self.clear();
    }

    /// Forgets earlier searches, so that a node or depth limit on one thread repeats exactly.
    pub fn clear(&mut self) {
        self.resources.clear();
        self.promise = None;
    }

    /// The other root moves of the last search's last iteration, each with the most that it can score.
    pub(crate) fn take_alternatives(&mut self) -> Vec<(Square, Score)> {
        self.resources.take_alternatives()
    }

    /// Searches until a limit or `stop` ends it, calling `progress` on this thread after each iteration.
    ///
    /// It gives a free cell whenever there is one: when lost, past a five, and when only fouls are left.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let started = self.clock().now();
        let Some(skill) = Skill::of(self.strength, self.variety.is_some(), position).filter(|_| !limits.analysis)
        else {
            let report = self.search_fully(position, limits, stop, started, &mut |report| progress(&report))?;
            self.promise = Promise::made_by(&report, position);
            return Ok(report);
        };
        self.promise = None;
        let mut rng = Skill::rng(self.variety.unwrap_or_default(), position);
        let (seen, limits) = skill.view(position, limits, &mut rng);
        let report = self.search_fully(&seen, &limits, stop, started, &mut |report| progress(&skill.tell(report)))?;
        Ok(skill.choose(report, &mut rng))
    }

    fn search_fully(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        started: Moment,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, EngineError> {
        let (clock, parameters, stones) = (self.clock(), self.tuning.parameters(), position.stones().len());
        let stage = Stage { stones, moves_left: (position.stones_at_draw() - stones).div_ceil(2) };
        let promise = self.promise.take().filter(|_| limits.excluded.is_empty());
        let task = Task {
            parameters,
            time: TimeManager::plan(limits.times(), clock, limits.started.unwrap_or(started), stage, &parameters),
            depth: limits.depth,
            nodes: limits.nodes,
            soft_nodes: limits.soft_nodes,
            promised: promise.and_then(|promise| promise.owed_in(position)),
            lines: limits.lines,
            excluded: &limits.excluded,
            hints: &limits.hints,
            scores_forced_moves: limits.analysis,
            stop,
        };
        self.resources.fit_weights(self.weights.as_ref(), position.rule());
        // Threads first, since a larger table may need the room of those that go.
        self.resources.fit_threads(self.threads, self.kernels, self.platform);
        self.resources.fit_table(&task, self.table_cap);
        let report = |result| Report::new(result, clock.since(started));
        let result = self.resources.search(position, &task, &mut |result| progress(report(result)));
        result.map(report).ok_or(EngineError::NoMove)
    }
}
