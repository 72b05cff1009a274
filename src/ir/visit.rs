//! The one walk over what globals, instructions, constants and nodes mention.
//!
//! The interned tables and a body's pool of operands also hold what was removed or replaced. This
//! walk sees only what is there now. It reports direct mentions, with repeats, and leaves it to the
//! [`Visitor`] to look into them; `analysis::Mentions` does that for a whole module.

use super::{
    Attachment, Attributes, Body, CallId, ConstantId, ConstantKind, GlobalId, InstId, List,
    Location, Metadata, Module, NodeId, Op, TypeId, Value,
};

/// What mentions something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    /// A global, apart from its code.
    Global(GlobalId),
    /// An instruction of this function.
    Inst(GlobalId, InstId),
    Constant(ConstantId),
    Node(NodeId),
}

impl Holder {
    /// Where it stands in the input. A constant has no place of its own.
    pub fn location(self, module: &Module) -> Option<Location> {
        match self {
            Self::Global(global) => Some(module[global].location),
            Self::Inst(function, inst) => Some(module.body(function)[inst].location),
            Self::Node(node) => Some(module[node].location),
            Self::Constant(_) => None,
        }
    }
}

/// Is told of each mention. A method that keeps its default costs nothing.
pub(crate) trait Visitor {
    /// Operand number `index` of `holder`, which LLVM counts as a use of the value.
    fn operand(&mut self, _holder: Holder, _index: usize, _value: Value) {}

    /// A value inside metadata, which is not a use.
    fn metadata_value(&mut self, _holder: Holder, _value: Value) {}

    /// A node that is attached to `holder`, or is one of its operands.
    fn node(&mut self, _holder: Holder, _node: NodeId) {}

    /// A type that the text spells out.
    fn ty(&mut self, _holder: Holder, _ty: TypeId) {}

    /// The pointer type of a global, an `alloca` or a callee, which the text leaves out.
    fn implied_type(&mut self, _holder: Holder, _ty: TypeId) {}

    /// The attributes of a global, or of its result or a parameter.
    fn attributes(&mut self, _holder: Holder, _list: Attributes) {}

    /// The description of a call, which holds its type and its attributes.
    fn call(&mut self, _holder: Holder, _call: CallId) {}
}

impl Module {
    /// Visits what `id` mentions, in its code too.
    pub(crate) fn visit_global(&self, id: GlobalId, visitor: &mut impl Visitor) {
        let global = &self[id];
        let holder = Holder::Global(id);
        visitor.ty(holder, global.value_type());
        visitor.implied_type(holder, global.ty());
        visitor.attributes(holder, global.attributes);
        self.visit_constant_operands(holder, global.operands(), visitor);
        self.visit_attachments(holder, global.attachments, visitor);
        let Some(function) = global.function() else { return };
        visitor.attributes(holder, function.result_attributes);
        let body = function.body();
        for param in body.params() {
            visitor.attributes(holder, body[param].attributes);
        }
        for inst in body.insts() {
            self.visit_inst(Holder::Inst(id, inst), body, inst, visitor);
        }
    }

    /// Visits what `constant` mentions directly.
    pub(crate) fn visit_constant(&self, constant: ConstantId, visitor: &mut impl Visitor) {
        let holder = Holder::Constant(constant);
        match self[constant].kind {
            ConstantKind::Expr(expr) => {
                visit_operation(holder, expr.op, self[constant].ty, visitor)
            }
            // These name a function without its type.
            ConstantKind::BlockAddress { function, .. }
            | ConstantKind::DsoLocalEquivalent(function)
            | ConstantKind::NoCfi(function) => return visitor.operand(holder, 0, function.into()),
            _ => {}
        }
        self.visit_constant_operands(holder, self.constant_operands(constant), visitor);
    }

    /// Visits what `node` mentions directly.
    pub(crate) fn visit_node(&self, node: NodeId, visitor: &mut impl Visitor) {
        let holder = Holder::Node(node);
        for operand in self[node].values() {
            match operand {
                Metadata::Node(part) => visitor.node(holder, part),
                Metadata::Value(value) if value.is_constant() => {
                    visitor.ty(holder, self.constant_type(value));
                    visitor.metadata_value(holder, value);
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn visit_inst(&self, holder: Holder, body: &Body, id: InstId, visitor: &mut impl Visitor) {
        let inst = &body[id];
        visit_operation(holder, inst.op, inst.ty, visitor);
        for (index, &operand) in body.operands(id).iter().enumerate() {
            if let Value::Metadata(wrapper) = operand {
                if let Some(Metadata::Node(node)) = body.metadata(operand) {
                    visitor.node(holder, node);
                }
                for &value in body.wrapped_values(wrapper) {
                    visitor.ty(holder, self.type_of(body, value));
                    visitor.metadata_value(holder, value);
                }
                continue;
            }
            let is_callee = index == 0 && inst.op.call().is_some();
            if is_callee {
                visitor.implied_type(holder, self.type_of(body, operand));
            } else {
                visitor.ty(holder, self.type_of(body, operand));
            }
            visitor.operand(holder, index, operand);
        }
        if let Some(location) = inst.debug_location {
            visitor.node(holder, location);
        }
        self.visit_attachments(holder, inst.attachments, visitor);
    }

    fn visit_constant_operands(
        &self,
        holder: Holder,
        operands: impl Iterator<Item = Value>,
        visitor: &mut impl Visitor,
    ) {
        for (index, operand) in operands.enumerate() {
            visitor.ty(holder, self.constant_type(operand));
            visitor.operand(holder, index, operand);
        }
    }

    #[inline]
    fn visit_attachments(
        &self,
        holder: Holder,
        list: List<Attachment>,
        visitor: &mut impl Visitor,
    ) {
        for attachment in &self[list] {
            visitor.node(holder, attachment.node);
        }
    }
}

#[inline]
fn visit_operation(holder: Holder, op: Op, result: TypeId, visitor: &mut impl Visitor) {
    match op {
        Op::Alloca { allocated, .. } => {
            visitor.ty(holder, allocated);
            visitor.implied_type(holder, result);
            return;
        }
        Op::GetElementPtr(source) => visitor.ty(holder, source),
        Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => visitor.call(holder, call),
        _ => {}
    }
    visitor.ty(holder, result);
}
