//! What a run of globals uses of the things that are numbered for the whole module.
//!
//! This is the only walk over the code before it is encoded, and the runs are walked in parallel.
//! Each thing is listed in the order of its first use, so the numbers do not depend on the runs.

use crate::grammar::{DiField, DiKind};
use crate::ir::{
    Attachment, Body, Call, Constant, GlobalId, Id, IdMap, Inst, InstId, List, Metadata, Module,
    NodeId, Op, Symbol, Type, Value,
};

/// Ids without repeats, in the order in which they were added.
pub(super) struct Distinct<T: ?Sized> {
    is_listed: IdMap<T, bool>,
    pub order: Vec<Id<T>>,
}

#[derive(Default)]
pub(super) struct Uses {
    pub types: Distinct<Type>,
    /// The constants in code, which stay local to their functions.
    pub constants: Distinct<Constant>,
    pub calls: Distinct<Call>,
    pub attachments: Distinct<[Attachment]>,
    /// The strings that are arguments of calls.
    pub strings: Distinct<[u8]>,
    pub scopes: Vec<Symbol>,
    /// For each function with code, the nodes that it names, with repeats.
    pub nodes: Vec<Vec<NodeId>>,
    pub has_alloca: bool,
    /// The instructions whose `!dbg` is not a `!DILocation`.
    pub stray_locations: Vec<Inst>,
    /// The instructions whose address space is not the stack's.
    pub foreign_allocas: Vec<Inst>,
    /// The calls of an intrinsic with another type than it is declared with.
    pub mismatched_calls: Vec<Inst>,
}

impl Uses {
    pub fn of(module: &Module, globals: &[GlobalId], stack_space: u32) -> Self {
        let mut uses = Self::default();
        for &global in globals {
            module.prefetch_code_after(global);
            let global = &module[global];
            uses.attachments.add(global.attachments);
            if let Some(function) = global.function()
                && !global.is_declaration()
            {
                let mut nodes = module[global.attachments].iter().map(|it| it.node).collect();
                uses.code(module, function.body(), stack_space, &mut nodes);
                uses.nodes.push(nodes);
            }
        }
        uses
    }

    fn code(&mut self, module: &Module, body: &Body, stack_space: u32, nodes: &mut Vec<NodeId>) {
        body.for_each_constant(|constant| self.constants.add(constant));
        let mut last_location = None;
        let mut last_scopes = [None; 2];
        for id in body.insts() {
            let inst = &body[id];
            self.types.add(inst.ty);
            self.operation(module, body, id, stack_space);
            if body.has_metadata_operands() && inst.op.may_have_metadata_operands() {
                self.metadata_operands(body, id, nodes);
            }
            if !inst.attachments.is_empty() {
                self.attachments.add(inst.attachments);
                nodes.extend(module[inst.attachments].iter().map(|it| it.node));
            }
            let Some(location) = inst.debug_location else { continue };
            if inst.op.is_debug_record() {
                nodes.push(location);
            } else if last_location.replace(location) != Some(location) {
                // An instruction spells its location out, so only what that names gets a number.
                module.prefetch_nodes_after(location);
                let location = &module[location];
                let scopes = [DiField::Scope, DiField::InlinedAt].map(|it| location.node_field(it));
                if !location.is(DiKind::DILocation) || scopes[0].is_none() {
                    self.stray_locations.push(*inst);
                } else if std::mem::replace(&mut last_scopes, scopes) != scopes {
                    nodes.extend(scopes.into_iter().flatten());
                }
            }
        }
    }

    #[inline]
    fn operation(&mut self, module: &Module, body: &Body, id: InstId, stack_space: u32) {
        let inst = &body[id];
        match inst.op {
            Op::Alloca { allocated, .. } => {
                self.types.add(allocated);
                self.has_alloca = true;
                if module.address_space(inst.ty) != Some(stack_space) {
                    self.foreign_allocas.push(*inst);
                }
            }
            Op::GetElementPtr(source) => self.types.add(source),
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => {
                self.calls.add(call);
                if let [Value::Global(callee), ..] = *body.operands(id)
                    && module[callee].value_type() != module[call].ty
                    && module.is_reserved(callee)
                {
                    self.mismatched_calls.push(*inst);
                }
            }
            Op::Load(access) | Op::Store(access) if access.ordering.is_none() => {}
            op => self.scopes.extend(op.access().and_then(|access| access.scope.name())),
        }
    }

    fn metadata_operands(&mut self, body: &Body, id: InstId, nodes: &mut Vec<NodeId>) {
        for &operand in body.operands(id) {
            match body.metadata(operand) {
                Some(Metadata::Node(node)) => nodes.push(node),
                Some(Metadata::String(string)) => self.strings.add(string),
                _ => {}
            }
        }
    }

    /// The kinds of the attachments, with repeats.
    pub fn kinds(&self, module: &Module) -> impl Iterator<Item = Symbol> {
        let kinds = |&list: &List<Attachment>| module[list].iter().map(|it| it.kind);
        self.attachments.order.iter().flat_map(kinds)
    }
}

impl<T: ?Sized> Distinct<T> {
    #[inline(always)]
    fn add(&mut self, id: Id<T>) {
        if !self.is_listed[id] {
            self.is_listed[id] = true;
            self.order.push(id);
        }
    }
}

impl<T: ?Sized> Default for Distinct<T> {
    fn default() -> Self {
        Self { is_listed: IdMap::default(), order: Vec::new() }
    }
}
