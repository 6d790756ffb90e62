//! Many puzzles on many threads, with the results in the puzzles' order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::native::SYSTEM_CLOCK;
use crate::proof::{Budget, Puzzle, Solution, SolveError, Solver};
use crate::stop::Stop;

/// How to solve a list of puzzles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) threads: usize,
    /// Shared equally by the threads.
    pub(crate) bytes: usize,
    /// For each puzzle.
    pub(crate) budget: Budget,
    pub(crate) wants_proofs: bool,
}

impl Batch {
    /// Calls `report` on this thread as soon as a puzzle and all before it are done. Its first error ends the batch.
    pub(crate) fn run<E>(
        &self,
        puzzles: &[Puzzle],
        mut report: impl FnMut(&Puzzle, Result<Solution, SolveError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = self.threads.min(puzzles.len()).min(self.bytes / Solver::LEAST_BYTES).max(1);
        let (next, stop) = (&AtomicUsize::new(0), &Stop::new());
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(threads);
            for sender in std::iter::repeat_n(sender, threads) {
                scope.spawn(move || {
                    let mut solver = Solver::new(self.bytes / threads, SYSTEM_CLOCK).with_proofs(self.wants_proofs);
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(Puzzle { position, kind, .. }) = puzzles.get(index) else { break };
                        if sender.send((index, solver.solve(position, *kind, &self.budget, stop))).is_err() {
                            break;
                        }
                    }
                });
            }
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    report(&puzzles[due], result).inspect_err(|_| stop.stop())?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
