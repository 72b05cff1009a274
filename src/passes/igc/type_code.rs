//! IGC's codes for types in the names of its intrinsics. They differ from LLVM's for structs.

use crate::grammar::FloatType;
use crate::ir::{Module, Name, Type, TypeId};

/// Appends the code of `ty`. The error is the part of it that has none.
pub fn write_type_code(module: &Module, out: &mut Vec<u8>, ty: TypeId) -> Result<(), TypeId> {
    let code = match module[ty] {
        Type::Int(width) => format!("i{width}"),
        Type::Float(FloatType::Half) => "f16".into(),
        Type::Float(FloatType::Bfloat) => "bf16".into(),
        Type::Float(FloatType::Float) => "f32".into(),
        Type::Float(FloatType::Double) => "f64".into(),
        Type::Vector { length, scalable: false, .. } => format!("v{length}"),
        Type::Array { length, .. } => format!("a{length}"),
        Type::Pointer { space, .. } => format!("p{space}"),
        Type::Struct { fields, packed: false } => format!("s{}", module[fields].len()),
        Type::Named(Name::Text(name)) => {
            out.extend(&module[name]);
            return Ok(());
        }
        _ => return Err(ty),
    };
    out.extend(code.bytes());
    module.type_parts(ty).try_for_each(|part| write_type_code(module, out, part))
}
