//! Constants. Each is checked once, and a fault is reported wherever the constant is used.

use super::Verifier;
use super::report::Check;
use crate::ir::{Constant, ConstantKind, Value};

impl Verifier<'_> {
    /// Fails unless `value` is a constant or a global of this module.
    #[inline]
    pub(super) fn constant_exists(&self, value: Value) -> Check {
        let module = self.module;
        let (index, bound) = match value {
            Value::Global(global) => (global.index(), module.global_id_bound()),
            Value::Constant(constant) => (constant.index(), module.interned::<Constant>().len()),
            _ => return Err(fault!("a local value stands where only a constant may")),
        };
        ensure!(index < bound, "an operand belongs to another module");
        if let Value::Global(global) = value {
            ensure!(
                module.has_global(global),
                at = module.global_text(global),
                "{} is used, but has been removed",
                self.global(global)
            );
        }
        Ok(())
    }

    /// Whether `value` is an integer, or an expression that LLVM may fold into one.
    pub(super) fn is_int_constant(&self, value: Value) -> bool {
        let Value::Constant(constant) = value else {
            return false;
        };
        match self.module[constant].kind {
            ConstantKind::Int(_) | ConstantKind::WideInt(_) => true,
            ConstantKind::Zero => self.is_int(self.module[constant].ty),
            ConstantKind::Expr(expr) => {
                let mut operands = self.module[expr.operands].iter();
                self.is_int(self.module[constant].ty)
                    && operands.all(|operand| operand.as_global().is_none())
            }
            _ => false,
        }
    }

    /// Whether LLVM may read two values of one type as the same, however they are spelled.
    pub(super) fn may_equal(&self, left: Value, right: Value) -> bool {
        use ConstantKind::{Aggregate, Bytes, Expr, Float, Int, Splat, Zero};
        let kinds = [left, right].map(|value| self.module.constant_kind(value));
        match kinds {
            _ if left == right => true,
            _ if !left.is_constant() || !right.is_constant() => false,
            [Some(Float { bits, .. }), Some(Float { bits: other, .. })] => bits == other,
            [Some(Zero), Some(Int(number))] | [Some(Int(number)), Some(Zero)] => number == 0,
            _ => (kinds.iter().flatten())
                .any(|kind| matches!(kind, Aggregate(_) | Bytes(_) | Expr(_) | Splat(_) | Zero)),
        }
    }
}
