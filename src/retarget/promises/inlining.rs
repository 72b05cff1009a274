//! `alwaysinline`, which an older release obeys even if the caller lacks the callee's target features.

use crate::edit::{Cursor, change_function_attributes, has_features_of};
use crate::grammar::AttributeKind::Alwaysinline;
use crate::ir::{GlobalId, IndexMap, InstId, Module};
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
            if !(by_callee || by_call) || can_run(module, caller, callee) {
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

/// Whether `caller` is for the processor of `callee`, and has its features. A processor implies features
/// that no attribute lists, and an `alwaysinline` that is dropped in doubt costs only speed.
fn can_run(module: &Module, caller: GlobalId, callee: GlobalId) -> bool {
    let [outer, inner] = [caller, callee].map(|function| module[function].attributes);
    let processor = |list| module.string_attribute(list, "target-cpu");
    (processor(inner).is_none() || processor(inner) == processor(outer))
        && has_features_of(module, outer, inner)
}
