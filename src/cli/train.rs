//! `fivefold train`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::remark::remark;
use crate::eval::network_file::NetworkFile;
use crate::native::read_network;
use crate::train::{Event, Figures, Training};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files from `fivefold selfplay`, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    data: Vec<PathBuf>,
    /// The network to write, with FILE.jsonl and FILE.svg beside it; the same command goes on after a kill
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network file to start from, or a rule for its built-in network [default: random weights]
    #[arg(long, value_name = "FILE|RULE")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.01, value_parser = rate)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The time between checkpoints
    #[arg(long, value_name = "S", default_value_t = 60)]
    checkpoint_seconds: u64,
    /// [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 1.0).ok_or("a rate is a number above 0, up to 1")
}

fn weights_in(source: &Path) -> Result<NetworkFile> {
    match source.to_str().and_then(|name| name.parse().ok()).filter(|_| !source.is_file()) {
        Some(rule) => Ok(NetworkFile::built_in(rule)),
        None => Ok(read_network(source)?),
    }
}

fn held_out(figures: Figures) -> String {
    let Figures { value, policy, accuracy, .. } = figures;
    format!("held out: value {value:.4}, policy {policy:.4}, best move first {:.1}%", 100.0 * accuracy)
}

/// The network is the result, and the log has these figures too, so training goes on if nobody reads them.
fn tell(event: Event) {
    let line = match event {
        Event::Damaged(path, damage) => return remark(format!("warning: {}: {damage}", path.display())),
        Event::Loaded { games, training, validation } => {
            format!("{games} games: {training} positions to train on, {validation} held out")
        }
        Event::Began(start) => format!("before step {}: {}", start.step + 1, held_out(start.held_out)),
        Event::Epoch(end) => {
            let Figures { value, policy, .. } = end.training.unwrap_or(end.held_out);
            format!("epoch {}: value {value:.4}, policy {policy:.4}; {}", end.epochs, held_out(end.held_out))
        }
    };
    writeln!(stdout(), "{line}").ok();
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Self { data, out, from, epochs, rate, seed, checkpoint_seconds, threads } = self;
        let (start, checkpoint_interval) = (from.as_deref().map(weights_in), Duration::from_secs(checkpoint_seconds));
        let training = Training { data, start: start.transpose()?, out, epochs, rate, seed, checkpoint_interval };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        let progress = ProgressBar::new(0);
        pool.install(|| {
            training.run(&progress, |event| {
                progress.suspend(|| tell(event));
                Ok(())
            })
        })?;
        progress.finish_and_clear();
        Ok(())
    }
}
