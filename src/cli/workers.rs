//! Many jobs on one engine a thread, with a progress bar.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::remark::remark;
use crate::engine::{Engine, Stop};
use crate::interrupt;

/// Between two lines of progress, where standard error is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Does jobs `0..count` and calls `finish` on this thread as each ends. Each begins with an engine that knows nothing, so
/// that no result depends on the thread that it fell to. A job that Ctrl-C cuts short is dropped.
pub(super) fn run<R: Send>(
    engines: Vec<Engine>,
    count: usize,
    work: impl Fn(&mut Engine, usize, &Stop) -> R + Sync,
    mut finish: impl FnMut(usize, R) -> Result<()>,
) -> Result<()> {
    let bar =
        ProgressBar::new(count as u64).with_style(ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left")?);
    let (next, stop, work) = (&AtomicUsize::new(0), interrupt::catch(), &work);
    let finished = thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(engines.len());
        for mut engine in engines {
            let sender = sender.clone();
            scope.spawn(move || {
                let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in jobs.take_while(|&index| index < count) {
                    engine.clear();
                    let result = work(&mut engine, index, stop);
                    if stop.is_stopped() || sender.send((index, result)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut logged = Instant::now();
        for (done, (index, result)) in (1..).zip(results) {
            bar.suspend(|| finish(index, result))?;
            bar.inc(1);
            if bar.is_hidden() && (done == count || logged.elapsed() >= LOG_INTERVAL) {
                remark(format_args!("{done} of {count} done"));
                logged = Instant::now();
            }
        }
        ensure!(!stop.is_stopped(), "interrupted");
        Ok(())
    });
    bar.finish_and_clear();
    finished
}
