//! Changing the attributes of functions, which mostly stand in shared groups.

use crate::analysis::Mentions;
use crate::grammar::AttributeKind;
use crate::ir::{
    Argument, Attribute, AttributeGroup, Attributes, Call, GlobalId, HashMap, HashSet, Module,
};

/// Lets `change` edit the attributes of each of `functions`, groups and all.
///
/// A changed set goes to a group: one that holds it already, the function's old one if nothing
/// needs that any more, or a new one. Groups that this leaves unused go. Attributes that were
/// written without any group stay that way.
pub fn change_function_attributes(
    module: &mut Module,
    functions: impl IntoIterator<Item = GlobalId>,
    mut change: impl FnMut(GlobalId, &mut AttributeSet),
) {
    let mut regrouped = Vec::new();
    let mut misdescribed = Vec::new();
    for function in functions {
        let written = module[function].attributes;
        let old: Vec<_> = module.attributes(written).collect();
        let mut set = AttributeSet { attributes: old.clone(), module };
        change(function, &mut set);
        let new = set.attributes;
        if new == old {
            continue;
        }
        let is_keyword = |attribute: &&Attribute| attribute.kind().is_some();
        if !new.iter().filter(is_keyword).eq(old.iter().filter(is_keyword)) {
            misdescribed.push(function);
        }
        module[function].attributes = module.list(&new);
        if written.is_empty() || module.groups_in(written).next().is_some() {
            regrouped.push((function, written));
        }
    }
    if !regrouped.is_empty() {
        regroup(module, &regrouped);
    }
    renew_attribute_comments(module, &misdescribed);
}

/// Has the printer write the `; Function Attrs:` comments of these functions anew, if the module
/// has such comments at all.
pub(crate) fn renew_attribute_comments(module: &mut Module, functions: &[GlobalId]) {
    for &function in functions {
        if let Some(function) = module[function].function_mut() {
            function.needs_attribute_comment = true;
        }
    }
}

/// The list that `change` makes of `list`. The groups in it are not looked into.
pub fn edit_attributes(
    module: &mut Module,
    list: Attributes,
    change: impl FnOnce(&mut AttributeSet),
) -> Attributes {
    let mut set = AttributeSet { attributes: module[list].to_vec(), module };
    change(&mut set);
    set.module.list(&set.attributes)
}

/// The attributes of one function, with its groups spelled out.
pub struct AttributeSet<'m> {
    module: &'m mut Module,
    attributes: Vec<Attribute>,
}

impl AttributeSet<'_> {
    /// Adds `attribute`, in place of any with its keyword or key, or else where LLVM would print it.
    pub fn insert(&mut self, attribute: impl Into<Attribute>) {
        let attribute = attribute.into();
        let rank = |attribute| self.module.attribute_rank(attribute);
        let new = rank(attribute);
        let held = || self.attributes.iter().map(|&held| rank(held));
        let place = held()
            .position(|held| held == new)
            .unwrap_or_else(|| held().take_while(|&held| held < new).count());
        self.attributes.retain(|&held| rank(held) != new);
        self.attributes.insert(place, attribute);
    }

    /// Adds `"key"="value"`, in place of any other value for that key.
    pub fn insert_string(&mut self, key: &str, value: impl AsRef<[u8]>) {
        let attribute = Attribute::String(self.module.symbol(key), Some(self.module.symbol(value)));
        self.insert(attribute);
    }

    /// Adds `"key"` alone.
    pub(crate) fn insert_key(&mut self, key: &str) {
        let attribute = Attribute::String(self.module.symbol(key), None);
        self.insert(attribute);
    }

    /// The argument of the attribute with this keyword, if there is one.
    pub fn get(&self, kind: AttributeKind) -> Option<Argument> {
        self.attributes.iter().rev().find_map(|attribute| attribute.argument_of(kind))
    }

    /// The value of the string attribute with this key, if there is one; empty for a key alone.
    pub fn string(&self, key: &str) -> Option<&[u8]> {
        self.attributes.iter().rev().find_map(|&attribute| self.module.string_of(attribute, key))
    }

    /// Whether there is a string attribute with this key.
    pub fn has_string(&self, key: &str) -> bool {
        self.string(key).is_some()
    }

    /// Removes the attribute with this keyword.
    pub fn remove(&mut self, kind: AttributeKind) {
        self.retain(|attribute| attribute.kind() != Some(kind));
    }

    /// Removes the string attribute with this key.
    pub fn remove_string(&mut self, key: &str) {
        self.attributes.retain(|&attribute| self.module.string_of(attribute, key).is_none());
    }

    /// Removes the attributes for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Attribute) -> bool) {
        self.attributes.retain(|&attribute| keep(attribute));
    }
}

/// Moves the attributes of each function, which are in line for now, to a group.
/// Each comes with the list that it had before.
fn regroup(module: &mut Module, functions: &[(GlobalId, Attributes)]) {
    let old_groups = functions.iter().flat_map(|&(_, old)| module.groups_in(old)).collect();
    let used = used_groups(module, &old_groups);
    let mut vacant: HashSet<_> = old_groups.difference(&used).copied().collect();
    let mut numbers: HashMap<_, _> = (module.attribute_groups.iter().rev())
        .filter(|(number, _)| !vacant.contains(number))
        .map(|(&number, group)| (group.attributes, number))
        .collect();
    let mut fresh = 0;
    for &(function, old) in functions {
        let members = module[function].attributes;
        if members.is_empty() {
            continue;
        }
        let number = *numbers.entry(members).or_insert_with(|| {
            module.groups_in(old).find(|number| vacant.remove(number)).unwrap_or_else(|| {
                while used.contains(&fresh)
                    || vacant.contains(&fresh)
                    || module.attribute_groups.contains_key(&fresh)
                {
                    fresh += 1;
                }
                fresh
            })
        });
        module.attribute_groups.get_or_insert(number, AttributeGroup::new(members)).attributes =
            members;
        module[function].attributes = module.list(&[Attribute::Group(number)]);
    }
    module.attribute_groups.retain(|number, _| !vacant.contains(number));
}

/// The groups that a global or a call names. It is exact for those `in_doubt` and those without a
/// definition, and may hold others that only a removed call named.
fn used_groups(module: &Module, in_doubt: &HashSet<u32>) -> HashSet<u32> {
    let of_globals =
        module.globals().flat_map(|global| module.groups_in(module[global].attributes));
    let mut used: HashSet<_> = of_globals.collect();
    let of_calls: HashSet<_> = module
        .interned::<Call>()
        .flat_map(|call| module.groups_in(module[call].attributes))
        .collect();
    let must_be_exact =
        |number| in_doubt.contains(number) || !module.attribute_groups.contains_key(number);
    let needs_walk = of_calls.difference(&used).any(must_be_exact);
    // The calls in a body that a cursor holds cannot be seen, so any of them may be in use.
    if needs_walk && !module.definitions().any(|(_, body)| body.is_lent()) {
        return Mentions::new(module, std::iter::empty()).groups;
    }
    used.extend(of_calls);
    used
}

/// Gives the new declaration `to` the attributes of `from` and of its parameters.
pub(super) fn copy_attributes(module: &mut Module, from: GlobalId, to: GlobalId) {
    let Some(old) = module[from].function().map(|function| function.body()) else { return };
    let lists: Vec<_> = old.params().map(|param| old[param].attributes).collect();
    let new = module.body_mut(to);
    for (param, list) in new.params().zip(lists) {
        new[param].attributes = list;
    }
    module[to].attributes = module[from].attributes;
    renew_attribute_comments(module, &[to]);
}
