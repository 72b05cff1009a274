//! Where single intrinsics may be called, and how their calls must relate to each other.

use super::{CODE, IntrinsicCall};
use crate::grammar::AttributeKind::{Convergent, Preallocated};
use crate::grammar::{Change, Construct};
use crate::ir::{CallSite, ConstantKind, InstId, Metadata, Op, TypeId, Value};
use crate::verify::state::{BodyVerifier, Verifier};

use crate::verify::report::{Check, Report};

const CONVERGENCE: &str = "experimental.convergence.";

impl Verifier<'_> {
    pub(in crate::verify) fn declares_convergence_tokens(&self) -> bool {
        let mut names =
            self.module.functions().filter_map(|function| self.intrinsic_name(function));
        names.any(|name| name.starts_with(CONVERGENCE))
    }
}

impl BodyVerifier<'_> {
    pub(super) fn intrinsic_placement(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let site = call.site;
        let function = &module[self.function];
        let in_entry = || self.body.block_of(call.inst) == self.body.entry();
        let has_collector = || function.function().is_some_and(|it| it.gc.is_some());
        let is_plain_call = matches!(self.body[call.inst].op, Op::Call(_));
        match call.name {
            "gcroot" | "gcread" | "gcwrite" => {
                call.needs(has_collector(), "a function with a `gc`")
            }
            "experimental.gc.statepoint" => {
                call.needs(has_collector(), "a function with a `gc`")?;
                self.statepoint(call)
            }
            "experimental.gc.result" | "experimental.gc.relocate" => self.projection(call),
            "va_start" => {
                let is_variadic = module.signature(function.value_type()).is_some_and(|it| it.2);
                call.needs(
                    is_variadic || self.waives(Change::VariadicVaStart),
                    "a variadic function",
                )
            }
            "localescape" => {
                call.needs(in_entry(), "to be in the entry block")?;
                let mut earlier = self.earlier_in_block(call.inst);
                let repeated = earlier.any(|it| self.intrinsic_of(it.into()) == Some(call.name));
                call.needs(!repeated, "to be called at most once in a function")
            }
            "experimental.guard" | "experimental.deoptimize" => {
                call.needs(is_plain_call, "to be called, not invoked")?;
                call.needs(site.bundle(self.module, "deopt").is_some(), "a `\"deopt\"` bundle")?;
                let returns =
                    self.next_instruction(call.inst).is_some_and(|it| self.body[it].op == Op::Ret)
                        && self.is_returned(call.inst);
                let own_result = module.signature(function.value_type()).map(|(result, ..)| result);
                call.needs(
                    (returns && own_result == Some(call.result)) || call.name.ends_with("guard"),
                    "a `ret` of its result after it",
                )
            }
            "call.preallocated.arg" | "call.preallocated.teardown" => self.preallocation(call),
            "experimental.noalias.scope.decl" => {
                let list = site.arguments.first().and_then(|&it| self.body.metadata(it));
                let list =
                    list.and_then(Metadata::as_node).filter(|&it| module[it].operands.len() == 1);
                self.scope_list(list.ok_or_else(|| call.lacks("a list of one scope"))?)
            }
            "callbr.landingpad" => {
                let source = site.arguments.first().and_then(|it| it.as_inst());
                let source = source.filter(|&it| matches!(self.body[it].op, Op::CallBr(_)));
                let block = self.body.block_of(call.inst);
                let sources = block.map_or(&[][..], |block| self.cfg.predecessors(block));
                call.needs(
                    source.is_some()
                        && sources.iter().all(|&it| self.body.terminator(it) == source)
                        && self.earlier_in_block(call.inst).next().is_none(),
                    "to open a block that only its `callbr` jumps to",
                )
            }
            "preserve.array.access.index" | "preserve.struct.access.index" => call.needs(
                self.element_type(site, 0).is_some()
                    || self.permits_in(Construct::UntypedAccessIndex.releases()),
                "an `elementtype` on its first argument",
            ),
            "experimental.convergence.entry" | "experimental.convergence.anchor" => {
                let token = site.bundle(self.module, "convergencectrl");
                call.needs(token.is_none(), "to be without a `\"convergencectrl\"` bundle")?;
                call.needs(
                    call.name.ends_with("anchor")
                        || in_entry() && self.attributes[function.attributes].has(Convergent),
                    "to be in the entry block of a `convergent` function",
                )
            }
            "experimental.convergence.loop" => call.needs(
                site.bundle(self.module, "convergencectrl").is_some(),
                "a `\"convergencectrl\"` bundle",
            ),
            _ => Ok(()),
        }
    }

    /// The instructions before `inst` in its block, the nearest first.
    fn earlier_in_block(&self, inst: InstId) -> impl Iterator<Item = InstId> {
        let earlier = std::iter::successors(Some(inst), |&it| self.body.previous_inst(it)).skip(1);
        earlier.filter(|&it| !self.body[it].op.is_debug_record())
    }

    pub(super) fn element_type(&self, site: &CallSite, argument: usize) -> Option<TypeId> {
        let list = *self.module[site.call.argument_attributes].get(argument)?;
        self.module.element_type_in(list)
    }

    fn preallocation(&self, call: &IntrinsicCall) -> Check {
        let setup = call.site.arguments.first().copied();
        let setup = setup.filter(|&it| self.intrinsic_of(it) == Some("call.preallocated.setup"));
        let setup = setup.and_then(|it| self.module.call_site(self.body, it.as_inst()?));
        let setup =
            setup.ok_or_else(|| call.lacks("the token of an `llvm.call.preallocated.setup`"))?;
        let (&[_, index], &[count]) = (call.site.arguments, setup.arguments) else {
            return Ok(());
        };
        let is_marked = self.attributes[call.site.call.attributes].has(Preallocated);
        call.needs(is_marked, "a `preallocated` attribute on its call")?;
        let numbers = self.module.unsigned_value(index).zip(self.module.unsigned_value(count));
        call.needs(
            numbers.is_some_and(|(index, count)| index < count),
            "a constant index below the constant count of its setup",
        )
    }

    /// The function type that a statepoint calls.
    fn wrapped_type(&self, site: &CallSite) -> Option<TypeId> {
        let pointee = || self.module.pointee(self.type_of(*site.arguments.get(2)?));
        self.element_type(site, 2).or_else(pointee)
    }

    fn statepoint(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let &[_, _, _, count, flags, ref rest @ ..] = call.site.arguments else {
            return Ok(());
        };
        let signature = self.wrapped_type(call.site).and_then(|ty| module.signature(ty));
        let (_, params, variadic) =
            signature.ok_or_else(|| call.lacks("the type of its callee as an `elementtype`"))?;
        let count = module.unsigned_value(count).unwrap_or(0) as usize;
        let passed = rest.iter().take(params.len()).map(|&argument| self.type_of(argument));
        call.needs(
            (count == params.len() || variadic && count > params.len())
                && passed.eq(params.iter().copied()),
            "the arguments that its callee takes",
        )?;
        call.needs(module.unsigned_value(flags).is_none_or(|it| it < 4), "flags from 0 to 3")?;
        let counted = rest.get(count).is_some_and(|&it| self.is_int_constant(it));
        call.needs(counted, "constant counts after the arguments of its callee")?;
        call.needs(
            rest.len() <= count + 2 || self.waives(Change::StatepointBundles),
            "operand bundles in the place of the arguments after its counts",
        )
    }

    /// `gc.result` or `gc.relocate`.
    fn projection(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let Some(&token) = call.site.arguments.first() else {
            return Ok(());
        };
        let is_result = call.name.ends_with("result");
        call.needs(is_result || self.shape(call.result).is_pointer(), "a pointer as its result")?;
        let is_dead =
            matches!(module.constant_kind(token), Some(ConstantKind::Undef | ConstantKind::Poison));
        if is_dead
            || !is_result && token.as_inst().is_some_and(|it| self.body[it].op == Op::LandingPad)
        {
            return Ok(());
        }
        let is_statepoint = self.intrinsic_of(token) == Some("experimental.gc.statepoint");
        call.needs(is_statepoint, "the token of a statepoint")?;
        let statepoint = token.as_inst().and_then(|it| module.call_site(self.body, it));
        let statepoint = &statepoint.ok_or_else(|| call.lacks("the token of a statepoint"))?;
        if is_result {
            let signature = self.wrapped_type(statepoint).and_then(|ty| module.signature(ty));
            let same = signature.is_none_or(|(result, ..)| result == call.result);
            return call.needs(same, "the result type of the statepoint's callee");
        }
        let live = statepoint.bundle(self.module, "gc-live").unwrap_or(statepoint.arguments);
        let relocated = |&index: &Value| {
            let value = live.get(usize::try_from(module.unsigned_value(index)?).ok()?)?;
            Some(self.shape(self.type_of(*value)))
        };
        let shapes: Option<Vec<_>> = call.site.arguments[1..].iter().map(relocated).collect();
        let shapes = shapes.ok_or_else(|| call.lacks("the indices of two live values"))?;
        let same = shapes.last().is_some_and(|it| it.scalar == self.shape(call.result).scalar);
        call.needs(same, "a result in the address space of the relocated pointer")
    }

    /// Once a function has convergence tokens, each convergent call needs one.
    pub(in crate::verify) fn check_convergence(&self, report: &mut Report) {
        let makes_token = |inst: InstId| {
            self.intrinsic_of(inst.into()).is_some_and(|it| it.starts_with(CONVERGENCE))
        };
        if !self.has_convergence_tokens || !self.body.insts().any(makes_token) {
            return;
        }
        for block in self.body.blocks() {
            let mut is_first = true;
            for inst in self.body.block_insts(block) {
                let Some(site) = &self.module.call_site(self.body, inst) else {
                    continue;
                };
                let convergent = self.call_has(site, Convergent);
                let has_token = site.bundle(self.module, "convergencectrl").is_some();
                let name = self.intrinsic_of(inst.into());
                let check = match (name.and_then(|it| it.strip_prefix(CONVERGENCE)), site.callee) {
                    (Some("entry" | "loop"), _) if !is_first => {
                        Err(fault!("this must be the first convergent call of its block"))
                    }
                    (Some(_), _) => Ok(()),
                    (None, Value::Global(callee)) if self.may_be_intrinsic(callee) => Ok(()),
                    (None, _) if convergent && !has_token => Err(fault!(
                        "in a function with convergence tokens, a `convergent` call needs one"
                    )),
                    (None, _) if has_token && !convergent => self.enforce(
                        Change::ConvergentTokenUser,
                        fault!("only a `convergent` call can use a convergence token"),
                    ),
                    (None, _) => Ok(()),
                };
                is_first &= !convergent && !makes_token(inst);
                self.add(inst, check, report);
            }
        }
    }
}
