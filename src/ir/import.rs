//! Moving things from one module to another, whose ids differ.
//!
//! [`Module::import_tables`] interns all that the other module has interned, and returns the
//! [`Translation`] from old ids to new. Whatever holds ids can then [`Translate`] itself, on any
//! thread. Merging what was read in parallel, linking, and changing the pointer dialect are all built
//! on this.

use super::{
    Argument, Attribute, Call, Constant, ConstantKind, Expr, Global, InRange, InlineAsm, List,
    Listed, Module, Symbol, Translate, Translation, Type, TypeId, Value,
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
        let workload = self.workload();
        workload.map(&mut self.globals.0, |global| global.translate(&ids));
        workload.map(&mut self.nodes.0, |node| node.translate(&ids));
        self.use_orders.translate(&ids);
        self.type_definitions.values_mut().for_each(|definition| definition.translate(&ids));
        self.attribute_groups.values_mut().for_each(|group| group.translate(&ids));
        self.presentation.superseded.translate(&ids);
    }

    /// A module with copies of the interned tables and of the named types, and nothing else, so that
    /// another thread can add to them.
    pub(crate) fn fork(&self) -> Module {
        let mut fork = Module::new(self.pointers);
        fork.tables = self.tables.clone();
        fork.type_definitions = self.type_definitions.clone();
        fork
    }

    /// The translation of the ids so far, which the module has in common with a fork.
    pub(crate) fn identity(&self) -> Translation {
        let mut ids = Translation {
            globals: self.globals.ids().collect(),
            nodes: self.node_ids().collect(),
            symbols: self.lists().collect(),
            ..Translation::default()
        };
        self.keep_ids_after_symbols(&mut ids);
        ids
    }

    /// Spares the forks from now on a copy of the symbols so far, which are most of the tables.
    pub(crate) fn share_symbols(&mut self) {
        self.tables.symbols.share();
    }

    /// Makes the symbols one table again, once the forks have gone.
    pub(crate) fn unshare_symbols(&mut self) {
        self.tables.symbols.unshare();
    }

    /// Takes out all globals, by the index of their id, so that they can be edited while the tables
    /// grow. No global may be looked up until [`return_globals`](Self::return_globals).
    pub(crate) fn lend_globals(&mut self) -> Vec<Global> {
        std::mem::take(&mut self.globals.0)
    }

    pub(crate) fn return_globals(&mut self, globals: Vec<Global>) {
        self.globals.0 = globals;
    }

    /// Completes `ids`, whose `globals` and `nodes` are set, by importing the entries of the tables
    /// of `from` that it does not cover yet.
    pub(crate) fn import_tables(
        &mut self,
        from: &Module,
        ids: &mut Translation,
        rules: &mut impl ImportRules,
    ) {
        self.import_symbols(from, ids, 0);
        self.import_after_symbols(from, ids, 0, rules);
    }

    /// As [`import_symbols`](Self::import_symbols) into a new module, but by taking the table.
    pub(crate) fn adopt_symbols(&mut self, from: &mut Module, ids: &mut Translation) {
        std::mem::swap(&mut self.tables.symbols, &mut from.tables.symbols);
        ids.symbols = self.lists().collect();
    }

    /// The same for [`import_after_symbols`](Self::import_after_symbols). Only globals and nodes
    /// change their ids, and no two of them may become one.
    pub(crate) fn adopt_after_symbols(&mut self, from: Module, ids: &mut Translation) {
        let symbols = std::mem::take(&mut self.tables.symbols);
        self.tables = from.tables;
        self.presentation.backslash = from.presentation.backslash;
        self.presentation.float_literals = from.presentation.float_literals;
        self.tables.symbols = symbols;
        self.keep_ids_after_symbols(ids);
        self.tables.value_lists.map(|value| ids.of(value));
        self.tables.attachments.map(|attachment| ids.of(attachment));
        self.tables.constants.map(|constant| translate_constant(constant, ids, |list| list));
    }

    /// Makes `ids` leave the entries of all tables but the symbols as they are.
    fn keep_ids_after_symbols(&self, ids: &mut Translation) {
        ids.numbers = self.lists().collect();
        ids.types = self.interned().collect();
        ids.constants = self.interned().collect();
        ids.calls = self.interned().collect();
        ids.attributes = self.lists().collect();
        ids.attribute_lists = self.lists().collect();
        ids.bundles = self.lists().collect();
        ids.attachments = self.lists().collect();
        ids.metadata_lists = self.lists().collect();
    }

    /// The first step of an import, which needs no globals or nodes yet.
    /// The first `shared` symbols have the same ids in both modules.
    pub(crate) fn import_symbols(&mut self, from: &Module, ids: &mut Translation, shared: usize) {
        let import = |old: Symbol| {
            if old.index() < shared { old } else { self.symbol(&from[old]) }
        };
        ids.symbols.extend(from.lists().skip(ids.symbols.len()).map(import));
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
        let numbers = from.lists::<u32>().skip(ids.numbers.len());
        ids.numbers.extend(numbers.map(|old| self.list(&from[old])));
        for old in from.interned::<Type>().skip(ids.types.len()) {
            let new = if old.index() < shared {
                old
            } else {
                self.import_type(from, ids, from[old], rules)
            };
            ids.types.push(new);
        }
        for old in from.interned::<Constant>().skip(ids.constants.len()) {
            let constant =
                translate_constant(from[old], ids, |list| self.import_list(from, ids, list));
            ids.constants.push(self.intern(constant));
        }
        for old in from.lists::<Attribute>().skip(ids.attributes.len()) {
            let new: Vec<_> =
                from[old].iter().map(|&old| self.import_attribute(from, ids, old, rules)).collect();
            ids.attributes.push(self.list(&new));
        }
        self.import_lists(from, ids, |ids| &mut ids.attribute_lists);
        self.import_lists(from, ids, |ids| &mut ids.bundles);
        for old in from.interned::<Call>().skip(ids.calls.len()) {
            ids.calls.push(self.intern(ids.of(from[old])));
        }
        self.import_lists(from, ids, |ids| &mut ids.attachments);
        self.import_lists(from, ids, |ids| &mut ids.metadata_lists);
        self.presentation.backslash = self.presentation.backslash.or(from.presentation.backslash);
        self.presentation.float_literals |= from.presentation.float_literals;
    }

    /// Imports the lists whose new ids belong in `table`.
    fn import_lists<T: Listed + Translate>(
        &mut self,
        from: &Module,
        ids: &mut Translation,
        table: fn(&mut Translation) -> &mut Vec<List<T>>,
    ) {
        for old in from.lists().skip(table(ids).len()) {
            let new = self.import_list(from, ids, old);
            table(ids).push(new);
        }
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
            Type::Special(_) | Type::Int(_) | Type::Byte(_) | Type::Float(_) => {}
            Type::Pointer { pointee, .. } => pointee.translate(ids),
            Type::Array { element, .. } | Type::Vector { element, .. } => element.translate(ids),
            Type::Struct { fields, .. } => *fields = self.import_list(from, ids, *fields),
            Type::Named(name) => name.translate(ids),
            Type::Function { result, params, .. } => {
                *result = ids.of(*result);
                *params = self.import_list(from, ids, *params);
            }
            Type::Target { name, types, numbers } => {
                *name = ids.of(*name);
                *types = self.import_list(from, ids, *types);
                *numbers = ids.of(*numbers);
            }
        }
        rules.intern_type(self, ty)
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
            Argument::Memory(_)
            | Argument::FpClass(_)
            | Argument::Captures(_)
            | Argument::Denormals(_) => argument,
        };
        Attribute::Keyword(kind, argument)
    }
}

/// `constant` with new ids. `list` gives those of its operands.
fn translate_constant(
    Constant { ty, mut kind }: Constant,
    ids: &Translation,
    mut list: impl FnMut(List<Value>) -> List<Value>,
) -> Constant {
    use ConstantKind as Kind;
    match &mut kind {
        Kind::Int(_) | Kind::Float { .. } | Kind::WideFloat(_) => {}
        Kind::Null | Kind::None | Kind::Undef | Kind::Poison | Kind::Zero => {}
        Kind::WideInt(wide) => wide.0.translate(ids),
        Kind::Bytes(bytes) => bytes.translate(ids),
        Kind::Aggregate(operands) | Kind::PtrAuth(operands) => *operands = list(*operands),
        Kind::Splat(lane) => lane.translate(ids),
        Kind::BlockAddress { function, .. }
        | Kind::DsoLocalEquivalent(function)
        | Kind::NoCfi(function) => function.translate(ids),
        Kind::BlockName { function, block } => {
            *function = ids.of(*function);
            *block = ids.of(*block);
        }
        Kind::Expr(Expr { op, flags: _, operands, in_range }) => {
            *op = ids.of(*op);
            *operands = list(*operands);
            if let Some(InRange::Offsets(start, end)) = in_range {
                *start = ids.of(*start);
                *end = ids.of(*end);
            }
        }
        Kind::InlineAsm(InlineAsm { text, constraints, .. }) => {
            *text = ids.of(*text);
            *constraints = ids.of(*constraints);
        }
    }
    Constant { ty: ids.of(ty), kind }
}
