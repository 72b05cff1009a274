//! Puts the items of a chunk in the module's tables and layout.

use super::merger::{Merger, Part};
use crate::ir::{Global, Item, Location, Name, NodeId, Superseded, SupersededLine, Translation};
use crate::syntax::parser::chunk::{Definition, Piece};
use crate::syntax::parser::code::Code;

impl Merger<'_> {
    pub fn place_items(&mut self, Part { chunk, ids, nodes }: &mut Part) {
        let mut globals = std::mem::take(&mut chunk.globals).into_iter();
        for piece in std::mem::take(&mut chunk.pieces) {
            let item = match piece {
                Piece::Gap(comments) => Some(Item::Gap(ids.of(comments))),
                Piece::Nodes(indices) => {
                    let node = |index| Item::Node(NodeId::from_index(nodes.start + index as usize));
                    self.module.presentation.layout.extend(indices.map(node));
                    continue;
                }
                Piece::Global => {
                    self.place_global(globals.next().expect("each such piece has its global"))
                }
                Piece::Other(definition) => Some(self.place_definition(*definition, ids)),
            };
            self.module.presentation.layout.extend(item);
        }
    }

    fn place_global(&mut self, global: Global) -> Option<Item> {
        let name = global.name();
        let location = global.location;
        match self.module.add_global(global) {
            Ok(global) => {
                if let Name::Number(number) = name {
                    self.check_global_number(number, location);
                }
                Some(Item::Global(global))
            }
            Err(first) => {
                self.report_redefinition(
                    self.module.name_text(b'@', name),
                    location,
                    self.module[first].location,
                );
                None
            }
        }
    }

    fn check_global_number(&mut self, number: u32, location: Location) {
        let next = std::mem::replace(&mut self.next_global_number, u64::from(number) + 1);
        self.module.presentation.numbering_gaps |= u64::from(number) > next;
        if u64::from(number) < next {
            self.report(location.0, |merger| {
                let error = Code::Numbering
                    .error(format_args!("the numbers of globals must rise: the next is `@{next}`"));
                error.at(merger.module.span(location).narrow(format!("@{number}")))
            });
        }
    }

    /// Keeps the `earlier` line that `item` replaces, if there is one, for the printer. Returns `item`.
    fn supersede(&mut self, earlier: Option<SupersededLine>, item: Item) -> Item {
        if let Some(line) = earlier {
            self.module.presentation.superseded.push(Superseded {
                by: item,
                line,
                is_commented_out: false,
            });
        }
        item
    }

    /// As in LLVM, a later header line or group replaces an earlier one, while named metadata of one
    /// name is joined.
    fn place_definition(&mut self, definition: Definition, ids: &Translation) -> Item {
        fn push<T>(list: &mut Vec<T>, element: T) -> u32 {
            list.push(element);
            list.len() as u32 - 1
        }
        let module = &mut self.module;
        match definition {
            Definition::SourceFilename(name) => {
                let earlier = module.source_filename.replace(ids.of(name));
                self.supersede(earlier.map(SupersededLine::Header), Item::SourceFilename)
            }
            Definition::DataLayout(layout) => {
                let earlier = module.data_layout.replace(ids.of(layout));
                self.supersede(earlier.map(SupersededLine::Header), Item::DataLayout)
            }
            Definition::Triple(triple) => {
                let earlier = module.triple.replace(ids.of(triple));
                self.supersede(earlier.map(SupersededLine::Header), Item::Triple)
            }
            Definition::Assembly(line) => Item::Assembly(push(&mut module.assembly, ids.of(line))),
            Definition::UseOrder(use_order) => {
                Item::UseOrder(push(&mut module.use_orders, ids.of(use_order)))
            }
            Definition::Summary(entry) => Item::Summary(push(&mut module.summary, ids.of(entry))),
            Definition::DependentLibraries(libraries) => {
                module
                    .dependent_libraries
                    .get_or_insert_default()
                    .extend(libraries.into_iter().map(|library| ids.of(library)));
                Item::DependentLibraries
            }
            Definition::Type(name, definition) => {
                let name = ids.of(name);
                if let Some(first) = module.type_definitions.insert(name, ids.of(definition)) {
                    self.report_redefinition(
                        self.module.name_text(b'%', name),
                        definition.location,
                        first.location,
                    );
                }
                Item::Type(name)
            }
            Definition::Comdat(name, comdat) => {
                let name = ids.of(name);
                if let Some(first) = module.comdats.insert(name, ids.of(comdat)) {
                    self.report_redefinition(
                        self.module.name_text(b'$', Name::Text(name)),
                        comdat.location,
                        first.location,
                    );
                }
                Item::Comdat(name)
            }
            Definition::AttributeGroup(number, group) => {
                let earlier = module.attribute_groups.insert(number, ids.of(group));
                self.supersede(earlier.map(SupersededLine::Group), Item::AttributeGroup(number))
            }
            Definition::NamedMetadata(name, named) => {
                let name = ids.of(name);
                let named = ids.of(named);
                let Some(first) = module.named_metadata.get_mut(&name) else {
                    module.named_metadata.insert(name, named);
                    return Item::NamedMetadata(name);
                };
                first.nodes.extend(named.nodes);
                Item::Gap(named.comments)
            }
        }
    }
}
