//! The module: the owner of everything else.
//!
//! Each file of this folder holds its methods for one kind of thing that the folder above defines.

mod attributes;
mod calls;
mod comments;
mod constants;
mod debug_info;
mod early_uses;
mod globals;
mod interned;
mod items;
mod metadata;
mod types;

use std::sync::Arc;

pub(crate) use self::debug_info::{COMPILE_UNITS, DEBUG_KINDS, DEBUG_PREFIX};
pub use calls::CallSite;
pub(crate) use constants::cut_to_width;

pub(super) use self::early_uses::EarlyUse;
use crate::diagnostic::{Source, Span};
use crate::grammar::Release;
use crate::ir::id::Arena;
use crate::ir::interned::Tables;
use crate::ir::types::COMMON_TYPES;
use crate::ir::{
    AttributeGroup, Comdat, Directive, Global, GlobalId, HashMap, Location, Name, NamedMetadata,
    Node, Presentation, SummaryEntry, Symbol, Table, TypeDefinition, UseOrder,
};
use crate::parallel::Workload;

/// One `.ll` file, as a graph.
///
/// The public tables can be edited freely. The module remembers where each entry stood in the
/// text and prints it there; a new entry is printed after the others of its kind.
#[derive(Clone, Debug)]
pub struct Module {
    /// `source_filename = "..."`
    pub source_filename: Option<Directive>,
    /// `target datalayout = "..."`
    pub data_layout: Option<Directive>,
    /// `target triple = "..."`
    pub triple: Option<Directive>,
    /// Each `module asm "..."`.
    pub assembly: Vec<Directive>,
    /// The named types.
    pub type_definitions: Table<Name, TypeDefinition>,
    /// The comdats, by name.
    pub comdats: Table<Symbol, Comdat>,
    /// The attribute groups, by number.
    pub attribute_groups: Table<u32, AttributeGroup>,
    /// The named metadata, by name.
    pub named_metadata: Table<Symbol, NamedMetadata>,
    /// The `uselistorder` and `uselistorder_bb` directives outside any function.
    pub use_orders: Vec<UseOrder>,
    /// The ThinLTO summary.
    pub summary: Vec<SummaryEntry>,
    /// The libraries of `deplibs = [...]`, which LLVM read and ignored up to release 12.
    pub dependent_libraries: Option<Vec<Directive>>,

    pub(super) tables: Tables,
    pub(super) globals: Arena<Global>,
    pub(super) global_names: HashMap<Name, GlobalId>,
    pub(super) global_order: Vec<GlobalId>,
    /// The last number put after each name to make it unique.
    pub(super) name_suffixes: HashMap<Symbol, u32>,
    pub(super) nodes: Arena<Node>,
    /// `None` until a node is first added.
    pub(super) next_node_number: Option<u32>,
    pub(crate) pointers: Pointers,
    /// The one release that the module is meant for, if the user has named it.
    pub(crate) release: Option<Release>,
    pub(crate) presentation: Presentation,
    /// The files that locations point into, each with the location of its first byte.
    sources: Vec<(u32, Arc<Source>)>,
}

/// How a module spells its pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointers {
    /// As `i8*`, or not at all. Pointees must agree, as in LLVM 14.
    Typed,
    /// As `ptr`. An `i8*` in the same text is read, and printed, as `ptr`.
    Opaque,
}

impl Module {
    /// An empty module.
    pub fn new(pointers: Pointers) -> Self {
        let mut module = Self {
            source_filename: None,
            data_layout: None,
            triple: None,
            assembly: Vec::new(),
            type_definitions: Table::default(),
            comdats: Table::default(),
            attribute_groups: Table::default(),
            named_metadata: Table::default(),
            use_orders: Vec::new(),
            summary: Vec::new(),
            dependent_libraries: None,
            tables: Tables::default(),
            globals: Arena::default(),
            global_names: HashMap::default(),
            global_order: Vec::new(),
            name_suffixes: HashMap::default(),
            nodes: Arena::default(),
            next_node_number: None,
            pointers,
            release: None,
            presentation: Presentation::default(),
            sources: Vec::new(),
        };
        for &ty in COMMON_TYPES {
            module.intern(ty);
        }
        module
    }

    /// How the module spells its pointers.
    #[inline]
    pub fn pointers(&self) -> Pointers {
        self.pointers
    }

    /// The one release that the module is meant for, if it was parsed or retargeted for one.
    pub fn release(&self) -> Option<Release> {
        self.release
    }

    /// The target triple; empty without one.
    pub fn triple_text(&self) -> &[u8] {
        self.triple.map_or(&[], |triple| &self[triple.text])
    }

    /// The data layout string; empty without one.
    pub fn data_layout_text(&self) -> &[u8] {
        self.data_layout.map_or(&[], |layout| &self[layout.text])
    }

    /// The statement at `location`, for a diagnostic. [`Span::narrow`] picks a word of it.
    pub fn span(&self, location: Location) -> Span {
        match self.sources.iter().rfind(|(start, _)| *start <= location.0) {
            Some((start, source)) if location != Location::NONE => {
                Span::statement(source, (location.0 - start) as usize)
            }
            _ => Span::NOWHERE,
        }
    }

    /// The name of `global` where it is declared or defined, for a diagnostic.
    pub fn global_span(&self, global: GlobalId) -> Span {
        self.span(self[global].location).narrow(self.global_text(global))
    }

    /// The files that the module was read from: one, unless it was linked.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().map(|(_, source)| source)
    }

    /// Lets locations point into `source`, and returns that of its first byte.
    /// Past 4 GiB of sources in all, the rest is [`Location::NONE`].
    pub(crate) fn add_source(&mut self, source: Arc<Source>) -> Location {
        let end = self
            .sources
            .last()
            .map_or(0, |(start, last)| *start as usize + last.location_count() + 1);
        let start = u32::try_from(end).unwrap_or(u32::MAX);
        self.sources.push((start, source));
        Location(start)
    }

    /// Moves the globals out, by the index of their id, removed ones too. Their order is [`Self::globals`].
    pub(crate) fn take_globals(&mut self) -> Vec<Global> {
        self.global_names.clear();
        self.global_order.clear();
        std::mem::take(&mut self.globals.0)
    }

    /// Moves the nodes out, by the index of their id.
    pub(crate) fn take_nodes(&mut self) -> Vec<Node> {
        self.next_node_number = None;
        std::mem::take(&mut self.nodes.0)
    }

    /// Makes room for so many more nodes. A large table that grows leaves its old copy behind.
    pub(crate) fn reserve_nodes(&mut self, count: usize) {
        self.nodes.0.reserve(count);
    }

    /// Makes room for so many more symbols.
    pub(crate) fn reserve_symbols(&mut self, count: usize) {
        self.tables.symbols.reserve_lists(count);
    }

    /// Makes room for so many more globals.
    pub(crate) fn reserve_globals(&mut self, count: usize) {
        self.globals.0.reserve(count);
        self.global_names.reserve(count);
        self.global_order.reserve(count);
    }

    /// How much work a walk over all of the module is.
    pub(crate) fn workload(&self) -> Workload {
        let mut count = self.nodes.len() + self.globals.len();
        let mut bodies = self.definitions();
        while Workload::of(count) == Workload::Small
            && let Some((_, body)) = bodies.next()
        {
            count += body.insts.len();
        }
        Workload::of(count)
    }

    /// Adds nodes with the numbers that they have, which must be free. Their ids follow the last.
    pub(crate) fn append_nodes(&mut self, nodes: Vec<Node>) {
        self.next_node_number = None;
        if self.nodes.0.is_empty() {
            self.nodes.0 = nodes;
        } else {
            Workload::of(nodes.len()).append(&mut self.nodes.0, nodes);
        }
    }

    /// Adds globals, removed ones too, whose ids follow the last and whose names must be free.
    /// `order` lists those that are present.
    pub(crate) fn append_globals(&mut self, mut globals: Vec<Global>, order: &[GlobalId]) {
        if globals.len() > self.globals.len() {
            // A library's list keeps its memory, which spares the faults of fresh pages.
            globals.splice(..0, self.globals.0.drain(..));
            self.globals.0 = globals;
        } else {
            self.globals.0.extend(globals);
        }
        self.global_order.extend(order);
        self.global_names.extend(order.iter().map(|&global| (self.globals[global].name, global)));
    }

    /// The id that the next global to be added will get, as an index.
    pub(crate) fn global_id_bound(&self) -> usize {
        self.globals.len()
    }

    /// All globals, by the index of their id, removed ones too.
    pub(crate) fn globals_mut(&mut self) -> &mut [Global] {
        &mut self.globals.0
    }
}
