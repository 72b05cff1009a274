//! `half` is kept in `i16`, and is a `half` only while something computes with it.
//!
//! CUDA 12.9 silently leaves out each `half` that a function passes or returns, in a struct and
//! through `byval` too, and it writes the initialiser of a `half` variable as that of a `double`.
//!
//! The module has no `bfloat` any more, so `half` is renamed to that. The operations then get their
//! own type back, and the rest goes the way of any `bfloat`.

use super::calls::call_like;
use crate::analysis::fold::Folder;
use crate::analysis::mentioned_type;
use crate::edit::{Cursor, declare_function, remove_globals, rewrite_insts};
use crate::grammar::{CastOp, FloatType};
use crate::ir::{
    Body, Comments, GlobalId, HashSet, InstId, LocalName, Module, Type, TypeId, Value,
};
use crate::retarget::intrinsics::{is_arithmetic, store_as_integer};
use crate::retarget::target::Target;

const HALF: Type = Type::Float(FloatType::Half);
const STORED: Type = Type::Float(FloatType::Bfloat);

pub fn store_as_integers(module: &mut Module, target: &mut Target) {
    if mentioned_type(module, |ty| module[ty] == HALF).is_none() {
        return;
    }
    module.map_types(|ty| if ty == HALF { STORED } else { ty });
    let mut intrinsics = HashSet::default();
    for function in Vec::from_iter(module.functions()) {
        let ty = module[function].value_type();
        let only_moves = module.global_name(function).starts_with(b"llvm.masked.");
        if module.is_reserved(function) && !only_moves && computed_type(module, ty) != ty {
            intrinsics.insert(function);
        }
    }
    // Their names are needed for the declarations that take a `half`.
    remove_globals(module, intrinsics.iter().copied());
    let computes = |module: &Module, body: &Body, inst: InstId| {
        let operands = body.operands(inst).iter().map(|&operand| module.type_of(body, operand));
        let mut types = operands.chain([body[inst].ty]);
        is_arithmetic(body[inst].op) && types.any(|ty| module[module.scalar_type(ty)] == STORED)
            || module.callee(body, inst).is_some_and(|it| intrinsics.contains(&it))
    };
    rewrite_insts(module, computes, |cursor, inst| {
        let result = match cursor.module.callee(&cursor.body, inst) {
            Some(function) => call(cursor, inst, function),
            None => instruction(cursor, inst),
        };
        let result = convert(cursor, result, cursor.body[inst].ty);
        cursor.replace(inst, result);
    });
    store_as_integer(module, target);
}

fn instruction(cursor: &mut Cursor, inst: InstId) -> Value {
    let mut operands = cursor.body.operands(inst).to_vec();
    for operand in &mut operands {
        *operand = for_computing(cursor, *operand);
    }
    let mut new = cursor.body[inst];
    new.name = LocalName::None;
    new.comments = Comments::NONE;
    new.ty = computed_type(cursor.module, new.ty);
    cursor.insert(new, &operands).into()
}

fn call(cursor: &mut Cursor, inst: InstId, old: GlobalId) -> Value {
    let mut arguments = cursor.arguments(inst);
    for (value, _) in &mut arguments {
        *value = for_computing(cursor, *value);
    }
    let ty = computed_type(cursor.module, cursor.module[old].value_type());
    let name = cursor.module.global_name(old).to_vec();
    let (Ok(function) | Err(function)) = declare_function(cursor.module, name, ty);
    call_like(cursor, inst, ty, function.into(), &arguments)
}

fn for_computing(cursor: &mut Cursor, value: Value) -> Value {
    let ty = computed_type(cursor.module, cursor.type_of(value));
    convert(cursor, value, ty)
}

/// `ty` with `half` for each stored one in it, but not in what it points to.
fn computed_type(module: &mut Module, ty: TypeId) -> TypeId {
    let parts = |module: &mut Module| {
        let parts = Vec::from_iter(module.type_parts(ty));
        Vec::from_iter(parts.into_iter().map(|part| computed_type(module, part)))
    };
    match module[ty] {
        Type::Struct { packed: false, .. } => {
            let fields = parts(module);
            module.struct_type(&fields)
        }
        Type::Function { variadic, .. } => {
            let parts = parts(module);
            module.function_type(parts[0], &parts[1..], variadic)
        }
        _ if module[module.scalar_type(ty)] == STORED => {
            let half = module.intern(HALF);
            module.shaped_like(ty, half)
        }
        _ => ty,
    }
}

/// The same bits as a `ty`.
fn convert(cursor: &mut Cursor, value: Value, ty: TypeId) -> Value {
    if cursor.type_of(value) == ty {
        return value;
    }
    let Some((fields, _)) = cursor.module.struct_fields(ty) else {
        let cast = cursor.cast(CastOp::BitCast, value, ty);
        return Folder::new().fold(cursor.module, cast).unwrap_or(cast);
    };
    let fields = fields.to_vec();
    let mut whole = cursor.undef(ty);
    for (index, field) in (0..).zip(fields) {
        let member = cursor.extract_value(value, &[index]);
        let member = convert(cursor, member, field);
        whole = cursor.insert_value(whole, member, &[index]);
    }
    whole
}
