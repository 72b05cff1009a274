//! The integer intrinsics that NVVM has only for some widths.

use num_bigint::BigInt;

use crate::grammar::BinaryOp::{Add, And, LShr, Mul, Or, Shl, Sub, Xor};
use crate::grammar::{CastOp, IntPredicate};
use crate::ir::{Module, TypeId, Value};
use crate::retarget::intrinsics::{Builder, Expansion, Operation, by_lane, find_expansion};

const PIECE: u32 = u64::BITS;

/// Whether NVVM has the intrinsic `stem` for operands of the type `ty`.
pub fn is_native(module: &Module, stem: &str, ty: TypeId) -> bool {
    match stem {
        "ctpop" | "ctlz" | "cttz" | "fshl" | "fshr" => {
            matches!(module.int_width(module.scalar_type(ty)), Some(8 | 16 | 32 | 64))
        }
        _ if stem == "bswap" || stem.ends_with(".with.overflow") => {
            matches!(module.int_width(ty), Some(16 | 32 | 64))
        }
        _ => false,
    }
}

pub fn find(stem: &str) -> Option<Expansion> {
    Some(match stem {
        "ctpop" => count_ones,
        "ctlz" | "cttz" => count_zeros,
        "bswap" => swap_bytes,
        "fshl" | "fshr" => find_expansion(stem)?,
        _ if stem.ends_with(".with.overflow") => with_overflow,
        _ => return None,
    })
}

fn count_ones(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [value] = call.values()?;
    let mut sum = None;
    for piece in pieces(builder, value)? {
        let count = builder.math("ctpop", &[piece])?;
        sum = Some(sum.map_or(count, |sum| builder.binary(Add, sum, count)));
    }
    Some(builder.zext_or_trunc(sum?, call.ty))
}

fn count_zeros(builder: &mut Builder, call: Operation) -> Option<Value> {
    let width = builder.lane_width(call.ty)?;
    let padding = width.next_multiple_of(PIECE) - width;
    let mut pieces = pieces(builder, *call.arguments.first()?)?;
    if call.stem == "cttz" {
        pieces.reverse();
        if padding > 0 {
            // This bit stops the count at the width.
            pieces[0] = builder.binary_with(Or, pieces[0], BigInt::from(1) << (width % PIECE));
        }
    }
    let zero_is_poison = builder.int(TypeId::I1, 0);
    let mut count = builder.math(call.stem, &[pieces[0], zero_is_poison])?;
    for &nearer in &pieces[1..] {
        let within = builder.math(call.stem, &[nearer, zero_is_poison])?;
        let beyond = builder.binary_with(Add, count, PIECE);
        let is_empty = builder.icmp_with(IntPredicate::Eq, nearer, 0);
        count = builder.select(is_empty, beyond, within);
    }
    if call.stem == "ctlz" && padding > 0 {
        count = builder.binary_with(Sub, count, padding);
    }
    Some(builder.zext_or_trunc(count, call.ty))
}

fn swap_bytes(builder: &mut Builder, call: Operation) -> Option<Value> {
    by_lane(builder, call.ty, call.arguments, &|builder, arguments| {
        let ty = builder.type_of(*arguments.first()?);
        if is_native(builder.module, "bswap", ty) {
            return builder.math("bswap", arguments);
        }
        let width = builder.lane_width(ty)?;
        let padded_width = width.next_multiple_of(PIECE);
        let padded = builder.integers_like(ty, padded_width);
        let mut whole = None;
        for piece in pieces(builder, arguments[0])? {
            let swapped = builder.math("bswap", &[piece])?;
            let swapped = builder.cast(CastOp::ZExt, swapped, padded);
            whole = Some(whole.map_or(swapped, |higher| {
                let higher = builder.binary_with(Shl, higher, PIECE);
                builder.binary(Or, higher, swapped)
            }));
        }
        let whole = shift_down(builder, whole?, padded_width - width);
        Some(builder.cast(CastOp::Trunc, whole, ty))
    })
}

/// The result is exact in twice the width.
fn with_overflow(builder: &mut Builder, call: Operation) -> Option<Value> {
    let operands = call.values::<2>()?;
    let op = match call.stem.get(1..4)? {
        "add" => Add,
        "sub" => Sub,
        _ => Mul,
    };
    let ty = builder.type_of(operands[0]);
    let width = builder.lane_width(ty)?;
    builder.context.budget.spend(width / PIECE)?;
    let wide = builder.integers_like(ty, 2 * width);
    let extend = if call.is_signed() { CastOp::SExt } else { CastOp::ZExt };
    let [left, right] = operands.map(|operand| builder.cast(extend, operand, wide));
    let exact = if call.stem.starts_with("umul") && width > PIECE {
        disguised_product(builder, left, right)
    } else {
        builder.binary(op, left, right)
    };
    let result = builder.cast(CastOp::Trunc, exact, ty);
    let restored = builder.cast(extend, result, wide);
    let overflows = builder.icmp(IntPredicate::Ne, restored, exact);
    Some(builder.structure(call.ty, &[result, overflows]))
}

/// CUDA 12.9 would recognise a plain product as `llvm.umul.with.overflow`, and then crash on that.
fn disguised_product(builder: &mut Builder, left: Value, right: Value) -> Value {
    let last_bit = builder.binary_with(And, right, 1);
    let even = builder.binary(Xor, right, last_bit);
    let product = builder.binary(Mul, left, even);
    let is_odd = builder.icmp_with(IntPredicate::Ne, last_bit, 0);
    let with_left = builder.binary(Add, product, left);
    builder.select(is_odd, with_left, product)
}

/// `value` in pieces of 64 bits, the lowest first. The last is filled with zeros.
fn pieces(builder: &mut Builder, value: Value) -> Option<Vec<Value>> {
    let ty = builder.type_of(value);
    let count = builder.lane_width(ty)?.div_ceil(PIECE);
    builder.context.budget.spend(count)?;
    let piece = builder.integers_like(ty, PIECE);
    let pieces = (0..count).map(|index| {
        let shifted = shift_down(builder, value, index * PIECE);
        builder.zext_or_trunc(shifted, piece)
    });
    Some(pieces.collect())
}

fn shift_down(builder: &mut Builder, value: Value, by: u32) -> Value {
    if by == 0 { value } else { builder.binary_with(LShr, value, by) }
}
