//! Attributes: each list is put through the [`RULES`] that hold for the target.

use super::back_ends::{
    denormals_as_keyword, denormals_as_strings, name_older_processor, respell_protection,
};
use super::target::When::{Always, Before, Leaving, Since};
use super::target::{Target, When};
use crate::edit::{AttributeSet, edit_attributes, renew_attribute_comments, rewrite_insts};
use crate::grammar::{
    AttributeKind as Kind, BackEnd, Capture, Change, Construct, Keyword, MemoryAccess,
    MemoryLocation, Promise, UnwindTable,
};
use crate::ir::{
    Argument, Attribute, Attributes, Call, Captures, GlobalId, HashMap, IdMap, Memory, Module,
    Param, Set, TypeId,
};
use crate::release::{OLD_ACCESSES, OLD_LOCATIONS, string_construct, type_construct};

type Rule = fn(&mut AttributeSet, &Target);

/// For the attributes of functions, and of calls as a whole.
const RULES: &[(When, Rule)] = &[
    (Since(Kind::Memory.releases()), merge_into_memory),
    (Before(Keyword::TargetMem.releases()), list_target_locations),
    (Always, drop_memory_locations),
    (Before(Kind::Memory.releases()), split_memory),
    (Leaving(Promise::EndlessCalls.releases()), drop_purity_unless_it_returns),
    (Since(Change::FramePointerOnly.releases()), merge_frame_pointer),
    (Always, weaken_frame_pointer),
    (Before(Change::FramePointer.releases()), split_frame_pointer),
    (Before(Change::InlineStackProbe.releases()), drop_inline_probe),
    (Always, respell_former_strings),
    (Before(Kind::DisableSanitizerInstrumentation.releases()), turn_sanitizers_off),
    (Before(Kind::DenormalFpenv.releases()), denormals_as_strings),
    (Since(Kind::DenormalFpenv.releases()), denormals_as_keyword),
    (Always, respell_uniform_work_groups),
    (Always, respell_protection),
    (Before(BackEnd::X86Levels.releases()), name_older_processor),
    (Before(UnwindTable::Sync.releases()), |set, _| drop_argument(set, Kind::Uwtable)),
    (Always, drop_hints),
];

/// For the attributes of parameters, arguments and results.
const VALUE_RULES: &[(When, Rule)] = &[
    (Since(Change::CapturesForNocapture.releases()), nocapture_as_captures),
    (Before(Change::CapturesForNocapture.releases()), captures_as_nocapture),
    (Always, drop_types),
    (Before(Construct::DeadBytes.releases()), drop_partly_dead),
    (Before(Kind::Elementtype.releases()), |set, _| set.remove(Kind::Elementtype)),
    (Before(Kind::Noext.releases()), |set, _| set.remove(Kind::Noext)),
    (Before(Construct::ParameterNofree.releases()), |set, _| set.remove(Kind::Nofree)),
    (Before(Change::ImmargRange.releases()), drop_immediate_range),
    (Always, drop_hints),
];

/// The rules for functions and those for values.
type Rules = [&'static [(When, Rule)]; 2];

/// What `llvm-as` itself does on reading.
const UPGRADES: Rules = [
    &[(Since(Kind::Memory.releases()), merge_into_memory)],
    &[(Since(Change::CapturesForNocapture.releases()), nocapture_as_captures)],
];

pub(super) fn respell(module: &mut Module, target: &mut Target) {
    respell_by(module, target, [RULES, VALUE_RULES]);
}

pub(super) fn upgrade(module: &mut Module, target: &mut Target) {
    respell_by(module, target, UPGRADES);
}

/// Whether [`upgrade`] may have work. The tables that it asks also hold what nothing uses.
pub(super) fn has_outdated(module: &Module, target: &Target) -> bool {
    let old_memory = OLD_ACCESSES.map(|it| it.0).into_iter().chain(OLD_LOCATIONS.map(|it| it.0));
    let is_old_memory = |it: Attribute| old_memory.clone().any(|kind| it.kind() == Some(kind));
    let mut of_functions = (module.functions().map(|function| module[function].attributes))
        .chain(module.interned::<Call>().map(|call| module[call].attributes))
        .chain(module.attribute_groups.values().map(|group| group.attributes));
    target.has(Kind::Memory)
        && of_functions.any(|list| module[list].iter().copied().any(is_old_memory))
        || target.has(Change::CapturesForNocapture)
            && module.lists().any(|list| module[list].contains(&Attribute::from(Kind::Nocapture)))
}

fn respell_by(module: &mut Module, target: &Target, rules: Rules) {
    let mut lists =
        Lists { target, rules, of_functions: HashMap::default(), of_values: HashMap::default() };
    let keywords = |module: &Module, function: GlobalId| {
        Vec::from_iter(
            module.attributes(module[function].attributes).filter(|it| it.kind().is_some()),
        )
    };
    let described = Vec::from_iter(module.functions().map(|it| (it, keywords(module, it))));
    for global in Vec::from_iter(module.globals()) {
        lists.global(module, global);
    }
    let mut calls = IdMap::default();
    for old in module.interned::<Call>() {
        let new = lists.call(module, module[old]);
        calls[old] = Some(module.intern(new)).filter(|&new| new != old);
    }
    rewrite_insts(
        module,
        |_, body, inst| body[inst].op.call().is_some_and(|call| calls[call].is_some()),
        |cursor, inst| {
            if let Some(call) = cursor.body[inst].op.call_mut() {
                *call = calls[*call].unwrap_or(*call);
            }
        },
    );
    let mut groups = std::mem::take(&mut module.attribute_groups);
    groups.retain(|_, group| {
        group.attributes = apply(module, target, rules[0], group.attributes);
        !group.attributes.is_empty()
    });
    module.attribute_groups = groups;
    let changed =
        described.into_iter().filter(|(function, old)| keywords(module, *function) != *old);
    renew_attribute_comments(module, &Vec::from_iter(changed.map(|(function, _)| function)));
}

/// What each list becomes.
struct Lists<'t> {
    target: &'t Target,
    rules: Rules,
    of_functions: HashMap<Attributes, Attributes>,
    of_values: HashMap<(Attributes, Option<TypeId>), Attributes>,
}

impl Lists<'_> {
    fn global(&mut self, module: &mut Module, global: GlobalId) {
        module[global].attributes = self.of_function(module, module[global].attributes);
        let Some(function) = module[global].function() else { return };
        let ty = module.signature(module[global].value_type()).map(|(result, ..)| result);
        let result = self.of_value(module, function.result_attributes, ty);
        if let Some(function) = module[global].function_mut() {
            function.result_attributes = result;
        }
        for param in module.body(global).params() {
            let Param { attributes: old, ty, .. } = module.body(global)[param];
            let new = self.of_value(module, old, Some(ty));
            if new != old {
                module.body_mut(global)[param].attributes = new;
            }
        }
    }

    fn call(&mut self, module: &mut Module, mut call: Call) -> Call {
        let mut arguments = module[call.argument_attributes].to_vec();
        for (index, list) in arguments.iter_mut().enumerate() {
            let ty =
                module.signature(call.ty).and_then(|(_, params, _)| params.get(index).copied());
            *list = self.of_value(module, *list, ty);
        }
        let result = module.signature(call.ty).map(|(result, ..)| result);
        call.argument_attributes = module.list(&arguments);
        call.result_attributes = self.of_value(module, call.result_attributes, result);
        call.attributes = self.of_function(module, call.attributes);
        call
    }

    /// Rules see all attributes together. A group alone stays, since it is respelled itself.
    fn of_function(&mut self, module: &mut Module, list: Attributes) -> Attributes {
        *self.of_functions.entry(list).or_insert_with(|| {
            let members = Vec::from_iter(module.attributes(list));
            let old = module.list(&members);
            let new = apply(module, self.target, self.rules[0], old);
            let is_group = matches!(module[list], [Attribute::Group(_)]);
            if new == old || is_group && !new.is_empty() { list } else { new }
        })
    }

    fn of_value(
        &mut self,
        module: &mut Module,
        list: Attributes,
        ty: Option<TypeId>,
    ) -> Attributes {
        *self.of_values.entry((list, ty)).or_insert_with(|| {
            let new = apply(module, self.target, self.rules[1], list);
            let Some(ty) = ty else { return new };
            let misplaced = misplaced_hints(module, self.target, ty);
            edit_attributes(module, new, |set| {
                set.retain(|it| it.kind().is_none_or(|kind| !misplaced.contains(&kind)));
            })
        })
    }
}

/// The hints that the target has, but not on a value of type `ty`.
fn misplaced_hints(module: &Module, target: &Target, ty: TypeId) -> Vec<Kind> {
    let is_pointer = |ty| module.address_space(ty).is_some();
    let can_align = is_pointer(ty)
        || target.lacks(Change::AlignmentNeedsPointer)
        || is_pointer(module.scalar_type(ty)) && target.has(Change::VectorAlignment);
    let can_classify = module.struct_fields(ty).is_none() || target.has(Change::StructFpClass);
    let hints = [(Kind::Align, can_align), (Kind::Nofpclass, can_classify)].into_iter();
    hints.filter(|&(_, fits)| !fits).map(|(kind, _)| kind).collect()
}

fn apply(
    module: &mut Module,
    target: &Target,
    rules: &[(When, Rule)],
    list: Attributes,
) -> Attributes {
    let rules = rules.iter().filter(|(when, _)| when.holds(target));
    edit_attributes(module, list, |set| rules.for_each(|(_, rule)| rule(set, target)))
}

fn drop_hints(set: &mut AttributeSet, target: &Target) {
    set.retain(|attribute| {
        !attribute.kind().is_some_and(|kind| kind.is_hint() && target.lacks(kind))
    });
}

fn drop_immediate_range(set: &mut AttributeSet, _: &Target) {
    if set.get(Kind::Immarg).is_some() {
        set.remove(Kind::Range);
    }
}

/// Without its size, the attribute would say that all of the memory is dead.
fn drop_partly_dead(set: &mut AttributeSet, _: &Target) {
    if matches!(set.get(Kind::DeadOnReturn), Some(Argument::Int(_))) {
        set.remove(Kind::DeadOnReturn);
    }
}

/// Leaves the type of `byval` and its like to the pointee, if the target does.
fn drop_types(set: &mut AttributeSet, target: &Target) {
    for &kind in Kind::ALL {
        if type_construct(kind, true).is_some_and(|it| target.lacks(it)) {
            drop_argument(set, kind);
        }
    }
}

fn drop_argument(set: &mut AttributeSet, kind: Kind) {
    if set.get(kind).is_some_and(|argument| argument != Argument::None) {
        set.insert(kind);
    }
}

/// Removes `kind`, and returns its argument.
fn take(set: &mut AttributeSet, kind: Kind) -> Option<Argument> {
    set.get(kind).inspect(|_| set.remove(kind))
}

fn take_string(set: &mut AttributeSet, key: &str) -> Option<Vec<u8>> {
    set.string(key).map(<[u8]>::to_vec).inspect(|_| set.remove_string(key))
}

fn nocapture_as_captures(set: &mut AttributeSet, _: &Target) {
    if take(set, Kind::Nocapture).is_some() {
        let captures = Captures { other: Set::EMPTY.with(Capture::None), result: Set::EMPTY };
        set.insert(Attribute::Keyword(Kind::Captures, Argument::Captures(captures)));
    }
}

fn captures_as_nocapture(set: &mut AttributeSet, _: &Target) {
    if let Some(Argument::Captures(Captures { other, result })) = take(set, Kind::Captures)
        && other.iter().chain(result.iter()).all(|part| part == Capture::None)
    {
        set.insert(Kind::Nocapture);
    }
}

fn either(first: MemoryAccess, second: MemoryAccess) -> MemoryAccess {
    match (first, second) {
        (MemoryAccess::None, other) | (other, MemoryAccess::None) => other,
        _ if first == second => first,
        _ => MemoryAccess::Readwrite,
    }
}

fn memory(
    default: MemoryAccess,
    listed: impl IntoIterator<Item = (MemoryLocation, MemoryAccess)>,
) -> Attribute {
    Attribute::Keyword(Kind::Memory, Argument::Memory(Memory::new(default, listed)))
}

fn merge_into_memory(set: &mut AttributeSet, _: &Target) {
    let accesses = OLD_ACCESSES.iter().filter(|(kind, _)| take(set, *kind).is_some());
    let access = accesses.map(|&(_, access)| access).reduce(|_, _| MemoryAccess::None);
    let locations =
        Vec::from_iter(OLD_LOCATIONS.iter().filter(|(kind, _)| take(set, *kind).is_some()));
    if set.get(Kind::Memory).is_some() {
        return;
    }
    match (access, locations.first()) {
        (None, None) => {}
        (Some(access), None) => set.insert(memory(access, [])),
        (_, Some((_, locations))) => {
            let access = access.unwrap_or(MemoryAccess::Readwrite);
            set.insert(memory(MemoryAccess::None, locations.iter().map(|&place| (place, access))));
        }
    }
}

fn list_target_locations(set: &mut AttributeSet, _: &Target) {
    if let Some(Argument::Memory(mut memory)) = set.get(Kind::Memory)
        && memory.joins_target_locations
    {
        memory.joins_target_locations = false;
        set.insert(Attribute::Keyword(Kind::Memory, Argument::Memory(memory)));
    }
}

/// A location that the target lacks rejoins the one that it was split from.
fn drop_memory_locations(set: &mut AttributeSet, target: &Target) {
    use MemoryLocation::{Argmem, Errnomem, Inaccessiblemem};
    let Some(Argument::Memory(old)) = set.get(Kind::Memory) else { return };
    let is_kept =
        |&place: &MemoryLocation| target.has(place) || matches!(place, Argmem | Inaccessiblemem);
    let (kept, gone): (Vec<_>, Vec<_>) = MemoryLocation::ALL.iter().copied().partition(is_kept);
    if gone.iter().all(|&place| old.listed(place).is_none()) {
        return;
    }
    let (mut default, mut hidden) =
        (old.default.unwrap_or(MemoryAccess::None), old.access(Inaccessiblemem));
    for (place, access) in gone.into_iter().filter_map(|place| Some((place, old.listed(place)?))) {
        let joined = if place == Errnomem { &mut default } else { &mut hidden };
        *joined = either(*joined, access);
    }
    let access = |place| (place, if place == Inaccessiblemem { hidden } else { old.access(place) });
    set.insert(memory(default, kept.into_iter().map(access)));
}

fn split_memory(set: &mut AttributeSet, _: &Target) {
    let Some(Argument::Memory(memory)) = take(set, Kind::Memory) else { return };
    let default = memory.default.unwrap_or(MemoryAccess::None);
    let mut touched = vec![MemoryLocation::Argmem, MemoryLocation::Inaccessiblemem];
    touched.retain(|&place| memory.access(place) != MemoryAccess::None);
    let all = touched.iter().map(|&place| memory.access(place)).fold(default, either);
    let access = OLD_ACCESSES.iter().find(|&&(_, access)| access == all).map(|&(kind, _)| kind);
    let only = OLD_LOCATIONS.iter().find(|(_, places)| *places == touched).map(|&(kind, _)| kind);
    if let Some(kind) = access {
        set.insert(kind);
    }
    if let Some(kind) = only
        && default == MemoryAccess::None
    {
        set.insert(kind);
    }
}

/// These let the target delete a call whose result is not used, though it may never return.
/// A callee that touches only its arguments makes its caller look pure, if those are local.
fn drop_purity_unless_it_returns(set: &mut AttributeSet, _: &Target) {
    let returns = [Kind::Willreturn, Kind::Mustprogress, Kind::Speculatable];
    if returns.into_iter().all(|kind| set.get(kind).is_none()) {
        set.remove(Kind::Readnone);
        set.remove(Kind::Readonly);
        set.remove(Kind::Argmemonly);
    }
}

/// An older sanitizer leaves alone the functions that do not ask for it.
fn turn_sanitizers_off(set: &mut AttributeSet, _: &Target) {
    if take(set, Kind::DisableSanitizerInstrumentation).is_some() {
        set.retain(|it| it.kind().is_none_or(|kind| !kind.name().starts_with("sanitize_")));
    }
}

const FRAME_POINTER: &str = "frame-pointer";
const KEEP_ALL_FRAMES: &str = "no-frame-pointer-elim";
const KEEP_NON_LEAF_FRAMES: &str = "no-frame-pointer-elim-non-leaf";

fn merge_frame_pointer(set: &mut AttributeSet, _: &Target) {
    let kept = match (take_string(set, KEEP_ALL_FRAMES), take_string(set, KEEP_NON_LEAF_FRAMES)) {
        (Some(all), _) if all == b"true" => "all",
        (_, Some(_)) => "non-leaf",
        (Some(_), None) => "none",
        (None, None) => return,
    };
    set.insert_string(FRAME_POINTER, kept);
}

/// Keeping a frame pointer also reserves its register.
fn weaken_frame_pointer(set: &mut AttributeSet, target: &Target) {
    let Some(kept) = set.string(FRAME_POINTER) else { return };
    if string_construct(FRAME_POINTER.as_bytes(), kept).is_some_and(|it| target.lacks(it)) {
        let stronger = if kept == b"reserved" { "all" } else { "non-leaf" };
        set.insert_string(FRAME_POINTER, stronger);
    }
}

fn split_frame_pointer(set: &mut AttributeSet, _: &Target) {
    let Some(kept) = take_string(set, FRAME_POINTER) else { return };
    set.insert_string(KEEP_ALL_FRAMES, (kept == b"all").to_string());
    if kept == b"non-leaf" {
        set.insert_key(KEEP_NON_LEAF_FRAMES);
    }
}

/// An older release would call a function named `inline-asm`.
fn drop_inline_probe(set: &mut AttributeSet, _: &Target) {
    if set.string("probe-stack") == Some(b"inline-asm") {
        set.remove_string("probe-stack");
    }
}

/// The string attribute that became `presplitcoroutine`.
pub(super) const PRESPLIT: &str = "coroutine.presplit";

const VALID_NULL: &str = "null-pointer-is-valid";

/// The keywords that were string attributes at first, each with its key and value.
const FORMER_STRINGS: [(Kind, &str, Option<&str>); 3] = [
    (Kind::NullPointerIsValid, VALID_NULL, Some("true")),
    (Kind::Presplitcoroutine, PRESPLIT, Some("0")),
    (Kind::Nooutline, Kind::Nooutline.name(), None),
];

fn respell_former_strings(set: &mut AttributeSet, target: &Target) {
    for (kind, key, value) in FORMER_STRINGS {
        if target.has(kind) {
            // Only a Boolean can be turned off by its value.
            if take_string(set, key).is_some_and(|found| value != Some("true") || found == b"true")
            {
                set.insert(kind);
            }
        } else if take(set, kind).is_some() {
            match value {
                Some(value) => set.insert_string(key, value),
                None => set.insert_key(key),
            }
        }
    }
}

fn respell_uniform_work_groups(set: &mut AttributeSet, target: &Target) {
    const KEY: &str = "uniform-work-group-size";
    match (set.string(KEY), target.has(BackEnd::BareUniformWorkGroups)) {
        (Some(b""), false) => set.insert_string(KEY, "true"),
        (Some(b"true"), true) => set.insert_key(KEY),
        (Some(b"false"), true) => set.remove_string(KEY),
        _ => {}
    }
}

pub(super) fn refuse_valid_null(module: &mut Module, target: &mut Target) {
    for (function, _) in module.definitions() {
        let attributes = module[function].attributes;
        if module.has_attribute(attributes, Kind::NullPointerIsValid)
            || module.string_attribute(attributes, VALID_NULL) == Some(b"true")
        {
            let span = module.global_span(function);
            target.refuse(span, "`null_pointer_is_valid`", Change::ValidNullPointer);
        }
    }
}
