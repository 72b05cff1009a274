//! Seeing through the operations that leave an address as it is.

use crate::grammar::CastOp;
use crate::ir::{Body, ConstantKind, Module, Op, Value, View};

/// The operation and the operands of `value`, if it is an instruction or a constant expression.
pub(crate) fn computation<'a>(
    module: &'a Module,
    body: &'a Body,
    value: Value,
) -> Option<(Op, &'a [Value])> {
    match (value, module.constant_kind(value)) {
        (Value::Inst(inst), _) => Some((body[inst].op, body.operands(inst))),
        (_, Some(ConstantKind::Expr(expr))) => Some((expr.op, &module[expr.operands])),
        _ => None,
    }
}

/// The pointer that `value` is a copy of, through `bitcast`s, `addrspacecast`s and all-zero
/// `getelementptr`s, be they instructions of `body` or constants.
pub fn strip_pointer_casts(module: &Module, body: &Body, mut value: Value) -> Value {
    // In unreachable code, casts may form a cycle.
    for _ in 0..body.id_bounds().0 {
        match value.as_inst().and_then(|inst| copied_pointer(module, body.view(inst))) {
            Some(source) => value = source,
            None => break,
        }
    }
    strip_constant_casts(module, value)
}

/// As [`strip_pointer_casts`], but through constant expressions alone.
pub fn strip_constant_casts(module: &Module, mut value: Value) -> Value {
    while let Some(ConstantKind::Expr(expr)) = module.constant_kind(value)
        && let Some(source) = copied_pointer(module, View::new(expr.op, &module[expr.operands]))
    {
        value = source;
    }
    value
}

/// Whether `op`, given a pointer as its first operand, yields the address of the same byte.
pub(crate) fn is_pointer_copy(module: &Module, op: Op, operands: &[Value]) -> bool {
    copied_pointer(module, View::new(op, operands)).is_some()
}

fn copied_pointer(module: &Module, view: View) -> Option<Value> {
    let is_zero = |&index: &Value| module.signed_value(index) == Some(0);
    match view {
        View::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value } => Some(value),
        View::GetElementPtr { base, indices, .. } if indices.iter().all(is_zero) => Some(base),
        _ => None,
    }
}
