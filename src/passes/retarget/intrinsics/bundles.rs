//! Operand bundles. Any release reads any tag, but an old one would not act on a new tag.

use crate::grammar::{AttributeKind, Change};
use crate::ir::{List, Module};
use crate::passes::retarget::Target;
use crate::passes::retarget::sweep::rewrite_insts;

const TAGS: &[(&str, Change)] = &[
    ("cfguardtarget", Change::GuardTargetBundle),
    ("gc-live", Change::LiveBundle),
    ("clang.arc.attachedcall", Change::AttachedCallBundle),
    ("ptrauth", Change::PtrauthBundle),
    ("kcfi", Change::KcfiBundle),
    ("deactivation-symbol", Change::DeactivationBundle),
];

pub fn fit_bundles(module: &mut Module, target: &mut Target) {
    rewrite_insts(
        module,
        |module, body, inst| {
            body[inst].op.call().is_some_and(|call| !module[call].bundles.is_empty())
        },
        |cursor, inst| {
            let module = &*cursor.module;
            let Some(site) = module.call_site(&cursor.body, inst) else { return };
            let tags = || site.bundles(module).map(|(tag, _)| &module[tag]);
            for &(tag, change) in TAGS {
                if target.lacks(change) && tags().any(|found| found == tag.as_bytes()) {
                    let span = module.span(cursor.location).narrow(tag);
                    target.refuse(span, change.description(), change);
                }
            }
            let callee = site.callee.as_global().map(|callee| module.global_name(callee));
            let (Some(b"llvm.assume"), &[condition]) = (callee, site.arguments) else { return };
            if tags().all(|tag| can_assume(target, tag)) {
                return;
            }
            if module.signed_value(condition) == Some(-1) {
                return cursor.remove(inst);
            }
            let callee = site.callee;
            cursor.body.set_operands(inst, &[callee, condition]);
            cursor.change_call(inst, |call| call.bundles = List::EMPTY);
        },
    );
}

fn can_assume(target: &Target, tag: &[u8]) -> bool {
    target.has(Change::AssumeBundle)
        && (tag != b"separate_storage" || target.has(Change::SeparateStorageBundle))
        && AttributeKind::from_name(tag).is_none_or(|kind| target.has(kind))
}
