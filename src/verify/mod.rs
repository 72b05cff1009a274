//! What LLVM accepts.

mod releases;

pub use releases::{Compatibility, Requirement};
