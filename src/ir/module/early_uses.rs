//! Statements that need a struct before the text has defined it.
//!
//! LLVM reads a text once, from the top, and takes a struct to be opaque until it comes to its
//! definition. Tools print all types first, but people do not, and an edit may move code above one.

use crate::grammar::Construct;
use crate::ir::{
    Body, ConstantId, ConstantKind, GlobalId, HashSet, InstId, Item, Location, Metadata, Module,
    Name, NodeId, Op, Type, TypeBody, TypeId, Value,
};

/// A statement that needs a struct which is defined after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EarlyUse {
    pub name: Name,
    pub location: Location,
    /// What old releases accept it as. `None` if no release does.
    pub construct: Option<Construct>,
}

impl Module {
    /// The first use of each kind that `items` make of each struct before they define it.
    pub(crate) fn early_uses(&self, items: &[Item]) -> Vec<EarlyUse> {
        let (head, rest) = items.split_at(first_user(items));
        if type_names(head).count() == self.type_definitions.len() {
            return Vec::new();
        }
        let is_struct = |name: &Name| {
            self.type_definitions.get(name).is_some_and(|it| matches!(it.body, TypeBody::Struct(_)))
        };
        let mut search = Search {
            module: self,
            undefined: type_names(rest).filter(is_struct).collect(),
            here: Location::NONE,
            pending: Vec::new(),
            seen: HashSet::default(),
            measured: HashSet::default(),
            reported: HashSet::default(),
            found: Vec::new(),
        };
        for &item in rest {
            match item {
                _ if search.undefined.is_empty() => break,
                Item::Type(name) => _ = search.undefined.remove(&name),
                Item::Global(global) => search.global(global),
                Item::Node(node) => {
                    search.here = self[node].location;
                    search.node(node);
                    search.finish_statement();
                }
                _ => {}
            }
        }
        search.found
    }

    /// Whether `items` need a struct before they define it, in a way that the input did not.
    pub(super) fn has_new_early_uses(&self, items: &[Item]) -> bool {
        let in_input: HashSet<_> =
            self.presentation.early_uses.iter().map(|early| early.construct).collect();
        self.early_uses(items).iter().any(|early| !in_input.contains(&early.construct))
    }
}

/// The index of the first of `items` that may need a struct.
pub(super) fn first_user(items: &[Item]) -> usize {
    let is_user = |item: &Item| matches!(item, Item::Global(_) | Item::Node(_));
    items.iter().position(is_user).unwrap_or(items.len())
}

fn type_names(items: &[Item]) -> impl Iterator<Item = Name> {
    items.iter().filter_map(|&item| if let Item::Type(name) = item { Some(name) } else { None })
}

/// Fewer structs are undefined further down, so whatever has been looked at once needs no second look.
struct Search<'a> {
    module: &'a Module,
    undefined: HashSet<Name>,
    /// The statement that is being looked at, and the constants and nodes that are left of it.
    here: Location,
    pending: Vec<Metadata>,
    seen: HashSet<Metadata>,
    measured: HashSet<(TypeId, Option<Construct>)>,
    reported: HashSet<(Name, Option<Construct>)>,
    found: Vec<EarlyUse>,
}

impl Search<'_> {
    fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        self.here = global.location;
        self.pending.extend(global.operands().map(Metadata::Value));
        self.pending
            .extend(self.module[global.attachments].iter().map(|it| Metadata::Node(it.node)));
        self.finish_statement();
        let Some(body) = global.function().map(|function| function.body()) else { return };
        body.params().for_each(|param| self.need_value(body[param].ty));
        body.insts().for_each(|inst| self.instruction(body, inst));
    }

    fn instruction(&mut self, body: &Body, id: InstId) {
        let (inst, operands) = (&body[id], body.operands(id));
        self.here = inst.location;
        let module = self.module;
        let type_of = |value| module.type_of(body, value);
        let unaligned = match (inst.op, operands) {
            (Op::Alloca { allocated, align: None }, _) => Some(allocated),
            (Op::Load(access), _) if access.align.is_none() => Some(inst.ty),
            (Op::Store(access), &[value, _]) if access.align.is_none() => Some(type_of(value)),
            _ => None,
        };
        if let Some(ty) = unaligned {
            self.need_size(ty, Some(Construct::EarlyStructAlignment));
        }
        if let Op::Load(_) | Op::VaArg = inst.op {
            self.need_value(inst.ty);
        }
        self.operation(inst.op, operands, type_of);
        let values = operands.iter().flat_map(|operand| body.unwrapped(operand));
        self.pending.extend(values.copied().map(Metadata::Value));
        self.pending.extend(operands.iter().filter_map(|&operand| body.metadata(operand)));
        self.pending.extend(self.module[inst.attachments].iter().map(|it| Metadata::Node(it.node)));
        self.finish_statement();
    }

    /// What an instruction and a constant expression have in common.
    fn operation(&mut self, op: Op, operands: &[Value], type_of: impl Fn(Value) -> TypeId) {
        match (op, operands) {
            (Op::GetElementPtr(source), [_, _, ..]) => self.need_size(source, None),
            (Op::ExtractValue(indices) | Op::InsertValue(indices), &[aggregate, ..]) => {
                let mut within = type_of(aggregate);
                for &index in &self.module[indices] {
                    self.need(within, None);
                    let Ok(member) = self.module.member_type(within, &[index]) else { return };
                    within = member;
                }
            }
            _ => {}
        }
    }

    fn finish_statement(&mut self) {
        while let Some(next) = self.pending.pop() {
            match next {
                Metadata::Value(Value::Constant(id)) if self.seen.insert(next) => self.constant(id),
                Metadata::Node(id)
                    if self.module[id].number().is_none() && self.seen.insert(next) =>
                {
                    self.node(id);
                }
                _ => {}
            }
        }
    }

    fn node(&mut self, id: NodeId) {
        self.pending.extend(self.module[id].values());
    }

    fn constant(&mut self, id: ConstantId) {
        let module = self.module;
        match module[id].kind {
            // `{}` suits a struct that is still opaque.
            ConstantKind::Aggregate(_)
                if module.struct_fields(module[id].ty) == Some((&[], false)) => {}
            ConstantKind::Aggregate(_) => self.need(module[id].ty, None),
            ConstantKind::Expr(expr) => {
                self.operation(expr.op, &module[expr.operands], |value| {
                    module.constant_type(value)
                });
            }
            _ => self.need_value(module[id].ty),
        }
        self.pending.extend(module.constant_operands(id).map(Metadata::Value));
    }

    fn need_value(&mut self, ty: TypeId) {
        self.need(ty, Some(Construct::EarlyStructValue));
    }

    /// The size of `ty` depends on every struct that it holds.
    fn need_size(&mut self, ty: TypeId, construct: Option<Construct>) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if self.measured.insert((ty, construct)) {
                self.need(ty, construct);
                pending.extend(self.module.member_types(ty));
            }
        }
    }

    fn need(&mut self, ty: TypeId, construct: Option<Construct>) {
        if let Type::Named(name) = self.module[ty]
            && self.undefined.contains(&name)
            && self.reported.insert((name, construct))
        {
            self.found.push(EarlyUse { name, location: self.here, construct });
        }
    }
}
