//! The time plan: a hard limit that ends a search, and a soft one that keeps a new iteration from starting.

use std::time::Duration;

use super::Parameters;
use crate::time::{Clock, Moment};

/// Covers the pipe, a 15.6 ms timer tick and a time slice lost to another process.
const LEAST_LAG: Duration = Duration::from_millis(18);
const MOST_LAG: Duration = Duration::from_millis(250);
/// What a move costs on the manager's clock even when it is played at once.
const COST_OF_A_MOVE: Duration = Duration::from_millis(2);
/// Never planned for. A long game runs the clock down to this, and must then outlast a busy machine's delays.
const LAST_OF_THE_CLOCK: Duration = Duration::from_millis(120);
/// Ending another thread can cost a time slice, which a search shorter than this cannot spare.
const SHORTEST_FOR_THREADS: Duration = Duration::from_millis(8);

/// The times that a caller gave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeLimits {
    pub(crate) turn: Option<Duration>,
    pub(crate) game: Option<Duration>,
    pub(crate) increment: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeManager {
    clock: Clock,
    started: Moment,
    hard: Duration,
    /// None when time not used now is lost.
    soft: Option<Duration>,
}

fn less_lag(time: Duration) -> Duration {
    time.saturating_sub((LEAST_LAG + time / 25).min(MOST_LAG))
}

impl TimeManager {
    /// `moves_left` is the most that the mover may yet have to make. None if no time was given.
    pub(crate) fn plan(
        limits: TimeLimits,
        clock: Clock,
        started: Moment,
        moves_left: usize,
        parameters: &Parameters,
    ) -> Option<Self> {
        let turn = limits.turn.map(less_lag);
        let Some(game) = limits.game else { return turn.map(|hard| Self { clock, started, hard, soft: None }) };
        let moves_left = moves_left.max(1) as u32;
        let reserve = LAST_OF_THE_CLOCK.saturating_sub(limits.increment)
            + COST_OF_A_MOVE.saturating_sub(limits.increment) * moves_left;
        let usable = less_lag(game).saturating_sub(reserve);
        let share = (usable / moves_left.min(parameters.time_moves_to_go as u32)).saturating_add(limits.increment);
        let hard = share.saturating_mul(4).min(usable / 2).min(turn.unwrap_or(Duration::MAX));
        Some(Self { clock, started, hard, soft: turn.is_none_or(|turn| share < turn).then_some(share) })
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
        self.clock.since(self.started) < self.hard / 4
    }

    /// `instability` is 1 for an ordinary move, less for an obvious one and more for a doubtful one.
    pub(super) fn has_time_to_deepen(&self, instability: f64) -> bool {
        // An iteration takes about as long as all those before it.
        self.soft
            .is_none_or(|soft| self.clock.since(self.started).as_secs_f64() < 0.7 * instability * soft.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STOPPED: Clock = Clock(|| Moment::ORIGIN);

    fn plan(turn: u64, game: Duration, moves_left: usize) -> TimeManager {
        let limits = TimeLimits { turn: Some(Duration::from_millis(turn)), game: Some(game), ..Default::default() };
        TimeManager::plan(limits, STOPPED, Moment::ORIGIN, moves_left, &Parameters::default()).unwrap()
    }

    #[test]
    fn the_clock_outlasts_a_full_board_even_if_every_move_takes_its_longest() {
        for (turn, game) in [(30, 1_000), (1_000, 5_000), (5_000, 120_000), (300_000, 1_000_000)] {
            let mut left = Duration::from_millis(game);
            for moves_left in (1..=200).rev() {
                let longest = plan(turn, left, moves_left).longest();
                assert!(longest + LEAST_LAG <= Duration::from_millis(turn));
                left = left.checked_sub(longest + COST_OF_A_MOVE).expect("time to be left");
            }
            assert!(left >= LAST_OF_THE_CLOCK, "{left:?} of {game}");
        }
    }

    #[test]
    fn half_of_a_tournament_clock_is_planned_for_the_first_thirty_moves() {
        for (turn, game) in [(5_000, 120_000), (30_000, 180_000), (300_000, 1_000_000)] {
            let mut left = Duration::from_millis(game);
            for played in 0..30 {
                let clock = plan(turn, left, 200 - played);
                left -= clock.soft.map_or(clock.hard, |soft| soft.mul_f64(0.7));
            }
            assert!(left < Duration::from_millis(game / 2), "{left:?} of {game}");
        }
    }

    #[test]
    fn no_time_is_too_long_to_plan() {
        let limits = TimeLimits { turn: Some(Duration::MAX), game: Some(Duration::MAX), increment: Duration::MAX };
        assert!(
            TimeManager::plan(limits, STOPPED, Moment::ORIGIN, 0, &Parameters::default())
                .unwrap()
                .has_time_to_deepen(3.0)
        );
    }
}
