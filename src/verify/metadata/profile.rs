//! Profiles: `!prof`, and the call stacks of `!memprof` and `!callsite`.

use super::CODE;
use super::attachments::needs;
use crate::grammar::Change;
use crate::ir::{Metadata, NodeId, Op};
use crate::release::{memory_profile_change, repeats_profile_value};
use crate::verify::operations::Operation;
use crate::verify::report::Check;
use crate::verify::state::Verifier;

impl Verifier<'_> {
    /// Whether `node` is an entry of `!memprof`: a call stack, a kind, and what its release adds.
    pub(super) fn is_allocation_context(&self, node: NodeId) -> bool {
        let is_addition = |addition| self.permits(memory_profile_change(addition));
        self.is_call_stack(self.element(node, 0))
            && self.text(self.element(node, 1)).is_some()
            && self.module[node].values().skip(2).all(is_addition)
    }

    pub(super) fn is_call_stack(&self, stack: Metadata) -> bool {
        stack.as_node().is_some_and(|node| {
            self.length(node) > 0 && self.module[node].values().all(|it| self.integer(it).is_some())
        })
    }

    pub(super) fn entry_profile(&self, node: NodeId) -> Check {
        let name = self.text(self.element(node, 0));
        let counts = match name {
            Some(b"function_entry_count") => {
                self.length(node) <= 2 || self.permits(Change::ImportedFunctions)
            }
            Some(b"synthetic_function_entry_count") => self.permits(Change::SyntheticEntryCount),
            _ => false,
        };
        needs(
            counts && self.element(node, 1).as_value().is_some() || name == Some(b"unknown"),
            "`!\"function_entry_count\"` and a number",
        )
    }

    pub(super) fn branch_profile(&self, it: &Operation, node: NodeId) -> Check {
        let name = self.text(self.element(node, 0));
        needs(
            name.is_some() && (self.length(node) > 1 || name == Some(b"unknown")),
            "a name and a value",
        )?;
        if name != Some(b"branch_weights") {
            return self
                .other_profile(node)
                .or_else(|fault| self.enforce(Change::CheckedProfileNames, fault));
        }
        let skipped = 1 + usize::from(self.text(self.element(node, 1)) == Some(b"expected"));
        let mut weights = self.module[node].values().skip(skipped);
        let targets = it.operands.iter().filter(|operand| operand.as_block().is_some()).count();
        let wanted = match it.op {
            Op::Br | Op::Switch | Op::IndirectBr | Op::CallBr(_) => targets,
            Op::Invoke(_) if weights.len() >= 2 && self.permits(Change::InvokeWeights) => 2,
            Op::Call(_) | Op::Invoke(_) => 1,
            Op::Select => 2,
            _ => return needs(false, "a branch, a `select` or a call for its weights"),
        };
        ensure!(weights.len() == wanted, "needs {wanted} weights here, not {}", weights.len());
        needs(weights.all(|weight| self.integer(weight).is_some()), "integers as its weights")
    }

    /// The profile of an instruction, if it is not of branch weights.
    fn other_profile(&self, node: NodeId) -> Check {
        let length = self.length(node);
        match self.text(self.element(node, 0)) {
            Some(b"VP") => {
                needs(
                    length > 3
                        && !length.is_multiple_of(2)
                        && self.integer(self.element(node, 1)).is_some(),
                    "a kind, a total, and pairs of a value and a count",
                )?;
                let mut values = self.module[node].values().skip(3).step_by(2);
                needs(
                    values.all(|it| self.integer(it).is_some())
                        && !repeats_profile_value(self.module, node)
                        || self.waives(Change::DistinctProfileValues),
                    "distinct integers as its values",
                )
            }
            Some(b"unknown") => needs(
                length == 1 || self.permits(Change::UnknownProfile),
                "nothing after `!\"unknown\"`",
            ),
            _ => needs(false, "`!\"branch_weights\"` or `!\"VP\"` as its name"),
        }
    }
}
