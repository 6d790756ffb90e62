//! `fivefold.Engine`.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::book::PyBook;
use super::convert::{self, duration, names, within};
use super::position::PyPosition;
use super::record::PyRecord;
use super::wait::{PyStop, claim, wait_for, wait_quietly};
use crate::{Engine, Limits, MoveReview, Report, Size};

/// For a call that would otherwise never end.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MAX_DEPTH: u64 = 1024;
const MAX_LINES: u64 = 1024;

/// A player. It keeps what it learns from one search for the next, and serves one call at a time.
#[pyclass(name = "Engine", module = "fivefold", frozen)]
pub(super) struct PyEngine(Mutex<Engine>);

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (*, level = 8, threads = 1, hash_mb = 256, network = None, seed = None))]
    fn new(level: i64, threads: i64, hash_mb: i64, network: Option<PathBuf>, seed: Option<u64>) -> PyResult<Self> {
        let mut engine = Engine::new();
        engine.set_strength(within("level", level, 1..=Engine::FULL_STRENGTH.into())? as u8);
        engine.set_threads(within("threads", threads, 1..=Engine::MAX_THREADS as u64)? as usize);
        engine.set_table_bytes(convert::table_bytes(hash_mb)?);
        engine.set_variety(seed);
        network.map_or(Ok(()), |path| engine.load_network(&path))?;
        Ok(Self(Mutex::new(engine)))
    }

    /// Finds the best move. With no limit and no `stop`, it thinks for a second.
    #[pyo3(signature = (
        position, *, time_ms = None, nodes = None, depth = None, game_ms = None, increment_ms = 0.0, lines = None,
        exclude = None, book = None, progress = None, stop = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn search(
        &self,
        python: Python<'_>,
        position: &Bound<'_, PyPosition>,
        time_ms: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        game_ms: Option<f64>,
        increment_ms: f64,
        lines: Option<i64>,
        exclude: Option<&Bound<'_, PyAny>>,
        book: Option<&PyBook>,
        progress: Option<Py<PyAny>>,
        stop: Option<&PyStop>,
    ) -> PyResult<Py<PyAny>> {
        // A copy, so that the caller's may change meanwhile.
        let position = PyPosition(position.try_borrow()?.0.clone());
        position.require_unfinished()?;
        let (position, size) = (&position.0, position.0.size());
        let mut limits = limits(time_ms, nodes, depth, game_ms.is_some() || stop.is_some())?;
        if let Some(game_ms) = game_ms {
            limits = limits.game_time(duration("game_ms", game_ms)?, duration("increment_ms", increment_ms)?);
        } else if increment_ms != 0.0 {
            return Err(PyValueError::new_err("increment_ms needs a game clock: give game_ms"));
        }
        if let Some(lines) = lines {
            limits = limits.lines(within("lines", lines, 1..=MAX_LINES)? as usize);
        }
        if let Some(cells) = exclude {
            limits = limits.exclude(convert::points(cells, size)?);
        }
        require_callable(python, progress.as_ref())?;
        let (mut engine, mut book) = (claim(&self.0, "engine")?, book.map(PyBook::claim).transpose()?);
        let (engine, book) = (&mut *engine, book.as_mut().map(|book| PyBook::if_open(book)).transpose()?);
        let tell = |python: Python<'_>, it: Report| call(python, progress.as_ref(), report(python, &it, size));
        let found = wait_for(python, stop, tell, |stop, send| {
            let send = |report: &Report| progress.iter().for_each(|_| send(report.clone()));
            match book {
                Some(book) => book.search(engine, position, &limits, stop, send),
                None => Ok(engine.search(position, &limits, stop, send)?),
            }
        })?;
        report(python, &found?, size)
    }

    /// Judges each move of a game by a search with these limits, from the last to the first.
    #[pyo3(signature = (record, *, time_ms = None, nodes = None, depth = None, progress = None, stop = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn review(
        &self,
        python: Python<'_>,
        record: &PyRecord,
        time_ms: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        progress: Option<Py<PyAny>>,
        stop: Option<&PyStop>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let (limits, size) = (limits(time_ms, nodes, depth, false)?, record.0.position()?.size());
        require_callable(python, progress.as_ref())?;
        let engine = &mut *claim(&self.0, "engine")?;
        let tell = |python: Python<'_>, it: MoveReview| call(python, progress.as_ref(), move_review(python, &it, size));
        let moves = wait_for(python, stop, tell, |stop, send| {
            engine.review(&record.0, &limits, stop, |reviewed| send(reviewed.clone()))
        })?;
        moves?.iter().map(|reviewed| move_review(python, reviewed, size)).collect()
    }

    /// Asks the network about many positions of one size, with no search.
    fn estimate(&self, python: Python<'_>, positions: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let copy = |item: PyResult<Bound<'_, PyAny>>| Ok(item?.cast::<PyPosition>()?.try_borrow()?.0.clone());
        let positions = positions.try_iter()?.map(copy).collect::<PyResult<Vec<_>>>()?;
        let size = positions.first().map_or(Size::default(), |position| position.size());
        if let Some(other) = positions.iter().find(|position| position.size() != size) {
            return Err(PyValueError::new_err(format!("a batch has one size, not {size} and {}", other.size())));
        }
        let engine = &mut *claim(&self.0, "engine")?;
        let [win_rates, draw_rates, policies] = wait_quietly(python, None, move |stop| {
            let engine: &mut Engine = engine;
            super::arrays::estimate_bytes(engine.estimate(&positions).take_while(|_| !stop.is_stopped()), size)
        })?;
        let policies = convert::array(python, &policies, "float32", &[size.height(), size.width()])?;
        let rates = |bytes: &[u8]| convert::array(python, bytes, "float32", &[]);
        convert::result(python, "Estimates", (rates(&win_rates)?, policies, rates(&draw_rates)?))
    }

    /// Forgets earlier searches, so that a node or depth limit on one thread repeats exactly.
    fn clear(&self) -> PyResult<()> {
        claim(&self.0, "engine").map(|mut engine| engine.clear())
    }
}

fn limits(time_ms: Option<f64>, nodes: Option<i64>, depth: Option<i64>, can_end: bool) -> PyResult<Limits> {
    let mut limits = Limits::default();
    if let Some(time_ms) = time_ms {
        limits = limits.turn_time(duration("time_ms", time_ms)?);
    } else if !can_end && nodes.is_none() && depth.is_none() {
        limits = limits.turn_time(DEFAULT_TIME);
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(convert::node_count(nodes)?);
    }
    if let Some(depth) = depth {
        limits = limits.depth(within("depth", depth, 1..=MAX_DEPTH)? as u32);
    }
    Ok(limits)
}

fn require_callable(python: Python<'_>, progress: Option<&Py<PyAny>>) -> PyResult<()> {
    match progress {
        Some(progress) if !progress.bind(python).is_callable() => {
            Err(PyTypeError::new_err("progress must be a function"))
        }
        _ => Ok(()),
    }
}

fn call(python: Python<'_>, progress: Option<&Py<PyAny>>, argument: PyResult<Py<PyAny>>) -> PyResult<()> {
    progress.map_or(Ok(()), |progress| progress.call1(python, (argument?,)).map(drop))
}

fn report(python: Python<'_>, report: &Report, size: Size) -> PyResult<Py<PyAny>> {
    let line =
        |line: &crate::Line| convert::result(python, "Line", (names(&line.moves, size), line.win_rate, line.forced));
    let lines = report.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?;
    convert::result(python, "Report", (lines, report.depth, report.nodes, 1000.0 * report.elapsed.as_secs_f64()))
}

fn move_review(python: Python<'_>, reviewed: &MoveReview, size: Size) -> PyResult<Py<PyAny>> {
    let MoveReview { number, color, point, win_rate, best_win_rate, ref best_line, fault } = *reviewed;
    let (cell, fault) = (point.map(|point| point.name(size)), fault.map(|fault| fault.name()));
    let fields = (number, color.to_string(), cell, win_rate, best_win_rate, names(best_line, size), fault);
    convert::result(python, "MoveReview", fields)
}
