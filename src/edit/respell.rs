//! One spelling for each constant, so that equal constants have equal ids.

use crate::grammar::FloatType;
use crate::ir::{Constant, ConstantKind, GlobalId, Module, Type, TypeId, Value};

/// Spells constants as `llvm-dis` would, but folds no expression.
pub(crate) struct Respelling<F> {
    /// Whether a vector of equal lanes becomes a `splat`, as in the releases that have the word.
    pub splats: bool,
    /// What stands for each global.
    pub global: F,
}

impl<F: Fn(GlobalId) -> GlobalId> Respelling<F> {
    pub fn of(&self, module: &mut Module, value: Value) -> Value {
        let Value::Constant(constant) = value else {
            return value.as_global().map_or(value, |global| (self.global)(global).into());
        };
        let mut operands: Vec<_> = module.constant_operands(constant).collect();
        for operand in &mut operands {
            *operand = self.of(module, *operand);
        }
        let Constant { ty, kind } = module[constant];
        let kind = match kind {
            ConstantKind::Zero => ConstantKind::zero_of(module[ty]),
            ConstantKind::Float { bits, .. } => float(module[ty], bits),
            ConstantKind::Bytes(bytes) if module[bytes].iter().all(|&byte| byte == 0) => {
                ConstantKind::Zero
            }
            ConstantKind::Aggregate(_) | ConstantKind::Splat(_) => {
                self.aggregate(module, ty, &operands)
            }
            _ => return module.with_operands(constant, &operands),
        };
        module.constant(ty, kind)
    }

    /// `elements` are all there are, or the one lane of a `splat`.
    fn aggregate(&self, module: &mut Module, ty: TypeId, elements: &[Value]) -> ConstantKind {
        let all = |kind: &dyn Fn(Type) -> ConstantKind| {
            elements.iter().all(|element| {
                element
                    .as_constant()
                    .is_some_and(|element| module[element].kind == kind(module[module[element].ty]))
            })
        };
        if all(&ConstantKind::zero_of) {
            return ConstantKind::Zero;
        }
        if let Some(kind) =
            [ConstantKind::Undef, ConstantKind::Poison].into_iter().find(|&kind| all(&|_| kind))
        {
            return kind;
        }
        let bytes = || {
            elements
                .iter()
                .map(|&byte| Some(module.signed_value(byte)? as u8))
                .collect::<Option<Vec<_>>>()
        };
        match module[ty] {
            Type::Array { element, .. }
                if element == TypeId::I8
                    && let Some(bytes) = bytes() =>
            {
                ConstantKind::Bytes(module.symbol(bytes))
            }
            Type::Vector { .. }
                if self.splats && elements.iter().all(|&lane| lane == elements[0]) =>
            {
                ConstantKind::Splat(elements[0])
            }
            _ => ConstantKind::Aggregate(module.list(elements)),
        }
    }
}

/// In decimal if seven digits bring the value back.
fn float(ty: Type, bits: u64) -> ConstantKind {
    let value = f64::from_bits(bits);
    let has_decimals =
        matches!(ty, Type::Float(FloatType::Float | FloatType::Double)) && value.is_finite();
    ConstantKind::Float {
        bits,
        decimal: has_decimals && format!("{value:.6e}").parse() == Ok(value),
    }
}
