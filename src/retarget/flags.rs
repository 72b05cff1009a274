//! Module flags.

use super::target::Target;
use crate::grammar::{Change, Construct};
use crate::ir::Module;
use crate::release::{FlagBehaviour, ModuleFlag};

/// The flag for AMD's code object version, under its newer name and its older one.
pub(super) const CODE_OBJECT_VERSION: [&str; 2] =
    ["amdhsa_code_object_version", "amdgpu_code_object_version"];

pub(super) fn drop_assignment_tracking(module: &mut Module, _: &mut Target) {
    let Some(flag) = ModuleFlag::find(module, "debug-info-assignment-tracking") else { return };
    let list = module.symbol(ModuleFlag::LIST);
    module.named_metadata[&list].nodes.retain(|&node| node != flag.node);
    module.remove_node(flag.node);
}

/// Whether the target gives a flag another behaviour when it reads it.
pub(super) fn has_outdated_flags(module: &Module, target: &Target) -> bool {
    ModuleFlag::all(module)
        .any(|flag| behaviour_in(target, &module[flag.key], flag.behaviour) != flag.behaviour)
}

pub(super) fn respell_module_flags(module: &mut Module, target: &mut Target) {
    for mut flag in Vec::from_iter(ModuleFlag::all(module)) {
        flag.behaviour = behaviour_in(target, &module[flag.key], flag.behaviour);
        if CODE_OBJECT_VERSION.iter().any(|known| *known.as_bytes() == module[flag.key]) {
            let [newer, older] = CODE_OBJECT_VERSION;
            let key = if target.has(Change::AmdhsaVersionFlag) { newer } else { older };
            flag.key = module.symbol(key);
        }
        flag.write(module);
    }
}

fn behaviour_in(target: &Target, key: &[u8], behaviour: FlagBehaviour) -> FlagBehaviour {
    use FlagBehaviour::{Error, Max, Min};
    let has_min = target.has(Construct::FlagBehaviourMin);
    match (key, behaviour) {
        (_, Error | Max | Min) if target.lacks(Construct::FlagBehaviourMax) => Error,
        (b"PIC Level", Error | Max) if target.has(Change::MinimumPicLevel) => Min,
        (b"PIC Level" | b"PIE Level", Error) => Max,
        (_, Error) if has_min => FlagBehaviour::upgraded(key).unwrap_or(Error),
        (_, Min) if !has_min => Max,
        _ => behaviour,
    }
}
