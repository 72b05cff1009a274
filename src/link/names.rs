//! New names for the globals and types whose own are taken.

use super::linker::Linker;
use crate::ir::{GlobalId, HashMap, HashSet, Module, Name, Symbol};
use crate::sorting::sort_by_key;

impl Linker {
    /// Gives each global the name that it had in its input. A local one gets a suffix if its name
    /// belongs to a symbol, to the key of a comdat, or to an earlier local.
    pub(super) fn restore_names(&self, module: &mut Module) {
        let is_key = |global: GlobalId| {
            module[global].comdat.map(Name::Text) == Some(self.origin(global).name)
        };
        let mut globals: Vec<_> = module.globals().collect();
        sort_by_key(&mut globals, |&global| (module[global].is_local(), !is_key(global)));
        let comdats = module.comdats.keys().copied().map(Name::Text);
        let wanted = globals.iter().map(|&global| self.origin(global).name);
        let mut unique = UniqueNames::new(wanted.chain(comdats));
        let names: Vec<_> = globals
            .iter()
            .map(|&global| (global, unique.assign(module, self.origin(global).name)))
            .collect();
        module.set_global_names(&names).expect("each name is assigned once");
    }
}

/// Hands out each name once.
pub(super) struct UniqueNames {
    /// The names that will be asked for. No name with a new suffix may be one of these.
    wanted: HashSet<Name>,
    assigned: HashSet<Name>,
    /// The last suffix tried for each name, and for `None` the last number.
    tried: HashMap<Option<Symbol>, u32>,
}

impl UniqueNames {
    pub fn new(wanted: impl IntoIterator<Item = Name>) -> Self {
        Self {
            wanted: wanted.into_iter().collect(),
            assigned: HashSet::default(),
            tried: HashMap::default(),
        }
    }

    /// `name` itself the first time, and after that `name` with a suffix `.N`, or another number.
    pub fn assign(&mut self, module: &mut Module, name: Name) -> Name {
        let mut candidate = name;
        while (candidate != name && self.wanted.contains(&candidate))
            || !self.assigned.insert(candidate)
        {
            let tried = self.tried.entry(name.text()).or_default();
            *tried += 1;
            candidate = match name {
                Name::Text(text) => Name::Text(
                    module.symbol([&module[text], format!(".{tried}").as_bytes()].concat()),
                ),
                Name::Number(_) => Name::Number(*tried),
            };
        }
        candidate
    }
}
