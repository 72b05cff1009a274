//! What a release reads as text, although its bitcode has no place for it. `llvm-as` drops such
//! things without a word.

use std::fmt::Display;

use super::uses::Uses;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::grammar::{Encoding, Release};
use crate::ir::{Module, NodeId, Operand};

pub(super) fn check(
    module: &Module,
    release: Release,
    uses: &[Uses],
    lost_fields: &[(NodeId, Operand)],
) -> Result<(), Diagnostics> {
    let mut errors = Diagnostics::new();
    let mut refuse = |span: Span, what: &dyn Display| {
        let message = format!("the bitcode of LLVM {release} cannot hold {what}");
        errors.push(Diagnostic::error(message).with_code("release").at(span));
    };
    for inst in uses.iter().flat_map(|uses| &uses.stray_locations) {
        let span = module.span(inst.location).narrow("!dbg");
        refuse(span, &"a `!dbg` that is not a `!DILocation` with a node as its scope");
    }
    // LLVM's parser can upgrade such a call of a retired intrinsic, but its reader loses the callee.
    for inst in uses.iter().flat_map(|uses| &uses.mismatched_calls) {
        refuse(
            module.span(inst.location),
            &"a call of an intrinsic that is declared with another type",
        );
    }
    let foreign_alloca = Encoding::AllocaAddressSpace;
    if !foreign_alloca.releases().contains(release) {
        for inst in uses.iter().flat_map(|uses| &uses.foreign_allocas) {
            refuse(module.span(inst.location).narrow("alloca"), &foreign_alloca.description());
        }
    }
    for &(node, operand) in lost_fields {
        let name = operand.field.map_or("", |field| field.name());
        refuse(module.span(module[node].location).narrow(name), &format!("the field `{name}`"));
    }
    errors.into_result().map(drop)
}
