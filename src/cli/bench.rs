//! `fivefold bench`

use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Context, Result};

use super::network::NetworkChoice;
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Point, Position, Rule, Size};
use crate::native::{TUNING_VARIABLE, tuning_in_environment};

/// Level middle games from the engine's own play: a rule, a size and the moves, one a line.
const POSITIONS: &str = include_str!("bench-positions.txt");

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    network: NetworkChoice,
    /// Do without AVX2; the node count must be the same
    #[arg(long)]
    portable: bool,
}

fn position(line: &str) -> Result<Position> {
    let mut words = line.split_whitespace();
    let rule: Rule = words.next().unwrap_or_default().parse()?;
    let size: Size = words.next().unwrap_or_default().parse()?;
    let mut position = Position::new(size, rule);
    words.try_for_each(|name| position.play(Point::parse(name, size)?))?;
    Ok(position)
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads.into());
        engine.set_table_bytes(16 << 20);
        if let Some(weights) = self.network.weights()? {
            engine.set_weights(weights);
        }
        engine.set_tuning(tuning_in_environment().parse().context(TUNING_VARIABLE)?);
        if self.portable {
            engine.use_portable_kernels();
        }
        let (mut out, mut nodes, mut elapsed) = (stdout(), 0, Duration::ZERO);
        for line in POSITIONS.lines() {
            let position = position(line)?;
            let report = engine.search(&position, &Limits::default().depth(self.depth), &Stop::new(), |_| {})?;
            let (rule, size, best) = (position.rule(), position.size(), report.best_move());
            writeln!(out, "{rule:<9} {size} {:>4} {:>6} {:>10}", best.name(size), report.lines[0].score, report.nodes)?;
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
        Ok(writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?)
    }
}
