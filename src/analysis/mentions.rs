//! Which types, constants, attributes and nodes a module really mentions.

use crate::ir::{
    Argument, Attribute, Attributes, Call, CallId, Constant, ConstantId, Global, HashSet, Holder,
    Id, IdMap, Location, Module, Name, Node, NodeId, Type, TypeBody, TypeId, Value, Visitor,
};

/// What is in use, at any depth. Unlike the interned tables, it holds nothing that an edit removed.
///
/// It costs one walk of the module. Where the answer is usually "none", ask the interned table
/// first, as [`mentioned_type`] does.
pub(crate) struct Mentions<'m> {
    module: &'m Module,
    pub groups: HashSet<u32>,
    pub named_types: HashSet<Name>,
    /// Whether a pointer type is written, and not only implied as that of a callee or an `alloca`.
    pub spells_pointer: bool,
    pub types: Found<Type>,
    pub constants: Found<Constant>,
    /// The lists as they are written. The members of a group are a list of their own.
    pub attributes: Found<[Attribute]>,
    pub calls: Found<Call>,
    pub nodes: Found<Node>,
    /// The globals that are an operand of something, or stand in metadata.
    pub globals: Found<Global>,
    written_types: IdMap<Type, bool>,
    /// The statement that holds the constants which are being looked into.
    here: Location,
    pending_constants: Vec<ConstantId>,
    pending_nodes: Vec<NodeId>,
}

/// A set of ids, each with the statement in which it was first met.
pub(crate) struct Found<T: ?Sized> {
    places: IdMap<T, Option<Location>>,
    order: Vec<Id<T>>,
}

impl<T: ?Sized> Found<T> {
    pub fn contains(&self, id: Id<T>) -> bool {
        self.places[id].is_some()
    }

    /// A statement that mentions `id`.
    pub fn place(&self, id: Id<T>) -> Option<Location> {
        self.places[id]
    }

    /// The ids, in the order in which they were met.
    pub fn iter(&self) -> impl Iterator<Item = Id<T>> {
        self.order.iter().copied()
    }

    fn new() -> Self {
        Self { places: IdMap::default(), order: Vec::new() }
    }

    /// Tells whether `id` is new.
    fn insert(&mut self, id: Id<T>, place: Location) -> bool {
        let is_new = !self.contains(id);
        if is_new {
            self.places[id] = Some(place);
            self.order.push(id);
        }
        is_new
    }
}

/// The first `wanted` type that the text of `module` has, and where. It costs next to nothing if
/// the module never had such a type.
pub(crate) fn mentioned_type(
    module: &Module,
    wanted: impl Fn(TypeId) -> bool,
) -> Option<(TypeId, Location)> {
    if !module.interned().any(&wanted) {
        return None;
    }
    let types = Mentions::of(module).types;
    let ty = types.iter().find(|&ty| wanted(ty))?;
    Some((ty, types.place(ty)?))
}

impl<'m> Mentions<'m> {
    /// Everything that printing `module` would write, unused definitions included.
    pub fn of(module: &'m Module) -> Self {
        let named = module.named_metadata.values().flat_map(|named| named.nodes.iter().copied());
        let mut mentions = Self::new(module, module.numbered_nodes().chain(named));
        for (&name, definition) in module.type_definitions.iter() {
            mentions.here = definition.location;
            mentions.add_definition(name);
        }
        for group in module.attribute_groups.values() {
            mentions.here = group.location;
            mentions.add_attributes(group.attributes);
        }
        let in_functions = module.definitions().flat_map(|(_, body)| &body.use_orders);
        for order in module.use_orders.iter().chain(in_functions) {
            mentions.here = order.location;
            mentions.add_value(order.target.value());
        }
        mentions
    }

    /// What the globals of `module` mention, and what `nodes` do. Of the numbered nodes, it looks
    /// into these alone.
    pub fn new(module: &'m Module, nodes: impl Iterator<Item = NodeId>) -> Self {
        let mut mentions = Self {
            module,
            groups: HashSet::default(),
            named_types: HashSet::default(),
            spells_pointer: false,
            types: Found::new(),
            constants: Found::new(),
            attributes: Found::new(),
            calls: Found::new(),
            nodes: Found::new(),
            globals: Found::new(),
            written_types: IdMap::default(),
            here: Location::NONE,
            pending_constants: Vec::new(),
            pending_nodes: Vec::new(),
        };
        for global in module.globals() {
            module.visit_global(global, &mut mentions);
        }
        for (number, group) in module.superseded_groups() {
            if mentions.groups.contains(&number) {
                mentions.here = group.location;
                mentions.add_attributes(group.attributes);
            }
        }
        for node in nodes {
            mentions.add_node(node);
        }
        while let Some(node) = mentions.pending_nodes.pop() {
            module.visit_node(node, &mut mentions);
        }
        mentions
    }

    /// Adds the named type `name`, and those in its body.
    pub fn add_definition(&mut self, name: Name) {
        if let Some(body) = self.body_if_new(name) {
            self.add_type(body);
        }
    }

    fn body_if_new(&mut self, name: Name) -> Option<TypeId> {
        let definition = self.module.type_definitions.get(&name)?;
        if !self.named_types.insert(name) {
            return None;
        }
        match definition.body {
            TypeBody::Struct(body) | TypeBody::Alias(body) => Some(body),
            TypeBody::Opaque => None,
        }
    }

    /// Makes `holder` the place of what is found next.
    fn enter(&mut self, holder: Holder) {
        self.here = holder.location(self.module).unwrap_or(self.here);
    }

    fn add_node(&mut self, node: NodeId) {
        if self.nodes.insert(node, self.module[node].location) {
            self.pending_nodes.push(node);
        }
    }

    fn add_attributes(&mut self, list: Attributes) {
        if !self.attributes.insert(list, self.here) {
            return;
        }
        let module = self.module;
        for &attribute in &module[list] {
            match attribute {
                Attribute::Keyword(_, Argument::Type(ty)) => self.add_type(ty),
                Attribute::Group(number) if self.groups.insert(number) => {
                    if let Some(group) = module.attribute_groups.get(&number) {
                        self.add_attributes(group.attributes);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_value(&mut self, value: Value) {
        match value {
            Value::Global(global) => _ = self.globals.insert(global, self.here),
            Value::Constant(constant) if self.constants.insert(constant, self.here) => {
                self.pending_constants.push(constant);
                // Only the outermost call empties the stack, so deep constants need no recursion.
                if self.pending_constants.len() == 1 {
                    let mut done = 0;
                    while let Some(&next) = self.pending_constants.get(done) {
                        self.module.visit_constant(next, self);
                        done += 1;
                    }
                    self.pending_constants.clear();
                }
            }
            _ => {}
        }
    }

    fn add_type(&mut self, ty: TypeId) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if std::mem::replace(&mut self.written_types[ty], true) {
                continue;
            }
            self.types.insert(ty, self.here);
            pending.extend(self.module.type_parts(ty));
            match self.module[ty] {
                Type::Named(name) => pending.extend(self.body_if_new(name)),
                Type::Pointer { .. } => self.spells_pointer = true,
                _ => {}
            }
        }
    }
}

// Nearly every mention is a repeat, so each method checks for that before it does anything else.
impl Visitor for Mentions<'_> {
    #[inline]
    fn operand(&mut self, holder: Holder, _: usize, value: Value) {
        let is_new = match value {
            Value::Constant(constant) => !self.constants.contains(constant),
            Value::Global(global) => !self.globals.contains(global),
            _ => false,
        };
        if is_new {
            self.enter(holder);
            self.add_value(value);
        }
    }

    fn metadata_value(&mut self, holder: Holder, value: Value) {
        self.operand(holder, 0, value);
    }

    #[inline]
    fn node(&mut self, _: Holder, node: NodeId) {
        if !self.nodes.contains(node) && self.module[node].number().is_none() {
            self.add_node(node);
        }
    }

    #[inline]
    fn ty(&mut self, holder: Holder, ty: TypeId) {
        if !self.written_types[ty] {
            self.enter(holder);
            self.add_type(ty);
        }
    }

    #[inline]
    fn implied_type(&mut self, holder: Holder, ty: TypeId) {
        if !self.types.contains(ty) {
            self.enter(holder);
            self.types.insert(ty, self.here);
        }
    }

    fn attributes(&mut self, holder: Holder, list: Attributes) {
        self.enter(holder);
        self.add_attributes(list);
    }

    #[inline]
    fn call(&mut self, holder: Holder, id: CallId) {
        if self.calls.contains(id) {
            return;
        }
        self.enter(holder);
        self.calls.insert(id, self.here);
        let module = self.module;
        let call = &module[id];
        self.add_type(call.ty);
        self.add_attributes(call.attributes);
        self.add_attributes(call.result_attributes);
        for &list in &module[call.argument_attributes] {
            self.add_attributes(list);
        }
    }
}
