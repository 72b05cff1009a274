//! Removing and joining blocks, with the phis kept true.

use super::cursor::Cursor;
use crate::analysis::{Cfg, Dominators, callee_name};
use crate::ir::{BlockId, HashMap, InstId, Op, Value, View};

impl Cursor<'_> {
    /// The phis of `block`.
    pub fn phis(&self, block: BlockId) -> Vec<InstId> {
        self.body.block_insts(block).take_while(|&inst| self.body[inst].op.is_phi()).collect()
    }

    /// Makes a `br` or a `switch` go to `target`, one of its successors, in every case. The phis are
    /// left for [`remove_unreachable_blocks`](Self::remove_unreachable_blocks) to mend.
    pub fn branch_always(&mut self, terminator: InstId, target: BlockId) {
        self.body.set_operands(terminator, &[target.into()]);
        let inst = &mut self.body[terminator];
        inst.op = Op::Br;
        inst.attachments = match self.module.attachment(inst.attachments, "llvm.loop") {
            Some(node) => self.module.with_attachment(Default::default(), "llvm.loop", Some(node)),
            None => Default::default(),
        };
    }

    /// Removes the blocks that no path reaches, and what phis take from edges that have gone.
    /// Returns how many blocks went. One that `is_addressed` by a `blockaddress` stays, without its
    /// code. The cursor ends up at the entry.
    pub fn remove_unreachable_blocks(&mut self, is_addressed: impl Fn(BlockId) -> bool) -> usize {
        let dominators = Dominators::new(&Cfg::new(&self.body));
        let unreachable = self.body.blocks().filter(|&block| !dominators.is_reachable(block));
        let unreachable = Vec::from_iter(unreachable);
        let mut removed = 0;
        for &block in &unreachable {
            if is_addressed(block) {
                while let Some(inst) = self.body.first_inst(block) {
                    self.body.remove_inst(inst);
                }
                self.at_entry().at_end(block).unreachable();
            } else {
                self.body.remove_block(block);
                removed += 1;
            }
        }
        let cfg = Cfg::new(&self.body);
        for block in dominators.reachable() {
            self.prune_phis(block, cfg.predecessors(block));
        }
        if !unreachable.is_empty() {
            self.forget_removed_values();
        }
        self.at_entry();
        removed
    }

    /// Appends each reachable block to its only predecessor, if that goes nowhere else, and returns
    /// how many. One that `is_addressed` by a `blockaddress` stays. `cfg` must be the function's
    /// present one. The cursor ends up at the entry.
    pub fn join_blocks(&mut self, cfg: &Cfg, is_addressed: impl Fn(BlockId) -> bool) -> usize {
        let mut joined = 0;
        // The head of a chain comes first in this order, so that no instruction moves twice.
        for head in cfg.reverse_postorder() {
            while let Some(branch) = self.body.terminator(head)
                && let View::Br { target } = self.body.view(branch)
                && cfg.predecessors(target).len() == 1
                && !is_addressed(target)
                && !self.has_loop_token(target)
            {
                for phi in self.phis(target) {
                    self.replace_uses(phi.into(), self.body.operands(phi)[0]);
                    self.remove(phi);
                }
                self.body.remove_inst(branch);
                while let Some(inst) = self.body.first_inst(target) {
                    self.body.move_inst(inst, head, None);
                }
                self.body.remove_block(target);
                // Only phis still name the block.
                self.replace_uses(target.into(), head.into());
                joined += 1;
            }
        }
        self.flush();
        self.at_entry();
        joined
    }

    /// Replaces the phis without entries, which old releases reject, by `undef`.
    pub(crate) fn remove_empty_phis(&mut self) {
        let body = &self.body;
        let empty = body.insts().filter(|&it| body[it].op.is_phi() && body.operands(it).is_empty());
        for phi in Vec::from_iter(empty) {
            let undef = self.undef(self.body[phi].ty);
            self.replace(phi, undef);
        }
    }

    /// Whether `block` has the intrinsic that no other convergent call may precede in its block.
    fn has_loop_token(&self, block: BlockId) -> bool {
        let mut callees =
            self.body.block_insts(block).map(|it| callee_name(self.module, &self.body, it));
        callees.any(|name| name == b"llvm.experimental.convergence.loop")
    }

    /// Leaves each phi of `block` one entry for each of `predecessors`.
    fn prune_phis(&mut self, block: BlockId, predecessors: &[BlockId]) {
        let phis = self.phis(block);
        if phis.first().is_none_or(|&phi| self.body.incoming(phi).count() == predecessors.len()) {
            return;
        }
        let mut edges: HashMap<BlockId, usize> = HashMap::default();
        for &predecessor in predecessors {
            *edges.entry(predecessor).or_default() += 1;
        }
        for phi in phis {
            let mut unlisted = edges.clone();
            let mut operands = Vec::new();
            for (value, from) in self.body.incoming(phi) {
                if let Some(count @ 1..) = unlisted.get_mut(&from) {
                    *count -= 1;
                    operands.extend([value, Value::Block(from)]);
                }
            }
            self.body.set_operands(phi, &operands);
        }
    }
}
