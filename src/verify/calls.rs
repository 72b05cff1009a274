//! `call`, `invoke` and `callbr`: their arguments and their bundles.

use super::attributes::{Kinds, Place, Signature};
use super::body::BodyVerifier;
use super::operations::Operation;
use super::report::Check;
use crate::analysis::strip_pointer_casts;
use crate::diagnostic::counted;
use crate::grammar::AttributeKind::{self, *};
use crate::grammar::{Flag, TailKind};
use crate::ir::{
    Attributes, CallId, CallSite, ConstantKind, GlobalId, HashSet, InstId, Op, ParamId, TypeId,
    Value,
};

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
            (Op::CallBr(_), [_, ..]) => self.targets(site.targets)?,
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

    fn arguments(&self, it: &Operation, site: &CallSite) -> Check {
        let (module, ty, callee) = (self.module, site.call.ty, self.type_of(site.callee));
        let Some((result, params, variadic)) = module.signature(ty) else {
            return Err(fault!("a call needs a function type, not {}", self.ty(ty)));
        };
        ensure!(
            self.is_pointer(callee) && self.may_point_to(callee, ty),
            at = self.word(site.callee),
            "{} has type {}, but is called as {}",
            self.name(site.callee),
            self.ty(callee),
            self.ty(ty)
        );
        let given = site.arguments.len();
        ensure!(
            given == params.len() || variadic && given > params.len(),
            "this call has {}, but its type is {}",
            counted(given, "argument"),
            self.ty(ty)
        );
        for (number, (&argument, &param)) in (1..).zip(site.arguments.iter().zip(params)) {
            ensure!(
                self.type_of(argument) == param,
                at = self.word(argument),
                "argument {number} has type {}, but the parameter has type {}",
                self.ty(self.type_of(argument)),
                self.ty(param)
            );
        }
        self.yields(it, it.result == result)
    }

    fn with_signature(&self, site: &CallSite, check: impl Fn(&Signature) -> Check) -> Check {
        let (module, call) = (self.module, site.call);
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
        self.callable(site.call.convention)?;
        self.with_signature(site, |signature| self.signature_attributes(signature))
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
                let bundled = self.bundle(site, "preallocated").is_some();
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
        let (module, call) = (self.module, site.call);
        self.operand(site.callee)?;
        ensure!(!matches!(it.op, Op::CallBr(_)), "`callbr` can only call inline assembly");
        let space = call.address_space.unwrap_or(self.layout.program_space());
        ensure!(
            module.address_space(self.type_of(site.callee)) == Some(space),
            at = self.word(site.callee),
            "{} has type {}, but this call is to address space {space}",
            self.name(site.callee),
            self.ty(self.type_of(site.callee))
        );
        self.passed_ordinary_calls.once(id, || {
            let kinds = module[call.argument_attributes].iter().map(|&list| self.attributes[list]);
            ensure!(
                !kinds.into_iter().any(|kinds| kinds.has(Elementtype)),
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
        let Some((length, false)) = self.shape(ty).lanes else {
            return Ok(());
        };
        let width = self.scalar_bits(self.shape(ty).scalar);
        ensure!(
            u64::from(length) * u64::from(width) / 8 <= 1 << 32 || self.predates(15),
            "a call cannot pass {}, whose alignment is above 4 GiB",
            self.ty(ty)
        );
        Ok(())
    }

    /// The operands of the bundle `tag`.
    pub(super) fn bundle<'s>(&'s self, site: &CallSite<'s>, tag: &str) -> Option<&'s [Value]> {
        let mut bundles = site.bundles(self.module);
        bundles.find(|&(own, _)| self.module[own] == *tag.as_bytes()).map(|(_, operands)| operands)
    }

    fn bundles(&self, site: &CallSite) -> Check {
        let module = self.module;
        let mut seen = HashSet::default();
        for (tag, operands) in site.bundles(module) {
            if module[tag] != *b"clang.arc.attachedcall" {
                operands.iter().try_for_each(|&operand| self.operand(operand))?;
            }
            let is_constant = |value, ty| self.is_int_constant(value) && self.type_of(value) == ty;
            let (since, fits, wanted) = match &module[tag] {
                b"deopt" | b"gc-transition" => (4, true, ""),
                b"gc-live" => (11, true, ""),
                b"funclet" => (
                    4,
                    matches!(operands, &[pad] if self.is_funclet_pad(pad)),
                    "one `catchpad` or `cleanuppad`",
                ),
                b"cfguardtarget" => (10, operands.len() == 1, "one value"),
                b"preallocated" => (
                    11,
                    matches!(operands, &[setup] if self.intrinsic_of(setup) == Some("call.preallocated.setup")),
                    "the token of one `llvm.call.preallocated.setup`",
                ),
                b"ptrauth" => (
                    15,
                    matches!(operands, &[key, discriminator]
                        if is_constant(key, TypeId::I32) && self.type_of(discriminator) == TypeId::I64)
                        && site.direct_callee(module).is_none(),
                    "an `i32` constant and an `i64`, on an indirect call",
                ),
                b"kcfi" => (
                    16,
                    matches!(operands, &[hash] if is_constant(hash, TypeId::I32)),
                    "one `i32` constant",
                ),
                b"convergencectrl" => (
                    17,
                    matches!(operands, &[token] if self.intrinsic_of(token)
                        .is_some_and(|name| name.starts_with("experimental.convergence."))),
                    "the token of one `llvm.experimental.convergence` call",
                ),
                b"clang.arc.attachedcall" => (
                    14,
                    self.is_attachable(site, operands),
                    "one function of the Objective-C runtime, on a call that yields a pointer",
                ),
                _ => continue,
            };
            let repeated = !seen.insert(tag);
            let tag = module[tag].escape_ascii();
            ensure!(
                !repeated || self.predates(since),
                "a call can have only one `\"{tag}\"` bundle"
            );
            ensure!(
                fits || self.predates(since),
                at = format_args!("\"{tag}\""),
                "a `\"{tag}\"` bundle takes {wanted}"
            );
        }
        Ok(())
    }

    fn is_attachable(&self, site: &CallSite, operands: &[Value]) -> bool {
        let result = self.module.signature(site.call.ty).map_or(TypeId::VOID, |it| it.0);
        let is_runtime = |name: &[u8]| {
            let name = name.strip_prefix(b"objc_").or(name.strip_prefix(b"llvm.objc."));
            let verb = name.and_then(|name| name.strip_suffix(b"AutoreleasedReturnValue"));
            matches!(verb, Some(b"retain" | b"claim" | b"unsafeClaim"))
        };
        (self.is_pointer(result) || result == TypeId::VOID && self.call_has(site, Noreturn))
            && matches!(operands, &[Value::Global(it)] if is_runtime(self.module.global_name(it)))
    }

    /// Whether the call or its callee has the function attribute `kind`.
    pub(super) fn call_has(&self, site: &CallSite, kind: AttributeKind) -> bool {
        let declared = site.callee.as_global().map(|callee| self.module[callee].attributes);
        declared.into_iter().chain([site.call.attributes]).any(|it| self.attributes[it].has(kind))
    }
}
