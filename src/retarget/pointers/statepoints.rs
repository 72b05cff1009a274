//! A statepoint passes its variadic arguments on to a function, whose type its `elementtype` gives.

use super::pointee::with_dictated_pointees;
use crate::edit::edit_attributes;
use crate::grammar::AttributeKind::Elementtype;
use crate::ir::{Argument, Attribute, Attributes, Module, TypeId};

/// The argument that is the function, and the first that is passed on to it.
const FUNCTION: usize = 2;
const FIRST_PASSED: usize = 5;

/// The type that an argument must have, if a call with these attributes passes it on.
pub(super) fn passed_type(
    module: &Module,
    attributes: &[Attributes],
    index: usize,
) -> Option<TypeId> {
    let (_, params, _) = module.signature(wrapped_type(module, attributes)?)?;
    params.get(index.checked_sub(FIRST_PASSED)?).copied()
}

/// Gives the function's type the pointees that the attributes of the passed arguments dictate.
pub(super) fn fit_function_type(module: &mut Module, attributes: &mut [Attributes]) -> Option<()> {
    let ty = wrapped_type(module, attributes)?;
    let ty = Argument::Type(with_dictated_pointees(module, ty, attributes.get(FIRST_PASSED..)?)?);
    attributes[FUNCTION] = edit_attributes(module, attributes[FUNCTION], |set| {
        set.insert(Attribute::Keyword(Elementtype, ty))
    });
    Some(())
}

fn wrapped_type(module: &Module, attributes: &[Attributes]) -> Option<TypeId> {
    module.element_type_in(*attributes.get(FUNCTION)?)
}
