//! The time manager: a hard limit that ends a search, and a soft one that keeps a new iteration from starting.
//! Every reserve that the engine keeps is here.

use std::time::Duration;

use super::Parameters;
use crate::board::Square;
use crate::eval::Score;
use crate::time::{Clock, Moment};

/// Covers the pipe, a 15.6 ms timer tick and a 4 ms time slice lost to another process.
const LEAST_LAG: Duration = Duration::from_millis(21);
const MOST_LAG: Duration = Duration::from_millis(250);
/// A manager charges for the pipe, its polling and waking us, even when a move is played at once. Each move to come
/// has the least cost set aside, and a share of a long clock, up to a tick of Windows' timer more.
const LEAST_COST_OF_A_MOVE: Duration = Duration::from_millis(2);
const MOST_COST_OF_A_MOVE: Duration = Duration::from_millis(18);
const SHARES_OF_THE_CLOCK: u32 = 10_000;
/// Never planned for. A long game runs the clock down to this, and must then outlast a busy machine's delays.
const LAST_OF_THE_CLOCK: Duration = Duration::from_millis(120);
/// Gomocup's judge charges the launch to the first move. It also freezes the brain meanwhile, so the launch cannot be
/// timed from inside: the first move sets aside half its time for it, up to this much.
const LONGEST_LAUNCH: Duration = Duration::from_millis(250);
/// Ending another thread can cost a time slice, which a search shorter than this cannot spare.
const SHORTEST_FOR_THREADS: Duration = Duration::from_millis(8);

/// The times that a caller gave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeLimits {
    pub(crate) turn: Option<Duration>,
    pub(crate) game: Option<Duration>,
    pub(crate) increment: Duration,
    /// What the game clock began with; zero if that is not known.
    pub(crate) whole_game: Duration,
}

impl TimeLimits {
    /// What a manager may have charged already, before a brain's first move.
    pub(crate) fn launch_reserve(&self) -> Duration {
        self.turn.into_iter().chain(self.game).min().map_or(Duration::ZERO, |time| LONGEST_LAUNCH.min(time / 2))
    }

    /// The most that a move may think under the turn limit alone.
    pub(crate) fn usable_turn(&self) -> Option<Duration> {
        self.turn.map(less_lag)
    }

    /// The game time that is free for thinking, if the clock is to last this many moves.
    fn usable_game(&self, moves_left: u32) -> Option<Duration> {
        let cost = (LEAST_COST_OF_A_MOVE + self.whole_game / SHARES_OF_THE_CLOCK).min(MOST_COST_OF_A_MOVE);
        let reserve =
            LAST_OF_THE_CLOCK.saturating_sub(self.increment) + cost.saturating_sub(self.increment) * moves_left;
        self.game.map(|game| less_lag(game).saturating_sub(reserve))
    }
}

fn less_lag(time: Duration) -> Duration {
    time.saturating_sub((LEAST_LAG + time / 25).min(MOST_LAG))
}

/// How far a game has come.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) stones: usize,
    /// The most moves that the mover may yet have to make.
    pub(crate) moves_left: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeManager {
    clock: Clock,
    started: Moment,
    hard: Duration,
    /// None when time not used now is lost.
    soft: Option<Duration>,
}

impl TimeManager {
    /// None if no time was given. Most games are decided early, and one that has lasted is likely to last longer, so
    /// the share of the clock that a move gets falls as the board fills.
    pub(crate) fn plan(
        limits: TimeLimits,
        clock: Clock,
        started: Moment,
        stage: Stage,
        parameters: &Parameters,
    ) -> Option<Self> {
        let (turn, moves_left) = (limits.usable_turn(), stage.moves_left.max(1) as u32);
        let Some(usable) = limits.usable_game(moves_left) else {
            return turn.map(|hard| Self { clock, started, hard, soft: None });
        };
        let growth = parameters.time_moves_per_100_stones as f64 * stage.stones as f64 / 100.0;
        let moves_to_go = (f64::from(parameters.time_moves_to_go) + growth).min(moves_left.into());
        let share = (usable / (16.0 * moves_to_go) as u32).saturating_mul(16).saturating_add(limits.increment);
        let longest = (share / 10).saturating_mul(parameters.time_longest_share as u32);
        let hard = longest.min(usable / 2).min(turn.unwrap_or(Duration::MAX));
        Some(Self { clock, started, hard, soft: turn.is_none_or(|turn| share / 2 < turn).then_some(share) })
    }

    /// The longest that the search may run.
    pub(crate) fn longest(&self) -> Duration {
        self.hard
    }

    pub(super) fn is_out(&self) -> bool {
        self.clock.since(self.started) >= self.hard
    }

    pub(super) fn is_worth_threads(&self) -> bool {
        self.hard >= SHORTEST_FOR_THREADS
    }

    pub(super) fn has_barely_begun(&self) -> bool {
        self.clock.since(self.started) < self.soft.map_or(self.hard, |soft| soft.min(self.hard)) / 4
    }

    /// `instability` is 1 for an ordinary move, less for an obvious one and more for a doubtful one.
    pub(super) fn has_time_to_deepen(&self, instability: f64) -> bool {
        // The next iteration will run past the moment at which it is allowed to start.
        self.soft
            .is_none_or(|soft| self.clock.since(self.started).as_secs_f64() < 0.7 * instability * soft.as_secs_f64())
    }
}

/// What the iterations so far say about how settled the best move is.
#[derive(Default)]
pub(super) struct Stability {
    best: Option<(Square, Score)>,
    /// The changes of the best move, the older ones counting less.
    changes: f64,
}

impl Stability {
    /// Returns the instability: more when the score falls, when the best move changes, and when `effort`, its share of
    /// the nodes, is small.
    pub(super) fn record(&mut self, square: Square, score: Score, effort: f64, parameters: &Parameters) -> f64 {
        let percent = |value: i32| f64::from(value) / 100.0;
        let (last_square, last_score) = self.best.replace((square, score)).unwrap_or((square, score));
        self.changes = 0.6 * self.changes + f64::from(last_square != square);
        let fall = (1.0 + f64::from(last_score - score) / f64::from(parameters.time_fall)).clamp(0.85, 1.6);
        fall * (0.85 + percent(parameters.time_per_change) * self.changes)
            * (0.6 + percent(parameters.time_per_effort_elsewhere) * (1.0 - effort))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STOPPED: Clock = Clock(|| Moment::ORIGIN);

    fn plan(limits: TimeLimits, played: usize) -> TimeManager {
        let stage = Stage { stones: 2 * played, moves_left: 200 - played };
        TimeManager::plan(limits, STOPPED, Moment::ORIGIN, stage, &Parameters::default()).unwrap()
    }

    fn limits(turn: u64, game: u64) -> TimeLimits {
        let [turn, game] = [turn, game].map(Duration::from_millis);
        TimeLimits { turn: Some(turn), game: Some(game), whole_game: game, ..TimeLimits::default() }
    }

    #[test]
    fn the_clock_outlasts_a_full_board_even_if_every_move_takes_its_longest() {
        for (turn, game, overhead) in
            [(30, 1_000, 2), (1_000, 5_000, 2), (5_000, 120_000, 14), (300_000, 1_000_000, 18)]
        {
            let (limits, mut left) = (limits(turn, game), Duration::from_millis(game));
            for played in 0..200 {
                let longest = plan(TimeLimits { game: Some(left), ..limits }, played).longest();
                assert!(longest + LEAST_LAG <= Duration::from_millis(turn));
                left = left.checked_sub(longest + Duration::from_millis(overhead)).expect("time to be left");
            }
            assert!(left >= LAST_OF_THE_CLOCK, "{left:?} of {game}");
        }
    }

    #[test]
    fn half_of_a_tournament_clock_is_planned_for_the_first_twenty_moves() {
        for (turn, game) in [(5_000, 120_000), (30_000, 180_000), (300_000, 1_000_000)] {
            let (limits, mut left) = (limits(turn, game), Duration::from_millis(game));
            for played in 0..20 {
                let time = plan(TimeLimits { game: Some(left), ..limits }, played);
                left -= time.soft.map_or(time.hard, |soft| soft.mul_f64(0.7).min(time.hard));
            }
            assert!(left < Duration::from_millis(game / 2), "{left:?} of {game}");
        }
    }

    #[test]
    fn no_time_is_too_long_to_plan() {
        let (most, increment) = (Some(Duration::MAX), Duration::MAX);
        let limits = TimeLimits { turn: most, game: most, increment, whole_game: Duration::MAX };
        assert!(plan(limits, 200).has_time_to_deepen(3.0));
    }
}
