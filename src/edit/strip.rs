//! Removing debug info.

use super::nodes::removing_orphaned_nodes;
use super::remove::remove_globals;
use super::sweep::{for_each_inst, retain_attachments, rewrite_insts};
use super::use_orders::preserving_use_orders;
use crate::analysis::{is_debug_marker, reachable_nodes};
use crate::grammar::DiKind;
use crate::ir::{
    Attachment, COMPILE_UNITS, DEBUG_KINDS, DEBUG_PREFIX, HashMap, HashSet, Metadata, Module,
    NodeId, NodeKind,
};

/// Removes all debug info, as `opt -strip-debug` does. Names and module flags stay.
pub fn strip_debug_info(module: &mut Module) {
    preserving_use_orders(module, |module| removing_orphaned_nodes(module, strip));
}

fn strip(module: &mut Module) {
    let units = module
        .find_symbol(COMPILE_UNITS)
        .and_then(|name| Some((name, module.named_metadata.get(&name)?.clone())));
    let mut named = std::mem::take(&mut module.named_metadata);
    named.retain(|&name, _| {
        !module[name].starts_with(DEBUG_PREFIX) && module[name] != *b"llvm.gcov"
    });
    module.named_metadata = named;

    strip_attachments(module);
    for_each_inst(module, |inst| inst.debug_location = None);
    rewrite_insts(module, is_debug_marker, |cursor, marker| cursor.remove(marker));
    let is_intrinsic = |&function: &_| module.global_name(function).starts_with(DEBUG_PREFIX);
    remove_globals(module, Vec::from_iter(module.functions().filter(is_intrinsic)));

    // LLVM rejects a compile unit that other metadata leads to, unless it is listed.
    if let Some((name, mut list)) = units {
        let reached = reachable_nodes(module, []);
        list.nodes.retain(|&unit| reached[unit]);
        if !list.nodes.is_empty() {
            module.named_metadata.insert(name, list);
        }
    }
}

fn strip_attachments(module: &mut Module) {
    let loop_kind = module.find_symbol("llvm.loop");
    let debug_kinds = DEBUG_KINDS.map(|kind| module.find_symbol(kind));
    let is_loop = |attachment: &Attachment| Some(attachment.kind) == loop_kind;
    let lists =
        module.definitions().flat_map(|(_, body)| body.insts().map(|it| body[it].attachments));
    let loops = lists
        .flat_map(|list| &module[list])
        .filter(|attachment| is_loop(attachment))
        .map(|attachment| attachment.node)
        .collect();
    let emptied = remove_locations(module, loops);
    let goes = |attachment: &Attachment| {
        debug_kinds.contains(&Some(attachment.kind))
            || is_loop(attachment) && emptied.contains(&attachment.node)
    };
    retain_attachments(module, |attachment| !goes(attachment));
}

/// Takes the locations out of `loops` and out of the tuples below them, and then the tuples that
/// held nothing else. Returns those locations and tuples, which include the loops that are now empty.
fn remove_locations(module: &mut Module, loops: Vec<NodeId>) -> HashSet<NodeId> {
    let mut pending = loops;
    let mut operands_left: HashMap<NodeId, usize> = HashMap::default();
    let mut holders: HashMap<NodeId, Vec<NodeId>> = HashMap::default();
    let mut going = Vec::new();
    while let Some(node) = pending.pop() {
        if module[node].is(DiKind::DILocation) {
            going.push(node);
        } else if module[node].kind == NodeKind::Tuple && !operands_left.contains_key(&node) {
            let others = || module[node].values().filter(|&value| value != Metadata::Node(node));
            operands_left.insert(node, others().count());
            for operand in others().filter_map(Metadata::as_node) {
                holders.entry(operand).or_default().push(node);
                pending.push(operand);
            }
        }
    }
    let mut gone = HashSet::default();
    while let Some(node) = going.pop() {
        gone.insert(node);
        for holder in holders.remove(&node).unwrap_or_default() {
            let left = operands_left.entry(holder).or_default();
            *left -= 1;
            if *left == 0 {
                going.push(holder);
            }
        }
    }
    for tuple in operands_left.into_keys().filter(|tuple| !gone.contains(tuple)) {
        module[tuple].edit_operands(|operands| {
            operands
                .retain(|operand| operand.value.as_node().is_none_or(|node| !gone.contains(&node)))
        });
    }
    gone
}
