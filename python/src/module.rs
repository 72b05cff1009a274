//! `Module`

use std::path::PathBuf;

use llwright::analysis::with_callees;
use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::edit::{extract, extract_all_but, require_function};
use llwright::ir::{self, Type};
use llwright::passes::{Destination, Pipeline, Registry, Report, verify_edited};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::document::Document;
use crate::entity::Entity;
use crate::failure::{Result, warn};
use crate::globals::Global;
use crate::handle::{Handle, edit, look};
use crate::metadata::Entries;
use crate::releases::ReleaseName;
use crate::text::Text;
use crate::{edits, files};

/// A module of LLVM IR. `str` gives its text.
///
/// It is verified before it is written or transformed, if it has been edited.
#[pyclass(module = "llwright", frozen)]
pub struct Module(pub Document);

#[pymethods]
impl Module {
    /// Its functions, variables and aliases.
    #[getter]
    fn globals(&self, py: Python) -> Result<Vec<Handle>> {
        self.select(py, |_| true)
    }

    /// Its functions, declared or defined.
    #[getter]
    fn functions(&self, py: Python) -> Result<Vec<Handle>> {
        self.select(py, |global| global.function().is_some())
    }

    /// Its global variables and constants.
    #[getter]
    fn variables(&self, py: Python) -> Result<Vec<Handle>> {
        self.select(py, |global| global.variable().is_some())
    }

    /// Its named struct types.
    #[getter]
    fn types(&self, py: Python) -> Result<Vec<Handle>> {
        look(py, &self.0, |access| {
            let definitions = access.module().type_definitions.iter();
            let structs = definitions.filter(|(_, it)| !matches!(it.body, ir::TypeBody::Alias(_)));
            let names = Vec::from_iter(structs.map(|(&name, _)| name));
            let module = access.module_mut();
            let types =
                Vec::from_iter(names.into_iter().map(|name| module.intern(Type::Named(name))));
            Ok(types.into_iter().map(|ty| access.ty(ty)).collect())
        })
    }

    /// The nodes of its named metadata, by that name.
    #[getter]
    fn metadata(&self, py: Python) -> Result<Entries<Vec<Handle>>> {
        look(py, &self.0, |access| {
            let module = access.module();
            let entries = module.named_metadata.iter().map(|(&name, named)| {
                let nodes = named.nodes.iter().map(|&node| access.handle(Entity::Node(node)));
                (Text::of(&module[name]), nodes.collect())
            });
            Ok(Entries(entries.collect()))
        })
    }

    /// Its target triple; empty without one.
    #[getter]
    fn triple(&self) -> Text {
        Text::of(self.0.snapshot().module.triple_text())
    }

    /// Its data layout; empty without one.
    #[getter]
    fn data_layout(&self) -> Text {
        Text::of(self.0.snapshot().module.data_layout_text())
    }

    /// The function with this name, which is given without `@`. Raises `KeyError` if there is none.
    fn function(&self, py: Python, name: Text) -> Result<Handle> {
        self.find(py, name, |global| global.function().is_some())
    }

    /// The variable with this name, which is given without `@`. Raises `KeyError` if there is none.
    fn variable(&self, py: Python, name: Text) -> Result<Handle> {
        self.find(py, name, |global| global.variable().is_some())
    }

    /// The constant that `text` spells, such as `"i64 7"` or `"<2 x float> poison"`.
    fn constant(&self, py: Python, text: &str) -> Result<Handle> {
        look(py, &self.0, |access| {
            let constant = access.module_mut().parse_constant(text)?;
            Ok(access.constant(constant))
        })
    }

    /// The function with this name and a type such as `"i32 (ptr, ...)"`, declared if it is new.
    fn declare(&self, py: Python, name: Text, r#type: &str) -> Result<Handle> {
        edit(py, &self.0, |access| {
            edits::check_name(&name.0)?;
            let module = access.module_mut();
            let ty = module.parse_type(r#type)?;
            if module.signature(ty).is_none() {
                let message = format!("`{}` is not a function type", module.type_text(ty));
                return Err(Diagnostic::error(message).help("write it as `i32 (ptr, i64)`").into());
            }
            let function = require_function(module, &name.0, ty)?;
            Ok(access.global(function))
        })
    }

    /// Raises `Error` unless the module is valid: for the release `llvm`, or else for its own.
    #[pyo3(signature = (llvm = None))]
    fn verify(&self, py: Python, llvm: Option<ReleaseName>) -> Result {
        let Some(name) = llvm else { return self.0.verified(py).map(drop) };
        let release = name.release()?;
        let warnings = self.0.snapshot().inspect(py, |module| {
            Ok(llwright::verify::verify_as(module, release).into_result()?)
        })?;
        Ok(warn(py, warnings)?)
    }

    /// Runs passes, given as `"name<key=value;flag>,name"`. Only the handles of globals outlast this.
    fn run(&self, py: Python, pipeline: &str) -> Result {
        self.0.transform(py, |module| {
            let reports = Pipeline::parse(pipeline, &Registry::builtin())?.run(module)?;
            check_result(module, "the passes")?;
            Ok(reports.iter().flat_map(Report::warnings).cloned().collect())
        })
    }

    /// Rewrites the module for a release of LLVM, or for `"nvvm"`. Only the handles of globals outlast this.
    fn retarget(&self, py: Python, to: ReleaseName) -> Result {
        let to: Destination = to.0.parse().map_err(Diagnostic::error)?;
        self.0.transform(py, |module| Ok(to.retarget(module)?))
    }

    /// A new module with the definitions of `globals`, and declarations of what they refer to.
    ///
    /// `recursive` adds the functions that they call. `delete` keeps all other definitions instead.
    #[pyo3(signature = (globals, *, recursive = false, delete = false))]
    fn extract(
        &self,
        py: Python,
        globals: Vec<Bound<Global>>,
        recursive: bool,
        delete: bool,
    ) -> Result<Module> {
        let globals = Vec::from_iter(globals.iter().map(Bound::get));
        look(py, &self.0, |access| {
            Ok(globals.iter().try_for_each(|it| access.check(&it.handle))?)
        })?;
        let snapshot = self.0.verified(py)?.transformed(py, |module| {
            let mut selected = Vec::from_iter(globals.iter().map(|global| global.id));
            if recursive {
                selected = with_callees(module, selected);
            }
            let cut = if delete { extract_all_but } else { extract };
            cut(module, &selected)?;
            check_result(module, "extracting")?;
            Ok(Diagnostics::new())
        })?;
        Ok(Module(Document::new(snapshot)))
    }

    /// Writes the module whole or not at all: as bitcode if the name ends in `.bc`, else as text.
    fn write(&self, py: Python, path: PathBuf) -> Result {
        self.0.verified(py)?.inspect(py, |module| files::write(module, &path))
    }

    /// The bitcode that `write` would write, for the module's own release.
    fn to_bitcode(&self, py: Python) -> Result<Vec<u8>> {
        self.0.verified(py)?.inspect(py, |module| Ok(llwright::to_bitcode(module)?))
    }

    /// An independent copy, which costs nothing until one of the two is changed.
    fn copy(&self) -> Module {
        Module(Document::new(self.0.snapshot()))
    }

    fn __copy__(&self) -> Module {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Module {
        self.copy()
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.0.verified(py)?.inspect(py, |module| Ok(module.to_string()))
    }

    fn __repr__(&self) -> String {
        let module = self.0.snapshot().module;
        let name = module.sources().next().map_or("", |source| source.name());
        let functions = module.functions().count();
        let variables = module.globals().filter(|&it| module[it].variable().is_some()).count();
        format!("<Module {name:?} functions={functions} variables={variables}>")
    }
}

impl Module {
    fn select(&self, py: Python, is_wanted: fn(&ir::Global) -> bool) -> Result<Vec<Handle>> {
        look(py, &self.0, |access| {
            let module = access.module();
            let wanted = module.globals().filter(|&global| is_wanted(&module[global]));
            Ok(wanted.map(|global| access.global(global)).collect())
        })
    }

    fn find(&self, py: Python, name: Text, is_wanted: fn(&ir::Global) -> bool) -> Result<Handle> {
        look(py, &self.0, |access| match access.module().find_global(&name.0) {
            Some(global) if is_wanted(&access.module()[global]) => Ok(access.global(global)),
            _ => Err(PyKeyError::new_err(name).into()),
        })
    }
}

/// Refuses a module that `step` has left invalid. Its warnings were issued for the input.
pub fn check_result(module: &ir::Module, step: &str) -> Result {
    let errors = verify_edited(module).into_iter().filter(Diagnostic::is_error);
    let noted = errors.map(|error| error.note(format_args!("this would be so after {step}")));
    Diagnostics::from_iter(noted).into_result()?;
    Ok(())
}
