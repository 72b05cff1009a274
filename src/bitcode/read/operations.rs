//! What instructions and constant expressions have in common: operators, predicates and flags.

use super::state::Builder;
use crate::bitcode::fault::{Result, known};
use crate::bitcode::format::{ALL_FAST_MATH, LOWEST_BIT_FLAGS, NEGATION};
use crate::grammar::{BinaryOp, CastOp, Flag, FloatPredicate, IntPredicate};
use crate::ir::{Flags, Inst, Op, TypeId};

impl Builder {
    /// Integers and floating-point numbers share the codes, so the type of the operands decides.
    #[inline(always)]
    pub(super) fn binary_op(&self, code: u64, ty: TypeId) -> Result<Op> {
        let is_float = self.module.float_format(self.module.scalar_type(ty)).is_some();
        let decode = if is_float { BinaryOp::from_float_code } else { BinaryOp::from_integer_code };
        known("binary operator", code, decode).map(Op::Binary)
    }

    /// What the bits of `mask` mean on `op`.
    #[inline(always)]
    pub(super) fn flags(&mut self, op: Op, mask: u64) -> Result<Flags> {
        if mask == 0 { Ok(Flags::EMPTY) } else { self.known_flags(op, mask) }
    }

    fn known_flags(&mut self, op: Op, mask: u64) -> Result<Flags> {
        let key = (op.opcode(), mask);
        if let Some(&flags) = self.memo.flags.get(&key) {
            return Ok(flags);
        }
        let flags = some_flags(op, mask)?;
        self.memo.flags.insert(key, flags);
        Ok(flags)
    }
}

pub(super) fn unary_op(code: u64) -> Result<Op> {
    known("unary operator", code, |code| (code == NEGATION).then_some(Op::FNeg))
}

#[inline(always)]
pub(super) fn cast_op(code: u64) -> Result<Op> {
    known("cast", code, CastOp::from_code).map(Op::Cast)
}

#[inline(always)]
pub(super) fn comparison(code: u64) -> Result<Op> {
    known("predicate", code, |code| {
        let integer = IntPredicate::from_code(code).map(Op::ICmp);
        integer.or(FloatPredicate::from_code(code).map(Op::FCmp))
    })
}

#[inline]
pub(super) fn with_flags(op: Op, ty: TypeId, flags: Flags) -> Inst {
    let mut inst = Inst::new(op, ty);
    inst.flags = flags;
    inst
}

fn some_flags(op: Op, mask: u64) -> Result<Flags> {
    let takes = |flag: Flag| op.opcode().is_some_and(|opcode| flag.releases_on(opcode).is_some());
    if op == Op::Cast(CastOp::UIToFP) && mask > 1 {
        // Its fast-math flags came after `nneg`, and stand above that.
        let fast_math = some_flags(Op::FNeg, mask >> 1)?;
        return Ok(if mask & 1 == 0 { fast_math } else { fast_math.with(Flag::Nneg) });
    }
    let flag_of = |bit: u64| match op {
        Op::GetElementPtr(_) => Flag::from_gep_bit(bit),
        _ if takes(Flag::Nuw) => Flag::from_wrap_bit(bit),
        _ => match LOWEST_BIT_FLAGS.into_iter().find(|&flag| takes(flag)) {
            Some(flag) => (bit == 0).then_some(flag),
            None => Flag::from_fast_math_bit(bit).filter(|&flag| takes(flag)),
        },
    };
    let bits = (0..=mask.ilog2().into()).filter(|bit| mask >> bit & 1 != 0);
    let flags: Flags = bits.map(|bit| known("flag", bit, flag_of)).collect::<Result<_>>()?;
    Ok(if flags.contains(Flag::Fast) || mask == ALL_FAST_MATH {
        Flags::EMPTY.with(Flag::Fast)
    } else if flags.contains(Flag::Inbounds) {
        flags.without(Flag::Nusw)
    } else {
        flags
    })
}
