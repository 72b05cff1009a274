//! Calls of functions whose names begin with `llvm.`.
//!
//! To a release that does not know such a name it is an ordinary function, so each rule holds only
//! from the release that brought its intrinsic.

mod arguments;
mod placement;
mod targets;
mod vectors;

use std::ops::Range;

use super::facts::Reserved;
use super::operations::Operation;
use super::report::{Check, Fault};
use super::state::{BodyVerifier, Verifier};
use crate::grammar::{AttributeKind, Change, Release, ReleaseSet, SpecialType};
use crate::intrinsic::Reading;
use crate::ir::{
    Argument, CallSite, ConstantKind, Global, GlobalId, IdMap, InstId, Module, Op, RESERVED_PREFIX,
    Type, TypeId, Value,
};
use crate::parallel::Workload;

const CODE: &str = "intrinsic";

/// A call of an intrinsic that some release knows.
struct IntrinsicCall<'a> {
    /// The name, without `llvm.` and without the suffixes of an overload.
    name: &'static str,
    inst: InstId,
    result: TypeId,
    site: &'a CallSite<'a>,
}

/// The functions whose names begin with `llvm.`, and what the releases make of each.
pub(super) fn readings(module: &Module, workload: Workload) -> Vec<(GlobalId, Option<Reading>)> {
    let reserved = Vec::from_iter(module.functions().filter(|&it| module.is_reserved(it)));
    workload.map(reserved, |function| {
        (function, Reading::of(module, module.global_name(function), module[function].value_type()))
    })
}

impl Verifier<'_> {
    pub(super) fn find_intrinsics(
        &self,
        readings: Vec<(GlobalId, Option<Reading>)>,
    ) -> IdMap<Global, Option<Box<Reserved>>> {
        let mut intrinsics = IdMap::default();
        for (function, reading) in readings {
            intrinsics[function] = Some(Box::new(self.reserved(function, reading)));
        }
        intrinsics
    }

    fn reserved(&self, function: GlobalId, reading: Option<Reading>) -> Reserved {
        let module = self.module;
        let body = module.body(function);
        let is_current =
            reading.as_ref().is_some_and(|it| it.intrinsic.signature(Release::NEWEST).is_some());
        let immediates = body
            .params()
            .filter(|&param| self.attributes[body[param].attributes].has(AttributeKind::Immarg));
        let range = |list| match module.attribute(list, AttributeKind::Range)? {
            Argument::Range(start, end) => {
                Some(module.signed_value(start.into())?..module.signed_value(end.into())?)
            }
            _ => None,
        };
        let declared_immediates =
            immediates.map(|param| (param.index(), range(body[param].attributes))).collect();
        Reserved { reading, is_current, declared_immediates }
    }

    /// Whether `global` is a function whose name begins with `llvm.`.
    #[inline]
    pub(super) fn is_reserved(&self, global: GlobalId) -> bool {
        self.intrinsics[global].is_some()
    }

    /// Whether some release knows `global` by its name.
    pub(super) fn may_be_intrinsic(&self, global: GlobalId) -> bool {
        self.intrinsic_name(global).is_some()
    }

    /// The name in the table, if `global` is an intrinsic.
    pub(super) fn intrinsic_name(&self, global: GlobalId) -> Option<&'static str> {
        Some(self.intrinsics[global].as_ref()?.reading.as_ref()?.intrinsic.stem)
    }

    /// Fails if `global` can only be called, or is only for the linker.
    #[inline]
    pub(super) fn addressable(&self, global: GlobalId) -> Check {
        ensure!(
            !self.linker_lists.contains(&global) || self.waives(Change::UnusedLinkerLists),
            at = self.module.global_text(global),
            "{} is for the linker, and cannot be used",
            self.global(global)
        );
        let is_intrinsic = self.is_reserved(global)
            && (self.may_be_intrinsic(global) || self.module[global].is_undeclared());
        if is_intrinsic { Err(self.not_addressable(global)) } else { Ok(()) }
    }

    pub(super) fn not_addressable(&self, global: GlobalId) -> Fault {
        let word = self.module.global_text(global);
        fault!(at = &word, "`{word}` is an intrinsic, so it can only be called")
    }

    /// Checks the type of the intrinsic `function`, in the releases that do not wait for a call.
    pub(super) fn declared_signature(&self, function: GlobalId) -> Check {
        let reading = self.intrinsics[function].as_ref().and_then(|it| it.reading.as_ref());
        let refusing = reading.map_or(ReleaseSet::NONE, |it| it.refusing)
            & Change::CheckedDeclarations.releases().into();
        if refusing.is_empty() || self.module[function].is_undeclared() {
            return Ok(());
        }
        ensure!(
            self.waives_in(refusing),
            at = self.module.global_text(function),
            "the intrinsic {} cannot have type {}",
            self.global(function),
            self.ty(self.module[function].value_type())
        );
        Ok(())
    }

    /// Checks that the releases take `callee` with the type `ty`, for which `reading` was made.
    fn signature(&self, callee: GlobalId, ty: TypeId, reading: &Reading) -> Check {
        let refusing = reading.refusing | reading.refusing_pointees;
        if self.waives_in(refusing) {
            return Ok(());
        }
        let name = self.global(callee);
        let mut fault =
            fault!(operand = 0, "the intrinsic {name} cannot have type {}", self.ty(ty));
        if !self.module[callee].is_undeclared() {
            fault = fault.label(self.module.global_span(callee), "declared here");
        }
        let releases = self.waivers.releases();
        if (reading.refusing & releases).is_empty() {
            return Err(fault.note("one of its pointers has the wrong pointee"));
        }
        for signature in reading.signatures(releases) {
            fault = fault.note(format_args!("it can be `{signature}`"));
        }
        Err(fault)
    }
}

impl BodyVerifier<'_> {
    pub(super) fn intrinsic_call(
        &self,
        inst: InstId,
        it: &Operation,
        site: &CallSite,
        callee: GlobalId,
    ) -> Check {
        let Some(reserved) = &self.intrinsics[callee] else {
            return Ok(());
        };
        let ty = site.call.ty;
        let declared = self.module[callee].value_type();
        let own_reading;
        let mut reading = reserved.reading.as_ref();
        if self.module[callee].is_undeclared() {
            ensure!(
                reading.is_some_and(|reading| self.permits_in(reading.since)),
                operand = 0,
                "{} is not declared, and is not an intrinsic",
                self.global(callee)
            );
            // Without a declaration, one name can stand for several overloads.
            if ty != declared {
                own_reading = Reading::of(self.module, self.module.global_name(callee), ty);
                reading = own_reading.as_ref();
            }
        } else {
            ensure!(
                ty == declared || !reserved.is_current,
                operand = 0,
                "the intrinsic {} has type {}, but is called as {}",
                self.global(callee),
                self.ty(declared),
                self.ty(ty)
            );
        }
        let mut unaware = ReleaseSet::from(Change::ImmediateArguments.releases());
        if let Some(reading) = reading {
            self.signature(callee, ty, reading)?;
            site.arguments.iter().try_for_each(|&argument| self.intrinsic_argument(argument))?;
            for immediate in &reading.immediates {
                self.immediate(
                    site,
                    immediate.index,
                    immediate.range.as_ref(),
                    immediate.releases,
                )?;
            }
            let call =
                &IntrinsicCall { name: reading.intrinsic.stem, inst, result: it.result, site };
            let checked =
                self.intrinsic_arguments(call).and_then(|()| self.intrinsic_placement(call));
            if checked.is_err() && !self.waives_in(reading.since) {
                return checked;
            }
            unaware = unaware - reading.since.into();
        }
        for (index, range) in &reserved.declared_immediates {
            self.immediate(site, *index, range.as_ref(), unaware)?;
        }
        self.invocable(it.op, callee)
    }

    /// Checks the argument `index`, which in `releases` must be a literal within `range`.
    fn immediate(
        &self,
        site: &CallSite,
        index: usize,
        range: Option<&Range<i64>>,
        releases: ReleaseSet,
    ) -> Check {
        use ConstantKind::{Float, WideFloat, Zero};
        let Some(&argument) = site.arguments.get(index) else {
            return Ok(());
        };
        let number = index + 1;
        let is_literal = self.is_int_constant(argument)
            || matches!(
                self.module.constant_kind(argument),
                Some(Float { .. } | WideFloat(_) | Zero)
            );
        ensure!(
            is_literal || self.waives_in(releases),
            operand = number,
            "argument {number} of {} must be a literal number",
            self.name(site.callee)
        );
        if let Some(&Range { start, end }) = range {
            // The table does not tell whether the bounds are signed, so either reading will do.
            let unsigned = self.module.unsigned_value(argument).and_then(|it| it.try_into().ok());
            let readings = [self.module.signed_value(argument), unsigned];
            let is_within = |value: i64| {
                if start <= end {
                    start <= value && value < end
                } else {
                    start <= value || value < end
                }
            };
            ensure!(
                readings == [None, None]
                    || readings.into_iter().flatten().any(is_within)
                    || self.waives_in(releases),
                operand = number,
                "argument {number} of {} must be from {start} to {}",
                self.name(site.callee),
                end.wrapping_sub(1)
            );
        }
        Ok(())
    }

    fn intrinsic_argument(&self, argument: Value) -> Check {
        ensure!(
            !argument.is_constant()
                || self.module[self.type_of(argument)] != Type::Special(SpecialType::X86Amx),
            at = "x86_amx",
            "an `x86_amx` argument cannot be a constant"
        );
        Ok(())
    }

    fn invocable(&self, op: Op, callee: GlobalId) -> Check {
        const MAY_THROW: [&str; 8] = [
            "coro.await.suspend.",
            "coro.destroy",
            "coro.resume",
            "donothing",
            "experimental.gc.statepoint",
            "experimental.patchpoint",
            "seh.",
            "wasm.rethrow",
        ];
        let name = &self.module.global_name(callee)[RESERVED_PREFIX.len()..];
        let allowed = match op {
            Op::Invoke(_) if name == b"wasm.throw" => self.permits(Change::InvokedThrow),
            Op::Invoke(_) => MAY_THROW.iter().any(|prefix| name.starts_with(prefix.as_bytes())),
            Op::CallBr(_) => name == b"amdgcn.kill",
            _ => true,
        };
        ensure!(
            allowed,
            operand = 0,
            "the intrinsic {} can only be the callee of a `call`",
            self.global(callee)
        );
        Ok(())
    }

    /// The intrinsic that `value` is the result of.
    pub(super) fn intrinsic_of(&self, value: Value) -> Option<&'static str> {
        self.intrinsic_name(self.module.callee(self.body, value.as_inst()?)?)
    }
}
