//! `dereferenceable`, which an older release takes to hold for as long as the pointer is in scope.
//!
//! That release may move a load past a call that frees the memory.

use super::hints::drop_value_hints;
use crate::grammar::AttributeKind as Kind;
use crate::ir::{Attributes, Module};
use crate::retarget::metadata::retain_attachments;
use crate::retarget::target::Target;

pub fn drop_lasting_dereferenceable(module: &mut Module, _: &mut Target) {
    let kinds = [Kind::Dereferenceable, Kind::DereferenceableOrNull];
    drop_value_hints(module, kinds, |module, value| {
        !value.taker.is_some_and(|function| frees_nothing(module, function))
    });
    retain_attachments(module, |module, _, attachment| {
        !kinds.iter().any(|kind| module[attachment.kind] == *kind.name().as_bytes())
    });
}

/// Whether memory stays during a call with these attributes. Without `nosync`, the function could
/// have another thread free it.
fn frees_nothing(module: &Module, function: Attributes) -> bool {
    module.has_attribute(function, Kind::Nofree) && module.has_attribute(function, Kind::Nosync)
}
