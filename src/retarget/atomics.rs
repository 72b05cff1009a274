//! Newer atomic operations, in older terms.

use super::intrinsics::{Builder, Context, compute};
use super::target::Target;
use crate::edit::{Cursor, rewrite_insts, rewrite_insts_backwards};
use crate::grammar::{
    AtomicOrdering, BinaryOp, CastOp, Construct, Flag, FloatType, IntPredicate, Releases, RmwOp,
};
use crate::intrinsic::Intrinsic;
use crate::ir::{Access, Align, Body, InstId, Module, Op, Type, TypeId, Value, View};
use crate::release::atomic_construct;

/// An `elementwise` operation is atomic only within each lane, so it becomes one for each.
pub(super) fn split_lanes(module: &mut Module, target: &mut Target) {
    let mut layouts = target.layouts(module);
    rewrite_insts(
        module,
        |_, body, inst| body[inst].flags.contains(Flag::Elementwise),
        |cursor, inst| {
            let old = cursor.body[inst];
            let Op::AtomicRmw(mut access, operation) = old.op else { return };
            let View::AtomicRmw { address, value, .. } = cursor.body.view(inst) else { return };
            let Type::Vector { element, length, .. } = cursor.module[old.ty] else { return };
            let bits = layouts.get(cursor.module, element).and_then(|it| it.size_in_bits());
            let Some(size) = Align::new(bits.unwrap_or(0) / 8) else {
                let span = cursor.module.span(old.location).narrow("elementwise");
                let what = "`elementwise` on lanes of less than a byte";
                return target.refuse(span, what, Construct::AtomicrmwIntegerVector);
            };
            access.align = access.align.map(|align| align.min(size));
            let mut result = cursor.undef(old.ty);
            for lane in 0..length {
                let index = cursor.int(TypeId::I32, lane.into());
                let place = cursor.gep(element, address, &[index]);
                let operand = cursor.extract_element(value, index);
                let previous = cursor.atomic_rmw(operation, place, operand, access);
                let new = cursor.last_mut();
                new.flags = old.flags.without(Flag::Elementwise);
                new.attachments = old.attachments;
                result = cursor.insert_element(result, previous, index);
            }
            cursor.replace(inst, result);
        },
    );
}

pub(super) fn expand_operations(module: &mut Module, target: &mut Target) {
    let lowers_bfloat = Context::new(module, target).lowers_bfloat;
    let release = target.release;
    let lacks = |releases: Releases| !releases.contains(release);
    let is_too_new = |module: &Module, body: &Body, inst: InstId| {
        let Op::AtomicRmw(_, operation) = body[inst].op else { return false };
        let ty = module[body[inst].ty];
        lacks(operation.releases())
            || atomic_construct(body[inst].op, ty).is_some_and(|it| lacks(it.releases()))
            || lowers_bfloat && ty == Type::Float(FloatType::Bfloat) && operation != RmwOp::Xchg
    };
    expand_where(module, target, is_too_new);
}

/// Makes an exchange of integers, or else a loop, of each `atomicrmw` that is `wanted`.
pub(super) fn expand_where(
    module: &mut Module,
    target: &mut Target,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
) {
    let context = &mut Context::new(module, target);
    rewrite_insts_backwards(module, wanted, |cursor, inst| {
        let Op::AtomicRmw(access, operation) = cursor.body[inst].op else { return };
        let layout = context.layouts.get(cursor.module, cursor.body[inst].ty);
        let Some(bits) = layout.and_then(|layout| layout.size_in_bits()) else { return };
        let integer = cursor.module.intern(Type::Int(bits as u32));
        if operation == RmwOp::Xchg {
            exchange_as_integer(cursor, inst, access, integer);
        } else {
            exchange_loop(cursor, target, context, inst, (access, operation), integer);
        }
    });
}

fn exchange_as_integer(cursor: &mut Cursor, inst: InstId, access: Access, integer: TypeId) {
    let View::AtomicRmw { address, value, .. } = cursor.body.view(inst) else { return };
    let old = cursor.body[inst];
    let value = to_bits(cursor, value, integer);
    let previous = cursor.atomic_rmw(RmwOp::Xchg, address, value, access);
    let new = cursor.last_mut();
    new.flags = old.flags;
    new.attachments = old.attachments;
    let previous = from_bits(cursor, previous, old.ty);
    cursor.replace(inst, previous);
}

/// The first guess is zero and not a load, so that memory sees only accesses of the given kind.
pub(super) fn exchange_loop(
    cursor: &mut Cursor,
    target: &mut Target,
    context: &mut Context,
    inst: InstId,
    (access, operation): (Access, RmwOp),
    integer: TypeId,
) {
    let View::AtomicRmw { address, value: operand, .. } = cursor.body.view(inst) else { return };
    let old = cursor.body[inst];
    let head = cursor.block();
    let done = cursor.split_block("atomic.done");
    let retry = cursor.add_block("atomic.retry");
    cursor.br(retry);

    let first_guess = cursor.module.zero(integer);
    let guess = cursor.at_end(retry).named("guess").phi(integer, &[(first_guess, head)]);
    let previous = cursor.cast(CastOp::BitCast, guess, old.ty);
    let updated = apply(&mut Builder { cursor, target, context }, operation, previous, operand)
        .unwrap_or_else(|| {
            let span = cursor.module.span(old.location).narrow(operation.name());
            let intrinsic =
                Intrinsic::with_stem(operation.name().trim_start_matches('f').as_bytes());
            let needed = intrinsic
                .and_then(|it| it.forms().next())
                .map_or(operation.releases(), |(_, releases)| releases);
            target.refuse(span, format!("`atomicrmw {}`", operation.name()), needed);
            cursor.undef(old.ty)
        });
    let updated = cursor.cast(CastOp::BitCast, updated, integer);
    let outcome = cursor.cmpxchg(address, guess, updated, access, failure_ordering(access));
    cursor.last_mut().flags = old.flags;
    let seen = cursor.named("seen").extract_value(outcome, &[0]);
    let succeeded = cursor.named("succeeded").extract_value(outcome, &[1]);
    cursor.add_incoming(guess, seen, retry);
    cursor.br_if(succeeded, done, retry);
    cursor.replace(inst, previous);
}

/// What `operation` stores, if the target can compute it.
fn apply(builder: &mut Builder, operation: RmwOp, old: Value, operand: Value) -> Option<Value> {
    let ty = builder.type_of(old);
    let mut call = |stem| compute(builder, stem, ty, &[old, operand]);
    match operation {
        RmwOp::Max => call("smax"),
        RmwOp::Min => call("smin"),
        RmwOp::Umax | RmwOp::Umin => call(operation.name()),
        RmwOp::Fmax => call("maxnum"),
        RmwOp::Fmin => call("minnum"),
        RmwOp::Fmaximum | RmwOp::Fminimum | RmwOp::Fmaximumnum | RmwOp::Fminimumnum => {
            call(operation.name().trim_start_matches('f'))
        }
        RmwOp::UincWrap => {
            let zero = builder.integer(ty, 0);
            let wraps = builder.icmp(IntPredicate::Uge, old, operand);
            let next = builder.binary_with(BinaryOp::Add, old, 1);
            Some(builder.select(wraps, zero, next))
        }
        RmwOp::UdecWrap => {
            // This test covers zero too, since zero minus one is the largest number.
            let next = builder.binary_with(BinaryOp::Sub, old, 1);
            let wraps = builder.icmp(IntPredicate::Uge, next, operand);
            Some(builder.select(wraps, operand, next))
        }
        RmwOp::UsubCond | RmwOp::UsubSat => {
            let otherwise = if operation == RmwOp::UsubCond { old } else { builder.integer(ty, 0) };
            let suffices = builder.icmp(IntPredicate::Uge, old, operand);
            let rest = builder.binary(BinaryOp::Sub, old, operand);
            Some(builder.select(suffices, rest, otherwise))
        }
        RmwOp::Nand => {
            let both = builder.binary(BinaryOp::And, old, operand);
            Some(builder.binary_with(BinaryOp::Xor, both, -1))
        }
        RmwOp::Xchg => Some(operand),
        // The others are instructions of the same name.
        _ => Some(builder.binary(BinaryOp::from_name(operation.name().as_bytes())?, old, operand)),
    }
}

/// The strongest ordering that a failure, which stores nothing, can have.
fn failure_ordering(access: Access) -> AtomicOrdering {
    match access.ordering {
        Some(AtomicOrdering::SeqCst) => AtomicOrdering::SeqCst,
        Some(AtomicOrdering::Acquire | AtomicOrdering::AcqRel) => AtomicOrdering::Acquire,
        _ => AtomicOrdering::Monotonic,
    }
}

/// Without `align`, an atomic operation is aligned to its size.
pub(super) fn drop_alignments(module: &mut Module, target: &mut Target) {
    let mut layouts = target.layouts(module);
    rewrite_insts(
        module,
        |_, body, inst| match body[inst].op {
            Op::AtomicRmw(access, _) | Op::CmpXchg(access, _) => access.align.is_some(),
            _ => false,
        },
        |cursor, inst| {
            let ty = cursor.module.accessed_type(&cursor.body, inst).unwrap_or(TypeId::VOID);
            let size = layouts.get(cursor.module, ty).and_then(|layout| layout.store_size());
            let align = cursor.body[inst].op.access_mut().and_then(|access| access.align.take());
            if let Some((align, size)) = align.map(|align| align.bytes()).zip(size)
                && align < size
            {
                let span = cursor.module.span(cursor.location).narrow("align");
                let what = format!("`align {align}` on an atomic operation of {size} bytes");
                target.refuse(span, what, Construct::AtomicAlignment);
            }
        },
    );
}

/// Old back ends order by the success alone, so it must hold all that a failure asks for. That
/// goes further than their parser, which takes `release acquire`.
pub(super) fn strengthen_success(module: &mut Module, _: &mut Target) {
    rewrite_insts(
        module,
        |_, body, inst| matches!(body[inst].op, op @ Op::CmpXchg(..) if strengthened(op) != op),
        |cursor, inst| cursor.body[inst].op = strengthened(cursor.body[inst].op),
    );
}

/// `op`, and if it is a `cmpxchg`, with an ordering on success that includes the one on failure.
pub(super) fn strengthened(op: Op) -> Op {
    use AtomicOrdering::{AcqRel, Acquire, Monotonic, Release, SeqCst};
    let Op::CmpXchg(mut access, failure) = op else { return op };
    access.ordering = match (access.ordering, failure) {
        (_, SeqCst) | (Some(Monotonic), Acquire) => Some(failure),
        (Some(Release), Acquire) => Some(AcqRel),
        (success, _) => success,
    };
    Op::CmpXchg(access, failure)
}

pub(super) fn to_bits(cursor: &mut Cursor, value: Value, integer: TypeId) -> Value {
    let is_pointer = cursor.module.address_space(cursor.type_of(value)).is_some();
    cursor.cast(if is_pointer { CastOp::PtrToInt } else { CastOp::BitCast }, value, integer)
}

pub(super) fn from_bits(cursor: &mut Cursor, bits: Value, ty: TypeId) -> Value {
    let is_pointer = cursor.module.address_space(ty).is_some();
    cursor.cast(if is_pointer { CastOp::IntToPtr } else { CastOp::BitCast }, bits, ty)
}
