//! Releases of LLVM.

use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::grammar::Release;
use llwright::ir::Module;
use llwright::verify::{Compatibility, verify_for};
use pyo3::prelude::*;

use crate::failure::Result;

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

/// The warnings of the `llvm-as` of `release`, if that accepts `module`.
pub fn judge(module: &Module, release: Release) -> Result<Diagnostics> {
    Compatibility::of(module).check(release).into_result()?;
    Ok(verify_for(module, release).into_result()?)
}
