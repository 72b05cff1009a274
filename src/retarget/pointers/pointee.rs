//! The pointee of one type, or of one parameter.

use crate::grammar::AttributeKind;
use crate::ir::{Argument, Attribute, Attributes, Module, TypeId};

/// A pointer, or a vector of pointers, with another pointee. Any other type stays.
pub(super) fn repoint(module: &mut Module, ty: TypeId, pointee: TypeId) -> TypeId {
    let Some(space) = module.address_space(module.scalar_type(ty)) else { return ty };
    let pointer = module.pointer_to(pointee, space);
    module.shaped_like(ty, pointer)
}

/// The pointee that attributes such as `byval(T)` dictate.
pub(super) fn dictated_pointee(module: &mut Module, list: Attributes) -> Option<TypeId> {
    // A `swifterror` slot may not be cast, so all of them get one type.
    if module.has_attribute(list, AttributeKind::Swifterror) {
        return Some(module.pointer_to(TypeId::I8, 0));
    }
    module[list].iter().find_map(|attribute| match attribute {
        Attribute::Keyword(_, Argument::Type(ty)) => Some(*ty),
        _ => None,
    })
}

/// The function type `ty`, with the pointees that the attributes of a call's arguments dictate.
pub(super) fn with_dictated_pointees(
    module: &mut Module,
    ty: TypeId,
    attributes: &[Attributes],
) -> Option<TypeId> {
    let (result, params, variadic) = module.signature(ty)?;
    let mut params = params.to_vec();
    for (param, &list) in params.iter_mut().zip(attributes) {
        if let Some(pointee) = dictated_pointee(module, list) {
            *param = repoint(module, *param, pointee);
        }
    }
    Some(module.function_type(result, &params, variadic))
}
