//! Games played side by side: each thread keeps its engines' processes from one game to the next.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::process::{EngineProcess, Failure};
use super::roll_call::{Identity, START_PATIENCE};
use super::{ArenaError, MatchSettings, RunOptions};
use crate::interrupt;
use crate::stop::Stop;

/// Rapfi and others drop a command that comes just after their own move. A millisecond is enough on an idle machine.
const DEFAULT_PAUSE: Duration = Duration::from_millis(10);

/// One thread's idle engines, by their index in the match.
pub(super) struct EnginePool<'a> {
    settings: &'a MatchSettings,
    identities: &'a [Identity],
    options: &'a RunOptions,
    stop: &'a Stop,
    idle: Vec<(usize, EngineProcess)>,
}

/// Calls `play` on each of the run's threads until it gives None, and `collect` on this one with what it gives.
///
/// An error from either, a break from `collect` or Ctrl-C drops the games in flight.
pub(super) fn play_concurrently<T: Send>(
    settings: &MatchSettings,
    identities: &[Identity],
    options: &RunOptions,
    play: impl Fn(&mut EnginePool) -> Result<Option<T>, ArenaError> + Sync,
    mut collect: impl FnMut(T) -> Result<ControlFlow<()>, ArenaError>,
) -> Result<(), ArenaError> {
    interrupt::catch();
    let (stop, play) = (&Stop::new(), &play);
    // With no buffer, a thread starts its next game only when the last is being stored.
    let (sender, finished) = mpsc::sync_channel(0);
    thread::scope(|scope| {
        for sender in vec![sender; options.concurrency] {
            scope.spawn(move || {
                let mut pool = EnginePool { settings, identities, options, stop, idle: Vec::new() };
                while play(&mut pool).transpose().is_some_and(|played| sender.send(played).is_ok()) {}
            });
        }
        let mut outcomes = finished.into_iter().map(|played| collect(played?));
        let last = outcomes.find(|outcome| !matches!(outcome, Ok(ControlFlow::Continue(()))));
        stop.stop();
        last.transpose().map(drop)
    })
}

impl EnginePool<'_> {
    /// Ends the engines that the next game does not need, so that a thread never runs more than two.
    pub(super) fn keep_only(&mut self, engines: &[usize]) {
        for (_, process) in self.idle.extract_if(.., |(engine, _)| !engines.contains(engine)) {
            process.dismiss();
        }
    }

    /// The engine's process and its answer to `START`. One that can't begin a second game is replaced, at no cost.
    pub(super) fn start(&mut self, engine: usize) -> Result<(EngineProcess, Result<(), Failure>), ArenaError> {
        let (size, patience) = (self.settings.size, Duration::from_millis(self.settings.start_ms));
        if let Some(place) = self.idle.iter().position(|&(idle, _)| idle == engine) {
            let (_, mut process) = self.idle.swap_remove(place);
            if process.start(size, patience.min(START_PATIENCE)).is_ok() {
                return Ok((process, Ok(())));
            }
        }
        let mut process = EngineProcess::launch(&self.settings.engines[engine], self.settings, self.stop)?;
        process.keeps_traffic = self.options.keeps_traffic;
        process.pause =
            self.options.pause.unwrap_or(if self.is_fivefold(engine) { Duration::ZERO } else { DEFAULT_PAUSE });
        let answer = process.start(size, patience);
        Ok((process, answer))
    }

    /// Takes back an engine that finished its game in good order.
    pub(super) fn release(&mut self, engine: usize, process: EngineProcess) {
        if self.settings.fresh_processes { process.dismiss() } else { self.idle.push((engine, process)) }
    }

    pub(super) fn is_fivefold(&self, engine: usize) -> bool {
        self.identities[engine].is_fivefold
    }
}

impl Drop for EnginePool<'_> {
    fn drop(&mut self) {
        self.keep_only(&[]);
    }
}
