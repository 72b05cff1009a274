//! Operations that NVVM has only for single numbers.

use crate::ir::{Type, TypeId, Value};
use crate::retarget::intrinsics::Builder;

/// The value of type `ty` whose lanes `compute` makes of those of the `arguments`. An argument
/// that is not a vector serves every lane.
pub fn by_lane(
    builder: &mut Builder,
    ty: TypeId,
    arguments: &[Value],
    compute: &dyn Fn(&mut Builder, &[Value]) -> Option<Value>,
) -> Option<Value> {
    if builder.module.scalar_type(ty) == ty {
        return compute(builder, arguments);
    }
    let mut vector = builder.undef(ty);
    for index in 0..builder.lanes_to_write(ty)? {
        let mut lanes = arguments.to_vec();
        for lane in &mut lanes {
            if let Type::Vector { .. } = builder.module[builder.type_of(*lane)] {
                *lane = builder.lane(*lane, index);
            }
        }
        let lane = compute(builder, &lanes)?;
        let index = builder.int(TypeId::I32, index.into());
        vector = builder.insert_element(vector, lane, index);
    }
    Some(vector)
}
