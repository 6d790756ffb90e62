//! The arguments by which a subcommand limits and equips its searches.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::network::NetworkChoice;
use crate::engine::{Engine, Limits};
use crate::system;

const YEAR_MILLIS: u64 = 365 * 24 * 3600 * 1000;

/// Flatten this into a subcommand's arguments.
#[derive(Args, Debug)]
pub(super) struct SearchArguments {
    /// Time for each position [default: 5000, 200 in a review, 50 for puzzles, 2000 to grow a book; none with --depth or --nodes]
    #[arg(long, value_name = "T", value_parser = value_parser!(u64).range(..=YEAR_MILLIS))]
    time_ms: Option<u64>,
    /// The deepest iteration
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// [default: every core; 1 for a single search with --depth or --nodes, so that the result repeats]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The most memory for hash tables, over all threads
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=Engine::MAX_TABLE_BYTES as u64 >> 20))]
    hash_mb: u64,
    #[command(flatten)]
    network: NetworkChoice,
}

impl SearchArguments {
    fn is_counted(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub(super) fn limits(&self, usual_millis: u64) -> Limits {
        let millis = self.time_ms.or((!self.is_counted()).then_some(usual_millis));
        Limits {
            turn_time: millis.map(Duration::from_millis),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        }
    }

    /// What decides a result, besides the position.
    pub(super) fn settings(&self) -> String {
        format!("{:?}", (self.time_ms, self.depth, self.nodes, &self.network))
    }

    /// One engine with all the threads.
    pub(super) fn engine(&self) -> Result<Engine> {
        let usual_threads = if self.is_counted() { 1 } else { system::usable_cores() };
        let mut engine = self.engines(1)?.remove(0);
        engine.set_threads(self.threads.map_or(usual_threads, usize::from));
        Ok(engine)
    }

    /// An engine for each thread that this many jobs can keep busy.
    pub(super) fn engines(&self, jobs: usize) -> Result<Vec<Engine>> {
        let count = self.threads.map_or_else(system::usable_cores, usize::from).clamp(1, jobs.max(1));
        let weights = self.network.weights()?;
        let engine = |_| {
            let mut engine = Engine::new();
            engine.set_table_bytes(((self.hash_mb << 20) / count as u64).try_into().unwrap_or(usize::MAX));
            weights.iter().for_each(|weights| engine.set_weights(weights.clone()));
            engine
        };
        Ok((0..count).map(engine).collect())
    }
}
