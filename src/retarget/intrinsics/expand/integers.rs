//! The expansions over integers and addresses.

use num_bigint::BigInt;

use super::operation::Operation;
use crate::grammar::BinaryOp::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, URem, Xor};
use crate::grammar::CastOp;
use crate::grammar::IntPredicate::{self, Eq, Sgt, Slt, Ugt, Ult};
use crate::ir::{TypeId, Value};
use crate::release::WIDEST_COMMON_INT;
use crate::retarget::intrinsics::builder::Builder;

pub fn extreme(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right] = call.values()?;
    combine(builder, call.stem, left, right)
}

/// The operation of this name on two integers.
pub fn combine(builder: &mut Builder, operation: &str, left: Value, right: Value) -> Option<Value> {
    Some(match operation {
        "smin" => choose(builder, Slt, left, right),
        "smax" => choose(builder, Sgt, left, right),
        "umin" => choose(builder, Ult, left, right),
        "umax" => choose(builder, Ugt, left, right),
        "add" => builder.binary(Add, left, right),
        "mul" => builder.binary(Mul, left, right),
        "and" => builder.binary(And, left, right),
        "or" => builder.binary(Or, left, right),
        "xor" => builder.binary(Xor, left, right),
        _ => return None,
    })
}

/// `left` if it compares so with `right`, and else `right`.
fn choose(builder: &mut Builder, predicate: IntPredicate, left: Value, right: Value) -> Value {
    let prefers_left = builder.icmp(predicate, left, right);
    builder.select(prefers_left, left, right)
}

/// The signed number from `least` to `most` that is nearest to `value`.
pub fn clamp(builder: &mut Builder, value: Value, least: BigInt, most: BigInt) -> Value {
    let ty = builder.type_of(value);
    let [least, most] = [least, most].map(|bound| builder.integer(ty, bound));
    let value = choose(builder, Sgt, value, least);
    choose(builder, Slt, value, most)
}

pub fn absolute(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [value, _] = call.values()?;
    let zero = builder.integer(call.ty, 0);
    let is_negative = builder.icmp(Slt, value, zero);
    let negated = builder.binary(Sub, zero, value);
    Some(builder.select(is_negative, negated, value))
}

pub fn three_way(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right] = call.values()?;
    let predicates = if call.is_signed() { [Sgt, Slt] } else { [Ugt, Ult] };
    let [above, below] = predicates.map(|predicate| {
        let holds = builder.icmp(predicate, left, right);
        builder.cast(CastOp::ZExt, holds, call.ty)
    });
    Some(builder.binary(Sub, above, below))
}

pub fn unsigned_saturated_sum(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right] = call.values()?;
    let sum = builder.binary(Add, left, right);
    let largest = builder.integer(call.ty, -1);
    let wrapped = builder.icmp(Ult, sum, left);
    Some(builder.select(wrapped, largest, sum))
}

pub fn unsigned_saturated_difference(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right] = call.values()?;
    let difference = builder.binary(Sub, left, right);
    let zero = builder.integer(call.ty, 0);
    let wrapped = builder.icmp(Ult, left, right);
    Some(builder.select(wrapped, zero, difference))
}

/// A sum or a difference has wrapped if it lies on the wrong side of the first operand.
pub fn signed_saturated(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right] = call.values()?;
    let (op, falls_if) = if call.stem == "sadd.sat" { (Add, Slt) } else { (Sub, Sgt) };
    let plain = builder.binary(op, left, right);
    let fell = builder.icmp(Slt, plain, left);
    let should_fall = builder.icmp_with(falls_if, right, 0);
    let wrapped = builder.binary(Xor, fell, should_fall);
    let limit = signed_limit(builder, left)?;
    Some(builder.select(wrapped, limit, plain))
}

/// A shift has lost nothing if shifting back restores the value.
pub fn saturated_shift(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [value, amount] = call.values()?;
    let shifted = builder.binary(Shl, value, amount);
    let restored = builder.binary(if call.is_signed() { AShr } else { LShr }, shifted, amount);
    let fits = builder.icmp(Eq, restored, value);
    let limit =
        if call.is_signed() { signed_limit(builder, value)? } else { builder.integer(call.ty, -1) };
    Some(builder.select(fits, shifted, limit))
}

/// The smallest number if `value` is negative, and else the largest.
fn signed_limit(builder: &mut Builder, value: Value) -> Option<Value> {
    let top = builder.lane_width(builder.type_of(value))? - 1;
    let sign = builder.binary_with(AShr, value, top);
    Some(builder.binary_with(Xor, sign, (BigInt::from(1) << top) - 1))
}

/// The product is exact in twice the width. It is rounded down, as LLVM's back ends do.
pub fn fixed_point_product(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right, scale] = call.values()?;
    let scale = builder.module.unsigned_value(scale)?;
    let width = builder.lane_width(call.ty).filter(|width| 2 * width < WIDEST_COMMON_INT)?;
    let wide = builder.integers_like(call.ty, 2 * width);
    let (extend, shift) =
        if call.is_signed() { (CastOp::SExt, AShr) } else { (CastOp::ZExt, LShr) };
    let [left, right] = [left, right].map(|factor| builder.cast(extend, factor, wide));
    let product = builder.binary(Mul, left, right);
    let mut product = builder.binary_with(shift, product, scale);
    if call.stem == "smul.fix.sat" {
        let end = BigInt::from(1) << (width - 1);
        product = clamp(builder, product, -&end, end - 1);
    } else if call.stem == "umul.fix.sat" {
        let largest = builder.integer(wide, (BigInt::from(1) << width) - 1);
        product = choose(builder, Ult, product, largest);
    }
    Some(builder.cast(CastOp::Trunc, product, call.ty))
}

/// The other half moves in two steps, since a shift by the whole width is not defined.
pub fn funnel_shift(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [high, low, amount] = call.values()?;
    let ((main, forward), (other, backward)) =
        if call.stem == "fshl" { ((high, Shl), (low, LShr)) } else { ((low, LShr), (high, Shl)) };
    let width = builder.lane_width(call.ty)?;
    if width == 1 {
        return Some(main);
    }
    let amount = builder.binary_with(URem, amount, width);
    let last = builder.integer(call.ty, width - 1);
    let rest = builder.binary(Sub, last, amount);
    let main = builder.binary(forward, main, amount);
    let other = builder.binary_with(backward, other, 1);
    let other = builder.binary(backward, other, rest);
    Some(builder.binary(Or, main, other))
}

/// Moves the pointer by the difference, so that it still points into its own object.
pub fn masked_pointer(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [pointer, mask] = call.values()?;
    let space = builder.module.address_space(builder.module.scalar_type(call.ty))?;
    let width = builder.context.layouts.data_layout().index_bits(space);
    let integers = builder.integers_like(call.ty, width);
    let address = builder.cast(CastOp::PtrToInt, pointer, integers);
    let mask = builder.zext_or_trunc(mask, integers);
    let masked = builder.binary(And, address, mask);
    let difference = builder.binary(Sub, masked, address);
    let moved = builder.gep(TypeId::I8, pointer, &[difference]);
    Some(builder.pointer_cast(moved, call.ty))
}

/// `pdep` moves each low bit of a value to the next set bit of a mask, and `pext` moves it back.
pub fn parallel_bits(builder: &mut Builder, operation: Operation) -> Option<Value> {
    let &[value, mut mask] = operation.arguments else { return None };
    let width = builder.lane_width(operation.ty)?;
    builder.context.budget.spend(width.checked_mul(width.div_ceil(u64::BITS))?)?;
    let zero = builder.integer(operation.ty, 0);
    let mut result = zero;
    for index in 0..width {
        let packed = builder.integer(operation.ty, BigInt::from(1) << index);
        let negated = builder.binary(Sub, zero, mask);
        let spread = builder.binary(And, mask, negated);
        let (from, to) = if operation.stem == "pdep" { (packed, spread) } else { (spread, packed) };
        let bit = builder.binary(And, value, from);
        let is_set = builder.icmp(IntPredicate::Ne, bit, zero);
        let moved = builder.select(is_set, to, zero);
        result = builder.binary(Or, result, moved);
        mask = builder.binary(Xor, mask, spread);
    }
    Some(result)
}
