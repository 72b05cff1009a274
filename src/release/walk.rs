//! The state of the walk, and the items at the top level of a module.

use bstr::ByteSlice;

use super::constructs::{layout_construct, summary_features};
use super::feature::Feature;
use crate::analysis::LayoutText;
use crate::grammar::{Construct, Keyword, Release, Releases};
use crate::ir::{
    AssemblyBlock, Attribute, Body, Call, Comments, Constant, Global, IdMap, IndexMap, Item,
    Location, Module, Node, Pointers, Type, UseOrderTarget,
};
use crate::sorting::sort_by_key;

/// The features of `module` that some release lacks, each with its first place, in that order.
pub(super) fn features(module: &Module) -> Vec<(Feature, Location)> {
    let mut found: Vec<_> = Walk::over(module, None).found.into_iter().collect();
    sort_by_key(&mut found, |&(_, location)| location);
    found
}

/// Every place where `module` has a feature that `release` lacks.
pub(super) fn misfits(module: &Module, release: Release) -> Vec<(Feature, Location)> {
    Walk::over(module, Some(release)).misfits.into_keys().collect()
}

pub(super) struct Walk<'a> {
    pub module: &'a Module,
    /// The statement that is being looked at.
    pub here: Location,
    /// The address space that the data layout gives to the stack.
    pub stack_space: u32,
    pub seen: Seen,
    /// The number that marks a thing as seen. It goes up at each feature that the release lacks,
    /// which clears all marks, so that a shared type or constant is reported at each of its places.
    pub round: u32,
    found: IndexMap<Feature, Location>,
    reader: Option<Release>,
    misfits: IndexMap<(Feature, Location), ()>,
}

/// The round in which each shared thing was last looked at, so that it is not looked at again.
#[derive(Default)]
pub(super) struct Seen {
    pub types: IdMap<Type, u32>,
    pub constants: IdMap<Constant, u32>,
    pub attributes: IdMap<[Attribute], u32>,
    pub calls: IdMap<Call, u32>,
    pub callees: IdMap<Global, u32>,
    pub nodes: IdMap<Node, u32>,
}

/// Sets a mark of [`Seen`], and tells whether it was clear in this round.
pub(super) fn first_time(mark: &mut u32, round: u32) -> bool {
    std::mem::replace(mark, round) != round
}

fn has_block_comment(text: &[u8]) -> bool {
    text.contains(&b'*') && text.lines().any(|line| line.trim_ascii_start().starts_with(b"/*"))
}

impl<'a> Walk<'a> {
    fn over(module: &'a Module, reader: Option<Release>) -> Self {
        let walk = |part: fn(&mut Self)| {
            let mut walk = Walk {
                module,
                here: Location::NONE,
                stack_space: module.layout_address_space(b'A'),
                seen: Seen::default(),
                round: 1,
                found: IndexMap::default(),
                reader,
                misfits: IndexMap::default(),
            };
            part(&mut walk);
            walk
        };
        let code = |walk: &mut Self| {
            walk.directives();
            walk.globals();
            walk.attribute_groups();
        };
        let (mut all, metadata) = module.workload().join(|| walk(code), || walk(Self::metadata));
        for (feature, place) in metadata.found {
            all.record(feature, place);
        }
        all.misfits.extend(metadata.misfits);
        all
    }

    fn record(&mut self, feature: Feature, place: Location) {
        let first = self.found.entry(feature).or_insert(place);
        *first = place.min(*first);
    }
}

impl Walk<'_> {
    /// Moves on to a statement.
    #[inline(always)]
    pub fn enter(&mut self, location: Location, comments: Comments) {
        self.here = location;
        self.comments(comments);
    }

    #[inline(always)]
    pub fn comments(&mut self, comments: Comments) {
        if comments != Comments::NONE {
            self.note_if(has_block_comment(&self.module[comments.0]), Construct::BlockComment);
        }
    }

    /// Whether the operands of `body` must be looked at one by one, to find the place of a feature.
    /// As a rule its constants have none that is new, and the type of any other operand is also
    /// written where that is defined, unless it is a `ptr`.
    pub fn may_have_new_operands(&mut self, body: &Body) -> bool {
        let lacks_pointer = self.module.pointers() == Pointers::Opaque
            && !self.found.contains_key(&Feature::from(Construct::OpaquePointers));
        if self.reader.is_some() || lacks_pointer || body.has_metadata_operands() {
            return true;
        }
        let known = self.found.len();
        body.for_each_constant(|constant| self.constant(constant.into()));
        let has_new = self.found.len() > known;
        if has_new {
            self.found.truncate(known);
            self.round += 1;
        }
        has_new
    }

    /// Notes that the current statement has `feature`.
    #[inline(always)]
    pub fn note(&mut self, feature: impl Into<Feature>) {
        let feature = feature.into();
        if feature.releases() != Releases::ALL {
            self.note_limited(feature);
        }
    }

    /// Notes a feature that some release lacks.
    fn note_limited(&mut self, feature: Feature) {
        match self.reader {
            None => self.record(feature, self.here),
            Some(reader) if !feature.releases().contains(reader) => {
                self.misfits.insert((feature, self.here), ());
                self.round += 1;
            }
            Some(_) => {}
        }
    }

    #[inline]
    pub fn note_if(&mut self, present: bool, feature: impl Into<Feature>) {
        if present {
            self.note(feature);
        }
    }

    pub fn note_each(&mut self, features: impl IntoIterator<Item: Into<Feature>>) {
        for feature in features {
            self.note(feature);
        }
    }

    fn directives(&mut self) {
        let module = self.module;
        if let Some(directive) = module.source_filename {
            self.enter(directive.location, directive.comments);
            self.note(Keyword::SourceFilename);
        }
        if let Some(directive) = module.data_layout {
            self.enter(directive.location, directive.comments);
            let layout = LayoutText::new(&module[directive.text]);
            self.note_each(layout.specifications.iter().filter_map(|it| layout_construct(it)));
        }
        if let Some(libraries) = &module.dependent_libraries {
            self.here = libraries.first().map_or(Location::NONE, |library| library.location);
            self.note(Keyword::Deplibs);
        }
        for directive in module.triple.iter().chain(&module.assembly) {
            self.enter(directive.location, directive.comments);
            let is_newer = directive.block.is_some_and(|block| block != AssemblyBlock::default());
            self.note_if(is_newer, Construct::AssemblyBlock);
        }
        for item in &module.presentation.layout {
            if let &Item::Gap(comments) = item {
                self.enter(Location::NONE, comments);
            }
        }
        for definition in module.type_definitions.values() {
            self.enter(definition.location, definition.comments);
            self.type_body(definition.body);
        }
        for early in &module.presentation.early_uses {
            self.here = early.location;
            self.note_each(early.construct);
        }
        for comdat in module.comdats.values() {
            self.enter(comdat.location, comdat.comments);
            self.note(comdat.kind);
        }
        for order in &module.use_orders {
            self.enter(order.location, order.comments);
            self.note_if(
                matches!(order.target, UseOrderTarget::BlockOf(_)),
                Keyword::UselistorderBb,
            );
        }
        for entry in &module.summary {
            self.enter(entry.location, entry.comments);
            self.note_each(summary_features(module, entry));
        }
    }
}
