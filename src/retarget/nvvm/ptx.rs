//! Writing inline PTX.

use crate::edit::Cursor;
use crate::grammar::{AttributeKind, FloatType};
use crate::ir::{InlineAsm, Module, Type, TypeId, Value};
use crate::retarget::intrinsics::Site;

/// What a piece of PTX does besides giving its results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effects {
    None,
    /// It may read and write any memory.
    Memory,
    /// It may also wait for other threads, or exchange values with them.
    Threads,
}

/// Calls `text`, in which `$0`, `$1` and so on are the members of `result` and then the `arguments`.
/// An argument that has to be a constant is written with `#` in place of `$`.
pub fn inline_ptx(
    cursor: &mut Cursor,
    text: &str,
    result: TypeId,
    arguments: &[Value],
    effects: Effects,
) -> Value {
    let module = &*cursor.module;
    let results = results(module, result);
    let mut constraints =
        Vec::from_iter(results.iter().map(|&ty| format!("={}", register(module, ty))));
    for &argument in arguments {
        let is_constant = text.contains(&format!("#{}", constraints.len()));
        let code = if is_constant { 'n' } else { register(module, cursor.type_of(argument)) };
        constraints.push(code.to_string());
    }
    if effects != Effects::None {
        constraints.push("~{memory}".to_owned());
    }
    let assembly = InlineAsm {
        text: cursor.module.symbol(text.replace('#', "$")),
        constraints: cursor.module.symbol(constraints.join(",")),
        side_effect: effects != Effects::None,
        ..InlineAsm::default()
    };
    let ty = cursor.type_of_call(result, arguments);
    let callee = cursor.module.asm_callee(assembly, ty);
    let call = cursor.call_as(ty, callee, arguments);
    let attributes = match effects {
        Effects::None => &[AttributeKind::Nounwind.into(), AttributeKind::Readnone.into()][..],
        Effects::Memory => &[AttributeKind::Nounwind.into()],
        Effects::Threads => &[AttributeKind::Convergent.into(), AttributeKind::Nounwind.into()],
    };
    let attributes = cursor.module.list(attributes);
    if let Value::Inst(call) = call {
        cursor.change_call(call, |call| call.attributes = attributes);
    }
    call
}

/// Replaces the call of an intrinsic by `text`, with the same arguments and result.
pub fn replace_by_ptx(site: &mut Site, text: &str, effects: Effects) -> Option<()> {
    let arguments = site.operands();
    let result = inline_ptx(&mut site.builder, text, site.ty, &arguments, effects);
    site.replace(result)
}

/// The outputs of inline assembly that returns a `ty`.
pub fn results(module: &Module, ty: TypeId) -> Vec<TypeId> {
    match module.struct_fields(ty) {
        Some((fields, _)) => fields.to_vec(),
        None if ty == TypeId::VOID => Vec::new(),
        None => vec![ty],
    }
}

/// The size of a number, of a pointer, or of a vector of those.
pub fn bits(module: &Module, ty: TypeId) -> Option<u64> {
    match module[ty] {
        Type::Int(width) => Some(width.into()),
        Type::Float(format) => Some(format.bits().into()),
        Type::Pointer { .. } => Some(u64::BITS.into()),
        Type::Vector { element, length, .. } => Some(bits(module, element)? * u64::from(length)),
        _ => None,
    }
}

/// The constraint for the registers that hold a `ty`.
fn register(module: &Module, ty: TypeId) -> char {
    match (module[ty], bits(module, ty)) {
        (Type::Float(FloatType::Float), _) => 'f',
        (Type::Float(FloatType::Double), _) => 'd',
        (_, Some(1)) => 'b',
        (_, Some(16)) => 'h',
        (_, Some(64)) => 'l',
        (_, Some(128)) => 'q',
        _ => 'r',
    }
}
