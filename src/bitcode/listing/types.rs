//! Puts the named types in the order in which `llvm-dis` finds them.

use crate::ir::{
    Argument, Attribute, Attributes, Body, Call, Constant, ConstantId, ConstantKind, Expr,
    GlobalId, IdMap, InstId, Metadata, Module, Name, Node, NodeId, Op, Table, Type, TypeId, Value,
};
use crate::parallel::Workload;

pub(super) fn sort(module: &mut Module) {
    if module.type_definitions.len() < 2 {
        return;
    }
    // What a thread finds again, an earlier one has found, so the order is that of one search.
    let workload = module.workload();
    let threads = if workload == Workload::Large { rayon::current_num_threads() } else { 1 };
    let globals: Vec<_> = module.globals().collect();
    let shares: Vec<_> = globals.chunks(globals.len().div_ceil(threads).max(1)).collect();
    let found = workload.map(shares, |globals| {
        let mut finder = Finder {
            module,
            found: Vec::new(),
            types: IdMap::default(),
            constants: IdMap::default(),
            nodes: IdMap::default(),
            calls: IdMap::default(),
        };
        globals.iter().for_each(|&global| finder.global(global));
        finder.found
    });
    let all = || module.type_definitions.keys().copied();
    let numbered = all().filter(|name| name.text().is_none());
    let mut sorted = Table::default();
    for name in numbered.chain(found.into_iter().flatten()).chain(all()) {
        sorted.insert(name, module.type_definitions[&name]);
    }
    module.type_definitions = sorted;
}

struct Finder<'a> {
    module: &'a Module,
    found: Vec<Name>,
    // What has been visited.
    types: IdMap<Type, bool>,
    constants: IdMap<Constant, bool>,
    nodes: IdMap<Node, bool>,
    calls: IdMap<Call, bool>,
}

impl Finder<'_> {
    fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        self.ty(global.value_type());
        let body = global.function().map(|function| function.body());
        if let Some(body) = body {
            body.params().for_each(|param| self.attributes(body[param].attributes));
        }
        global.operands().for_each(|operand| self.constant(operand));
        if let Some(body) = body {
            body.insts().for_each(|inst| self.instruction(body, inst));
        }
    }

    fn instruction(&mut self, body: &Body, id: InstId) {
        let module = self.module;
        let inst = &body[id];
        self.ty(inst.ty);
        // LLVM keeps the callee last.
        let (callee, operands) = body.operands(id).split_at(usize::from(inst.op.call().is_some()));
        for &operand in operands.iter().chain(callee) {
            match operand {
                Value::Metadata(wrapper) => {
                    body.wrapped_values(wrapper).iter().for_each(|&value| self.constant(value));
                }
                _ => self.constant(operand),
            }
        }
        if let Op::GetElementPtr(ty) | Op::Alloca { allocated: ty, .. } = inst.op {
            self.ty(ty);
        }
        if let Some(call) = inst.op.call()
            && !std::mem::replace(&mut self.calls[call], true)
        {
            module[module[call].argument_attributes].iter().for_each(|&it| self.attributes(it));
        }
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
                    stack.extend(self.module[node].values().rev());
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
        let mut stack = vec![root];
        while let Some(ty) = stack.pop() {
            let mut parts: Vec<_> = module.type_parts(ty).collect();
            if let Type::Named(name) = module[ty] {
                self.found.push(name);
                parts.extend(module.struct_fields(ty).map_or(&[][..], |(fields, _)| fields));
            }
            for part in parts.into_iter().rev() {
                if !std::mem::replace(&mut self.types[part], true) {
                    stack.push(part);
                }
            }
        }
    }
}
