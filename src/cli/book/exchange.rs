//! `fivefold book import` and `export`.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::ProgressBar;

use crate::book::{BookError, Import, Imported};
use crate::book_file::{self, Access, BookFile, ExportFormat};
use crate::cli::position::PositionArguments;
use crate::cli::remark::remark;
use crate::cli::sources::RecordArguments;
use crate::game::Position;

/// What is taken from a folder. A file that is named is read whatever it is called.
const EXTENSIONS: [&str; 9] = ["book", "db", "lib", "sgf", "psq", "rec", "pos", "sav", "rif"];

#[derive(Args)]
pub(in crate::cli) struct ImportArguments {
    /// The book, which is made if it is missing; a name that ends in .db makes a Yixin database
    book: PathBuf,
    /// Books, .db files, records of any format, or folders of them
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<PathBuf>,
    /// Take only the first N moves of each line of a record [default: all]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    #[command(flatten)]
    record: RecordArguments,
}

impl ImportArguments {
    pub(super) fn run(&self) -> Result<()> {
        let mut files = Vec::new();
        self.sources.iter().try_for_each(|source| gather(source, &mut files))?;
        let own = self.book.canonicalize().ok();
        files.retain(|file| own.is_none() || file.canonicalize().ok() != own);
        ensure!(!files.is_empty(), "there is nothing to import: no other book, .db or record was found");
        let (mut target, spinner) = (BookFile::open(&self.book, Access::Write)?, ProgressBar::new_spinner());
        let mut progress = |so_far: &Imported| spinner.set_message(format!("{} positions", so_far.positions));
        let outcome = target.book.import(&mut progress, |import| self.merge_all(import, &files, &spinner));
        spinner.finish_and_clear();
        let (imported, failed) = outcome.with_context(|| self.book.display().to_string())?;
        super::save(&mut target)?;
        let Imported { positions, new_positions, games, repeated_games, left_out } = imported;
        if repeated_games > 0 {
            remark(format!("note: {repeated_games} games were in the book already, and are counted once"));
        }
        if left_out > 0 {
            remark(format!("note: {left_out} positions are left out: {}", BookError::NoKey));
        }
        writeln!(io::stdout(), "{positions} positions read, {new_positions} new; {games} games counted")?;
        ensure!(failed == 0, "{failed} of {} files could not be imported", files.len());
        Ok(())
    }

    /// Reports a bad file and goes on, and returns how many there were. A note is given for its first file alone.
    fn merge_all(&self, import: &mut Import<'_>, files: &[PathBuf], spinner: &ProgressBar) -> Result<usize> {
        let (mut failed, mut told) = (0, HashSet::new());
        for file in files {
            match book_file::import_file(import, file, self.record.hints(), self.max_moves.unwrap_or(usize::MAX)) {
                Ok(notes) => {
                    for note in notes.into_iter().filter(|note| told.insert(note.clone())) {
                        spinner.suspend(|| remark(format!("note: {}: {note}", file.display())));
                    }
                }
                Err(error) if import.has_failed() => return Err(error),
                Err(error) => {
                    spinner.suspend(|| remark(format!("error: {error:#}")));
                    failed += 1;
                }
            }
        }
        Ok(failed)
    }
}

/// Links to folders are not followed, as they may lead in a circle.
fn gather(source: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let name = || source.display().to_string();
    if source == Path::new("-") || !fs::metadata(source).with_context(name)?.is_dir() {
        files.push(source.into());
        return Ok(());
    }
    let mut entries = fs::read_dir(source).and_then(Iterator::collect::<io::Result<Vec<_>>>).with_context(name)?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        if entry.file_type().with_context(name)?.is_dir() {
            gather(&path, files)?;
        } else if path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known))) {
            files.push(path);
        }
    }
    Ok(())
}

#[derive(Args)]
pub(in crate::cli) struct ExportArguments {
    /// A book, or a Yixin .db
    book: PathBuf,
    /// The file to write; its name ends in .db, .lib or .sgf
    #[arg(value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    position: PositionArguments,
}

impl ExportArguments {
    pub(super) fn run(&self) -> Result<()> {
        let name = self.out.display();
        let format =
            ExportFormat::of(&self.out).with_context(|| format!("{name}: the name must end in .db, .lib or .sgf"))?;
        let (mut root, file) = (self.position.position()?, BookFile::open(&self.book, Access::Read)?);
        ensure!(self.out.canonicalize().ok() != self.book.canonicalize().ok(), "{name} is the book itself");
        let mut total = None;
        if root.stones().is_empty() && format != ExportFormat::Db {
            let census = file.book.census()?;
            if let [(rule, size, _)] = census[..] {
                root = Position::new(size, rule);
            }
            total = Some(census.iter().map(|&(_, _, count)| count).sum::<u64>());
        }
        let is_whole_db = root.stones().is_empty() && format == ExportFormat::Db;
        let (rule, size) = (root.rule(), root.size());
        ensure!(
            is_whole_db || !file.book.listing(&root)?.is_empty(),
            "the book does not have this position under --rule {rule} --size {size}"
        );
        let (count, notes) = book_file::export(&file.book, &root, format, &self.out)?;
        notes.iter().for_each(|note| remark(format!("note: {name}: {note}")));
        if total.is_some_and(|total| total > count) {
            remark(format!("note: a tree holds only the positions of {rule} {size} that follow from the empty board"));
        }
        Ok(writeln!(io::stdout(), "{count} positions written to {name}")?)
    }
}
