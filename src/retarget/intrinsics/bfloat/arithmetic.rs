//! Operations on `bfloat`, computed in `float`.
//!
//! A `bfloat` is the upper half of a `float`, which has more than twice its digits. So a sum,
//! product, quotient or root that is rounded to `float` first still comes out right.

use crate::analysis::fold::Folder;
use crate::edit::{map_constants, remove_if_unused, rewrite_insts};
use crate::grammar::BinaryOp::{AShr, Add, And, LShr, Or, Shl, Sub, Xor};
use crate::grammar::{CastOp, FloatPredicate, FloatType, IntPredicate};
use crate::ir::{Body, ConstantKind, GlobalId, IndexMap, Inst, InstId, Module, Op, TypeId, Value};
use crate::retarget::intrinsics::builder::{Builder, Context};
use crate::retarget::intrinsics::declarations::declarations;
use crate::retarget::target::Target;

/// The bits of a `bfloat`, and also those that a `float` has beyond them.
const BITS: u32 = 16;

pub fn compute_in_float(module: &mut Module, target: &Target, context: &mut Context) {
    fold_expressions(module);
    let functions = mathematical_functions(module, target);
    let computes = |module: &Module, body: &Body, inst: InstId| {
        let operands = body.operands(inst).iter().map(|&operand| module.type_of(body, operand));
        let is_arithmetic = is_arithmetic(body[inst].op)
            || module.callee(body, inst).is_some_and(|callee| functions.contains_key(&callee));
        is_arithmetic && operands.chain([body[inst].ty]).any(|ty| is_bfloat(module, ty))
    };
    rewrite_insts(module, computes, |cursor, inst| {
        let function = cursor.module.callee(&cursor.body, inst);
        let builder = &mut Builder { cursor, target, context };
        let result = match function {
            Some(function) => call(builder, inst, functions[&function]),
            None => instruction(builder, inst),
        };
        if let Some(result) = result {
            builder.replace(inst, result);
        }
    });
    remove_if_unused(module, functions.into_keys().collect());
}

/// Whether `op` looks at a floating-point value, and does more than move it.
pub fn is_arithmetic(op: Op) -> bool {
    match op {
        Op::Cast(op) => op != CastOp::BitCast,
        op => matches!(op, Op::FNeg | Op::Binary(_) | Op::FCmp(_)),
    }
}

/// Whether `ty` is `bfloat` or a vector of it.
fn is_bfloat(module: &Module, ty: TypeId) -> bool {
    module.float_format(module.scalar_type(ty)) == Some(FloatType::Bfloat)
}

fn fold_expressions(module: &mut Module) {
    let mut folder = Folder::new();
    map_constants(module, |module, constant| {
        let ConstantKind::Expr(expr) = module[constant].kind else { return None };
        let operands = module[expr.operands].iter().map(|&operand| module.constant_type(operand));
        let has_bfloat = operands.chain([module[constant].ty]).any(|ty| is_bfloat(module, ty));
        (has_bfloat && is_arithmetic(expr.op)).then(|| folder.fold(module, constant.into()))?
    });
}

/// The declarations of `llvm.sqrt` and its like for `bfloat`, with their stems.
fn mathematical_functions(module: &Module, target: &Target) -> IndexMap<GlobalId, &'static str> {
    let mut functions = IndexMap::default();
    for (function, intrinsic) in declarations(module) {
        // A name with a dot is a target's own, or is told how to round.
        let is_plain = !intrinsic.stem.contains('.');
        let returns_float =
            intrinsic.signature(target.release).is_some_and(|it| it.starts_with("fp0"));
        let result = module.signature(module[function].value_type()).map(|(result, ..)| result);
        if is_plain && returns_float && result.is_some_and(|ty| is_bfloat(module, ty)) {
            functions.insert(function, intrinsic.stem);
        }
    }
    functions
}

fn instruction(builder: &mut Builder, inst: InstId) -> Option<Value> {
    let Inst { op, ty, flags, .. } = builder.body[inst];
    let mut operands = builder.body.operands(inst).to_vec();
    let floats = builder.module.shaped_like(ty, TypeId::FLOAT);
    Some(match (op, &operands[..]) {
        (Op::FNeg, &[value]) => {
            let bits = builder.bits(value)?;
            let negated = builder.binary_with(Xor, bits, 1 << (BITS - 1));
            builder.cast(CastOp::BitCast, negated, ty)
        }
        (Op::Cast(CastOp::FPTrunc), &[value]) => {
            let value = round_to_odd(builder, value, floats)?;
            round(builder, value, ty)?
        }
        (Op::Cast(op @ (CastOp::SIToFP | CastOp::UIToFP)), &[value]) => {
            let value = shorten(builder, value, op == CastOp::SIToFP)?;
            let value = builder.cast(op, value, floats);
            round(builder, value, ty)?
        }
        (Op::Cast(op), &[value]) => {
            let value = extend(builder, value)?;
            builder.cast(op, value, ty)
        }
        _ => {
            for operand in &mut operands {
                *operand = extend(builder, *operand)?;
            }
            let rounds = is_bfloat(builder.module, ty);
            let mut wide = Inst::new(op, if rounds { floats } else { ty });
            wide.flags = flags;
            let result = builder.insert(wide, &operands).into();
            if rounds { round(builder, result, ty)? } else { result }
        }
    })
}

fn call(builder: &mut Builder, inst: InstId, stem: &str) -> Option<Value> {
    let Inst { ty, flags, .. } = builder.body[inst];
    let mut arguments = Vec::new();
    for (argument, _) in builder.arguments(inst) {
        let is_narrow = is_bfloat(builder.module, builder.type_of(argument));
        arguments.push(if is_narrow { extend(builder, argument)? } else { argument });
    }
    let result = builder.math(stem, &arguments)?;
    builder.last_mut().flags = flags;
    if matches!(stem, "fabs" | "copysign") {
        // These change the sign alone, even of a signalling NaN.
        let bits = builder.bits(result)?;
        return Some(upper_half(builder, bits, ty));
    }
    round(builder, result, ty)
}

fn extend(builder: &mut Builder, value: Value) -> Option<Value> {
    let ty = builder.type_of(value);
    let words = builder.integers_like(ty, 2 * BITS);
    let floats = builder.module.shaped_like(ty, TypeId::FLOAT);
    let bits = builder.bits(value)?;
    let bits = builder.cast(CastOp::ZExt, bits, words);
    let bits = builder.binary_with(Shl, bits, BITS);
    Some(builder.named_after(value, "wide").cast(CastOp::BitCast, bits, floats))
}

/// Rounds a `float` to the nearest `bfloat`, and a tie to the even one. A NaN becomes quiet.
fn round(builder: &mut Builder, value: Value, ty: TypeId) -> Option<Value> {
    const QUIET_BIT: u32 = 1 << (f32::MANTISSA_DIGITS - 2);
    let bits = builder.bits(value)?;
    let upper = builder.binary_with(LShr, bits, BITS);
    let is_odd = builder.binary_with(And, upper, 1);
    let increment = builder.binary_with(Add, is_odd, (1 << (BITS - 1)) - 1);
    let rounded = builder.binary(Add, bits, increment);
    let quiet = builder.binary_with(Or, bits, QUIET_BIT);
    let is_nan = builder.fcmp(FloatPredicate::Uno, value, value);
    let bits = builder.select(is_nan, quiet, rounded);
    Some(upper_half(builder, bits, ty))
}

fn upper_half(builder: &mut Builder, bits: Value, ty: TypeId) -> Value {
    let halves = builder.integers_like(ty, BITS);
    let upper = builder.binary_with(LShr, bits, BITS);
    let upper = builder.cast(CastOp::Trunc, upper, halves);
    builder.cast(CastOp::BitCast, upper, ty)
}

/// `value` as a `float`, cut towards zero and made odd if that lost anything. Rounding this again
/// gives what rounding `value` itself would.
fn round_to_odd(builder: &mut Builder, value: Value, floats: TypeId) -> Option<Value> {
    let ty = builder.type_of(value);
    if ty == floats {
        return Some(value);
    }
    let nearest = builder.cast(CastOp::FPTrunc, value, floats);
    let restored = builder.cast(CastOp::FPExt, nearest, ty);
    let (before, after) = (builder.math("fabs", &[value])?, builder.math("fabs", &[restored])?);
    let mut bits = builder.bits(nearest)?;
    let words = builder.type_of(bits);
    for (predicate, op) in [(FloatPredicate::Ogt, Sub), (FloatPredicate::One, Or)] {
        let holds = builder.fcmp(predicate, after, before);
        let one = builder.cast(CastOp::ZExt, holds, words);
        bits = builder.binary(op, bits, one);
    }
    Some(builder.cast(CastOp::BitCast, bits, floats))
}

/// As [`round_to_odd`] for an integer: it keeps so few digits that a `float` holds it exactly.
fn shorten(builder: &mut Builder, value: Value, is_signed: bool) -> Option<Value> {
    let ty = builder.type_of(value);
    let width = builder.lane_width(ty)?;
    if width <= f32::MANTISSA_DIGITS {
        return Some(value);
    }
    // The leading ones of a negative number count as the leading zeros of a positive one do.
    let mut digits = value;
    if is_signed {
        let sign = builder.binary_with(AShr, value, width - 1);
        digits = builder.binary(Xor, value, sign);
    }
    let excess = builder.binary_with(LShr, digits, BITS);
    let no = builder.int(TypeId::I1, 0);
    let zeros = builder.math("ctlz", &[excess, no])?;
    let [all, one] = [width, 1].map(|number| builder.integer(ty, number));
    let dropped = builder.binary(Sub, all, zeros);
    let last_kept = builder.binary(Shl, one, dropped);
    let mask = builder.binary(Sub, last_kept, one);
    let rest = builder.binary(And, value, mask);
    let kept = builder.binary(Sub, value, rest);
    let odd = builder.binary(Or, kept, last_kept);
    let is_exact = builder.icmp_with(IntPredicate::Eq, rest, 0);
    Some(builder.select(is_exact, value, odd))
}
