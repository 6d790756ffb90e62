//! `fivefold puzzles`: the forced wins of a set of games, with their proofs.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::collection::Collection;
use super::pick::PickArguments;
use super::remark::remark;
use super::searching::SearchArguments;
use super::sources::{RecordArguments, sources};
use super::workers;
use crate::analysis::puzzles::{self, Puzzle, Wanted};
use crate::record::{self, Record};

const POSITION_MILLIS: u64 = 50;

#[derive(Args)]
pub(super) struct Arguments {
    /// Records of any format, folders of them, links, `-` for standard input, or moves such as h8i9
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    /// The fewest moves that the winner needs, the five included
    #[arg(long, value_name = "N", default_value_t = 2)]
    min_moves: usize,
    /// The most such moves
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Only puzzles in which no other first move wins at all [default: none wins as quickly]
    #[arg(long)]
    only_win: bool,
    /// Only the wins that were missed
    #[arg(long)]
    missed: bool,
    /// Keep at most this many puzzles of each length
    #[arg(long, value_name = "N")]
    per_length: Option<usize>,
    /// Print one JSON object a puzzle, as `solve --file` takes, in place of SGF proofs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArguments,
    #[command(flatten)]
    record: RecordArguments,
    #[command(flatten)]
    pick: PickArguments,
}

/// After Ctrl-C, it prints the puzzles of the games that are done.
pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let lengths = arguments.min_moves..=arguments.max_moves.unwrap_or(usize::MAX);
    ensure!(!lengths.is_empty(), "--max-moves is less than --min-moves");
    let (wanted, limits) = (Wanted { lengths, only_win: arguments.only_win }, arguments.search.limits(POSITION_MILLIS));
    let mut collection = Collection::read(&sources(&arguments.games), arguments.record, &arguments.pick)?;
    let games = std::mem::take(&mut collection.games);
    let mut by_game = vec![Vec::new(); games.len()];
    let searched = workers::run(
        arguments.search.engines(games.len())?,
        games.len(),
        |engine, index, stop| {
            let game = &games[index];
            let stated = || game.record.property(Record::ROOT, "SO").map(str::to_owned);
            let name = game.record.caption().or_else(stated).unwrap_or_else(|| game.name.clone());
            puzzles::find_puzzles(engine, &game.record, &name, &wanted, &limits, stop).context(game.name.clone())
        },
        |index, found| {
            by_game[index] = found.inspect_err(|error| collection.fail(error)).unwrap_or_default();
            Ok(())
        },
    );
    let found = arguments.chosen(by_game.concat());
    let missed = found.iter().filter(|puzzle| puzzle.missed.is_some()).count();
    remark(format_args!("games: {}; puzzles: {}; missed wins among them: {missed}", games.len(), found.len()));
    collection.conclude(searched.and(arguments.print(&found)))
}

impl Arguments {
    fn chosen(&self, mut found: Vec<Puzzle>) -> Vec<Puzzle> {
        found.retain(|puzzle| !self.missed || puzzle.missed.is_some());
        puzzles::arrange(&mut found);
        let mut counts = std::collections::HashMap::<_, usize>::new();
        found.retain(|puzzle| {
            let count = counts.entry(puzzle.length).or_default();
            *count += 1;
            self.per_length.is_none_or(|most| *count <= most)
        });
        found
    }

    fn print(&self, found: &[Puzzle]) -> Result<()> {
        let mut out = io::stdout().lock();
        for puzzle in found {
            let text = if self.json { format!("{}\n", puzzle.json()) } else { record::write_sgf(&puzzle.to_record()) };
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }
}
