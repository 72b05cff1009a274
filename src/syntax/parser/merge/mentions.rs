//! From each mention of a global or a type to its definition.

use super::merger::{Merger, Part};
use crate::ir::{Function, Global, GlobalId, GlobalKind, HashMap, Location, Name, RESERVED_PREFIX};
use crate::syntax::parser::chunk::{GlobalMention, Place};
use crate::syntax::parser::code::Code;

/// A mention of an intrinsic that is called but never declared: its part, and its index there.
pub(super) type Undeclared = (usize, usize);

impl Merger<'_> {
    /// Numbers the globals in the order of their definitions, and then the undeclared intrinsics.
    pub fn resolve_globals(&mut self, parts: &mut [Part]) -> Vec<Undeclared> {
        let mut defined: HashMap<Name, GlobalId> = HashMap::default();
        let mut names = Vec::new();
        for Part { chunk, ids, .. } in &*parts {
            for name in chunk.globals.iter().map(|global| ids.of(global.name())) {
                defined.entry(name).or_insert(GlobalId::from_index(names.len()));
                names.push(name);
            }
        }
        let mut undeclared = Vec::new();
        for (part, Part { chunk, ids, .. }) in parts.iter_mut().enumerate() {
            for (index, GlobalMention { name, first, called_as, .. }) in
                chunk.global_mentions.iter().enumerate()
            {
                let name = ids.of(*name);
                let global = *defined.entry(name).or_insert_with(|| {
                    if called_as.is_some()
                        && name
                            .text()
                            .is_some_and(|text| self.module[text].starts_with(RESERVED_PREFIX))
                    {
                        undeclared.push((part, index));
                    } else {
                        self.report_undefined(b'@', name, first, |_| names.clone());
                    }
                    GlobalId::from_index((names.len() + undeclared.len()).saturating_sub(1))
                });
                ids.globals.push(global);
            }
        }
        undeclared
    }

    pub fn declare_intrinsics(&mut self, parts: &[Part], undeclared: &[Undeclared]) {
        for &(part, index) in undeclared {
            let Part { chunk, ids, .. } = &parts[part];
            let mention = &chunk.global_mentions[index];
            let ty = ids.of(mention.called_as.expect("only what is called can be undeclared"));
            let space = self.module.layout_address_space(b'P');
            let function = GlobalKind::Function(Box::new(Function {
                undeclared: true,
                ..Function::default()
            }));
            let global = Global::new(&mut self.module, ids.of(mention.name), ty, space, function);
            self.module
                .add_global(Global { location: Location(mention.first.start), ..global })
                .expect("the name is undefined");
        }
    }

    pub fn check_types(&mut self, parts: &[Part]) {
        for Part { chunk, ids, .. } in parts {
            for (name, place) in &chunk.type_mentions {
                let name = ids.of(*name);
                if !self.module.type_definitions.contains_key(&name) {
                    self.report_undefined(b'%', name, place, |merger| {
                        merger.module.type_definitions.keys().copied().collect()
                    });
                }
            }
        }
    }

    pub fn report_undefined(
        &mut self,
        sigil: u8,
        name: Name,
        place: &Place,
        defined: impl FnOnce(&Self) -> Vec<Name>,
    ) {
        self.report(place.start, |merger| {
            let module = &merger.module;
            let error = Code::Undefined
                .error(format_args!("`{}` is not defined", module.name_text(sigil, name)))
                .at(merger.span(place.clone()));
            let Name::Text(text) = name else { return error };
            let candidates = defined(merger)
                .into_iter()
                .filter_map(Name::text)
                .map(|candidate| &module[candidate]);
            error.suggest(&char::from(sigil).to_string(), &module[text], candidates)
        });
    }
}
