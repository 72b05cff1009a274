//! The intrinsics that combine the lanes of a vector of fixed length.

use super::operation::Operation;
use super::{floats, integers, shuffles};
use crate::grammar::{BinaryOp, Flag, IntPredicate};
use crate::ir::{Type, Value};
use crate::retarget::intrinsics::builder::Builder;

/// Combines the lanes in order, which is right also for a reduction that may reorder them.
pub fn reduce(builder: &mut Builder, call: Operation) -> Option<Value> {
    let name = call.stem.rsplit('.').next()?;
    let (&vector, start) = call.arguments.split_last()?;
    let ty = builder.type_of(vector);
    if builder.module.scalar_type(ty) != call.ty {
        return None;
    }
    if let Type::Vector { scalable: true, .. } = builder.module[ty] {
        return with_experimental_name(builder, name, call);
    }
    // The first experimental sums and products ignored their start value if they were `fast`.
    let is_first_form = call.stem.starts_with("experimental.vector.reduce.f");
    let ignores_start = is_first_form && call.flags.contains(Flag::Fast);
    let mut result = if ignores_start { None } else { start.first().copied() };
    for index in 0..builder.lanes_to_write(ty)? {
        let lane = builder.lane(vector, index);
        result = Some(match result {
            Some(so_far) => {
                combine(builder, name, Operation { arguments: &[so_far, lane], ..call })?
            }
            None => lane,
        });
    }
    result
}

fn with_experimental_name(builder: &mut Builder, name: &str, call: Operation) -> Option<Value> {
    let version = if call.arguments.len() > 1 { "v2." } else { "" };
    let stem = format!("experimental.vector.reduce.{version}{name}");
    let result = builder.intrinsic(&stem, call.ty, call.arguments)?;
    builder.last_mut().flags = call.flags;
    Some(result)
}

/// One step of the reduction of this name.
fn combine(builder: &mut Builder, name: &str, step: Operation) -> Option<Value> {
    let [left, right] = step.values()?;
    let result = match name {
        "fadd" => builder.binary(BinaryOp::FAdd, left, right),
        "fmul" => builder.binary(BinaryOp::FMul, left, right),
        "fmin" => builder.math("minnum", step.arguments)?,
        "fmax" => builder.math("maxnum", step.arguments)?,
        "fminimum" | "fmaximum" => {
            let stem = name.strip_prefix('f')?;
            if !builder.must_expand(stem, step.ty)
                && let Some(result) = builder.math(stem, step.arguments)
            {
                result
            } else {
                return floats::extreme(builder, Operation { stem, ..step });
            }
        }
        _ => return integers::combine(builder, name, left, right),
    };
    builder.last_mut().flags = step.flags;
    Some(result)
}

/// Adds the long vector to the short one, piece by piece.
pub fn partial_sum(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [mut sum, addends] = call.values()?;
    let length = builder.lanes_to_write(call.ty)?;
    let all = builder.lanes_to_write(builder.type_of(addends))?;
    for piece in 0..all / length {
        let piece = shuffles::pick(builder, addends, (0..length).map(|it| piece * length + it));
        sum = builder.binary(BinaryOp::Add, sum, piece);
    }
    Some(sum)
}

/// The index of the first lane that is not zero, or else the length.
pub fn first_active_lane(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector, _] = call.values()?;
    builder.lane_width(builder.type_of(vector))?;
    let length = builder.lanes_to_write(builder.type_of(vector))?;
    let mut result = builder.integer(call.ty, length);
    for index in (0..length).rev() {
        let lane = builder.lane(vector, index);
        let is_active = builder.icmp_with(IntPredicate::Ne, lane, 0);
        let index = builder.integer(call.ty, index);
        result = builder.select(is_active, index, result);
    }
    Some(result)
}

pub fn last_active_element(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector, mask, mut result] = call.values()?;
    for index in 0..builder.lanes_to_write(builder.type_of(vector))? {
        let [element, is_active] = [vector, mask].map(|it| builder.lane(it, index));
        result = builder.select(is_active, element, result);
    }
    Some(result)
}
