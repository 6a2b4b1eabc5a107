//! `eulerscope._native`, the part of the Python package that is Rust.

mod caller;
mod controller;
mod figures;
mod memory;
mod outcome;
mod subcommands;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(eulerscope, Error, PyValueError, "Data or settings that cannot be analysed.");

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<Error>())?;
    controller::register(module)?;
    subcommands::register(module)?;
    Ok(())
}
