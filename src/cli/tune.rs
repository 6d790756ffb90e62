//! `fivefold tune`: fits the search's parameters by SPSA.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::games::{GameArguments, progress_bar};
use super::remark::remark;
use crate::arena::{TunePlan, TuneRequest, TuneSummary, Tuner, parameter_table, tune_report};
use crate::native::{TUNING_VARIABLE, tuning_in_environment};
use crate::search::Tuning;
use crate::shard::Shard;

/// With no terminal for a bar, a run says this many times how far it has come.
const PROGRESS_LINES: u64 = 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Games in all, played in pairs
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// Tune only these parameters; `reduction_*` is all that begin so [default: all that bear on the games]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Start from these values, and hold those that are not tuned [default: FIVEFOLD_TUNE]
    #[arg(long, value_name = "NAME=VALUE,...")]
    start: Option<Tuning>,
    /// Multiplies every step; larger ones suit a short run or a poor start
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = |text: &str| within(text, 0.01..=100.0))]
    step_factor: f64,
    /// The part of a step that a game's lead moves each value [default: 0.3 over the root of the pairs]
    #[arg(long, value_name = "R", value_parser = |text: &str| within(text, 0.000_001..=1.0))]
    rate: Option<f64>,
    /// Play nothing: list the parameters with their defaults, ranges and steps
    #[arg(long, exclusive = true)]
    list: bool,
    /// Play nothing: print where the run in this --out folder stands
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "shard", "games", "only", "start"])]
    report: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: GameArguments,
}

impl Arguments {
    pub(super) fn run(&self) -> Result<()> {
        if self.list {
            return Ok(writeln!(io::stdout(), "{}", parameter_table())?);
        }
        if let Some(folder) = &self.report {
            return self.print(&tune_report(folder)?);
        }
        let (suite, options) = (self.common.suite()?, self.common.run_options());
        ensure!(options.out.is_some() || options.shard == Shard::default(), "shards need one --out folder to share");
        let start = &match &self.start {
            Some(start) => start.clone(),
            None => tuning_in_environment().parse().context(TUNING_VARIABLE)?,
        };
        let request = TuneRequest { only: &self.only, start, step_factor: self.step_factor, rate: self.rate };
        let plan = TunePlan::new(&request, self.common.settings(&[], self.games, &suite)?)?;
        self.print(&run_with_progress(&Tuner::prepare(plan, suite, options)?)?)?;
        self.common.fail_if_interrupted()
    }

    fn print(&self, summary: &TuneSummary) -> Result<()> {
        let text = if self.json { serde_json::to_string(summary)? + "\n" } else { summary.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn run_with_progress(tuner: &Tuner) -> Result<TuneSummary> {
    let (done, all) = tuner.progress();
    let bar = progress_bar((done, all))?;
    let outcome = tuner.run(|summary, warnings| {
        warnings.iter().for_each(|warning| bar.suspend(|| remark(warning)));
        bar.set_message(summary.headline());
        bar.inc(2);
        if bar.is_hidden() && (bar.position() / 2).is_multiple_of((all / 2).div_ceil(PROGRESS_LINES)) {
            remark(format!("{} of {} games: {}", summary.games, summary.scheduled_games, summary.headline()));
        }
    });
    bar.finish_and_clear();
    Ok(outcome?)
}

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
}
