//! `fivefold book grow`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::book::{GrowthEnd, GrowthPlan};
use crate::book_file::{Access, BookFile};
use crate::cli::position::PositionArguments;
use crate::cli::remark::remark;
use crate::cli::searching::SearchArguments;
use crate::game::Point;
use crate::interrupt;
use crate::record::move_names;
use crate::shard::Shard;

const SEARCH_MILLIS: u64 = 2000;

#[derive(Args)]
pub(in crate::cli) struct GrowArguments {
    /// The book, which is made if it is missing
    book: PathBuf,
    #[command(flatten)]
    position: PositionArguments,
    /// How many positions to search in this run
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
    positions: u64,
    /// How many moves each search adds
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// The longest line, in plies from the position
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    max_plies: u16,
    /// Grow part I of N, each in a book of its own; `book import` merges them
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    search: SearchArguments,
}

impl GrowArguments {
    pub(super) fn run(&self) -> Result<()> {
        let (root, mut engine) = (self.position.position()?, self.search.engine()?);
        let mut file = BookFile::open(&self.book, Access::Write)?;
        if file.is_saved_whole() {
            remark("note: a .db is saved only at the end or on Ctrl-C; a book is saved after each search");
        }
        let style = ProgressStyle::with_template("growing {bar:30} {pos}/{len} positions, {eta} left: {wide_msg}")?;
        let bar = ProgressBar::new(self.positions).with_style(style);
        let mut progress = |line: &[Point]| {
            let moves = if line.is_empty() { "the root".into() } else { move_names(line, root.size()) };
            bar.inc(1);
            if bar.is_hidden() {
                remark(format!("{}/{}: {moves}", bar.position(), self.positions));
            }
            bar.set_message(moves);
        };
        let end = file.book.grow(&mut engine, &root, &self.plan(), interrupt::catch(), &mut progress);
        bar.finish_and_clear();
        super::save(&mut file)?;
        let end = end.with_context(|| self.book.display().to_string())?;
        if end == GrowthEnd::Exhausted {
            remark("note: nothing is left to search: each line is proven, as long as --max-plies, or another shard's");
        }
        write!(io::stdout(), "{} positions searched\n{}", bar.position(), file.book.listing(&root)?.table())?;
        ensure!(end != GrowthEnd::Stopped, "interrupted; the same command goes on from here");
        Ok(())
    }

    fn plan(&self) -> GrowthPlan {
        let limits = self.search.limits(SEARCH_MILLIS).lines(self.lines.into());
        GrowthPlan { limits, positions: self.positions, max_plies: self.max_plies.into(), shard: self.shard }
    }
}
