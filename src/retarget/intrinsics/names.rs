//! The suffixes of overloaded intrinsics, which differ between releases.

use bstr::ByteSlice;

use super::declarations::{declarations, overload};
use super::site::drop_call_hints;
use crate::edit::{remove_globals, rename_globals, replace_everywhere, rewrite_insts};
use crate::ir::{Attributes, Global, GlobalId, HashMap, HashSet, IdMap, Module};
use crate::retarget::target::Target;

/// Gives each intrinsic the suffixes that the target wants, and merges those that become one.
pub fn respell_names(module: &mut Module, target: &mut Target) {
    let mut holders = HashMap::default();
    let mut names = Vec::new();
    let mut duplicates = Vec::new();
    let shared = names_of_several_overloads(module);
    for (function, _) in declarations(module).into_iter().filter(|(it, _)| !shared.contains(it)) {
        let name = wanted_name(module, target, function);
        let name = module.symbol(name.unwrap_or_else(|| module.global_name(function).to_vec()));
        let holder = *holders.entry(name).or_insert(function);
        if holder == function {
            names.push((function, name));
        } else if module[holder].value_type() == module[function].value_type() {
            duplicates.push((function, holder));
        }
    }
    replace_everywhere(module, duplicates.iter().map(|&(old, new)| (old.into(), new.into())));
    remove_globals(module, duplicates.iter().map(|&(old, _)| old));
    names.retain(|&(function, name)| module[function].name().text() != Some(name));
    if !names.is_empty() {
        target.findings.extend(rename_globals(module, &names).err());
    }
}

/// The name that the target gives to an intrinsic. There is none for an overload on a struct without
/// a name, which LLVM numbers by itself.
pub fn wanted_name(module: &Module, target: &Target, function: GlobalId) -> Option<Vec<u8>> {
    let name = overload(module, target, function)?.name(module);
    (!name.contains_str("s_s")).then_some(name)
}

/// The releases that first read opaque pointers make some calls anew when their suffix changes.
pub fn rebuild_remangled_calls(module: &mut Module, target: &mut Target) {
    let mut rebuilt: IdMap<Global, bool> = IdMap::default();
    for (function, intrinsic) in declarations(module) {
        rebuilt[function] = matches!(intrinsic.stem, "invariant.start" | "invariant.end")
            && overload(module, target, function)
                .is_some_and(|it| it.name(module) != module.global_name(function));
    }
    rewrite_insts(
        module,
        |module, body, inst| module.callee(body, inst).is_some_and(|callee| rebuilt[callee]),
        |cursor, inst| {
            let plain = cursor.module.list(&vec![Attributes::EMPTY; cursor.arguments(inst).len()]);
            cursor.change_call(inst, |call| call.argument_attributes = plain);
            drop_call_hints(cursor, inst);
        },
    );
}

/// The undeclared intrinsics that are called with several types, which LLVM tells apart itself.
fn names_of_several_overloads(module: &Module) -> HashSet<GlobalId> {
    if !module.functions().any(|function| module[function].is_undeclared()) {
        return HashSet::default();
    }
    let sites = module
        .definitions()
        .flat_map(|(_, body)| body.insts().filter_map(|inst| module.call_site(body, inst)));
    let with_other_type = sites.filter(|site| site.direct_callee(module).is_none());
    let callees = with_other_type.filter_map(|site| site.callee.as_global());
    callees.filter(|&callee| module[callee].is_undeclared()).collect()
}
