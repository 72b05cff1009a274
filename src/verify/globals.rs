//! Linkage, visibility and comdats, and variables.

use super::attributes::Place;
use super::report::{Check, Report};
use super::state::{Verifier, check_each};
use crate::analysis::strip_constant_casts;
use crate::grammar::Linkage::{self, *};
use crate::grammar::{Change, DllStorage, Preemption, SpecialType, Visibility};
use crate::ir::{
    ConstantKind, Global, GlobalId, GlobalKind, Name, SummaryValue, Type, TypeId, USED_LISTS,
    Value, Variable, is_structor_list,
};
use crate::triple::{ObjectFormat, Triple};

const CODE: &str = "global";

impl Verifier<'_> {
    pub(super) fn check_globals(&self, report: &mut Report) {
        /// How many globals one thread takes at a time.
        const BATCH: usize = 256;
        /// As how many instructions a global counts.
        const WORK: usize = 10;
        let module = self.module;
        let globals: Vec<_> = module.globals().collect();
        let batches: Vec<_> = globals.chunks(BATCH).collect();
        let found = check_each(batches.len(), globals.len() * WORK, |index, _, report| {
            for &id in batches[index] {
                report.add(module[id].location, self.global_value(id));
            }
        });
        report.append(found);
        self.check_alias_chains(&globals, report);
    }

    /// The linker finds a comdat by the symbol of its name, which a private global does not have.
    /// Only COFF minds, but old releases object for every object format.
    pub(super) fn check_comdat_keys(&self, report: &mut Report) {
        let module = self.module;
        for &name in module.comdats.keys() {
            if let Some(key) = module.global_named(Name::Text(name))
                && module[key].linkage == Private
                && (Triple::of(module).object_format() == ObjectFormat::Coff
                    || !self.permits(Change::PrivateComdatKey))
            {
                let fault = fault!(
                    at = "private",
                    "{} has the name of a comdat, so it cannot be `private`",
                    self.global(key)
                );
                report.add(module[key].location, Err(fault.help("make it `internal`")));
            }
        }
    }

    /// Each entry must name only globals of this module.
    pub(super) fn check_summary(&self, report: &mut Report) {
        let module = self.module;
        for entry in &module.summary {
            if let SummaryValue::Field(kind, fields) = &entry.value
                && module[*kind] == *b"gv"
                && let SummaryValue::List(fields) = &**fields
                && let Some(SummaryValue::Field(_, name)) = fields.first()
                && let SummaryValue::String(name) = **name
                && module.global_named(Name::Text(name)).is_none()
            {
                let name = module.name_text(b'@', Name::Text(name));
                report.add(
                    entry.location,
                    Err(fault!(at = "name", "the module has no `{name}` to summarise")),
                );
            }
        }
    }

    pub(super) fn global_value(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        self.valid_type(global.value_type())?;
        self.name_text(Some(global.name()))?;
        ensure!(
            self.is_pointer(global.ty()) && self.may_point_to(global.ty(), global.value_type()),
            "the address of {} cannot have type {}",
            self.global(id),
            self.ty(global.ty())
        );
        global.operands().try_for_each(|operand| self.constant(operand))?;
        self.linkage(id)?;
        self.visibility(global)?;
        self.comdat(id)?;
        match &global.kind {
            GlobalKind::Variable(variable) => self.variable(id, variable)?,
            GlobalKind::Function(function) => self.function_header(id, function)?,
            GlobalKind::Alias(alias) => self.alias(id, alias.target)?,
            GlobalKind::IFunc(ifunc) => self.ifunc(ifunc.target)?,
        }
        self.global_attachments(id)
    }

    fn linkage(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        let linkage = global.linkage;
        let word = global.linkage.name();
        if global.is_declaration() {
            ensure!(
                matches!(linkage, External | ExternWeak),
                at = word,
                "{} is only declared, so it cannot be `{word}`",
                self.global(id)
            );
            return Ok(());
        }
        let (refused, kind): (&[Linkage], _) = match global.kind {
            GlobalKind::Variable(_) => (&[ExternWeak], "a variable with an initialiser"),
            GlobalKind::Function(_) => (&[ExternWeak, Common, Appending], "a function with a body"),
            GlobalKind::Alias(_) => (&[ExternWeak, Common, Appending], "an alias"),
            GlobalKind::IFunc(_) => (&[ExternWeak, Common, Appending], "an ifunc"),
        };
        ensure!(!refused.contains(&linkage), at = word, "{kind} cannot be `{word}`");
        match global.kind {
            GlobalKind::Alias(_) if linkage == AvailableExternally => {
                self.allow(Change::ExternalAlias, word)
            }
            GlobalKind::IFunc(_) if linkage == AvailableExternally => self.enforce(
                Change::CheckedIfuncLinkage,
                fault!(at = word, "{kind} cannot be `{word}`"),
            ),
            _ => Ok(()),
        }
    }

    fn visibility(&self, global: &Global) -> Check {
        let linkage = global.linkage.name();
        let visibility = global.visibility.name();
        let is_default = global.visibility == Visibility::Default;
        ensure!(
            is_default || !global.is_local(),
            at = visibility,
            "what is `{linkage}` cannot be `{visibility}` too"
        );
        let Some(storage) = global.dll_storage else {
            return Ok(());
        };
        let word = storage.name();
        let other = match storage {
            DllStorage::Dllimport if global.preemption == Some(Preemption::DsoLocal) => "dso_local",
            DllStorage::Dllimport if global.is_local() => linkage,
            DllStorage::Dllimport if !is_default && !self.waives(Change::VisibleImport) => {
                visibility
            }
            DllStorage::Dllimport => {
                ensure!(
                    is_defined_elsewhere(global),
                    at = word,
                    "only a declaration can be `dllimport`"
                );
                if global.linkage == ExternWeak {
                    self.allow(Change::WeakImport, word)?;
                }
                return Ok(());
            }
            _ if global.is_local() && !self.waives(Change::VisibleExport) => linkage,
            _ if global.visibility == Visibility::Hidden && !self.waives(Change::VisibleExport) => {
                visibility
            }
            _ => return Ok(()),
        };
        Err(fault!(at = word, "what is `{other}` cannot be `{word}` too"))
    }

    fn comdat(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        let Some(comdat) = global.comdat else {
            return Ok(());
        };
        if !self.module.comdats.contains_key(&comdat) {
            let name = self.module.name_text(b'$', Name::Text(comdat));
            let fault = fault!(at = "comdat", "the comdat `{name}` is not defined");
            return Err(fault.help(format_args!("add `{name} = comdat any`")));
        }
        ensure!(
            !is_defined_elsewhere(global) && global.linkage != Common,
            at = "comdat",
            "{} is not defined here, so it cannot be in a comdat",
            self.global(id)
        );
        Ok(())
    }

    fn variable(&self, id: GlobalId, variable: &Variable) -> Check {
        let global = &self.module[id];
        let ty = global.value_type();
        let word = || self.module.type_text(global.value_type());
        let storable = match self.module[ty] {
            Type::Special(special) => special == SpecialType::X86Mmx,
            Type::Function { .. } => false,
            _ => !self.types[ty].scalable && !self.types[ty].never_global,
        };
        ensure!(storable, at = word(), "a global variable cannot have type {}", self.ty(ty));
        if let Some(initializer) = variable.initializer {
            let given = self.module.constant_type(initializer);
            if given != ty {
                let fault = fault!(
                    "{} has type {}, but its initialiser has type {}",
                    self.global(id),
                    self.ty(ty),
                    self.ty(given)
                );
                return Err(self.mismatch(fault, ty, given));
            }
            if !self.types[ty].sized && !self.waives(Change::SizedInitializer) {
                self.sized(ty, "initialise")?;
            }
            ensure!(
                global.linkage != Common || !variable.constant && self.may_be_zero(initializer),
                at = "common",
                "a `common` variable must start as zero, and cannot be `constant`"
            );
        }
        ensure!(
            global.linkage != Appending || matches!(self.module[ty], Type::Array { .. }),
            at = "appending",
            "only an array can be `appending`, not {}",
            self.ty(ty)
        );
        self.variable_size(id)?;
        self.placed(global.attributes, Place::Variable)?;
        match self.module.global_name(id) {
            name if USED_LISTS.iter().any(|it| it.as_bytes() == name) => {
                self.used_list(id, variable)
            }
            name if is_structor_list(name) => self.constructor_list(id),
            _ => Ok(()),
        }
    }

    pub(super) fn name_text(&self, name: Option<Name>) -> Check {
        let Some(Name::Text(text)) = name else { return Ok(()) };
        Name::check_text(&self.module[text]).map_err(|reason| fault!("{reason}"))
    }

    fn variable_size(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        let bits = self.layout.index_bits(self.module.address_space(global.ty()).unwrap_or(0));
        if bits < u64::BITS
            && self.allocation_size(global.value_type()).is_some_and(|size| size >> bits != 0)
        {
            let fault = fault!("{} is too large for addresses of {bits} bits", self.global(id));
            self.enforce(Change::AddressableVariable, fault)?;
        }
        Ok(())
    }

    /// The type of the elements of a list that the linker joins.
    fn list_element(&self, id: GlobalId) -> Check<Option<TypeId>> {
        let global = &self.module[id];
        let appends = global.linkage == Appending || global.is_declaration();
        ensure!(appends, "{} must be `appending`", self.global(id));
        Ok(match self.module[global.value_type()] {
            Type::Array { element, .. } => Some(element),
            _ => None,
        })
    }

    fn used_list(&self, id: GlobalId, variable: &Variable) -> Check {
        let module = self.module;
        let Some(element) = self.list_element(id)? else {
            return Ok(());
        };
        let name = || self.global(id);
        ensure!(
            self.is_pointer(element),
            "{} must hold pointers, not {}",
            name(),
            self.ty(element)
        );
        let members = match variable.initializer.map(|list| module.constant_kind(list)) {
            None => return Ok(()),
            Some(Some(ConstantKind::Aggregate(members))) if !members.is_empty() => &module[members],
            _ => return Err(fault!("{} must list at least one global", name())),
        };
        for (number, &member) in (1..).zip(members) {
            let global = strip_constant_casts(module, member).as_global().map(|it| &module[it]);
            let Some(global) = global.filter(|global| global.name().text().is_some()) else {
                return Err(fault!("element {number} of {} is not a global with a name", name()));
            };
            ensure!(
                !matches!(global.kind, GlobalKind::IFunc(_)),
                "element {number} of {} is an ifunc, which it cannot list",
                name()
            );
        }
        Ok(())
    }

    fn constructor_list(&self, id: GlobalId) -> Check {
        let module = self.module;
        let Some(element) = self.list_element(id)? else {
            return Ok(());
        };
        let is_callee = |ty| {
            let is_procedure = |ty| module.signature(ty) == Some((TypeId::VOID, &[], false));
            self.is_pointer(ty) && module.pointee(ty).is_none_or(is_procedure)
        };
        let fits = match module.struct_fields(element) {
            Some((&[priority, ..], _)) if priority != TypeId::I32 => false,
            Some((&[_, callee], _)) => is_callee(callee) && self.waives(Change::StructorData),
            Some((&[_, callee, data], _)) => {
                is_callee(callee) && self.is_pointer(data) && self.may_point_to(data, TypeId::I8)
            }
            _ => false,
        };
        ensure!(
            fits,
            at = module.type_text(element),
            "an element of {} is an `i32`, a function and a pointer, not {}",
            self.global(id),
            self.ty(element)
        );
        let entries = module[id]
            .operands()
            .filter_map(Value::as_constant)
            .flat_map(|list| module.constant_operands(list));
        let mut fields = entries
            .filter_map(Value::as_constant)
            .flat_map(|entry| module.constant_operands(entry));
        if fields.any(|it| matches!(module.constant_kind(it), Some(ConstantKind::PtrAuth(_)))) {
            let fault = fault!(
                at = "ptrauth",
                "the functions of {} cannot be signed one by one",
                self.global(id)
            );
            self.enforce(
                Change::UnsignedConstructors,
                fault.help("set the module flag `ptrauth-init-fini`"),
            )?;
        }
        Ok(())
    }
}

/// Whether the linker takes the definition from another module.
pub(super) fn is_defined_elsewhere(global: &Global) -> bool {
    global.is_declaration() || global.linkage == AvailableExternally
}
