//! Dominance: each value is defined on every path to its uses.

use super::report::{Check, Fault};
use super::state::{BodyVerifier, Edges};
use crate::grammar::Change;
use crate::ir::{Block, BlockId, IdMap, InstId, Op, Value};

const CODE: &str = "dominance";

impl BodyVerifier<'_> {
    /// Checks that each operand of `user` has its value by the time it is needed.
    #[inline(always)]
    pub(super) fn operands_available(
        &self,
        block: BlockId,
        user: InstId,
        edges: &mut IdMap<Block, Edges>,
    ) -> Check {
        if self.body[user].op.is_phi() {
            return self.incoming_available(block, user, edges);
        }
        // Most operands were defined a little earlier, which rising ids tell at once.
        let first = self.body.first_inst(block).filter(|_| self.body.has_rising_ids());
        let earlier = first.unwrap_or(user).index()..user.index();
        for &operand in self.body.operands(user) {
            let is_settled = operand.as_inst().is_none() | earlier.contains(&operand.index());
            let (false, Value::Inst(definition)) = (is_settled, operand) else {
                continue;
            };
            let available = if self.body.block_of(definition) == Some(block) {
                self.comes_before(definition, user) || !self.dominators.is_reachable(block)
            } else {
                self.reaches(definition, block, edges)
            };
            if !available {
                return Err(self.unavailable(definition, user, block).at_value(operand));
            }
        }
        Ok(())
    }

    /// For two instructions of one block.
    #[inline(always)]
    fn comes_before(&self, first: InstId, second: InstId) -> bool {
        if self.body.has_rising_ids() {
            first < second
        } else {
            self.positions[first] < self.positions[second]
        }
    }

    #[inline(never)]
    fn incoming_available(
        &self,
        block: BlockId,
        phi: InstId,
        edges: &mut IdMap<Block, Edges>,
    ) -> Check {
        let previous = self.body.previous_inst(phi);
        if let Some(previous) = previous.filter(|&inst| !self.body[inst].op.is_phi()) {
            let fault = fault!(at = "phi", "a `phi` must stand at the top of its block");
            return Err(fault.label(self.span(previous), "this comes before it"));
        }
        for (index, (value, from)) in self.body.incoming(phi).enumerate() {
            let Value::Inst(definition) = value else {
                continue;
            };
            let along_its_edge = self.body.block_of(definition) == Some(from)
                && self.normal_target(definition) == Some(block);
            if !along_its_edge && !self.reaches(definition, from, edges) {
                return Err(self.unavailable(definition, phi, from).at_operand(2 * index));
            }
        }
        Ok(())
    }

    /// Whether every path to the end of `block` has given `definition` its value.
    fn reaches(&self, definition: InstId, block: BlockId, edges: &mut IdMap<Block, Edges>) -> bool {
        let dominates = |above, below| self.dominators.dominates(above, below);
        let home = self.body.block_of(definition);
        // Before optimisation, nearly all that crosses blocks is an `alloca` in the entry block.
        let is_in_entry = home == self.body.entry();
        if !is_in_entry && !home.is_some_and(|home| dominates(home, block)) {
            return false;
        }
        let Some(normal) = self.normal_target(definition) else {
            return true;
        };
        let single_entry = *edges[normal].single_entry.get_or_insert_with(|| {
            let sources = self.cfg.predecessors(normal).iter();
            sources.filter(|&&from| !dominates(normal, from)).count() == 1
        });
        let on_the_edge = single_entry && home.is_some_and(|home| !dominates(normal, home));
        (on_the_edge && dominates(normal, block))
            || !self.dominators.is_reachable(block)
            || (matches!(self.body[definition].op, Op::CallBr(_))
                && self.permits(Change::IndirectCallbrOutput))
    }

    /// An `invoke` has its result only on the edge to this block, and so had a `callbr` at first.
    fn normal_target(&self, inst: InstId) -> Option<BlockId> {
        match self.body[inst].op {
            Op::Invoke(_) | Op::CallBr(_) => {
                self.module.call_site(self.body, inst)?.targets.first()?.as_block()
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn unavailable(&self, definition: InstId, user: InstId, block: BlockId) -> Fault {
        let name = self.name(definition);
        if definition == user && !self.body[user].op.is_phi() {
            return fault!("{name} is used in its own definition")
                .note("only a `phi` can use itself");
        }
        let defined = self.span(definition).narrow(self.word(definition));
        let home = self.body.block_of(definition).unwrap_or(block);
        if self.normal_target(definition).is_some() {
            let fault = fault!("{name} does not dominate this use");
            return fault.label(defined, "it has a value only if this returns normally");
        }
        if home == block {
            return fault!("{name} is used before it is defined")
                .label(defined, "it is defined here");
        }
        let label = format!(
            "it is defined in {}, which a path to {} avoids",
            self.name(home),
            self.name(block)
        );
        fault!("{name} does not dominate this use").label(defined, label)
    }
}
