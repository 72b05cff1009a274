//! `Constant`

use llwright::ir::{ConstantId, ConstantKind, TypeId};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyInt};

use crate::failure::Result;
use crate::handle::Handle;
use crate::values::Value;

/// A constant, a constant expression or inline assembly, as it is spelled.
#[pyclass(module = "llwright", frozen, extends = Value)]
pub struct Constant {
    pub handle: Handle,
    pub id: ConstantId,
}

#[pymethods]
impl Constant {
    /// `integer`, `float`, `bytes`, `aggregate` or `asm`; the opcode of an expression; or a keyword
    /// such as `null`, `poison` or `zeroinitializer`.
    #[getter]
    fn kind(&self, py: Python) -> Result<&'static str> {
        self.handle.read(py, |module| match module[self.id].kind {
            ConstantKind::Int(_) | ConstantKind::WideInt(_) => "integer",
            ConstantKind::Float { .. } | ConstantKind::WideFloat(_) => "float",
            ConstantKind::Bytes(_) => "bytes",
            ConstantKind::Aggregate(_) => "aggregate",
            ConstantKind::InlineAsm(_) => "asm",
            ConstantKind::Expr(expr) if let Some(opcode) = expr.op.opcode() => opcode.name(),
            ConstantKind::Null => "null",
            ConstantKind::None => "none",
            ConstantKind::Undef => "undef",
            ConstantKind::Poison => "poison",
            ConstantKind::Zero => "zeroinitializer",
            ConstantKind::Splat(_) => "splat",
            ConstantKind::BlockAddress { .. } => "blockaddress",
            ConstantKind::DsoLocalEquivalent(_) => "dso_local_equivalent",
            ConstantKind::NoCfi(_) => "no_cfi",
            ConstantKind::PtrAuth(_) => "ptrauth",
            _ => "other",
        })
    }

    /// A `bool` for an `i1`, a signed `int`, a `float`, or the `bytes` of `c"..."` or of inline
    /// assembly. `None` for any other constant.
    #[getter]
    fn value(&self, py: Python) -> Result<Option<Plain>> {
        self.handle.read(py, |module| {
            let value = self.id.into();
            match module[self.id].kind {
                ConstantKind::Bytes(bytes) => Some(Plain::Bytes(module[bytes].to_vec())),
                ConstantKind::InlineAsm(asm) => Some(Plain::Bytes(module[asm.text].to_vec())),
                _ if module[self.id].ty == TypeId::I1 => {
                    module.signed_value(value).map(|number| Plain::Bool(number != 0))
                }
                _ if let Some(number) = module.signed_value(value) => Some(Plain::Int(number)),
                _ if let Some(number) = module.float_value(value) => Some(Plain::Float(number)),
                _ => module.int_bytes(value).map(|bytes| Plain::WideInt(WideInt(bytes))),
            }
        })
    }

    /// The constants and globals that it is made of.
    #[getter]
    fn operands(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            access.module().constant_operands(self.id).map(|part| access.constant(part)).collect()
        })
    }
}

#[derive(IntoPyObject)]
enum Plain {
    Bool(bool),
    Int(i64),
    WideInt(WideInt),
    Float(f64),
    Bytes(Vec<u8>),
}

/// Two's-complement bytes, least significant first.
struct WideInt(Vec<u8>);

impl<'py> IntoPyObject<'py> for WideInt {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (self.0, "little"), Some(&signed))
    }
}
