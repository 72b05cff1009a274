//! Puts the named types in the order in which `llvm-dis` finds them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::grammar::DiKind;
use crate::ir::{
    Argument, Attachment, Attribute, Attributes, Body, Call, Constant, ConstantId, ConstantKind,
    Expr, Global, IdMap, Inst, InstId, Item, Metadata, Module, Name, Node, NodeId, NodeKind, Op,
    Table, Type, TypeDefinition, TypeId, Value,
};

/// Sorts the types within the places that they have.
pub(super) fn sort(module: &mut Module, found: impl Iterator<Item = Name>) {
    let old = std::mem::take(&mut module.type_definitions);
    let numbered = old.keys().copied().filter(|name| name.text().is_none());
    let mut sorted: Table<Name, TypeDefinition> = Table::default();
    for name in numbered.chain(found).chain(old.keys().copied()) {
        sorted.insert(name, old[&name]);
    }
    for (new, old) in sorted.values_mut().zip(old.values()) {
        new.location = old.location;
    }
    let items = module.presentation.layout.iter_mut().filter(|it| matches!(it, Item::Type(_)));
    for (item, &name) in items.zip(sorted.keys()) {
        *item = Item::Type(name);
    }
    module.type_definitions = sorted;
}

/// What the finders of all threads share.
pub(super) struct TypeSearch<'a> {
    module: &'a Module,
    nodes_hold_types: OnceLock<bool>,
    /// Whether the place of every type is known, so that later code need not be searched.
    is_settled: AtomicBool,
}

/// Searches some neighbouring globals. What it finds again, the finder of earlier ones has found
/// before, so the order is that of one search.
pub(super) struct Finder<'a> {
    module: &'a Module,
    search: &'a TypeSearch<'a>,
    pub found: Vec<Name>,
    waiting_types: Vec<TypeId>,
    // What has been visited.
    types: IdMap<Type, bool>,
    constants: IdMap<Constant, bool>,
    nodes: IdMap<Node, bool>,
    calls: IdMap<Call, bool>,
    attachments: IdMap<[Attachment], bool>,
}

impl<'a> TypeSearch<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, nodes_hold_types: OnceLock::new(), is_settled: false.into() }
    }

    /// Adds what a finder has `found` to what the earlier ones have.
    pub fn gather(&self, all: &mut Table<Name, ()>, found: Vec<Name>) {
        for name in found {
            all.insert(name, ());
        }
        self.is_settled.store(self.is_settled_by(all.len()), Ordering::Relaxed);
    }

    /// The place of the last type is settled by the others.
    fn is_settled_by(&self, found: usize) -> bool {
        found + 1 >= self.module.type_definitions.len()
    }

    pub fn finder(&self) -> Finder<'_> {
        Finder {
            module: self.module,
            search: self,
            found: Vec::new(),
            waiting_types: Vec::new(),
            types: IdMap::default(),
            constants: IdMap::default(),
            nodes: IdMap::default(),
            calls: IdMap::default(),
            attachments: IdMap::default(),
        }
    }

    /// Whether any node has a constant other than a number. One node of debug info leads to most
    /// others, and this is much quicker than following them.
    fn nodes_hold_types(&self) -> bool {
        let module = self.module;
        let may_have_name = |value: Metadata| {
            let kind = value.as_value().and_then(|value| module.constant_kind(value));
            kind.is_some_and(|kind| {
                !matches!(kind, ConstantKind::Int(_) | ConstantKind::Float { .. })
            })
        };
        *self.nodes_hold_types.get_or_init(|| {
            let nodes = module.node_ids().map(|node| &module[node]);
            nodes
                .filter(|node| !node.is(DiKind::DILocation))
                .any(|it| it.values().any(may_have_name))
        })
    }
}

impl Finder<'_> {
    /// All of `global` but its code.
    pub fn global(&mut self, global: &Global) {
        self.ty(global.value_type());
        if let Some(function) = global.function() {
            let body = function.body();
            body.params().for_each(|param| self.attributes(body[param].attributes));
        }
        global.operands().for_each(|operand| self.constant(operand));
    }

    pub fn code(&mut self, body: &Body) {
        let search = self.search;
        if search.is_settled.load(Ordering::Relaxed) || search.is_settled_by(self.found.len()) {
            return;
        }
        let mut has_new_constants = false;
        body.for_each_constant(|constant| {
            if !self.constants[constant] {
                self.constants[constant] = self.is_known_leaf(constant);
                has_new_constants |= !self.constants[constant];
            }
        });
        let has_seen_operand = |finder: &Self, operand: &Value| match *operand {
            Value::Constant(constant) => finder.constants[constant],
            other => other.as_metadata().is_none(),
        };
        for id in body.insts() {
            let has_seen_operands =
                || body.operands(id).iter().all(|it| has_seen_operand(self, it));
            if !self.has_seen_operation(&body[id]) || has_new_constants && !has_seen_operands() {
                self.instruction(body, id);
            }
        }
    }

    /// Whether `constant` has no operands, and a type that has been visited.
    fn is_known_leaf(&self, constant: ConstantId) -> bool {
        self.types[self.module[constant].ty]
            && self.module.constant_operands(constant).next().is_none()
    }

    /// Whether all that `inst` names has been visited, apart from its operands.
    #[inline(always)]
    fn has_seen_operation(&self, inst: &Inst) -> bool {
        self.types[inst.ty]
            && self.attachments[inst.attachments]
            && match inst.op {
                Op::GetElementPtr(ty) | Op::Alloca { allocated: ty, .. } => self.types[ty],
                op => op.call().is_none_or(|call| self.calls[call]),
            }
    }

    #[inline(never)]
    fn instruction(&mut self, body: &Body, id: InstId) {
        let module = self.module;
        let inst = &body[id];
        self.ty(inst.ty);
        // LLVM keeps the callee last.
        let (callee, operands) = body.operands(id).split_at(usize::from(inst.op.call().is_some()));
        for operand in operands.iter().chain(callee) {
            body.unwrapped(operand).iter().for_each(|&value| self.constant(value));
        }
        if let Op::GetElementPtr(ty) | Op::Alloca { allocated: ty, .. } = inst.op {
            self.ty(ty);
        }
        if let Some(call) = inst.op.call()
            && !std::mem::replace(&mut self.calls[call], true)
        {
            module[module[call].argument_attributes].iter().for_each(|&it| self.attributes(it));
        }
        self.attachments[inst.attachments] = true;
        module[inst.attachments].iter().for_each(|attachment| self.node(attachment.node));
    }

    fn attributes(&mut self, list: Attributes) {
        for attribute in &self.module[list] {
            if let Attribute::Keyword(_, Argument::Type(ty)) = *attribute {
                self.ty(ty);
            }
        }
    }

    #[inline]
    fn constant(&mut self, value: Value) {
        if let Value::Constant(id) = value
            && !self.constants[id]
        {
            self.new_constant(id);
        }
    }

    fn new_constant(&mut self, id: ConstantId) {
        self.constants[id] = true;
        let module = self.module;
        self.ty(module[id].ty);
        if let ConstantKind::Expr(Expr { op: Op::GetElementPtr(source), .. }) = module[id].kind {
            self.ty(source);
        }
        module.constant_operands(id).for_each(|operand| self.constant(operand));
    }

    fn node(&mut self, root: NodeId) {
        if self.nodes[root] {
            return;
        }
        let mut stack = vec![Metadata::Node(root)];
        while let Some(metadata) = stack.pop() {
            match metadata {
                Metadata::Value(value) => self.constant(value),
                Metadata::Node(node) if !std::mem::replace(&mut self.nodes[node], true) => {
                    let node = &self.module[node];
                    if node.kind == NodeKind::Tuple || self.search.nodes_hold_types() {
                        stack.extend(node.values().rev());
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) {
        if !self.types[ty] {
            self.new_type(ty);
        }
    }

    fn new_type(&mut self, root: TypeId) {
        self.types[root] = true;
        let module = self.module;
        let mut next = Some(root);
        while let Some(ty) = next {
            let mut fields = &[][..];
            if let Type::Named(name) = module[ty] {
                self.found.push(name);
                fields = module.member_types(ty);
            }
            for part in module.type_parts(ty).chain(fields.iter().copied()).rev() {
                if !std::mem::replace(&mut self.types[part], true) {
                    self.waiting_types.push(part);
                }
            }
            next = self.waiting_types.pop();
        }
    }
}
