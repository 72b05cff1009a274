//! Reads, checks and rewrites textual LLVM IR.

pub mod analysis;
pub mod dfg;
pub mod diagnostic;
pub mod diff;
pub mod edit;
mod glob;
pub mod grammar;
pub mod ir;
pub mod passes;
pub mod symbols;
mod syntax;
pub mod verify;

pub use glob::{Glob, GlobError};
pub use syntax::{ParseOptions, parse, parse_with, print};
pub use verify::verify;
