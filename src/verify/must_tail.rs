//! `musttail` calls, which must fit their caller and end it.

use super::functions::among;
use super::report::Check;
use super::state::BodyVerifier;
use crate::grammar::AttributeKind::{self, *};
use crate::grammar::{CallingConvention, CastOp, Change};
use crate::ir::{Attributes, CallSite, ConstantKind, InstId, Op, TypeId};

const CODE: &str = "call";

impl BodyVerifier<'_> {
    /// What follows `inst`, debug records aside.
    pub(super) fn next_instruction(&self, inst: InstId) -> Option<InstId> {
        let mut rest = std::iter::successors(Some(inst), |&it| self.body.next_inst(it)).skip(1);
        rest.find(|&next| !self.body[next].op.is_debug_record())
    }

    /// Whether `inst` is followed at once by a `ret` of its result, perhaps through a `bitcast`.
    pub(super) fn is_returned(&self, mut inst: InstId) -> bool {
        let mut next = self.next_instruction(inst);
        if let Some(cast) = next.filter(|&it| self.body[it].op == Op::Cast(CastOp::BitCast))
            && self.body.operands(cast) == [inst.into()]
        {
            (inst, next) = (cast, self.next_instruction(cast));
        }
        let is_result = |&value| {
            let kind = self.module.constant_kind(value);
            let is_undefined = matches!(kind, Some(ConstantKind::Undef | ConstantKind::Poison));
            value == inst.into() || (is_undefined && self.permits(Change::UndefinedTailResult))
        };
        next.is_some_and(|it| {
            self.body[it].op == Op::Ret && self.body.operands(it).iter().all(is_result)
        })
    }

    pub(super) fn must_tail(&self, inst: InstId, site: &CallSite) -> Check {
        let Some(needed) = self.tail_obstacle(inst, site) else {
            return Ok(());
        };
        let caller = self.module.span(self.module[self.function].location);
        let caller = caller.narrow(self.module.global_text(self.function));
        Err(fault!(at = "musttail", "a `musttail` call {needed}").label(caller, "the caller"))
    }

    /// What keeps a call from being a guaranteed tail call.
    fn tail_obstacle(&self, inst: InstId, site: &CallSite) -> Option<String> {
        let module = self.module;
        let body = self.body;
        let call = site.call;
        let caller = &module[self.function];
        let (own_result, own_params, own_variadic) = module.signature(caller.value_type())?;
        let (result, params, variadic) = module.signature(call.ty)?;
        let congruent = |(&a, &b): (&TypeId, &TypeId)| {
            a == b || self.is_pointer(a) && module.address_space(a) == module.address_space(b)
        };
        let own_lists = || body.params().map(|param| body[param].attributes);
        let lists = || module[call.argument_attributes].iter().copied();
        let is_intrinsic = site.callee.as_global().is_some_and(|callee| self.is_reserved(callee));
        let tail_conventions = [CallingConvention::Tailcc, CallingConvention::Swifttailcc];
        let is_alike = is_intrinsic
            || (params.len() == own_params.len() && params.iter().zip(own_params).all(congruent));
        let obstacle = if module.inline_asm(site.callee).is_some() {
            "cannot be of inline assembly"
        } else if variadic != own_variadic {
            "must be variadic exactly if its caller is"
        } else if call.forwards_varargs != own_variadic {
            "must end in `...` exactly if its caller does"
        } else if !congruent((&result, &own_result)) {
            "must have the result type of its caller"
        } else if caller.function()?.convention.number() != call.convention.number() {
            "must have the calling convention of its caller"
        } else if !self.is_returned(inst) {
            "must be followed by a `ret` of its result"
        } else if self.next_instruction(inst).is_some_and(|next| body[next].op != Op::Ret)
            && !self.permits(Change::CastTailResult)
        {
            "must be followed by its `ret` without a `bitcast`"
        } else if let Some(convention) = among(call.convention, &tail_conventions)
            && (is_alike || self.permits(Change::FreeTailSignature))
        {
            let mut refused = [Inalloca, Inreg, Swifterror, Preallocated, Byref].into_iter();
            let used =
                |&kind: &_| own_lists().chain(lists()).any(|it| self.attributes[it].has(kind));
            let word = refused.find(used).map(|kind| kind.name()).or(variadic.then_some("..."))?;
            return Some(format!("with `{convention}` cannot have `{word}`, nor can its caller"));
        } else if !is_alike {
            "must have the parameter types of its caller"
        } else {
            let mut pairs = own_lists().zip(lists().chain(std::iter::repeat(Attributes::EMPTY)));
            let word = pairs.find_map(|(own, passed)| self.abi_difference(own, passed))?.name();
            return Some(format!("must agree with its caller on `{word}`"));
        };
        Some(obstacle.to_owned())
    }

    fn abi_difference(&self, own: Attributes, passed: Attributes) -> Option<AttributeKind> {
        let in_memory = self.attributes[own].has(Byval) || self.attributes[own].has(Byref);
        let kinds = [
            Sret,
            Byval,
            Inalloca,
            Inreg,
            Alignstack,
            Swiftself,
            Swiftasync,
            Swifterror,
            Preallocated,
            Byref,
        ];
        let differs =
            |&kind: &_| self.module.attribute(own, kind) != self.module.attribute(passed, kind);
        kinds.into_iter().chain(in_memory.then_some(Align)).find(differs)
    }
}
