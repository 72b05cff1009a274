//! The intrinsics that move lanes. On vectors of fixed length, `shufflevector` can do the same.

use super::operation::Operation;
use crate::grammar::{BinaryOp, IntPredicate};
use crate::ir::{Type, TypeId, Value};
use crate::retarget::intrinsics::builder::Builder;

pub fn steps(builder: &mut Builder, call: Operation) -> Option<Value> {
    let length = builder.lanes_to_write(call.ty)?;
    let element = builder.module.scalar_type(call.ty);
    Some(numbers(builder, element, 0..length))
}

/// The lanes for which the base plus the index, without wrapping, is below the end.
pub fn active_lanes(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [base, end] = call.values()?;
    let length = builder.lanes_to_write(call.ty)?;
    let room = builder.binary(BinaryOp::Sub, end, base);
    let is_past = builder.icmp(IntPredicate::Ugt, base, end);
    let zero = builder.integer(builder.type_of(room), 0);
    let room = builder.select(is_past, zero, room);

    let width = builder.lane_width(builder.type_of(room))?.max(u32::BITS);
    let element = builder.module.intern(Type::Int(width));
    let room = builder.zext_or_trunc(room, element);
    let indices = numbers(builder, element, 0..length);
    let first = builder.int(TypeId::I32, 0);
    let rooms = builder.insert_element(indices, room, first);
    let rooms = pick(builder, rooms, (0..length).map(|_| 0));
    Some(builder.icmp(IntPredicate::Ult, indices, rooms))
}

pub fn reverse(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector] = call.values()?;
    let length = builder.lanes_to_write(call.ty)?;
    Some(pick(builder, vector, (0..length).rev()))
}

pub fn extract(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector, start] = call.values()?;
    let lanes = range_within(builder, builder.type_of(vector), call.ty, start)?;
    Some(pick(builder, vector, lanes))
}

pub fn insert(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector, part, start] = call.values()?;
    let lanes = range_within(builder, call.ty, builder.type_of(part), start)?;
    overlay(builder, vector, part, |lane| lanes.contains(&lane).then(|| lane - lanes.start))
}

/// A window on two vectors that lie end to end.
pub fn splice(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [left, right, offset] = call.values()?;
    let length = builder.lanes_to_write(call.ty)?;
    let offset = builder.module.signed_value(offset)?;
    let from_the_end = offset < 0 || call.stem.ends_with(".right");
    let offset = u32::try_from(offset.abs()).ok().filter(|&offset| offset <= length)?;
    let start = if from_the_end { length - offset } else { offset };
    let mask = numbers(builder, TypeId::I32, start..start + length);
    Some(builder.shuffle_vector(left, right, mask))
}

pub fn interleave(builder: &mut Builder, call: Operation) -> Option<Value> {
    let count = call.arguments.len() as u32;
    let mut result = builder.undef(call.ty);
    for (turn, &part) in (0..).zip(call.arguments) {
        result = overlay(builder, result, part, |it| (it % count == turn).then_some(it / count))?;
    }
    Some(result)
}

pub fn deinterleave(builder: &mut Builder, call: Operation) -> Option<Value> {
    let [vector] = call.values()?;
    let count = builder.module.struct_fields(call.ty)?.0.len();
    let length = builder.lanes_to_write(builder.type_of(vector))?;
    let part = |turn| pick(builder, vector, (turn..length).step_by(count));
    let parts = Vec::from_iter((0..count as u32).map(part));
    Some(builder.structure(call.ty, &parts))
}

/// The vector of these lanes of `vector`.
pub fn pick(builder: &mut Builder, vector: Value, lanes: impl Iterator<Item = u32>) -> Value {
    let mask = numbers(builder, TypeId::I32, lanes);
    let ty = builder.type_of(vector);
    let nothing = builder.undef(ty);
    builder.shuffle_vector(vector, nothing, mask)
}

/// `vector`, with the lane of `part` that `source` names wherever it names one.
fn overlay(
    builder: &mut Builder,
    vector: Value,
    part: Value,
    source: impl Fn(u32) -> Option<u32>,
) -> Option<Value> {
    let length = builder.lanes_to_write(builder.type_of(vector))?;
    let spread = pick(builder, part, (0..length).map(|lane| source(lane).unwrap_or(0)));
    let lanes = (0..length).map(|lane| if source(lane).is_some() { length + lane } else { lane });
    let mask = numbers(builder, TypeId::I32, lanes);
    Some(builder.shuffle_vector(vector, spread, mask))
}

/// The lanes of a vector of type `whole` that one of type `part` takes up from `start` on.
fn range_within(
    builder: &mut Builder,
    whole: TypeId,
    part: TypeId,
    start: Value,
) -> Option<std::ops::Range<u32>> {
    let Type::Vector { length, scalable: false, .. } = builder.module[whole] else { return None };
    let start = u32::try_from(builder.module.unsigned_value(start)?).ok()?;
    let end = start.checked_add(builder.lanes_to_write(part)?)?;
    (end <= length).then_some(start..end)
}

/// A constant vector of integers of the type `element`.
fn numbers(builder: &mut Builder, element: TypeId, values: impl Iterator<Item = u32>) -> Value {
    let lanes = Vec::from_iter(values.map(|value| builder.int(element, value.into())));
    let ty = Type::Vector { element, length: lanes.len() as u32, scalable: false };
    let ty = builder.module.intern(ty);
    builder.module.aggregate(ty, &lanes)
}
