//! The value of an instruction, if that is a constant or a value that the function has already.

use rustc_apfloat::Float;

use crate::analysis::fold::{constant_step, read_constant};
use crate::analysis::{Folder, TypeLayouts, computation, fixed_value};
use crate::edit::Cursor;
use crate::grammar::{AttributeKind, BinaryOp, CastOp, Flag, FloatType, IntPredicate};
use crate::ir::float_literal::by_format;
use crate::ir::{ConstantKind, InstId, List, Module, Op, TypeId, Value, View};

/// How many instructions are looked through to find an address or a member.
const LONGEST_CHAIN: usize = 64;

pub struct Simplifier<'c> {
    layouts: &'c mut TypeLayouts,
    semantic_interposition: bool,
    folder: Folder,
    is_strict: bool,
}

impl<'c> Simplifier<'c> {
    pub fn new(
        cursor: &Cursor,
        layouts: &'c mut TypeLayouts,
        semantic_interposition: bool,
    ) -> Self {
        let attributes = cursor.module[cursor.function()].attributes;
        let is_strict = cursor.module.has_attribute(attributes, AttributeKind::Strictfp);
        Self { layouts, semantic_interposition, folder: Folder::new(), is_strict }
    }

    /// `inst` must be reachable, so that nothing that it is computed from uses it in turn.
    pub fn simplify(&mut self, cursor: &mut Cursor, inst: InstId) -> Option<Value> {
        let ty = cursor.body[inst].ty;
        if let Some(constant) = self.fold(cursor, inst) {
            return Some(constant);
        }
        let value = match cursor.body.view(inst) {
            View::Load { address } => self.load(cursor, inst, address),
            View::Binary { op, left, right } => binary(cursor.module, ty, op, left, right),
            View::Cast { op, value } => cast(cursor, ty, op, value),
            View::ICmp { predicate, left, right } => comparison(cursor, predicate, left, right),
            View::Select { then, otherwise, .. } if then == otherwise => Some(then),
            View::Select { condition, then, otherwise } => {
                Some(if cursor.module.signed_value(condition)? != 0 { then } else { otherwise })
            }
            View::Freeze { value } => cursor.module.signed_value(value).and(Some(value)),
            View::GetElementPtr { base, indices, .. } => {
                indices.iter().all(|&it| cursor.module.signed_value(it) == Some(0)).then_some(base)
            }
            View::ExtractValue { aggregate, indices } => {
                inserted_member(cursor, aggregate, indices)
            }
            View::ExtractElement { vector, index } => inserted_lane(cursor, vector, index),
            _ => None,
        }?;
        (cursor.type_of(value) == ty).then_some(value)
    }

    /// The result of an operation on constants.
    fn fold(&mut self, cursor: &mut Cursor, inst: InstId) -> Option<Value> {
        let module = &mut *cursor.module;
        let data = cursor.body[inst];
        let operands = cursor.body.operands(inst);
        let computes = match data.op {
            Op::FNeg | Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) => true,
            Op::ExtractValue(_) | Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => {
                false
            }
            _ => return None,
        };
        if !operands.iter().all(|operand| operand.is_constant()) {
            return None;
        }
        let result = self.folder.operation(module, data.op, data.ty, operands)?;
        // Old releases have no `poison`.
        let is_poison = |value| module.constant_kind(value) == Some(ConstantKind::Poison);
        let holds_poison = |value| lanes(module, value).any(is_poison);
        if holds_poison(result) && !operands.iter().copied().any(holds_poison) {
            return None;
        }
        let mut numbers = operands.iter().chain([&result]).flat_map(|&value| lanes(module, value));
        if computes && numbers.any(|number| self.depends_on_target(module, number)) {
            return None;
        }
        Some(result)
    }

    /// Whether arithmetic on this floating-point number may differ by the target or its mode.
    fn depends_on_target(&self, module: &Module, number: Value) -> bool {
        let Some(format) = module.float_format(module.constant_type(number)) else { return false };
        let is_unusual = |bits| by_format!(format, F => F::from_bits(bits).is_nan() || F::from_bits(bits).is_denormal());
        self.is_strict
            || matches!(format, FloatType::X86Fp80 | FloatType::Fp128 | FloatType::PpcFp128)
            || module.float_bits(number).is_some_and(is_unusual)
    }

    /// What `load` finds, if `address` is a fixed place in a constant global.
    fn load(&mut self, cursor: &mut Cursor, load: InstId, address: Value) -> Option<Value> {
        let module = &mut *cursor.module;
        let data = cursor.body[load];
        if data.flags.contains(Flag::Volatile) || data.op.access()?.ordering.is_some() {
            return None;
        }
        let body = &cursor.body;
        let source = |&pointer: &Value| match computation(module, body, pointer)? {
            (Op::Cast(_) | Op::GetElementPtr(_), operands) => operands.first().copied(),
            _ => None,
        };
        let chain = std::iter::successors(Some(address), source).take(LONGEST_CHAIN);
        let global = chain.clone().last()?.as_global()?;
        let whole = fixed_value(module, global, self.semantic_interposition)?;
        let mut offset = 0_i128;
        for (op, operands) in chain.filter_map(|pointer| computation(module, body, pointer)) {
            let (_, step) = constant_step(module, self.layouts, View::new(op, operands))?;
            offset = offset.checked_add(step)?;
        }
        read_constant(module, self.layouts, whole, offset.try_into().ok()?, data.ty)
    }
}

/// A constant, and the lanes that it spells out.
fn lanes(module: &Module, value: Value) -> impl Iterator<Item = Value> {
    let parts = value.as_constant().map(|constant| module.constant_operands(constant));
    std::iter::once(value).chain(parts.into_iter().flatten())
}

fn binary(
    module: &mut Module,
    ty: TypeId,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    use BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, Shl, Sub, UDiv, Xor};
    match (op, module.signed_value(left), module.signed_value(right)) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) => Some(left),
        (Mul | UDiv | SDiv, _, Some(1)) | (And, _, Some(-1)) => Some(left),
        (Mul | And, Some(0), _) | (Or, Some(-1), _) => Some(left),
        (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) | (And, Some(-1), _) => Some(right),
        (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => Some(right),
        (And | Or, ..) if left == right => Some(left),
        (Sub | Xor, ..) if left == right => Some(module.zero(ty)),
        _ => None,
    }
}

/// The source of a cast that changes nothing, or that undoes another. The caller compares the types.
fn cast(cursor: &Cursor, ty: TypeId, op: CastOp, value: Value) -> Option<Value> {
    use CastOp::{AddrSpaceCast, BitCast, SExt, Trunc, ZExt};
    if op == BitCast && cursor.type_of(value) == ty {
        return Some(value);
    }
    let (first, source) = cast_of(cursor, value)?;
    match (first, op) {
        (BitCast, BitCast) | (ZExt | SExt, Trunc) => Some(source),
        // A round trip through any other space tells `infer-address-spaces` where a pointer points.
        (AddrSpaceCast, AddrSpaceCast) => {
            (cursor.module.address_space(cursor.type_of(value)) == Some(0)).then_some(source)
        }
        _ => None,
    }
}

fn cast_of(cursor: &Cursor, value: Value) -> Option<(CastOp, Value)> {
    match cursor.body.view(value.as_inst()?) {
        View::Cast { op, value } => Some((op, value)),
        _ => None,
    }
}

fn comparison(
    cursor: &mut Cursor,
    predicate: IntPredicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    use IntPredicate::{Eq, Ne, Sge, Sle, Uge, Ule};
    if left == right {
        let holds = matches!(predicate, Eq | Sge | Sle | Uge | Ule);
        return Some(cursor.int(TypeId::I1, holds.into()));
    }
    match (predicate, cast_of(cursor, left)?, cursor.module.signed_value(right)?) {
        // This has the comparison's type only if it was extended from an `i1`.
        (Ne, (CastOp::ZExt | CastOp::SExt, truth), 0) => Some(truth),
        _ => None,
    }
}

fn inserted_member(cursor: &Cursor, mut whole: Value, wanted: List<u32>) -> Option<Value> {
    for _ in 0..LONGEST_CHAIN {
        let View::InsertValue { aggregate, member, indices } = cursor.body.view(whole.as_inst()?)
        else {
            return None;
        };
        if indices == wanted {
            return Some(member);
        }
        if cursor.module[indices].iter().zip(&cursor.module[wanted]).all(|(a, b)| a == b) {
            return None;
        }
        whole = aggregate;
    }
    None
}

fn inserted_lane(cursor: &Cursor, mut whole: Value, wanted: Value) -> Option<Value> {
    let wanted = cursor.module.unsigned_value(wanted)?;
    for _ in 0..LONGEST_CHAIN {
        let View::InsertElement { vector, element, index } = cursor.body.view(whole.as_inst()?)
        else {
            return None;
        };
        if cursor.module.unsigned_value(index)? == wanted {
            return Some(element);
        }
        whole = vector;
    }
    None
}
