//! Recognising the calls of intrinsics that passes see through.

use crate::ir::{Body, DEBUG_PREFIX, InstId, Module};

/// The name of the global that `inst` calls; empty if it calls anything else, or is not a call.
pub(crate) fn callee_name<'m>(module: &'m Module, body: &Body, inst: InstId) -> &'m [u8] {
    module.callee(body, inst).map_or(&[], |callee| module.global_name(callee))
}

/// Whether `inst` is a debug record, or a call of `llvm.dbg.*`.
pub(crate) fn is_debug_marker(module: &Module, body: &Body, inst: InstId) -> bool {
    body[inst].op.is_debug_record() || callee_name(module, body, inst).starts_with(DEBUG_PREFIX)
}

/// `llvm.lifetime.start` or `llvm.lifetime.end`, if `inst` calls an overload of either.
/// The address is its last argument.
pub(crate) fn lifetime_marker(module: &Module, body: &Body, inst: InstId) -> Option<&'static str> {
    module.call_site(body, inst)?.arguments.last()?;
    let markers = ["llvm.lifetime.start", "llvm.lifetime.end"];
    markers.into_iter().find(|it| callee_name(module, body, inst).starts_with(it.as_bytes()))
}

/// Whether `inst` is a [`lifetime_marker`].
pub(crate) fn is_lifetime_marker(module: &Module, body: &Body, inst: InstId) -> bool {
    lifetime_marker(module, body, inst).is_some()
}

/// An intrinsic whose first arguments are addresses, and whose third is a length.
pub(crate) struct MemoryIntrinsic {
    pub name: &'static str,
    pub addresses: usize,
}

const MEMORY_INTRINSICS: [MemoryIntrinsic; 3] = [
    MemoryIntrinsic { name: "llvm.memset", addresses: 1 },
    MemoryIntrinsic { name: "llvm.memcpy", addresses: 2 },
    MemoryIntrinsic { name: "llvm.memmove", addresses: 2 },
];

/// The intrinsic that `inst` calls, unless the call is volatile.
pub(crate) fn memory_intrinsic(
    module: &Module,
    body: &Body,
    inst: InstId,
) -> Option<&'static MemoryIntrinsic> {
    let site = module.call_site(body, inst)?;
    let name = callee_name(module, body, inst);
    let intrinsic = MEMORY_INTRINSICS.iter().find(|intrinsic| {
        matches!(
            name.strip_prefix(intrinsic.name.as_bytes()),
            Some([] | [b'.', b'p', b'0'..=b'9', ..])
        )
    })?;
    let &[_, _, _, .., volatile] = site.arguments else { return None };
    if module.signed_value(volatile) == Some(0) { Some(intrinsic) } else { None }
}
