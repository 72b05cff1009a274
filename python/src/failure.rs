//! From diagnostics to exceptions and warnings.

use std::io;
use std::path::PathBuf;

use llwright::diagnostic::{Diagnostic, Diagnostics, Label};
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::{data, work};

/// Why a call raises.
pub enum Failure {
    /// It raises `llwright.Error`.
    Refused(Diagnostics),
    /// It raises the `OSError` that `open` would.
    File(io::Error, PathBuf),
    /// It raises any other exception.
    Python(PyErr),
}

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Issues `warnings`, if there are any, as one `llwright.Warning`. A filter may make that raise.
pub fn warn(py: Python, warnings: Diagnostics) -> PyResult<()> {
    if !warnings.is_empty() {
        py.import("warnings")?.call_method1("warn", (report(py, "Warning", &warnings)?,))?;
    }
    Ok(())
}

/// The `TypeError` for an `object` that is not one of the `expected` types.
pub fn wrong_type(object: &Bound<PyAny>, expected: &str) -> PyErr {
    match object.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("expected {expected}, not {found}")),
        Err(error) => error,
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        match failure {
            Failure::Refused(diagnostics) => Python::attach(|py| {
                report(py, "Error", &diagnostics).map_or_else(|error| error, PyErr::from_value)
            }),
            Failure::File(error, path) => match error.raw_os_error() {
                Some(number) if cfg!(unix) => {
                    let message = error.to_string().replace(&format!(" (os error {number})"), "");
                    PyOSError::new_err((number, message, path.into_os_string()))
                }
                _ => error.into(),
            },
            Failure::Python(error) => error,
        }
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Failure {
        Failure::Refused(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Refused(error.into())
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure::Python(error)
    }
}

/// An instance of the exception `class` that carries `diagnostics`.
fn report<'py>(
    py: Python<'py>,
    class: &str,
    diagnostics: &Diagnostics,
) -> PyResult<Bound<'py, PyAny>> {
    // To find a place in a module from bitcode, the whole module is printed.
    let located = work::in_pool(py, 0, || {
        let places = diagnostics.iter().map(|it| it.labels().iter().filter_map(place).collect());
        (message(diagnostics), Vec::from_iter(places))
    });
    let (message, places) = located.unwrap_or_else(|_| {
        let messages = Vec::from_iter(diagnostics.iter().map(Diagnostic::message));
        (messages.join("\n"), vec![Vec::new(); diagnostics.len()])
    });
    let objects = diagnostics.iter().zip(places).map(|(it, places)| object(py, it, places));
    data::instance(py, class, (message, PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)?))
}

/// The first diagnostics as the command shows them, with the errors before the warnings.
fn message(diagnostics: &Diagnostics) -> String {
    const SHOWN: usize = 10;
    let mut sorted = Vec::from_iter(diagnostics);
    sorted.sort_by_key(|diagnostic| !diagnostic.is_error());
    let mut parts = Vec::from_iter(sorted.iter().take(SHOWN).map(ToString::to_string));
    if diagnostics.len() > SHOWN {
        parts.push(format!("note: `diagnostics` has {} more", diagnostics.len() - SHOWN));
    }
    parts.join("\n")
}

/// The fields of `llwright.Label`.
type Place = (String, usize, usize, usize, String);

fn place(label: &Label) -> Option<Place> {
    let location = label.span.locate()?;
    let file = location.source.name().to_owned();
    Some((file, location.line, location.column, location.range.len(), label.text.clone()))
}

fn object<'py>(
    py: Python<'py>,
    diagnostic: &Diagnostic,
    places: Vec<Place>,
) -> PyResult<Bound<'py, PyAny>> {
    let labels = places.into_iter().map(|place| data::instance(py, "Label", place));
    let fields = (
        diagnostic.severity().to_string(),
        diagnostic.code(),
        diagnostic.message(),
        PyTuple::new(py, labels.collect::<PyResult<Vec<_>>>()?)?,
        PyTuple::new(py, diagnostic.notes())?,
        PyTuple::new(py, diagnostic.helps())?,
    );
    data::instance(py, "Diagnostic", fields)
}
