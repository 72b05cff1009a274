//! The state of a merge, and how it collects errors.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::ir::{Location, Module, Translation};
use crate::sorting::sort_by_key;
use crate::syntax::parser::chunk::{Chunk, Place};
use crate::syntax::parser::code::Code;
use crate::syntax::parser::state::ERROR_LIMIT;

/// A chunk, and the way from its ids to the module's.
pub(super) struct Part {
    pub chunk: Chunk,
    pub ids: Translation,
    /// The indices that its nodes have in the module.
    pub nodes: Range<usize>,
}

pub(super) struct Merger<'a> {
    pub source: &'a Arc<Source>,
    pub module: Module,
    pub next_global_number: u64,
    pub errors: Vec<(u32, Diagnostic)>,
}

impl Merger<'_> {
    pub fn span(&self, place: Place) -> Span {
        Span::new(self.source, place.start as usize..place.end as usize)
    }

    /// Records an error, unless there are so many that wording it would be a waste.
    pub fn report(&mut self, offset: u32, error: impl FnOnce(&Self) -> Diagnostic) {
        if self.errors.len() < ERROR_LIMIT {
            self.errors.push((offset, error(self)));
        }
    }

    pub fn report_redefinition(&mut self, name: String, again: Location, first: Location) {
        self.report(again.0, |merger| {
            Code::Redefinition
                .error(format_args!("`{name}` is defined twice"))
                .at(merger.module.span(again).narrow(&name))
                .label(merger.module.span(first).narrow(&name), "first defined here")
        });
    }

    pub fn stop_on_errors(&mut self) -> Result<(), Diagnostics> {
        if self.errors.is_empty() {
            return Ok(());
        }
        sort_by_key(&mut self.errors, |&(offset, _)| offset);
        Err(self.errors.drain(..).map(|(_, error)| error).collect())
    }
}
