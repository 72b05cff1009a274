//! Metadata other than debug info.

mod attachments;
mod hints;
mod named;
mod profile;
mod tbaa;

use super::report::{Check, Report};
use super::state::Verifier;
use crate::analysis::reachable_nodes;
use crate::diagnostic::Span;
use crate::ir::{Metadata, NodeId, NodeKind, TypeId, Value};

const CODE: &str = "metadata";

impl Verifier<'_> {
    pub(super) fn check_node(&self, id: NodeId, report: &mut Report) {
        self.module.prefetch_nodes_after(id);
        let node = &self.module[id];
        let check = node.values().try_for_each(|operand| self.metadata_operand(operand));
        match (check, node.kind) {
            (Ok(()), NodeKind::Debug(kind)) => self.check_debug_node(id, kind, report),
            (Ok(()), NodeKind::Tuple) => {}
            (Err(fault), _) => report.unsound_nodes.push((id, fault)),
        }
    }

    /// Reports the nodes that name what does not exist, unless nothing prints them.
    pub(super) fn report_unsound_nodes(&self, report: &mut Report) {
        let module = self.module;
        if report.unsound_nodes.is_empty() {
            return;
        }
        let is_foreign =
            |it: Metadata| it.as_node().is_some_and(|it| self.node_exists(it).is_err());
        let can_walk =
            report.unsound_nodes.iter().all(|&(node, _)| !module[node].values().any(is_foreign));
        let printed = can_walk.then(|| reachable_nodes(module, module.numbered_nodes()));
        for (node, fault) in std::mem::take(&mut report.unsound_nodes) {
            if printed.as_ref().is_none_or(|printed| printed[node]) {
                report.add(module[node].location, Err(fault));
            }
        }
    }

    /// Checks that `metadata` names only what exists, and no local value.
    #[inline(always)]
    pub(super) fn metadata_operand(&self, metadata: Metadata) -> Check {
        match metadata {
            Metadata::Node(node) => self.node_exists(node),
            Metadata::Value(value) => self.value_in_metadata(value),
            _ => Ok(()),
        }
    }

    fn value_in_metadata(&self, value: Value) -> Check {
        if let Value::Global(_) = value {
            return self.constant_exists(value);
        }
        self.constant(value)?;
        let is_wrapped = self.module.constant_type(value) == TypeId::METADATA;
        ensure!(!is_wrapped, "metadata cannot hold a value of type `metadata`");
        Ok(())
    }

    #[inline]
    pub(super) fn node_exists(&self, node: NodeId) -> Check {
        ensure!(node.index() < self.node_kinds.len(), "a node belongs to another module");
        Ok(())
    }

    /// Operand `index` of `node`; `null` if there is none.
    fn element(&self, node: NodeId, index: usize) -> Metadata {
        self.module[node].operands.get(index).map_or(Metadata::Null, |operand| operand.value)
    }

    fn length(&self, node: NodeId) -> usize {
        self.module[node].operands.len()
    }

    /// The integer constant that `metadata` wraps.
    fn integer(&self, metadata: Metadata) -> Option<Value> {
        metadata.as_value().filter(|&value| self.is_int_constant(value))
    }

    /// The number that `metadata` wraps, if it fits.
    fn unsigned(&self, metadata: Metadata) -> Option<u64> {
        self.module.unsigned_value(metadata.as_value()?)
    }

    fn text(&self, metadata: Metadata) -> Option<&[u8]> {
        Some(&self.module[metadata.as_string()?])
    }

    /// Whether LLVM reads the two as one: it merges equal nodes that are not `distinct`.
    pub(super) fn is_same(&self, left: Metadata, right: Metadata) -> bool {
        if left == right {
            return true;
        }
        let mut canonical = self.canonical.lock().expect("no rule panics");
        canonical.metadata(self.module, left) == canonical.metadata(self.module, right)
    }

    /// What a message calls `node`.
    pub(super) fn node_name(&self, node: NodeId) -> String {
        self.module[node].number().map_or("this node".to_owned(), |number| format!("`!{number}`"))
    }

    pub(super) fn node_span(&self, node: NodeId) -> Span {
        self.module.span(self.module[node].location)
    }
}
