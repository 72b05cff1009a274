//! Moving things from one module to another, whose ids differ.
//!
//! [`Module::import_tables`] interns all that the other module has interned, and returns the
//! [`Translation`] from old ids to new. Whatever holds ids can then [`Translate`] itself, on any
//! thread. Merging parsed chunks, linking, and changing the pointer dialect are all built on this.

use super::{
    Argument, Attachment, Attribute, AttributeGroup, Attributes, Body, Bundle, Call, Comdat,
    Comments, Constant, ConstantKind, Directive, Expr, Function, Global, GlobalId, GlobalKind, Id,
    InRange, InlineAsm, Inst, Interned, Item, List, Listed, LocalName, Location, Metadata, Module,
    Name, NamedMetadata, Node, NodeId, Op, Scope, SummaryEntry, SummaryValue, Symbol, Type,
    TypeBody, TypeDefinition, TypeId, UseOrder, UseOrderTarget, Value,
};

/// What an import changes on the way.
pub(crate) trait ImportRules {
    /// The id of `ty`, whose parts and name are `into`'s already.
    fn intern_type(&mut self, into: &mut Module, ty: Type) -> TypeId {
        into.intern(ty)
    }

    /// The new number of an attribute group.
    fn group(&mut self, number: u32) -> u32 {
        number
    }
}

/// The rules that change nothing.
pub(crate) struct Verbatim;

impl ImportRules for Verbatim {}

/// For each id of the old module, by its index, the id in the new one.
#[derive(Default)]
pub(crate) struct Translation {
    /// Up to the caller, who decides which globals there will be.
    pub globals: Vec<GlobalId>,
    /// Up to the caller too.
    pub nodes: Vec<NodeId>,
    /// What to add to each location.
    pub location_shift: u32,
    symbols: Vec<Symbol>,
    numbers: Vec<List<u32>>,
    types: Vec<TypeId>,
    constants: Vec<Id<Constant>>,
    attributes: Vec<Attributes>,
    attribute_lists: Vec<List<Attributes>>,
    bundles: Vec<List<Bundle>>,
    calls: Vec<Id<Call>>,
    attachments: Vec<List<Attachment>>,
    metadata_lists: Vec<List<Metadata>>,
}

impl Translation {
    /// `value` with the ids of the new module.
    pub fn of<T: Translate>(&self, mut value: T) -> T {
        value.translate(self);
        value
    }
}

/// The rules that put one type in the place of another.
struct TypeRule<F>(F);

impl<F: FnMut(Type) -> Type> ImportRules for TypeRule<F> {
    fn intern_type(&mut self, into: &mut Module, ty: Type) -> TypeId {
        into.intern(self.0(ty))
    }
}

impl Module {
    /// Replaces each type, wherever it stands, by what `rule` makes of it. The rule sees a type's
    /// parts first. Only the ids of symbols, globals, nodes and locals stay as they are.
    pub(crate) fn map_types(&mut self, rule: impl FnMut(Type) -> Type) {
        let mut old = Module::new(self.pointers);
        std::mem::swap(&mut old.tables, &mut self.tables);
        self.tables.symbols = old.tables.symbols.clone();
        let mut ids = Translation {
            globals: self.globals.ids().collect(),
            nodes: self.node_ids().collect(),
            ..Translation::default()
        };
        self.import_symbols(&old, &mut ids, usize::MAX);
        self.import_after_symbols(&old, &mut ids, 0, &mut TypeRule(rule));
        self.globals_mut().translate(&ids);
        self.nodes_mut().translate(&ids);
        self.use_orders.translate(&ids);
        self.type_definitions.values_mut().for_each(|definition| definition.translate(&ids));
        self.attribute_groups.values_mut().for_each(|group| group.translate(&ids));
    }

    /// Completes `ids`, whose `globals` and `nodes` are set, by importing the tables of `from`.
    pub(crate) fn import_tables(
        &mut self,
        from: &Module,
        ids: &mut Translation,
        rules: &mut impl ImportRules,
    ) {
        self.import_symbols(from, ids, 0);
        self.import_after_symbols(from, ids, 0, rules);
    }

    /// The first step of an import, which needs no globals or nodes yet.
    /// The first `shared` symbols have the same ids in both modules.
    pub(crate) fn import_symbols(&mut self, from: &Module, ids: &mut Translation, shared: usize) {
        let import = |old: Symbol| {
            if old.index() < shared { old } else { self.symbol(&from[old]) }
        };
        ids.symbols = from.lists().map(import).collect();
    }

    /// The rest of an import. The first `shared` types have the same ids in both modules.
    pub(crate) fn import_after_symbols(
        &mut self,
        from: &Module,
        ids: &mut Translation,
        shared: usize,
        rules: &mut impl ImportRules,
    ) {
        // Each table refers only to its own earlier entries, and to the tables before it here.
        ids.numbers = from.lists().map(|old: List<u32>| self.list(&from[old])).collect();
        for old in from.interned::<Type>() {
            let new = if old.index() < shared {
                old
            } else {
                self.import_type(from, ids, from[old], rules)
            };
            ids.types.push(new);
        }
        for old in from.interned::<Constant>() {
            let constant = self.import_constant(from, ids, from[old]);
            ids.constants.push(self.intern(constant));
        }
        for old in from.lists::<Attribute>() {
            let new: Vec<_> =
                from[old].iter().map(|&old| self.import_attribute(from, ids, old, rules)).collect();
            ids.attributes.push(self.list(&new));
        }
        ids.attribute_lists = self.import_lists(from, ids);
        ids.bundles = self.import_lists(from, ids);
        ids.calls = self.import_interned(from, ids, |call| from[call]);
        ids.attachments = self.import_lists(from, ids);
        ids.metadata_lists = self.import_lists(from, ids);
        self.backslash = self.backslash.or(from.backslash);
    }

    fn import_interned<T: Interned + Translate>(
        &mut self,
        from: &Module,
        ids: &Translation,
        read: impl Fn(Id<T>) -> T,
    ) -> Vec<Id<T>> {
        from.interned().map(|old| self.intern(ids.of(read(old)))).collect()
    }

    fn import_lists<T: Listed + Translate>(
        &mut self,
        from: &Module,
        ids: &Translation,
    ) -> Vec<List<T>> {
        from.lists().map(|old| self.import_list(from, ids, old)).collect()
    }

    fn import_list<T: Listed + Translate>(
        &mut self,
        from: &Module,
        ids: &Translation,
        old: List<T>,
    ) -> List<T> {
        let elements: Vec<T> = from[old].iter().map(|&element| ids.of(element)).collect();
        self.list(&elements)
    }

    fn import_type(
        &mut self,
        from: &Module,
        ids: &Translation,
        mut ty: Type,
        rules: &mut impl ImportRules,
    ) -> TypeId {
        match &mut ty {
            Type::Special(_) | Type::Int(_) | Type::Float(_) => {}
            Type::Pointer { pointee, .. } => pointee.translate(ids),
            Type::Array { element, .. } | Type::Vector { element, .. } => element.translate(ids),
            Type::Struct { fields, .. } => *fields = self.import_list(from, ids, *fields),
            Type::Named(name) => name.translate(ids),
            Type::Function { result, params, .. } => {
                (*result, *params) = (ids.of(*result), self.import_list(from, ids, *params))
            }
            Type::Target { name, types, numbers } => {
                (*name, *types, *numbers) =
                    (ids.of(*name), self.import_list(from, ids, *types), ids.of(*numbers));
            }
        }
        rules.intern_type(self, ty)
    }

    fn import_constant(
        &mut self,
        from: &Module,
        ids: &Translation,
        Constant { ty, mut kind }: Constant,
    ) -> Constant {
        use ConstantKind as Kind;
        match &mut kind {
            Kind::Int(_) | Kind::Float { .. } | Kind::WideFloat(_) => {}
            Kind::Null | Kind::None | Kind::Undef | Kind::Poison | Kind::Zero => {}
            Kind::WideInt(wide) => wide.0.translate(ids),
            Kind::Bytes(bytes) => bytes.translate(ids),
            Kind::Aggregate(operands) | Kind::PtrAuth(operands) => {
                *operands = self.import_list(from, ids, *operands)
            }
            Kind::Splat(lane) => lane.translate(ids),
            Kind::BlockAddress { function, .. }
            | Kind::DsoLocalEquivalent(function)
            | Kind::NoCfi(function) => function.translate(ids),
            Kind::BlockName { function, block } => {
                (*function, *block) = (ids.of(*function), ids.of(*block))
            }
            Kind::Expr(Expr { op, flags: _, operands, in_range }) => {
                (*op, *operands) = (ids.of(*op), self.import_list(from, ids, *operands));
                if let Some(InRange::Offsets(start, end)) = in_range {
                    (*start, *end) = (ids.of(*start), ids.of(*end));
                }
            }
            Kind::InlineAsm(InlineAsm { text, constraints, .. }) => {
                (*text, *constraints) = (ids.of(*text), ids.of(*constraints))
            }
        }
        Constant { ty: ids.of(ty), kind }
    }

    fn import_attribute(
        &mut self,
        from: &Module,
        ids: &Translation,
        attribute: Attribute,
        rules: &mut impl ImportRules,
    ) -> Attribute {
        let (kind, argument) = match attribute {
            Attribute::Keyword(kind, argument) => (kind, argument),
            Attribute::String(key, value) => return Attribute::String(ids.of(key), ids.of(value)),
            Attribute::Group(number) => return Attribute::Group(rules.group(number)),
        };
        let argument = match argument {
            Argument::Type(ty) => Argument::Type(ids.of(ty)),
            Argument::String(text) => Argument::String(ids.of(text)),
            Argument::Range(start, end) => Argument::Range(ids.of(start), ids.of(end)),
            Argument::Ranges(bounds) => Argument::Ranges(self.import_list(from, ids, bounds)),
            Argument::None | Argument::Int(_) | Argument::Ints(..) | Argument::UnwindTable(_) => {
                argument
            }
            Argument::Memory(_) | Argument::FpClass(_) | Argument::Captures(_) => argument,
        };
        Attribute::Keyword(kind, argument)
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
    nodes: NodeId,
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
    Attachment { kind, node }
    AttributeGroup { attributes, location, comments }
    Bundle { tag; plain operands }
    Call { ty, result_attributes, argument_attributes, attributes, bundles;
        plain tail, convention, address_space, spells_type, forwards_varargs }
    Comdat { location, comments; plain kind }
    Directive { text, location, comments }
    Function { result_attributes, gc, prefix, prologue, personality, body; plain convention, spells_address_space, undeclared, needs_attribute_comment }
    Global { name, value_type, ty, kind, section, partition, comdat, attributes, attachments, location, comments;
        plain present, linkage, preemption, visibility, dll_storage, thread_local, unnamed_addr, align }
    Inst { op, ty, name, debug_location, attachments, location, comments; plain flags, operands }
    NamedMetadata { nodes, location, comments }
    SummaryEntry { value, location, comments; plain number }
    TypeDefinition { body, location, comments }
    UseOrder { target, indices, location, comments }
}

/// Only the listed variants hold ids.
macro_rules! translate_variants {
    ($($name:ident { $($variant:ident),* })*) => {$(
        impl Translate for $name {
            #[inline]
            fn translate(&mut self, ids: &Translation) {
                $(if let Self::$variant(inner) = self {
                    return inner.translate(ids);
                })*
            }
        }
    )*};
}

translate_variants! {
    Item { Node, Global, Gap, Type, Comdat, NamedMetadata }
    LocalName { Text }
    Metadata { Node, String, Value, WideInt, Flags }
    Name { Text }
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
    #[inline]
    fn translate(&mut self, ids: &Translation) {
        if let Some(access) = self.access_mut() {
            access.scope = ids.of(access.scope.name()).map_or(access.scope, Scope::named);
        }
        match self {
            Self::Call(call) | Self::Invoke(call) | Self::CallBr(call) => call.translate(ids),
            Self::ExtractValue(indices) | Self::InsertValue(indices) => indices.translate(ids),
            Self::Alloca { allocated: ty, .. } | Self::GetElementPtr(ty) => ty.translate(ids),
            _ => {}
        }
    }
}

impl Translate for Node {
    fn translate(&mut self, ids: &Translation) {
        self.operands.iter_mut().for_each(|operand| operand.value.translate(ids));
        (self.location, self.comments) = (ids.of(self.location), ids.of(self.comments));
    }
}

impl Translate for GlobalKind {
    fn translate(&mut self, ids: &Translation) {
        match self {
            Self::Variable(variable) => {
                variable.initializer.translate(ids);
                variable.code_model.translate(ids);
            }
            Self::Function(function) => function.translate(ids),
            Self::Alias(alias) | Self::IFunc(alias) => alias.target.translate(ids),
        }
    }
}

impl Translate for Body {
    fn translate(&mut self, ids: &Translation) {
        for param in &mut self.params.0 {
            (param.ty, param.attributes, param.name) =
                (ids.of(param.ty), ids.of(param.attributes), ids.of(param.name));
        }
        for block in &mut self.blocks.0 {
            (block.name, block.location, block.comments) =
                (ids.of(block.name), ids.of(block.location), ids.of(block.comments));
        }
        self.insts.0.translate(ids);
        self.pool.translate(ids);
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
