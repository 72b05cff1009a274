//! Reads the bitcode of any release into the same graph as its text would give, and writes it.
//!
//! 1. [`container`] finds the modules of a file.
//! 2. [`bitstream`] turns bits into records, and [`read`](mod@read) turns those into the graph.
//! 3. [`listing`] adds what only text has, as the release's `llvm-dis` would.
//!
//! Nothing is upgraded on the way in. On the way out, `retarget` makes the upgrades that `llvm-as`
//! would, and [`write`](mod@write) encodes the result. The numbers of records, words and fields are in
//! the tables of `grammar/`, and the few others in [`format`](mod@format).

mod bits;
mod bitstream;
mod container;
mod fault;
mod format;
mod input;
mod listing;
mod needed;
mod read;
mod record;
mod window;
mod write;

use std::sync::Arc;

use self::input::{Input, is_binary};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::grammar::{Encoding, Release, Releases};
use crate::ir::Module;
use crate::release::{Compatibility, Origin, presumed_release};
use crate::retarget::{is_current, retarget, upgraded};
use crate::syntax::{ParseOptions, parse_with};
pub use needed::read_needed;

/// Reads a module from text or from bitcode, which may be in an object file or an archive. It does
/// not [`verify`](crate::verify()) it.
///
/// A module from bitcode is what the `llvm-dis` of its producer would print, and has that
/// [release](Module::release).
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let module = llwright::read(Source::new("one.ll", "@one = constant i32 1"))?;
/// assert!(module.find_global("one").is_some());
///
/// let errors = llwright::read(Source::new("cut.bc", *b"BC\xC0\xDE")).unwrap_err();
/// assert!(errors.to_string().contains("cut.bc"));
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Those of [`parse`](crate::parse); that the bitcode is damaged, too old or too new; or that the
/// file does not hold exactly one module.
pub fn read(source: impl Into<Arc<Source>>) -> Result<Module, Diagnostics> {
    read_with(source, ParseOptions::default())
}

/// [`read()`], with options. Bitcode keeps the spelling of its own release.
///
/// # Errors
/// As for [`read()`].
pub fn read_with(
    source: impl Into<Arc<Source>>,
    options: ParseOptions,
) -> Result<Module, Diagnostics> {
    let source = source.into();
    if !is_binary(&source) {
        return parse_with(source, options);
    }
    match &Input::all_in(&source)?[..] {
        [] => Err(Diagnostic::error(format!("the archive {} is empty", source.name())).into()),
        [input] => Ok(input.read(options)?),
        inputs => {
            let message = format!("{} holds {} modules, not one", source.name(), inputs.len());
            Err(Diagnostic::error(message).help("join them with `llwright link`").into())
        }
    }
}

/// As [`read_with`], for a file that may hold any number of modules, such as an archive.
///
/// # Errors
/// As for [`read()`], but for the number of modules.
pub fn read_all(
    source: impl Into<Arc<Source>>,
    options: ParseOptions,
) -> Result<Vec<Module>, Diagnostics> {
    let source = source.into();
    if !is_binary(&source) {
        return Ok(vec![parse_with(source, options)?]);
    }
    Input::all_in(&source)?.iter().map(|input| Ok(input.read(options)?)).collect()
}

/// The releases whose bitcode [`to_bitcode`] writes.
pub const BITCODE_RELEASES: Releases = Encoding::StringTable.releases();

const OLDEST_WRITTEN: Release = BITCODE_RELEASES.first;

/// The bitcode of `module`, as the `llvm-as` of its release would make it of the text.
///
/// That is the [release](Module::release) that the module was read or
/// [retargeted](crate::passes::retarget) for, or else the one that its text is taken to be from. A
/// module from before LLVM 5 is written for 5. The bytes are the same on any number of threads.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::grammar::Release;
///
/// let mut module = llwright::parse(Source::new("one.ll", "@one = constant ptr null"))?;
/// llwright::passes::retarget(&mut module, Release::major(7))?;
/// let bitcode = llwright::to_bitcode(&module)?;
///
/// let again = llwright::read(Source::new("one.bc", bitcode))?;
/// assert_eq!(again.release(), Some(Release::major(7)));
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Each place that the release does not read, or that its bitcode cannot hold.
///
/// # Panics
/// It may if an edit has left an instruction without the operands that it needs. The module is not
/// [verified](crate::verify()), and an invalid one gives bitcode that LLVM refuses.
pub fn to_bitcode(module: &Module) -> Result<Vec<u8>, Diagnostics> {
    // Finding the release is a walk that cannot be shared among threads, and the quick guess is
    // nearly always right. So the other threads encode for that release meanwhile.
    let guess = presumed_release(module);
    let encode_for_guess = || {
        let needs_nothing = guess >= OLDEST_WRITTEN && is_current(module, guess);
        needs_nothing.then(|| write::encode(module, guess))
    };
    let (compatibility, encoded) =
        module.workload().join(|| Compatibility::of(module), encode_for_guess);
    let release = Origin::among(module, || compatibility.releases()).release;
    if release >= OLDEST_WRITTEN && !compatibility.fits(release) {
        return Err(Compatibility::refusals(module, release).collect());
    }
    match encoded {
        Some(encoded) if release == guess => encoded,
        _ => to_bitcode_unchecked(module, release),
    }
}

/// As [`to_bitcode`], for a module that is known to fit `release`: it was read from the bitcode of
/// that release, or retargeted to it, or has passed [`verify_edited`](crate::passes::verify_edited)
/// as a module of that release. This saves a walk. Any other module may give bitcode that LLVM refuses.
///
/// # Errors
/// Each place that the release reads as text, but that its bitcode cannot hold.
pub fn to_bitcode_unchecked(module: &Module, release: Release) -> Result<Vec<u8>, Diagnostics> {
    if release < OLDEST_WRITTEN {
        return to_bitcode(&moved_to_oldest(module)?);
    }
    write::encode(&*upgraded(module, release)?, release)
}

/// A warning says that something is lost, and here nobody would see it, so it is a reason to refuse.
fn moved_to_oldest(module: &Module) -> Result<Module, Diagnostics> {
    let mut module = module.clone();
    let mut losses = retarget(&mut module, OLDEST_WRITTEN)?;
    if losses.is_empty() {
        return Ok(module);
    }
    let message = format!(
        "bitcode is for LLVM {OLDEST_WRITTEN} or later, which cannot hold all of this module"
    );
    losses.push(
        Diagnostic::error(message)
            .help(format!("`retarget --to {OLDEST_WRITTEN}` writes the rest")),
    );
    Err(losses)
}
