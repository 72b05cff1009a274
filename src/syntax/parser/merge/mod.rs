//! Joins chunks into one module, and resolves the names that cross them.
//!
//! 1. As each chunk arrives, its names are interned, so that globals can be matched across chunks,
//!    and its nodes join those before it. The memory that this frees serves the next chunks.
//! 2. Each mention of a node or a global gets the id of its definition.
//! 3. The other tables are imported in file order, so ids come out as in a serial reading.
//! 4. In parallel, each chunk's functions and nodes take the new ids.
//! 5. The items move into the module, and what needed all of them is checked.

mod blocks;
mod definitions;
mod mentions;
mod merger;
mod nodes;

use std::sync::Arc;

use self::merger::{Merger, Part};
use self::nodes::AllNodes;
use super::chunk::{Chunk, Shared, TypedUse};
use super::errors::type_mismatch;
use crate::diagnostic::{Diagnostics, Source};
use crate::ir::{Module, Node, Pointers, Translate, Translation, Verbatim};
use crate::parallel::Workload;

/// The chunks that have been read so far, from the first on.
pub(super) struct Gathered<'a> {
    merger: Merger<'a>,
    parts: Vec<Part>,
    nodes: AllNodes,
}

impl<'a> Gathered<'a> {
    pub fn new(source: &'a Arc<Source>, pointers: Pointers) -> Self {
        let module = Module::new(pointers);
        let merger = Merger { source, module, next_global_number: 0, errors: Vec::new() };
        Self { merger, parts: Vec::new(), nodes: AllNodes::new(source.len()) }
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.parts.iter().map(|part| &part.chunk)
    }

    pub fn add(&mut self, mut chunk: Chunk) {
        let module = &mut self.merger.module;
        let mut ids = Translation::default();
        match self.parts.first() {
            // The module takes over the tables of the first part, which is the only one of a small
            // file. With importing them instead, parsing such a file costs 4% more.
            None => module.adopt_symbols(&mut chunk.module, &mut ids),
            Some(first) => {
                module.import_symbols(&chunk.module, &mut ids, first.chunk.shared.symbols);
                chunk.module.forget_symbols();
            }
        }
        self.merger.errors.append(&mut chunk.errors);
        let nodes = self.nodes.append(&mut chunk.nodes);
        self.parts.push(Part { chunk, ids, nodes });
    }

    pub fn merge(self) -> Result<Module, Diagnostics> {
        let Self { mut merger, mut parts, mut nodes } = self;
        // After a syntax error, a name may be undefined only because its item was skipped.
        merger.stop_on_errors()?;
        merger.module.add_source(Arc::clone(merger.source));

        let workload = if parts.len() > 1 { Workload::Large } else { Workload::Small };
        let undefined = nodes.resolve_mentions(&mut parts);
        let undeclared = merger.resolve_globals(&mut parts);
        merger.report_node_faults(&nodes, undefined);
        let shared = parts[0].chunk.shared;
        merger.import_tables(&mut parts, shared);
        let mut rest = &mut nodes.nodes[..];
        let shares = parts.iter_mut().map(|part| {
            let own = rest.split_off_mut(..part.nodes.len()).expect("each part has its nodes");
            (part, own)
        });
        workload.map(Vec::from_iter(shares), |(part, nodes)| part.translate(nodes));
        merger.module.append_nodes(nodes.nodes);
        merger.module.reserve_globals(parts.iter().map(|part| part.chunk.globals.len()).sum());
        for part in &mut parts {
            merger.place_items(part);
        }
        merger.check_types(&parts);
        merger.stop_on_errors()?;

        merger.declare_intrinsics(&parts, &undeclared);
        merger.check_global_types(&parts);
        merger.resolve_blocks(&parts);
        merger.stop_on_errors()?;
        Ok(merger.module)
    }
}

impl Part {
    fn translate(&mut self, nodes: &mut [Node]) {
        self.chunk.globals.translate(&self.ids);
        nodes.translate(&self.ids);
    }
}

impl Merger<'_> {
    fn import_tables(&mut self, parts: &mut [Part], shared: Shared) {
        for (index, Part { chunk, ids, .. }) in parts.iter_mut().enumerate() {
            let tables = std::mem::replace(&mut chunk.module, Module::new(self.module.pointers()));
            self.module.presentation.numbering_gaps |= tables.presentation.numbering_gaps;
            let rounded = &mut self.module.presentation.rounded_literal;
            *rounded = rounded.or(tables.presentation.rounded_literal);
            if index == 0 {
                self.module.adopt_after_symbols(tables, ids);
            } else {
                self.module.import_after_symbols(&tables, ids, shared.types, &mut Verbatim);
            }
        }
    }

    fn check_global_types(&mut self, parts: &[Part]) {
        for Part { chunk, ids, .. } in parts {
            for TypedUse { global, ty, place } in &chunk.typed_uses {
                let global = ids.of(*global);
                let used_as = ids.of(*ty);
                if self.module[global].ty() == used_as {
                    continue;
                }
                self.report(place.start, |merger| {
                    let module = &merger.module;
                    let name = module.global_text(global);
                    type_mismatch(module, format_args!("`{name}`"), module[global].ty(), used_as)
                        .at(merger.span(place.clone()))
                        .label(module.global_span(global), "defined here")
                });
            }
        }
    }
}
