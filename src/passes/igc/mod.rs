//! Passes that bring old shaders for the Intel Graphics Compiler (IGC) to its newer conventions.

mod binding;
pub(super) mod prefix;
mod resource_access;
mod targets;
mod type_code;

pub(super) use resource_access::UpgradeResourceAccess;

use crate::ir::{Body, GlobalId, InstId, Module, Op};

/// The function that `inst` calls, if it is a `call` of a function itself, with that one's own type.
fn directly_called(module: &Module, body: &Body, inst: InstId) -> Option<GlobalId> {
    let site = module.call_site(body, inst).filter(|_| matches!(body[inst].op, Op::Call(_)))?;
    site.direct_callee(module)
}

/// The function declarations, in order.
fn declarations(module: &Module) -> impl Iterator<Item = GlobalId> {
    module.functions().filter(|&function| module[function].is_declaration())
}
