//! Watching one search: when to stop it, and when to answer without it.

use std::time::{Duration, Instant};

use super::time_settings::{is_unlimited, time_allowed};
use crate::engine::{Limits, Report};
use crate::engine_thread::{JobHandle, JobId};

/// How long a stopped search has to bring its own result before its last report is used.
const STOP_GRACE: Duration = Duration::from_millis(10);
/// The engine aims to answer earlier than this before the limit, so only a search in trouble is cut off.
const LAST_MOMENT: Duration = Duration::from_millis(3);
/// A search with no report yet is most likely waiting for a core. Every manager's tolerance is longer than
/// this, and a move without a search would throw the game away.
const FIRST_REPORT_PATIENCE: Duration = Duration::from_millis(500);

/// A search under way. Dropping it stops the search.
pub(super) struct SearchHandle {
    job: JobHandle,
    started: Instant,
    unlimited: bool,
    /// When the move must be out.
    due: Option<Instant>,
    best: Option<Report>,
}

impl SearchHandle {
    pub(super) fn new(job: JobHandle, limits: &Limits) -> Self {
        let started = limits.started.map_or_else(Instant::now, Instant::from);
        let mut search = Self { job, started, unlimited: is_unlimited(limits), due: None, best: None };
        if let Some(time) = time_allowed(limits) {
            search.allow_at_most(time);
        }
        search
    }

    pub(super) fn id(&self) -> JobId {
        self.job.id()
    }

    pub(super) fn allow_at_most(&mut self, time: Duration) {
        self.answer_by(self.started + time.saturating_sub(LAST_MOMENT));
    }

    pub(super) fn hurry(&mut self) {
        self.job.stop();
        self.answer_by(Instant::now() + STOP_GRACE);
    }

    /// Nobody is left to stop the search, so one without an end stops now.
    pub(super) fn input_ended(&mut self) {
        if self.unlimited {
            self.hurry();
        }
    }

    fn answer_by(&mut self, instant: Instant) {
        self.due = Some(self.due.map_or(instant, |due| due.min(instant)));
    }

    /// When to give up waiting for the search.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.due.map(|due| if self.best.is_some() { due } else { due.max(self.started + FIRST_REPORT_PATIENCE) })
    }

    pub(super) fn record(&mut self, report: Report) {
        self.best = Some(report);
    }

    pub(super) fn into_best(self) -> Option<Report> {
        self.best
    }
}
