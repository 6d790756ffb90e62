//! `fivefold openings`: prints level openings for `fivefold match --openings`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::network::NetworkChoice;
use crate::arena::Recipe;
use crate::game::{Point, Rule, Size};

/// As many as an opening list may hold.
const MAX_COUNT: i64 = 200_000;
const MAX_STONES: i64 = 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// freestyle, standard, renju, caro, caro-overline, or the protocol's number
    #[arg(long, default_value_t)]
    rule: Rule,
    /// 15, or 20x15 for a rectangle
    #[arg(long, default_value_t)]
    size: Size,
    /// The fewest stones in an opening
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=MAX_STONES))]
    min_stones: u8,
    /// The most stones in an opening
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..=MAX_STONES))]
    max_stones: u8,
    /// Nodes for the search that accepts an opening
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many points the win rate may lie from 50%
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    margin: u8,
    /// Decides which openings are tried
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print offsets from the centre, as Piskvork reads them, in place of pos
    #[arg(long)]
    offsets: bool,
    #[command(flatten)]
    network: NetworkChoice,
}

impl Arguments {
    pub(super) fn run(&self) -> Result<()> {
        let &Self { size, rule, nodes, seed, min_stones, max_stones, .. } = self;
        ensure!(min_stones <= max_stones, "--min-stones {min_stones} is over --max-stones {max_stones}");
        let margin = f64::from(self.margin) / 100.0;
        let weights = self.network.weights()?;
        let recipe = Recipe { size, rule, stones: min_stones..=max_stones, nodes, margin, seed, weights };
        let bar = ProgressBar::new(self.count.into());
        for stones in bar.wrap_iter(recipe.openings().take(self.count as usize)) {
            let line = self.spell(&stones?);
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
        }
        bar.finish_and_clear();
        Ok(())
    }

    /// A board too wide for letters gets offsets in any case.
    fn spell(&self, stones: &[Point]) -> String {
        let pos: String = stones.iter().map(|point| point.name(self.size)).collect();
        if !self.offsets && !pos.contains(',') {
            return pos;
        }
        let centre = self.size.centre();
        let offset = |point: &Point| format!("{},{}", point.x as i8 - centre.x as i8, point.y as i8 - centre.y as i8);
        stones.iter().map(offset).collect::<Vec<_>>().join(", ")
    }
}
