//! The orderings and scopes of LLVM, in the terms of PTX.
//!
//! libNVVM before `compute_100` ignores both on an atomic instruction. So every access is made
//! relaxed, and fences around it give the ordering, which is right on every processor.

use super::ptx::{Effects, inline_ptx};
use crate::edit::Cursor;
use crate::grammar::AtomicOrdering::{AcqRel, Acquire, Release, SeqCst};
use crate::ir::{Access, Module, TypeId, Value};

/// The first processor whose atomic operations have a scope, and that adds `double`s atomically.
pub const PASCAL: u32 = 60;
/// The first processor with fences that are not sequentially consistent.
pub const VOLTA: u32 = 70;
/// The first processor with atomic operations on `bfloat` and on 128 bits.
pub const HOPPER: u32 = 90;

/// The threads that an operation synchronises with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Thread,
    Block,
    Device,
    System,
}

impl Reach {
    /// A cluster counts as the device, and a scope that NVPTX does not know as the system.
    pub fn of(module: &Module, access: Access) -> Self {
        match access.scope.name().map(|name| &module[name]) {
            _ if access.scope.is_single_thread(module) => Self::Thread,
            Some(b"block") => Self::Block,
            Some(b"cluster" | b"device") => Self::Device,
            _ => Self::System,
        }
    }

    pub fn qualifier(self) -> &'static str {
        match self {
            Self::Thread | Self::Block => "cta",
            Self::Device => "gpu",
            Self::System => "sys",
        }
    }
}

/// The number in the `"target-cpu"` of the cursor's function, such as 90 for `sm_90a`.
pub fn processor(cursor: &Cursor) -> u32 {
    let attributes = cursor.module[cursor.function()].attributes;
    let name = cursor.module.string_attribute(attributes, "target-cpu").unwrap_or_default();
    let digits =
        str::from_utf8(name).unwrap_or_default().trim_matches(|it: char| !it.is_ascii_digit());
    digits.parse().unwrap_or(PASCAL)
}

/// Runs `relaxed`, which builds an access, between the fences that `access` asks for.
pub fn ordered(
    cursor: &mut Cursor,
    access: Access,
    relaxed: impl FnOnce(&mut Cursor) -> Value,
) -> Value {
    fence_before(cursor, access);
    let result = relaxed(cursor);
    fence_after(cursor, access);
    result
}

pub fn fence_before(cursor: &mut Cursor, access: Access) {
    if matches!(access.ordering, Some(Release | AcqRel | SeqCst)) {
        fence(cursor, access);
    }
}

pub fn fence_after(cursor: &mut Cursor, access: Access) {
    if matches!(access.ordering, Some(Acquire | AcqRel | SeqCst)) {
        fence(cursor, Access { ordering: Some(Acquire), ..access });
    }
}

pub fn fence(cursor: &mut Cursor, access: Access) {
    let text = match Reach::of(cursor.module, access) {
        // Only the compiler could reorder what one thread does.
        Reach::Thread => String::new(),
        reach if access.ordering != Some(SeqCst) && processor(cursor) >= VOLTA => {
            format!("fence.acq_rel.{};", reach.qualifier())
        }
        Reach::Device => "membar.gl;".to_owned(),
        reach => format!("membar.{};", reach.qualifier()),
    };
    inline_ptx(cursor, &text, TypeId::VOID, &[], Effects::Memory);
}
