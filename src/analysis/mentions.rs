//! Which types and attribute groups the text of a module names.

use crate::ir::{
    Argument, Attribute, Attributes, Body, Constant, ConstantKind, GlobalId, HashSet, IdMap,
    Module, Name, NodeId, Op, Type, TypeBody, TypeId, Value,
};

/// The types and attribute groups that are in use.
pub(crate) struct Mentions<'m> {
    module: &'m Module,
    pub groups: HashSet<u32>,
    pub named_types: HashSet<Name>,
    /// Whether a pointer type is written, and not only implied as that of a callee or an `alloca`.
    pub spells_pointer: bool,
    types: IdMap<Type, bool>,
    constants: IdMap<Constant, bool>,
    attributes: IdMap<[Attribute], bool>,
}

impl<'m> Mentions<'m> {
    /// What the globals of `module` name, and what `nodes` do.
    pub fn new(module: &'m Module, nodes: impl Iterator<Item = NodeId>) -> Self {
        let mut mentions = Self {
            module,
            groups: HashSet::default(),
            named_types: HashSet::default(),
            spells_pointer: false,
            types: IdMap::default(),
            constants: IdMap::default(),
            attributes: IdMap::default(),
        };
        module.globals().for_each(|global| mentions.add_global(global));
        let in_nodes =
            nodes.flat_map(|node| module[node].values()).filter_map(|operand| operand.as_value());
        in_nodes.for_each(|value| mentions.add_constant(value));
        mentions
    }

    /// Adds the named type `name`, and those in its body.
    pub fn add_definition(&mut self, name: Name) {
        self.body_if_new(name).into_iter().for_each(|body| self.add_type(body));
    }

    fn body_if_new(&mut self, name: Name) -> Option<TypeId> {
        match self
            .module
            .type_definitions
            .get(&name)
            .filter(|_| self.named_types.insert(name))?
            .body
        {
            TypeBody::Struct(body) | TypeBody::Alias(body) => Some(body),
            TypeBody::Opaque => None,
        }
    }

    fn add_global(&mut self, global: GlobalId) {
        let global = &self.module[global];
        self.add_type(global.value_type());
        self.add_attributes(global.attributes);
        global.operands().for_each(|value| self.add_constant(value));
        if let Some(function) = global.function() {
            self.add_attributes(function.result_attributes);
            self.add_body(function.body());
        }
    }

    fn add_body(&mut self, body: &Body) {
        body.params().for_each(|param| self.add_attributes(body[param].attributes));
        for inst in body.insts() {
            let mut operands = body.operands(inst);
            self.add_operation(body[inst].op, body[inst].ty);
            // A callee is written without its type.
            if let Some(site) = self.module.call_site(body, inst)
                && !matches!(self.module.constant_kind(site.callee), Some(ConstantKind::Expr(_)))
            {
                operands = &operands[1..];
            }
            for operand in operands {
                let wrapped = operand.as_metadata().map(|operand| body.wrapped_values(operand));
                for &value in wrapped.unwrap_or(std::slice::from_ref(operand)) {
                    self.add_type(self.module.type_of(body, value));
                    self.add_constant(value);
                }
            }
        }
    }

    fn add_operation(&mut self, op: Op, result: TypeId) {
        match op {
            Op::Alloca { allocated, .. } => return self.add_type(allocated),
            Op::GetElementPtr(source) => self.add_type(source),
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => {
                let call = &self.module[call];
                self.add_type(call.ty);
                let lists = self.module[call.argument_attributes]
                    .iter()
                    .chain([&call.attributes, &call.result_attributes]);
                lists.for_each(|&list| self.add_attributes(list));
            }
            _ => {}
        }
        self.add_type(result);
    }

    fn add_attributes(&mut self, list: Attributes) {
        if std::mem::replace(&mut self.attributes[list], true) {
            return;
        }
        self.groups.extend(self.module.groups_in(list));
        for attribute in self.module.attributes(list) {
            if let Attribute::Keyword(_, Argument::Type(ty)) = attribute {
                self.add_type(ty);
            }
        }
    }

    fn add_constant(&mut self, value: Value) {
        let (mut next, mut pending) = (Some(value), Vec::new());
        while let Some(value) = next {
            match value {
                Value::Global(global) => self.add_type(self.module[global].ty()),
                Value::Constant(id) if !std::mem::replace(&mut self.constants[id], true) => {
                    match self.module[id] {
                        Constant { ty, kind: ConstantKind::Expr(expr) } => {
                            self.add_operation(expr.op, ty)
                        }
                        Constant { ty, .. } => self.add_type(ty),
                    }
                    pending.extend(self.module.constant_operands(id));
                }
                _ => {}
            }
            next = pending.pop();
        }
    }

    fn add_type(&mut self, ty: TypeId) {
        let (mut next, mut pending) = (Some(ty), Vec::new());
        while let Some(ty) = next {
            if !std::mem::replace(&mut self.types[ty], true) {
                pending.extend(self.module.type_parts(ty));
                match self.module[ty] {
                    Type::Named(name) => pending.extend(self.body_if_new(name)),
                    Type::Pointer { .. } => self.spells_pointer = true,
                    _ => {}
                }
            }
            next = pending.pop();
        }
    }
}
