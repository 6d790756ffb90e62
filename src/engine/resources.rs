//! The table, threads and workspaces that an engine keeps between searches.

use std::time::Duration;

use super::Platform;
use crate::eval::{Kernels, Weights};
use crate::game::Position;
use crate::search::{self, SearchResult, Task, ThreadPool, TranspositionTable, Workspace};

/// Of table, for each node that a search is expected to enter. Later moves find room in what this one leaves behind.
const BYTES_PER_NODE: u64 = 8;
const NODES_PER_MILLISECOND: u64 = 2_000;
const LEAST_WANTED: u64 = 1 << 18;

#[derive(Default)]
pub(super) struct Resources {
    /// With the size that was asked for.
    table: Option<(TranspositionTable, usize)>,
    weights: Option<Weights>,
    workspaces: Vec<Workspace>,
    pool: Option<Box<dyn ThreadPool>>,
}

/// The table that a search could fill. Touching fresh memory is slow, so a short search must not get a large table.
pub(super) fn table_bytes_wanted(task: &Task, threads: usize) -> usize {
    let in_time = |time: Duration| (time.as_millis().min(1 << 32) as u64) * NODES_PER_MILLISECOND * threads as u64;
    let in_depth = |depth: u32| 1_000_u64 << depth.min(40);
    let limits = [task.nodes, task.clock.map(|clock| in_time(clock.longest())), task.depth.map(in_depth)];
    let nodes = limits.into_iter().flatten().min().unwrap_or(u64::MAX).min(1 << 40);
    (nodes * BYTES_PER_NODE).max(LEAST_WANTED).next_power_of_two().try_into().unwrap_or(usize::MAX)
}

impl Resources {
    pub(super) fn clear(&mut self) {
        self.table = None;
        self.workspaces.clear();
    }

    /// Keeps the table and what it holds unless it is over the cap or under half of what is wanted.
    pub(super) fn fit_table(&mut self, wanted: usize, cap: usize) {
        let wanted = wanted.min(cap);
        match &mut self.table {
            Some((table, bytes)) if (wanted / 2..=cap).contains(bytes) => table.new_generation(),
            _ => {
                // Free the old one first, or both would count towards the peak.
                self.table = None;
                self.table = Some((TranspositionTable::new(wanted), wanted));
            }
        }
    }

    /// Scores from other weights are forgotten.
    pub(super) fn fit_weights(&mut self, weights: Weights) {
        if self.weights.as_ref() != Some(&weights) {
            self.clear();
            self.weights = Some(weights);
        }
    }

    /// Falls back to one thread if the system will not start more.
    pub(super) fn fit_threads(&mut self, threads: usize, kernels: Kernels, platform: Platform) {
        let helpers = |pool: &Option<Box<dyn ThreadPool>>| pool.as_ref().map_or(0, |pool| pool.threads());
        if helpers(&self.pool) != threads - 1 {
            self.pool = (threads > 1).then(|| (platform.start_threads)(threads - 1)).flatten();
        }
        let weights = self.weights.clone().unwrap_or(Weights::Patterns);
        self.workspaces.resize_with(1 + helpers(&self.pool), || Workspace::new(weights.clone(), kernels));
    }

    pub(super) fn search(
        &mut self,
        position: &Position,
        task: &Task,
        progress: &mut dyn FnMut(SearchResult),
    ) -> Option<SearchResult> {
        let (table, _) = self.table.as_mut()?;
        table.warm_up(|| task.has_time_to_prepare());
        search::search(position, task, table, &mut self.workspaces, self.pool.as_deref(), progress)
    }
}
