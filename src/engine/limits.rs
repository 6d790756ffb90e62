//! What a caller allows a search.

use std::time::Duration;

use crate::game::Point;
use crate::search::{Hints, TimeLimits};
use crate::time::Moment;

/// When a search ends and what it looks at. The default searches until it is stopped or the result is proven.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) turn_time: Option<Duration>,
    pub(crate) game_time: Option<Duration>,
    pub(crate) increment: Duration,
    /// What the game clock began with; zero if that is not known.
    pub(crate) whole_game_time: Duration,
    /// When the clock began to run, if before the call.
    pub(crate) started: Option<Moment>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// The search ends with the iteration that passes this many nodes, or that finds a forced result.
    pub(crate) soft_nodes: Option<u64>,
    pub(crate) lines: usize,
    pub(crate) excluded: Vec<Point>,
    pub(crate) hints: Hints,
    pub(crate) analysis: bool,
}

impl Limits {
    pub(crate) fn times(&self) -> TimeLimits {
        let Self { turn_time: turn, game_time: game, increment, whole_game_time: whole_game, .. } = *self;
        TimeLimits { turn, game, increment, whole_game }
    }

    /// The move arrives within this time; the engine keeps its own reserve for lag. Zero means at once.
    #[must_use]
    pub fn turn_time(self, time: Duration) -> Self {
        Self { turn_time: Some(time), ..self }
    }

    /// The time left for the rest of the game, and what each later move adds to it.
    #[must_use]
    pub fn game_time(self, left: Duration, increment: Duration) -> Self {
        Self { game_time: Some(left), increment, ..self }
    }

    /// The deepest iteration.
    #[must_use]
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// About this many nodes, over all threads.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Finds the best `count` moves, and scores even a forced move, which play would answer at once.
    #[must_use]
    pub fn lines(self, count: usize) -> Self {
        Self { lines: count, analysis: true, ..self }
    }

    /// Leaves these first moves out.
    #[must_use]
    pub fn exclude(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { excluded: points.into_iter().collect(), ..self }
    }
}
