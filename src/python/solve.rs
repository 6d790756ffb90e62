//! `fivefold.solve` and `fivefold.verify`.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert;
use super::position::PyPosition;
use super::record::PyRecord;
use super::wait::{PyStop, wait_quietly};
use crate::{SolveOptions, Verdict};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Looks for a forced win for the side to move. With no limit and no `stop`, it gives up after ten seconds.
#[pyfunction]
#[pyo3(signature = (position, *, kind = "vct", time_ms = None, nodes = None, hash_mb = 256, proof = false, stop = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub(super) fn solve(
    python: Python<'_>,
    position: &Bound<'_, PyPosition>,
    kind: &str,
    time_ms: Option<f64>,
    nodes: Option<i64>,
    hash_mb: i64,
    proof: bool,
    stop: Option<&PyStop>,
) -> PyResult<Py<PyAny>> {
    position.try_borrow()?.require_unfinished()?;
    let position = position.try_borrow()?.0.clone();
    let mut options = match kind.to_ascii_lowercase().as_str() {
        "vct" => SolveOptions::default(),
        "vcf" => SolveOptions::default().fours_only(),
        _ => return Err(PyValueError::new_err(format!("`{kind}` is not a kind of win: use vcf or vct"))),
    };
    options = options.table_bytes(convert::table_bytes(hash_mb)?);
    if let Some(time_ms) = time_ms {
        options = options.time(convert::duration("time_ms", time_ms)?);
    } else if nodes.is_none() && stop.is_none() {
        options = options.time(DEFAULT_TIME);
    }
    if let Some(nodes) = nodes {
        options = options.nodes(convert::node_count(nodes)?);
    }
    if proof {
        options = options.with_proof();
    }
    let solution = wait_quietly(python, stop, |stop| crate::solve(&position, &options, stop))??;
    let (result, line) = match &solution.verdict {
        Verdict::Win(line) => ("win", convert::names(line, position.size())),
        Verdict::None => ("none", Vec::new()),
        Verdict::Unknown => ("unknown", Vec::new()),
    };
    let milliseconds = 1000.0 * solution.elapsed.as_secs_f64();
    convert::result(python, "Solution", (result, line, solution.nodes, milliseconds, solution.proof.map(PyRecord)))
}

/// Checks a proof against every legal defence, and raises ValueError at its first hole.
#[pyfunction]
pub(super) fn verify(python: Python<'_>, proof: &PyRecord) -> PyResult<()> {
    Ok(wait_quietly(python, None, |_| crate::verify(&proof.0))??)
}
