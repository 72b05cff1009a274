//! Nodes that go, or that move from one list to another.

use super::{expressions, listed, nodes_of_kind, set_listed};
use crate::grammar::{Change, Construct, DiField, DiKind};
use crate::ir::{HashMap, IdMap, IndexMap, Metadata, Module, Node, NodeId, NodeKind};
use crate::passes::retarget::Target;
use crate::passes::retarget::metadata::retain_attachments;

/// Removes the nodes that the target has no counterpart of, from every list and attachment.
pub fn remove_nodes(module: &mut Module, target: &mut Target) {
    let doomed = Vec::from_iter(module.node_ids().filter(|&node| is_doomed(module, target, node)));
    if doomed.is_empty() {
        return;
    }
    let mut gone: IdMap<Node, bool> = IdMap::default();
    doomed.iter().for_each(|&node| gone[node] = true);
    let is_gone = |value: Metadata| value.as_node().is_some_and(|node| gone[node]);
    for node in module.nodes_mut().iter_mut().filter(|node| node.values().any(is_gone)) {
        node.edit_operands(|operands| operands.retain(|operand| !is_gone(operand.value)));
    }
    module.named_metadata.values_mut().for_each(|named| named.nodes.retain(|&node| !gone[node]));
    retain_attachments(module, |_, _, attachment| !gone[attachment.node]);
    doomed.into_iter().for_each(|node| module.remove_node(node));
}

fn is_doomed(module: &Module, target: &Target, id: NodeId) -> bool {
    let node = &module[id];
    let NodeKind::Debug(kind) = node.kind else { return false };
    let is_nameless = |variable: NodeId| {
        module[variable].field(DiField::Name).is_none()
            && target.lacks(Construct::NamelessGlobalVariable)
    };
    match kind {
        DiKind::DIAssignID | DiKind::DILabel => target.lacks(kind),
        DiKind::DIGlobalVariable => is_nameless(id),
        DiKind::DIGlobalVariableExpression => {
            node.node_field(DiField::Var).is_some_and(is_nameless)
                || node
                    .node_field(DiField::Expr)
                    .is_some_and(|expr| !expressions::fits(module, target, expr))
        }
        DiKind::DIExpression => !expressions::fits(module, target, id),
        DiKind::DIEnumerator => {
            let value = node.field(DiField::Value).and_then(|value| module.metadata_number(value));
            let is_narrow =
                value.is_some_and(|value| (i64::MIN.into()..=u64::MAX.into()).contains(&value));
            !is_narrow && target.lacks(Construct::WideEnumerator)
        }
        _ => false,
    }
}

/// What a function imports is listed by its subprogram in newer releases, and by the unit in older.
pub fn move_local_imports(module: &mut Module, target: &mut Target) {
    if target.has(Change::RetainedImports) {
        imports_to_subprograms(module);
    }
    if target.has(Change::RetainedTypes) {
        return;
    }
    let mut imports: IndexMap<NodeId, Vec<NodeId>> = IndexMap::default();
    for subprogram in nodes_of_kind(module, DiKind::DISubprogram) {
        let is_import = |node: &NodeId| module[*node].is(DiKind::DIImportedEntity);
        let stays = |node: &NodeId| {
            module[*node].is(DiKind::DILocalVariable)
                || module[*node].is(DiKind::DILabel)
                || is_import(node) && target.has(Change::RetainedImports)
        };
        let (kept, others): (Vec<_>, Vec<_>) =
            listed(module, subprogram, DiField::RetainedNodes).into_iter().partition(stays);
        if others.is_empty() {
            continue;
        }
        if let Some(unit) = module[subprogram].node_field(DiField::Unit) {
            imports.entry(unit).or_default().extend(others.into_iter().filter(is_import));
        }
        set_listed(module, subprogram, DiField::RetainedNodes, kept);
    }
    append(module, imports, DiField::Imports);
}

fn imports_to_subprograms(module: &mut Module) {
    let mut imports: IndexMap<NodeId, Vec<NodeId>> = IndexMap::default();
    let mut owners = HashMap::default();
    for unit in nodes_of_kind(module, DiKind::DICompileUnit) {
        let mut kept = listed(module, unit, DiField::Imports);
        let count = kept.len();
        kept.retain(|&import| {
            let owner = owner(module, import, &mut owners);
            owner.map(|owner| imports.entry(owner).or_default().push(import)).is_none()
        });
        if kept.len() < count {
            set_listed(module, unit, DiField::Imports, kept);
        }
    }
    append(module, imports, DiField::RetainedNodes);
}

/// The subprogram definition in whose blocks `node` stands.
fn owner(
    module: &Module,
    node: NodeId,
    known: &mut HashMap<NodeId, Option<NodeId>>,
) -> Option<NodeId> {
    let mut path = Vec::new();
    let mut scope = module[node].node_field(DiField::Scope)?;
    let owner = loop {
        if let Some(&owner) = known.get(&scope) {
            break owner;
        }
        known.insert(scope, None);
        path.push(scope);
        let node = &module[scope];
        match node.node_field(DiField::Scope) {
            _ if node.is(DiKind::DISubprogram) => break node.distinct.then_some(scope),
            Some(outer)
                if node.is(DiKind::DILexicalBlock) || node.is(DiKind::DILexicalBlockFile) =>
            {
                scope = outer
            }
            _ => break None,
        }
    };
    known.extend(path.into_iter().map(|scope| (scope, owner)));
    owner
}

fn append(module: &mut Module, additions: IndexMap<NodeId, Vec<NodeId>>, field: DiField) {
    for (node, added) in additions.into_iter().filter(|(_, added)| !added.is_empty()) {
        set_listed(module, node, field, listed(module, node, field).into_iter().chain(added));
    }
}
