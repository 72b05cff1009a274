//! `bfloat`, for the releases that lack it and for the back ends that cannot compile it.
//!
//! First each operation computes in `float`, and rounds its result. If the target cannot even move
//! a `bfloat`, the type then becomes `i16`, which lies in memory in the same way.

mod arithmetic;
mod storage;

pub use arithmetic::is_arithmetic;
pub use storage::store_as_integer;

use super::builder::Context;
use crate::analysis::mentioned_type;
use crate::grammar::FloatType;
use crate::ir::{Module, Type};
use crate::retarget::target::Target;

pub fn lower(module: &mut Module, target: &mut Target, context: &mut Context) {
    let is_bfloat = |ty| module[ty] == Type::Float(FloatType::Bfloat);
    if !context.lowers_bfloat || mentioned_type(module, is_bfloat).is_none() {
        return;
    }
    arithmetic::compute_in_float(module, target, context);
    if target.lacks(FloatType::Bfloat.releases())
        || context.toolchain.has_bfloat_gap(module, "storage")
    {
        storage::store_as_integer(module, target);
    }
}
