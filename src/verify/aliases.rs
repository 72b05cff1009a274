//! Aliases and ifuncs: the globals that stand for others.

use super::globals::is_defined_elsewhere;
use super::report::{Check, Report};
use super::state::Verifier;
use crate::analysis::{post_order, strip_constant_casts};
use crate::grammar::Change;
use crate::grammar::Linkage::{AvailableExternally, Linkonce, Weak};
use crate::ir::{ConstantKind, GlobalId, GlobalKind, HashMap, Value};

const CODE: &str = "alias";

impl Verifier<'_> {
    /// Follows each chain of aliases once, to find cycles and the resolvers that lie behind them.
    pub(super) fn check_alias_chains(&self, globals: &[GlobalId], report: &mut Report) {
        let module = self.module;
        let end_of = |value, ends: &HashMap<GlobalId, Option<GlobalId>>| {
            let global = strip_constant_casts(module, value).as_global()?;
            ends.get(&global).copied().unwrap_or(Some(global))
        };
        let is_sound_alias = |&id: &_| self.aliasee(id).is_some() && self.global_value(id).is_ok();
        let targets = |alias| self.aliasee(alias).map_or(Vec::new(), |it| self.globals_in(it));
        let mut ends = HashMap::default();
        post_order(globals.iter().copied().filter(is_sound_alias), targets, |alias, cyclic| {
            if cyclic {
                let fault = fault!("the alias {} leads back to itself", self.global(alias));
                report.add(module[alias].location, Err(fault));
            } else if let Some(target) = self.aliasee(alias) {
                ends.insert(alias, end_of(target, &ends));
            }
        });
        for &id in globals {
            if let GlobalKind::IFunc(ifunc) = &module[id].kind
                && self.global_value(id).is_ok()
            {
                let end = end_of(ifunc.target, &ends);
                report.add(module[id].location, self.resolver(id, ifunc.target, end));
            }
        }
    }

    pub(super) fn alias(&self, id: GlobalId, target: Value) -> Check {
        let module = self.module;
        let alias = &module[id];
        let ty = module.constant_type(target);
        ensure!(
            ty == alias.ty(),
            "the alias {} has type {}, but its target has type {}",
            self.global(id),
            self.ty(alias.ty()),
            self.ty(ty)
        );
        ensure!(
            matches!(module.constant_kind(target), None | Some(ConstantKind::Expr(_))),
            "the target of an alias must be a global or a constant expression"
        );
        for global in self.globals_in(target) {
            let data = &module[global];
            let reason = if (alias.linkage == AvailableExternally) != is_defined_elsewhere(data) {
                match alias.linkage {
                    AvailableExternally => "is not `available_externally` too",
                    _ => "is not defined here",
                }
            } else if self.aliasee(global).is_some() && matches!(data.linkage, Weak | Linkonce) {
                "is an alias that the linker may replace"
            } else {
                continue;
            };
            let word = module.global_text(global);
            let name = self.global(global);
            let fault = fault!(at = &word, "an alias cannot stand for {name}, which {reason}");
            return Err(fault.label(module.span(data.location).narrow(word), "declared here"));
        }
        Ok(())
    }

    pub(super) fn ifunc(&self, resolver: Value) -> Check {
        let ty = self.module.constant_type(resolver);
        ensure!(self.is_pointer(ty), "a resolver must be a function, not {}", self.ty(ty));
        Ok(())
    }

    /// Checks `end`, the global that the `resolver` of the ifunc `id` stands for.
    fn resolver(&self, id: GlobalId, resolver: Value, end: Option<GlobalId>) -> Check {
        let module = self.module;
        let ty = module.constant_type(resolver);
        let enforce = |rule, need: &str| {
            self.enforce(rule, fault!("the resolver of {} must {need}", self.global(id)))
        };
        let Some(function) = end.map(|end| &module[end]).filter(|end| end.function().is_some())
        else {
            return enforce(Change::CheckedResolver, "be a function");
        };
        if is_defined_elsewhere(function) {
            enforce(Change::DefinedResolver, "be defined here")?;
        }
        let result = |function_type| module.signature(function_type).map(|(result, ..)| result);
        if !result(function.value_type()).is_some_and(|result| self.is_pointer(result)) {
            enforce(Change::PointerResolver, "return a pointer")?;
        }
        if let Some(function_type) = module.pointee(ty) {
            let resolved = result(function_type).and_then(|result| module.pointee(result));
            if resolved != Some(module[id].value_type()) {
                enforce(Change::TypedResolver, "return a pointer to the type of the ifunc")?;
            }
        }
        Ok(())
    }

    fn aliasee(&self, global: GlobalId) -> Option<Value> {
        match self.module[global].kind {
            GlobalKind::Alias(alias) => self.constant(alias.target).is_ok().then_some(alias.target),
            _ => None,
        }
    }

    /// The globals that a valid constant names.
    fn globals_in(&self, constant: Value) -> Vec<GlobalId> {
        self.module.constant_parts(constant).filter_map(Value::as_global).collect()
    }
}
