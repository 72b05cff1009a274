//! Arithmetic, comparisons and conversions on floating-point constants, rounded as LLVM rounds them.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use crate::grammar::{BinaryOp, FloatPredicate, FloatType};
use crate::ir::float_literal::by_format;
use crate::ir::{ConstantKind, Module, TypeId, Value};

pub fn negate(module: &mut Module, operand: Value) -> Option<Value> {
    let (format, bits) = read(module, operand)?;
    let negated = by_format!(format, F => (-F::from_bits(bits)).to_bits());
    Some(module.float_from_bits(module.constant_type(operand), negated))
}

pub fn arithmetic(module: &mut Module, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let ty = module.constant_type(left);
    let (format, left) = read(module, left)?;
    let right = module.float_bits(right)?;
    if format == FloatType::PpcFp128 && !(is_moderate(left) && is_moderate(right)) {
        return None;
    }
    let result = by_format!(format, F => apply::<F>(op, left, right));
    Some(module.float_from_bits(ty, result?))
}

pub fn compare(
    module: &Module,
    predicate: FloatPredicate,
    left: Value,
    right: Value,
) -> Option<bool> {
    let (format, left) = read(module, left)?;
    let right = module.float_bits(right)?;
    let order = by_format!(
        format,
        F => F::from_bits(left).partial_cmp(&F::from_bits(right)),
        halves(left).partial_cmp(&halves(right))
    );
    Some(holds(predicate, order))
}

/// `fpext` or `fptrunc`
pub fn convert(module: &mut Module, operand: Value, ty: TypeId) -> Option<Value> {
    let (format, bits) = read(module, operand)?;
    let bits = round(widen(format, bits), module.float_format(ty)?);
    Some(module.float_from_bits(ty, bits))
}

/// `sitofp` or `uitofp`
pub fn from_integer(module: &mut Module, integer: &BigInt, ty: TypeId) -> Option<Value> {
    // Below the first 128 bits, it only matters whether any is set.
    let dropped = integer.bits().saturating_sub(128);
    let is_inexact = integer.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    let leading = u128::try_from(integer.magnitude() >> dropped).ok()? | u128::from(is_inexact);
    let exponent = i32::try_from(dropped).ok()?;
    let format = module.float_format(ty)?;
    let bits = by_format!(
        format,
        F => F::from_u128(leading).value.scalbn(exponent).to_bits(),
        round(Quad::from_u128(leading).value.scalbn(exponent), format)
    );
    let magnitude = module.float_from_bits(ty, bits);
    if integer.sign() == Sign::Minus { negate(module, magnitude) } else { Some(magnitude) }
}

/// `fptosi` or `fptoui`. A number that does not fit gives `poison`.
pub fn to_integer(
    module: &mut Module,
    operand: Value,
    ty: TypeId,
    is_signed: bool,
) -> Option<Value> {
    let (format, bits) = read(module, operand)?;
    let end = BigInt::from(1) << (module.int_width(ty)? - u32::from(is_signed));
    let start = if is_signed { -&end } else { BigInt::ZERO };
    Some(match whole_part(widen(format, bits)) {
        Some(whole) if (start..end).contains(&whole) => module.big_int(ty, whole),
        _ => module.constant(ty, ConstantKind::Poison),
    })
}

fn read(module: &Module, value: Value) -> Option<(FloatType, u128)> {
    Some((module.float_format(module.constant_type(value))?, module.float_bits(value)?))
}

fn apply<F: Float>(op: BinaryOp, left: u128, right: u128) -> Option<u128> {
    let [left, right] = [left, right].map(F::from_bits);
    let result = match op {
        BinaryOp::FAdd => left + right,
        BinaryOp::FSub => left - right,
        BinaryOp::FMul => left * right,
        BinaryOp::FDiv => left / right,
        BinaryOp::FRem => left.c_fmod(right),
        _ => return None,
    };
    Some(result.value.to_bits())
}

/// The number as an `fp128`, which holds every value of the other IEEE formats.
///
/// The sum of a `ppc_fp128` may need more digits. Its last bit is then set, so that rounding it
/// again gives what rounding the exact sum would.
fn widen(format: FloatType, bits: u128) -> Quad {
    by_format!(format, F => cast(F::from_bits(bits)), {
        let [high, low] = halves(bits).map(cast::<Double, Quad>);
        if !high.is_finite_non_zero() {
            return high;
        }
        let StatusAnd { status, value } = high.add_r(low, Round::TowardZero);
        Quad::from_bits(value.to_bits() | u128::from(status.contains(Status::INEXACT)))
    })
}

fn round(value: Quad, format: FloatType) -> u128 {
    by_format!(format, F => cast::<Quad, F>(value).to_bits(), {
        let high: Double = cast(value);
        let rest = if high.is_finite() { (value - cast(high)).value } else { Quad::ZERO };
        high.to_bits() | cast::<Quad, Double>(rest).to_bits() << Double::BITS
    })
}

fn cast<Source: FloatConvert<Target>, Target: Float>(value: Source) -> Target {
    value.convert(&mut false).value
}

fn whole_part(value: Quad) -> Option<BigInt> {
    if !value.is_finite() {
        return None;
    }
    let excess = value.ilogb().saturating_sub(Quad::PRECISION as i32).max(0);
    Some(BigInt::from(value.scalbn(-excess).to_i128(128).value) << excess)
}

/// The two doubles whose sum a `ppc_fp128` is, the larger first.
fn halves(bits: u128) -> [Double; 2] {
    [bits as u64, (bits >> 64) as u64].map(|half| Double::from_bits(half.into()))
}

/// Whether no operation on this `ppc_fp128` can overflow, underflow or meet a NaN. The library
/// panics on some that do.
fn is_moderate(bits: u128) -> bool {
    let is_in_range = |half: &Double| half.is_normal() && half.ilogb().abs() < Double::MAX_EXP / 4;
    halves(bits).iter().all(|half| half.is_zero() || is_in_range(half))
}

fn holds(predicate: FloatPredicate, order: Option<Ordering>) -> bool {
    use FloatPredicate as P;
    let Some(order) = order else {
        return matches!(
            predicate,
            P::Uno | P::Ueq | P::Ugt | P::Uge | P::Ult | P::Ule | P::Une | P::True
        );
    };
    match predicate {
        P::False | P::Uno => false,
        P::True | P::Ord => true,
        P::Oeq | P::Ueq => order.is_eq(),
        P::One | P::Une => order.is_ne(),
        P::Ogt | P::Ugt => order.is_gt(),
        P::Oge | P::Uge => order.is_ge(),
        P::Olt | P::Ult => order.is_lt(),
        P::Ole | P::Ule => order.is_le(),
    }
}
