//! The signatures that libNVVM cannot compile: variadic ones, and those with integers of odd widths.

use super::calls::call_like;
use super::variadics::pack;
use crate::analysis::TypeLayouts;
use crate::edit::{Cursor, change_signatures, edit_attributes, rewrite_insts};
use crate::grammar::{AttributeKind, CastOp};
use crate::ir::{Attributes, Body, GlobalId, InstId, Module, Op, Type, TypeId, Value, View};
use crate::retarget::target::Target;

/// The widest integer that is passed as one.
const WIDEST: u32 = 128;

pub fn fit_signatures(module: &mut Module, target: &mut Target) {
    let is_unfit = |&function: &GlobalId| {
        !module.is_reserved(function) && is_unfit_signature(module, module[function].value_type())
    };
    let mut changes = Vec::new();
    for function in Vec::from_iter(module.functions().filter(is_unfit)) {
        fit_parameters(&mut Cursor::new(module, function));
        changes.push((function, fit_signature(module, module[function].value_type())));
    }
    change_signatures(module, changes);

    let layouts = &mut target.layouts(module);
    rewrite_insts(module, passes_unfit_value, |cursor, inst| {
        if let View::Ret { value: Some(value) } = cursor.body.view(inst) {
            let function = cursor.module[cursor.function()].function();
            let attributes = function.map_or(Attributes::EMPTY, |it| it.result_attributes);
            cursor.body.operands_mut(inst)[0] = widen(cursor, value, attributes);
        } else {
            fit_call(cursor, layouts, inst);
        }
    });
}

/// Whether `ty` is an integer that does not fill a register of its own.
pub fn is_odd_integer(module: &Module, ty: TypeId) -> bool {
    module.int_width(ty).is_some_and(|width| !matches!(width, 1 | 8 | 16 | 32 | 64 | WIDEST))
}

fn is_unfit_signature(module: &Module, ty: TypeId) -> bool {
    module.signature(ty).is_some_and(|(result, params, is_variadic)| {
        is_variadic || params.iter().chain([&result]).any(|&ty| is_odd_integer(module, ty))
    })
}

fn passes_unfit_value(module: &Module, body: &Body, inst: InstId) -> bool {
    match (body.view(inst), body[inst].op) {
        (View::Ret { value: Some(value) }, _) => {
            is_odd_integer(module, module.type_of(body, value))
        }
        (View::Call { callee }, Op::Call(call)) => {
            let is_function = !callee.as_global().is_some_and(|it| module.is_reserved(it))
                && module.inline_asm(callee).is_none();
            let call = &module[call];
            // The other two are refused.
            let is_plain = call.bundles.is_empty() && !call.forwards_varargs;
            is_function && is_plain && is_unfit_signature(module, call.ty)
        }
        _ => false,
    }
}

fn fit_signature(module: &mut Module, ty: TypeId) -> TypeId {
    let Some((result, params, is_variadic)) = module.signature(ty) else { return ty };
    let mut params = params.to_vec();
    for param in &mut params {
        *param = passed_type(module, *param);
    }
    if is_variadic {
        params.push(module.pointer_to(TypeId::I8, 0));
    }
    let result = passed_type(module, result);
    module.function_type(result, &params, false)
}

/// The next wider integer that NVVM passes, or a vector of `i64` if there is none.
fn passed_type(module: &mut Module, ty: TypeId) -> TypeId {
    match module.int_width(ty) {
        _ if !is_odd_integer(module, ty) => ty,
        Some(width @ ..WIDEST) => module.intern(Type::Int(width.next_power_of_two().max(u8::BITS))),
        width => {
            let length = width.unwrap_or_default().div_ceil(u64::BITS);
            module.intern(Type::Vector { element: TypeId::I64, length, scalable: false })
        }
    }
}

fn fit_parameters(cursor: &mut Cursor) {
    for param in cursor.body.params() {
        let old = cursor.body[param];
        let ty = passed_type(cursor.module, old.ty);
        if ty == old.ty {
            continue;
        }
        cursor.body[param].ty = ty;
        cursor.body[param].attributes = fit_attributes(cursor.module, old.attributes, ty);
        if cursor.body.entry().is_some() {
            let narrowed = narrow(cursor, param.into(), old.ty);
            cursor.replace_old_uses(param.into(), narrowed);
        }
    }
    let function = cursor.function();
    let result = cursor.module.signature(cursor.module[function].value_type()).map(|(it, ..)| it);
    let attributes = cursor.module[function].function().map(|it| it.result_attributes);
    if let Some((result, attributes)) = result.zip(attributes) {
        let result = passed_type(cursor.module, result);
        let attributes = fit_attributes(cursor.module, attributes, result);
        if let Some(function) = cursor.module[function].function_mut() {
            function.result_attributes = attributes;
        }
    }
}

fn fit_call(cursor: &mut Cursor, layouts: &mut TypeLayouts, inst: InstId) -> Option<()> {
    let site = cursor.module.call_site(&cursor.body, inst)?;
    let (callee, old) = (site.callee, *site.call);
    let (result, params, is_variadic) = cursor.module.signature(old.ty)?;
    let mut arguments = cursor.arguments(inst);
    let further = arguments.split_off(params.len());
    for (value, attributes) in &mut arguments {
        *value = widen(cursor, *value, *attributes);
        *attributes = fit_attributes(cursor.module, *attributes, cursor.type_of(*value));
    }
    if is_variadic {
        arguments.push((pack(cursor, layouts, &further)?, Attributes::EMPTY));
    }
    let ty = fit_signature(cursor.module, old.ty);
    let new = call_like(cursor, inst, ty, callee, &arguments);
    let attributes = fit_attributes(cursor.module, old.result_attributes, cursor.type_of(new));
    cursor.change_call(new.as_inst()?, |call| call.result_attributes = attributes);
    let new = narrow(cursor, new, result);
    cursor.replace(inst, new);
    Some(())
}

/// A vector cannot have the attributes of an integer.
fn fit_attributes(module: &mut Module, attributes: Attributes, passed: TypeId) -> Attributes {
    if !matches!(module[passed], Type::Vector { .. }) {
        return attributes;
    }
    edit_attributes(module, attributes, |set| {
        set.remove(AttributeKind::Signext);
        set.remove(AttributeKind::Zeroext);
    })
}

fn widen(cursor: &mut Cursor, value: Value, attributes: Attributes) -> Value {
    let ty = cursor.type_of(value);
    let passed = passed_type(cursor.module, ty);
    if passed == ty {
        return value;
    }
    let is_signed = cursor.module.has_attribute(attributes, AttributeKind::Signext);
    let integer = as_integer(cursor.module, passed);
    let value = cursor.cast(if is_signed { CastOp::SExt } else { CastOp::ZExt }, value, integer);
    cursor.cast(CastOp::BitCast, value, passed)
}

fn narrow(cursor: &mut Cursor, value: Value, ty: TypeId) -> Value {
    let passed = cursor.type_of(value);
    if passed == ty {
        return value;
    }
    let integer = as_integer(cursor.module, passed);
    let value = cursor.cast(CastOp::BitCast, value, integer);
    cursor.cast(CastOp::Trunc, value, ty)
}

fn as_integer(module: &mut Module, passed: TypeId) -> TypeId {
    match module[passed] {
        Type::Vector { length, .. } => module.intern(Type::Int(length * u64::BITS)),
        _ => passed,
    }
}
