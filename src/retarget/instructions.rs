//! Newer instructions and flags, in older terms.

use super::constants::splat;
use super::target::Target;
use crate::edit::{AttributeSet, Cursor, edit_attributes, find_insts, rewrite_insts};
use crate::grammar::{BinaryOp, CastOp};
use crate::ir::{Body, Flags, Inst, InstId, Location, Module, Op, TypeId, Value, View};
use crate::release::takes_fast_math;

/// The result of `ptrtoaddr` has the index width, to which `ptrtoint` truncates by itself.
pub(super) fn ptrtoaddr_as_ptrtoint(module: &mut Module, _: &mut Target) {
    rewrite_insts(
        module,
        |_, body, inst| body[inst].op == Op::Cast(CastOp::PtrToAddr),
        |cursor, inst| cursor.body[inst].op = Op::Cast(CastOp::PtrToInt),
    );
}

pub(super) fn fneg_as_fsub(module: &mut Module, _: &mut Target) {
    rewrite_insts(
        module,
        |_, body, inst| body[inst].op == Op::FNeg,
        |cursor, inst| {
            let View::FNeg { value } = cursor.body.view(inst) else { return };
            let ty = cursor.body[inst].ty;
            let minus_zero = cursor.module.float(cursor.module.scalar_type(ty), -0.0);
            let minus_zero = splat(cursor.module, ty, minus_zero);
            cursor.body.set_operands(inst, &[minus_zero, value]);
            cursor.body[inst].op = Op::Binary(BinaryOp::FSub);
        },
    );
}

pub(super) fn remove_empty_phis(module: &mut Module, _: &mut Target) {
    let is_empty_phi = |_: &Module, body: &Body, inst: InstId| {
        body[inst].op.is_phi() && body.operands(inst).is_empty()
    };
    for (function, _) in find_insts(module, is_empty_phi) {
        Cursor::new(module, function).remove_empty_phis();
    }
}

/// Removes each `bitcast` whose operand has its type already, if `is_wanted` holds for that type.
pub(super) fn remove_idle_bitcasts(
    module: &mut Module,
    is_wanted: impl Fn(&Module, TypeId) -> bool + Sync,
) {
    rewrite_insts(
        module,
        |module, body, inst| {
            let View::Cast { op: CastOp::BitCast, value } = body.view(inst) else { return false };
            is_wanted(module, body[inst].ty) && module.type_of(body, value) == body[inst].ty
        },
        |cursor, inst| {
            let View::Cast { value, .. } = cursor.body.view(inst) else { return };
            let value = cursor.resolve(value);
            // The last step of a lowered operation takes over the operation's name.
            if let Value::Inst(step) = value
                && cursor.body[step].location == cursor.body[inst].location
                && cursor.body[step].location != Location::NONE
            {
                cursor.body[step].name = cursor.body[inst].name;
            }
            // Only unreachable code can cast its own result.
            if value != inst.into() {
                cursor.replace(inst, value);
            }
        },
    );
}

pub(super) fn drop_flags(module: &mut Module, target: &mut Target) {
    let kept = |module: &Module, inst: &Inst| {
        let keeps_fast_math = takes_fast_math(module, inst, target.release);
        let known = target.known_flags(inst.op, inst.flags).iter();
        Flags::from_iter(known.filter(|flag| keeps_fast_math || !flag.is_fast_math()))
    };
    rewrite_insts(
        module,
        |module, body, inst| {
            !body[inst].flags.is_empty() && kept(module, &body[inst]) != body[inst].flags
        },
        |cursor, inst| cursor.body[inst].flags = kept(cursor.module, &cursor.body[inst]),
    );
}

/// Changes the attributes of one call. Others may share its groups, so those are spelled out.
pub(super) fn edit_call_attributes(
    cursor: &mut Cursor,
    inst: InstId,
    change: impl FnOnce(&mut AttributeSet),
) {
    let Some(call) = cursor.body[inst].op.call() else { return };
    let members = Vec::from_iter(cursor.module.attributes(cursor.module[call].attributes));
    let old = cursor.module.list(&members);
    let new = edit_attributes(cursor.module, old, change);
    cursor.change_call(inst, |call| call.attributes = new);
}
