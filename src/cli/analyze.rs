//! `fivefold analyze`: the best moves of a position, or the review of a game.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::network::NetworkChoice;
use super::position::PositionArguments;
use super::remark::remark;
use crate::analysis::{self, Analysis};
use crate::engine::{Engine, Limits, Report};
use crate::game::{Point, Position, Size};
use crate::record::{self, NodeId, Record};
use crate::{interrupt, system};

const POSITION_MILLIS: u64 = 5000;
const REVIEW_MILLIS: u64 = 500;
const YEAR_MILLIS: u64 = 365 * 24 * 3600 * 1000;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// How many of the best moves to give
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// First moves to leave out
    #[arg(long, value_name = "CELLS")]
    exclude: Vec<String>,
    /// Judge every move of the game
    #[arg(long, conflicts_with_all = ["lines", "exclude", "after", "black", "white", "to_move"])]
    review: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the review as annotated SGF
    #[arg(long, requires = "review", conflicts_with = "json")]
    sgf: bool,
    /// Time for each position [default: 5000, or 500 in a review; none with --depth or --nodes]
    #[arg(long, value_name = "T", value_parser = value_parser!(u64).range(..=YEAR_MILLIS))]
    time_ms: Option<u64>,
    /// The deepest iteration
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// [default: every core; 1 with --depth or --nodes, so that the result repeats]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The most memory for the hash table
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=Engine::MAX_TABLE_BYTES as u64 >> 20))]
    hash_mb: u64,
    #[command(flatten)]
    network: NetworkChoice,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (record, node) = arguments.position.record()?;
    if arguments.review { review(arguments, &record) } else { analyze(arguments, &record, node) }?;
    ensure!(!interrupt::has_come(), "interrupted");
    Ok(())
}

fn analyze(arguments: &Arguments, record: &Record, node: NodeId) -> Result<()> {
    let position = record.position_at(node)?;
    let (size, last) = (position.size(), record.move_at(node).and_then(|played| played.point));
    let (excluded, mut engine) = (arguments.excluded(&position)?, arguments.engine()?);
    let mut out = io::stdout().lock();
    if !arguments.json {
        let (rule, side) = (position.rule(), position.to_move());
        writeln!(out, "{}\n{rule} {size}, {side} to move\n", analysis::diagram(&position, last))?;
    }
    let mut print = |analysis: Analysis<'_>| match arguments.json {
        true => writeln!(out, "{}", analysis.json(&position)),
        false => write!(out, "{}", analysis.table(size)),
    };
    if let Some(outcome) = analysis::outcome_at(record, node, &position) {
        print(Analysis::Over(&outcome))?;
        remark("note: --after N takes an earlier position, and --review judges the whole game");
        return Ok(());
    }
    let limits = arguments.limits(POSITION_MILLIS).lines(arguments.lines.into()).exclude(excluded);
    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let report = engine.search(&position, &limits, interrupt::catch(), |report| {
        show_progress(&live, report, size, arguments.json);
    });
    live.finish_and_clear();
    Ok(print(Analysis::Searched(&report?))?)
}

/// A terminal gets the table redrawn, and a log one line an iteration.
fn show_progress(live: &ProgressBar, report: &Report, size: Size, json: bool) {
    if !live.is_hidden() {
        live.set_message(Analysis::Searched(report).table(size));
        live.force_draw();
    } else if !json {
        remark(Analysis::summary(report, size));
    }
}

fn review(arguments: &Arguments, record: &Record) -> Result<()> {
    let style = ProgressStyle::with_template("reviewing {bar:40} {pos}/{len} moves, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let limits = arguments.limits(REVIEW_MILLIS);
    let review = analysis::review(&mut arguments.engine()?, record, &limits, interrupt::catch(), |review| {
        bar.set_length(review.total as u64);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    let played = record.main_line().filter(|&node| record.move_at(node).is_some()).count();
    if played > review.total {
        remark(format!("note: under {} rules the game ends at move {} of {played}", record.rule, review.total));
    }
    let text = match arguments {
        Arguments { json: true, .. } => format!("{}\n", review.json(record)),
        Arguments { sgf: true, .. } => record::write_sgf(&review.annotate(record)),
        _ => review.table(record),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

impl Arguments {
    fn is_counted(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    fn limits(&self, usual_millis: u64) -> Limits {
        let millis = self.time_ms.or((!self.is_counted()).then_some(usual_millis));
        Limits {
            turn_time: millis.map(Duration::from_millis),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        }
    }

    fn engine(&self) -> Result<Engine> {
        let usual_threads = if self.is_counted() { 1 } else { system::usable_cores() };
        let mut engine = Engine::new();
        engine.set_threads(self.threads.map_or(usual_threads, usize::from));
        engine.set_table_bytes((self.hash_mb << 20).try_into().unwrap_or(usize::MAX));
        if let Some(weights) = self.network.weights()? {
            engine.set_weights(weights);
        }
        Ok(engine)
    }

    fn excluded(&self, position: &Position) -> Result<Vec<Point>> {
        let points = record::parse_moves(&self.exclude.join(" "), position.size()).context("--exclude")?;
        if let Some(taken) = points.iter().find(|&&point| !position.is_free(point)) {
            remark(format!("note: --exclude: {} holds a stone already", taken.name(position.size())));
        }
        if !points.is_empty() && position.free_points().all(|point| points.contains(&point)) {
            bail!("--exclude leaves no move to play");
        }
        Ok(points)
    }
}
