//! Functions that may never return.
//!
//! An old optimiser deletes a call without effects whose result is not used, even if the callee
//! would have run for ever. Dropping `readnone` is not enough, since the optimiser infers it again,
//! so such a function also gets an effect: one marker, which its callers inherit.

use crate::analysis::{CallGraph, Cfg, Dominators, within_cycles};
use crate::edit::Cursor;
use crate::grammar::{AttributeKind, Flag};
use crate::ir::{BlockId, Body, GlobalId, InstId, Module, Op, TypeId};
use crate::release::string_at;
use crate::retarget::intrinsics::{Builder, Context};
use crate::retarget::target::{Consumer, Target};

pub fn keep_endless_calls(module: &mut Module, target: &mut Target) {
    if target.consumer == Consumer::Translator {
        return;
    }
    let calls = CallGraph::of_calls(module, |caller, _, _| may_diverge(module, caller));
    let candidates = Vec::from_iter(module.definitions());
    let endless = module.workload().map(candidates, |(function, body)| {
        let needs_marker = may_diverge(module, function)
            && (calls.is_recursive(function) || has_endless_loop(module, body))
            && !starts_with_effect(module, body);
        needs_marker.then_some(function)
    });
    let context = &mut Context::new(module, target);
    for function in endless.into_iter().flatten() {
        add_marker(&mut Builder { cursor: &mut Cursor::new(module, function), target, context });
    }
}

/// A `naked` function is all assembly, and has no room for a marker.
fn may_diverge(module: &Module, function: GlobalId) -> bool {
    use AttributeKind::{Mustprogress, Naked, Willreturn};
    let attributes = module[function].attributes;
    ![Mustprogress, Willreturn, Naked]
        .into_iter()
        .any(|kind| module.has_attribute(attributes, kind))
}

/// Whether a cycle is left without the back edges of the loops that must make progress.
fn has_endless_loop(module: &Module, body: &Body) -> bool {
    let dominators = Dominators::new(&Cfg::new(body));
    let mut edges = Vec::new();
    for block in dominators.reachable() {
        let must_progress = must_progress(module, body, block);
        for successor in body.successors(block) {
            if !(must_progress && dominators.dominates(successor, block)) {
                edges.push((block.index(), successor.index()));
            }
        }
    }
    within_cycles(body.id_bounds().1, &edges).contains(&true)
}

fn must_progress(module: &Module, body: &Body, latch: BlockId) -> bool {
    let attachments = body.terminator(latch).map(|branch| body[branch].attachments);
    let Some(properties) = attachments.and_then(|list| module.attachment(list, "llvm.loop")) else {
        return false;
    };
    let mut properties = module[properties].values().filter_map(|value| value.as_node());
    properties.any(|node| string_at(module, node, 0) == Some(b"llvm.loop.mustprogress"))
}

/// Whether the entry block has an effect that no optimiser removes.
fn starts_with_effect(module: &Module, body: &Body) -> bool {
    let is_effect = |inst: InstId| {
        let callee = module.callee(body, inst);
        matches!(body[inst].op, Op::Store(_)) && body[inst].flags.contains(Flag::Volatile)
            || callee.is_some_and(|callee| module.global_name(callee) == b"llvm.sideeffect")
    };
    body.entry().is_some_and(|entry| body.block_insts(entry).any(is_effect))
}

/// The marker stands in the entry block, where it keeps no loop from being optimised.
fn add_marker(builder: &mut Builder) {
    let body = &builder.body;
    let first = body.insts().find(|&inst| !matches!(body[inst].op, Op::Alloca { .. }));
    if let Some(first) = first {
        builder.before(first);
    }
    if builder.intrinsic("sideeffect", TypeId::VOID, &[]).is_none() {
        let slot = builder.named("effect").entry_alloca(TypeId::I8, None);
        let zero = builder.int(TypeId::I8, 0);
        builder.store(zero, slot, None);
        builder.add_flag(Flag::Volatile);
    }
}
