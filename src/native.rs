//! The engine on an operating system: the system's clock, a pool of threads, and networks in files.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use crate::engine::{Engine, EngineError, Platform};
use crate::eval::network_file::NetworkFile;
use crate::eval::{Network, Weights};
use crate::header::FormatError;
use crate::search::{Job, ThreadPool};
use crate::time::{Clock, Moment};

const THREAD_STACK: usize = 1 << 20;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub(crate) const SYSTEM_CLOCK: Clock = Clock(|| Instant::now().into());

impl From<Instant> for Moment {
    fn from(instant: Instant) -> Self {
        Self::ORIGIN + instant.saturating_duration_since(*ORIGIN) - ORIGIN.saturating_duration_since(instant)
    }
}

impl From<Moment> for Instant {
    fn from(moment: Moment) -> Self {
        *ORIGIN + (moment - Moment::ORIGIN) - (Moment::ORIGIN - moment)
    }
}

impl ThreadPool for rayon::ThreadPool {
    fn threads(&self) -> usize {
        self.current_num_threads()
    }

    fn run(&self, jobs: Vec<Job<'_>>, main: &mut dyn FnMut()) {
        self.in_place_scope(|scope| {
            jobs.into_iter().for_each(|job| scope.spawn(|_| job()));
            main();
        });
    }
}

fn start_threads(threads: usize) -> Option<Box<dyn ThreadPool>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(THREAD_STACK).build();
    Some(Box::new(pool.inspect_err(|error| log::warn!("{error}")).ok()?))
}

fn parse_network<T>(path: &Path, parse: fn(&[u8]) -> Result<T, FormatError>) -> Result<T, EngineError> {
    let error = |cause: &dyn ToString| EngineError::Network { path: path.into(), cause: cause.to_string() };
    let mut bytes = Vec::new();
    let limit = NetworkFile::MOST_BYTES as u64 + 1;
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(|cause| error(&cause))?;
    parse(&bytes).map_err(|cause| error(&cause))
}

pub(crate) fn read_network(path: &Path) -> Result<NetworkFile, EngineError> {
    parse_network(path, NetworkFile::from_bytes)
}

pub(crate) fn load_weights(path: &Path) -> Result<Weights, EngineError> {
    Ok(Weights::Network(Arc::new(parse_network(path, Network::from_bytes)?)))
}

pub(crate) const TUNING_VARIABLE: &str = "FIVEFOLD_TUNE";

/// Empty if the variable is not set.
pub(crate) fn tuning_in_environment() -> String {
    std::env::var_os(TUNING_VARIABLE).unwrap_or_default().to_string_lossy().into_owned()
}

impl Default for Engine {
    fn default() -> Self {
        Self::on(Platform { clock: SYSTEM_CLOCK, start_threads })
    }
}

impl Engine {
    /// An engine at full strength on one thread. It allocates nothing large until it searches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Evaluates with the network in this file, under every rule.
    ///
    /// ```
    /// let mut engine = fivefold::Engine::new();
    /// engine.set_strength(3);
    /// engine.set_threads(2);
    /// engine.load_network("networks/renju.net")?;
    /// assert!(engine.load_network("README.md").is_err());
    /// # Ok::<(), fivefold::EngineError>(())
    /// ```
    pub fn load_network(&mut self, path: impl AsRef<Path>) -> Result<(), EngineError> {
        self.set_weights(load_weights(path.as_ref())?);
        Ok(())
    }
}
