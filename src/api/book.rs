//! Books in files.

use std::fs;
use std::path::Path;

use super::{Error, ReadOptions};
use crate::book;
use crate::book_file::{self, Access, BookFile, ExportFormat};
use crate::engine::{Engine, Limits, Report, Stop};
use crate::game::{Point, Position};

/// What is known of positions, kept in a file: Fivefold's own, or a Yixin `.db`. Move orders and mirror images meet.
///
/// Each change is in the file when its call returns, but for a `.db`, which [`Self::save`] or dropping the book writes.
///
/// ```
/// use fivefold::{Book, Engine, Limits, Position, Rule, Size, Stop};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("study.book");
/// let position = Position::from_moves(Size::default(), Rule::Renju, "h8 i9 j6")?;
/// let mut book = Book::open_to_write(&path)?;
/// let report = book.search(&mut Engine::new(), &position, &Limits::default().nodes(20_000), &Stop::new(), |_| {})?;
/// book.set_comment(&position, "Quiet")?;
/// drop(book);
///
/// let book = Book::open(&path)?;
/// assert_eq!(book.moves(&position)?[0].point, report.best_move());
/// assert_eq!(book.comment(&position)?, "Quiet");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book(BookFile);

/// A move that a book knows of. Its figures are its maker's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BookMove {
    /// The cell.
    pub point: Point,
    /// The expected result from 0 to 1, if it was searched or proven.
    pub win_rate: Option<f64>,
    /// Whether that is a proven win, draw or loss.
    pub is_proven: bool,
    /// Plies to the five, where that is known: positive for a win, negative for a loss.
    pub forced: Option<i32>,
    /// The depth of the search behind the win rate.
    pub depth: Option<u32>,
    /// The imported games in which it was played.
    pub games: u32,
    /// Its mean result in them, from 0 to 1.
    pub game_score: Option<f64>,
    /// A person's short text on the cell.
    pub label: Option<String>,
}

impl BookMove {
    fn new(known: book::BookMove) -> Self {
        let counts = known.after.as_ref().map(|after| after.counts).unwrap_or_default();
        let proven_rate = known.proven().map(|proven| match proven {
            book::Proven::Win(_) => 1.0,
            book::Proven::Draw => 0.5,
            book::Proven::Loss(_) => 0.0,
        });
        Self {
            point: known.point,
            win_rate: proven_rate.or(known.score().map(|score| score.win_rate())),
            is_proven: proven_rate.is_some(),
            forced: known.score().and_then(|score| score.forced_plies()),
            depth: known.depth(),
            games: counts.games,
            game_score: counts.score(),
            label: known.label,
        }
    }
}

impl Book {
    /// Opens a book to read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        fs::metadata(path).map_err(Error::file(path))?;
        BookFile::open(path, Access::Read).map(Self).map_err(Error::book)
    }

    /// Opens a book to change, and makes it if it is missing. It has one writer at a time.
    pub fn open_to_write(path: impl AsRef<Path>) -> Result<Self, Error> {
        BookFile::open(path.as_ref(), Access::Write).map(Self).map_err(Error::book)
    }

    /// The known moves, best first, mirror images included.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, Error> {
        Ok(self.0.book.moves(position).map_err(Error::book)?.into_iter().map(BookMove::new).collect())
    }

    /// Empty if the position has none.
    pub fn comment(&self, position: &Position) -> Result<String, Error> {
        Ok(self.0.book.entry(position).map_err(Error::book)?.map(|entry| entry.comment).unwrap_or_default())
    }

    /// Replaces the position's comment.
    pub fn set_comment(&mut self, position: &Position, text: &str) -> Result<(), Error> {
        self.writable()?.transact(|book| book.set_comment(position, text)).map_err(Error::book)
    }

    /// As [`Engine::search`], with what the book knows. A book that is open to write keeps a full-strength result.
    pub fn search(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        let advice = self.0.book.advise(position, limits).map_err(Error::book)?;
        if let Some(known) = advice.move_at_once() {
            return Ok(known.report);
        }
        let searched = engine.search(position, &advice.limits, stop, |it| progress(&advice.combine(it).report))?;
        if self.0.access == Access::Write && (limits.analysis || engine.is_at_full_strength()) {
            self.0.book.transact(|book| book.learn(position, &advice, &searched)).map_err(Error::book)?;
        }
        Ok(advice.combine(&searched).report)
    }

    /// Merges another book, a `.db` or records of any format. Gives what was assumed or left out, for the user.
    pub fn import(&mut self, path: impl AsRef<Path>, options: ReadOptions) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        fs::metadata(path).map_err(Error::file(path))?;
        let merge = |import: &mut book::Import| book_file::import_file(import, path, options.0, usize::MAX);
        Ok(self.writable()?.import(&mut |_| {}, merge).map_err(Error::book)?.1)
    }

    /// Writes all that follows from `root` to a `.db`, `.lib` or `.sgf` file. Gives what was left out, for the user.
    pub fn export(&self, root: &Position, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let refusal = |cause| Error::book(format_args!("{}: {cause}", path.display()));
        let format = ExportFormat::of(path).ok_or_else(|| refusal("a book is exported as .db, .lib or .sgf"))?;
        if path.canonicalize().is_ok_and(|path| self.0.path().canonicalize().is_ok_and(|own| own == path)) {
            return Err(refusal("it is the book itself, and the export would replace it"));
        }
        Ok(book_file::export(&self.0.book, root, format, path).map_err(Error::book)?.1)
    }

    /// Writes a changed `.db`. Gives what that format could not hold, for the user.
    pub fn save(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.0.save().map_err(Error::book)?.into_iter().collect())
    }

    fn writable(&mut self) -> Result<&mut book::Book, Error> {
        match self.0.access {
            Access::Write => Ok(&mut self.0.book),
            Access::Read => Err(Error::book(format_args!("{} is open only to read", self.0.path().display()))),
        }
    }
}

impl Drop for Book {
    fn drop(&mut self) {
        if let Err(error) = self.save() {
            log::error!("{error}");
        }
    }
}
