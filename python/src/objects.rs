//! From a handle to the Python object of its class.

use llwright::ir::{self, GlobalId};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyClass};

use crate::constants::Constant;
use crate::entity::Entity;
use crate::globals::{Alias, Function, Global, Variable};
use crate::handle::Handle;
use crate::instructions::{Block, Instruction, Parameter};
use crate::metadata::{MetadataOperand, Node};
use crate::types::Type;
use crate::values::Value;

impl<'py> IntoPyObject<'py> for Handle {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let handle = self.clone();
        let value =
            |value: ir::Value| PyClassInitializer::from(Value { handle: self.clone(), value });
        let global =
            |id: GlobalId| value(id.into()).add_subclass(Global { handle: self.clone(), id });
        match self.entity {
            Entity::Function(id) => object(py, global(id).add_subclass(Function { handle, id })),
            Entity::Variable(id) => object(py, global(id).add_subclass(Variable { handle, id })),
            Entity::Alias(id) => object(py, global(id).add_subclass(Alias { handle, id })),
            Entity::Instruction(function, id) => {
                object(py, value(id.into()).add_subclass(Instruction { handle, function, id }))
            }
            Entity::Parameter(function, id) => {
                object(py, value(id.into()).add_subclass(Parameter { handle, function, id }))
            }
            Entity::Block(function, id) => {
                object(py, value(id.into()).add_subclass(Block { handle, function, id }))
            }
            Entity::MetadataOperand(function, id) => {
                object(py, value(id.into()).add_subclass(MetadataOperand { handle, function, id }))
            }
            Entity::Constant(id) => {
                object(py, value(id.into()).add_subclass(Constant { handle, id }))
            }
            Entity::Type(id) => Type { handle, id }.into_bound_py_any(py),
            Entity::Node(id) => Node { handle, id }.into_bound_py_any(py),
        }
    }
}

fn object<T: PyClass>(py: Python, parts: PyClassInitializer<T>) -> PyResult<Bound<PyAny>> {
    Ok(Bound::new(py, parts)?.into_any())
}
