//! Reading lists of attributes, through the groups that they name.

use crate::grammar::AttributeKind;
use crate::ir::{Align, Argument, Attribute, Attributes, Module, TypeId};

impl Module {
    /// The attributes that `list` spells out, and then the members of its groups. Of two with one
    /// keyword or key, the last holds.
    pub fn attributes(&self, list: Attributes) -> impl Iterator<Item = Attribute> {
        let spelled = self[list].iter().filter(|it| !matches!(it, Attribute::Group(_)));
        let groups = self.groups_in(list).filter_map(|number| self.attribute_groups.get(&number));
        spelled.chain(groups.flat_map(|group| &self[group.attributes])).copied()
    }

    /// The numbers of the groups that `list` names.
    pub(crate) fn groups_in(&self, list: Attributes) -> impl Iterator<Item = u32> {
        self[list].iter().filter_map(|attribute| match attribute {
            Attribute::Group(number) => Some(*number),
            _ => None,
        })
    }

    /// Sorts attributes as LLVM prints them. Two with one keyword or key have one rank.
    pub(crate) fn attribute_rank(&self, attribute: Attribute) -> (usize, &[u8]) {
        match attribute {
            Attribute::Keyword(kind, _) => (kind as usize, &[]),
            Attribute::String(key, _) => (usize::MAX, &self[key]),
            Attribute::Group(_) => (usize::MAX, &[]),
        }
    }

    /// The argument of the attribute `kind`, if `list` has it.
    pub fn attribute(&self, list: Attributes, kind: AttributeKind) -> Option<Argument> {
        self.attributes(list).filter_map(|attribute| attribute.argument_of(kind)).last()
    }

    /// Whether `list` has the attribute `kind`.
    pub fn has_attribute(&self, list: Attributes, kind: AttributeKind) -> bool {
        self.attribute(list, kind).is_some()
    }

    /// The value of the string attribute `key`, if `list` has it; empty for a key alone.
    pub fn string_attribute(&self, list: Attributes, key: &str) -> Option<&[u8]> {
        // Most keys that are asked for stand nowhere in the module.
        self.find_symbol(key)?;
        self.attributes(list).filter_map(|attribute| self.string_of(attribute, key)).last()
    }

    /// The value of `attribute`, if it is a string attribute with this key.
    pub(crate) fn string_of(&self, attribute: Attribute, key: &str) -> Option<&[u8]> {
        match attribute {
            Attribute::String(found, value) if self[found] == *key.as_bytes() => {
                Some(&self[value.unwrap_or_default()])
            }
            _ => None,
        }
    }

    /// The type in `elementtype(T)`, if `list` has that.
    pub(crate) fn element_type_in(&self, list: Attributes) -> Option<TypeId> {
        match self.attribute(list, AttributeKind::Elementtype)? {
            Argument::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The alignment that `align` states, if `list` has it.
    pub(crate) fn alignment_in(&self, list: Attributes) -> Option<Align> {
        match self.attribute(list, AttributeKind::Align)? {
            Argument::Int(bytes) => Align::new(bytes),
            _ => None,
        }
    }

    /// The type that an attribute such as `byval` gives to what a `pointer` points to. Old releases
    /// leave the argument out, and mean the pointee.
    pub(crate) fn attribute_type(
        &self,
        list: Attributes,
        kind: AttributeKind,
        pointer: TypeId,
    ) -> Option<TypeId> {
        match self.attribute(list, kind)? {
            Argument::Type(ty) => Some(ty),
            _ => self.pointee(pointer),
        }
    }
}
