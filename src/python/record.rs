//! `fivefold.Record`, and the functions that read records.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::convert;
use super::position::PyPosition;
use crate::{Color, Reading, Record, RecordFormat};

/// A game, or a tree of variations, with whatever else its file held.
#[pyclass(name = "Record", module = "fivefold", frozen, eq)]
#[derive(PartialEq)]
pub(super) struct PyRecord(pub(super) Record);

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (position, *, black = None, white = None))]
    fn new(position: &PyPosition, black: Option<&str>, white: Option<&str>) -> Self {
        let mut record = Record::from(&position.0);
        for (color, name) in Color::BOTH.into_iter().zip([black, white]) {
            name.inspect(|name| record.set_player(color, name));
        }
        Self(record)
    }

    /// Black's name.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.player(Color::Black)
    }

    /// White's name.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.player(Color::White)
    }

    /// Black's points, if the result is recorded: 1, 0.5 or 0.
    #[getter]
    fn black_score(&self) -> Option<f64> {
        self.0.black_score()
    }

    /// The cells of the main line, without the stones that were set up. A pass is None.
    #[getter]
    fn moves(&self) -> PyResult<Vec<Option<String>>> {
        let size = self.0.position()?.size();
        Ok(self.0.moves().map(|(point, _)| point.map(|point| point.name(size))).collect())
    }

    /// The position at the end of the main line.
    fn position(&self) -> PyResult<PyPosition> {
        Ok(PyPosition(self.0.position()?))
    }

    /// Each line from the start to a leaf as a record of its own, the main line first.
    fn variations(&self) -> Vec<Self> {
        self.0.variations().map(Self).collect()
    }

    /// The content of a file: "pos", "psq", "sgf", "lib", "sav" or "svg".
    fn to_bytes(&self, format: &str) -> PyResult<Vec<u8>> {
        Ok(self.0.to_bytes(format.parse()?)?)
    }

    /// Writes a file in the format that its extension names, whole or not at all.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        Ok(self.0.save(path)?)
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} moves>", self.0.moves().count())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(String::from_utf8_lossy(&self.0.to_bytes(RecordFormat::Svg)?).into_owned())
    }
}

/// The games in a file of any format that `fivefold convert` reads. What is assumed or left out comes as a warning.
#[pyfunction]
#[pyo3(signature = (path, *, rule = None, size = None, encoding = None))]
pub(super) fn read_records(
    python: Python<'_>,
    path: PathBuf,
    rule: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Vec<PyRecord>> {
    let options = convert::read_options(rule, size, encoding)?;
    hand_over(python, python.detach(|| Record::load(path, options))?)
}

/// As `read_records`, from a file's content.
#[pyfunction]
#[pyo3(signature = (content, *, rule = None, size = None, encoding = None))]
pub(super) fn parse_records(
    python: Python<'_>,
    content: &Bound<'_, PyAny>,
    rule: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Vec<PyRecord>> {
    let (bytes, encoding) = match (content.is_instance_of::<PyString>(), encoding) {
        (true, Some(_)) => return Err(PyValueError::new_err("a string is decoded already: give bytes with encoding")),
        // Whatever encoding the text names for itself is no longer true of it.
        (true, None) => (content.extract::<String>()?.into_bytes(), Some("utf-8")),
        (false, _) => (content.extract()?, encoding),
    };
    let options = convert::read_options(rule, size, encoding)?;
    hand_over(python, python.detach(|| Record::parse(&bytes, options))?)
}

fn hand_over(python: Python<'_>, reading: Reading) -> PyResult<Vec<PyRecord>> {
    convert::warn(python, reading.notes)?;
    Ok(reading.records.into_iter().map(PyRecord).collect())
}
