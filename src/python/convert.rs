//! Arguments from Python, and results, errors and warnings to it.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};

use crate::{Color, EngineError, Error, GameError, Point, ReadOptions, Rule, Size};

/// Over 30 years, and far from any overflow.
const MAX_MILLISECONDS: f64 = 1e12;

impl From<GameError> for PyErr {
    fn from(error: GameError) -> Self {
        PyValueError::new_err(error.to_string())
    }
}

impl From<EngineError> for PyErr {
    fn from(error: EngineError) -> Self {
        PyValueError::new_err(error.to_string())
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match &error {
            // The kind picks the subclass, such as `FileNotFoundError`.
            Error::File { cause, .. } if cause.raw_os_error().is_some() => {
                std::io::Error::new(cause.kind(), error.to_string()).into()
            }
            Error::File { .. } => PyOSError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

/// A name, or the protocol's number.
pub(super) fn rule(value: &Bound<'_, PyAny>) -> PyResult<Rule> {
    Ok(value.str()?.to_cow()?.parse()?)
}

/// `15`, `(20, 15)` or `"20x15"`.
pub(super) fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    Ok(match value.extract::<[usize; 2]>() {
        Ok([width, height]) => Size::new(width, height)?,
        Err(_) => value.str()?.to_cow()?.parse()?,
    })
}

pub(super) fn color(name: &str) -> PyResult<Color> {
    let found = Color::BOTH.into_iter().find(|color| name.eq_ignore_ascii_case(&color.to_string()));
    found.ok_or_else(|| PyValueError::new_err(format!("`{name}` is not a colour: use black or white")))
}

/// One string of cells, or any collection of cells.
pub(super) fn points(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Point>> {
    if value.is_instance_of::<PyString>() {
        let list = crate::record::parse_moves(&value.extract::<String>()?, size);
        return list.map_err(|error| PyValueError::new_err(error.to_string()));
    }
    value.try_iter()?.map(|cell| Ok(Point::parse(&cell?.extract::<String>()?, size)?)).collect()
}

pub(super) fn names(points: &[Point], size: Size) -> Vec<String> {
    points.iter().map(|point| point.name(size)).collect()
}

pub(super) fn within(name: &str, value: i64, range: RangeInclusive<u64>) -> PyResult<u64> {
    let refusal = || format!("{name} must be from {} to {}, not {value}", range.start(), range.end());
    u64::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| PyValueError::new_err(refusal()))
}

pub(super) fn node_count(nodes: i64) -> PyResult<u64> {
    within("nodes", nodes, 1..=1 << 50)
}

pub(super) fn table_bytes(hash_mb: i64) -> PyResult<usize> {
    Ok((within("hash_mb", hash_mb, 1..=(crate::Engine::MAX_TABLE_BYTES >> 20) as u64)? as usize) << 20)
}

pub(super) fn duration(name: &str, milliseconds: f64) -> PyResult<Duration> {
    if (0.0..=MAX_MILLISECONDS).contains(&milliseconds) {
        Ok(Duration::from_secs_f64(milliseconds / 1000.0))
    } else {
        Err(PyValueError::new_err(format!("{name} must be from 0 to {MAX_MILLISECONDS}, not {milliseconds}")))
    }
}

pub(super) fn read_options(
    rule: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    if let Some(rule) = rule {
        options = options.rule(self::rule(rule)?);
    }
    if let Some(size) = size {
        options = options.size(self::size(size)?);
    }
    Ok(encoding.map_or(Ok(options), |label| options.encoding(label))?)
}

/// An instance of one of the data classes in `_results.py`.
pub(super) fn result<'py>(python: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Py<PyAny>> {
    Ok(python.import("fivefold._results")?.call_method1(class, fields)?.unbind())
}

/// A NumPy array over a copy of these bytes. The first dimension follows from their length.
pub(super) fn array(python: Python<'_>, bytes: &[u8], kind: &str, inner_shape: &[usize]) -> PyResult<Py<PyAny>> {
    let shape: Vec<isize> = [-1].into_iter().chain(inner_shape.iter().map(|&length| length as isize)).collect();
    let flat = python.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(python, bytes), kind))?;
    Ok(flat.call_method1("reshape", (shape,))?.unbind())
}

/// Tells the user what was assumed or left out.
pub(super) fn warn(python: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| python.import("warnings")?.call_method1("warn", (note,)).map(drop))
}
