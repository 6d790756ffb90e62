//! `fivefold.Book`.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::convert;
use super::position::PyPosition;
use super::wait::claim;
use crate::{Book, BookMove, Error};

/// What is known of positions, kept in a file: Fivefold's own, or a Yixin .db.
#[pyclass(name = "Book", module = "fivefold", frozen)]
pub(super) struct PyBook(Mutex<Option<Book>>);

impl PyBook {
    pub(super) fn claim(&self) -> PyResult<MutexGuard<'_, Option<Book>>> {
        claim(&self.0, "book")
    }

    pub(super) fn if_open(book: &mut Option<Book>) -> PyResult<&mut Book> {
        book.as_mut().ok_or_else(|| PyValueError::new_err("the book is closed"))
    }

    /// Frees the interpreter meanwhile.
    fn with<T: Send>(&self, python: Python<'_>, act: impl FnOnce(&mut Book) -> Result<T, Error> + Send) -> PyResult<T> {
        let mut guard = self.claim()?;
        let book = Self::if_open(&mut guard)?;
        Ok(python.detach(|| act(book))?)
    }
}

#[pymethods]
impl PyBook {
    #[new]
    #[pyo3(signature = (path, *, write = false))]
    fn new(path: PathBuf, write: bool) -> PyResult<Self> {
        Ok(Self(Mutex::new(Some(if write { Book::open_to_write(path) } else { Book::open(path) }?))))
    }

    /// The known moves, best first, mirror images included.
    fn moves(&self, python: Python<'_>, position: &PyPosition) -> PyResult<Vec<Py<PyAny>>> {
        let describe = |BookMove { point, win_rate, is_proven, forced, depth, games, game_score, label }| {
            let cell = point.name(position.0.size());
            convert::result(python, "BookMove", (cell, win_rate, is_proven, forced, depth, games, game_score, label))
        };
        self.with(python, |book| book.moves(&position.0))?.into_iter().map(describe).collect()
    }

    /// Empty if the position has none.
    fn comment(&self, python: Python<'_>, position: &PyPosition) -> PyResult<String> {
        self.with(python, |book| book.comment(&position.0))
    }

    /// Replaces the position's comment.
    fn set_comment(&self, python: Python<'_>, position: &PyPosition, text: &str) -> PyResult<()> {
        self.with(python, |book| book.set_comment(&position.0, text))
    }

    /// Merges another book, a .db or records of any format.
    #[pyo3(signature = (path, *, rule = None, size = None, encoding = None))]
    fn import_file(
        &self,
        python: Python<'_>,
        path: PathBuf,
        rule: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        encoding: Option<&str>,
    ) -> PyResult<()> {
        let options = convert::read_options(rule, size, encoding)?;
        convert::warn(python, self.with(python, |book| book.import(path, options))?)
    }

    /// Writes all that follows from `root` to a .db, .lib or .sgf file.
    fn export(&self, python: Python<'_>, root: &PyPosition, path: PathBuf) -> PyResult<()> {
        convert::warn(python, self.with(python, |book| book.export(&root.0, path))?)
    }

    /// Writes a changed .db, and lets another writer have the file. If that fails, the book stays open.
    fn close(&self, python: Python<'_>) -> PyResult<()> {
        let mut book = self.claim()?;
        let notes = book.as_mut().map_or(Ok(Vec::new()), Book::save)?;
        *book = None;
        convert::warn(python, notes)
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, python: Python<'_>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close(python)
    }
}
