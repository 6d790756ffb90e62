//! The flags that `match` and `tune` share, which say how each game is played, and their progress bar.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::remark::remark;
use crate::arena::{EngineConfig, MatchSettings, OpeningSuite, RunOptions, TimeControl, TournamentKind, read_playable};
use crate::game::{Point, Rule, Size};
use crate::interrupt;
use crate::shard::Shard;

#[derive(clap::Args)]
pub(super) struct GameArguments {
    /// freestyle, standard, renju, caro, caro-overline, or the protocol's number
    #[arg(long, default_value_t)]
    rule: Rule,
    /// 15, or 20x15 for a rectangle
    #[arg(long, default_value_t)]
    pub(super) size: Size,
    /// A draw when this many stones are on the board
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// Openings as offsets or pos, one a line [default: a built-in level set]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Decides the order of the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Keep the results in this folder, and go on from those that it holds
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    engines: CommonEngineArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every engine")]
struct CommonEngineArguments {
    /// Time for a move [default: the game's time, 60000 under --nodes or --depth, otherwise 100]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Time for a game; 0 is no game clock
    #[arg(long, value_name = "MS", default_value_t = 0)]
    match_ms: u64,
    /// Time added to the game clock after each move
    #[arg(long, value_name = "MS", default_value_t = 0)]
    increment_ms: u64,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    tolerance_ms: u64,
    /// Time to start up and answer START, off the clock
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    start_ms: u64,
    /// Nodes for a move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Depth for a move
    #[arg(long, value_name = "N")]
    depth: Option<u64>,
    /// Threads for each engine
    #[arg(long, value_name = "N")]
    threads: Option<u64>,
    /// Memory for each engine; 0 is no limit
    #[arg(long, value_name = "MB", default_value_t = 350)]
    memory_mb: u64,
    /// How far over its memory an engine may go
    #[arg(long, value_name = "PERCENT", default_value_t = 10)]
    memory_tolerance: u8,
    /// Send `INFO KEY VALUE` before each game
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_info)]
    info: Vec<(String, String)>,
    /// Wait this long after an engine's move before telling it more, off both clocks [default: 10; 0 for Fivefold]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u16).range(..=10_000))]
    pause_ms: Option<u16>,
    /// Start new processes for every game
    #[arg(long)]
    fresh_processes: bool,
}

impl GameArguments {
    pub(super) fn suite(&self) -> Result<OpeningSuite> {
        Ok(match &self.openings {
            Some(file) => OpeningSuite::shuffled(read_openings(file, self.size, self.rule)?, self.seed),
            None => OpeningSuite::built_in(self.size, self.rule, self.seed),
        })
    }

    /// A round robin between the engines with these words. Fivefold fills the places left empty.
    pub(super) fn settings(&self, engines: &[Vec<String>], games: u64, suite: &OpeningSuite) -> Result<MatchSettings> {
        let &CommonEngineArguments { turn_ms, match_ms, increment_ms, nodes, depth, threads, memory_mb, .. } =
            &self.engines;
        let time_control = TimeControl { turn_ms, match_ms, increment_ms, nodes, depth, choice_factor: None };
        let common = EngineConfig::common(time_control, threads, memory_mb, self.engines.info.clone());
        let engine = |place| common.with(engines.get(place).map_or(&[], Vec::as_slice));
        Ok(MatchSettings {
            engines: (0..engines.len().max(2)).map(engine).collect::<Result<_, _>>()?,
            format: TournamentKind::RoundRobin,
            games,
            rule: self.rule,
            size: self.size,
            openings: suite.fingerprint(),
            first_opens: false,
            seed: self.seed,
            draw_after: self.draw_after.map(usize::from),
            tolerance_ms: self.engines.tolerance_ms,
            memory_tolerance: self.engines.memory_tolerance,
            start_ms: self.engines.start_ms,
            fresh_processes: self.engines.fresh_processes,
            sprt: None,
        })
    }

    pub(super) fn run_options(&self) -> RunOptions {
        RunOptions {
            concurrency: self.concurrency.into(),
            shard: self.shard.unwrap_or_default(),
            out: self.out.clone(),
            keeps_traffic: false,
            pause: self.engines.pause_ms.map(|pause| Duration::from_millis(pause.into())),
        }
    }

    /// Comes after the result so far has been printed.
    pub(super) fn fail_if_interrupted(&self) -> Result<()> {
        if interrupt::has_come() {
            bail!("interrupted{}", if self.out.is_some() { "; the same command goes on from here" } else { "" });
        }
        Ok(())
    }
}

pub(super) fn read_openings(file: &Path, size: Size, rule: Rule) -> Result<Vec<Vec<Point>>> {
    let (openings, note) = read_playable(file, size, rule)?;
    note.inspect(|note| remark(format!("note: {note}")));
    Ok(openings)
}

/// It is drawn only on a terminal.
pub(super) fn progress_bar((done, all): (u64, u64)) -> Result<ProgressBar> {
    if done > 0 {
        remark(format!("{done} of {all} games are played already"));
    }
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(all).with_style(style).with_position(done);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}

fn parse_info(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("write it as KEY=VALUE")
}
