//! Reads, checks and rewrites textual LLVM IR.

pub mod grammar;
