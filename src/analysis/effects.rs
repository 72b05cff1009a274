//! What an instruction does beside computing its result.

use crate::grammar::{AtomicOrdering, AttributeKind, Flag, MemoryAccess, MemoryLocation, TailKind};
use crate::ir::{Argument, Body, CallSite, InstId, Module, Op, TypeId};

/// Whether `inst` must stay even if nothing uses its result.
///
/// A call is judged by the attributes that are written on it and on its callee. Terminators, pads,
/// debug records, and whatever is `volatile` or `convergent` always stay.
pub fn has_effects(module: &Module, body: &Body, inst: InstId) -> bool {
    let data = &body[inst];
    match data.op {
        Op::FNeg
        | Op::Binary(_)
        | Op::Cast(_)
        | Op::ICmp(_)
        | Op::FCmp(_)
        | Op::Phi
        | Op::Select
        | Op::Freeze
        | Op::ExtractElement
        | Op::InsertElement
        | Op::ShuffleVector
        | Op::ExtractValue(_)
        | Op::InsertValue(_)
        | Op::Alloca { .. }
        | Op::GetElementPtr(_) => false,
        Op::Load(access) => {
            data.flags.contains(Flag::Volatile)
                || !matches!(access.ordering, None | Some(AtomicOrdering::Unordered))
        }
        Op::Call(_) => {
            module.call_site(body, inst).is_none_or(|site| !is_pure(module, site, data.ty))
        }
        _ => true,
    }
}

/// Whether an exception can leave `inst`, if it is a call.
pub fn may_unwind(module: &Module, body: &Body, inst: InstId) -> bool {
    module.call_site(body, inst).is_some_and(|site| match module.inline_asm(site.callee) {
        Some(asm) => asm.unwind,
        None => call_attribute(module, site, AttributeKind::Nounwind).is_none(),
    })
}

/// The function attribute `kind` of a call, or else of the function that it calls.
pub(crate) fn call_attribute(
    module: &Module,
    site: CallSite,
    kind: AttributeKind,
) -> Option<Argument> {
    let of_callee = || module.attribute(module[site.direct_callee(module)?].attributes, kind);
    module.attribute(site.call.attributes, kind).or_else(of_callee)
}

fn is_pure(module: &Module, site: CallSite, result: TypeId) -> bool {
    use AttributeKind as Kind;
    let Some(callee) = site.direct_callee(module) else { return false };
    let has = |kind| call_attribute(module, site, kind).is_some();
    // Few functions promise this, so one scan of the attributes settles most calls.
    let mut all =
        module.attributes(site.call.attributes).chain(module.attributes(module[callee].attributes));
    if !all.any(|it| matches!(it.kind(), Some(Kind::Willreturn | Kind::Speculatable))) {
        return false;
    }
    // An intrinsic without an ordinary result is a marker, which is there for its place in the code.
    let is_marker = module.is_reserved(callee) && [TypeId::VOID, TypeId::TOKEN].contains(&result);
    let only_reads = match call_attribute(module, site, Kind::Memory) {
        Some(Argument::Memory(memory)) => (MemoryLocation::ALL.iter().map(|&it| memory.access(it)))
            .chain(memory.default)
            .all(|access| matches!(access, MemoryAccess::None | MemoryAccess::Read)),
        _ => has(Kind::Readnone) || has(Kind::Readonly),
    };
    only_reads
        && !is_marker
        && site.call.bundles.is_empty()
        && site.call.tail != Some(TailKind::Musttail)
        && has(Kind::Nounwind)
        && !has(Kind::Convergent)
}
