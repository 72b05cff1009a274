//! `Value`, the base class of all that can be an operand.

use llwright::ir::{self, GlobalId};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat};

use crate::edits::{self, Given, Operand};
use crate::failure::{Result, wrong_type};
use crate::handle::{Access, Handle};
use crate::text::Text;

/// Anything that can be an operand. Two objects are equal if they name the same thing.
#[pyclass(module = "llwright", frozen, subclass, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Value {
    pub handle: Handle,
    pub value: ir::Value,
}

#[pymethods]
impl Value {
    /// Its name without `@`, `%` and quotes; empty if it has only a number. Assigning renames it.
    #[getter]
    fn name(&self, py: Python) -> Result<Text> {
        self.handle.look(py, |access| {
            let (module, facts) = access.with_facts();
            match (self.handle.entity.function(), self.value) {
                (Some(function), local) => {
                    Text(facts.locals(module, function).name(module, module.body(function), local))
                }
                (None, ir::Value::Global(global)) => Text::of(module.global_name(global)),
                (None, _) => Text::default(),
            }
        })
    }

    #[setter]
    fn set_name(&self, py: Python, name: Text) -> Result {
        self.handle.edit(py, |access| edits::rename(access, self.operand(), &name.0))
    }

    /// Its type as an operand, which for a global is a pointer.
    #[getter]
    fn r#type(&self, py: Python) -> Result<Handle> {
        self.handle.look(py, |access| access.ty(self.operand().ty(access.module())))
    }

    /// The instructions and globals that use it, each once, be it inside a constant.
    /// A mention in metadata is not a use.
    #[getter]
    fn users(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            let users = self.operand().users(access);
            users.into_iter().map(|user| access.handle(user)).collect()
        })
    }

    /// Makes all that use this instruction, parameter or global use `new` instead.
    ///
    /// If `new` is an instruction that is computed from this value, it keeps its own use.
    fn replace_uses(&self, py: Python, new: Given) -> Result {
        self.handle.edit(py, |access| edits::replace_uses(access, self.operand(), &new))
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.handle.look(py, |access| match (self.handle.entity.function(), self.value) {
            (Some(function), ir::Value::Block(block)) => block_text(access, function, block),
            (None, ir::Value::Global(global)) => access.module().definition_text(global),
            _ => self.text(access),
        })
    }

    fn __repr__(&self, py: Python) -> String {
        self.handle.repr(py, |access| match self.value {
            ir::Value::Global(global) => {
                let module = access.module();
                let ty = module.type_text(module[global].value_type());
                format!("{}: {ty}", module.global_text(global))
            }
            _ => self.text(access),
        })
    }
}

impl Value {
    fn operand(&self) -> Operand {
        Operand { function: self.handle.entity.function(), value: self.value }
    }

    /// An instruction's statement, or else the value with its type.
    fn text(&self, access: &mut Access) -> String {
        let (module, facts) = access.with_facts();
        let Some(function) = self.handle.entity.function() else {
            return module.constant_text(self.value);
        };
        let locals = facts.locals(module, function);
        match self.value {
            ir::Value::Inst(inst) => locals.inst_text(module, module.body(function), inst),
            _ => locals.operand_text(module, module.body(function), self.value),
        }
    }
}

impl FromPyObject<'_, '_> for Given {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Given> {
        if let Ok(value) = object.cast::<Value>() {
            Ok(Given::Value(value.get().handle.clone(), value.get().operand()))
        } else if object.is_none() {
            Ok(Given::Null)
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Ok(Given::String(bytes.as_bytes().to_vec()))
        } else if object.is_instance_of::<PyFloat>() {
            Ok(Given::Float(object.extract()?))
        } else if object.hasattr("__index__")? {
            Ok(Given::Int(object.extract()?))
        } else {
            Err(wrong_type(&object, "a Value, int, float, bytes or None"))
        }
    }
}

/// The label of `block`, and then its instructions and debug records.
fn block_text(access: &mut Access, function: GlobalId, block: ir::BlockId) -> String {
    let (module, facts) = access.with_facts();
    let body = module.body(function);
    let locals = facts.locals(module, function);
    let mut text = locals.operand_text(module, body, block.into()).replacen("label %", "", 1) + ":";
    for inst in body.block_insts(block) {
        text += "\n  ";
        text += &locals.inst_text(module, body, inst);
    }
    text
}
