//! Time as the core sees it: a host hands it a [`Clock`], since a web page has no `std::time::Instant`.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A monotonic clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock(pub(crate) fn() -> Moment);

impl Clock {
    pub(crate) fn now(self) -> Moment {
        (self.0)()
    }

    /// Zero if the moment has yet to come.
    pub(crate) fn since(self, moment: Moment) -> Duration {
        self.now() - moment
    }
}

/// Nanoseconds from an origin that the clock chooses. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(i64);

impl Moment {
    pub(crate) const ORIGIN: Self = Self(0);
}

fn nanoseconds(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(i64::MAX)
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(nanoseconds(time)))
    }
}

impl Sub<Duration> for Moment {
    type Output = Self;

    fn sub(self, time: Duration) -> Self {
        Self(self.0.saturating_sub(nanoseconds(time)))
    }
}

impl Sub for Moment {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}
