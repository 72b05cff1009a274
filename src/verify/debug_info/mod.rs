//! Debug info. LLVM drops it with a warning if it is broken, or if the module does not state its
//! version. So a broken node is an error only if something other than debug info keeps it alive.

mod code;
mod expression;
mod fields;
mod nodes;

use super::facts::DebugInfo;
use super::report::{Check, Report};
use super::state::Verifier;
use crate::analysis::{Subprograms, reachable_nodes};
use crate::grammar::{Change, DiField, DiKind};
use crate::ir::{
    Attachment, COMPILE_UNITS, DEBUG_KINDS, DEBUG_PREFIX, IdMap, List, Metadata, Node, NodeId,
    NodeKind,
};

const CODE: &str = "debug-info";

impl Verifier<'_> {
    pub(super) fn gather_debug_info(&self) -> DebugInfo {
        let module = self.module;
        // The first node that tells decides, since no release reads both forms.
        let is_old_form = |node: NodeId| {
            let has = |field| module[node].field(field).is_some();
            match self.node_kinds[node.index()] {
                NodeKind::Debug(DiKind::DICompileUnit) if has(DiField::Subprograms) => Some(true),
                NodeKind::Debug(DiKind::DISubprogram) if has(DiField::Function) => Some(true),
                NodeKind::Debug(DiKind::DISubprogram) if has(DiField::Unit) => Some(false),
                _ => None,
            }
        };
        let mut calls = module.definitions().flat_map(|(_, body)| {
            body.insts().filter(|&it| self.is_debug_call(body, it)).map(|it| body[it].location)
        });

        let declares = module.functions().any(|it| self.is_debug_intrinsic(it));
        DebugInfo {
            has_version: self.flag_number("Debug Info Version") == Some(3),
            is_old_form: module.node_ids().find_map(is_old_form) == Some(true),
            units: module.named_nodes(COMPILE_UNITS).iter().copied().collect(),
            intrinsic_call: if declares { calls.next() } else { None },
            subprograms: Subprograms::new(module),
        }
    }

    pub(super) fn check_debug_node(&self, id: NodeId, kind: DiKind, report: &mut Report) {
        let node = &self.module[id];
        if report.add(node.location, self.readable(node, kind))
            && !self.debug_info.is_old_form
            && let Err(fault) = self.debug_node(id, kind)
        {
            report.broken_nodes.push((id, fault));
        }
    }

    /// Decides what becomes of each fault in debug info, once all are known.
    pub(super) fn report_debug_faults(&self, report: &mut Report) {
        const DROPPED: &str = "LLVM will drop all debug info of this module";
        let module = self.module;
        for (&name, named) in module.named_metadata.iter() {
            if !module[name].starts_with(DEBUG_PREFIX) {
                continue;
            }
            if self.debug_info.has_version {
                report.add_debug(named.location, self.debug_list(&module[name], &named.nodes));
            } else if module[name] == *COMPILE_UNITS.as_bytes() && !named.nodes.is_empty() {
                let flag = "!{i32 2, !\"Debug Info Version\", i32 3}";
                let fault = fault!("the module does not state the version of its debug info")
                    .help(format_args!("add `{flag}` to `!llvm.module.flags`"));
                report.warn(named.location, fault.note(DROPPED));
            }
        }
        if !report.broken_nodes.is_empty() && !report.has_errors() {
            let reachable = reachable_nodes(module, []);
            let kept = self.kept_nodes();
            for (node, fault) in std::mem::take(&mut report.broken_nodes) {
                if kept[node] {
                    report.add(module[node].location, Err(fault));
                } else if reachable[node] && self.debug_info.has_version {
                    report.add_debug(module[node].location, Err(fault));
                }
            }
        }
        for (location, fault) in std::mem::take(&mut report.debug_faults) {
            if self.permits(Change::DroppedDebugInfo) {
                report.warn(location, fault.note(DROPPED));
            } else {
                let first = Change::DroppedDebugInfo.releases().first;
                let note = format!("only LLVM {first} and later drop broken debug info and go on");
                report.add(location, Err(fault.note(note)));
            }
        }
    }

    /// Checks named metadata whose name begins with `llvm.dbg.`.
    fn debug_list(&self, name: &[u8], nodes: &[NodeId]) -> Check {
        if name != COMPILE_UNITS.as_bytes() {
            let fault = fault!("debug info has no list `!{}`", name.escape_ascii());
            return self.enforce(Change::CheckedDebugNames, fault);
        }
        let mut units = nodes.iter().copied().filter(|&unit| self.node_exists(unit).is_ok());
        match units.find(|&unit| !self.is_node(unit, DiKind::DICompileUnit)) {
            Some(other) => Err(fault!("{} is not a `!DICompileUnit`", self.node_name(other))),
            None => Ok(()),
        }
    }

    /// The nodes that are left once debug info has been dropped.
    fn kept_nodes(&self) -> IdMap<Node, bool> {
        let module = self.module;
        let is_dropped = |name: &[u8]| {
            name.starts_with(DEBUG_PREFIX)
                || matches!(name, b"llvm.gcov" | b"llvm.loop")
                || DEBUG_KINDS.iter().any(|kind| kind.as_bytes() == name)
        };
        let attached = |list: List<Attachment>| {
            module[list].iter().filter(|it| !is_dropped(&module[it.kind])).map(|it| it.node)
        };
        let named = module.named_metadata.iter().filter(|&(&name, _)| !is_dropped(&module[name]));
        let mut pending: Vec<_> =
            named.flat_map(|(_, named)| named.nodes.iter().copied()).collect();
        pending.extend(module.globals().flat_map(|global| attached(module[global].attachments)));
        for (_, body) in module.definitions() {
            let is_code =
                |&inst: &_| !self.is_debug_call(body, inst) && !body[inst].op.is_debug_record();
            for inst in body.insts().filter(is_code) {
                pending.extend(attached(body[inst].attachments));
                pending.extend(
                    body.operands(inst).iter().filter_map(|&it| body.metadata(it)?.as_node()),
                );
            }
        }
        let mut kept = IdMap::default();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut kept[node], true) {
                pending.extend(module[node].values().filter_map(Metadata::as_node));
            }
        }
        kept
    }

    #[inline]
    fn is_node(&self, node: NodeId, kind: DiKind) -> bool {
        self.node_kinds.get(node.index()) == Some(&NodeKind::Debug(kind))
    }
}
