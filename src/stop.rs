//! The handle that ends a search or a proof early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends a search from any thread. It stays stopped, so take a new one for each search.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search return its best move so far. It may be called before the search begins.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// For a signal handler, which may do no more than set it.
    pub(crate) fn shared_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
