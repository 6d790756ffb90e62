//! The `fivefold` command line: one file a subcommand, no logic.

mod analyze;
mod bench;
mod book;
mod collection;
mod convert;
mod games;
mod r#match;
mod network;
mod openings;
mod pick;
#[cfg(feature = "web")]
mod play;
mod position;
mod puzzles;
mod remark;
mod searching;
mod selfplay;
mod solve;
mod sources;
mod train;
mod tune;
mod verify;
mod workers;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "fivefold", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Give the best moves of a position, or review a game or many
    Analyze(Box<analyze::Arguments>),
    /// Show, import, export and grow a book of analysed positions
    #[command(subcommand)]
    Book(Box<book::BookCommand>),
    /// Search fixed positions; the node count identifies the search
    Bench(bench::Arguments),
    /// Play games for a network to learn from
    Selfplay(selfplay::Arguments),
    /// Fit a network to self-play games
    Train(train::Arguments),
    /// Convert, merge and search game records, or draw a diagram
    Convert(convert::Arguments),
    /// Play Gomocup engines against each other; with no arguments, a short self-match
    Match(Box<r#match::Arguments>),
    /// Fit the search's parameters by games against itself
    Tune(Box<tune::Arguments>),
    /// Find level openings for matches
    Openings(openings::Arguments),
    /// Find forced wins by fours or by threats, and prove them
    Solve(solve::Arguments),
    /// Make puzzles of the forced wins in games
    Puzzles(puzzles::Arguments),
    /// Check a proof against every legal defence
    Verify(verify::Arguments),
    /// Open a board in the browser, for playing and for study
    #[cfg(feature = "web")]
    Play(play::Arguments),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Analyze(arguments) => analyze::run(&arguments),
            Self::Book(command) => command.run(),
            Self::Bench(arguments) => arguments.run(),
            Self::Selfplay(arguments) => arguments.run(),
            Self::Train(arguments) => arguments.run(),
            Self::Convert(arguments) => convert::run(&arguments),
            Self::Match(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
            Self::Openings(arguments) => arguments.run(),
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Puzzles(arguments) => puzzles::run(&arguments),
            Self::Verify(arguments) => verify::run(&arguments),
            #[cfg(feature = "web")]
            Self::Play(arguments) => arguments.run(),
        }
    }
}

/// Exits 0 on success, 1 on bad input or failure, and 2 on a wrong command line.
pub fn run() -> ExitCode {
    if crate::arena::is_built_in_engine() {
        crate::protocol::brain::run();
        return ExitCode::SUCCESS;
    }
    env_logger::init();
    match Arguments::parse_from(crate::invocation::arguments()).command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            remark::remark(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A reader such as `head` may stop early. Subcommands write with `writeln!`, so that this sees it.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
