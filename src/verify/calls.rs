//! `call`, `invoke` and `callbr`: their callees, arguments and targets.

use super::attributes::{LIMITED_ALIGNMENT, Place, Signature};
use super::facts::Kinds;
use super::functions::{ENTRY_POINTS, among};
use super::operations::Operation;
use super::report::Check;
use super::state::BodyVerifier;
use super::types::pointee_advice;
use crate::analysis::{call_attribute, strip_pointer_casts};
use crate::diagnostic::counted;
use crate::grammar::AttributeKind::{self, *};
use crate::grammar::{CallingConvention, Change, Flag, TailKind};
use crate::ir::{
    Attributes, CallId, CallSite, ConstantKind, Convention, GlobalId, HashSet, InstId, Op, ParamId,
    Type, TypeId, Value,
};

const CODE: &str = "call";

impl BodyVerifier<'_> {
    #[inline(never)]
    pub(super) fn call(&self, inst: InstId, it: &Operation, id: CallId) -> Check {
        let site = &self.module.call_site(self.body, inst).ok_or_else(|| it.miscounted())?;
        match (it.op, site.targets) {
            (Op::Call(_), []) => {}
            (Op::Invoke(_), &[normal, unwind]) => {
                self.target(normal)?;
                self.unwind_target(unwind)?;
            }
            (Op::CallBr(_), [_, ..]) => self.branch_targets(it, site)?,
            _ => return Err(it.miscounted()),
        }
        self.arguments(it, site)?;
        self.passed_calls.once(id, || self.call_attributes(site))?;
        self.special_arguments(site)?;
        if !site.call.bundles.is_empty() {
            self.bundles(site)?;
        }
        site.arguments.iter().try_for_each(|&argument| self.operand(argument))?;
        match (site.callee, self.module.constant_kind(site.callee)) {
            (_, Some(ConstantKind::InlineAsm(asm))) => self.inline_asm(it, site, asm)?,
            (Value::Global(callee), _) if self.is_reserved(callee) => {
                self.intrinsic_call(inst, it, site, callee)?;
            }
            _ => self.ordinary_call(it, site, id)?,
        }
        if site.call.tail == Some(TailKind::Musttail) {
            self.must_tail(inst, site)?;
        }
        Ok(())
    }

    /// The targets of a `callbr`.
    fn branch_targets(&self, it: &Operation, site: &CallSite) -> Check {
        self.targets(site.targets)?;
        let addressed = |argument| match self.module.constant_kind(argument) {
            Some(ConstantKind::BlockAddress { block, .. }) => Some(Value::Block(block)),
            _ => None,
        };
        let passed: HashSet<Value> = site.arguments.iter().copied().filter_map(addressed).collect();
        let first = it.operands.len() - site.targets.len();
        let mut seen = HashSet::default();
        for (operand, &target) in (first..).zip(site.targets) {
            ensure!(
                seen.insert(target) || self.waives(Change::DistinctCallbrTargets),
                operand = operand,
                "this `callbr` names {} twice",
                self.name(target)
            );
            ensure!(
                operand == first
                    || passed.contains(&target)
                    || self.waives(Change::CallbrLabelArguments),
                operand = operand,
                "this `callbr` does not pass the `blockaddress` of {}",
                self.name(target)
            );
        }
        Ok(())
    }

    fn arguments(&self, it: &Operation, site: &CallSite) -> Check {
        let module = self.module;
        let ty = site.call.ty;
        let callee = self.type_of(site.callee);
        let Some((result, params, variadic)) = module.signature(ty) else {
            return Err(fault!("a call needs a function type, not {}", self.ty(ty)));
        };
        if !self.is_pointer(callee) || !self.may_point_to(callee, ty) {
            let name = self.name(site.callee);
            let fault = fault!(
                operand = 0,
                "{name} has type {}, but is called as {}",
                self.ty(callee),
                self.ty(ty)
            );
            return Err(if self.is_pointer(callee) { pointee_advice(fault) } else { fault });
        }
        let given = site.arguments.len();
        ensure!(
            given == params.len() || variadic && given > params.len(),
            "this call has {}, but its type is {}",
            counted(given, "argument"),
            self.ty(ty)
        );
        for (number, (&argument, &param)) in (1..).zip(site.arguments.iter().zip(params)) {
            let given = self.type_of(argument);
            if given != param {
                let fault = fault!(
                    operand = number,
                    "argument {number} has type {}, but the parameter has type {}",
                    self.ty(given),
                    self.ty(param)
                );
                return Err(self.mismatch(fault, given, param));
            }
        }
        self.yields(it, it.result == result)
    }

    fn with_signature(&self, site: &CallSite, check: impl Fn(&Signature) -> Check) -> Check {
        let module = self.module;
        let call = site.call;
        let (result, types, _) = module.signature(call.ty).unwrap_or((TypeId::VOID, &[], false));
        let lists = module[call.argument_attributes].iter().copied();
        check(&Signature {
            result: (result, call.result_attributes),
            params: &types.iter().copied().zip(lists).collect::<Vec<_>>(),
            function: call.attributes,
        })
    }

    /// The rules that depend on nothing but the interned description of the call.
    fn call_attributes(&self, site: &CallSite) -> Check {
        ensure!(
            !self.attributes[site.call.attributes].has(Align),
            at = "align",
            "a call cannot have an alignment"
        );
        ensure!(
            !self.attributes[site.call.attributes].has(DenormalFpenv),
            at = "denormal_fpenv",
            "a call cannot have `denormal_fpenv`"
        );
        self.callable(site.call.convention)?;
        self.with_signature(site, |signature| self.signature_attributes(signature))
    }

    /// Fails if no call may have this convention.
    fn callable(&self, convention: Convention) -> Check {
        use CallingConvention::*;
        let kinds = [
            (&[AmdgpuCsChain, AmdgpuCsChainPreserve][..], Change::ChainCall),
            (&[AmdgpuGfxWholeWave], Change::WholeWaveCall),
            (&[AmdgpuEs, AmdgpuLs], Change::KernelCall),
            (ENTRY_POINTS, Change::KernelCall),
        ];
        for (conventions, change) in kinds {
            if let Some(name) = among(convention, conventions) {
                ensure!(self.permits(change), at = name, "a call cannot be `{name}`");
                break;
            }
        }
        Ok(())
    }

    /// The attributes of parameter `index`, if `callee` is a function that has it.
    pub(super) fn parameter_attributes(&self, callee: GlobalId, index: usize) -> Attributes {
        let body = self.module[callee].function().map(|function| function.body());
        let param = ParamId::from_index(index);
        body.filter(|body| body.owns(param.into()))
            .map_or(Attributes::EMPTY, |body| body[param].attributes)
    }

    pub(super) fn declared(&self, callee: Option<GlobalId>, index: usize) -> Kinds {
        self.attributes[callee.map_or(Attributes::EMPTY, |it| self.parameter_attributes(it, index))]
    }

    fn special_arguments(&self, site: &CallSite) -> Check {
        let module = self.module;
        let (result, fixed, _) =
            module.signature(site.call.ty).unwrap_or((TypeId::VOID, &[], false));
        let lists = &module[site.call.argument_attributes];
        for (index, (&argument, &list)) in site.arguments.iter().zip(lists).enumerate() {
            if list.is_empty() {
                continue;
            }
            let kinds = self.attributes[list];
            if index >= fixed.len() {
                self.value_attributes(self.type_of(argument), list, Place::Parameter)?;
                // A statepoint passes its variadic arguments on as fixed ones.
                let passes_on = site.callee.as_global().and_then(|it| self.intrinsic_name(it))
                    == Some("experimental.gc.statepoint");
                ensure!(
                    !kinds.has(Sret) || passes_on,
                    at = "sret",
                    "a variadic argument cannot be `sret`"
                );
                for kind in [Nest, Returned].into_iter().filter(|&kind| kinds.has(kind)) {
                    let earlier = lists[..index].iter().any(|&it| self.attributes[it].has(kind));
                    ensure!(!earlier, "only one argument can be `{}`", kind.name());
                }
                if kinds.has(Returned) {
                    self.returnable(self.type_of(argument), result)?;
                }
            }
            if kinds.has(Inalloca) {
                let is_last = index + 1 == lists.len();
                ensure!(is_last, at = "inalloca", "only the last argument can be `inalloca`");
                self.allocated_as(argument, Flag::Inalloca)?;
            }
            if kinds.has(Swifterror) {
                ensure!(
                    self.is_swifterror(strip_pointer_casts(module, self.body, argument)),
                    at = "swifterror",
                    "a `swifterror` argument must be a `swifterror` alloca or parameter"
                );
            }
            ensure!(
                !kinds.has(Immarg)
                    || self.declared(site.callee.as_global(), index).has(Immarg)
                    || site.callee.as_global().is_some_and(|callee| self.may_be_intrinsic(callee)),
                at = "immarg",
                "an argument can be `immarg` only if its parameter is"
            );
            if kinds.has(Preallocated) {
                let bundled = site.bundle(self.module, "preallocated").is_some();
                ensure!(
                    bundled != (site.call.tail == Some(TailKind::Musttail)),
                    at = "preallocated",
                    "a `preallocated` argument needs either a `\"preallocated\"` bundle or `musttail`"
                );
            }
        }
        Ok(())
    }

    /// Fails if `argument` is an `alloca` without `flag`.
    fn allocated_as(&self, argument: Value, flag: Flag) -> Check {
        let word = flag.name();
        if let Value::Inst(inst) = strip_pointer_casts(self.module, self.body, argument)
            && matches!(self.body[inst].op, Op::Alloca { .. })
            && !self.body[inst].flags.contains(flag)
        {
            let fault = fault!(at = word, "an `{word}` argument needs an `alloca {word}`");
            return Err(fault.label(self.span(inst), "it is allocated here"));
        }
        Ok(())
    }

    /// A call of anything but an intrinsic or inline assembly.
    fn ordinary_call(&self, it: &Operation, site: &CallSite, id: CallId) -> Check {
        let module = self.module;
        let call = site.call;
        self.operand(site.callee)?;
        ensure!(!matches!(it.op, Op::CallBr(_)), "`callbr` can only call inline assembly");
        let space = call.address_space.unwrap_or(self.layout.program_space());
        ensure!(
            module.address_space(self.type_of(site.callee)) == Some(space),
            value = site.callee,
            "{} has type {}, but this call is to address space {space}",
            self.name(site.callee),
            self.ty(self.type_of(site.callee))
        );
        self.passed_ordinary_calls.once(id, || {
            let mut lists = module[call.argument_attributes].iter();
            ensure!(
                !lists.any(|&list| self.attributes[list].has(Elementtype)),
                at = "elementtype",
                "only an argument of an intrinsic or of inline assembly can have an `elementtype`"
            );
            ensure!(
                !self.attributes[call.attributes].has(Preallocated),
                at = "preallocated",
                "only a call of `llvm.call.preallocated.arg` can be `preallocated`"
            );
            self.with_signature(site, |signature| {
                self.ordinary_signature(signature)?;
                let mut values = signature.params.iter().chain([&signature.result]);
                values.try_for_each(|&(ty, _)| self.passable(ty))
            })
        })?;
        if self.attributes[call.attributes].has(Speculatable) {
            let callee = strip_pointer_casts(module, self.body, site.callee).as_global();
            ensure!(
                callee.is_some_and(|it| self.attributes[module[it].attributes].has(Speculatable)),
                at = "speculatable",
                "a call can be `speculatable` only if its callee is"
            );
        }
        Ok(())
    }

    fn passable(&self, ty: TypeId) -> Check {
        if let Some((length, false)) = self.shape(ty).lanes {
            let bytes = u64::from(length) * u64::from(self.scalar_bits(self.shape(ty).scalar)) / 8;
            ensure!(
                bytes <= 1 << 32 || self.waives(Change::HugeCallAlignment),
                "a call cannot pass {}, whose alignment is above 4 GiB",
                self.ty(ty)
            );
        }
        let is_scalar = matches!(
            self.module[ty],
            Type::Special(_) | Type::Int(_) | Type::Byte(_) | Type::Float(_) | Type::Pointer { .. }
        );
        if !is_scalar && self.alignment(ty).is_some_and(|bytes| bytes > LIMITED_ALIGNMENT) {
            let fault =
                fault!("a call cannot pass {}, whose alignment is above 16 KiB", self.ty(ty));
            self.enforce(Change::LimitedCallAlignment, fault)?;
        }
        Ok(())
    }

    /// Whether the call or its callee has the function attribute `kind`.
    pub(super) fn call_has(&self, site: &CallSite, kind: AttributeKind) -> bool {
        call_attribute(self.module, *site, kind).is_some()
    }
}
