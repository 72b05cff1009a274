//! Reads, checks and rewrites textual LLVM IR.
