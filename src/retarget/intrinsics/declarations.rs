//! Finding and making the declarations of intrinsics.

use crate::analysis::taken_addresses;
use crate::edit::declare_in_release;
use crate::intrinsic::{Intrinsic, Overload};
use crate::ir::{GlobalId, HashSet, Holder, Module, TypeId};
use crate::retarget::target::Target;

/// The declared functions that are intrinsics of some release.
pub fn declarations(module: &Module) -> Vec<(GlobalId, Intrinsic)> {
    let declared = module.functions().filter(|&function| module[function].is_declaration());
    declared.filter_map(|function| Some((function, Intrinsic::of(module, function)?))).collect()
}

/// The globals that are used in any way but as a callee.
pub fn address_taken(module: &Module) -> HashSet<GlobalId> {
    let is_callee = |holder, index| matches!(holder, Holder::Inst(function, inst) if index == 0 && module.callee(module.body(function), inst).is_some());
    taken_addresses(module, is_callee).into_iter().map(|(global, _)| global).collect()
}

/// What `function` is to the target. A shorter stem counts only if it gives the very same name.
pub fn overload(module: &Module, target: &Target, function: GlobalId) -> Option<Overload> {
    let name = module.global_name(function);
    let ty = module[function].value_type();
    Intrinsic::candidates(name).enumerate().find_map(|(rank, intrinsic)| {
        let found = Overload::find(module, intrinsic, target.release, ty)?;
        (rank == 0 || found.name(module) == name).then_some(found)
    })
}

/// The declaration of the intrinsic `stem` with the function type `ty`, if the target has that.
pub fn declare(module: &mut Module, target: &Target, stem: &str, ty: TypeId) -> Option<GlobalId> {
    declare_in_release(module, target.release, stem, ty)
}
