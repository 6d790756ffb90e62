//! Counts a search's work, and ends it when its budget is spent.

use std::time::Duration;

use crate::stop::Stop;
use crate::time::{Clock, Moment};

const NODES_BETWEEN_LOOKS: u64 = 512;

/// What one position may cost. The default has no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
}

/// The budget is spent, or the search was stopped. The board is left in the middle of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interrupted;

pub(super) struct BudgetTracker {
    nodes: u64,
    last_node: u64,
    clock: Clock,
    deadline: Option<Moment>,
    stop: Stop,
}

impl BudgetTracker {
    pub(super) fn new(budget: &Budget, clock: Clock, stop: &Stop) -> Self {
        let deadline = budget.time.map(|time| clock.now() + time);
        Self { nodes: 0, last_node: budget.nodes.unwrap_or(u64::MAX), clock, deadline, stop: stop.clone() }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// From here on only the stop handle ends the work.
    pub(super) fn lift_limits(&mut self) {
        (self.last_node, self.deadline) = (u64::MAX, None);
    }

    pub(super) fn count_node(&mut self) -> Result<(), Interrupted> {
        self.nodes += 1;
        let is_late = || self.stop.is_stopped() || self.deadline.is_some_and(|deadline| self.clock.now() >= deadline);
        if self.nodes > self.last_node || self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && is_late() {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}
