//! What the pointers of intrinsics point to.

use super::opaque::spell_pointee;
use super::pointee::{repoint, with_dictated_pointees};
use crate::edit::rewrite_insts;
use crate::grammar::AttributeKind;
use crate::intrinsic::Intrinsic;
use crate::ir::{Attributes, Global, GlobalId, IdMap, Module, Pointers, TypeId, Value};
use crate::release::element_typed_argument;
use crate::retarget::intrinsics::{declarations, declare, overload};
use crate::retarget::target::Target;

pub fn spell_element_types(module: &mut Module, target: &mut Target) {
    let mut arguments: IdMap<Global, Option<usize>> = IdMap::default();
    for (function, intrinsic) in declarations(module) {
        let wanted =
            element_typed_argument(intrinsic.stem).filter(|&(_, untyped)| target.lacks(untyped));
        arguments[function] = wanted.map(|(argument, _)| argument);
    }
    let argument = |operands: &[Value]| arguments[operands.first()?.as_global()?];
    if module.pointers() == Pointers::Typed {
        rewrite_insts(
            module,
            |_, body, inst| argument(body.operands(inst)).is_some(),
            |cursor, inst| {
                if let Some(index) = argument(cursor.body.operands(inst)) {
                    spell_pointee(cursor, inst, index, AttributeKind::Elementtype);
                }
            },
        );
    }
}

/// The type that the target declares for `function`, whose pointers are all `i8*` for now.
/// `None` if it is not an intrinsic.
pub fn typed_signature(module: &mut Module, target: &Target, function: GlobalId) -> Option<TypeId> {
    let overload = overload(module, target, function)?;
    let stem = Intrinsic::of(module, function)?.stem;
    let (result, params, variadic) = module.signature(module[function].value_type())?;
    let mut types = [&[result], params].concat();
    for (position, ty) in types.iter_mut().enumerate() {
        if let Some(pointee) = overload.pointee(module, position) {
            *ty = repoint(module, *ty, pointee);
        }
    }
    if let Some((address, accessed)) = accessed_type(stem) {
        let is_scattered = module.scalar_type(types[address]) != types[address];
        let pointee =
            if is_scattered { module.scalar_type(types[accessed]) } else { types[accessed] };
        types[address] = repoint(module, types[address], pointee);
    }
    Some(module.function_type(types[0], &types[1..], variadic))
}

/// For an intrinsic whose free pointer must point to what it loads or stores: the positions of the
/// two in its signature.
fn accessed_type(stem: &str) -> Option<(usize, usize)> {
    match stem {
        "masked.load" | "masked.gather" | "vp.load" | "vp.gather" => Some((1, 0)),
        "masked.store" | "masked.scatter" | "vp.store" | "vp.scatter" => Some((2, 1)),
        _ => ["nvvm.ldg.", "nvvm.ldu.", "nvvm.atomic.", "amdgcn.atomic."]
            .iter()
            .any(|family| stem.starts_with(family))
            .then_some((1, 0)),
    }
}

/// The overload of the intrinsic `function` for a call whose arguments have these attributes.
pub fn typed_callee(
    module: &mut Module,
    target: &Target,
    function: GlobalId,
    attributes: &[Attributes],
) -> Option<GlobalId> {
    if !attributes.iter().any(|&list| module.has_attribute(list, AttributeKind::Elementtype)) {
        return None;
    }
    let stem = Intrinsic::of(module, function)?.stem;
    let ty = with_dictated_pointees(module, module[function].value_type(), attributes)?;
    declare(module, target, stem, ty)
}
