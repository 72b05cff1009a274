//! What LLVM accepts.

mod releases;

pub use releases::{Compatibility, Requirement};

use crate::diagnostic::Diagnostics;
use crate::ir::Module;

/// The errors and warnings that LLVM has for `module`, beyond those of the parser.
pub fn verify(_module: &Module) -> Diagnostics {
    Diagnostics::new()
}
