//! Intrinsics that older instructions can stand in for, at every width and for vectors.

mod classes;
mod exponents;
mod floats;
mod format;
mod hints;
mod integers;
mod library;
mod operation;
mod reductions;
mod shuffles;

pub use operation::Operation;

use super::builder::Builder;
use crate::ir::{Flags, TypeId, Value};

/// Computes the result of a call, or returns `None` if it cannot.
pub type Expansion = fn(&mut Builder, Operation) -> Option<Value>;

/// Calls the intrinsic `stem` if the target has it, and else computes its result in another way.
pub fn compute(
    builder: &mut Builder,
    stem: &str,
    ty: TypeId,
    arguments: &[Value],
) -> Option<Value> {
    let operation = Operation { stem, arguments, ty, flags: Flags::EMPTY };
    builder.intrinsic(stem, ty, arguments).or_else(|| find(stem)?(builder, operation))
}

pub fn find(stem: &str) -> Option<Expansion> {
    let stem = stem.trim_start_matches("experimental.");
    Some(match stem {
        "abs" => integers::absolute,
        "smin" | "smax" | "umin" | "umax" => integers::extreme,
        "scmp" | "ucmp" => integers::three_way,
        "uadd.sat" => integers::unsigned_saturated_sum,
        "usub.sat" => integers::unsigned_saturated_difference,
        "sadd.sat" | "ssub.sat" => integers::signed_saturated,
        "sshl.sat" | "ushl.sat" => integers::saturated_shift,
        "smul.fix" | "smul.fix.sat" | "umul.fix" | "umul.fix.sat" => integers::fixed_point_product,
        "fshl" | "fshr" => integers::funnel_shift,
        "pdep" | "pext" => integers::parallel_bits,
        "ptrmask" => integers::masked_pointer,

        "minimum" | "maximum" | "minimumnum" | "maximumnum" => floats::extreme,
        "roundeven" => floats::round_to_even,
        "lround" | "llround" | "lrint" | "llrint" => floats::round_to_integer,
        "fptosi.sat" | "fptoui.sat" => floats::saturated_conversion,
        "convert.from.fp16" => floats::from_half_bits,
        "convert.to.fp16" => floats::to_half_bits,
        "modf" => floats::fraction_and_whole,
        "is.fpclass" => classes::test,
        "ldexp" => exponents::scale,
        "frexp" => exponents::split,
        "acos" | "asin" | "atan" | "atan2" | "cosh" | "sinh" | "tan" | "tanh" => library::call,
        "exp10" => library::power_of_ten,
        "sincos" => library::sine_and_cosine,

        "stepvector" => shuffles::steps,
        "get.active.lane.mask" => shuffles::active_lanes,
        "vector.extract" => shuffles::extract,
        "vector.insert" => shuffles::insert,
        "vector.reverse" => shuffles::reverse,
        "vector.splice" | "vector.splice.left" | "vector.splice.right" => shuffles::splice,
        "vector.partial.reduce.add" => reductions::partial_sum,
        "cttz.elts" => reductions::first_active_lane,
        "vector.extract.last.active" => reductions::last_active_element,
        _ if stem.starts_with("vector.interleave") => shuffles::interleave,
        _ if stem.starts_with("vector.deinterleave") => shuffles::deinterleave,
        _ if stem.starts_with("vector.reduce.") => reductions::reduce,

        "expect.with.probability" | "ssa.copy" | "threadlocal.address" => hints::first_operand,
        "allow.runtime.check" | "allow.ubsan.check" | "widenable.condition" => hints::always,
        "is.constant" => hints::is_constant,
        "arithmetic.fence" => hints::fence,
        "launder.invariant.group" | "strip.invariant.group" | "invariant.group.barrier" => {
            hints::group_barrier
        }
        _ => return None,
    })
}
