//! Releases of LLVM.

use llwright::diagnostic::Diagnostic;
use llwright::grammar::Release;
use pyo3::prelude::*;

/// A release as the command line names it. Python gives `14` or `"3.9"`.
pub struct ReleaseName(pub String);

impl ReleaseName {
    pub fn release(&self) -> Result<Release, Diagnostic> {
        self.0.parse().map_err(Diagnostic::error)
    }
}

impl FromPyObject<'_, '_> for ReleaseName {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<ReleaseName> {
        Ok(ReleaseName(object.str()?.to_str()?.to_owned()))
    }
}
