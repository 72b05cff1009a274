//! `read`, `parse`, `link` and `diff`.

use std::path::PathBuf;

use llwright::diagnostic::{Diagnostic, Diagnostics, Source};
use llwright::diff::{Detail, Options, diff_with};
use llwright::edit::LinkOptions;
use llwright::verify::{verify_as, verify_for};
use llwright::{ParseOptions, ir};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::document::{Document, Snapshot};
use crate::failure::{Result, wrong_type};
use crate::module::{Module, check_result};
use crate::releases::ReleaseName;
use crate::text::Text;
use crate::{data, files};

/// Reads and verifies a file of text or bitcode.
///
/// `llvm` is the release that the module is for, as the command's `--llvm`.
/// With `verify=False`, verifying waits until the module is written or transformed.
#[pyfunction]
#[pyo3(signature = (path, *, llvm = None, verify = true))]
pub fn read(py: Python, path: PathBuf, llvm: Option<ReleaseName>, verify: bool) -> Result<Module> {
    load(py, py.detach(|| files::read(&path))?, llvm, verify)
}

/// As `read`, for text or bitcode in memory. Diagnostics call it `name`.
#[pyfunction]
#[pyo3(signature = (source, *, name = "<string>", llvm = None, verify = true))]
pub fn parse(
    py: Python,
    source: &Bound<PyAny>,
    name: &str,
    llvm: Option<ReleaseName>,
    verify: bool,
) -> Result<Module> {
    let bytes = if source.is_instance_of::<PyString>() {
        source.extract::<Text>()?.0
    } else {
        source.extract::<PyBackedBytes>().map_err(|_| wrong_type(source, "str or bytes"))?.to_vec()
    };
    load(py, Source::new(name, bytes), llvm, verify)
}

/// Links modules into a new one, and leaves them as they are.
///
/// With `only_needed`, those after the first give only what is referred to.
/// With `internalize`, what they give becomes internal.
#[pyfunction]
#[pyo3(signature = (modules, *, only_needed = false, internalize = false))]
pub fn link(
    py: Python,
    modules: Vec<Bound<Module>>,
    only_needed: bool,
    internalize: bool,
) -> Result<Module> {
    let mut options = LinkOptions::default();
    options.only_needed = only_needed;
    options.internalize = internalize;
    let inputs = modules.iter().map(|module| module.get().0.verified(py));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let snapshot = Snapshot::make(py, inputs.iter().map(|input| input.input_size).sum(), || {
        let copies = inputs.iter().map(|input| ir::Module::clone(&input.module));
        let linked = llwright::edit::link(copies.collect(), options)?;
        check_result(&linked.module, "linking")?;
        Ok((linked.module, linked.warnings))
    })?;
    Ok(Module(Document::new(snapshot)))
}

/// The items in which two modules differ, whatever their numbering, local names and order.
///
/// `ignore` may hold `"attributes"`, `"flags"`, `"metadata"` and `"debug-info"`.
#[pyfunction]
#[pyo3(signature = (old, new, *, ignore = Vec::new()))]
pub fn diff<'py>(
    py: Python<'py>,
    old: &Module,
    new: &Module,
    ignore: Vec<String>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    let mut options = Options::default();
    options.ignore = ignore.iter().map(|name| detail(name)).collect::<Result<_, _>>()?;
    let new = new.0.snapshot().module;
    let differences = old.0.snapshot().inspect(py, |old| Ok(diff_with(old, &new, &options)?))?;
    let objects = differences
        .into_iter()
        .map(|it| data::instance(py, "Difference", (it.change.to_string(), it.item, it.hunks)));
    Ok(objects.collect::<PyResult<_>>()?)
}

fn load(py: Python, source: Source, llvm: Option<ReleaseName>, verify: bool) -> Result<Module> {
    let mut options = ParseOptions::default();
    options.release = llvm.map(|name| name.release()).transpose()?;
    let snapshot = Snapshot::make(py, source.len() as u64, || {
        let module = llwright::read_with(source, options)?;
        let warnings = match (options.release, module.release()) {
            _ if !verify => Diagnostics::new(),
            (Some(release), _) => verify_as(&module, release).into_result()?,
            (None, Some(producer)) => verify_for(&module, producer).into_result()?,
            (None, None) => llwright::verify(&module).into_result()?,
        };
        Ok((module, warnings))
    })?;
    Ok(Module(Document::new(Snapshot { is_verified: verify, ..snapshot })))
}

fn detail(name: &str) -> Result<Detail, Diagnostic> {
    match name {
        "attributes" => Ok(Detail::Attributes),
        "flags" => Ok(Detail::Flags),
        "metadata" => Ok(Detail::Metadata),
        "debug-info" => Ok(Detail::DebugInfo),
        _ => Err(Diagnostic::error(format!("cannot ignore `{name}`"))
            .help("give `attributes`, `flags`, `metadata` or `debug-info`")),
    }
}
