//! `fivefold selfplay`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;

use super::network::NetworkChoice;
use super::remark::remark;
use crate::game::{Rule, Size};
use crate::shard::Shard;
use crate::train::SelfPlay;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder for the games; the same command goes on where it stopped
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, default_value_t)]
    rule: Rule,
    #[arg(long, default_value_t)]
    size: Size,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(..=1_000_000_000))]
    games: u64,
    /// A move's search ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 4_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    nodes: u32,
    /// Each seed has its own file and its own openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only this part of the games
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Games at a time [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    network: NetworkChoice,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Self { out: folder, rule, size, games, nodes, seed, shard, threads, network } = self;
        let selfplay = SelfPlay { rule, size, games, nodes, seed, shard, weights: network.weights()?, folder };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        let progress = ProgressBar::new(0);
        let file = selfplay.file();
        let warn = |damage| remark(format!("warning: {}: {damage}", file.display()));
        let tally = pool.install(|| selfplay.run(&progress, warn))?;
        progress.finish_and_clear();
        Ok(writeln!(stdout(), "{}: {} games, {} positions", file.display(), tally.games, tally.positions)?)
    }
}
