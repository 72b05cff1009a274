//! `freeze`, for releases that lack it.
//!
//! Its result is one fixed value, however undefined its operand. So unless the operand is known to
//! be defined, it passes through something that the optimiser cannot see into. Empty inline assembly
//! costs no instruction, but needs a register class. A `volatile` load does for all else.

use super::hints::excludes_poison;
use crate::analysis::DataLayout;
use crate::edit::{Cursor, find_insts};
use crate::grammar::{AttributeKind, BinaryOp, CastOp, Flag, FloatType};
use crate::ir::{
    Body, ConstantKind, HashMap, InlineAsm, InstId, Module, Op, Type, TypeId, Value, View,
};
use crate::retarget::target::{Consumer, Target};
use crate::triple::{Family, Triple};

/// How many instructions deep the search for a source of undefined values goes.
const SEARCH_DEPTH: u32 = 5;

/// The longest vector that a GPU freezes lane by lane. Its stack is far slower than its registers.
const MOST_LANES: u32 = 16;

pub fn replace_freeze(module: &mut Module, target: &mut Target) {
    let registers = Registers::of(module, target);
    for (function, freezes) in find_insts(module, |_, body, inst| body[inst].op == Op::Freeze) {
        let body = module.body(function);
        let needs_barrier = |&freeze: &InstId| {
            target.consumer != Consumer::Translator
                && matches!(body.view(freeze), View::Freeze { value } if !is_defined(module, body, value, SEARCH_DEPTH))
        };
        let needs_barrier = Vec::from_iter(freezes.iter().map(needs_barrier));
        let cursor = &mut Cursor::new(module, function);
        let mut slots = HashMap::default();
        for (freeze, needs_barrier) in freezes.into_iter().zip(needs_barrier) {
            let View::Freeze { value } = cursor.body.view(freeze) else { continue };
            let operand = cursor.before(freeze).resolve(value);
            let frozen = match operand {
                // Only unreachable code can freeze its own result.
                _ if operand == freeze.into() => cursor.module.zero(cursor.body[freeze].ty),
                _ if operand.is_constant() => with_zero_for_undef(cursor.module, operand),
                _ if needs_barrier => through_register(cursor, &registers, operand)
                    .unwrap_or_else(|| through_memory(cursor, &mut slots, operand)),
                _ => operand,
            };
            cursor.replace(freeze, frozen);
        }
    }
}

/// `value` with zero for each part that is `undef` or `poison`.
fn with_zero_for_undef(module: &mut Module, value: Value) -> Value {
    let Value::Constant(constant) = value else { return value };
    match module[constant].kind {
        ConstantKind::Undef | ConstantKind::Poison => module.zero(module[constant].ty),
        ConstantKind::Aggregate(_) | ConstantKind::Splat(_) => {
            let mut parts = Vec::from_iter(module.constant_operands(constant));
            for part in &mut parts {
                *part = with_zero_for_undef(module, *part);
            }
            module.with_operands(constant, &parts)
        }
        _ => value,
    }
}

/// Whether `value` can be neither `undef` nor `poison`.
fn is_defined(module: &Module, body: &Body, value: Value, depth: u32) -> bool {
    let inst = match value {
        Value::Inst(inst) => inst,
        Value::Param(param) => return excludes_poison(module, body[param].attributes),
        Value::Constant(constant) => {
            return match module[constant].kind {
                ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Expr(_) => false,
                _ => module.constant_operands(constant).all(|it| is_defined(module, body, it, 0)),
            };
        }
        Value::Global(_) | Value::Block(_) | Value::Metadata(_) => return true,
    };
    let operands = body.operands(inst);
    let is_total = match body[inst].op {
        Op::Freeze | Op::Alloca { .. } => return true,
        Op::Load(_) => {
            return module.attachment(body[inst].attachments, "noundef").is_some()
                || body[inst].flags.contains(Flag::Volatile);
        }
        Op::Call(call) | Op::Invoke(call) => {
            return excludes_poison(module, module[call].result_attributes);
        }
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) => {
            let width = module.int_width(body[inst].ty).map(u64::from);
            module.unsigned_value(operands[1]).is_some_and(|shift| Some(shift) < width)
        }
        Op::Cast(op) => !matches!(op, CastOp::FPToSI | CastOp::FPToUI),
        Op::Phi => operands.len() <= 4,
        Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::FNeg | Op::ExtractValue(_) => {
            true
        }
        _ => false,
    };
    // Every flag of these operations makes poison when it does not hold.
    is_total
        && body[inst].flags.is_empty()
        && depth > 0
        && operands.iter().all(|&operand| is_defined(module, body, operand, depth - 1))
}

/// The registers through which inline assembly can pass an integer on the module's target.
struct Registers {
    /// The constraints for 32 bits.
    word: Option<&'static str>,
    /// The constraints for 64 bits.
    double_word: Option<&'static str>,
    layout: DataLayout,
    is_gpu: bool,
}

impl Registers {
    fn of(module: &Module, target: &Target) -> Self {
        const GENERAL: Option<&str> = Some("=r,0");
        let layout = target.layouts(module).data_layout().clone();
        let triple = Triple::of(module);
        let (word, double_word) = match triple.family() {
            Family::Nvptx => (GENERAL, Some("=l,0")),
            _ if triple.architecture() == "amdgcn" => (Some("=v,0"), Some("=v,0")),
            Family::Amdgpu | Family::Spir | Family::Wasm | Family::Other => (None, None),
            _ if layout.pointer_bits(0) == 64 => (GENERAL, GENERAL),
            _ => (GENERAL, None),
        };
        Self { word, double_word, layout, is_gpu: triple.is_gpu() }
    }

    /// The integer type that passes a value of type `ty` through a register, and the constraints for it.
    fn passing(&self, module: &Module, ty: TypeId) -> Option<(TypeId, &'static str)> {
        self.holding(match module[ty] {
            Type::Int(bits) => bits,
            Type::Float(float @ (FloatType::Float | FloatType::Double)) => float.bits(),
            Type::Pointer { space, .. } if space == 0 || self.is_gpu => {
                self.layout.pointer_bits(space)
            }
            _ => return None,
        })
    }

    fn holding(&self, bits: u32) -> Option<(TypeId, &'static str)> {
        match bits {
            ..=32 => Some((TypeId::I32, self.word?)),
            33..=64 => Some((TypeId::I64, self.double_word?)),
            _ => None,
        }
    }
}

fn through_register(cursor: &mut Cursor, registers: &Registers, value: Value) -> Option<Value> {
    let ty = cursor.type_of(value);
    let (integer, constraints) = registers.passing(cursor.module, cursor.module.scalar_type(ty))?;
    match cursor.module[ty] {
        Type::Int(_) => {
            let wide = cursor.zext_or_trunc(value, integer);
            let frozen = call_empty_assembly(cursor, constraints, wide);
            Some(cursor.zext_or_trunc(frozen, ty))
        }
        Type::Float(_) => {
            let bits = cursor.cast(CastOp::BitCast, value, integer);
            let frozen = call_empty_assembly(cursor, constraints, bits);
            Some(cursor.cast(CastOp::BitCast, frozen, ty))
        }
        Type::Pointer { .. } => Some(call_empty_assembly(cursor, constraints, value)),
        Type::Vector { length: length @ ..=MOST_LANES, scalable: false, .. }
            if registers.is_gpu =>
        {
            let mut frozen = cursor.module.zero(ty);
            for index in 0..length {
                let index = cursor.int(TypeId::I32, index.into());
                let lane = cursor.extract_element(value, index);
                let lane = through_register(cursor, registers, lane)?;
                frozen = cursor.insert_element(frozen, lane, index);
            }
            Some(frozen)
        }
        _ => None,
    }
}

/// The result is tied to the register of the operand. Nothing keeps the call if it is not used.
fn call_empty_assembly(cursor: &mut Cursor, constraints: &str, value: Value) -> Value {
    let ty = cursor.type_of(value);
    let signature = cursor.module.function_type(ty, &[ty], false);
    let assembly =
        InlineAsm { constraints: cursor.module.symbol(constraints), ..InlineAsm::default() };
    let callee = cursor.module.asm_callee(assembly, signature);
    let frozen = cursor.named("frozen").call_as(signature, callee, &[value]);
    let kinds = [AttributeKind::Nounwind, AttributeKind::Readnone, AttributeKind::Willreturn];
    let attributes = cursor.module.list(&kinds.map(Into::into));
    if let Value::Inst(call) = frozen {
        cursor.change_call(call, |call| call.attributes = attributes);
    }
    frozen
}

/// `slots` has the function's `alloca` for each type.
fn through_memory(cursor: &mut Cursor, slots: &mut HashMap<TypeId, Value>, value: Value) -> Value {
    let ty = cursor.type_of(value);
    // Old back ends do not agree with themselves on where the bits of a vector of `i1` lie.
    let has_bit_lanes = ty != TypeId::I1 && cursor.module.scalar_type(ty) == TypeId::I1;
    let stored = if has_bit_lanes { cursor.module.shaped_like(ty, TypeId::I8) } else { ty };
    let slot =
        *slots.entry(stored).or_insert_with(|| cursor.named("freezer").entry_alloca(stored, None));
    let value = cursor.cast(CastOp::ZExt, value, stored);
    cursor.store(value, slot, None);
    let frozen = cursor.load(stored, slot, None);
    cursor.add_flag(Flag::Volatile);
    cursor.cast(CastOp::Trunc, frozen, ty)
}
