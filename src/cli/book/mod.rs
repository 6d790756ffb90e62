//! `fivefold book`: show, import, export and grow a book.

mod exchange;
mod grow;
mod study;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

pub(super) use self::study::StudyArguments;
use super::position::PositionArguments;
use super::remark::remark;
use crate::analysis;
use crate::book::{BookError, BookKey};
use crate::book_file::{Access, BookFile};
use crate::game::Rule;

#[derive(Subcommand)]
pub(super) enum BookCommand {
    /// List the moves that the book knows in a position
    Show(ShowArguments),
    /// Merge books, Yixin .db files, records and folders of games into a book
    Import(exchange::ImportArguments),
    /// Write the book, or a position's subtree, as .db, .lib or .sgf
    Export(exchange::ExportArguments),
    /// Search a position's tree, best lines first; run it again to go on
    Grow(grow::GrowArguments),
}

impl BookCommand {
    pub(super) fn run(&self) -> Result<()> {
        match self {
            Self::Show(arguments) => arguments.run(),
            Self::Import(arguments) => arguments.run(),
            Self::Export(arguments) => arguments.run(),
            Self::Grow(arguments) => arguments.run(),
        }
    }
}

#[derive(Args)]
pub(super) struct ShowArguments {
    /// A book, or a Yixin .db
    book: PathBuf,
    #[command(flatten)]
    position: PositionArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl ShowArguments {
    fn run(&self) -> Result<()> {
        let position = self.position.position()?;
        BookKey::of(&position).ok_or(BookError::NoKey)?;
        let (file, name) = (BookFile::open(&self.book, Access::Read)?, || self.book.display().to_string());
        let listing = file.book.listing(&position).with_context(name)?;
        for rule in Rule::ALL.into_iter().filter(|_| listing.is_empty()) {
            let mut other = position.clone();
            other.set_rule(rule);
            if !file.book.listing(&other).with_context(name)?.is_empty() {
                remark(format!("note: the book has this position under --rule {rule}"));
            }
        }
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", listing.json())?);
        }
        let diagram = analysis::diagram(&position, position.stones().last().map(|&(point, _)| point));
        let (rule, size, side) = (position.rule(), position.size(), position.to_move());
        Ok(write!(out, "{diagram}\n{rule} {size}, {side} to move\n\n{}", listing.table())?)
    }
}

/// Saves a `.db`; a book of our own is saved as it changes.
fn save(file: &mut BookFile) -> Result<()> {
    file.save()?.into_iter().for_each(|note| remark(format!("note: {note}")));
    Ok(())
}
