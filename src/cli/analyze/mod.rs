//! `fivefold analyze`: the best moves of a position or the review of a game, singly or in a batch.

mod batch;
mod journal;
mod lines;
mod review;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use serde_json::Value;

use super::book::StudyArguments;
use super::collection::Collection;
use super::position::PositionArguments;
use super::searching::SearchArguments;
use crate::interrupt;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// How many of the best moves to give; mirror twins count as one
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// First moves to leave out
    #[arg(long, value_name = "CELLS")]
    exclude: Vec<String>,
    /// Judge every move of the game
    #[arg(long, conflicts_with_all = ["lines", "exclude", "after", "black", "white", "to_move"])]
    review: bool,
    /// Begin the review at this move [default: the first after a prescribed opening]
    #[arg(long, value_name = "N", requires = "review", value_parser = value_parser!(u16).range(1..))]
    from: Option<u16>,
    /// Print one JSON object; in a batch, one a line
    #[arg(long)]
    json: bool,
    /// Print SGF: the lines as variations, or the game with its review
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    /// Keep each result of a batch in this file, and take from it those that it holds already
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArguments,
    #[command(flatten)]
    search: SearchArguments,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let collection = arguments.position.collection()?;
    arguments.study.with_book(|| analyze(arguments, collection))
}

fn analyze(arguments: &Arguments, mut collection: Collection) -> Result<()> {
    if collection.is_batch || arguments.resume.is_some() {
        let result = batch::run(arguments, &mut collection);
        return collection.conclude(result);
    }
    let record = collection.games.remove(0).record;
    if arguments.review { review::run(arguments, &record) } else { lines::run(arguments, record) }?;
    ensure!(!interrupt::has_come(), "interrupted");
    Ok(())
}

fn json_line(mut object: Value, keys: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    keys.into_iter().for_each(|(key, value)| object[key] = value);
    format!("{object}\n")
}
