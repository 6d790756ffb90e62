//! `fivefold match`: plays Gomocup engines against each other.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, FromArgMatches};

use super::games::{GameArguments, progress_bar};
use super::remark::remark;
use crate::arena::{self, Match, MatchSettings, OpeningSuite, RunOptions, Sprt, Standings, TournamentKind};
use crate::game::opening::OpeningRule;

const DEFAULT_GAMES: u64 = 10;
const DEFAULT_SPRT_GAMES: u64 = 20_000;
const MAX_SPRT_ELO: f64 = 1000.0;

const ENGINE_HELP: &str = "\
A Gomocup engine: its command with any arguments, as one word, then options for it alone. `builtin` is Fivefold, which \
also fills the places left empty. Options: name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, \
memory-mb, choice-factor, info.KEY, env.KEY. Example: --engine 'wine pbrain-x.exe' name=X turn-ms=200";

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    engines: EngineArguments,
    /// Games for each pairing [default: 10, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The first engine plays each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Start from the empty board under this rule: free, centre or swap2
    #[arg(long, value_name = "RULE", conflicts_with = "openings")]
    opening_rule: Option<OpeningRule>,
    /// Under swap2, the earlier engine of a pairing opens every game, and the other chooses
    #[arg(long, requires = "opening_rule")]
    first_opens: bool,
    /// Stop when the first engine is shown to be ELO0 or ELO1 stronger; write a negative one as --sprt=-10,0
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, default_missing_value = "0,20", value_parser = parse_hypotheses)]
    #[arg(conflicts_with = "shard")]
    sprt: Option<(f64, f64)>,
    /// The chance of each wrong decision of --sprt
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt", value_parser = parse_chance)]
    sprt_error: f64,
    /// Keep all that is said to and by the engines, beside each game
    #[arg(long, requires = "out")]
    traffic: bool,
    /// Play nothing: merge the results in these --out folders into one report
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["engine", "out", "shard", "games", "sprt"])]
    report: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: GameArguments,
}

/// The words of each `--engine`. Clap's derive can't keep one occurrence apart from the next.
struct EngineArguments(Vec<Vec<String>>);

impl clap::Args for EngineArguments {
    fn augment_args(command: clap::Command) -> clap::Command {
        let engine = Arg::new("engine").long("engine").value_names(["COMMAND", "KEY=VALUE"]).help(ENGINE_HELP);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let occurrences = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(occurrences.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl Arguments {
    pub(super) fn run(&self) -> Result<()> {
        if !self.report.is_empty() {
            return self.print(&arena::merge(&self.report)?);
        }
        let suite = match self.opening_rule {
            Some(opening_rule) => OpeningSuite::by_rule(opening_rule, self.common.size)?,
            None => self.common.suite()?,
        };
        let options = RunOptions { keeps_traffic: self.traffic, ..self.common.run_options() };
        let mut contest = Match::prepare(self.settings(&suite)?, suite, options)?;
        play_with_progress(&mut contest)?;
        self.print(contest.standings())?;
        self.common.fail_if_interrupted()
    }

    fn settings(&self, suite: &OpeningSuite) -> Result<MatchSettings> {
        ensure!(!self.first_opens || matches!(suite, OpeningSuite::Swap2), "--first-opens needs --opening-rule swap2");
        let games = self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
        suite.warning(games).inspect(|warning| remark(format!("warning: {warning}")));
        Ok(MatchSettings {
            format: if self.gauntlet { TournamentKind::Gauntlet } else { TournamentKind::RoundRobin },
            first_opens: self.first_opens,
            sprt: self.sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, error: self.sprt_error }),
            ..self.common.settings(&self.engines.0, games, suite)?
        })
    }

    fn print(&self, standings: &Standings) -> Result<()> {
        let summary = standings.summary();
        summary.warning().filter(|_| self.json).inspect(|warning| remark(warning));
        let text = if self.json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn play_with_progress(contest: &mut Match) -> Result<()> {
    let bar = progress_bar(contest.progress())?;
    let outcome = contest.run(|standings, warnings| {
        warnings.iter().for_each(|warning| bar.suspend(|| remark(warning)));
        if !bar.is_hidden() {
            bar.set_message(standings.summary().headline());
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    Ok(outcome?)
}

fn parse_hypotheses(text: &str) -> Result<(f64, f64), String> {
    text.split_once(',')
        .and_then(|(elo0, elo1)| Some((elo0.trim().parse().ok()?, elo1.trim().parse().ok()?)))
        .filter(|&(elo0, elo1)| -MAX_SPRT_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_SPRT_ELO)
        .ok_or_else(|| format!("write two rising Elo values within {MAX_SPRT_ELO} of 0, such as 0,20"))
}

fn parse_chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (1e-6..0.5).contains(chance)).ok_or("a chance is from 0.000001 to below 0.5")
}
