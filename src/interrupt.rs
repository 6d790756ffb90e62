//! Ctrl-C, for commands that have a result so far to print.

use std::sync::OnceLock;

use signal_hook::consts::signal;

use crate::stop::Stop;

/// A hang-up is not among them, so that `nohup` keeps a command running.
const SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(windows)]
    signal::SIGBREAK,
];

static INTERRUPTED: OnceLock<Stop> = OnceLock::new();

/// From now on, Ctrl-C or a request to terminate stops this handle in place of ending the process.
pub(crate) fn catch() -> &'static Stop {
    INTERRUPTED.get_or_init(|| {
        let stop = Stop::new();
        for &signal in SIGNALS {
            if let Err(error) = signal_hook::flag::register(signal, stop.shared_flag()) {
                log::warn!("cannot catch signal {signal}: {error}");
            }
        }
        stop
    })
}

/// Whether either has come since [`catch`].
pub(crate) fn has_come() -> bool {
    INTERRUPTED.get().is_some_and(Stop::is_stopped)
}
