//! Attributes. Bitcode has a *group* for each parameter, result or function, and *lists* of those.

use super::bitstream::Stream;
use super::numbers::{signed, wide};
use super::types::Types;
use crate::bitcode::format::{
    ASYNC_TABLE, FUNCTION, MEMORY_VERSION_SHIFT, RESULT, SYNC_TABLE, other_memory_position,
};
use crate::grammar::{
    ALLOCATION_KINDS, AttributeCode, AttributeForm, AttributeKind, BlockCode, Capture, Construct,
    Encoding, MemoryAccess, MemoryLocation, Release, UnwindTable,
};
use crate::ir::{
    Argument, Attribute, Attributes, Call, CallId, Global, GlobalId, IdMap, IndexMap, Memory,
    Module, Set, Value,
};

/// The groups and the lists in use. The number of each is one more than its index.
#[derive(Default)]
pub(super) struct AttributeLists {
    /// What each group is for, and its members.
    groups: IndexMap<(u64, Attributes), ()>,
    lists: IndexMap<Vec<u64>, ()>,
    of_globals: IdMap<Global, u32>,
    of_calls: IdMap<Call, Option<u32>>,
    /// The groups of the list that is being added.
    pending: Vec<u64>,
}

impl AttributeLists {
    /// The lists of `globals`, to which those of the calls are added later.
    pub fn of_globals(module: &Module, globals: &[GlobalId]) -> Self {
        let mut lists = Self::default();
        globals.iter().for_each(|&global| lists.add_global(module, global));
        lists
    }

    /// The number of a global's list; 0 for none.
    pub fn of_global(&self, global: GlobalId) -> u32 {
        self.of_globals[global]
    }

    /// The number of a call's list; 0 for none.
    #[inline]
    pub fn of_call(&self, call: CallId) -> u32 {
        self.of_calls[call].unwrap_or_default()
    }

    fn add_global(&mut self, module: &Module, id: GlobalId) {
        self.add_group(module, FUNCTION, module[id].attributes);
        if let Some(function) = module[id].function() {
            self.add_group(module, RESULT, function.result_attributes);
            let body = function.body();
            for (position, param) in (1..).zip(body.params()) {
                self.add_group(module, position, body[param].attributes);
            }
        }
        self.of_globals[id] = self.add_list();
    }

    pub fn add_call(&mut self, module: &Module, id: CallId) {
        if self.of_calls[id].is_some() {
            return;
        }
        let call = &module[id];
        self.add_group(module, FUNCTION, call.attributes);
        self.add_group(module, RESULT, call.result_attributes);
        for (position, &attributes) in (1..).zip(&module[call.argument_attributes]) {
            self.add_group(module, position, attributes);
        }
        self.of_calls[id] = Some(self.add_list());
    }

    /// Adds the types that the attributes name.
    pub fn add_types(&self, module: &Module, types: &mut Types) {
        for attribute in self.groups.keys().flat_map(|&(_, list)| module.attributes(list)) {
            if let Attribute::Keyword(_, Argument::Type(ty)) = attribute {
                types.add(module, ty);
            }
        }
    }

    pub fn write(&self, module: &Module, release: Release, types: &Types, stream: &mut Stream) {
        if self.groups.is_empty() {
            return;
        }
        let block = stream.enter(BlockCode::AttributeGroups);
        for (number, &(holder, list)) in (1..).zip(self.groups.keys()) {
            stream.push_all([number, holder]);
            for attribute in members(module, holder, list) {
                push_attribute(module, release, types, stream, attribute);
            }
            stream.finish(AttributeCode::Group);
        }
        stream.exit(block);
        let block = stream.enter(BlockCode::AttributeLists);
        for groups in self.lists.keys() {
            stream.record(AttributeCode::List, groups);
        }
        stream.exit(block);
    }

    fn add_group(&mut self, module: &Module, holder: u64, list: Attributes) {
        if list.is_empty() {
            return;
        }
        let index = self.groups.get_index_of(&(holder, list)).or_else(|| {
            members(module, holder, list).next()?;
            Some(self.groups.insert_full((holder, list), ()).0)
        });
        self.pending.extend(index.map(|index| index as u64 + 1));
    }

    fn add_list(&mut self) -> u32 {
        if self.pending.is_empty() {
            return 0;
        }
        let known = self.lists.get_index_of(&self.pending);
        let index = known.unwrap_or_else(|| self.lists.insert_full(self.pending.clone(), ()).0);
        self.pending.clear();
        index as u32 + 1
    }
}

/// An `align` among a function's attributes is its alignment, which its own record holds.
fn members(module: &Module, holder: u64, list: Attributes) -> impl Iterator<Item = Attribute> {
    let is_alignment =
        move |it: &Attribute| holder == FUNCTION && it.kind() == Some(AttributeKind::Align);
    module.attributes(list).filter(move |attribute| !is_alignment(attribute))
}

fn push_attribute(
    module: &Module,
    release: Release,
    types: &Types,
    stream: &mut Stream,
    attribute: Attribute,
) {
    match attribute {
        Attribute::Keyword(kind, argument) => {
            // No stock release reads an attribute that has no code.
            let code = kind.code().unwrap_or_default();
            match (argument, number(module, release, kind, argument)) {
                (_, Some(number)) => stream.push_all([AttributeForm::Number.code(), code, number]),
                (Argument::Type(ty), _) => {
                    stream.push_all([AttributeForm::Type.code(), code, types.number(ty).into()]);
                }
                (Argument::Range(start, end), _) => {
                    let width = module.int_width(module[start].ty).unwrap_or_default();
                    stream.push_all([AttributeForm::Range.code(), code, width.into()]);
                    push_range(module, stream, [start.into(), end.into()], width);
                }
                (Argument::Ranges(bounds), _) => {
                    let (ranges, _) = module[bounds].as_chunks();
                    let count = ranges.len() as u64;
                    stream.push_all([AttributeForm::Ranges.code(), code, count, u64::BITS.into()]);
                    ranges.iter().for_each(|&range| push_range(module, stream, range, u64::BITS));
                }
                _ => stream.push_all([AttributeForm::Keyword.code(), code]),
            }
        }
        Attribute::String(key, value) => {
            let value = value.filter(|value| !value.is_empty());
            stream.push(if value.is_some() {
                AttributeForm::KeyAndValue
            } else {
                AttributeForm::Key
            });
            for text in [key].into_iter().chain(value) {
                stream.push_text(&module[text]);
                stream.push(0_u8);
            }
        }
        Attribute::Group(_) => unreachable!("groups are looked through"),
    }
}

/// The bounds of a range of integers with this width.
pub(super) fn push_range(module: &Module, stream: &mut Stream, bounds: [Value; 2], width: u32) {
    if width <= u64::BITS {
        stream.push_all(bounds.map(|bound| signed(module.signed_value(bound).unwrap_or_default())));
        return;
    }
    let [start, end] =
        bounds.map(|bound| wide(&module.big_value(bound).unwrap_or_default(), width.into()));
    stream.push(start.len() as u64 | (end.len() as u64) << 32);
    stream.push_all(start.into_iter().chain(end));
}

/// The argument as one number, if the release holds it so.
fn number(
    module: &Module,
    release: Release,
    kind: AttributeKind,
    argument: Argument,
) -> Option<u64> {
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    Some(match (kind, argument) {
        (_, Argument::Int(number)) => number,
        (AttributeKind::VscaleRange, Argument::Ints(least, most)) => {
            pair(least, most.unwrap_or(least))
        }
        (_, Argument::Ints(size, count)) => pair(size, count.unwrap_or(u32::MAX)),
        (_, Argument::FpClass(mask)) => mask.into(),
        (_, Argument::UnwindTable(UnwindTable::Sync)) => SYNC_TABLE,
        (AttributeKind::Uwtable, _) if UnwindTable::Sync.releases().contains(release) => {
            ASYNC_TABLE
        }
        (AttributeKind::DeadOnReturn, _) if Construct::DeadBytes.releases().contains(release) => {
            u64::MAX
        }
        (_, Argument::String(words)) => {
            let words = module[words].split(|&byte| byte == b',');
            let bit = |word| ALLOCATION_KINDS.iter().position(|kind| kind.as_bytes() == word);
            words.filter_map(bit).fold(0, |mask, bit| mask | 1 << bit)
        }
        (_, Argument::Memory(memory)) => memory_effects(release, memory),
        (_, Argument::Captures(captures)) => {
            let result = if captures.result.is_empty() { captures.other } else { captures.result };
            components(captures.other) << 4 | components(result)
        }
        (_, Argument::Denormals(denormals)) => {
            let modes = denormals.default.into_iter().chain(denormals.float);
            modes.rfold(0, |bits, mode| bits << 2 | mode.code())
        }
        _ => return None,
    })
}

/// Two bits for each location, and the version of that layout in the top byte.
fn memory_effects(release: Release, memory: Memory) -> u64 {
    let has_errno = MemoryLocation::Errnomem.releases().contains(release);
    let version = u64::from(has_errno)
        + u64::from(Encoding::SeparateTargetMemory.releases().contains(release));
    let other_position = other_memory_position(version);
    let other = memory.default.unwrap_or(MemoryAccess::None).code() << (2 * other_position);
    let locations = MemoryLocation::ALL.iter().filter(|it| it.releases().contains(release));
    let accesses = locations.map(|&it| memory.access(it).code() << (2 * it.position()));
    accesses.fold(version << MEMORY_VERSION_SHIFT | other, |bits, access| bits | access)
}

fn components(captured: Set<Capture>) -> u64 {
    captured.iter().filter_map(Capture::code).fold(0, |bits, part| bits | part)
}
