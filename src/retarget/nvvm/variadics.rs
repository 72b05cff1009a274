//! Variadic functions, passed as LLVM's NVPTX back end passes them: the further arguments lie in a
//! buffer, each at its own alignment, and a last parameter points to that.
//!
//! CUDA 12.9 has its own way, in which a `va_list` does not hold the generic address that clang's
//! `va_arg` takes it to hold.

use crate::analysis::TypeLayouts;
use crate::edit::{Cursor, rewrite_insts};
use crate::grammar::{AttributeKind, BinaryOp, CastOp};
use crate::intrinsic::Intrinsic;
use crate::ir::{Align, Attributes, Body, InstId, Module, Op, Type, TypeId, Value, View};
use crate::retarget::target::Target;

/// Lowers `va_arg` and the intrinsics on a `va_list`. The functions have their buffers by then.
pub fn lower_lists(module: &mut Module, target: &mut Target) {
    let stem = |module: &Module, body: &Body, inst: InstId| match body[inst].op {
        Op::VaArg => Some("va_arg"),
        _ => Intrinsic::stem_called_by(module, body, inst),
    };
    let layouts = &mut target.layouts(module);
    let bytes = module.pointer_to(TypeId::I8, 0);
    rewrite_insts(
        module,
        |module, body, inst| stem(module, body, inst).is_some_and(|it| it.starts_with("va_")),
        |cursor, inst| {
            let arguments = Vec::from_iter(cursor.arguments(inst).into_iter().map(|(it, _)| it));
            match (stem(cursor.module, &cursor.body, inst), &arguments[..]) {
                (Some("va_start"), &[list]) => {
                    let Some(buffer) = cursor.body.params().next_back() else { return };
                    cursor.store(buffer.into(), list, None);
                }
                (Some("va_copy"), &[copy, list]) => {
                    let position = cursor.load(bytes, list, None);
                    cursor.store(position, copy, None);
                }
                (Some("va_arg"), _) => {
                    let Some(value) = next_argument(cursor, layouts, inst) else { return };
                    return cursor.replace(inst, value);
                }
                _ => {}
            }
            cursor.remove(inst);
        },
    );
}

fn next_argument(cursor: &mut Cursor, layouts: &mut TypeLayouts, inst: InstId) -> Option<Value> {
    let View::VaArg { list } = cursor.body.view(inst) else { return None };
    let ty = cursor.body[inst].ty;
    let layout = layouts.get(cursor.module, ty)?;
    let size = layout.allocation_size()?.try_into().ok()?;
    let bytes = cursor.module.pointer_to(TypeId::I8, 0);
    let position = cursor.named("position").load(bytes, list, None);
    let address = cursor.cast(CastOp::PtrToInt, position, TypeId::I64);
    let [zero, mask] =
        [0, layout.alignment().bytes() - 1].map(|it| cursor.int(TypeId::I64, it as i64));
    let negated = cursor.binary(BinaryOp::Sub, zero, address);
    let padding = cursor.named("padding").binary(BinaryOp::And, negated, mask);
    let slot = cursor.named("slot").gep(TypeId::I8, position, &[padding]);
    let next = cursor.byte_offset(slot, size);
    cursor.store(next, list, None);
    Some(cursor.load(ty, slot, None))
}

/// A buffer that holds `arguments`.
pub fn pack(
    cursor: &mut Cursor,
    layouts: &mut TypeLayouts,
    arguments: &[(Value, Attributes)],
) -> Option<Value> {
    let mut slots = Vec::new();
    let mut size = 0_u64;
    let mut align = Align::new(1)?;
    for &(mut value, attributes) in arguments {
        if let Some(ty) =
            cursor.module.attribute_type(attributes, AttributeKind::Byval, cursor.type_of(value))
        {
            value = cursor.load(ty, value, Align::new(1));
        }
        let layout = layouts.get(cursor.module, cursor.type_of(value))?;
        let offset = size.checked_next_multiple_of(layout.alignment().bytes())?;
        slots.push((value, offset));
        size = offset.checked_add(layout.allocation_size()?)?;
        align = align.max(layout.alignment());
    }
    let ty = cursor.module.intern(Type::Array { element: TypeId::I8, length: size.max(1) });
    let buffer = cursor.named("arguments").entry_alloca(ty, Some(align));
    let buffer = cursor.byte_pointer(buffer);
    for (value, offset) in slots {
        let slot = cursor.byte_offset(buffer, offset.try_into().ok()?);
        cursor.store(value, slot, None);
    }
    Some(buffer)
}
