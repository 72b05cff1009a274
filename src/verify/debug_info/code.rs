//! What ties debug info to globals and instructions.

use super::CODE;
use crate::diagnostic::counted;
use crate::grammar::{AttributeKind, Change, DiField, DiKind, DiWord, Linkage, RecordKind};
use crate::ir::{
    Body, ConstantKind, GlobalId, HashMap, InstId, Metadata, MetadataUse, NodeId, Op, TypeId, Value,
};

use crate::verify::operations::Operation;
use crate::verify::report::{Check, Report};
use crate::verify::state::{BodyVerifier, Verifier};

/// The variable that describes each argument of a function, by its number.
type Arguments = HashMap<i128, NodeId>;

impl Verifier<'_> {
    pub(super) fn is_debug_intrinsic(&self, function: GlobalId) -> bool {
        self.intrinsic_name(function).is_some_and(|name| name.starts_with("dbg."))
    }

    pub(in crate::verify) fn is_debug_call(&self, body: &Body, inst: InstId) -> bool {
        self.module.callee(body, inst).is_some_and(|it| self.is_debug_intrinsic(it))
    }

    /// Whether LLVM keeps and checks this module's debug info.
    fn checks_debug_info(&self) -> bool {
        self.debug_info.has_version && !self.debug_info.is_old_form
    }

    fn debug_attachments(&self, global: GlobalId) -> impl Iterator<Item = NodeId> {
        let attachments = self.module[self.module[global].attachments].iter();

        attachments
            .filter(move |it| self.module[it.kind] == *b"dbg" && self.node_exists(it.node).is_ok())
            .map(|it| it.node)
    }

    pub(in crate::verify) fn check_debug_globals(&self, report: &mut Report) {
        if !self.checks_debug_info() {
            return;
        }
        let mut owners = HashMap::default();
        for global in self.module.globals() {
            report.add_debug(self.module[global].location, self.debug_global(global, &mut owners));
        }
    }

    fn debug_global(&self, id: GlobalId, owners: &mut HashMap<NodeId, GlobalId>) -> Check {
        let global = &self.module[id];
        for (index, node) in self.debug_attachments(id).enumerate() {
            if global.function().is_none() {
                let fits = self.is_node(node, DiKind::DIGlobalVariableExpression)
                    || self.waives(Change::VariableExpressions);
                ensure!(
                    fits,
                    at = "!dbg",
                    "the `!dbg` of a variable must be a `!DIGlobalVariableExpression`"
                );
                continue;
            }
            ensure!(
                index == 0 && self.is_node(node, DiKind::DISubprogram),
                at = "!dbg",
                "the `!dbg` of a function must be one `!DISubprogram`"
            );
            ensure!(
                self.module[node].distinct != global.is_declaration(),
                at = "!dbg",
                "the subprogram of a function must be `distinct` exactly if it has a body"
            );
            if global.is_declaration() {
                self.allow(Change::DeclarationSubprogram, "!dbg")?;
            } else if let Some(other) = owners.insert(node, id) {
                let fault = fault!(
                    at = "!dbg",
                    "two functions share the subprogram {}",
                    self.node_name(node)
                );
                return Err(fault.label(
                    self.module.span(self.module[other].location).narrow("!dbg"),
                    "the other",
                ));
            }
        }
        Ok(())
    }
}

impl BodyVerifier<'_> {
    /// What LLVM asks of a debug record even if it goes on to drop it.
    pub(in crate::verify) fn debug_record(
        &self,
        inst: InstId,
        it: &Operation,
        kind: RecordKind,
    ) -> Check {
        let wanted = match kind {
            RecordKind::DbgLabel => 1,
            RecordKind::DbgAssign => 6,
            _ => 3,
        };
        let all_metadata = it.operands.iter().all(|operand| operand.as_metadata().is_some());
        ensure!(
            it.operands.len() == wanted && all_metadata && self.body[inst].debug_location.is_some(),
            "`#{}` takes {} and a location",
            it.name(),
            counted(wanted, "metadata operand")
        );
        if let Some(call) = self.debug_info.intrinsic_call {
            let fault = fault!(
                "a module cannot have both debug records and calls of `llvm.dbg` intrinsics"
            );
            return Err(fault.label(self.module.span(call), "such a call"));
        }
        self.yields(it, it.result == TypeId::VOID)
    }

    /// Checks the debug info of a body that is otherwise valid. One warning for each is enough.
    pub(in crate::verify) fn check_debug_code(&self, report: &mut Report) {
        if !self.checks_debug_info() {
            return;
        }
        let own = self
            .debug_attachments(self.function)
            .find(|&it| self.is_node(it, DiKind::DISubprogram));
        let mut arguments = Arguments::default();
        for inst in self.body.insts() {
            if let Err(fault) = self.debug_instruction(inst, own, &mut arguments) {
                let (location, fault) = self.placed_at(inst, fault);
                return report.add_debug(location, Err(fault));
            }
        }
    }

    /// `own` is the subprogram of the function.
    fn debug_instruction(
        &self,
        inst: InstId,
        own: Option<NodeId>,
        arguments: &mut Arguments,
    ) -> Check {
        let data = &self.body[inst];
        if !data.attachments.is_empty() {
            if let Some(own) = own {
                self.loop_locations(inst, own)?;
            }
            let assigns = matches!(data.op, Op::Alloca { .. } | Op::Store(_) | Op::Call(_));
            ensure!(
                assigns || self.module.attachment(data.attachments, "DIAssignID").is_none(),
                at = "!DIAssignID",
                "only an instruction that allocates or writes memory can have a `!DIAssignID`"
            );
        }

        let is_debug = data.op.is_debug_record() || self.is_debug_call(self.body, inst);
        let Some(location) = data.debug_location else {
            ensure!(!is_debug, "a call of an `llvm.dbg` intrinsic needs a `!dbg` location");
            return if own.is_some() { self.call_without_location(inst) } else { Ok(()) };
        };
        ensure!(
            self.is_node(location, DiKind::DILocation),
            at = "!dbg",
            "the location of an instruction must be a `!DILocation`"
        );
        if let Some(own) = own
            && self.debug_info.subprograms.around(self.module, location) != Some(own)
        {
            let name = self.global(self.function);
            let fault = fault!(at = "!dbg", "this location is not in the subprogram of {name}");
            return Err(fault.label(self.node_span(location), "the location"));
        }
        if is_debug
            && let Some(variable) = self.described_variable(inst, location)?
            && own.is_some()
            && self.module[location].node_field(DiField::InlinedAt).is_none()
        {
            self.argument_number(variable, arguments)?;
        }
        Ok(())
    }

    /// The locations of a loop must be in `own`, the subprogram of its function.
    fn loop_locations(&self, inst: InstId, own: NodeId) -> Check {
        let Some(properties) = self.module.attachment(self.body[inst].attachments, "llvm.loop")
        else {
            return Ok(());
        };
        for node in self.module[properties].values().filter_map(Metadata::as_node) {
            if self.is_node(node, DiKind::DILocation)
                && self.debug_info.subprograms.around(self.module, node) != Some(own)
            {
                let name = self.global(self.function);
                let fault = fault!(
                    at = "!llvm.loop",
                    "a location of this loop is not in the subprogram of {name}"
                );
                self.enforce(
                    Change::CheckedLoopLocations,
                    fault.label(self.node_span(node), "the location"),
                )?;
            }
        }
        Ok(())
    }

    fn argument_number(&self, variable: NodeId, arguments: &mut Arguments) -> Check {
        if let Some(number @ 1..) = self.number(&self.module[variable], DiField::Arg)
            && let Some(other) = arguments.insert(number, variable)
            && !self.is_same(Metadata::Node(variable), Metadata::Node(other))
        {
            let fault = fault!("two variables describe argument {number}")
                .label(self.node_span(other), "the other");
            return self.enforce(Change::UniqueArguments, fault);
        }
        Ok(())
    }

    fn call_without_location(&self, inst: InstId) -> Check {
        let site = self.module.call_site(self.body, inst);
        let Some(callee) = site.and_then(|site| site.direct_callee(self.module)) else {
            return Ok(());
        };
        if self.debug_attachments(callee).next().is_none() {
            return Ok(());
        }
        let global = &self.module[callee];
        ensure!(
            global.is_declaration() || matches!(global.linkage, Linkage::Weak | Linkage::Linkonce),
            value = callee,
            "a call of {} needs a `!dbg` location, as it may be inlined",
            self.global(callee)
        );
        ensure!(
            self.permits(Change::CallWithoutLocation),
            value = callee,
            "before LLVM {}, a call of {} needs a `!dbg` location, as that has debug info",
            Change::CallWithoutLocation.releases().first,
            self.global(callee)
        );
        Ok(())
    }

    /// Checks the operands of a debug record, or of the call that means the same. The result is the
    /// variable or the label that it describes.
    fn described_variable(&self, inst: InstId, location: NodeId) -> Check<Option<NodeId>> {
        let is_call = matches!(self.body[inst].op, Op::Call(_));
        let operands = &self.body.operands(inst)[usize::from(is_call)..];
        let node = |operand: Value, kind| {
            let node = self.body.metadata(operand).and_then(|it| it.as_node());
            node.filter(|&node| self.is_node(node, kind))
                .ok_or_else(|| fault!("an operand of this must be a `!{}`", kind.name()))
        };
        let (described, value) = match *operands {
            [label] => (node(label, DiKind::DILabel)?, None),
            [value, variable, expression, ref assignment @ ..] if assignment.len() != 1 => {
                let expression = node(expression, DiKind::DIExpression)?;
                let variable = node(variable, DiKind::DILocalVariable)?;
                // Compilers describe the members of an anonymous union as artificial variables of all its size.
                if !self.has_flag(&self.module[variable], DiWord::DIFlagArtificial) {
                    self.fragment(variable, expression)?;
                }
                self.entry_value(value, expression)?;
                if let &[id, _, address_expression] = assignment {
                    node(id, DiKind::DIAssignID)?;
                    node(address_expression, DiKind::DIExpression)?;
                }
                (variable, value.as_metadata())
            }
            [value, _offset, variable, _] => {
                (node(variable, DiKind::DILocalVariable)?, value.as_metadata())
            }
            _ => return Ok(None),
        };
        if let Some(MetadataUse::One(value)) = value.map(|value| self.body[value]) {
            let is_gone = value.as_node().is_some_and(|node| self.module[node].operands.is_empty());
            ensure!(
                value.as_value().is_some() || is_gone,
                "the first operand of this must be a value or `!{{}}`"
            );
            if let Some(address) = value.as_value()
                && self.is_declare(inst)
            {
                let ty = self.type_of(address);
                ensure!(
                    self.is_pointer(ty) || self.is_int(ty) || self.waives(Change::DeclaredAddress),
                    "the address of a variable must be a pointer or an integer, not {}",
                    self.ty(ty)
                );
            }
        }
        let home = |node| self.debug_info.subprograms.home(self.module, node);
        if let Some((there, here)) = home(described).zip(home(location))
            && there != here
        {
            let fault = fault!(
                "{} and this location are in different subprograms",
                self.node_name(described)
            );
            return Err(fault.label(self.node_span(described), "it is described here"));
        }
        Ok(Some(described))
    }

    /// Only the back end knows the value that a register had on entry, unless it is Swift's context.
    fn entry_value(&self, operand: Value, expression: NodeId) -> Check {
        if self.module[expression].values().next()
            != Some(Metadata::Word(DiWord::DwOpLlvmEntryValue))
        {
            return Ok(());
        }
        let is_allowed = match self.body.metadata(operand).and_then(Metadata::as_value) {
            Some(Value::Param(param)) => {
                self.attributes[self.body[param].attributes].has(AttributeKind::Swiftasync)
            }
            Some(value) => matches!(
                self.module.constant_kind(value),
                Some(ConstantKind::Undef | ConstantKind::Poison)
            ),
            None => false,
        };
        ensure!(
            is_allowed,
            at = "DW_OP_LLVM_entry_value",
            "only a `swiftasync` parameter can be described by its value on entry"
        );
        Ok(())
    }

    fn is_declare(&self, inst: InstId) -> bool {
        self.body[inst].op == Op::DebugRecord(RecordKind::DbgDeclare)
            || self.intrinsic_of(inst.into()) == Some("dbg.declare")
    }
}
