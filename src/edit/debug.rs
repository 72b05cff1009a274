//! Keeping the descriptions of source variables true, as records or as `llvm.dbg.*` calls.

use super::cursor::Cursor;
use super::sweep::rewrite_insts;
use crate::analysis::callee_name;
use crate::grammar::{DiField, DiKind, RecordKind};
use crate::ir::{
    Body, GlobalId, InstId, Metadata, Module, Node, NodeId, NodeKind, Op, TypeId, Value,
};

/// A source variable, or a fragment of one.
#[derive(Clone, Copy)]
pub(crate) struct DebugVariable {
    pub variable: NodeId,
    pub expression: NodeId,
    pub location: NodeId,
    /// `llvm.dbg.value`, unless the module has debug records.
    pub intrinsic: Option<GlobalId>,
}

/// Gives line 0, which stands for no line, to each call of a `wanted` function that has no location,
/// if its caller has a subprogram.
pub(crate) fn locate_calls_of(
    module: &mut Module,
    wanted: impl Fn(&Module, GlobalId) -> bool + Sync,
) {
    rewrite_insts(
        module,
        |module, body, inst| {
            let callee = module.call_site(body, inst).and_then(|site| site.direct_callee(module));
            body[inst].debug_location.is_none() && callee.is_some_and(|it| wanted(module, it))
        },
        |cursor, inst| cursor.body[inst].debug_location = cursor.line_zero(),
    );
}

/// The address and the variable of a `#dbg_declare`, or of a call of `llvm.dbg.declare`.
pub(crate) fn declared_variable(
    module: &Module,
    body: &Body,
    inst: InstId,
) -> Option<(Value, DebugVariable)> {
    let operands = match body[inst].op {
        Op::DebugRecord(RecordKind::DbgDeclare) => body.operands(inst),
        Op::Call(_) if callee_name(module, body, inst) == b"llvm.dbg.declare" => {
            module.call_site(body, inst)?.arguments
        }
        _ => return None,
    };
    let &[address, variable, expression] = operands else { return None };
    let variable = DebugVariable {
        variable: body.metadata(variable)?.as_node()?,
        expression: body.metadata(expression)?.as_node()?,
        location: body[inst].debug_location?,
        intrinsic: None,
    };
    Some((body.metadata(address)?.as_value()?, variable))
}

impl Cursor<'_> {
    /// Makes the recorded replacements, and then tells the debugger that the values of removed
    /// instructions are not available.
    pub fn forget_removed_values(&mut self) {
        self.flush();
        let body = &self.body;
        if !body.has_metadata_operands() {
            return;
        }
        let wrappers = body.insts().flat_map(|inst| body.operands(inst));
        let wrapped =
            wrappers.filter_map(|it| it.as_metadata()).flat_map(|it| body.wrapped_values(it));
        for value in Vec::from_iter(wrapped.copied().filter(|&value| !body.owns(value))) {
            let undef = self.undef(self.type_of(value));
            self.replace_uses(value, undef);
        }
        self.flush();
    }

    /// Says that `variable` has `value` from here on.
    pub(crate) fn describe(&mut self, variable: DebugVariable, value: Value) {
        let operands = [
            Metadata::Value(value),
            Metadata::Node(variable.variable),
            Metadata::Node(variable.expression),
        ];
        let Some(intrinsic) = variable.intrinsic else {
            self.debug_record(RecordKind::DbgValue, &operands, variable.location);
            return;
        };
        let mut arguments = Vec::from(operands.map(|operand| self.body.wrap(operand)));
        if self.module.body(intrinsic).params().len() > arguments.len() {
            arguments.insert(1, self.int(TypeId::I64, 0));
        }
        self.call(intrinsic, &arguments);
        self.last_mut().debug_location = Some(variable.location);
    }

    /// A new location for code that belongs to no line, if the function has a subprogram.
    pub(crate) fn line_zero(&mut self) -> Option<NodeId> {
        let scope = self.module.subprogram(self.function())?;
        let mut location = Node::new(NodeKind::Debug(DiKind::DILocation), []);
        location.set_field(DiField::Line, Metadata::Int(0));
        location.set_field(DiField::Scope, Metadata::Node(scope));
        Some(self.module.add_node(location))
    }

    /// Gives line 0 to each call without a location that LLVM wants located, as it may be inlined.
    pub fn locate_calls(&mut self) {
        if self.module.subprogram(self.function()).is_none() {
            return;
        }
        let needs_location = |&inst: &InstId| {
            let site = self.module.call_site(&self.body, inst);
            let callee = site.and_then(|site| site.direct_callee(self.module));
            // Older releases want that even if the callee is only declared.
            self.body[inst].debug_location.is_none()
                && callee.is_some_and(|callee| self.module.subprogram(callee).is_some())
        };
        for call in Vec::from_iter(self.body.insts().filter(needs_location)) {
            self.body[call].debug_location = self.line_zero();
        }
    }
}
