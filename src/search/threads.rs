//! The threads that a host lends to a search.

/// A helper thread's share of one search.
pub(crate) type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

pub(crate) trait ThreadPool: Send + Sync {
    fn threads(&self) -> usize;

    /// Runs each job on a thread of the pool and `main` on the caller's, and returns when all have ended.
    fn run(&self, jobs: Vec<Job<'_>>, main: &mut dyn FnMut());
}
