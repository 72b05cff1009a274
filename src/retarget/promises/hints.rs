//! Hints whose breach gives poison in the module's release, and is undefined behaviour in the target.
//!
//! A newer optimiser moves such a hint to places where it need not hold, so it must go.

use crate::edit::{Attributed, edit_attributes, rewrite_value_attributes};
use crate::grammar::AttributeKind as Kind;
use crate::ir::{Attachment, Attributes, GlobalId, HashSet, Inst, Metadata, Module, Op};
use crate::retarget::metadata::{Holder, retain_attachments};
use crate::retarget::target::Target;

/// Without its declaration a scope would hold for the whole call of the function, across the
/// iterations of a loop too.
pub fn drop_declared_scopes(module: &mut Module, _: &mut Target) {
    let Some(declare) = module.find_global("llvm.experimental.noalias.scope.decl") else { return };

    let mut declared = HashSet::default();
    for (_, body) in module.definitions() {
        let sites = body.insts().filter_map(|inst| module.call_site(body, inst));
        for site in sites.filter(|site| site.callee == declare.into()) {
            let lists = site.arguments.iter().filter_map(|&it| body.metadata(it)?.as_node());
            declared.extend(lists.flat_map(|list| module[list].values()));
        }
    }
    retain_attachments(module, |module, _, Attachment { kind, node }| {
        !matches!(&module[kind], b"alias.scope" | b"noalias")
            || !module[node].values().any(|scope: Metadata| declared.contains(&scope))
    });
}

pub fn drop_poison_metadata(module: &mut Module, _: &mut Target) {
    let is_checked = |module: &Module, inst: &Inst| match inst.op {
        Op::Load(_) => module.attachment(inst.attachments, "noundef").is_some(),
        op => op.call().is_some_and(|call| excludes_poison(module, module[call].result_attributes)),
    };
    retain_attachments(module, |module, holder, attachment| match holder {
        Holder::Inst(inst, callee)
            if matches!(&module[attachment.kind], b"range" | b"nonnull" | b"align") =>
        {
            is_checked(module, inst) || callee.is_some_and(|it| reads_machine_state(module, it))
        }
        _ => true,
    });
}

/// An intrinsic without arguments, such as the id of a work item, has the same bounds wherever its
/// call is moved, and the back ends for GPUs rely on them.
fn reads_machine_state(module: &Module, callee: GlobalId) -> bool {
    module.is_reserved(callee)
        && matches!(module.signature(module[callee].value_type()), Some((_, [], false)))
}

pub fn drop_poison_attributes(module: &mut Module, _: &mut Target) {
    drop_value_hints(module, [Kind::Nonnull, Kind::Align], |module, value| {
        !excludes_poison(module, value.list)
    });
}

/// Drops `kinds` from the parameters, arguments and results for which `must_go` holds.
pub(super) fn drop_value_hints(
    module: &mut Module,
    kinds: [Kind; 2],
    must_go: impl Fn(&Module, Attributed) -> bool + Sync,
) {
    rewrite_value_attributes(
        module,
        // On the address of an intrinsic such as `llvm.memcpy`, `align` is an operand and not a hint.
        |module, value| {
            !value.of_intrinsic
                && kinds.iter().any(|&kind| module.has_attribute(value.list, kind))
                && must_go(module, value)
        },
        |module, value| {
            edit_attributes(module, value.list, |set| {
                kinds.into_iter().for_each(|kind| set.remove(kind))
            })
        },
    );
}

/// Whether poison in a place with these attributes is undefined behaviour already.
pub(super) fn excludes_poison(module: &Module, list: Attributes) -> bool {
    const KINDS: [Kind; 8] = [
        Kind::Noundef,
        Kind::Dereferenceable,
        Kind::DereferenceableOrNull,
        Kind::Byval,
        Kind::Byref,
        Kind::Sret,
        Kind::Inalloca,
        Kind::Preallocated,
    ];
    KINDS.into_iter().any(|kind| module.has_attribute(list, kind))
}
