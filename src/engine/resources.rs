//! The table, threads and workspaces that an engine keeps between searches.

use std::time::Duration;

use super::Platform;
use crate::board::Square;
use crate::eval::{Kernels, Score, Weights};
use crate::game::{Position, Rule};
use crate::search::{self, SearchResult, Task, ThreadPool, TranspositionTable, Workspace};

/// Of table, for each node that a search is expected to enter. Later moves find room in what this one leaves behind.
const BYTES_PER_NODE: u64 = 8;
const NODES_PER_MILLISECOND: u64 = 2_000;

#[derive(Default)]
pub(super) struct Resources {
    table: Option<TranspositionTable>,
    rule: Option<Rule>,
    weights: Option<Weights>,
    workspaces: Vec<Workspace>,
    pool: Option<Box<dyn ThreadPool>>,
}

/// The table that a search could fill. Touching fresh memory is slow, so a short search must not get a large table.
fn table_bytes_wanted(task: &Task, threads: usize) -> usize {
    let in_time = |time: Duration| (time.as_millis().min(1 << 32) as u64) * NODES_PER_MILLISECOND * threads as u64;
    // Two more plies take about twice the nodes.
    let in_depth = |depth: u32| 4_000_u64 << (depth / 2).min(40);
    let limits = [task.nodes, task.time.map(|time| in_time(time.longest())), task.depth.map(in_depth)];
    let nodes = limits.into_iter().flatten().min().unwrap_or(u64::MAX).min(1 << 40);
    (nodes * BYTES_PER_NODE).try_into().unwrap_or(usize::MAX)
}

impl Resources {
    pub(super) fn clear(&mut self) {
        self.table = None;
        self.workspaces.clear();
    }

    /// Keeps the table and what it holds, unless it is over the cap.
    pub(super) fn fit_table(&mut self, task: &Task, cap: usize) {
        let wanted = table_bytes_wanted(task, self.workspaces.len());
        self.table_of(wanted, cap, || task.has_time_to_prepare());
    }

    /// The table in a new generation, grown towards `wanted` bytes while there is time.
    pub(super) fn table_of(&mut self, wanted: usize, cap: usize, has_time: impl Fn() -> bool) -> &TranspositionTable {
        // The old one is freed first, or both would count towards the peak.
        self.table.take_if(|table| !table.suits(cap));
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(cap));
        table.grow(wanted.min(cap), has_time);
        table.new_generation();
        table
    }

    pub(super) fn table(&self) -> Option<&TranspositionTable> {
        self.table.as_ref()
    }

    pub(super) fn take_alternatives(&mut self) -> Vec<(Square, Score)> {
        self.workspaces.first_mut().map(|main| std::mem::take(&mut main.alternatives)).unwrap_or_default()
    }

    /// Takes the chosen weights, or else the rule's. Scores from other weights or another rule are forgotten.
    pub(super) fn fit_weights(&mut self, chosen: Option<&Weights>, rule: Rule) {
        // Laying out a network takes megabytes for a moment, so the old table goes first.
        if self.rule.replace(rule) != Some(rule) {
            self.clear();
        }
        let weights = chosen.cloned().unwrap_or_else(|| Weights::built_in(rule));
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
        search::search(position, task, self.table.as_ref()?, &mut self.workspaces, self.pool.as_deref(), progress)
    }
}
