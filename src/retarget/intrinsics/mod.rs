//! Calls of intrinsics, held against what each release has and what its back ends compile.
//!
//! A call that fits the target stays, and at most its callee's name is respelled. Any other gets
//! the target's form of the same intrinsic, or is expanded, or else is refused. An `llvm.*`
//! function that no release knows is somebody's own, and stays.

mod bfloat;
mod builder;
mod bundles;
mod calls;
mod declarations;
mod expand;
mod forms;
mod memory_loops;
mod names;
mod nvvm;
mod site;
mod targets;
mod toolchain;
mod upgrade;

pub(super) use bfloat::{is_arithmetic, store_as_integer};
pub(super) use builder::{Builder, Context, by_lane};
pub(super) use bundles::fit_bundles;
pub(super) use calls::expand_with;
pub(super) use declarations::{declarations, declare, overload};
pub(super) use expand::{Expansion, Operation, compute, find as find_expansion};
pub(super) use forms::rules as form_rules;
pub(super) use names::{rebuild_remangled_calls, respell_names};
pub(super) use nvvm::{invariant_load, rule as nvvm_rule};
pub(super) use site::{Rule, Site};
pub(super) use upgrade::{has_outdated, upgrade};

use crate::ir::Module;
use crate::retarget::target::Target;

pub(super) fn rewrite_calls(module: &mut Module, target: &mut Target) {
    let context = &mut Context::new(module, target);
    memory_loops::expand(module, target, &mut context.layouts);
    calls::rewrite_misfits(module, target, context);
    // Expansions compute in the type of the call, so `bfloat` goes after them.
    bfloat::lower(module, target, context);
    calls::guard_square_roots(module, target, context);
}
