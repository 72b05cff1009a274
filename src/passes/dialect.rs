//! Holding an edited module to the release of LLVM that its input was written for.

use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::grammar::Release;
use crate::ir::Module;
use crate::release::{Origin, presumed_release};
use crate::verify::{verify, verify_as};

/// As [`verify`], but an edited or linked module must also still suit the release of LLVM that it
/// is meant for.
///
/// That is [`Module::release`], or else the release that the [sources](Module::sources) were written
/// for, provided that it accepts them. An error that not every release has gets the code `release`.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::passes::{Pipeline, Registry, verify_edited};
///
/// let mut module = llwright::parse(Source::new("in.ll", "declare void @f(i8*)"))?;
/// Pipeline::parse("set-function<name=f;add=memory(none)>", &Registry::builtin())?.run(&mut module)?;
/// // LLVM 16 would read the result, but typed pointers are for LLVM 14.
/// assert!(!llwright::verify(&module).has_errors() && verify_edited(&module).has_errors());
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
pub fn verify_edited(module: &Module) -> Diagnostics {
    let presumed = presumed_release(module);
    let found = verify_as(module, presumed);
    if !found.has_errors() {
        return found;
    }
    let by_any_release = verify(module);
    if by_any_release.has_errors() {
        return by_any_release;
    }
    // Reading the inputs a second time here spares every successful edit two walks over them.
    let Some(release) = module.release().or_else(|| release_of_sources(module)) else {
        return by_any_release;
    };
    let explain = |error: Diagnostic| {
        let error = error.with_code("release");
        if module.release().is_some() {
            return error.note(format_args!("the result is for LLVM {release}"));
        }
        error
            .note(format_args!("the input is for LLVM {release}, so the result must be too"))
            .help("if it is for another release, name that with `--llvm`, or `retarget` it first")
    };
    let found = if release == presumed { found } else { verify_as(module, release) };
    found.into_iter().map(|it| if it.is_error() { explain(it) } else { it }).collect()
}

/// The oldest release that one of the sources was written for, and that accepts them all.
fn release_of_sources(module: &Module) -> Option<Release> {
    let parsed = module.sources().map(|source| crate::parse(source.clone()).ok());
    let inputs: Vec<Module> = parsed.collect::<Option<_>>()?;
    let accepts = |input: &Module, release| !verify_as(input, release).has_errors();
    let release_of = |input: &Module| match presumed_release(input) {
        presumed if accepts(input, presumed) => presumed,
        _ => Origin::of(input).release,
    };
    let releases: BTreeSet<_> = inputs.iter().map(release_of).collect();
    releases.into_iter().find(|&release| inputs.iter().all(|input| accepts(input, release)))
}
