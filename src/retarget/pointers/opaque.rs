//! Takes the pointees away, once whatever only they told is written down.

use crate::analysis::is_pointer_copy;
use crate::edit::{Cursor, edit_attributes, map_constants, rewrite_value_attributes};
use crate::grammar::AttributeKind;
use crate::ir::{
    Argument, Attribute, Attributes, ConstantKind, InstId, Module, Pointers, Type, TypeId,
};
use crate::release::type_construct;
use crate::retarget::instructions::remove_idle_bitcasts;
use crate::retarget::target::Target;

pub fn spell_attribute_types(module: &mut Module, target: &mut Target) {
    let takes_type = |kind: &_| type_construct(*kind, true).is_some_and(|it| target.has(it));
    for kind in AttributeKind::ALL.iter().copied().filter(takes_type) {
        let is_bare = |module: &Module, list| module.attribute(list, kind) == Some(Argument::None);
        if !module.lists::<Attribute>().any(|list| is_bare(module, list)) {
            continue;
        }
        rewrite_value_attributes(
            module,
            |module, value| is_bare(module, value.list),
            |module, value| with_pointee(module, value.list, kind, value.ty),
        );
    }
}

/// Gives an argument of `call` the attribute `kind`, with its pointee as the type.
pub fn spell_pointee(cursor: &mut Cursor, call: InstId, index: usize, kind: AttributeKind) {
    let (values, mut lists): (Vec<_>, Vec<_>) = cursor.arguments(call).into_iter().unzip();
    let Some(&value) = values.get(index) else { return };
    lists[index] = with_pointee(cursor.module, lists[index], kind, cursor.type_of(value));
    let lists = cursor.module.list(&lists);
    cursor.change_call(call, |call| call.argument_attributes = lists);
}

fn with_pointee(
    module: &mut Module,
    list: Attributes,
    kind: AttributeKind,
    pointer: TypeId,
) -> Attributes {
    let Some(pointee) = module.pointee(pointer) else { return list };
    edit_attributes(module, list, |set| {
        set.insert(Attribute::Keyword(kind, Argument::Type(pointee)))
    })
}

pub fn make_opaque(module: &mut Module, target: &mut Target) {
    if module.pointers() == Pointers::Typed {
        drop_pointees(module, target);
        remove_idle_casts(module);
    }
}

pub fn drop_pointees(module: &mut Module, _: &mut Target) {
    module.pointers = Pointers::Opaque;
    module.map_types(|ty| match ty {
        Type::Pointer { space, .. } => Type::Pointer { pointee: None, space },
        _ => ty,
    });
}

/// Removes what only changed a pointee: casts, and constant addresses of a first member.
pub(super) fn remove_idle_casts(module: &mut Module) {
    map_constants(module, |module, constant| {
        let ConstantKind::Expr(expr) = module[constant].kind else { return None };
        let operands = &module[expr.operands];
        let is_idle = is_pointer_copy(module, expr.op, operands) && expr.in_range.is_none();
        let base = operands[0];
        (is_idle && module.constant_type(base) == module[constant].ty).then_some(base)
    });
    remove_idle_bitcasts(module, |module, ty| {
        module.address_space(module.scalar_type(ty)).is_some()
    });
}
