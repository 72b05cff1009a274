//! Making instances of the classes that are written in Python.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

/// An instance of the class that the package exports as `class`.
pub fn instance<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import(pyo3::intern!(py, "llwright"))?.call_method1(class, fields)
}
