//! Joins chunks into one module, and resolves the names that cross them.
//!
//! 1. Names are interned, so that globals can be matched across chunks.
//! 2. Each definition of a global or a node gets its id, and each mention that of its definition.
//! 3. The other tables are imported in file order, so ids come out as in a serial reading.
//! 4. In parallel, each chunk's functions and nodes take the new ids.
//! 5. The items move into the module, and what needed all of them is checked.

mod blocks;
mod definitions;
mod mentions;

use std::sync::Arc;

use rayon::prelude::*;

use super::ERROR_LIMIT;
use super::chunk::{Chunk, Claim, Place};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::ir::{Location, Module, Translate, Translation, Type, Verbatim};

/// A chunk, and the way from its ids to the module's.
struct Part {
    chunk: Chunk,
    ids: Translation,
}

struct Merger<'a> {
    source: &'a Arc<Source>,
    module: Module,
    next_global_number: u64,
    errors: Vec<(u32, Diagnostic)>,
}

pub(super) fn merge(source: &Arc<Source>, mut chunks: Vec<Chunk>) -> Result<Module, Diagnostics> {
    let errors: Vec<_> =
        chunks.iter_mut().flat_map(|chunk| std::mem::take(&mut chunk.errors)).collect();
    let mut merger = Merger {
        source,
        module: Module::new(chunks[0].module.pointers()),
        next_global_number: 0,
        errors,
    };
    // After a syntax error, a name may be undefined only because its item was skipped.
    merger.stop_on_errors()?;
    merger.module.add_source(Arc::clone(source));

    let mut parts: Vec<_> =
        chunks.into_iter().map(|chunk| Part { chunk, ids: Translation::default() }).collect();
    merger.import_symbols(&mut parts);
    let undeclared = merger.resolve_globals(&mut parts);
    merger.resolve_nodes(&mut parts);
    merger.import_tables(&mut parts);
    if parts.len() > 1 {
        parts.par_iter_mut().for_each(Part::translate);
    } else {
        parts.iter_mut().for_each(Part::translate);
    }
    merger.module.reserve_nodes(parts.iter().map(|part| part.chunk.nodes.len()).sum());
    parts.iter_mut().for_each(|part| merger.place_items(part));
    merger.check_types(&parts);
    merger.stop_on_errors()?;

    merger.declare_intrinsics(&parts, &undeclared);
    merger.check_claims(&parts);
    merger.resolve_blocks(&parts);
    merger.stop_on_errors()?;
    Ok(merger.module)
}

impl Part {
    fn translate(&mut self) {
        self.chunk.globals.translate(&self.ids);
        self.chunk.nodes.translate(&self.ids);
    }
}

impl Merger<'_> {
    /// Every later chunk began as a copy of the first, whose ids the module takes over.
    fn import_symbols(&mut self, parts: &mut [Part]) {
        let shared = parts[0].chunk.module.lists::<u8>().len();
        for (index, Part { chunk, ids }) in parts.iter_mut().enumerate() {
            self.module.import_symbols(&chunk.module, ids, if index == 0 { 0 } else { shared });
        }
    }

    fn import_tables(&mut self, parts: &mut [Part]) {
        let shared = parts[0].chunk.module.interned::<Type>().len();
        for (index, Part { chunk, ids }) in parts.iter_mut().enumerate() {
            let tables = std::mem::replace(&mut chunk.module, Module::new(self.module.pointers()));
            self.module.import_after_symbols(
                &tables,
                ids,
                if index == 0 { 0 } else { shared },
                &mut Verbatim,
            );
            self.module.numbering_gaps |= tables.numbering_gaps;
        }
    }

    fn check_claims(&mut self, parts: &[Part]) {
        for Part { chunk, ids } in parts {
            for Claim { global, ty, place } in &chunk.claims {
                let (global, claimed) = (ids.of(*global), ids.of(*ty));
                if self.module[global].ty() == claimed {
                    continue;
                }
                self.report(place.start, |merger| {
                    let module = &merger.module;
                    let [found, claimed] =
                        [module[global].ty(), claimed].map(|ty| module.type_text(ty));
                    let name = module.global_text(global);
                    Diagnostic::error(format_args!(
                        "`{name}` has type `{found}`, but `{claimed}` is expected"
                    ))
                    .at(merger.span(place.clone()))
                    .label(module.span(module[global].location).narrow(&name), "defined here")
                });
            }
        }
    }

    fn span(&self, place: Place) -> Span {
        Span::new(self.source, place.start as usize..place.end as usize)
    }

    /// Records an error, unless there are so many that wording it would be a waste.
    fn report(&mut self, offset: u32, error: impl FnOnce(&Self) -> Diagnostic) {
        if self.errors.len() < ERROR_LIMIT {
            self.errors.push((offset, error(self)));
        }
    }

    fn report_redefinition(&mut self, name: String, again: Location, first: Location) {
        self.report(again.0, |merger| {
            Diagnostic::error(format_args!("`{name}` is defined twice"))
                .at(merger.module.span(again).narrow(&name))
                .label(merger.module.span(first).narrow(&name), "first defined here")
        });
    }

    fn stop_on_errors(&mut self) -> Result<(), Diagnostics> {
        if self.errors.is_empty() {
            return Ok(());
        }
        self.errors.sort_by_key(|&(offset, _)| offset);
        Err(self.errors.drain(..).map(|(_, error)| error).collect::<Vec<_>>().into())
    }
}
