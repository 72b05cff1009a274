//! From text to the graph, and back. `grammar/ll.ebnf` describes the text.
//!
//! Each cache and fast path here says what it gains: how many more instructions its phase, parsing
//! or printing, executes without it. The figure is valgrind's, for whichever of the modules in
//! `docs/performance.md` gains most. One that gains less than 2% does not belong here. With `#[inline]` in place
//! of every `#[inline(always)]` here and in `ir`, parsing costs 5% more and printing 8%.

mod annotations;
mod fragment;
mod lexer;
mod parser;
pub(crate) mod printer;

pub use lexer::count_tokens;
pub use parser::{ParseOptions, parse, parse_with};
pub use printer::{PrintedLocals, print};
