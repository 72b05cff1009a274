//! Debug info from before LLVM 5, when links pointed the other way.

use super::expressions;
use super::tuples::{listed, nodes_of_kind, set_listed};
use crate::analysis::strip_constant_casts;
use crate::grammar::{DiField, DiKind, FieldKind};
use crate::ir::{Attachment, GlobalId, HashMap, Metadata, Module, Node, NodeId, NodeKind};
use crate::retarget::target::Target;

pub fn upgrade_oldest_nodes(module: &mut Module, _: &mut Target) {
    let units = nodes_of_kind(module, DiKind::DICompileUnit);
    if units.iter().any(|&unit| module[unit].field(DiField::Subprograms).is_some()) {
        resolve_type_names(module);
    }
    for unit in units {
        module[unit].distinct = true;
        for subprogram in listed(module, unit, DiField::Subprograms) {
            link_subprogram(module, unit, subprogram);
        }
        wrap_variables(module, unit);
    }
    for node in module.nodes_mut() {
        // A definition that no unit lists must be distinct too.
        node.distinct |= node.is(DiKind::DISubprogram)
            && node.field(DiField::SpFlags).is_none()
            && node.field(DiField::IsDefinition) == Some(Metadata::Bool(true));
        if node.is(DiKind::DISubprogram)
            && let Some(Metadata::Node(variables)) = node.field(DiField::Variables)
        {
            node.remove_field(DiField::Variables);
            node.set_field(DiField::RetainedNodes, Metadata::Node(variables));
        } else if node.is(DiKind::DIExpression) && !node.operands.is_empty() {
            expressions::upgrade(node);
        }
    }
}

fn link_subprogram(module: &mut Module, unit: NodeId, subprogram: NodeId) {
    if module[subprogram].field(DiField::IsDefinition) != Some(Metadata::Bool(false)) {
        module[subprogram].distinct = true;
        module[subprogram].set_field(DiField::Unit, Metadata::Node(unit));
    }
    if let Some(function) = described(module, subprogram, DiField::Function)
        && !module[function].is_declaration()
        && module.subprogram(function).is_none()
    {
        attach(module, function, subprogram);
    }
}

/// A unit once listed variables, each of which named its global.
fn wrap_variables(module: &mut Module, unit: NodeId) {
    let mut members = listed(module, unit, DiField::Globals);
    if !members.iter().any(|&member| module[member].is(DiKind::DIGlobalVariable)) {
        return;
    }
    for member in &mut members {
        if !module[*member].is(DiKind::DIGlobalVariable) {
            continue;
        }
        let global = described(module, *member, DiField::Variable);
        let mut pair = Node::new(NodeKind::Debug(DiKind::DIGlobalVariableExpression), []);
        pair.set_field(DiField::Var, Metadata::Node(*member));
        *member = module.add_node(pair);
        if let Some(global) = global {
            attach(module, global, *member);
        }
    }
    set_listed(module, unit, DiField::Globals, members);
}

fn described(module: &Module, node: NodeId, field: DiField) -> Option<GlobalId> {
    strip_constant_casts(module, module[node].field(field)?.as_value()?).as_global()
}

fn attach(module: &mut Module, global: GlobalId, node: NodeId) {
    let attachment = Attachment { kind: module.symbol("dbg"), node };
    module[global].attachments =
        module.edit_list(module[global].attachments, |all| all.push(attachment));
}

/// A type with an identifier was once referred to by that string.
fn resolve_type_names(module: &mut Module) {
    let identified =
        |node: NodeId| Some((module[node].field(DiField::Identifier)?, Metadata::Node(node)));
    let types: HashMap<_, _> =
        nodes_of_kind(module, DiKind::DICompositeType).into_iter().filter_map(identified).collect();
    let signatures = nodes_of_kind(module, DiKind::DISubroutineType).into_iter();
    let signatures =
        Vec::from_iter(signatures.filter_map(|node| module[node].node_field(DiField::Types)));
    let resolve = |value: &mut Metadata| *value = *types.get(value).unwrap_or(value);
    for signature in signatures {
        module[signature].operands.iter_mut().for_each(|operand| resolve(&mut operand.value));
    }
    for node in module.nodes_mut() {
        let NodeKind::Debug(kind) = node.kind else { continue };
        let takes_node =
            |field| kind.field(field).is_some_and(|rule| rule.value == FieldKind::Node);
        let links =
            node.operands.iter_mut().filter(|operand| operand.field.is_some_and(takes_node));
        links.for_each(|operand| resolve(&mut operand.value));
    }
}
