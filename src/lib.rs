//! Reads, checks and rewrites LLVM IR of every release from 3.7 to 23, without libLLVM.
//!
//! [`parse`] makes a [`Module`](ir::Module) of a text, [`verify()`] checks it as `llvm-as` would,
//! and [`print()`] writes it back in the dialect it came in, changed only where it was edited.
//!
//! ```
//! use llwright::diagnostic::Source;
//! use llwright::passes::{Pipeline, Registry};
//!
//! let text = "@unused = internal global i32 0\n@kept = global i8* null ; stays typed\n";
//! let mut module = llwright::parse(Source::new("in.ll", text))?;
//! llwright::verify(&module).into_result()?;
//! Pipeline::parse("globaldce", &Registry::builtin())?.run(&mut module)?;
//!
//! let mut output = Vec::new();
//! llwright::print(&module, &mut output)?;
//! assert_eq!(output, b"@kept = global i8* null ; stays typed\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read()`] takes bitcode as well as text, and [`to_bitcode`] makes it.
//!
//! To write a pass, read [`ir`] for the graph, [`edit`] for the ways to change it, and [`passes`]
//! for running it in a pipeline. Large modules are worked on in rayon's current thread pool; small
//! ones never touch it.

// The command line names the library as any other user does, and keeps to its public API.
#[cfg(feature = "cli")]
extern crate self as llwright;

pub mod analysis;
mod bitcode;
// For the binary and the Python wheel, which both are the command. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod demangle;
pub mod dfg;
pub mod diagnostic;
pub mod diff;
mod draw;
pub mod edit;
mod glob;
pub mod grammar;
pub mod graph;
mod hostside;
mod intrinsic;
pub mod ir;
mod link;
mod padding;
mod parallel;
pub mod passes;
mod release;
mod retarget;
mod sorting;
pub mod stats;
pub mod symbols;
mod syntax;
mod triple;
pub mod verify;

pub use bitcode::{BITCODE_RELEASES, Bitcode, read, read_all, read_needed, read_with, to_bitcode};
pub use glob::{Glob, GlobError};
pub use syntax::{ParseOptions, PrintedLocals, parse, parse_with, print};
// For the benchmark of the lexer, and not part of the API.
#[doc(hidden)]
pub use syntax::count_tokens;
pub use verify::verify;
