//! `Global`, and its subclasses `Function`, `Variable` and `Alias`.

use llwright::graph::{self, Options};
use llwright::ir::{GlobalId, GlobalKind};
use pyo3::prelude::*;

use crate::attributes::{AttributeList, Holder};
use crate::edits;
use crate::failure::Result;
use crate::handle::Handle;
use crate::metadata::{Entries, SourceLocation, attachments};
use crate::text::Text;
use crate::values::Value;

/// A function, variable or alias. `str` gives its definition.
#[pyclass(module = "llwright", frozen, subclass, extends = Value)]
pub struct Global {
    pub handle: Handle,
    pub id: GlobalId,
}

#[pymethods]
impl Global {
    /// The type of what it holds: for a function, its function type.
    #[getter]
    fn value_type(&self, py: Python) -> Result<Handle> {
        self.handle.look(py, |access| access.ty(access.module()[self.id].value_type()))
    }

    /// `external`, `internal`, `linkonce_odr` and so on.
    #[getter]
    fn linkage(&self, py: Python) -> Result<&'static str> {
        self.handle.read(py, |module| module[self.id].linkage.name())
    }

    /// Whether it is a function without code or a variable without an initializer.
    #[getter]
    fn is_declaration(&self, py: Python) -> Result<bool> {
        self.handle.read(py, |module| module[self.id].is_declaration())
    }

    /// The name of its section, if it states one.
    #[getter]
    fn section(&self, py: Python) -> Result<Option<Text>> {
        self.handle.read(py, |module| Some(Text::of(&module[module[self.id].section?])))
    }

    /// Its alignment in bytes, if it states one.
    #[getter]
    fn align(&self, py: Python) -> Result<Option<u64>> {
        self.handle.read(py, |module| Some(module[self.id].align?.bytes()))
    }

    /// The nodes that are attached to it, by their kind.
    #[getter]
    fn metadata(&self, py: Python) -> Result<Entries<Handle>> {
        self.handle
            .look(py, |access| attachments(access, None, access.module()[self.id].attachments))
    }

    /// Where its debug info says that it is defined.
    #[getter]
    fn source_location(&self, py: Python) -> Result<Option<SourceLocation>> {
        self.handle.read(py, |module| {
            SourceLocation::of(module, module.attachment(module[self.id].attachments, "dbg")?)
        })
    }

    /// Removes it from the module. Nothing else may use it.
    fn erase(&self, py: Python) -> Result {
        self.handle.edit(py, |access| edits::erase_global(access, self.id))
    }
}

/// A function, declared or defined. A notebook shows its control flow.
#[pyclass(module = "llwright", frozen, extends = Global)]
pub struct Function {
    pub handle: Handle,
    pub id: GlobalId,
}

#[pymethods]
impl Function {
    /// Its parameters.
    #[getter]
    fn parameters(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle
            .look(py, |access| access.operands(self.id, access.module().body(self.id).params()))
    }

    /// Its blocks, the entry first.
    #[getter]
    fn blocks(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle
            .look(py, |access| access.operands(self.id, access.module().body(self.id).blocks()))
    }

    /// The instructions of all its blocks.
    #[getter]
    fn instructions(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle
            .look(py, |access| access.instructions(self.id, access.module().body(self.id).insts()))
    }

    /// Its attributes.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(py, &self.handle, Holder::Global(self.id))
    }

    /// The attributes of its result.
    #[getter]
    fn result_attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(py, &self.handle, Holder::Result(self.id))
    }

    /// The picture of its control flow; `None` for a declaration.
    fn _repr_svg_(&self, py: Python) -> Result<Option<Text>> {
        let snapshot = self.handle.look(py, |access| access.snapshot())?;
        snapshot.inspect(py, |module| {
            if module[self.id].is_declaration() {
                return Ok(None);
            }
            let mut svg = Vec::new();
            let picture = graph::control_flow(module, self.id, &Options::default())?;
            picture.write_svg(&mut svg).expect("a vector takes any bytes");
            Ok(Some(Text(svg)))
        })
    }
}

/// A global variable or constant.
#[pyclass(module = "llwright", frozen, extends = Global)]
pub struct Variable {
    pub handle: Handle,
    pub id: GlobalId,
}

#[pymethods]
impl Variable {
    /// Its first value; `None` in a declaration.
    #[getter]
    fn initializer(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| {
            Some(access.constant(access.module()[self.id].variable()?.initializer?))
        })
    }

    /// Whether it is `constant` and not `global`.
    #[getter]
    fn is_constant(&self, py: Python) -> Result<bool> {
        self.handle.read(py, |module| module[self.id].variable().is_some_and(|it| it.constant))
    }

    /// Its attributes.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(py, &self.handle, Holder::Global(self.id))
    }
}

/// An alias or an ifunc.
#[pyclass(module = "llwright", frozen, extends = Global)]
pub struct Alias {
    pub handle: Handle,
    pub id: GlobalId,
}

#[pymethods]
impl Alias {
    /// The aliasee, or the resolver of an ifunc.
    #[getter]
    fn target(&self, py: Python) -> Result<Option<Handle>> {
        self.handle
            .look(py, |access| Some(access.constant(access.module()[self.id].operands().next()?)))
    }

    /// Whether it is an `ifunc`.
    #[getter]
    fn is_ifunc(&self, py: Python) -> Result<bool> {
        self.handle.read(py, |module| matches!(module[self.id].kind, GlobalKind::IFunc(_)))
    }
}
