//! A thread that owns an engine and survives its panics, so that a host never waits for a search or dies of one.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;

use crate::stop::Stop;

/// Windows gives a main thread 1 MB, so the search never runs on it. Only the part in use counts as memory.
pub(crate) const STACK_BYTES: usize = 32 << 20;

/// Tells a job's updates from those of one that was given up on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JobId(u64);

/// What the thread tells its host of a job.
#[derive(Debug, PartialEq)]
pub(crate) enum JobUpdate<M> {
    Message(M),
    /// The job is over, and the next one gets a fresh engine.
    Panicked,
}

/// The host's end of the thread, which runs jobs of type `J` in order. Dropping it ends the thread after the last.
pub(crate) struct EngineThread<J> {
    queue: Sender<(JobId, J, Weak<Stop>)>,
    jobs_started: u64,
}

/// Dropping the handle stops its job, or skips it if it has not begun.
pub(crate) struct JobHandle {
    id: JobId,
    stop: Arc<Stop>,
}

impl<J: Send + 'static> EngineThread<J> {
    /// `fresh` makes the engine, with any state that goes with it: at the start, and again after a panic. `run` does
    /// one job, and its last argument sends a message. `tell` is called on the new thread.
    pub(crate) fn spawn<E, M>(
        fresh: impl Fn() -> E + Send + 'static,
        run: impl Fn(&mut E, J, &Stop, &dyn Fn(M)) + Send + 'static,
        tell: impl Fn(JobId, JobUpdate<M>) + Send + 'static,
    ) -> Self {
        let (queue, jobs) = mpsc::channel::<(JobId, J, Weak<Stop>)>();
        let work = move || {
            let mut engine = fresh();
            for (id, job, stop) in jobs {
                let Some(stop) = stop.upgrade() else { continue };
                let send = |message| tell(id, JobUpdate::Message(message));
                if panic::catch_unwind(AssertUnwindSafe(|| run(&mut engine, job, &stop, &send))).is_err() {
                    tell(id, JobUpdate::Panicked);
                    engine = fresh();
                }
            }
        };
        if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            log::error!("cannot start the engine's thread: {error}");
        }
        Self { queue, jobs_started: 0 }
    }

    /// Runs the job once those before it have ended. None if the thread is gone.
    pub(crate) fn start(&mut self, job: J) -> Option<JobHandle> {
        self.jobs_started += 1;
        let handle = JobHandle { id: JobId(self.jobs_started), stop: Arc::default() };
        self.queue.send((handle.id, job, Arc::downgrade(&handle.stop))).ok().map(|()| handle)
    }
}

impl JobHandle {
    pub(crate) fn id(&self) -> JobId {
        self.id
    }

    /// Asks the job for its best answer so far. One that has not begun still runs, already stopped.
    pub(crate) fn stop(&self) {
        self.stop.stop();
    }
}

impl Drop for JobHandle {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::Receiver;

    use super::*;

    type TestJob = Box<dyn FnOnce() + Send>;

    /// Each job reports how many its engine has run, and whether it was stopped.
    type Updates = Receiver<(JobId, JobUpdate<(u32, bool)>)>;

    fn counting_thread() -> (EngineThread<TestJob>, Updates) {
        let (sender, updates) = mpsc::channel();
        let run = |count: &mut u32, job: TestJob, stop: &Stop, send: &dyn Fn((u32, bool))| {
            *count += 1;
            job();
            send((*count, stop.is_stopped()));
        };
        (EngineThread::spawn(|| 0, run, move |id, update| sender.send((id, update)).unwrap()), updates)
    }

    #[test]
    fn a_panic_costs_one_job_and_its_engine() {
        let (mut thread, updates) = counting_thread();
        let failing = thread.start(Box::new(|| panic!("on purpose"))).unwrap();
        let next = thread.start(Box::new(|| ())).unwrap();
        assert_eq!(updates.recv().unwrap(), (failing.id(), JobUpdate::Panicked));
        assert_eq!(updates.recv().unwrap(), (next.id(), JobUpdate::Message((1, false))));
    }

    #[test]
    fn a_waiting_job_is_skipped_if_dropped_and_run_if_only_stopped() {
        let (mut thread, updates) = counting_thread();
        let (release, gate) = mpsc::channel();
        let first = thread.start(Box::new(move || gate.recv().unwrap())).unwrap();
        drop(thread.start(Box::new(|| ())));
        let hurried = thread.start(Box::new(|| ())).unwrap();
        hurried.stop();
        release.send(()).unwrap();
        assert_eq!(updates.recv().unwrap(), (first.id(), JobUpdate::Message((1, false))));
        assert_eq!(updates.recv().unwrap(), (hurried.id(), JobUpdate::Message((2, true))));
    }
}
