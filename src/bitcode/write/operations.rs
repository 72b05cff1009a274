//! What instructions and constant expressions have in common: operators and flags.

use crate::bitcode::format::{ALL_FAST_MATH, LOWEST_BIT_FLAGS};
use crate::grammar::{BinaryOp, CastOp, Flag, Release};
use crate::ir::{Flags, Op};

/// Integers and floating-point numbers share the codes.
#[inline]
pub(super) fn binary_code(op: BinaryOp) -> u64 {
    op.integer_code().or(op.float_code()).expect("every operator has a code")
}

/// The bits that stand for `flags` on `op`.
#[inline]
pub(super) fn flag_bits(release: Release, op: Op, flags: Flags) -> u64 {
    flags.iter().fold(0, |mask, flag| mask | bits_of(release, op, flag))
}

fn bits_of(release: Release, op: Op, flag: Flag) -> u64 {
    let bit = |position: Option<u64>| position.map_or(0, |position| 1 << position);
    match (op, flag) {
        (Op::GetElementPtr(_), Flag::Inbounds) if Flag::Nusw.releases().contains(release) => {
            bit(flag.gep_bit()) | bit(Flag::Nusw.gep_bit())
        }
        (Op::GetElementPtr(_), _) => bit(flag.gep_bit()),
        _ if LOWEST_BIT_FLAGS.contains(&flag) => 1,
        (_, Flag::Nuw | Flag::Nsw) => bit(flag.wrap_bit()),
        // Its fast-math flags came after `nneg`, and stand above that.
        (Op::Cast(CastOp::UIToFP), _) => bits_of(release, Op::FNeg, flag) << 1,
        (_, Flag::Fast) if Flag::Reassoc.releases().contains(release) => ALL_FAST_MATH,
        _ => bit(flag.fast_math_bit()),
    }
}
