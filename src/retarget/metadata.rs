//! Attachments.

use super::target::Target;
use crate::edit::rewrite_insts;
use crate::grammar::{Change, Construct};
use crate::ir::{Attachment, GlobalId, GlobalKind, Inst, List, Metadata, Module, NodeId, Op, Type};
use crate::release::{has_weight_origin, memory_profile_change, repeats_profile_value, string_at};

/// What an attachment is on.
#[derive(Clone, Copy)]
pub(super) enum Holder<'h> {
    Global(GlobalId),
    /// An instruction, and the global that it calls, if any.
    Inst(&'h Inst, Option<GlobalId>),
}

pub(super) fn retain_attachments(
    module: &mut Module,
    keep: impl Fn(&Module, Holder, Attachment) -> bool + Sync,
) {
    let kept = |module: &mut Module, holder: Holder, list: List<Attachment>| {
        let kept =
            Vec::from_iter(module[list].iter().copied().filter(|&it| keep(module, holder, it)));
        module.list(&kept)
    };
    for global in Vec::from_iter(module.globals()) {
        module[global].attachments =
            kept(module, Holder::Global(global), module[global].attachments);
    }
    rewrite_insts(
        module,
        |module, body, inst| {
            let holder = || Holder::Inst(&body[inst], module.callee(body, inst));
            !module[body[inst].attachments].iter().all(|&it| keep(module, holder(), it))
        },
        |cursor, id| {
            let inst = cursor.body[id];
            let holder = Holder::Inst(&inst, cursor.module.callee(&cursor.body, id));
            cursor.body[id].attachments = kept(cursor.module, holder, inst.attachments);
        },
    );
}

/// Drops the attachments that the target rejects where they stand.
pub(super) fn drop_attachments(module: &mut Module, target: &mut Target) {
    retain_attachments(module, |module, holder, attachment| {
        match (holder, &module[attachment.kind]) {
            (Holder::Global(global), _) if matches!(module[global].kind, GlobalKind::IFunc(_)) => {
                target.has(Construct::IfuncAttachment)
            }
            (Holder::Global(global), b"dbg") if module[global].function().is_some() => {
                !module[global].is_declaration() || target.has(Change::DeclarationSubprogram)
            }
            (_, b"nonnull") => {
                module[attachment.node].operands.is_empty() || target.lacks(Change::CheckedNonnull)
            }
            (Holder::Inst(inst, _), b"range") if matches!(module[inst.ty], Type::Vector { .. }) => {
                target.has(Change::VectorRange)
            }
            (Holder::Inst(inst, _), b"dereferenceable" | b"dereferenceable_or_null") => {
                !matches!(inst.op, Op::Cast(_)) || target.has(Change::DereferenceableCast)
            }
            (Holder::Inst(inst, _), b"memprof") => {
                reads_memory_profile(module, target, attachment.node)
                    && (module.attachment(inst.attachments, "callsite").is_some()
                        || target.lacks(Change::MemprofCallSite))
            }
            (Holder::Inst(inst, callee), b"noundef" | b"nofpclass" | b"invariant.load")
                if target.has(Change::CheckedLoadHints) =>
            {
                matches!(inst.op, Op::Load(_))
                    || module[attachment.kind] == *b"invariant.load"
                        && callee.is_some_and(|it| module.is_reserved(it))
            }
            (_, b"prof") if repeats_profile_value(module, attachment.node) => {
                target.lacks(Change::DistinctProfileValues)
            }
            (Holder::Inst(inst, _), b"prof")
                if matches!(inst.op, Op::Invoke(_)) && target.lacks(Change::InvokeWeights) =>
            {
                string_at(module, attachment.node, 0) != Some(b"branch_weights")
                    || module[attachment.node].operands.len() == 2
            }
            (_, b"prof") if string_at(module, attachment.node, 0) == Some(b"unknown") => {
                target.has(Change::UnknownProfile)
            }
            _ => true,
        }
    });
}

/// Each entry has a call stack and a tag. What may follow them has changed several times.
fn reads_memory_profile(module: &Module, target: &Target, profile: NodeId) -> bool {
    let entries = module[profile].values().filter_map(Metadata::as_node);
    let mut additions = entries.flat_map(|entry| module[entry].values().skip(2));
    additions.all(|addition| target.has(memory_profile_change(addition)))
}

pub(super) fn drop_weight_origins(module: &mut Module, _: &mut Target) {
    for node in module.node_ids() {
        if has_weight_origin(module, node) {
            module[node].edit_operands(|operands| _ = operands.remove(1));
        }
    }
}
