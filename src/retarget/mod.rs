//! Moves a module to another release of LLVM.
//!
//! Three things differ between releases: the syntax, what a construct promises the optimiser, and
//! what a back end assumes. The steps of [`phases`] answer for all three. Whatever the target still
//! does not read after the last of them is refused.

mod annotations;
mod assembly;
mod atomics;
mod attributes;
mod back_ends;
mod bytes;
mod constants;
mod debug;
mod destination;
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
use crate::grammar::Release;
use crate::ir::Module;
use crate::release::{Compatibility, Origin};
use crate::sorting::sort_by_key;
pub use destination::{Destination, retarget_release};
pub(crate) use target::Consumer;
use target::{OwnSteps, Target};
pub(crate) use upgrade::{is_current, upgraded};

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

/// Rewrites a valid module for 64-bit NVPTX so that NVIDIA's libNVVM compiles it, and it means what
/// it did. `docs/nvvm.md` has the rules. The result is the warnings.
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let text = "define ptx_kernel void @wait() {\n  fence seq_cst\n  ret void\n}\n";
/// let mut module = llwright::parse(Source::new("wait.ll", text))?;
/// llwright::passes::retarget_nvvm(&mut module)?;
///
/// assert!(module.to_string().contains("membar.sys;"));
/// assert!(module.to_string().contains("!nvvmir.version"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Every place that NVVM cannot express, or that the module is for another target. The module is
/// half edited then, and is to be dropped.
pub fn retarget_nvvm(module: &mut Module) -> Result<Diagnostics, Diagnostics> {
    Destination::Nvvm.retarget(module)
}

impl Destination {
    /// Calls [`retarget`] or [`retarget_nvvm`].
    ///
    /// # Errors
    /// Those of that function.
    pub fn retarget(self, module: &mut Module) -> Result<Diagnostics, Diagnostics> {
        retarget_for(module, self.release(), self.consumer())
    }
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
    let to = destination::supported(to).map_err(Diagnostic::error)?;
    let mut target = Target::new(to, origin, consumer);
    module.release = Some(to);
    let own_steps = match consumer {
        Consumer::Nvvm => {
            nvvm::check_target(module)?;
            nvvm::STEPS
        }
        _ if origin.is_stated && origin.release == to => return Ok(Diagnostics::new()),
        _ => OwnSteps::default(),
    };
    preserving_use_orders(module, |module| phases::run(module, &mut target, own_steps));
    let mut findings = target.findings;
    findings.extend(Compatibility::refusals(module, to));
    sort_by_key(&mut findings, |finding| finding.location().map(|place| place.range.start));
    let is_refused = findings.iter().any(Diagnostic::is_error);
    if !is_refused {
        findings.extend(refusals::apply_verifier(module, to));
    }
    if consumer == Consumer::Nvvm {
        findings = findings.into_iter().map(|finding| nvvm::explain(finding, to)).collect();
    }
    if is_refused { Err(findings.into()) } else { Ok(findings.into()) }
}

/// Turns the calls of `llvm.dbg.*` into debug records, as a release that has those does on reading.
pub(crate) fn debug_calls_as_records(module: &mut Module) {
    debug::respell_records(module, &mut Target::within(Release::NEWEST, Consumer::Compiler));
}
