//! Whether one release of LLVM could read all the inputs, and their result.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Construct, Release};
use crate::ir::{Body, DEBUG_PREFIX, Module, Pointers};
use crate::release::{Compatibility, Requirement, has_typed_pointers};
use crate::retarget::debug_calls_as_records;

const ADVICE: &str = "move both to one release with `llwright retarget`";

/// How the result spells its pointers.
pub(super) fn agree(inputs: &[Module]) -> Result<Pointers, Diagnostic> {
    let opaque = inputs.iter().find(|module| module.pointers() == Pointers::Opaque);
    if let Some(opaque) = opaque
        && let Some(typed) = inputs.iter().find(|module| has_typed_pointers(module))
    {
        let [typed, opaque] = [typed, opaque].map(file_name);
        let message = format!(
            "cannot link {typed}, which has typed pointers, with {opaque}, which has opaque ones"
        );
        return Err(Diagnostic::error(message).help(ADVICE));
    }
    // Inputs without any pointer type can still need casts, in the dialect of their releases.
    let is_recent = Construct::OpaquePointers.releases().contains(oldest_common_reader(inputs)?);
    let is_opaque = opaque.is_some() || is_recent && !inputs.iter().any(has_typed_pointers);
    Ok(if is_opaque { Pointers::Opaque } else { Pointers::Typed })
}

pub(super) fn file_name(module: &Module) -> &str {
    module.sources().next().map_or("a module", |source| source.name())
}

/// The oldest release that reads all the inputs.
fn oldest_common_reader(inputs: &[Module]) -> Result<Release, Diagnostic> {
    // An input that no release reads even on its own does not restrict the result.
    let fits: Vec<_> = inputs
        .iter()
        .map(|module| (module, Compatibility::of(module)))
        .filter(|(_, fit)| fit.releases().is_some())
        .collect();
    let needs = fits
        .iter()
        .flat_map(|(module, fit)| fit.requirements().iter().map(move |need| (*module, need)));
    let newest = needs.clone().rev().max_by_key(|(_, need)| need.releases().first);
    let oldest = needs.min_by_key(|(_, need)| need.releases().last);
    match oldest.zip(newest) {
        Some((old, new)) if old.1.releases().last < new.1.releases().first => {
            Err(mismatch(old, new))
        }
        _ => Ok(newest.map_or(Release::OLDEST, |(_, need)| need.releases().first)),
    }
}

fn mismatch(
    (older, old): (&Module, &Requirement),
    (newer, new): (&Module, &Requirement),
) -> Diagnostic {
    Diagnostic::error(format_args!(
        "no release of LLVM reads both {} and {}",
        file_name(older),
        file_name(newer)
    ))
    .label(old.span().clone(), format_args!("{old} needs LLVM {} or older", old.releases().last))
    .label(new.span().clone(), format_args!("{new} needs LLVM {} or newer", new.releases().first))
    .help(ADVICE)
}

/// Turns the `llvm.dbg.*` calls into debug records if there are any of those: LLVM reads either, but
/// not both in one module.
pub(super) fn unify_debug_markers(module: &mut Module) {
    let has_record = |body: &Body| body.insts().any(|inst| body[inst].op.is_debug_record());
    if module.functions().any(|it| module.global_name(it).starts_with(DEBUG_PREFIX))
        && module.definitions().any(|(_, body)| has_record(body))
    {
        debug_calls_as_records(module);
    }
}
