//! What limits an engine's thinking, and one side's clock under it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::result::TimeUse;

const MAX_MILLISECONDS: u64 = i32::MAX as u64;
const DEFAULT_TURN_MS: u64 = 100;
/// Under a node or depth limit alone, the time limit is there only to catch a hang.
const UNTIMED_TURN_MS: u64 = 60_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct TimeControl {
    pub(crate) turn_ms: Option<u64>,
    /// 0 is no game clock.
    pub(crate) match_ms: u64,
    pub(crate) increment_ms: u64,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u64>,
    /// Multiplies the time and nodes for choosing a colour in Swap2.
    pub(crate) choice_factor: Option<u64>,
}

impl TimeControl {
    pub(super) fn turn_limit_ms(&self) -> u64 {
        match self.turn_ms {
            Some(limit) => limit,
            None if self.match_ms > 0 => self.match_ms,
            None if self.nodes.is_some() || self.depth.is_some() => UNTIMED_TURN_MS,
            None => DEFAULT_TURN_MS,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        check_range("turn-ms", self.turn_ms, 0, MAX_MILLISECONDS)?;
        check_range("match-ms", Some(self.match_ms), 0, MAX_MILLISECONDS)?;
        check_range("increment-ms", Some(self.increment_ms), 0, MAX_MILLISECONDS)?;
        check_range("nodes", self.nodes, 1, 1 << 50)?;
        check_range("depth", self.depth, 1, 1024)?;
        check_range("choice-factor", self.choice_factor, 1, 1000)?;
        if self.increment_ms > 0 && self.match_ms == 0 {
            return Err("increment-ms needs a game clock: give match-ms".into());
        }
        Ok(())
    }
}

pub(super) fn check_range(key: &str, value: Option<u64>, least: u64, most: u64) -> Result<(), String> {
    match value {
        Some(value) if !(least..=most).contains(&value) => Err(format!("{key} must be from {least} to {most}")),
        _ => Ok(()),
    }
}

/// All in microseconds. The game's time may go below zero, so the tolerance is granted once and not each move.
pub(super) struct SideClock {
    turn: i64,
    left: Option<i64>,
    increment: i64,
    used: TimeUse,
}

impl SideClock {
    pub(super) fn new(control: &TimeControl) -> Self {
        let micros = |milliseconds: u64| milliseconds as i64 * 1000;
        Self {
            turn: micros(control.turn_limit_ms()),
            left: (control.match_ms > 0).then(|| micros(control.match_ms)),
            increment: micros(control.increment_ms),
            used: TimeUse::default(),
        }
    }

    pub(super) fn left_ms(&self) -> Option<u64> {
        self.left.map(|left| left.max(0) as u64 / 1000)
    }

    /// The longest that the next answer may take, when the clock runs `factor` times slower.
    pub(super) fn patience(&self, factor: u64, tolerance: Duration) -> Duration {
        Duration::from_micros((self.allowance() * factor as i64 + tolerance.as_micros() as i64).max(0) as u64)
    }

    pub(super) fn charge(&mut self, elapsed: Duration, factor: u64) {
        let charged = elapsed.as_micros() as i64 / factor as i64;
        self.used.add(TimeUse {
            moves: 1,
            total_us: charged as u64,
            longest_us: charged as u64,
            overruns: u64::from(self.turn > 0 && charged > self.allowance()),
        });
        self.left = self.left.map(|left| left - charged + self.increment);
    }

    pub(super) fn used(&self) -> TimeUse {
        self.used
    }

    fn allowance(&self) -> i64 {
        self.left.map_or(self.turn, |left| left.min(self.turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_nearer_limit_binds_and_debt_eats_the_tolerance() {
        let mut clock = SideClock::new(&TimeControl {
            turn_ms: Some(300),
            match_ms: 500,
            increment_ms: 10,
            ..TimeControl::default()
        });
        assert_eq!(clock.patience(1, ms(100)), ms(400));
        clock.charge(ms(290), 1);
        assert_eq!((clock.left_ms(), clock.patience(1, ms(100))), (Some(220), ms(320)));
        clock.charge(ms(280), 1);
        assert_eq!((clock.left_ms(), clock.patience(1, ms(100))), (Some(0), ms(50)));
        assert_eq!(clock.used(), TimeUse { moves: 2, total_us: 570_000, longest_us: 290_000, overruns: 1 });
    }

    #[test]
    fn a_slowed_clock_gives_more_and_charges_less() {
        let mut clock = SideClock::new(&TimeControl { turn_ms: Some(100), match_ms: 500, ..TimeControl::default() });
        assert_eq!(clock.patience(10, ms(5)), ms(1005));
        clock.charge(ms(900), 10);
        assert_eq!(clock.left_ms(), Some(410));
    }
}
