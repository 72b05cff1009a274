//! The floating-point intrinsics that NVVM lacks.

use num_bigint::BigInt;

use super::refusals::refusal;
use crate::edit::{declare_function, rewrite_insts};
use crate::grammar::{BinaryOp, CastOp, FloatPredicate, FloatType};
use crate::ir::{Module, Op, TypeId, Value};
use crate::retarget::intrinsics::{Builder, Context, Expansion, Operation, by_lane};
use crate::retarget::target::Target;

pub fn find(stem: &str) -> Option<Expansion> {
    Some(match stem {
        "fabs" | "copysign" => with_sign,
        "canonicalize" => quieten,
        "ceil" | "floor" | "trunc" | "rint" | "nearbyint" | "roundeven" => round,
        "acos" | "asin" | "atan" | "atan2" | "cos" | "cosh" | "exp" | "exp10" | "exp2" | "log"
        | "log10" | "log2" | "pow" | "powi" | "round" | "sin" | "sinh" | "tan" | "tanh" => {
            libdevice
        }
        _ => return None,
    })
}

/// libNVVM computes `frem` from the rounded quotient, which is wrong once that is large.
pub fn lower_remainders(module: &mut Module, target: &mut Target) {
    let context = &mut Context::new(module, target);
    rewrite_insts(
        module,
        |_, body, inst| body[inst].op == Op::Binary(BinaryOp::FRem),
        |cursor, inst| {
            let (old, arguments) = (cursor.body[inst], cursor.body.operands(inst).to_vec());
            let call =
                Operation { stem: "fmod", arguments: &arguments, ty: old.ty, flags: old.flags };
            match libdevice(&mut Builder { cursor, target, context }, call) {
                Some(remainder) => cursor.replace(inst, remainder),
                None => {
                    target.findings.push(refusal(cursor.module.span(old.location), "this `frem`"))
                }
            }
        },
    );
}

/// These change only the sign bit, even of a NaN, which the instructions of PTX do not promise.
fn with_sign(builder: &mut Builder, call: Operation) -> Option<Value> {
    let sign_bit = BigInt::from(1) << (builder.lane_format(call.ty)?.bits() - 1);
    let bits = builder.bits(*call.arguments.first()?)?;
    let mut result = builder.binary_with(BinaryOp::And, bits, &sign_bit - 1);
    if let Some(&signed) = call.arguments.get(1) {
        let bits = builder.bits(signed)?;
        let sign = builder.binary_with(BinaryOp::And, bits, sign_bit);
        result = builder.binary(BinaryOp::Or, result, sign);
    }
    Some(builder.cast(CastOp::BitCast, result, call.ty))
}

/// A signalling NaN is the only encoding that is not canonical.
fn quieten(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [value] = call.values()?;
    let is_nan = builder.fcmp(FloatPredicate::Uno, value, value);
    let quiet = builder.real(call.ty, f64::NAN);
    Some(builder.select(is_nan, quiet, value))
}

fn round(builder: &mut Builder, call: Operation) -> Option<Value> {
    // Unlike `llvm.round`, NVVM's `round` takes a tie to the even number.
    let name = if matches!(call.stem, "ceil" | "floor" | "trunc") { call.stem } else { "round" };
    in_float_or_double(builder, call, |builder, ty, arguments| {
        let suffix = if ty == TypeId::FLOAT { 'f' } else { 'd' };
        builder.intrinsic(&format!("nvvm.{name}.{suffix}"), ty, arguments)
    })
}

fn libdevice(builder: &mut Builder, call: Operation) -> Option<Value> {
    in_float_or_double(builder, call, |builder, ty, arguments| {
        let name = format!("__nv_{}{}", call.stem, if ty == TypeId::FLOAT { "f" } else { "" });
        let mut arguments = arguments.to_vec();
        if call.stem == "powi" {
            let exponent = arguments.last_mut()?;
            builder.lane_width(builder.type_of(*exponent)).filter(|&width| width <= u32::BITS)?;
            *exponent = builder.sext_or_trunc(*exponent, TypeId::I32);
        }
        let ty = builder.type_of_call(ty, &arguments);
        let function = declare_function(builder.module, name, ty).ok()?;
        // A module may define the function itself, and by this very intrinsic.
        (function != builder.function()).then(|| builder.call(function, &arguments))
    })
}

/// Has `compute` make each lane of the result, in the type that it is given.
fn in_float_or_double(
    builder: &mut Builder,
    call: Operation,
    compute: impl Fn(&mut Builder, TypeId, &[Value]) -> Option<Value>,
) -> Option<Value> {
    let wide = match builder.lane_format(call.ty)? {
        FloatType::Half | FloatType::Bfloat | FloatType::Float => TypeId::FLOAT,
        FloatType::Double => TypeId::DOUBLE,
        _ => return None,
    };
    let narrow = builder.module.scalar_type(call.ty);
    by_lane(builder, call.ty, call.arguments, &|builder, arguments| {
        let mut arguments = arguments.to_vec();
        for argument in &mut arguments {
            if builder.type_of(*argument) == narrow {
                *argument = builder.cast(CastOp::FPExt, *argument, wide);
            }
        }
        let result = compute(builder, wide, &arguments)?;
        Some(builder.cast(CastOp::FPTrunc, result, narrow))
    })
}
