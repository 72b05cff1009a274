//! The attachments that tell the optimiser or a back end about one access, call or kernel.

use super::attachments::needs;
use crate::analysis::strip_constant_casts;
use crate::ir::{GlobalId, HashSet, Metadata, NodeId, Op, TypeId, Value};
use crate::release::{FLAT_WORK_GROUP_SIZE, work_group_size};
use crate::verify::operations::Operation;
use crate::verify::report::Check;
use crate::verify::state::Verifier;

impl Verifier<'_> {
    /// Pairs of an operand's number and of a node, which has pairs of a key and a value.
    pub(super) fn cache_hints(&self, it: &Operation, node: NodeId) -> Check {
        let operands = match (it.op, it.operands) {
            (Op::Call(_), [Value::Global(callee), arguments @ ..])
                if self.may_be_intrinsic(*callee) =>
            {
                arguments
            }
            (Op::Fence(_) | Op::VaArg, operands) => operands,
            (op, operands) if op.address_operand().is_some() => operands,
            _ => return needs(false, "an instruction or an intrinsic that accesses memory"),
        };
        let mut first_free = 0;
        for pair in (0..self.length(node)).step_by(2) {
            let number = self.unsigned(self.element(node, pair)).filter(|&it| it >= first_free);
            let (Some(number), Metadata::Node(hints)) = (number, self.element(node, pair + 1))
            else {
                return needs(false, "ascending numbers of operands, each followed by a node");
            };
            let operand =
                operands.get(number as usize).map(|&value| self.module.type_of(it.body, value));
            needs(
                operand.is_some_and(|ty| self.is_pointer(ty)),
                "the numbers of operands that are pointers",
            )?;
            needs(
                self.has_keyed_values(hints),
                "distinct strings as keys, each with a string or an integer",
            )?;
            first_free = number + 1;
        }
        Ok(())
    }

    fn has_keyed_values(&self, node: NodeId) -> bool {
        let mut keys = HashSet::default();
        (0..self.length(node)).step_by(2).all(|pair| {
            let value = self.element(node, pair + 1);
            self.element(node, pair).as_string().is_some_and(|key| keys.insert(key))
                && (value.as_string().is_some() || self.integer(value).is_some())
        })
    }

    /// The functions through which a call was inlined. A removed one leaves `null`.
    pub(super) fn inline_history(&self, it: &Operation, node: NodeId) -> Check {
        let is_function = |entry: Metadata| {
            let global =
                entry.as_value().and_then(|it| strip_constant_casts(self.module, it).as_global());
            global.is_some_and(|it| self.module.signature(self.module[it].value_type()).is_some())
        };
        let all =
            self.module[node].values().all(|entry| entry == Metadata::Null || is_function(entry));
        needs(it.op.call().is_some() && all, "a call, and a list of functions")
    }

    pub(super) fn excluded_classes(&self, it: &Operation, node: NodeId) -> Check {
        needs(
            matches!(it.op, Op::Load(_)) && self.is_floating(it.result),
            "a `load` of a floating-point value",
        )?;
        let mask = self.sole_integer(node, TypeId::I32)?;
        needs((1..1 << 10).contains(&mask), "a mask of 10 bits that is not 0")
    }

    /// `!reqd_work_group_size`
    pub(super) fn work_group(&self, function: GlobalId, node: NodeId) -> Check {
        let Some(size) = work_group_size(self.module, node) else {
            return needs(false, "three integers whose product fits into 64 bits");
        };
        let bounds =
            self.module.string_attribute(self.module[function].attributes, FLAT_WORK_GROUP_SIZE);
        let bounds = String::from_utf8_lossy(bounds.unwrap_or_default()).replace(' ', "");
        let wanted = format!("{size},{size}");
        needs(
            !self.is_for_amdgpu || bounds == wanted,
            &format!("`\"{FLAT_WORK_GROUP_SIZE}\"=\"{wanted}\"` on its function"),
        )
    }
}
