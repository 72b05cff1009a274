//! What a release reads but then rejects, and what has no other form that it would take.

use super::target::Target;
use crate::diagnostic::Diagnostic;
use crate::edit::{spans_of, strip_debug_info};
use crate::grammar::{Change, Release};
use crate::ir::{Body, InstId, Module, Type, TypeId, View};
use crate::verify::{verify, verify_for};

/// Holds a rewritten module against the verifier of `release`. Debug info that this would reject
/// is removed, as LLVM itself removes it, and a warning says why.
pub(super) fn apply_verifier(module: &mut Module, release: Release) -> Vec<Diagnostic> {
    let mut found = verify_for(module, release);
    let mut findings = Vec::new();
    // The oldest releases make an error of what the others only warn of.
    let has_only_errors = !Change::DroppedDebugInfo.releases().contains(release);
    let breaks_debug_info =
        |it: &&Diagnostic| !it.is_error() || has_only_errors && it.code() == Some("debug-info");
    if let Some(cause) = found.iter().find(breaks_debug_info) {
        let warning = Diagnostic::warning(format!(
            "the debug info is removed, since LLVM {release} would not take it: {}",
            cause.message()
        ));
        findings.push(warning.with_code("release"));
        strip_debug_info(module);
        found = verify_for(module, release);
    }
    if found.has_errors() && !was_invalid(module) {
        let note = format!("this is a rule of LLVM {release}, and no rewrite avoids it");
        findings.extend(
            found
                .into_iter()
                .filter(Diagnostic::is_error)
                .map(|it| it.with_code("release").note(&note)),
        );
    }
    findings
}

/// Whether the input was invalid already, as it may be if the caller chose not to verify it.
fn was_invalid(module: &Module) -> bool {
    let mut inputs = module.sources().filter_map(|source| crate::parse(source.clone()).ok());
    inputs.any(|input| verify(&input).has_errors())
}

pub(super) fn scalable_structs(module: &mut Module, target: &mut Target) {
    let is_scalable = |&ty: &TypeId| matches!(module[ty], Type::Vector { scalable: true, .. });
    if !module.interned().any(|ty| is_scalable(&ty)) {
        return;
    }
    let holds_scalable_struct = |module: &Module, body: &Body, inst: InstId| {
        let ty = match body.view(inst) {
            View::Alloca { allocated: ty, .. } | View::GetElementPtr { source: ty, .. } => ty,
            _ => module.accessed_type(body, inst).unwrap_or(TypeId::VOID),
        };
        module.struct_fields(ty).is_some_and(|(fields, _)| fields.first().is_some_and(is_scalable))
    };
    let change = Change::ScalableStructMemory;
    for span in spans_of(module, holds_scalable_struct) {
        target.refuse(span, change.description(), change);
    }
}
