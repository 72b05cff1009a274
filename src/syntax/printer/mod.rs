//! Writes a [`Module`] as `llvm-dis` would, with the comments, names and order that it came with.

mod attributes;
mod batches;
mod constants;
mod function;
mod globals;
mod instructions;
mod items;
mod labels;
mod locals;
mod marks;
mod memo;
mod metadata;
mod names;
mod numbering;
mod snippet;
mod spellings;
mod state;
mod text;

use std::io;

pub use self::locals::PrintedLocals;
pub(crate) use self::marks::{Mark, Marked};
pub(crate) use self::numbering::LocalNames;
pub(crate) use self::spellings::Spellings;
pub(crate) use self::state::Printer;
use crate::ir::Module;

/// Writes `module` to `out`, a piece at a time. A large module is printed on all cores.
///
/// ```
/// let module = llwright::parse(llwright::diagnostic::Source::new("in.ll", "@one =  constant i32 1 ; just one"))?;
/// let mut text = Vec::new();
/// llwright::print(&module, &mut text)?;
/// assert_eq!(text, b"@one = constant i32 1 ; just one\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Those of `out`.
///
/// # Panics
/// An edit can leave a graph that has no text at all, such as an instruction without its operands.
/// Printing that may panic; [`verify`](crate::verify()) reports it instead.
pub fn print(module: &Module, out: &mut impl io::Write) -> io::Result<()> {
    batches::write(module, out)
}
