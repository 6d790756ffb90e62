//! `fivefold openings`: prints level openings for `fivefold match --openings`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::games::read_openings;
use super::network::NetworkChoice;
use super::remark::remark;
use crate::arena::Recipe;
use crate::balance::Sieve;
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
    /// Nodes for the search that chooses an opening
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many points the win rate may lie from 50%
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    margin: u8,
    /// Confirm each choice by a search of this many times the nodes; 0 for none
    #[arg(long, value_name = "FACTOR", default_value_t = 10)]
    confirm: u64,
    /// The margin of that search [default: twice --margin]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..=50))]
    confirm_margin: Option<u8>,
    /// Find nothing: print each opening of this list with the mover's win rate at --nodes, and count the level ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "confirm", "confirm_margin", "seed"])]
    check: Option<PathBuf>,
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
        let sieve = |nodes, percent: u8| Sieve { nodes, margin: f64::from(percent) / 100.0 };
        let choice = sieve(nodes, self.margin);
        let confirmation = sieve(nodes.saturating_mul(self.confirm), self.confirm_margin.unwrap_or(2 * self.margin));
        let (confirmation, weights) = ((self.confirm > 0).then_some(confirmation), self.network.weights()?);
        let recipe = Recipe { size, rule, stones: min_stones..=max_stones, choice, confirmation, seed, weights };
        match &self.check {
            Some(file) => self.check(&recipe, &read_openings(file, size, rule)?),
            None => print_lines(self.count.into(), recipe.openings().map(|stones| Ok(self.spell(&stones?)))),
        }
    }

    fn check(&self, recipe: &Recipe, openings: &[Vec<Point>]) -> Result<()> {
        let (mut level, mut distance) = (0, 0.0);
        let lines = openings.iter().zip(recipe.win_rates(openings)).map(|(stones, rate)| {
            level += usize::from(recipe.choice.admits(rate));
            distance += 100.0 * (rate - 0.5).abs();
            Ok(format!("{}\t{:.1}", self.spell(stones), 100.0 * rate))
        });
        let (count, margin) = (openings.len(), self.margin);
        print_lines(count as u64, lines)?;
        let mean = distance / count as f64;
        remark(format!("{level} of {count} lie within {margin} points of 50%; the mean distance is {mean:.1}"));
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

fn print_lines(count: u64, lines: impl Iterator<Item = Result<String>>) -> Result<()> {
    let bar = ProgressBar::new(count);
    for line in bar.wrap_iter(lines.take(count as usize)) {
        let line = line?;
        bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
    }
    bar.finish_and_clear();
    Ok(())
}
