//! The order of a module's top-level items.
//!
//! The layout that the parser records is only advice: edits change the tables and never touch it.
//! [`Module::items`] reconciles the two, so that no edit can lose an item or print one twice.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::early_uses::first_user;
use crate::ir::{
    AttributeGroup, Global, GlobalKind, HashMap, HashSet, IdMap, Item, Module, Node, SupersededLine,
};
use crate::parallel::Workload;

/// The kinds of item, in the order in which `llvm-dis` prints them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    SourceFilename,
    DataLayout,
    Triple,
    Assembly,
    Types,
    Comdats,
    Variables,
    Aliases,
    IFuncs,
    Functions,
    UseOrders,
    AttributeGroups,
    NamedMetadata,
    Nodes,
    Summary,
}

const SECTIONS: usize = Section::Summary as usize + 1;

impl Module {
    /// Everything to print, in order: what is left of the layout, with the new items among it.
    pub(crate) fn items(&self) -> Vec<Item> {
        let items = self.arranged_items(false);
        if self.has_new_early_uses(&items) { self.arranged_items(true) } else { items }
    }

    /// If `types_go_first`, those that stand after a global or a node are placed as if they were new.
    fn arranged_items(&self, types_go_first: bool) -> Vec<Item> {
        let mut seen = Seen::default();
        let kept = self.surviving_items(&mut seen, types_go_first);
        let mut new: Vec<(usize, Item)> = Vec::new();
        let mut places = None;
        for item in self.all_items().filter(|&item| seen.first_time(item) && self.has_item(item)) {
            let places =
                places.get_or_insert_with(|| self.places_for_new_items(&kept, types_go_first));
            new.extend(self.section(item).map(|section| (places[section as usize], item)));
        }
        if new.is_empty() {
            return kept;
        }
        new.sort_by_key(|&(place, item)| (place, self.section(item)));
        self.interleave(&kept, &new)
    }

    /// As [`items`](Self::items), without a copy if no item has come or gone.
    pub(crate) fn borrowed_items(&self) -> Cow<'_, [Item]> {
        let layout = &self.presentation.layout;
        let count_placed = || {
            let mut seen = Seen::default();
            let mut placed = layout.iter().filter(|item| !matches!(item, Item::Gap(_)));
            placed.try_fold(0, |count, &item| {
                (self.has_item(item) && seen.first_time(item)).then_some(count + 1)
            })
        };
        let count_all = || self.all_items().filter(|&item| self.has_item(item)).count();
        let (placed, all) = Workload::of(layout.len()).join(count_placed, count_all);
        let is_as_read = placed == Some(all) && !self.has_new_early_uses(layout);
        if is_as_read { Cow::Borrowed(layout) } else { Cow::Owned(self.items()) }
    }

    /// Turns the superseded lines into comments, since another release may not read them.
    pub(crate) fn comment_out_superseded(&mut self) {
        for superseded in &mut self.presentation.superseded {
            superseded.is_commented_out = true;
        }
    }

    /// The groups that have no effect but are printed, each with its number.
    pub(crate) fn superseded_groups(&self) -> impl Iterator<Item = (u32, &AttributeGroup)> {
        self.presentation.superseded.iter().filter_map(|superseded| {
            match (superseded.by, &superseded.line) {
                (Item::AttributeGroup(number), SupersededLine::Group(group))
                    if !superseded.is_commented_out =>
                {
                    Some((number, group))
                }
                _ => None,
            }
        })
    }

    /// The layout, in which the earlier places of a repeated item go to the lines that it replaced.
    fn layout_with_superseded(&self) -> Cow<'_, [Item]> {
        if self.presentation.superseded.is_empty() {
            return Cow::Borrowed(&self.presentation.layout);
        }
        let mut waiting: HashMap<Item, VecDeque<Item>> = HashMap::default();
        for (superseded, index) in self.presentation.superseded.iter().zip(0..) {
            waiting.entry(superseded.by).or_default().push_back(Item::Superseded(index));
        }
        let mut last_places = HashMap::default();
        for (place, item) in self.presentation.layout.iter().enumerate() {
            if waiting.contains_key(item) {
                last_places.insert(item, place);
            }
        }
        let mut layout = Vec::with_capacity(self.presentation.layout.len());
        for (place, item) in self.presentation.layout.iter().enumerate() {
            match waiting.get_mut(item) {
                Some(lines) if last_places[item] != place => layout.extend(lines.pop_front()),
                Some(lines) => layout.extend(lines.drain(..).chain([*item])),
                None => layout.push(*item),
            }
        }
        Cow::Owned(layout)
    }

    /// The layout without what has gone, and without the blank lines that only set that apart.
    fn surviving_items(&self, seen: &mut Seen, types_go_first: bool) -> Vec<Item> {
        let mut kept = Vec::with_capacity(self.presentation.layout.len());
        let mut follows_removal = false;
        let layout = self.layout_with_superseded();
        let first_user = first_user(&layout);
        for (index, &item) in layout.iter().enumerate() {
            if let Item::Gap(_) = item {
                if follows_removal {
                    kept.pop_if(|last| self.is_blank(*last));
                }
                if !(follows_removal && self.is_blank(item) && self.ends_with_blank_line(&kept)) {
                    kept.push(item);
                }
            } else {
                let moves = types_go_first && index > first_user && matches!(item, Item::Type(_));
                follows_removal = moves || !(self.has_item(item) && seen.first_time(item));
                if !follows_removal {
                    kept.push(item);
                }
            }
        }
        if follows_removal {
            kept.pop_if(|last| self.is_blank(*last));
        }
        kept
    }

    /// For each section, the index in `kept` before which its new items go.
    fn places_for_new_items(&self, kept: &[Item], types_go_first: bool) -> [usize; SECTIONS] {
        let sections = || {
            kept.iter().enumerate().filter_map(|(index, &item)| Some((index, self.section(item)?)))
        };
        let start = sections().next().map_or(kept.len(), |(index, _)| index);
        let mut ends = [None; SECTIONS];
        for (index, section) in sections() {
            ends[section as usize] = Some(index + 1);
        }
        let mut places = [start; SECTIONS];
        let mut after_earlier = start;
        for (place, end) in places.iter_mut().zip(ends) {
            *place = end.unwrap_or(after_earlier);
            after_earlier = after_earlier.max(*place);
        }
        if types_go_first {
            places[Section::Types as usize] = places[Section::Types as usize].min(first_user(kept));
        }
        // LLVM silently drops a `!DIAssignID` attachment whose node it has already read.
        let first_node = sections()
            .find(|&(_, section)| section == Section::Nodes)
            .map_or(usize::MAX, |(index, _)| index);
        let after_types = places[..=Section::Types as usize].iter().copied().max().unwrap_or(start);
        let functions = places[Section::Functions as usize];
        places[Section::Nodes as usize] = places[Section::Nodes as usize].max(functions);
        places[Section::Functions as usize] = functions.min(first_node).max(after_types);
        places
    }

    fn interleave(&self, kept: &[Item], new: &[(usize, Item)]) -> Vec<Item> {
        let mut items = Vec::with_capacity(kept.len() + 2 * new.len());
        let mut copied = 0;
        for run in new.chunk_by(|a, b| a.0 == b.0) {
            let place = run[0].0;
            items.extend_from_slice(&kept[copied..place]);
            copied = place;
            for &(_, item) in run {
                self.add_blank_line_before(&mut items, item);
                items.push(item);
            }
            if let Some(&following) = kept.get(place) {
                self.add_blank_line_before(&mut items, following);
            }
        }
        items.extend_from_slice(&kept[copied..]);
        items
    }

    /// Appends a blank line to `items` if one belongs between their last and `next`.
    fn add_blank_line_before(&self, items: &mut Vec<Item>, next: Item) {
        if items.last().is_some_and(|&last| self.stand_apart(last, next)) {
            items.push(Item::NewBlankLine);
        }
    }

    /// Whether `llvm-dis` would put a blank line between these two.
    fn stand_apart(&self, first: Item, second: Item) -> bool {
        match (self.section(first), self.section(second)) {
            (Some(first), Some(second)) => {
                first.max(second) > Section::Triple
                    && (first != second || first == Section::Functions)
            }
            _ => false,
        }
    }

    fn is_blank(&self, item: Item) -> bool {
        matches!(item, Item::Gap(gap) if self[gap.0].iter().all(|&byte| byte == b'\n'))
    }

    fn ends_with_blank_line(&self, items: &[Item]) -> bool {
        items
            .last()
            .is_none_or(|last| matches!(last, Item::Gap(gap) if self[gap.0].ends_with(b"\n\n")))
    }

    fn all_items(&self) -> impl Iterator<Item = Item> {
        let up_to = |count: usize| 0..count as u32;
        up_to(self.presentation.superseded.len())
            .map(Item::Superseded)
            .chain([Item::SourceFilename, Item::DataLayout, Item::Triple, Item::DependentLibraries])
            .chain(up_to(self.assembly.len()).map(Item::Assembly))
            .chain(self.type_definitions.keys().copied().map(Item::Type))
            .chain(self.comdats.keys().copied().map(Item::Comdat))
            .chain(self.globals().map(Item::Global))
            .chain(up_to(self.use_orders.len()).map(Item::UseOrder))
            .chain(self.attribute_groups.keys().copied().map(Item::AttributeGroup))
            .chain(self.named_metadata.keys().copied().map(Item::NamedMetadata))
            .chain(self.node_ids().map(Item::Node))
            .chain(up_to(self.summary.len()).map(Item::Summary))
    }

    #[inline(always)]
    fn has_item(&self, item: Item) -> bool {
        match item {
            Item::Gap(_) | Item::NewBlankLine => true,
            Item::SourceFilename => self.source_filename.is_some(),
            Item::DataLayout => self.data_layout.is_some(),
            Item::Triple => self.triple.is_some(),
            Item::DependentLibraries => self.dependent_libraries.is_some(),
            Item::Assembly(index) => (index as usize) < self.assembly.len(),
            Item::Type(name) => self.type_definitions.contains_key(&name),
            Item::Comdat(name) => self.comdats.contains_key(&name),
            Item::Global(global) => self.has_global(global) && !self[global].is_undeclared(),
            Item::UseOrder(index) => (index as usize) < self.use_orders.len(),
            Item::AttributeGroup(number) => self.attribute_groups.contains_key(&number),
            Item::NamedMetadata(name) => self.named_metadata.contains_key(&name),
            Item::Node(node) => self[node].number().is_some(),
            Item::Summary(index) => (index as usize) < self.summary.len(),
            Item::Superseded(index) => self.has_superseded(index),
        }
    }

    #[cold]
    fn has_superseded(&self, index: u32) -> bool {
        self.presentation
            .superseded
            .get(index as usize)
            .is_some_and(|superseded| self.has_item(superseded.by))
    }

    fn section(&self, item: Item) -> Option<Section> {
        Some(match item {
            Item::Gap(_) | Item::NewBlankLine => return None,
            Item::SourceFilename => Section::SourceFilename,
            Item::DataLayout => Section::DataLayout,
            Item::Triple | Item::DependentLibraries => Section::Triple,
            Item::Assembly(_) => Section::Assembly,
            Item::Type(_) => Section::Types,
            Item::Comdat(_) => Section::Comdats,
            Item::Global(global) => match self[global].kind {
                GlobalKind::Variable(_) => Section::Variables,
                GlobalKind::Alias(_) => Section::Aliases,
                GlobalKind::IFunc(_) => Section::IFuncs,
                GlobalKind::Function(_) => Section::Functions,
            },
            Item::UseOrder(_) => Section::UseOrders,
            Item::AttributeGroup(_) => Section::AttributeGroups,
            Item::NamedMetadata(_) => Section::NamedMetadata,
            Item::Node(_) => Section::Nodes,
            Item::Summary(_) => Section::Summary,
            Item::Superseded(index) => {
                return self.section(self.presentation.superseded[index as usize].by);
            }
        })
    }
}

/// A set of items that is dense for the two numerous kinds.
#[derive(Default)]
struct Seen {
    globals: IdMap<Global, bool>,
    nodes: IdMap<Node, bool>,
    others: HashSet<Item>,
}

impl Seen {
    #[inline(always)]
    fn first_time(&mut self, item: Item) -> bool {
        match item {
            Item::Global(global) => !std::mem::replace(&mut self.globals[global], true),
            Item::Node(node) => !std::mem::replace(&mut self.nodes[node], true),
            _ => self.others.insert(item),
        }
    }
}
