//! `Type`

use llwright::ir::{self, Name, TypeId};
use pyo3::prelude::*;

use crate::failure::Result;
use crate::handle::Handle;
use crate::text::Text;

/// A type. A property that its kind does not have is `None`.
#[pyclass(module = "llwright", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Type {
    pub handle: Handle,
    pub id: TypeId,
}

#[pymethods]
impl Type {
    /// `integer`, `float`, `pointer`, `array`, `vector`, `struct`, `function`, `byte` or `target`;
    /// or the keyword of a type such as `void`.
    #[getter]
    fn kind(&self, py: Python) -> Result<&'static str> {
        self.handle.read(py, |module| match module[self.id] {
            ir::Type::Special(special) => special.name(),
            ir::Type::Int(_) => "integer",
            ir::Type::Byte(_) => "byte",
            ir::Type::Float(_) => "float",
            ir::Type::Pointer { .. } => "pointer",
            ir::Type::Array { .. } => "array",
            ir::Type::Vector { .. } => "vector",
            ir::Type::Struct { .. } | ir::Type::Named(_) => "struct",
            ir::Type::Function { .. } => "function",
            ir::Type::Target { .. } => "target",
            _ => "other",
        })
    }

    /// The name of a named struct or of a target type.
    #[getter]
    fn name(&self, py: Python) -> Result<Option<Text>> {
        self.handle.read(py, |module| match module[self.id] {
            ir::Type::Named(Name::Text(name)) | ir::Type::Target { name, .. } => {
                Some(Text::of(&module[name]))
            }
            _ => None,
        })
    }

    /// The number of bits of an integer type.
    #[getter]
    fn width(&self, py: Python) -> Result<Option<u32>> {
        self.handle.read(py, |module| module.int_width(self.id))
    }

    /// The address space of a pointer.
    #[getter]
    fn address_space(&self, py: Python) -> Result<Option<u32>> {
        self.handle.read(py, |module| module.address_space(self.id))
    }

    /// The number of elements of an array or vector; for a scalable vector, the least number.
    #[getter]
    fn length(&self, py: Python) -> Result<Option<u64>> {
        self.handle.read(py, |module| match module[self.id] {
            ir::Type::Array { length, .. } => Some(length),
            ir::Type::Vector { length, .. } => Some(length.into()),
            _ => None,
        })
    }

    /// The element type of an array or vector, or what a typed pointer points to.
    #[getter]
    fn element(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| match access.module()[self.id] {
            ir::Type::Array { element, .. } | ir::Type::Vector { element, .. } => {
                Some(access.ty(element))
            }
            ir::Type::Pointer { pointee, .. } => Some(access.ty(pointee?)),
            _ => None,
        })
    }

    /// The fields of a struct that is not opaque.
    #[getter]
    fn fields(&self, py: Python) -> Result<Option<Vec<Handle>>> {
        self.handle.look(py, |access| {
            let (fields, _) = access.module().struct_fields(self.id)?;
            Some(fields.iter().map(|&field| access.ty(field)).collect())
        })
    }

    /// What a function type returns.
    #[getter]
    fn result(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| Some(access.ty(access.module().signature(self.id)?.0)))
    }

    /// The fixed parameters of a function type.
    #[getter]
    fn parameters(&self, py: Python) -> Result<Option<Vec<Handle>>> {
        self.handle.look(py, |access| {
            let (_, params, _) = access.module().signature(self.id)?;
            Some(params.iter().map(|&param| access.ty(param)).collect())
        })
    }

    /// Whether it is a function type that ends in `...`.
    #[getter]
    fn is_variadic(&self, py: Python) -> Result<bool> {
        self.handle.read(py, |module| matches!(module.signature(self.id), Some((_, _, true))))
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.handle.read(py, |module| module.type_text(self.id))
    }

    fn __repr__(&self, py: Python) -> String {
        self.handle.repr(py, |access| access.module().type_text(self.id))
    }
}
