//! The intrinsics that a release reads under an old name, in an old form, or without a declaration.
//!
//! A call that none of the rules of [`forms`] knows stays as it is. LLVM upgrades it when it reads
//! the bitcode, with the code that `llvm-as` would have used.

use super::builder::{Builder, Context};
use super::calls::fitting_releases;
use super::declarations::{declarations, overload};
use super::forms;
use super::names::{rebuild_remangled_calls, respell_names, wanted_name};
use super::site::Site;
use crate::edit::{remove_if_unused, rewrite_insts};
use crate::grammar::Change;
use crate::intrinsic::Intrinsic;
use crate::ir::{GlobalId, IndexMap, Module, Name};
use crate::retarget::target::Target;
use crate::sorting::sort_by_key;

/// A declaration whose calls are to go to others.
struct Outdated {
    name: Name,
    stem: &'static str,
    is_old: bool,
    successors: Vec<GlobalId>,
}

pub fn has_outdated(module: &Module, target: &Target) -> bool {
    declarations(module).into_iter().any(|(function, _)| {
        module[function].is_undeclared()
            || is_old(module, target, function)
            || is_misnamed(module, target, function)
    })
}

/// As in LLVM, each new declaration comes last: first those that the text lacks, by their names, and
/// then the successors of the others, in the order of those.
pub fn upgrade(module: &mut Module, target: &mut Target) {
    let mut functions = Vec::from_iter(declarations(module).into_iter().map(|(it, _)| it));
    sort_by_key(&mut functions, |&it| {
        if module[it].is_undeclared() { (false, module.global_name(it)) } else { (true, &[][..]) }
    });
    let mut outdated = IndexMap::default();
    for &function in &functions {
        let Some(intrinsic) = Intrinsic::of(module, function) else { continue };
        // LLVM makes the calls of this one anew even if only its name is out of date.
        let is_old = is_old(module, target, function)
            || intrinsic.stem == "objectsize" && is_misnamed(module, target, function);
        if is_old || module[function].is_undeclared() {
            let name = module[function].name();
            let entry = Outdated { name, stem: intrinsic.stem, is_old, successors: Vec::new() };
            outdated.insert(function, entry);
        }
    }
    let first_new = module.global_id_bound();
    redirect_calls(module, target, &mut outdated);
    let mut last = Vec::new();
    for function in functions {
        match outdated.get(&function) {
            Some(old) => last.extend(old.successors.iter().filter(|it| it.index() >= first_new)),
            None if is_misnamed(module, target, function) => {
                // LLVM makes a plain declaration in its place.
                module[function].unnamed_addr = None;
                module[function].preemption = None;
                last.push(function);
            }
            None => {}
        }
    }
    module.move_globals_last(&last);
    if target.has(Change::RemanglingRebuildsCalls) {
        rebuild_remangled_calls(module, target);
    }
    respell_names(module, target);
}

fn redirect_calls(
    module: &mut Module,
    target: &mut Target,
    outdated: &mut IndexMap<GlobalId, Outdated>,
) {
    // Their names may be needed for their successors.
    for &function in outdated.keys() {
        let name = module.unused_global_name("outdated");
        module.set_global_names(&[(function, name)]).expect("the name is unused");
    }
    let context = &mut Context::new(module, target);
    let mut redirected = Vec::new();
    rewrite_insts(
        module,
        |module, body, inst| module.callee(body, inst).is_some_and(|it| outdated.contains_key(&it)),
        |cursor, inst| {
            let Some(function) = cursor.module.callee(&cursor.body, inst) else { return };
            let Outdated { stem, is_old, .. } = outdated[&function];
            let builder = Builder { cursor, target, context };
            let arguments = builder.arguments(inst);
            let ty = builder.body[inst].ty;
            let site = &mut Site { builder, inst, stem, arguments, ty, is_upgrade: is_old };
            if forms::rules(stem).any(|rule| rule(site).is_some()) {
                redirected.push((function, cursor.module.callee(&cursor.body, inst)));
            }
        },
    );
    let replaced = Vec::from_iter(redirected.iter().map(|&(function, _)| function));
    // LLVM goes through the uses of a function from the last to the first.
    for (function, successor) in redirected.into_iter().rev() {
        outdated[&function].successors.extend(successor);
    }
    remove_if_unused(module, replaced);
    for (&function, old) in outdated.iter() {
        if module.has_global(function) && module.set_global_names(&[(function, old.name)]).is_err()
        {
            let message = format!("only some calls of `llvm.{}` can be upgraded", old.stem);
            target.refuse_with(module.span(module[function].location), message);
        }
    }
}

/// Whether only earlier releases have the intrinsic with the type of `function`.
fn is_old(module: &Module, target: &Target, function: GlobalId) -> bool {
    // The table lacks the forms that were old already in the oldest release.
    let has_namesake =
        || Intrinsic::of(module, function).is_some_and(|it| it.signature(target.release).is_some());
    overload(module, target, function).is_none()
        && fitting_releases(module, function)
            .map_or_else(has_namesake, |it| it.last < target.release)
}

fn is_misnamed(module: &Module, target: &Target, function: GlobalId) -> bool {
    wanted_name(module, target, function).is_some_and(|name| name != module.global_name(function))
}
