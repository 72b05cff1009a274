//! The mathematical functions that were calls of the C library before they were intrinsics.

use super::operation::Operation;
use crate::analysis::Funclets;
use crate::edit::declare_function;
use crate::grammar::{AttributeKind, CastOp, FloatType};
use crate::ir::{InstId, Type, Value};
use crate::retarget::intrinsics::builder::{Builder, by_lane};

/// Calls the function that has the intrinsic's name, for each lane.
pub fn call(builder: &mut Builder, call: Operation) -> Option<Value> {
    let format = builder.lane_format(call.ty)?;
    let (computed_as, suffix) = library_format(builder, format)?;
    let computed_as = builder.module.intern(Type::Float(computed_as));
    let ty =
        builder.module.function_type(computed_as, &vec![computed_as; call.arguments.len()], false);
    let function = match declare_function(builder.module, format!("{}{suffix}", call.stem), ty) {
        Ok(function) => function,
        // The back end's own call would reach this function too.
        Err(other) if builder.module[other].function().is_some() => other,
        Err(_) => return None,
    };
    let element = builder.module.scalar_type(call.ty);
    by_lane(builder, call.ty, call.arguments, &|builder, lanes| {
        let mut arguments = lanes.to_vec();
        for argument in &mut arguments {
            *argument = builder.cast(CastOp::FPExt, *argument, computed_as);
        }
        let ty = builder.type_of_call(computed_as, &arguments);
        let result = builder.call_as(ty, function.into(), &arguments);
        builder.last_mut().flags = call.flags;
        describe(builder, result.as_inst()?);
        Some(builder.cast(CastOp::FPTrunc, result, element))
    })
}

/// `exp10` is not standard C.
pub fn power_of_ten(builder: &mut Builder, operation: Operation) -> Option<Value> {
    if builder.context.toolchain.has_gnu_extensions() {
        return call(builder, operation);
    }
    let [exponent] = operation.values()?;
    let ten = builder.real(operation.ty, 10.0);
    call(builder, Operation { stem: "pow", arguments: &[ten, exponent], ..operation })
}

pub fn sine_and_cosine(builder: &mut Builder, both: Operation) -> Option<Value> {
    let [angle] = both.values()?;
    let ty = builder.type_of(angle);
    let mut results = Vec::new();
    for stem in ["sin", "cos"] {
        // For an `fp128`, old back ends would call the function for `long double`.
        if builder.lane_format(ty) == Some(FloatType::Fp128) {
            results.push(call(builder, Operation { stem, ty, ..both })?);
        } else {
            results.push(builder.math(stem, &[angle])?);
            builder.last_mut().flags = both.flags;
        }
    }
    Some(builder.structure(both.ty, &results))
}

/// The narrowest format that holds `format` and that the library has functions for, with their suffix.
fn library_format(builder: &Builder, format: FloatType) -> Option<(FloatType, &'static str)> {
    let candidates: &[FloatType] = match format {
        FloatType::Half | FloatType::Bfloat | FloatType::Float => {
            &[FloatType::Float, FloatType::Double]
        }
        _ => &[format],
    };
    let toolchain = &builder.context.toolchain;
    candidates.iter().find_map(|&format| Some((format, toolchain.library_suffix(format)?)))
}

/// Gives a new call what the intrinsic had without saying so: no effects, and leave to stand in a
/// funclet. The back end takes any other call there for unreachable unless it names the funclet.
fn describe(builder: &mut Builder, call: InstId) {
    let attributes = [AttributeKind::Nounwind.into(), AttributeKind::Readnone.into()];
    let attributes = builder.module.list(&attributes);
    builder.change_call(call, |call| call.attributes = attributes);

    let Builder { cursor, context, .. } = builder;
    let funclets = context.funclets.entry(cursor.function());
    if let Some(pad) =
        funclets.or_insert_with(|| Funclets::new(&cursor.body)).pad_of(cursor.block())
    {
        cursor.join_funclet(call, pad);
    }
}
