//! `fivefold._native`, the compiled half of the Python package in `fivefold/`. It wraps the public API, and names cells
//! by strings.

mod arrays;
mod book;
mod convert;
mod engine;
mod position;
mod record;
mod solve;
mod wait;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<book::PyBook>()?;
    module.add_class::<engine::PyEngine>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<record::PyRecord>()?;
    module.add_class::<wait::PyStop>()?;
    module.add_function(wrap_pyfunction!(arrays::selfplay_arrays, module)?)?;
    module.add_function(wrap_pyfunction!(record::parse_records, module)?)?;
    module.add_function(wrap_pyfunction!(record::read_records, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solve::verify, module)?)?;
    module.add_function(wrap_pyfunction!(run_brain, module)?)?;
    module.add_function(wrap_pyfunction!(run_tool, module)?)
}

/// `fivefold`, with this command line. Gives whether it succeeded.
#[pyfunction]
fn run_tool(python: Python<'_>, words: Vec<OsString>) -> bool {
    crate::invocation::adopt(words);
    python.detach(crate::cli::run) == std::process::ExitCode::SUCCESS
}

/// `pbrain-fivefold`, with this command line.
#[pyfunction]
fn run_brain(python: Python<'_>, words: Vec<OsString>) {
    crate::invocation::adopt(words);
    python.detach(crate::protocol::brain::run);
}
