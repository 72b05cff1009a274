//! Passes, and the pipelines that run them.
//!
//! A [`Registry`] knows passes by name, and makes a [`Pipeline`] from a text such as
//! `strip-debug,internalize<keep=main>`. Your own passes stand beside the built-in ones:
//!
//! ```
//! use llwright::diagnostic::Diagnostics;
//! use llwright::ir::{Directive, Module, Pointers};
//! use llwright::passes::{Pass, PassInfo, Pipeline, Registry, Report};
//!
//! struct SetTriple(String);
//!
//! impl Pass for SetTriple {
//!     fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
//!         module.triple = Some(Directive::new(module.symbol(&self.0)));
//!         report.count("triples set", 1);
//!         Ok(())
//!     }
//! }
//!
//! let mut registry = Registry::builtin();
//! registry.register(PassInfo::new("set-triple", "Set the target triple", |parameters| {
//!     Ok(SetTriple(parameters.required("to")?))
//! }));
//!
//! let mut module = Module::new(Pointers::Opaque);
//! Pipeline::parse("set-triple<to=wasm32>", &registry)?.run(&mut module)?;
//! assert_eq!(module.triple_text(), b"wasm32");
//! # Ok::<(), Diagnostics>(())
//! ```

mod amdgpu;
mod builtin;
mod dialect;
mod general;
mod igc;
mod parameters;
mod parse;
mod pass;
mod pipeline;
mod registry;
mod simplify;
#[cfg(test)]
mod tests;
mod verify;

pub use crate::hostside::{Preparation, patch_hostside, prepare_device};
pub use crate::retarget::{Destination, retarget, retarget_nvvm, retarget_release};
pub use dialect::verify_edited;
pub use parameters::Parameters;
pub use pass::{Pass, Report};
pub use pipeline::Pipeline;
pub use registry::{PassInfo, Registry};
