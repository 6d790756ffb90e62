//! Long work, which frees the interpreter, ends on Ctrl-C, and reports its progress.

use std::sync::{Mutex, MutexGuard, TryLockError, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::Stop;
use crate::engine_thread::STACK_BYTES;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Ends a search, a review or a proof from another thread, or from `progress`. It stays stopped.
#[pyclass(name = "Stop", module = "fivefold", frozen)]
#[derive(Default)]
pub(super) struct PyStop(Stop);

#[pymethods]
impl PyStop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Makes the call return what it has so far.
    fn stop(&self) {
        self.0.stop();
    }
}

/// Runs `work` on a thread of its own, whose stack is known to be large enough. The calling thread handles signals, as
/// only Python's main thread can, and passes what `work` sends to `report`. An exception in either ends the work.
pub(super) fn wait_for<T: Send, P: Send>(
    python: Python<'_>,
    users_stop: Option<&PyStop>,
    mut report: impl FnMut(Python<'_>, P) -> PyResult<()> + Send,
    work: impl FnOnce(&Stop, &dyn Fn(P)) -> T + Send,
) -> PyResult<T> {
    // The user's handle may serve other calls too, so Ctrl-C must not stop it.
    let (stop, (sender, messages)) = (&Stop::new(), mpsc::channel());
    let pass_on_stop = || users_stop.filter(|users| users.0.is_stopped()).inspect(|_| stop.stop());
    pass_on_stop();
    python.detach(move || {
        thread::scope(|scope| {
            let work = move || work(stop, &|message| _ = sender.send(message));
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            loop {
                let message = match messages.recv_timeout(SIGNAL_INTERVAL) {
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                    message => message.ok(),
                };
                let attend = |python: Python<'_>| {
                    python.check_signals().and_then(|()| message.map_or(Ok(()), |message| report(python, message)))
                };
                // There is no interpreter to attach to once it has begun to shut down.
                let gone = || Err(PyRuntimeError::new_err("the interpreter is shutting down"));
                Python::try_attach(attend).unwrap_or_else(gone).inspect_err(|_| stop.stop())?;
                pass_on_stop();
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// As [`wait_for`], for work with no progress to report.
pub(super) fn wait_quietly<T: Send>(
    python: Python<'_>,
    users_stop: Option<&PyStop>,
    work: impl FnOnce(&Stop) -> T + Send,
) -> PyResult<T> {
    wait_for(python, users_stop, |_, (): ()| Ok(()), |stop, _| work(stop))
}

/// Never waits: a `progress` function that used the same object would wait for ever.
pub(super) fn claim<'a, T>(shared: &'a Mutex<T>, what: &str) -> PyResult<MutexGuard<'a, T>> {
    match shared.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err(format!("this {what} is busy: it serves one call at a time")))
        }
    }
}
