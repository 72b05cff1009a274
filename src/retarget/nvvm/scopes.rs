//! Atomic operations on their way to an NVPTX back end that ignores their scope and ordering.
//!
//! Such a back end makes each one relaxed, and atomic only within the device, just as libNVVM does.
//! So those that ask for more are written as they are for libNVVM.

use super::atomics::{keep_native_where, lower_where};
use super::memory_model::Reach;
use super::spaces;
use crate::edit::spans_of;
use crate::grammar::{AtomicOrdering, BackEnd, Releases};
use crate::ir::{Body, InstId, Module, Op};
use crate::retarget::atomics::{expand_where, strengthened};
use crate::retarget::target::{Consumer, Target};
use crate::triple::{Family, Triple};

pub fn keep_scopes(module: &mut Module, target: &mut Target) {
    let triple = Triple::of(module);
    if triple.family() != Family::Nvptx || target.consumer != Consumer::Compiler {
        return;
    }
    let loses_updates = target.loses(BackEnd::PtxUpdateScopes);
    let loses_exchanges = target.loses(BackEnd::PtxExchangeScopes);
    let is_weakened = |module: &Module, body: &Body, inst: InstId| {
        let access = match strengthened(body[inst].op) {
            Op::AtomicRmw(access, _) if loses_updates => access,
            Op::CmpXchg(access, _) if loses_exchanges => access,
            _ => return false,
        };
        let is_shared = spaces::of_pointer(module, body, body.operands(inst)[0]) == spaces::SHARED;
        access.ordering != Some(AtomicOrdering::Monotonic)
            || Reach::of(module, access) == Reach::System && !is_shared
    };
    let obstacles = if triple.architecture() == "nvptx64" {
        keep_native_where(module, is_weakened);
        // Only the integer operations that every release has map to `atom`. The rest become loops.
        expand_where(module, target, |module, body, inst| {
            let Op::AtomicRmw(_, operation) = body[inst].op else { return false };
            let is_basic =
                operation.releases() == Releases::ALL && module.int_width(body[inst].ty).is_some();
            !is_basic && is_weakened(module, body, inst)
        });
        lower_where(module, target, is_weakened)
    } else {
        let spans = spans_of(module, is_weakened).into_iter();
        spans.map(|span| (span, "an atomic operation on 32-bit NVPTX")).collect()
    };
    for (span, what) in obstacles {
        let message =
            format!("LLVM {} would lose the scope or the ordering of {what}", target.release);
        target.refuse_with(span, message);
    }
}
