//! Reads the bitcode of any release into the same graph as its text would give, and writes it.
//!
//! 1. [`container`] finds the modules of a file.
//! 2. [`bitstream`] turns bits into records, and [`read`](mod@read) turns those into the graph.
//! 3. [`listing`] adds what only text has, as the release's `llvm-dis` would.
//!
//! Nothing is upgraded on the way in. On the way out, `retarget` makes the upgrades that `llvm-as`
//! would, and [`write`](mod@write) encodes the result. The numbers of records, words and fields are in
//! the tables of `grammar/`, and the few others in [`format`](mod@format).

mod abbreviation;
mod bits;
mod bitstream;
mod container;
mod fault;
mod format;
mod input;
mod listing;
mod needed;
mod output;
mod read;
mod record;
mod window;
mod write;

use std::sync::Arc;

use self::input::{Input, is_binary};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::ir::Module;
use crate::syntax::{ParseOptions, parse_with};
pub use needed::read_needed;
pub use output::{BITCODE_RELEASES, Bitcode, to_bitcode};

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
