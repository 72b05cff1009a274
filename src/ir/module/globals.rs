//! The table that names the globals, and access to the bodies of functions.

use std::ops::{Index, IndexMut};

use crate::grammar::{Linkage, Visibility};
use crate::ir::{
    Attributes, Body, Comments, Global, GlobalId, GlobalKind, HashMap, HashSet, List, Location,
    Module, Name, Param, RESERVED_PREFIX, TypeId,
};
use crate::sorting::sort_by_key;

impl Global {
    /// An external global without further properties, for [`Module::add_global`].
    ///
    /// A function without parameters gets those of `value_type`.
    pub fn new(
        module: &mut Module,
        name: Name,
        value_type: TypeId,
        space: u32,
        mut kind: GlobalKind,
    ) -> Self {
        if let (GlobalKind::Function(function), Some((_, params, _))) =
            (&mut kind, module.signature(value_type))
            && function.body.params.len() == 0
        {
            function.body.params.0.extend(params.iter().map(|&ty| Param::new(ty)));
        }
        Self {
            name,
            value_type,
            ty: module.pointer_to(value_type, space),
            present: true,
            kind,
            linkage: Linkage::External,
            preemption: None,
            visibility: Visibility::Default,
            dll_storage: None,
            thread_local: None,
            unnamed_addr: None,
            section: None,
            partition: None,
            comdat: None,
            align: None,
            attributes: Attributes::EMPTY,
            attachments: List::EMPTY,
            location: Location::NONE,
            comments: Comments::NONE,
        }
    }
}

impl Module {
    /// The globals, in the order of the text; new ones come last.
    pub fn globals(&self) -> impl DoubleEndedIterator<Item = GlobalId> + Clone {
        self.global_order.iter().copied().filter(|&global| self[global].present)
    }

    /// The functions, declared or defined, in the order of [`globals`](Self::globals).
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = GlobalId> + Clone {
        self.globals().filter(|&global| self[global].function().is_some())
    }

    /// The functions that have code, with their bodies, in the order of [`globals`](Self::globals).
    pub fn definitions(&self) -> impl Iterator<Item = (GlobalId, &Body)> {
        self.globals()
            .filter(|&global| self[global].is_function_definition())
            .map(|function| (function, self.body(function)))
    }

    /// The global with the name `name`, given without `@` and quotes.
    pub fn find_global(&self, name: impl AsRef<[u8]>) -> Option<GlobalId> {
        self.global_named(Name::Text(self.find_symbol(name)?))
    }

    /// The global with this name or number.
    pub fn global_named(&self, name: Name) -> Option<GlobalId> {
        self.global_names.get(&name).copied()
    }

    /// The name of `global` without `@` and quotes; empty if it has only a number.
    pub fn global_name(&self, global: GlobalId) -> &[u8] {
        &self[self[global].name.text().unwrap_or_default()]
    }

    /// Whether `global` is LLVM's own: an intrinsic, or a list such as `@llvm.used`.
    pub(crate) fn is_reserved(&self, global: GlobalId) -> bool {
        self.global_name(global).starts_with(RESERVED_PREFIX)
    }

    /// A name that no global has: `wanted`, or else that with `.1`, `.2` and so on.
    pub fn unused_global_name(&mut self, wanted: impl AsRef<[u8]>) -> Name {
        let stem = self.symbol(wanted);
        let mut name = stem;
        while self.global_named(Name::Text(name)).is_some() {
            let number = self.name_suffixes.entry(stem).or_default();
            *number += 1;
            let suffix = format!(".{number}");
            name = self.symbol([&self[stem], suffix.as_bytes()].concat());
        }
        Name::Text(name)
    }

    /// Whether `global` has not been removed. A removed one can still be read.
    pub fn has_global(&self, global: GlobalId) -> bool {
        self[global].present
    }

    /// Adds a global after the others of its kind.
    ///
    /// # Errors
    /// The global that has the name already.
    pub fn add_global(&mut self, global: Global) -> Result<GlobalId, GlobalId> {
        if let Some(holder) = self.global_named(global.name) {
            return Err(holder);
        }
        let name = global.name;
        let id = self.globals.push(Global { present: true, ..global });
        self.global_names.insert(name, id);
        self.global_order.push(id);
        Ok(id)
    }

    /// Takes `global` out of the module and frees its name. What refers to it is left dangling:
    /// the edits of [`crate::edit`] see to that.
    pub(crate) fn detach_global(&mut self, global: GlobalId) {
        if std::mem::take(&mut self[global].present) {
            self.global_names.remove(&self.globals[global].name);
        }
    }

    /// Puts these globals after all others, each where it is first listed.
    pub(crate) fn move_globals_last(&mut self, globals: &[GlobalId]) {
        let places: HashMap<GlobalId, usize> =
            globals.iter().enumerate().rev().map(|(place, &global)| (global, place)).collect();
        sort_by_key(&mut self.global_order, |global| places.get(global));
    }

    /// Renames all these globals at once, so that two may swap names. Comdats keep theirs.
    /// If a name would be held twice, nothing changes, and the error is the two globals that clash.
    pub(crate) fn set_global_names(
        &mut self,
        names: &[(GlobalId, Name)],
    ) -> Result<(), (GlobalId, GlobalId)> {
        let renamed: HashSet<GlobalId> = names.iter().map(|&(global, _)| global).collect();
        let mut taken = HashMap::default();
        for &(global, name) in names {
            let staying = self.global_named(name).filter(|holder| !renamed.contains(holder));
            if let Some(holder) = taken.insert(name, global).or(staying) {
                return Err((global, holder));
            }
        }
        for &(global, _) in names {
            self.global_names.remove(&self.globals[global].name);
        }
        for &(global, name) in names {
            self[global].name = name;
            self.global_names.insert(name, global);
        }
        Ok(())
    }

    /// Changes the value type and the address space of `global`, but neither its parameters nor its uses.
    pub(crate) fn set_global_type(&mut self, global: GlobalId, value_type: TypeId, space: u32) {
        self[global].ty = self.pointer_to(value_type, space);
        self[global].value_type = value_type;
    }

    /// The parameters and the code of `function`.
    ///
    /// # Panics
    /// If it is not a function.
    pub fn body(&self, function: GlobalId) -> &Body {
        &self[function].function().expect("only a function has a body").body
    }

    /// The parameters and the code of `function`, to edit them. The printer will then check its
    /// names, numbers and `; preds =` comments.
    ///
    /// # Panics
    /// If it is not a function, or a [`Cursor`](crate::edit::Cursor) holds its body.
    pub fn body_mut(&mut self, function: GlobalId) -> &mut Body {
        let body = self.body_slot(function);
        body.assert_not_lent();
        body.mark_edited();
        body
    }

    /// Runs `edit` on the module and the body of `function` together. Unlike
    /// [`body_mut`](Self::body_mut), it does not mark names and labels as stale.
    pub(crate) fn with_body<T>(
        &mut self,
        function: GlobalId,
        edit: impl FnOnce(&mut Self, &mut Body) -> T,
    ) -> T {
        let mut body = self.lend_body(function);
        let result = edit(self, &mut body);
        self.return_body(function, body);
        result
    }

    /// Takes out the body of `function` until [`return_body`](Self::return_body). Meanwhile the
    /// function keeps its parameters and stays a definition, but reading its code panics.
    pub(crate) fn lend_body(&mut self, function: GlobalId) -> Body {
        self.body_slot(function).lend()
    }

    pub(crate) fn return_body(&mut self, function: GlobalId, body: Body) {
        *self.body_slot(function) = body;
    }

    fn body_slot(&mut self, function: GlobalId) -> &mut Body {
        &mut self[function].function_mut().expect("only a function has a body").body
    }
}

impl Index<GlobalId> for Module {
    type Output = Global;

    #[inline]
    fn index(&self, global: GlobalId) -> &Global {
        &self.globals[global]
    }
}

impl IndexMut<GlobalId> for Module {
    fn index_mut(&mut self, global: GlobalId) -> &mut Global {
        &mut self.globals[global]
    }
}
