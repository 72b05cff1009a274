//! Moves a module to another release of LLVM.
//!
//! Three things differ between releases: the syntax, what a construct promises the optimiser, and
//! what a back end assumes. The steps of [`phases`] answer for all three. Whatever the target still
//! does not read after the last of them is refused.

mod assembly;
mod atomics;
mod attributes;
mod back_ends;
mod bytes;
mod constants;
mod debug;
mod flags;
mod instructions;
mod intrinsics;
mod layout;
mod metadata;
mod nvvm;
mod phases;
mod pointers;
mod promises;
mod refusals;
mod spelling;
mod target;
mod upgrade;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::preserving_use_orders;
use crate::grammar::{DiKind, Release};
use crate::ir::Module;
use crate::release::{Compatibility, Origin};
pub(crate) use target::Consumer;
use target::Target;
pub(crate) use upgrade::upgraded;

/// The oldest release that a module can be moved to. Before it, debug info had another shape.
const OLDEST_TARGET: Release = DiKind::DIGlobalVariableExpression.releases().first;

/// Rewrites a valid module so that the release `to` reads it, and it means what it did.
///
/// The module may be for any release, older or newer. `docs/retarget.md` tells how that is found
/// out, and what becomes of each construct. The result is the warnings.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::grammar::Release;
///
/// let text = "define i32 @get(ptr noundef %p) {\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n";
/// let mut module = llwright::parse(Source::new("get.ll", text))?;
/// llwright::passes::retarget(&mut module, Release::major(7))?;
///
/// let mut output = Vec::new();
/// llwright::print(&module, &mut output)?;
/// assert!(output.starts_with(b"define i32 @get(i32* %p) {"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Every place that `to` cannot express, or that `to` is older than LLVM 4. The module is half
/// edited then, and is to be dropped.
pub fn retarget(module: &mut Module, to: Release) -> Result<Diagnostics, Diagnostics> {
    retarget_for(module, to, Consumer::Compiler)
}

/// As [`retarget`], for a consumer that may not be the release's own optimiser.
pub(crate) fn retarget_for(
    module: &mut Module,
    to: Release,
    consumer: Consumer,
) -> Result<Diagnostics, Diagnostics> {
    rewrite(module, to, consumer)?.into_result()
}

/// Rewrites `module`, and returns the warnings and the rules of the target's verifier that it
/// breaks. A later pass may still mend those.
///
/// # Errors
/// The places that the target cannot express.
pub(crate) fn rewrite(
    module: &mut Module,
    to: Release,
    consumer: Consumer,
) -> Result<Diagnostics, Diagnostics> {
    let origin = Origin::of(module);
    let mut target = Target::new(supported(to).map_err(Diagnostic::error)?, origin, consumer);
    module.release = Some(to);
    if origin.is_stated && origin.release == to {
        return Ok(Diagnostics::new());
    }
    preserving_use_orders(module, |module| phases::run(module, &mut target));
    let mut findings = target.findings;
    findings.extend(Compatibility::refusals(module, to));
    findings.sort_by_cached_key(|finding| finding.location().map(|place| place.range.start));
    let mut findings = Diagnostics::from(findings).into_result()?;
    findings.extend(refusals::apply_verifier(module, to));
    Ok(findings)
}

/// Turns the calls of `llvm.dbg.*` into debug records, as a release that has those does on reading.
pub(crate) fn debug_calls_as_records(module: &mut Module) {
    debug::respell_records(module, &mut Target::within(Release::NEWEST, Consumer::Compiler));
}

/// Reads the name of a release that a module can be moved to, such as `14` or `7.0.1`.
///
/// # Errors
/// A message that names the releases which [`retarget`] takes.
pub fn retarget_release(text: &str) -> Result<Release, String> {
    supported(text.parse().unwrap_or(Release::OLDEST))
}

fn supported(release: Release) -> Result<Release, String> {
    if release < OLDEST_TARGET {
        return Err(format!(
            "expected an LLVM release from {OLDEST_TARGET} to {}",
            Release::NEWEST
        ));
    }
    Ok(release)
}
