//! From each mention of a global, a node or a type to its definition.

use super::{Merger, Part};
use crate::diagnostic::Diagnostic;
use crate::ir::{Function, Global, GlobalId, GlobalKind, HashMap, Location, Name, NodeId};
use crate::syntax::parser::chunk::{GlobalMention, NodeMention, Place};
use crate::syntax::parser::errors::suggest;

/// A mention of an intrinsic that is called but never declared: its part, and its index there.
pub(super) type Undeclared = (usize, usize);

/// The node of each number. Numbers are dense as a rule, but nothing is sized by one.
struct NodeNumbers {
    dense: Vec<Option<(NodeId, Location)>>,
    sparse: HashMap<u32, Option<(NodeId, Location)>>,
}

impl NodeNumbers {
    fn get(&self, number: u32) -> Option<(NodeId, Location)> {
        *self.dense.get(number as usize).or_else(|| self.sparse.get(&number))?
    }

    fn slot(&mut self, number: u32) -> &mut Option<(NodeId, Location)> {
        self.dense
            .get_mut(number as usize)
            .unwrap_or_else(|| self.sparse.entry(number).or_default())
    }
}

impl Merger<'_> {
    /// Numbers the globals in the order of their definitions, and then the undeclared intrinsics.
    pub fn resolve_globals(&mut self, parts: &mut [Part]) -> Vec<Undeclared> {
        let mut defined: HashMap<Name, GlobalId> = HashMap::default();
        let mut names = Vec::new();
        for Part { chunk, ids } in &*parts {
            for name in chunk.globals.iter().map(|global| ids.of(global.name())) {
                defined.entry(name).or_insert(GlobalId::from_index(names.len()));
                names.push(name);
            }
        }
        let mut undeclared = Vec::new();
        for (part, Part { chunk, ids }) in parts.iter_mut().enumerate() {
            for (index, GlobalMention { name, first, called_as, .. }) in
                chunk.global_mentions.iter().enumerate()
            {
                let name = ids.of(*name);
                let global = *defined.entry(name).or_insert_with(|| {
                    if called_as.is_some()
                        && name.text().is_some_and(|text| self.module[text].starts_with(b"llvm."))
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
            let Part { chunk, ids } = &parts[part];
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

    pub fn resolve_nodes(&mut self, parts: &mut [Part]) {
        let count = parts.iter().map(|part| part.chunk.nodes.len()).sum();
        let mut numbers = NodeNumbers { dense: vec![None; count], sparse: HashMap::default() };
        for (index, node) in parts.iter().flat_map(|part| &part.chunk.nodes).enumerate() {
            let Some(number) = node.number() else { continue };
            if let Some((_, first)) =
                numbers.slot(number).replace((NodeId::from_index(index), node.location))
            {
                self.report_redefinition(format!("!{number}"), node.location, first);
            }
        }
        let mut first_index = 0;
        for Part { chunk, ids } in parts {
            let resolve = |mention| match mention {
                NodeMention::Inline(index) => NodeId::from_index(first_index + index as usize),
                NodeMention::Numbered { number, offset } => match numbers.get(number) {
                    Some((node, _)) => node,
                    None => self.report_undefined_node(number, offset),
                },
            };
            ids.nodes = std::mem::take(&mut chunk.node_mentions).into_iter().map(resolve).collect();
            first_index += chunk.nodes.len();
        }
    }

    /// Returns an id to go on with, which nothing will read.
    fn report_undefined_node(&mut self, number: u32, offset: u32) -> NodeId {
        self.report(offset, |merger| {
            let name = format!("!{number}");
            Diagnostic::error(format_args!("`{name}` is not defined"))
                .at(merger.module.span(Location(offset)).narrow(&name))
        });
        NodeId::from_index(0)
    }

    pub fn check_types(&mut self, parts: &[Part]) {
        for Part { chunk, ids } in parts {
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
            let error = Diagnostic::error(format_args!(
                "`{}` is not defined",
                module.name_text(sigil, name)
            ))
            .at(merger.span(place.clone()));
            let Name::Text(text) = name else { return error };
            let candidates = defined(merger)
                .into_iter()
                .filter_map(Name::text)
                .map(|candidate| &module[candidate]);
            suggest(error, &char::from(sigil).to_string(), &module[text], candidates)
        });
    }
}
