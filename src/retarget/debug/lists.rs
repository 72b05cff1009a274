//! Nodes that go, or that move from one list to another.

use super::expressions;
use super::tuples::{listed, nodes_of_kind, set_listed};
use crate::analysis::Subprograms;

use crate::grammar::{Change, Construct, DiField, DiKind, DiWord};
use crate::ir::{HashSet, IdMap, IndexMap, Metadata, Module, Node, NodeId, NodeKind};
use crate::release::enumerator_construct;
use crate::retarget::metadata::retain_attachments;
use crate::retarget::target::Target;

/// Removes the nodes that the target has no counterpart of, from every list and attachment.
pub fn remove_nodes(module: &mut Module, target: &mut Target) {
    let removed = Vec::from_iter(module.node_ids().filter(|&node| must_go(module, target, node)));
    if removed.is_empty() {
        return;
    }
    let mut gone: IdMap<Node, bool> = IdMap::default();
    for &node in &removed {
        gone[node] = true;
    }
    let is_gone = |value: Metadata| value.as_node().is_some_and(|node| gone[node]);
    for node in module.nodes_mut().iter_mut().filter(|node| node.values().any(is_gone)) {
        node.edit_operands(|operands| operands.retain(|operand| !is_gone(operand.value)));
    }
    for named in module.named_metadata.values_mut() {
        named.nodes.retain(|&node| !gone[node]);
    }
    retain_attachments(module, |_, _, attachment| !gone[attachment.node]);
    for node in removed {
        module.remove_node(node);
    }
}

fn must_go(module: &Module, target: &Target, id: NodeId) -> bool {
    let node = &module[id];
    let NodeKind::Debug(kind) = node.kind else { return false };
    let is_incomplete = |variable: NodeId| {
        let lacks = |field| module[variable].field(field).is_none();
        lacks(DiField::Name) && target.lacks(Construct::NamelessGlobalVariable)
            || lacks(DiField::Type) && target.lacks(Change::TypelessVariable)
    };
    match kind {
        DiKind::DIAssignID | DiKind::DILabel => target.lacks(kind),
        DiKind::DIGlobalVariable => is_incomplete(id),
        DiKind::DIGlobalVariableExpression => {
            node.node_field(DiField::Var).is_some_and(is_incomplete)
                || node
                    .node_field(DiField::Expr)
                    .is_some_and(|expr| !expressions::fits(module, target, expr))
        }
        DiKind::DIExpression => !expressions::fits(module, target, id),
        DiKind::DIEnumerator => node
            .field(DiField::Value)
            .and_then(|value| enumerator_construct(module, value))
            .is_some_and(|construct| target.lacks(construct)),
        _ => false,
    }
}

/// A compile unit's lists, each with the change since which a subprogram retains its local members.
const LOCAL_LISTS: [(DiField, Change); 3] = [
    (DiField::Imports, Change::RetainedImports),
    (DiField::Enums, Change::RetainedStatics),
    (DiField::Globals, Change::RetainedStatics),
];

/// What is local to a function is listed by its subprogram in newer releases, and by the unit in older.
pub fn move_locals(module: &mut Module, target: &mut Target) {
    for (field, change) in LOCAL_LISTS {
        if target.has(change) {
            to_subprograms(module, field);
        } else {
            to_units(module, field);
        }
    }
}

fn to_units(module: &mut Module, field: DiField) {
    let mut moved: IndexMap<NodeId, Vec<NodeId>> = IndexMap::default();
    for subprogram in nodes_of_kind(module, DiKind::DISubprogram) {
        let retained = listed(module, subprogram, DiField::RetainedNodes).into_iter();
        let (mut gone, kept): (Vec<_>, Vec<_>) =
            retained.partition(|&node| unit_list(&module[node]) == Some(field));
        if gone.is_empty() {
            continue;
        }
        // Of the local types, a unit lists only the enumerations. The others are found by their uses.
        let enumeration = Some(Metadata::Word(DiWord::DwTagEnumerationType));
        gone.retain(|&node| {
            field != DiField::Enums || module[node].field(DiField::Tag) == enumeration
        });
        if let Some(unit) = module[subprogram].node_field(DiField::Unit) {
            moved.entry(unit).or_default().extend(gone);
        }
        set_listed(module, subprogram, DiField::RetainedNodes, kept);
    }
    append(module, moved, field);
}

/// The list of a unit that takes a retained `node` in the releases whose subprograms do not.
fn unit_list(node: &Node) -> Option<DiField> {
    match node.kind {
        NodeKind::Debug(DiKind::DILocalVariable | DiKind::DILabel) => None,
        NodeKind::Debug(DiKind::DIImportedEntity) => Some(DiField::Imports),
        NodeKind::Debug(DiKind::DIGlobalVariableExpression) => Some(DiField::Globals),
        NodeKind::Debug(_) => Some(DiField::Enums),
        _ => None,
    }
}

fn to_subprograms(module: &mut Module, field: DiField) {
    let mut moved: IndexMap<NodeId, Vec<NodeId>> = IndexMap::default();
    let subprograms = Subprograms::new(module);
    for unit in nodes_of_kind(module, DiKind::DICompileUnit) {
        let mut kept = listed(module, unit, field);
        let count = kept.len();
        kept.retain(|&member| {
            let home = subprograms.home(module, member);
            let Some(owner) = home.filter(|&it| module[it].distinct) else { return true };
            moved.entry(owner).or_default().push(member);
            false
        });
        if kept.len() < count {
            set_listed(module, unit, field, kept);
        }
    }
    append(module, moved, DiField::RetainedNodes);
}

/// A subprogram that has no type gets one that says nothing of its parameters.
pub fn give_subprograms_a_type(module: &mut Module, _: &mut Target) {
    let mut unknown = None;
    for subprogram in nodes_of_kind(module, DiKind::DISubprogram) {
        if module[subprogram].node_field(DiField::Type).is_none() {
            let ty = *unknown.get_or_insert_with(|| {
                let ty = module.add_node(Node::new(NodeKind::Debug(DiKind::DISubroutineType), []));
                set_listed(module, ty, DiField::Types, []);
                ty
            });
            module[subprogram].set_field(DiField::Type, Metadata::Node(ty));
        }
    }
}

/// Old compilers left locations in loop metadata that newer verifiers object to: those of another
/// function, and any in a loop that `!llvm.mem.parallel_loop_access` names.
pub fn drop_stray_loop_locations(module: &mut Module, _: &mut Target) {
    let subprograms = Subprograms::new(module);
    let mut strays = HashSet::default();

    let locations = |node: NodeId| {
        let members = module[node].values().filter_map(Metadata::as_node);
        members.filter(|&member| module[member].is(DiKind::DILocation)).map(move |it| (node, it))
    };
    for (function, body) in module.definitions() {
        let subprogram = module.subprogram(function);
        for attachments in
            body.insts().map(|inst| body[inst].attachments).filter(|it| !it.is_empty())
        {
            for (node, location) in
                module.attachment(attachments, "llvm.loop").into_iter().flat_map(locations)
            {
                if subprogram.is_some() && subprograms.around(module, location) != subprogram {
                    strays.insert((node, location));
                }
            }
            if let Some(loops) = module.attachment(attachments, "llvm.mem.parallel_loop_access") {
                let listed = module[loops].values().filter_map(Metadata::as_node);
                strays.extend(listed.flat_map(locations));
            }
        }
    }
    for (node, location) in strays {
        module[node]
            .edit_operands(|operands| operands.retain(|it| it.value != Metadata::Node(location)));
    }
}

fn append(module: &mut Module, additions: IndexMap<NodeId, Vec<NodeId>>, field: DiField) {
    for (node, added) in additions.into_iter().filter(|(_, added)| !added.is_empty()) {
        set_listed(module, node, field, listed(module, node, field).into_iter().chain(added));
    }
}
