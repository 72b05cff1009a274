//! The slots through which Swift returns errors.

use super::report::Check;
use super::state::BodyVerifier;
use crate::grammar::AttributeKind::Swifterror;
use crate::grammar::Flag;
use crate::ir::{CallSite, InstId, Op, Value};

const CODE: &str = "memory";

impl BodyVerifier<'_> {
    #[inline(always)]
    pub(super) fn is_swifterror(&self, value: Value) -> bool {
        match value {
            Value::Inst(inst) => self.body[inst].flags.contains(Flag::Swifterror),
            Value::Param(param) => self.attributes[self.body[param].attributes].has(Swifterror),
            _ => false,
        }
    }

    /// A `swifterror` slot may only be read, written, or passed on as one.
    pub(super) fn swifterror_uses(&self, user: InstId) -> Check {
        let op = self.body[user].op;
        let site = self.module.call_site(self.body, user);
        for (index, &operand) in self.body.operands(user).iter().enumerate() {
            let passes_on = |site: CallSite| {
                let argument = index.wrapping_sub(1);
                let list = self.module[site.call.argument_attributes].get(argument);
                list.is_none_or(|&list| self.attributes[list].has(Swifterror))
                    || self.declared(site.callee.as_global(), argument).has(Swifterror)
            };
            ensure!(
                !self.is_swifterror(operand)
                    || matches!((op, index), (Op::Load(_), 0) | (Op::Store(_), 1))
                    || site.is_some_and(passes_on),
                operand = index,
                "{} is `swifterror`, so it can only be loaded from, stored to, or passed as `swifterror`",
                self.name(operand)
            );
        }
        Ok(())
    }
}
