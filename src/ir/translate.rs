//! Giving whatever holds ids those of another module.

use std::sync::Arc;

use super::{
    Alias, AssemblyBlock, Attachment, AttributeGroup, Attributes, Block, Body, Bundle, Call,
    Comdat, Comments, Constant, Directive, Function, Global, GlobalId, GlobalKind, Id, Inst, Item,
    List, LocalName, Location, Metadata, Name, NamedMetadata, Node, NodeId, Op, Operand, Param,
    Scope, SummaryEntry, SummaryValue, Superseded, SupersededLine, Symbol, TypeBody,
    TypeDefinition, TypeId, UseOrder, UseOrderTarget, Value, Variable,
};

/// For each id of the old module, by its index, the id in the new one.
#[derive(Clone, Default)]
pub(crate) struct Translation {
    /// Up to the caller, who decides which globals there will be.
    pub globals: Vec<GlobalId>,
    /// Up to the caller too. It starts at the index `first_own_node`.
    pub nodes: Vec<NodeId>,
    pub first_own_node: usize,
    /// For the nodes before that, whose ids several modules have in common.
    pub common_nodes: Arc<[NodeId]>,
    /// What to add to each location.
    pub location_shift: u32,
    pub(super) symbols: Vec<Symbol>,
    pub(super) numbers: Vec<List<u32>>,
    pub(super) types: Vec<TypeId>,
    pub(super) constants: Vec<Id<Constant>>,
    pub(super) attributes: Vec<Attributes>,
    pub(super) attribute_lists: Vec<List<Attributes>>,
    pub(super) bundles: Vec<List<Bundle>>,
    pub(super) calls: Vec<Id<Call>>,
    pub(super) attachments: Vec<List<Attachment>>,
    pub(super) metadata_lists: Vec<List<Metadata>>,
}

impl Translation {
    /// `value` with the ids of the new module.
    pub fn of<T: Translate>(&self, mut value: T) -> T {
        value.translate(self);
        value
    }
}

/// Something that holds ids of a module.
pub(crate) trait Translate {
    fn translate(&mut self, ids: &Translation);
}

macro_rules! translate_ids {
    ($($table:ident: $id:ty,)*) => {$(
        impl Translate for $id {
            #[inline]
            fn translate(&mut self, ids: &Translation) {
                *self = ids.$table[self.index()];
            }
        }
    )*};
}

translate_ids! {
    globals: GlobalId,
    symbols: Symbol,
    numbers: List<u32>,
    types: TypeId,
    constants: Id<Constant>,
    attributes: Attributes,
    attribute_lists: List<Attributes>,
    bundles: List<Bundle>,
    calls: Id<Call>,
    attachments: List<Attachment>,
    metadata_lists: List<Metadata>,
}

impl Translate for NodeId {
    #[inline]
    fn translate(&mut self, ids: &Translation) {
        *self = match self.index().checked_sub(ids.first_own_node) {
            Some(own) => ids.nodes[own],
            None => ids.common_nodes[self.index()],
        };
    }
}

/// Every field must be listed, as holding ids or as `plain`, so that a new one cannot be forgotten.
macro_rules! translate_fields {
    ($($name:ident { $($field:ident),* $(; plain $($plain:ident),*)? })*) => {$(
        impl Translate for $name {
            #[inline]
            fn translate(&mut self, ids: &Translation) {
                let Self { $($field,)* $($($plain: _,)*)? } = self;
                $($field.translate(ids);)*
            }
        }
    )*};
}

translate_fields! {
    Alias { target; plain spells_value_type, spells_target_type }
    Attachment { kind, node }
    AttributeGroup { attributes, location, comments }
    Block { name, location, comments; plain insts }
    Bundle { tag; plain operands }
    Call { ty, result_attributes, argument_attributes, attributes, bundles, argument_comments;
        plain tail, convention, address_space, spells_type, forwards_varargs }
    Comdat { location, comments; plain kind }
    AssemblyBlock { target_features, target_cpu; plain continues }
    Directive { text, block, location, comments }
    Function { result_attributes, gc, prefix, prologue, personality, body; plain convention, preferred_align, spells_address_space, undeclared, needs_attribute_comment }
    Global { name, value_type, ty, kind, section, partition, comdat, attributes, attachments, location, comments;
        plain present, linkage, preemption, visibility, dll_storage, thread_local, unnamed_addr, align }
    Inst { op, ty, name, debug_location, attachments, location, comments; plain flags, operands }
    NamedMetadata { nodes, location, comments }
    Node { operands, location, comments; plain kind, distinct, number }
    Operand { value; plain field }
    Param { ty, attributes, name }
    SummaryEntry { value, location, comments; plain number }
    Superseded { line; plain by, is_commented_out }
    TypeDefinition { body, location, comments }
    UseOrder { target, indices, location, comments }
    Variable { initializer, code_model; plain constant, externally_initialized, sanitizers }
}

/// Only the listed variants hold ids.
macro_rules! translate_variants {
    ($($name:ident { $($variant:ident),* })*) => {$(
        impl Translate for $name {
            #[inline(always)]
            fn translate(&mut self, ids: &Translation) {
                $(if let Self::$variant(inner) = self {
                    return inner.translate(ids);
                })*
            }
        }
    )*};
}

translate_variants! {
    GlobalKind { Variable, Function, Alias, IFunc }
    Item { Node, Global, Gap, Type, Comdat, NamedMetadata }
    LocalName { Text }
    Metadata { Node, String, Value, WideInt, Flags }
    Name { Text }
    SupersededLine { Header, Group }
    TypeBody { Struct, Alias }
    UseOrderTarget { Value, BlockOf }
    Value { Constant, Global }
}

impl<T: Translate> Translate for Option<T> {
    #[inline]
    fn translate(&mut self, ids: &Translation) {
        self.as_mut_slice().translate(ids);
    }
}

impl<T: Translate> Translate for [T] {
    #[inline]
    fn translate(&mut self, ids: &Translation) {
        self.iter_mut().for_each(|element| element.translate(ids));
    }
}

impl Translate for Comments {
    fn translate(&mut self, ids: &Translation) {
        self.0.translate(ids);
    }
}

impl Translate for super::WideInt {
    fn translate(&mut self, ids: &Translation) {
        self.0.translate(ids);
    }
}

impl Translate for Location {
    fn translate(&mut self, ids: &Translation) {
        self.0 = self.0.saturating_add(ids.location_shift);
    }
}

impl Translate for Op {
    #[inline(always)]
    fn translate(&mut self, ids: &Translation) {
        match self {
            Self::Call(call) | Self::Invoke(call) | Self::CallBr(call) => call.translate(ids),
            Self::ExtractValue(indices) | Self::InsertValue(indices) => indices.translate(ids),
            Self::Alloca { allocated: ty, .. } | Self::GetElementPtr(ty) => ty.translate(ids),
            _ => {
                if let Some(access) = self.access_mut()
                    && let Some(name) = access.scope.name()
                {
                    access.scope = Scope::named(ids.of(name));
                }
            }
        }
    }
}

impl Translate for Body {
    fn translate(&mut self, ids: &Translation) {
        self.params.0.translate(ids);
        self.blocks.0.translate(ids);
        self.assert_not_lent();
        self.insts.0.translate(ids);
        self.pool.all_mut().translate(ids);
        self.metadata_mut().for_each(|metadata| metadata.translate(ids));
        self.use_orders.translate(ids);
        self.closing_comments.translate(ids);
    }
}

impl Translate for SummaryValue {
    fn translate(&mut self, ids: &Translation) {
        match self {
            Self::Field(name, value) => {
                name.translate(ids);
                value.translate(ids);
            }
            Self::List(values) | Self::Range(values) => values.translate(ids),
            Self::Word(text) | Self::String(text) => text.translate(ids),
            Self::Entry(word, _) => word.translate(ids),
            Self::Int(_) => {}
        }
    }
}
