//! Calls of functions whose names begin with `llvm.`.
//!
//! To a release that does not know such a name it is an ordinary function, so each rule holds only
//! from the release that brought its intrinsic.

mod arguments;
mod placement;
mod signature;
mod table;

use super::Verifier;
use super::body::BodyVerifier;
use super::operations::Operation;
use super::report::{Check, Fault};
use crate::grammar::{self, AttributeKind, Release};
use crate::ir::{
    Argument, CallSite, ConstantKind, Global, GlobalId, IdMap, InstId, Op, Type, TypeId, Value,
};
use table::Row;

/// What is known of one function whose name begins with `llvm.`.
#[derive(Clone)]
pub(super) struct Intrinsic {
    /// Its signatures, if it is a target-independent intrinsic.
    rows: Vec<Row>,
    belongs_to_target: bool,
    /// Whether the newest release has it, rather than rewrite its calls as it reads them.
    is_current: bool,
    /// The release from which its rules hold.
    since: u8,
    /// A bit for each `immarg` parameter; `None` if its declared type is wrong.
    immediates: Option<u64>,
    /// The same as it is declared, which is all that a release that does not know it goes by.
    declared_immediates: u64,
}

/// A call of a target-independent intrinsic, whose arguments fit one of its signatures.
struct IntrinsicCall<'a> {
    /// The name, without `llvm.` and without the suffixes of an overload.
    name: &'static str,
    inst: InstId,
    result: TypeId,
    site: &'a CallSite<'a>,
}

impl Verifier<'_> {
    pub(super) fn find_intrinsics(&self) -> IdMap<Global, Option<Box<Intrinsic>>> {
        let mut intrinsics = IdMap::default();
        for function in self.module.functions() {
            if let Some(name) = self.module.global_name(function).strip_prefix(b"llvm.") {
                let name = String::from_utf8_lossy(name);
                intrinsics[function] = Some(Box::new(self.intrinsic(function, &name)));
            }
        }
        intrinsics
    }

    fn intrinsic(&self, function: GlobalId, name: &str) -> Intrinsic {
        let (rows, body) = (table::general(name), self.module.body(function));

        let marked = body
            .params()
            .take(u64::BITS as usize)
            .filter(|&param| self.attributes[body[param].attributes].has(AttributeKind::Immarg));
        let declared_immediates = marked.fold(0, |all, param| all | 1 << param.index());
        let belongs_to_target = table::belongs_to_target(name);
        let of_target = belongs_to_target.then(|| table::of_target(name)).flatten();
        let (since, immediates) = match (rows.first(), of_target) {
            (Some(row), _) => {
                (row.since, self.immediates(&rows, self.module[function].value_type()))
            }
            (_, Some(row)) if row.params == body.params().len() => {
                (row.since, Some(row.immediates))
            }
            // It may be an old form, which LLVM rewrites before it checks anything.
            _ if belongs_to_target => (0, Some(0)),
            _ => (0, Some(declared_immediates)),
        };
        let known = grammar::Intrinsic::candidates(self.module.global_name(function)).next();
        let is_current = known.is_some_and(|known| known.signature(Release::NEWEST).is_some());
        Intrinsic { rows, belongs_to_target, is_current, since, immediates, declared_immediates }
    }

    /// The `immarg` parameters of the first of `rows` that `ty` fits.
    fn immediates(&self, rows: &[Row], ty: TypeId) -> Option<u64> {
        rows.iter().find(|row| self.has_signature(ty, row)).map(Row::immediates)
    }

    /// Whether `global` is a function whose name begins with `llvm.`.
    #[inline]
    pub(super) fn is_reserved(&self, global: GlobalId) -> bool {
        self.intrinsics[global].is_some()
    }

    /// Whether some release may know `global` by its name.
    pub(super) fn may_be_intrinsic(&self, global: GlobalId) -> bool {
        self.intrinsics[global]
            .as_ref()
            .is_some_and(|it| it.belongs_to_target || !it.rows.is_empty())
    }

    /// The name in the table, if `global` is a target-independent intrinsic.
    pub(super) fn intrinsic_name(&self, global: GlobalId) -> Option<&'static str> {
        Some(self.intrinsics[global].as_ref()?.rows.first()?.name)
    }

    /// Fails if `global` can only be called, or is only for the linker.
    #[inline]
    pub(super) fn addressable(&self, global: GlobalId) -> Check {
        ensure!(
            !self.linker_lists.contains(&Some(global)) || self.predates(16),
            at = self.module.global_text(global),
            "{} is for the linker, and cannot be used",
            self.global(global)
        );
        let is_intrinsic = self.is_reserved(global)
            && (self.may_be_intrinsic(global) || self.is_undeclared(global));
        if is_intrinsic { Err(self.not_addressable(global)) } else { Ok(()) }
    }

    pub(super) fn not_addressable(&self, global: GlobalId) -> Fault {
        let word = self.module.global_text(global);
        fault!(at = &word, "`{word}` is an intrinsic, so it can only be called")
    }

    fn is_undeclared(&self, global: GlobalId) -> bool {
        self.module[global].function().is_some_and(|function| function.undeclared)
    }

    fn wrong_signature(&self, callee: GlobalId, rows: &[Row], ty: TypeId) -> Fault {
        let (word, name) = (self.module.global_text(callee), self.global(callee));
        let mut fault = fault!(at = &word, "the intrinsic {name} cannot have type {}", self.ty(ty));
        if !self.is_undeclared(callee) {
            let declaration = self.module.span(self.module[callee].location).narrow(word);
            fault = fault.label(declaration, "declared here");
        }
        let note = |fault: Fault, row: &Row| fault.note(format_args!("it can be `{}`", row.text()));
        rows.iter().fold(fault, note)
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
        let Some(intrinsic) = &self.intrinsics[callee] else {
            return Ok(());
        };
        let (ty, word) = (site.call.ty, || self.module.global_text(callee));
        let immediates = if self.is_undeclared(callee) {
            ensure!(
                self.may_be_intrinsic(callee),
                at = word(),
                "{} is not declared, and is no intrinsic",
                self.global(callee)
            );
            self.immediates(&intrinsic.rows, ty).or(intrinsic.rows.is_empty().then_some(0))
        } else {
            let declared = self.module[callee].value_type();
            ensure!(
                ty == declared || !intrinsic.is_current,
                at = word(),
                "the intrinsic {} has type {}, but is called as {}",
                self.global(callee),
                self.ty(declared),
                self.ty(ty)
            );
            intrinsic.immediates
        };
        let check = || {
            let immediates =
                immediates.ok_or_else(|| self.wrong_signature(callee, &intrinsic.rows, ty))?;
            self.immediate_arguments(site, callee, immediates)?;
            let Some(name) = self.intrinsic_name(callee) else {
                return self.target_placement(callee);
            };
            let call = &IntrinsicCall { name, inst, result: it.result, site };
            self.intrinsic_arguments(call).and_then(|()| self.intrinsic_placement(call))
        };
        if let Err(fault) = check() {
            self.unless_older(intrinsic.since, fault)?;
            self.immediate_arguments(site, callee, intrinsic.declared_immediates)?;
        }
        self.invocable(it.op, callee)?;
        site.arguments.iter().try_for_each(|&argument| self.intrinsic_argument(argument))
    }

    fn immediate_arguments(&self, site: &CallSite, callee: GlobalId, immediates: u64) -> Check {
        for (index, &argument) in site.arguments.iter().enumerate().take(u64::BITS as usize) {
            let is_literal = || {
                use ConstantKind::{Float, WideFloat, Zero};
                let kind = self.module.constant_kind(argument);
                self.is_int_constant(argument)
                    || matches!(kind, Some(Float { .. } | WideFloat(_) | Zero))
            };
            ensure!(
                immediates >> index & 1 == 0
                    || is_literal()
                    || !self.always_had_immediates(callee) && self.predates(9),
                at = self.word(argument),
                "argument {} of {} must be a literal number",
                index + 1,
                self.global(callee)
            );
            let is_range = || {
                self.module
                    .attribute(self.parameter_attributes(callee, index), AttributeKind::Range)
            };
            if immediates >> index & 1 != 0
                && let Some(range) = is_range()
            {
                self.within_range(argument, range)?;
            }
        }
        Ok(())
    }

    /// Before `immarg`, LLVM asked for literals only in these.
    fn always_had_immediates(&self, callee: GlobalId) -> bool {
        let families = ["ctlz", "cttz", "mem", "prefetch", "lifetime", "invariant", "localrecover"];
        self.intrinsic_name(callee)
            .is_some_and(|name| families.iter().any(|it| name.starts_with(it)))
    }

    fn within_range(&self, argument: Value, range: Argument) -> Check {
        let number = |value: Value| self.module.big_value(value);
        if let Argument::Range(start, end) = range
            && let [Some(start), Some(end), Some(value)] =
                [start.into(), end.into(), argument].map(number)
        {
            let (above, below) = (value >= start, value < end);
            ensure!(
                if start <= end { above && below } else { above || below },
                at = &value,
                "{value} is outside the `range` of its parameter, from {start} up to {end}"
            );
        }
        Ok(())
    }

    fn intrinsic_argument(&self, argument: Value) -> Check {
        use crate::grammar::SpecialType::X86Amx;
        ensure!(
            !argument.is_constant() || self.module[self.type_of(argument)] != Type::Special(X86Amx),
            at = "x86_amx",
            "an `x86_amx` argument cannot be a constant"
        );
        Ok(())
    }

    fn invocable(&self, op: Op, callee: GlobalId) -> Check {
        const MAY_THROW: [&str; 9] = [
            "donothing",
            "seh.",
            "coro.",
            "experimental.patchpoint",
            "experimental.gc.statepoint",
            "wasm.",
            "objc.",
            "experimental.deoptimize",
            "experimental.guard",
        ];
        let name = &self.module.global_name(callee)["llvm.".len()..];
        let allowed = match op {
            Op::Invoke(_) => MAY_THROW.iter().any(|prefix| name.starts_with(prefix.as_bytes())),
            Op::CallBr(_) => name == b"amdgcn.kill",
            _ => true,
        };
        ensure!(
            allowed,
            at = self.module.global_text(callee),
            "the intrinsic {} can only be the callee of a `call`",
            self.global(callee)
        );
        Ok(())
    }

    /// The target-independent intrinsic that `value` is the result of.
    pub(super) fn intrinsic_of(&self, value: Value) -> Option<&'static str> {
        let site = self.module.call_site(self.body, value.as_inst()?)?;
        self.intrinsic_name(site.callee.as_global()?)
    }
}
