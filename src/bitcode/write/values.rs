//! The numbers of globals and constants. A function's constants get theirs for its own block only.

use super::types::Types;
use crate::grammar::FloatType;
use crate::ir::{
    Constant, ConstantId, ConstantKind, Global, GlobalId, IdMap, List, Module, Type, Value,
};

/// The number of a constant that is not in the table.
const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Values {
    globals: IdMap<Global, u32>,
    constants: IdMap<Constant, u32>,
}

/// The constants that one block of constants is to hold.
#[derive(Default)]
pub(super) struct Pending {
    /// Those without operands, which may stand in any order. In the end, this has all.
    pub order: Vec<ConstantId>,
    /// The others, each after its operands.
    compound: Vec<ConstantId>,
}

impl Values {
    pub fn new(globals: &[GlobalId]) -> Self {
        let mut values = Self { globals: IdMap::default(), constants: IdMap::filled(ABSENT) };
        for (number, &global) in (0..).zip(globals) {
            values.globals[global] = number;
        }
        values
    }

    /// The number of a global or a constant.
    #[inline(always)]
    pub fn number(&self, value: Value) -> u32 {
        match value {
            Value::Constant(constant) => self.constants[constant],
            Value::Global(global) => self.globals[global],
            _ => ABSENT,
        }
    }

    #[inline(always)]
    pub fn has(&self, constant: ConstantId) -> bool {
        self.constants[constant] != ABSENT
    }

    /// Adds `value` and its operands to `pending`, unless they have numbers or need none.
    #[inline(always)]
    pub fn add(&mut self, module: &Module, value: Value, pending: &mut Pending) {
        if let Value::Constant(constant) = value
            && !self.has(constant)
        {
            self.add_new(module, constant, pending);
        }
    }

    /// Gives the pending constants the numbers from `first` on, and returns the next number.
    pub fn settle(
        &mut self,
        module: &Module,
        types: &Types,
        pending: &mut Pending,
        first: u32,
    ) -> u32 {
        // A record says when the type changes, so those of one type go together.
        pending.order.sort_by_key(|&constant| types.number(module[constant].ty));
        pending.order.append(&mut pending.compound);
        for (number, &constant) in (first..).zip(&pending.order) {
            self.constants[constant] = number;
        }
        first + pending.order.len() as u32
    }

    /// Takes the numbers of settled constants back.
    pub fn forget(&mut self, pending: &mut Pending) {
        for constant in pending.order.drain(..) {
            self.constants[constant] = ABSENT;
        }
    }

    fn add_new(&mut self, module: &Module, constant: ConstantId, pending: &mut Pending) {
        // Any number will do until the constants are settled.
        self.constants[constant] = 0;
        if has_operands(module, constant) {
            for operand in module.constant_operands(constant) {
                self.add(module, operand, pending);
            }
            pending.compound.push(constant);
        } else {
            pending.order.push(constant);
        }
    }
}

/// Whether the record of `constant` names other values.
pub(super) fn has_operands(module: &Module, constant: ConstantId) -> bool {
    match module[constant].kind {
        ConstantKind::Aggregate(elements) => !is_data(module, constant, elements),
        ConstantKind::Expr(_) | ConstantKind::PtrAuth(_) => true,
        _ => false,
    }
}

/// Whether an aggregate is an array or a vector of plain numbers, which its record holds as bits.
pub(super) fn is_data(module: &Module, constant: ConstantId, elements: List<Value>) -> bool {
    use FloatType::{Bfloat, Double, Float, Half};
    let (Type::Array { element, .. } | Type::Vector { element, .. }) = module[module[constant].ty]
    else {
        return false;
    };
    let is_number = |&element: &Value| {
        matches!(
            module.constant_kind(element),
            Some(ConstantKind::Int(_) | ConstantKind::Float { .. } | ConstantKind::Zero)
        )
    };
    matches!(
        module[element],
        Type::Int(8 | 16 | 32 | 64) | Type::Float(Half | Bfloat | Float | Double)
    ) && module[elements].iter().all(is_number)
}
