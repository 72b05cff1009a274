//! `dce`: removes what no instruction with an effect needs, cycles of phis included.

use crate::analysis::has_effects;
use crate::edit::Cursor;
use crate::grammar::CastOp;
use crate::ir::{IdMap, Inst, View};
use crate::passes::pass::Report;

pub fn run(cursor: &mut Cursor, report: &mut Report) {
    let body = &cursor.body;
    let mut is_needed: IdMap<Inst, bool> = IdMap::default();
    let mut pending =
        Vec::from_iter(body.insts().filter(|&inst| has_effects(cursor.module, body, inst)));
    while let Some(inst) = pending.pop() {
        if !std::mem::replace(&mut is_needed[inst], true) {
            pending.extend(body.operands(inst).iter().filter_map(|operand| operand.as_inst()));
        }
    }
    let dead = Vec::from_iter(body.insts().filter(|&inst| !is_needed[inst]));
    report.count("unused instructions removed", dead.len());
    if dead.is_empty() {
        return;
    }
    for inst in dead {
        // To a debugger, a pointer is the same whatever it points to.
        if let View::Cast { op: CastOp::BitCast, value } = cursor.body.view(inst)
            && cursor.module.address_space(cursor.body[inst].ty).is_some()
        {
            cursor.replace_uses(inst.into(), value);
        }
        cursor.remove(inst);
    }
    cursor.forget_removed_values();
}
