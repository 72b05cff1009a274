//! The rules of NVIDIA's libNVVM, which reads a subset of LLVM 7.
//!
//! They follow the "NVVM IR Specification", and the libraries of CUDA 12.9 and 13 where those differ
//! from it. Much that the library's verifier lets through is compiled wrongly or crashes it, so
//! [`refusals`] ends the work by holding the module against what is known to be compiled right.

mod alignments;
mod assembly;
mod atomics;
mod attributes;
mod builtins;
mod calls;
mod globals;
mod halves;
mod header;
mod integers;
mod intrinsics;
mod math;
mod memory_model;
mod passing;
mod ptx;
mod refusals;
mod scopes;
mod spaces;
mod textures;
mod variadics;

use super::constants;
use super::target::OwnSteps;

pub(super) use header::check_target;
pub(super) use refusals::explain;
pub(super) use scopes::keep_scopes;

pub(super) const STEPS: OwnSteps = OwnSteps {
    // NVVM has forms for these that LLVM 7 lacks.
    first: &[
        header::write_target,
        alignments::write_as_metadata,
        atomics::keep_native,
        intrinsics::lower_newer,
    ],
    // Each may use what a later one removes.
    after_code: &[
        passing::fit_signatures,
        variadics::lower_lists,
        atomics::lower,
        math::lower_remainders,
        intrinsics::lower,
        halves::store_as_integers,
        assembly::fit_operands,
        globals::fit,
        constants::write_out_splats,
        constants::respell,
    ],
    last: &[
        textures::name_variables,
        attributes::fit,
        header::write_metadata,
        refusals::refuse_rest,
    ],
};
