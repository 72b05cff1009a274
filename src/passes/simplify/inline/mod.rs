//! `always-inline` and `always-inline<all>`.
//!
//! Callers come before their callees. Each copy is made from the callee as it was written, and the
//! calls in the copy are inlined in their turn. A local function that is not needed afterwards is
//! never edited, so the work is proportional to the result even for a long chain of calls.

mod attributes;
mod bundles;
mod funclets;
mod locations;
mod rules;
mod scopes;
mod site;
mod unwinding;

use self::rules::Rules;
use self::site::Inliner;
use super::context::Context;
use crate::analysis::{CallGraph, kernels, taken_addresses};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{Cursor, remove_globals, removing_orphaned_nodes};
use crate::ir::{Global, GlobalId, Holder, IdMap, Module};
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};
use crate::release::Origin;

/// How many instructions one run may copy.
const MOST_COPIED: u64 = 10_000_000;

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let all = parameters.flag("all")?;
    Ok(move |module: &mut Module, report: &mut Report| {
        removing_orphaned_nodes(module, |module| run(module, report, all))
    })
}

fn run(module: &mut Module, report: &mut Report, all: bool) -> Result<(), Diagnostics> {
    let mut context = Context::new(module, Origin::of(module).release)?;
    let mut rules = Rules::new(module, &context, all);
    let graph =
        CallGraph::of_calls(module, |_, body, inst| rules.callee(module, body, inst).is_some());
    rules.exclude_recursion(&graph);
    let growths = growths(module, &rules, &graph);
    let mut is_needed = needed_anyway(module, &context, &rules, &graph);
    let mut copied = 0_u64;
    let mut inlined = Vec::new();
    for &function in graph.bottom_up().iter().rev() {
        if !is_needed[function] || growths[function] == 0 {
            mark_callees(module, function, &mut is_needed);
            continue;
        }
        copied = copied.saturating_add(growths[function]);
        if copied > MOST_COPIED {
            return Err(too_large(module, function).into());
        }
        let mut cursor = Cursor::new(module, function);
        let callees = Inliner::new(&mut cursor, &mut context, &rules).inline_all()?;
        drop(cursor);
        report.count("calls inlined", callees.len());
        inlined.push((function, callees));
        mark_callees(module, function, &mut is_needed);
    }
    attributes::merge(module, inlined);
    let unneeded = Vec::from_iter(module.functions().filter(|&function| !is_needed[function]));
    report.count("calls inlined", 0);
    report.count("functions removed", unneeded.len());
    remove_globals(module, unneeded);
    if all {
        attributes::remove_optnone(module);
    }
    Ok(())
}

/// At most how many instructions are copied into each function.
fn growths(module: &Module, rules: &Rules, graph: &CallGraph) -> IdMap<Global, u64> {
    let mut growths: IdMap<Global, u64> = IdMap::default();
    // Recursive functions come last, because their callees may follow them in the graph's order.
    let (recursive, others): (Vec<_>, Vec<_>) =
        graph.bottom_up().iter().partition(|&&function| graph.is_recursive(function));
    for function in others.into_iter().chain(recursive) {
        let body = module.body(function);
        for callee in body.insts().filter_map(|inst| rules.callee(module, body, inst)) {
            let size = growths[callee].saturating_add(rules.size(callee));
            growths[function] = growths[function].saturating_add(size);
        }
    }
    growths
}

/// The functions that stay even if all the calls that the rules choose are inlined.
fn needed_anyway(
    module: &Module,
    context: &Context,
    rules: &Rules,
    graph: &CallGraph,
) -> IdMap<Global, bool> {
    let is_chosen = |holder, index| match (holder, index) {
        (Holder::Inst(caller, inst), 0) => {
            rules.callee(module, module.body(caller), inst).is_some()
        }
        _ => false,
    };
    let mut is_needed = IdMap::default();
    for function in module.functions() {
        let global = &module[function];
        is_needed[function] = !global.is_local()
            || global.comdat.is_some()
            || !rules.is_wanted(function)
            || graph.is_recursive(function);
    }
    let taken = taken_addresses(module, is_chosen).into_iter().map(|(global, _)| global);
    let jumped_into = context.addressed_blocks.iter().map(|&(function, _)| function);
    for global in taken.chain(jumped_into).chain(kernels(module)) {
        is_needed[global] = true;
    }
    is_needed
}

/// Marks what `function` still calls, if it stays itself.
fn mark_callees(module: &Module, function: GlobalId, is_needed: &mut IdMap<Global, bool>) {
    if !is_needed[function] {
        return;
    }
    let body = module.body(function);
    for callee in
        body.insts().filter_map(|inst| module.call_site(body, inst)?.direct_callee(module))
    {
        is_needed[callee] = true;
    }
}

fn too_large(module: &Module, function: GlobalId) -> Diagnostic {
    Diagnostic::error(format!(
        "inlining into `{}` would pass the limit of {MOST_COPIED} copied instructions",
        module.global_text(function)
    ))
    .at(module.global_span(function))
    .help("remove unused functions first with `internalize` and `globaldce`, or make large ones `noinline`")
}
