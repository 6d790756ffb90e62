//! What a host hands the engine.

use crate::search::ThreadPool;
use crate::time::Clock;

#[derive(Clone, Copy)]
pub(crate) struct Platform {
    pub(crate) clock: Clock,
    /// Starts this many helper threads. With None the engine searches on the caller's thread alone.
    pub(crate) start_threads: fn(usize) -> Option<Box<dyn ThreadPool>>,
}
