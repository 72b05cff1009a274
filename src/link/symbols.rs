//! Choosing among the globals of one name.

use super::comdats::is_in_nodeduplicate;
use super::linker::Linker;
use crate::analysis::References;
use crate::edit::{
    constant_pointer_cast, redirect_uses, remove_globals, replace_everywhere, set_linkage,
};
use crate::grammar::{Linkage, UnnamedAddr, Visibility};
use crate::ir::{
    GlobalId, GlobalKind, HashMap, IndexMap, Module, RESERVED_PREFIX, Symbol, TypeId, Value,
};

/// How strongly a global defines its symbol, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// An intrinsic that is called without a declaration.
    Undeclared,
    ExternWeak,
    Declaration,
    AvailableExternally,
    Linkonce,
    Weak,
    /// With its size.
    Common(Option<u64>),
    External,
    /// Any definition of the first input, when the others are libraries.
    Own,
    /// A definition of an overriding input, with the index of that.
    Overriding(usize),
}

/// A global whose uses go to another.
#[derive(Clone, Copy)]
struct Replacement {
    old: GlobalId,
    new: GlobalId,
    /// The type that the uses expect.
    ty: TypeId,
}

impl Replacement {
    fn values(self, module: &mut Module) -> (Value, Value) {
        (self.old.into(), constant_pointer_cast(module, self.new.into(), self.ty))
    }
}

impl Linker {
    /// Leaves one global for each symbol. Returns the pairs of external definitions that clash.
    pub(super) fn resolve_symbols(&mut self, module: &mut Module) -> Vec<[GlobalId; 2]> {
        let mut replacements = Vec::new();
        let mut clashes = Vec::new();
        for globals in self.symbols(module).into_values() {
            let list = globals.iter().find(|&&it| module[it].linkage == Linkage::Appending);
            let new = match list {
                Some(&list) => list,
                None if globals.len() == 1 => continue,
                None => self.choose_definition(module, &globals, &mut clashes),
            };
            // Joining changes the type of a list, so its own uses need a cast too.
            let replaced = globals.iter().filter(|&&old| old != new || list.is_some());
            replacements.extend(replaced.map(|&old| Replacement {
                old,
                new,
                ty: module[old].ty(),
            }));
            if list.is_some() {
                self.join(module, new, &globals);
            }
        }

        let aliased = aliased_globals(module);
        let (kept, dropped): (Vec<_>, Vec<_>) = replacements.into_iter().partition(|it| {
            let old = &module[it.old];
            let is_emitted = !old.is_declaration()
                && !matches!(old.linkage, Linkage::AvailableExternally | Linkage::Appending);
            is_emitted && (aliased.contains(it.old) || is_in_nodeduplicate(module, old))
        });
        let values: Vec<_> = dropped.iter().map(|it| it.values(module)).collect();
        replace_everywhere(module, values);
        if !kept.is_empty() {
            self.keep_as_locals(module, &kept);
        }
        remove_globals(module, dropped.iter().filter(|it| it.old != it.new).map(|it| it.old));
        clashes
    }

    /// The first of the strongest among `globals`, which share a name.
    fn choose_definition(
        &mut self,
        module: &mut Module,
        globals: &[GlobalId],
        clashes: &mut Vec<[GlobalId; 2]>,
    ) -> GlobalId {
        let ranked: Vec<_> = globals.iter().map(|&it| (self.rank(module, it), it)).collect();
        let &(best, chosen) =
            ranked.iter().rev().max_by_key(|(rank, _)| rank).expect("a symbol has a global");
        for &(rank, other) in ranked.iter().filter(|&&(_, global)| global != chosen) {
            self.overridden[other] |= rank > Rank::Declaration;
            if rank == Rank::External && best == rank {
                clashes.push([chosen, other]);
            }
            merge_properties(module, chosen, other);
        }
        chosen
    }

    /// Keeps overridden definitions under local names. As in an object file, their symbols' uses go
    /// to the new definitions, while an alias or a `blockaddress` still points into the old ones.
    fn keep_as_locals(&mut self, module: &mut Module, overridden: &[Replacement]) {
        let aliases: Vec<_> = module
            .globals()
            .filter(|&global| is_indirect(module, global))
            .map(|alias| (alias, module[alias].kind.clone()))
            .collect();
        let values: HashMap<_, _> = overridden.iter().map(|it| it.values(module)).collect();
        redirect_uses(module, &values);
        for (alias, kind) in aliases {
            module[alias].kind = kind;
        }
        for &Replacement { old, .. } in overridden {
            if is_in_nodeduplicate(module, &module[old]) {
                if !module[old].is_discardable() && !self.is_from_library(old) {
                    self.retained.push(old);
                }
                set_linkage(&mut module[old], Linkage::Private);
            } else {
                set_linkage(&mut module[old], Linkage::Internal);
            }
        }
    }

    /// The globals of each symbol, in the order of the inputs.
    fn symbols(&self, module: &Module) -> IndexMap<(Symbol, Option<TypeId>), Vec<GlobalId>> {
        let mut symbols: IndexMap<_, Vec<GlobalId>> = IndexMap::default();
        let is_declared = |global: GlobalId| {
            module[global].function().is_some_and(|function| !function.undeclared)
        };
        for global in module.globals().filter(|&global| !module[global].is_local()) {
            let Some(name) = self.origin(global).name.text() else { continue };
            // Two intrinsics of one name differ in type if that name holds a struct type which was
            // not merged. An intrinsic cannot be cast, so the second gets a suffix, as the struct does.
            let ty = module[global].value_type();
            let stands_apart = module[name].starts_with(RESERVED_PREFIX)
                && is_declared(global)
                && symbols
                    .get(&(name, None))
                    .is_some_and(|held| is_declared(held[0]) && module[held[0]].value_type() != ty);
            symbols.entry((name, stands_apart.then_some(ty))).or_default().push(global);
        }
        symbols
    }

    fn rank(&mut self, module: &Module, id: GlobalId) -> Rank {
        let global = &module[id];
        match global.linkage {
            _ if global.function().is_some_and(|function| function.undeclared) => Rank::Undeclared,
            Linkage::ExternWeak => Rank::ExternWeak,
            _ if global.is_declaration() => Rank::Declaration,
            _ if self.is_overriding(id) => Rank::Overriding(self.origin(id).input),
            _ if self.options.only_needed && !self.is_from_library(id) => Rank::Own,
            Linkage::AvailableExternally => Rank::AvailableExternally,
            Linkage::Linkonce | Linkage::LinkonceOdr => Rank::Linkonce,
            Linkage::Weak | Linkage::WeakOdr => Rank::Weak,
            Linkage::Common => {
                Rank::Common(self.layouts.allocation_size(module, global.value_type()))
            }
            _ => Rank::External,
        }
    }
}

/// Whether `global` is an alias or an ifunc.
fn is_indirect(module: &Module, global: GlobalId) -> bool {
    matches!(module[global].kind, GlobalKind::Alias(_) | GlobalKind::IFunc(_))
}

/// The aliasees and the resolvers.
fn aliased_globals(module: &Module) -> References<'_> {
    let mut references = References::new(module);
    for alias in module.globals().filter(|&global| is_indirect(module, global)) {
        references.add_contents(alias);
    }
    references
}

/// Gives `winner` the narrower visibility, the weaker `unnamed_addr` and the larger `common`
/// alignment of the two, since the code of both inputs now uses it.
fn merge_properties(module: &mut Module, winner: GlobalId, loser: GlobalId) {
    let loser = &module[loser];
    let visibility = loser.visibility;
    let unnamed_addr = loser.unnamed_addr;
    let common_align = if loser.linkage == Linkage::Common { loser.align } else { None };
    let may_change = loser.variable().is_some_and(|variable| !variable.constant);

    let winner = &mut module[winner];
    if visibility == Visibility::Hidden || winner.visibility == Visibility::Default {
        winner.visibility = visibility;
    }
    if unnamed_addr.is_none() || winner.unnamed_addr == Some(UnnamedAddr::UnnamedAddr) {
        winner.unnamed_addr = unnamed_addr;
    }
    if winner.linkage == Linkage::Common {
        winner.align = winner.align.max(common_align);
    }
    if let Some(variable) = winner.variable_mut()
        && variable.initializer.is_none()
    {
        variable.constant &= !may_change;
    }
}
