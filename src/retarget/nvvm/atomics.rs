//! Atomic operations. NVVM has only `cmpxchg` and most of `atomicrmw`, on 32 and 64 bits.

use super::memory_model::{
    HOPPER, PASCAL, Reach, VOLTA, fence, fence_after, fence_before, ordered, processor,
};
use super::ptx::{Effects, bits, inline_ptx};
use super::refusals::refusal;
use super::spaces;
use crate::diagnostic::Span;
use crate::edit::{Cursor, rewrite_insts, rewrite_insts_backwards};
use crate::grammar::AtomicOrdering::Monotonic;
use crate::grammar::BinaryOp::{And, LShr, Or, Shl, Sub, Xor};
use crate::grammar::{CastOp, Flag, FloatType, IntPredicate, RmwOp};
use crate::ir::{Access, Align, Body, InstId, Module, Op, Type, TypeId, Value, View};
use crate::retarget::atomics::{exchange_loop, from_bits, strengthened, to_bits};
use crate::retarget::intrinsics::{Builder, Context};
use crate::retarget::target::Target;

/// Writes as PTX the operations that the processor has, and that LLVM 7 would need a loop for.
pub fn keep_native(module: &mut Module, _: &mut Target) {
    keep_native_where(module, |_, _, _| true);
}

pub fn keep_native_where(
    module: &mut Module,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
) {
    let is_newer = |module: &Module, body: &Body, inst: InstId| {
        matches!(body[inst].op, Op::AtomicRmw(_, RmwOp::Fadd | RmwOp::UincWrap | RmwOp::UdecWrap))
            && wanted(module, body, inst)
    };
    rewrite_insts(module, is_newer, |cursor, inst| {
        let Op::AtomicRmw(access, _) = cursor.body[inst].op else { return };
        let View::AtomicRmw { op, address, value } = cursor.body.view(inst) else { return };
        let ty = cursor.body[inst].ty;
        if let Some((name, first_processor)) = newer_instruction(cursor.module, op, ty)
            && processor(cursor) >= first_processor
            && is_aligned(cursor.module, access, ty)
            && !is_private(cursor, address)
        {
            let old =
                ordered(cursor, access, |cursor| atom(cursor, name, access, address, &[value]));
            cursor.replace(inst, old);
        }
    });
}

/// The name of an `atom` instruction, and the first processor that has it.
fn newer_instruction(module: &Module, op: RmwOp, ty: TypeId) -> Option<(&'static str, u32)> {
    Some(match (op, module[module.scalar_type(ty)], bits(module, ty)?) {
        (RmwOp::UincWrap, Type::Int(32), 32) if ty == TypeId::I32 => ("inc.u32", 0),
        (RmwOp::UdecWrap, Type::Int(32), 32) if ty == TypeId::I32 => ("dec.u32", 0),
        (RmwOp::Fadd, _, _) if ty == TypeId::FLOAT => ("add.f32", 0),
        (RmwOp::Fadd, _, _) if ty == TypeId::DOUBLE => ("add.f64", PASCAL),
        (RmwOp::Fadd, Type::Float(FloatType::Half), 16) => ("add.noftz.f16", VOLTA),
        (RmwOp::Fadd, Type::Float(FloatType::Half), 32) => ("add.noftz.f16x2", PASCAL),
        (RmwOp::Fadd, Type::Float(FloatType::Bfloat), 16) => ("add.noftz.bf16", HOPPER),
        (RmwOp::Fadd, Type::Float(FloatType::Bfloat), 32) => ("add.noftz.bf16x2", HOPPER),
        _ => return None,
    })
}

pub fn lower(module: &mut Module, target: &mut Target) {
    let is_atomic = |_: &Module, body: &Body, inst: InstId| {
        body[inst].op.access().is_some_and(|access| access.ordering.is_some())
    };
    for (span, what) in lower_where(module, target, is_atomic) {
        target.findings.push(refusal(span, what));
    }
}

/// Lowers the atomic instructions that are `wanted`, and returns those that PTX has no form for.
pub fn lower_where(
    module: &mut Module,
    target: &mut Target,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
) -> Vec<(Span, &'static str)> {
    let mut obstacles = Vec::new();
    let context = &mut Context::new(module, target);
    rewrite_insts_backwards(module, &wanted, |cursor, inst| {
        if let Op::AtomicRmw(access, op) = cursor.body[inst].op
            && needs_loop(cursor, inst)
        {
            let ty = cursor.body[inst].ty;
            exchange_loop(cursor, target, context, inst, (access, op), ty);
        }
    });
    rewrite_insts_backwards(module, &wanted, |cursor, inst| {
        if let Err(what) = lower_access(&mut Builder { cursor, target, context }, inst) {
            obstacles.push((cursor.module.span(cursor.body[inst].location), what));
        }
    });
    obstacles
}

fn needs_loop(cursor: &Cursor, inst: InstId) -> bool {
    let View::AtomicRmw { op, address, .. } = cursor.body.view(inst) else { return false };
    let is_native = match cursor.module.int_width(cursor.body[inst].ty) {
        Some(32 | 64) => op != RmwOp::Nand,
        _ => op == RmwOp::Xchg && cursor.module[cursor.body[inst].ty] == Type::Int(128),
    };
    !is_native || is_private(cursor, address)
}

/// On failure, names the operation that PTX has no form for.
fn lower_access(builder: &mut Builder, inst: InstId) -> Result<(), &'static str> {
    let old = builder.body[inst];
    let access = strengthened(old.op).access().unwrap_or_default();
    // A fence accesses nothing, and passes these checks as a byte would.
    let ty = builder.module.accessed_type(&builder.body, inst).unwrap_or(TypeId::I8);
    let width = match bits(builder.module, ty) {
        _ if !is_aligned(builder.module, access, ty) => {
            return Err("an atomic operation that is aligned to less than its size");
        }
        Some(128) if processor(builder) < HOPPER => {
            return Err("atomic operations on 128 bits before `sm_90`");
        }
        Some(width @ (8 | 16 | 32 | 64 | 128)) => width as u32,
        _ => return Err("atomic operations of this size"),
    };
    let integer = builder.module.intern(Type::Int(width));
    match builder.body.view(inst) {
        View::Load { address } => {
            fence_before(builder, access);
            let value = load(builder, integer, address, access);
            fence_after(builder, access);
            let value = from_bits(builder, value, ty);
            builder.replace(inst, value);
        }
        View::Store { address, value } => {
            let value = to_bits(builder, value, integer);
            fence_before(builder, access);
            store(builder, value, address, access);
            builder.remove(inst);
        }
        View::AtomicRmw { op, address, value } => {
            let update = |cursor: &mut Cursor| update(cursor, inst, op, access, address, value);
            let previous = ordered(builder, access, update);
            builder.replace(inst, previous);
        }
        View::CmpXchg { address, expected, new } => {
            let [expected, new] = [expected, new].map(|value| to_bits(builder, value, integer));
            fence_before(builder, access);
            let seen = if is_private(builder, address) {
                exchange_privately(builder, address, expected, new)
            } else if width < u32::BITS {
                exchange_within_word(builder, inst, access, address, expected, new)
            } else {
                exchange(builder, inst, access, address, expected, new)
            };
            fence_after(builder, access);
            let succeeded = builder.named("succeeded").icmp(IntPredicate::Eq, seen, expected);
            let seen = from_bits(builder, seen, ty);
            let outcome = builder.structure(old.ty, &[seen, succeeded]);
            builder.replace(inst, outcome);
        }
        _ => {
            fence(builder, access);
            builder.remove(inst);
        }
    }
    Ok(())
}

/// To PTX, a volatile access is a relaxed one that reaches the whole system.
fn load(cursor: &mut Cursor, ty: TypeId, address: Value, access: Access) -> Value {
    if is_wide(cursor, ty) && !is_private(cursor, address) {
        let address = cursor.in_address_space(address, spaces::GENERIC);
        return inline_ptx(
            cursor,
            "ld.relaxed.sys.b128 $0, [$1];",
            ty,
            &[address],
            Effects::Memory,
        );
    }
    let value = cursor.load(ty, address, access.align);
    cursor.add_flag(Flag::Volatile);
    value
}

fn store(cursor: &mut Cursor, value: Value, address: Value, access: Access) {
    if is_wide(cursor, cursor.type_of(value)) && !is_private(cursor, address) {
        let operands = [cursor.in_address_space(address, spaces::GENERIC), value];
        inline_ptx(
            cursor,
            "st.relaxed.sys.b128 [$0], $1;",
            TypeId::VOID,
            &operands,
            Effects::Memory,
        );
    } else {
        cursor.store(value, address, access.align);
        cursor.add_flag(Flag::Volatile);
    }
}

/// A relaxed `atomicrmw`, which stands for `original`.
fn update(
    cursor: &mut Cursor,
    original: InstId,
    op: RmwOp,
    access: Access,
    address: Value,
    mut value: Value,
) -> Value {
    let ty = cursor.type_of(value);
    if is_instruction_enough(cursor, access, address, ty) {
        let previous = cursor.atomic_rmw(op, address, value, relaxed(cursor.module, access));
        keep_volatile(cursor, original);
        return previous;
    }
    if op == RmwOp::Sub {
        let zero = cursor.int(ty, 0);
        value = cursor.binary(Sub, zero, value);
    }
    let (name, kind) = match op {
        RmwOp::Xchg => ("exch", 'b'),
        RmwOp::Add | RmwOp::Sub => ("add", 'u'),
        RmwOp::Max | RmwOp::Min => (op.name(), 's'),
        RmwOp::Umax => ("max", 'u'),
        RmwOp::Umin => ("min", 'u'),
        _ => (op.name(), 'b'),
    };
    let width = cursor.module.int_width(ty).unwrap_or_default();
    atom(cursor, &format!("{name}.{kind}{width}"), access, address, &[value])
}

/// A relaxed `cmpxchg` of at least 32 bits, which stands for `original`. It gives the value it saw.
fn exchange(
    cursor: &mut Cursor,
    original: InstId,
    access: Access,
    address: Value,
    expected: Value,
    new: Value,
) -> Value {
    let ty = cursor.type_of(new);
    if is_instruction_enough(cursor, access, address, ty) {
        let outcome =
            cursor.cmpxchg(address, expected, new, relaxed(cursor.module, access), Monotonic);
        keep_volatile(cursor, original);
        return cursor.named("seen").extract_value(outcome, &[0]);
    }
    let width = cursor.module.int_width(ty).unwrap_or_default();
    atom(cursor, &format!("cas.b{width}"), access, address, &[expected, new])
}

/// Makes the last instruction `volatile` if `original` is. Inline PTX needs no such mark.
fn keep_volatile(cursor: &mut Cursor, original: InstId) {
    if cursor.body[original].flags.contains(Flag::Volatile) {
        cursor.add_flag(Flag::Volatile);
    }
}

/// PTX has no atomic operations on a thread's own memory, which needs none.
fn exchange_privately(cursor: &mut Cursor, address: Value, expected: Value, new: Value) -> Value {
    let ty = cursor.type_of(new);
    let seen = cursor.named("seen").load(ty, address, None);
    let is_expected = cursor.icmp(IntPredicate::Eq, seen, expected);
    let stored = cursor.select(is_expected, new, seen);
    cursor.store(stored, address, None);
    seen
}

/// Exchanges the word around a narrower value, and tries again if only the other bytes differed.
fn exchange_within_word(
    builder: &mut Builder,
    inst: InstId,
    access: Access,
    address: Value,
    expected: Value,
    new: Value,
) -> Value {
    let ty = builder.type_of(new);
    let space = spaces::of_pointer(builder.module, &builder.body, address);
    let address = builder.in_address_space(address, space);
    let number = builder.cast(CastOp::PtrToInt, address, TypeId::I64);
    let offset = builder.binary_with(And, number, 3);
    // The word may reach beyond the object, so its address must not be derived from the object's.
    let word = builder.binary(Xor, number, offset);
    let pointer = builder.module.pointer_to(TypeId::I32, space);
    let word = builder.named("word").cast(CastOp::IntToPtr, word, pointer);
    let offset = builder.cast(CastOp::Trunc, offset, TypeId::I32);
    let shift = builder.binary_with(Shl, offset, 3);
    let ones = builder.integer(TypeId::I32, (1 << builder.lane_width(ty).unwrap_or_default()) - 1);
    let [mask, expected, new] = [ones, expected, new].map(|value| {
        let value = builder.cast(CastOp::ZExt, value, TypeId::I32);
        builder.binary(Shl, value, shift)
    });

    let head = builder.block();
    let done = builder.split_block("word.done");
    let retry = builder.add_block("word.retry");
    builder.br(retry);
    let first_guess = builder.int(TypeId::I32, 0);
    let others = builder.at_end(retry).named("others").phi(TypeId::I32, &[(first_guess, head)]);
    let [whole_expected, whole_new] = [expected, new].map(|it| builder.binary(Or, others, it));
    let seen = exchange(builder, inst, access, word, whole_expected, whole_new);
    let own = builder.binary(And, seen, mask);
    let others_seen = builder.binary(Xor, seen, own);
    builder.add_incoming(others, others_seen, retry);
    let was_expected = builder.icmp(IntPredicate::Eq, own, expected);
    let others_differed = builder.icmp(IntPredicate::Ne, others_seen, others);
    let again = builder.named("again").binary(And, was_expected, others_differed);
    builder.br_if(again, retry, done);

    let own = builder.before(inst).binary(LShr, own, shift);
    builder.cast(CastOp::Trunc, own, ty)
}

/// A relaxed `atom` instruction, which gives the old value.
fn atom(
    cursor: &mut Cursor,
    name: &str,
    access: Access,
    address: Value,
    operands: &[Value],
) -> Value {
    let (space, qualifier) = match spaces::of_pointer(cursor.module, &cursor.body, address) {
        spaces::GLOBAL => (spaces::GLOBAL, ".global"),
        spaces::SHARED => (spaces::SHARED, ".shared"),
        _ => (spaces::GENERIC, ""),
    };
    let mut text = "atom".to_owned();
    if processor(cursor) >= PASCAL {
        text += &format!(".{}", Reach::of(cursor.module, access).qualifier());
    }
    text += &format!(
        "{qualifier}.{name} $0, [$1], $2{};",
        if operands.len() > 1 { ", $3" } else { "" }
    );
    let arguments = [&[cursor.in_address_space(address, space)], operands].concat();
    inline_ptx(cursor, &text, cursor.type_of(operands[0]), &arguments, Effects::Memory)
}

/// Whether libNVVM's own instruction serves, which is atomic within the device.
fn is_instruction_enough(cursor: &Cursor, access: Access, address: Value, ty: TypeId) -> bool {
    let stays_on_device = Reach::of(cursor.module, access) != Reach::System
        || processor(cursor) < PASCAL
        || spaces::of_pointer(cursor.module, &cursor.body, address) == spaces::SHARED;
    stays_on_device && !is_wide(cursor, ty)
}

/// `access` without its ordering, and with a scope that every libNVVM knows.
fn relaxed(module: &Module, access: Access) -> Access {
    let is_known = matches!(Reach::of(module, access), Reach::Block | Reach::Device);
    let relaxed = Access::atomic(Monotonic);
    if is_known { relaxed.with_scope(access.scope) } else { relaxed }
}

fn is_wide(cursor: &Cursor, ty: TypeId) -> bool {
    cursor.module[ty] == Type::Int(128)
}

/// Whether no other thread can write to `address`.
fn is_private(cursor: &Cursor, address: Value) -> bool {
    let space = spaces::of_pointer(cursor.module, &cursor.body, address);
    matches!(space, spaces::LOCAL | spaces::CONSTANT)
}

fn is_aligned(module: &Module, access: Access, ty: TypeId) -> bool {
    let aligned_bits = access.align.map(|align: Align| align.bytes() * 8);
    aligned_bits.is_none() || aligned_bits >= bits(module, ty)
}
