//! `fivefold train`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;

use crate::eval::network_file::NetworkFile;
use crate::native::read_network;
use crate::train::{Event, Training};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files from `fivefold selfplay`, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    data: Vec<PathBuf>,
    /// The network to write; the same command goes on from the last epoch that it finished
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

fn describe(event: &Event) -> String {
    match event {
        Event::Loaded { games, training, validation } => {
            format!("{games} games: {training} positions to train on, {validation} held out")
        }
        Event::Epoch { number, training, validation } => format!(
            "epoch {number}: value {:.4}, policy {:.4}; held out: value {:.4}, policy {:.4}, best move first {:.1}%",
            training.value(),
            training.policy(),
            validation.value(),
            validation.policy(),
            100.0 * validation.accuracy(),
        ),
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Self { data, out, from, epochs, rate, seed, threads } = self;
        let training = Training { data, start: from.as_deref().map(weights_in).transpose()?, out, epochs, rate, seed };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        let progress = ProgressBar::new(0);
        let tell = |event| Ok(progress.suspend(|| writeln!(stdout(), "{}", describe(&event)))?);
        pool.install(|| training.run(&progress, tell))?;
        progress.finish_and_clear();
        Ok(())
    }
}
