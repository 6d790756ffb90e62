//! The manager's time, depth and node settings to the limits of one search.

use std::time::{Duration, Instant};

use crate::engine::Limits;
use crate::time::Moment;

const DEFAULT_TURN_TIME: Duration = Duration::from_secs(5);
const MAX_OPENING_TIME: Duration = Duration::from_secs(60);

/// The limits in force, and the game clock for managers that do not send `time_left`.
#[derive(Default)]
pub(super) struct TimeSettings {
    pub(super) turn_time: Option<Duration>,
    pub(super) increment: Duration,
    pub(super) max_depth: Option<u32>,
    pub(super) max_nodes: Option<u64>,
    match_time: Option<Duration>,
    match_is_unlimited: bool,
    left: Option<Duration>,
    /// Whether the manager has sent `time_left` since our last move.
    left_is_fresh: bool,
    has_moved: bool,
}

impl TimeSettings {
    pub(super) fn set_match_time(&mut self, time: Option<Duration>) {
        let changed = self.match_time != time || time.is_none();
        (self.match_time, self.match_is_unlimited) = (time, time.is_none());
        if changed {
            self.new_game();
        }
    }

    pub(super) fn set_time_left(&mut self, left: Option<Duration>) {
        (self.left, self.left_is_fresh) = (left, true);
    }

    /// Yixin-Board sends `time_left` and then START before a move, so a fresh figure outlives a new game.
    pub(super) fn new_game(&mut self) {
        if !self.left_is_fresh {
            self.left = self.match_time;
        }
    }

    pub(super) fn charge(&mut self, used: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(used) + self.increment);
        (self.left_is_fresh, self.has_moved) = (false, true);
    }

    /// The limits for a request that came at this instant.
    pub(super) fn limits(&self, requested: Instant) -> Limits {
        // A game with no limit cannot have run out of time.
        let game_time = self.left.filter(|left| !(self.match_is_unlimited && left.is_zero()));
        let has_no_limit = game_time.is_none() && self.max_depth.is_none() && self.max_nodes.is_none();
        let mut limits = Limits {
            turn_time: self.turn_time.or(has_no_limit.then_some(DEFAULT_TURN_TIME)),
            game_time,
            increment: self.increment,
            whole_game_time: self.match_time.unwrap_or_default(),
            depth: self.max_depth,
            nodes: self.max_nodes,
            ..Limits::default()
        };
        let launch = if self.has_moved { Duration::ZERO } else { limits.times().launch_reserve() };
        limits.started = Some(Moment::from(requested) - launch);
        limits
    }
}

/// The time after which the move would be late.
pub(super) fn time_allowed(limits: &Limits) -> Option<Duration> {
    limits.turn_time.into_iter().chain(limits.game_time).min()
}

/// How long to weigh an opening. A choice of colour gets half the time, as a move may follow it.
pub(super) fn opening_time(limits: &Limits, ends_turn: bool) -> Duration {
    let most = if limits.nodes.is_some() || is_unlimited(limits) { DEFAULT_TURN_TIME } else { MAX_OPENING_TIME };
    let turn_share = limits.turn_time.map(|time| time.mul_f64(0.75));
    let game_share = limits.game_time.map(|left| left / 5);
    let time = turn_share.into_iter().chain(game_share).fold(most, Duration::min);
    if ends_turn { time } else { time / 2 }
}

/// Whether no limit is within reach. Boards write "no limit" as a huge one: Yixin-Board's is 2,000 s.
pub(super) fn is_unlimited(limits: &Limits) -> bool {
    time_allowed(limits).is_none_or(|time| time > Duration::from_secs(1000))
        && limits.nodes.is_none_or(|nodes| nodes > 1_000_000_000)
        && limits.depth.is_none_or(|depth| depth > 32)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn times(clock: &TimeSettings) -> (Option<Duration>, Option<Duration>) {
        let limits = clock.limits(Instant::now());
        (limits.turn_time, limits.game_time)
    }

    #[test]
    fn the_default_applies_only_when_nothing_else_does() {
        assert_eq!(times(&TimeSettings::default()), (Some(5 * SECOND), None));
        assert_eq!(times(&TimeSettings { max_nodes: Some(9), ..TimeSettings::default() }), (None, None));
        assert_eq!(times(&TimeSettings { max_depth: Some(9), ..TimeSettings::default() }), (None, None));
    }

    #[test]
    fn the_game_clock_runs_without_time_left() {
        let mut clock = TimeSettings { increment: SECOND, ..TimeSettings::default() };
        clock.set_match_time(Some(60 * SECOND));
        clock.charge(11 * SECOND);
        clock.set_match_time(Some(60 * SECOND));
        assert_eq!(times(&clock), (None, Some(50 * SECOND)));
        clock.new_game();
        assert_eq!(times(&clock), (None, Some(60 * SECOND)));
    }

    #[test]
    fn time_left_outlives_the_start_that_follows_it() {
        let mut clock = TimeSettings::default();
        clock.set_time_left(Some(SECOND));
        clock.set_match_time(Some(60 * SECOND));
        clock.new_game();
        assert_eq!(times(&clock), (None, Some(SECOND)));
    }

    #[test]
    fn only_the_first_move_pays_for_the_launch() {
        let mut clock = TimeSettings { turn_time: Some(SECOND / 10), ..TimeSettings::default() };
        let now = Instant::now();
        assert_eq!(clock.limits(now).started, Some((now - SECOND / 20).into()));
        clock.charge(SECOND / 10);
        assert_eq!(clock.limits(now).started, Some(now.into()));
    }
}
