//! The release that a module was written for, on which the meaning of some constructs depends.
//!
//! It is the one that the user named; else that of the clang in `!llvm.ident`, if that reads the
//! text; else the newest that spells IR as the text does. The releases that promise less with
//! `dereferenceable` are inferred only from syntax that needs them.

use super::compatibility::Compatibility;
use super::constructs::{OLD_ACCESSES, OLD_LOCATIONS};
use crate::analysis::Mentions;
use crate::grammar::{
    AttributeKind, BackEnd, Change, Construct, Promise, RecordKind, Release, Releases,
    clang_version,
};
use crate::intrinsic::{Intrinsic, Overload};
use crate::ir::{Attributes, DEBUG_PREFIX, Module, Pointers};
use crate::triple::Triple;

/// A module's own release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub release: Release,
    /// Whether the user or the producer named it. If not, it is inferred from the spelling.
    pub is_stated: bool,
}

impl Origin {
    /// Examines `module`, in time proportional to its size unless its release was named.
    pub fn of(module: &Module) -> Self {
        Self::among(module, || Compatibility::of(module).releases())
    }

    /// As [`of`](Self::of), for a caller that knows the `readers` of the text already.
    pub fn among(module: &Module, readers: impl FnOnce() -> Option<Releases>) -> Self {
        if let Some(release) = module.release() {
            return Self { release, is_stated: true };
        }
        let mut readers = readers().unwrap_or(Releases::ALL);
        let last_typed = last_without(Change::OnlyOpaquePointers.releases());
        let producer = producer(module).filter(|&release| readers.contains(release));
        // Looking for a typed pointer takes a walk, which the output of most compilers is spared.
        let is_typed = producer.is_none_or(|it| it > last_typed) && has_typed_pointers(module);
        if is_typed {
            readers.last = readers.last.min(last_typed);
        } else if let Some(release) = producer {
            return Self { release, is_stated: true };
        }
        if Triple::of(module).amdgpu_version().is_some() {
            readers.first = readers.first.max(BackEnd::AmdgpuTriples.releases().first);
        }
        let newest = (readers.last.min(newest_by_pointers(is_typed)))
            .min(newest_by_attributes(module))
            .min(newest_by_intrinsics(module));
        Self { release: newest.max(readers.first), is_stated: false }
    }
}

/// A quick guess at [`Origin::of`], which does not ask whether that release reads the text.
pub(crate) fn presumed_release(module: &Module) -> Release {
    let stated = module.release().or_else(|| producer(module));
    stated.unwrap_or_else(|| {
        if module.presentation.float_literals {
            Construct::FloatLiterals.releases().first
        } else {
            newest_by_pointers(has_typed_pointers(module))
        }
    })
}

fn newest_by_pointers(is_typed: bool) -> Release {
    last_without(if is_typed {
        Construct::OpaquePointers.releases()
    } else {
        Promise::MomentaryDereferenceable.releases()
    })
}

/// The release of the newest clang that `!llvm.ident` names.
pub(crate) fn producer(module: &Module) -> Option<Release> {
    let strings = module.named_nodes("llvm.ident").iter().flat_map(|&node| module[node].values());
    strings.filter_map(|value| clang_version(&module[value.as_string()?])?.parse().ok()).max()
}

fn last_without(releases: Releases) -> Release {
    releases.first.previous().unwrap_or(Release::OLDEST)
}

/// Whether the text spells a `T*`. A module without any pointer is as much at home in any release.
pub(crate) fn has_typed_pointers(module: &Module) -> bool {
    module.pointers() == Pointers::Typed && Mentions::new(module, module.node_ids()).spells_pointer
}

/// The last release that writes the attributes of the functions as they are written.
fn newest_by_attributes(module: &Module) -> Release {
    use AttributeKind as Kind;
    let old_memory = [OLD_ACCESSES.map(|it| it.0), OLD_LOCATIONS.map(|it| it.0)];
    let has = |list: Attributes, kinds: &[Kind]| {
        module.attributes(list).any(|it| it.kind().is_some_and(|kind| kinds.contains(&kind)))
    };
    let mut newest = Release::NEWEST;
    for function in module.functions() {
        let attributes = module[function].attributes;
        let body = module.body(function);
        if module.string_attribute(attributes, "no-frame-pointer-elim").is_some() {
            newest = newest.min(last_without(Change::FramePointerOnly.releases()));
        }
        if has(attributes, old_memory.as_flattened()) {
            newest = newest.min(last_without(Kind::Memory.releases()));
        }
        if body.params().any(|param| has(body[param].attributes, &[Kind::Nocapture])) {
            newest = newest.min(last_without(Change::CapturesForNocapture.releases()));
        }
    }
    newest
}

/// The last release that has each declared intrinsic with the operands that it has here.
fn newest_by_intrinsics(module: &Module) -> Release {
    let mut newest = Release::NEWEST;
    for function in module.functions() {
        let ty = module[function].value_type();
        if module.global_name(function).starts_with(DEBUG_PREFIX) {
            newest = newest.min(last_without(RecordKind::DbgValue.releases()));
        }
        let Some(intrinsic) = Intrinsic::of(module, function) else { continue };
        let fits = |&release: &Release| Overload::find(module, intrinsic, release, ty).is_some();
        newest = Releases::until(newest).iter().rfind(fits).unwrap_or(newest);
    }
    newest
}
