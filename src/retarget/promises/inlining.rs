//! `alwaysinline`, which an older release obeys even if the caller lacks the callee's target features.

use bstr::ByteSlice;

use crate::edit::{Cursor, change_function_attributes};
use crate::grammar::AttributeKind::Alwaysinline;
use crate::ir::{GlobalId, HashSet, IndexMap, InstId, Module};
use crate::retarget::instructions::edit_call_attributes;
use crate::retarget::target::Target;

pub fn drop_unsafe_always_inline(module: &mut Module, _: &mut Target) {
    let mut callees = Vec::new();
    let mut calls: IndexMap<GlobalId, Vec<InstId>> = IndexMap::default();
    for (caller, body) in module.definitions() {
        for inst in body.insts() {
            let Some(site) = module.call_site(body, inst) else { continue };
            let Some(callee) = site.callee.as_global() else { continue };
            let by_callee = module.has_attribute(module[callee].attributes, Alwaysinline);
            let by_call = module.has_attribute(site.call.attributes, Alwaysinline);
            if !(by_callee || by_call) || has_features_of(module, caller, callee) {
                continue;
            }
            if by_callee {
                callees.push(callee);
            }
            if by_call {
                calls.entry(caller).or_default().push(inst);
            }
        }
    }
    callees.sort_unstable();
    callees.dedup();
    change_function_attributes(module, callees, |_, set| set.remove(Alwaysinline));
    for (caller, insts) in calls {
        let mut cursor = Cursor::new(module, caller);
        for inst in insts {
            edit_call_attributes(&mut cursor, inst, |set| set.remove(Alwaysinline));
        }
    }
}

/// Whether `caller` is for the processor of `callee`, and turns on each feature that that does.
fn has_features_of(module: &Module, caller: GlobalId, callee: GlobalId) -> bool {
    let string =
        |function: GlobalId, key| module.string_attribute(module[function].attributes, key);
    let features = |function| -> HashSet<&[u8]> {
        let listed = string(function, "target-features").unwrap_or_default().split_str(",");
        listed.filter(|feature| feature.starts_with(b"+")).collect()
    };
    string(callee, "target-cpu").is_none_or(|cpu| string(caller, "target-cpu") == Some(cpu))
        && features(callee).is_subset(&features(caller))
}
