//! Leading the exceptions of an inlined copy to the pad of the `invoke` that it replaces.

use super::funclets::enclosed_funclets;
use crate::analysis::{callee_name, funclet_of, may_unwind};
use crate::edit::Cursor;
use crate::grammar::Flag;
use crate::ir::{
    BlockId, Call, Comments, Flags, HashMap, Inst, InstId, List, LocalName, Op, RESERVED_PREFIX,
    Value,
};

/// A pad, and for a `landingpad` the block after it, at which a `resume` can go on.
pub struct Landing {
    block: BlockId,
    phis: Vec<InstId>,
    /// What the phis take from each terminator. They are out of date until [`finish`](Self::finish),
    /// since to mend a wide phi for each `invoke` would take quadratic time.
    incoming: HashMap<InstId, Vec<Value>>,
    pad: InstId,
    /// Once the block is split: its second half, and there the phis for `phis` and for `pad`.
    handler: Option<(BlockId, Vec<InstId>)>,
}

impl Landing {
    pub fn new(cursor: &Cursor, block: BlockId) -> Self {
        let body = &cursor.body;
        let pad = body.pad(block).expect("an invoke unwinds to a pad");
        let phis = cursor.phis(block);
        let mut incoming: HashMap<InstId, Vec<Value>> = HashMap::default();
        for (value, from) in phis.iter().flat_map(|&phi| body.incoming(phi)) {
            let jump = body.terminator(from).expect("a predecessor has a terminator");
            incoming.entry(jump).or_default().push(value);
        }
        Self { block, phis, incoming, pad, handler: None }
    }

    /// Gives the phis their entries for the terminators that now unwind here.
    pub fn finish(self, cursor: &mut Cursor) {
        for &phi in &self.phis {
            cursor.body.set_operands(phi, &[]);
        }
        let mut incoming = Vec::from_iter(self.incoming);
        incoming.sort_unstable();
        for (invoke, values) in incoming {
            if let Some(from) = cursor.body.block_of(invoke) {
                add_edge(cursor, &self.phis, &values, from);
            }
        }
    }

    /// Makes all that unwinds out of `insts` arrive here, as it did from `invoke`.
    pub fn catch(&mut self, cursor: &mut Cursor, invoke: InstId, insts: &[InstId]) {
        let values = self.incoming.remove(&invoke).unwrap_or_default();
        let enclosed = enclosed_funclets(cursor, insts);
        let can_leave = |cursor: &Cursor, call| {
            funclet_of(cursor.module, &cursor.body, call).is_none_or(|pad| !enclosed.contains(&pad))
        };
        // From last to first, so that no split moves an instruction twice.
        for &inst in insts.iter().rev() {
            if cursor.body.block_of(inst).is_none() {
                continue;
            }
            match cursor.body[inst].op {
                Op::Call(call) if needs_invoke(cursor, inst) && can_leave(cursor, inst) => {
                    let next = cursor.after(inst).split_block("invoke.cont");
                    let call = cursor.module.intern(Call { tail: None, ..cursor.module[call] });
                    let data = &mut cursor.body[inst];
                    data.op = Op::Invoke(call);
                    data.flags = Flags::EMPTY;
                    // Some attachments, such as `!prof` and `!fpmath`, differ between the two.
                    data.attachments = List::EMPTY;
                    cursor.body.push_operands(inst, &[next.into(), self.block.into()]);
                    self.incoming.insert(inst, values.clone());
                }
                Op::CatchSwitch { to_caller: true } if !enclosed.contains(&inst) => {
                    cursor.body[inst].op = Op::CatchSwitch { to_caller: false };
                    cursor.body.push_operands(inst, &[self.block.into()]);
                    self.incoming.insert(inst, values.clone());
                }
                Op::CleanupRet if cursor.body.operands(inst).len() == 1 => {
                    cursor.body.push_operands(inst, &[self.block.into()]);
                    self.incoming.insert(inst, values.clone());
                }
                Op::LandingPad => {
                    let clauses = cursor.body.operands(self.pad).to_vec();
                    cursor.body.push_operands(inst, &clauses);
                    if cursor.body[self.pad].flags.contains(Flag::Cleanup) {
                        cursor.body[inst].flags = cursor.body[inst].flags.with(Flag::Cleanup);
                    }
                }
                Op::Resume => {
                    let (handler, phis) = self.handler(cursor);
                    // The split may have moved the `resume`.
                    let block = cursor.before(inst).block();
                    add_edge(cursor, &phis, &[&values, cursor.body.operands(inst)].concat(), block);
                    cursor.branch_always(inst, handler);
                }
                _ => {}
            }
        }
    }

    /// Splits the block after its pad. The old phis and the old pad become the phis of the second
    /// half, so that their uses stay as they are, and copies of them take their places.
    fn handler(&mut self, cursor: &mut Cursor) -> (BlockId, Vec<InstId>) {
        if let Some(handler) = &self.handler {
            return handler.clone();
        }
        let handler = cursor.at_start(self.block).split_block("handler");
        let merging = [&self.phis[..], &[self.pad]].concat();
        for (own, &old) in self.phis.iter_mut().chain([&mut self.pad]).zip(&merging) {
            let mut data = cursor.body[old];
            data.comments = Comments::NONE;
            data.name = LocalName::None;
            let operands = cursor.body.operands(old).to_vec();
            *own = cursor.body.add_inst(data, &operands, self.block, None);
            let Inst { op, flags, attachments, .. } = &mut cursor.body[old];
            *op = Op::Phi;
            *flags = Flags::EMPTY;
            *attachments = List::EMPTY;
            cursor.body.set_operands(old, &[(*own).into(), self.block.into()]);
        }
        cursor.on_behalf_of(self.pad).at_end(self.block).br(handler);
        self.handler.insert((handler, merging)).clone()
    }
}

fn needs_invoke(cursor: &Cursor, call: InstId) -> bool {
    let name = callee_name(cursor.module, &cursor.body, call);
    // The other intrinsics that can be invoked keep their function from being inlined.
    let can_be_invoked = !name.starts_with(RESERVED_PREFIX)
        || matches!(name, b"llvm.wasm.throw" | b"llvm.wasm.rethrow");
    can_be_invoked && may_unwind(cursor.module, &cursor.body, call)
}

fn add_edge(cursor: &mut Cursor, phis: &[InstId], values: &[Value], from: BlockId) {
    for (&phi, &value) in phis.iter().zip(values) {
        cursor.add_incoming(phi.into(), value, from);
    }
}
