//! Recognising the calls of intrinsics that passes see through.

use crate::ir::{Body, DEBUG_PREFIX, InstId, Module, Value};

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

/// A call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset`, or of a variant such as `.inline`.
pub(crate) struct MemoryCall {
    /// The name of the plain intrinsic, without its overloads.
    pub name: &'static str,
    /// The first argument.
    pub destination: Value,
    /// The second argument.
    pub source: Written,
    /// The number of bytes.
    pub length: Value,
    /// Whether it is neither a variant nor volatile.
    pub is_plain: bool,
}

/// What a [`MemoryCall`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    /// This byte, over and over.
    Byte(Value),
    /// The bytes at this address.
    CopyOf(Value),
}

impl MemoryCall {
    pub fn of(module: &Module, body: &Body, inst: InstId) -> Option<Self> {
        let callee = callee_name(module, body, inst);
        let (name, suffix) = ["llvm.memcpy", "llvm.memmove", "llvm.memset"]
            .into_iter()
            .find_map(|name| Some((name, callee.strip_prefix(name.as_bytes())?)))
            .filter(|(_, suffix)| matches!(suffix, [] | [b'.', ..]))?;
        let &[destination, second, length, .., volatile] = module.call_site(body, inst)?.arguments
        else {
            return None;
        };
        let source =
            if name == "llvm.memset" { Written::Byte(second) } else { Written::CopyOf(second) };
        let is_plain = matches!(suffix, [] | [b'.', b'p', b'0'..=b'9', ..])
            && module.signed_value(volatile) == Some(0);
        Some(Self { name, destination, source, length, is_plain })
    }

    /// As [`MemoryCall::of`], for the calls that a pass may rewrite.
    pub fn plain(module: &Module, body: &Body, inst: InstId) -> Option<Self> {
        Self::of(module, body, inst).filter(|call| call.is_plain)
    }

    /// How many of the first arguments are addresses.
    pub fn addresses(&self) -> usize {
        match self.source {
            Written::Byte(_) => 1,
            Written::CopyOf(_) => 2,
        }
    }
}
