//! Reads, checks and rewrites textual LLVM IR.

pub mod analysis;
pub mod dfg;
pub mod diagnostic;
pub mod edit;
pub mod grammar;
pub mod ir;
pub mod passes;
mod syntax;
pub mod verify;

pub use syntax::{ParseOptions, parse, parse_with, print};
pub use verify::verify;
