//! Making a call anew with other types.

use crate::edit::Cursor;
use crate::ir::{Attributes, Comments, InstId, LocalName, TypeId, Value};

/// A call like `old`, of `callee` with the function type `ty`. The caller replaces `old` with it.
pub fn call_like(
    cursor: &mut Cursor,
    old: InstId,
    ty: TypeId,
    callee: Value,
    arguments: &[(Value, Attributes)],
) -> Value {
    let (values, attributes): (Vec<_>, Vec<_>) = arguments.iter().copied().unzip();
    let attributes = cursor.module.list(&attributes);
    let mut inst = cursor.body[old];
    inst.name = LocalName::None;
    inst.comments = Comments::NONE;
    inst.ty = cursor.module.signature(ty).map_or(inst.ty, |(result, ..)| result);
    let callee = cursor.as_pointer_to(callee, ty);
    let new = cursor.insert(inst, &[&[callee], &values[..]].concat());
    cursor.change_call(new, |call| {
        call.ty = ty;
        call.argument_attributes = attributes;
        // The result may be converted, and an argument may point into the caller's frame.
        call.tail = None;
    });
    new.into()
}
