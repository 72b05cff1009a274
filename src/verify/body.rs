//! The code of one function. Each step relies on the ones before it:
//!
//! 1. Every block ends in one terminator, and every operand exists.
//! 2. Each instruction, alone and against the dominator tree.
//! 3. What several instructions must agree on.

use super::operations::{Operation, op_name};
use super::report::{Check, Fault, Report};
use super::state::{BodyVerifier, Edges, Scratch, Verifier};
use crate::diagnostic::Span;
use crate::grammar::AttributeKind::Naked;
use crate::grammar::Change;
use crate::ir::{
    Block, BlockId, Body, Constant, GlobalId, IdMap, InstId, Location, Metadata, MetadataUse,
    MetadataUseId, Op, TypeId, Value,
};

const CODE: &str = "control-flow";

impl Verifier<'_> {
    pub(super) fn check_body(
        &self,
        function: GlobalId,
        scratch: &mut Scratch,
        report: &mut Report,
    ) {
        let body = self.module.body(function);
        self.module.prefetch_code_after(function);
        // Two sweeps clear nearly every body that was only read.
        let constants = self.module.interned::<Constant>().len();
        let is_whole = body.is_plainly_whole(constants, self.present_globals)
            && body.all_metadata_operands().all(|it| self.metadata_exists(body, it).is_ok());
        for block in body.blocks() {
            if !is_whole {
                self.check_structure(function, block, scratch, report);
            }
            let is_code =
                |&inst: &InstId| !body[inst].op.is_phi() && !body[inst].op.is_debug_record();
            scratch.first_non_phi[block] = body.block_insts(block).find(is_code);
        }
        // The readers have checked the names that they gave.
        if body.edited {
            let names = body.all_names().try_for_each(|name| self.name_text(name.name()));
            report.add(self.module[function].location, names);
        }
        if report.has_errors() {
            return;
        }
        scratch.cfg.compute(body);
        scratch.dominators.compute(&scratch.cfg);
        let verifier = BodyVerifier {
            verifier: self,
            function,
            body,
            cfg: &scratch.cfg,
            dominators: &scratch.dominators,
            positions: &scratch.positions,
            first_non_phi: &scratch.first_non_phi,
        };
        verifier.check(&mut scratch.edges, report);
    }

    fn check_structure(
        &self,
        function: GlobalId,
        block: BlockId,
        scratch: &mut Scratch,
        report: &mut Report,
    ) {
        let body = self.module.body(function);
        let mut add = |location, fault| {
            let (location, fault) = self.placed_in(function, location, fault);
            report.add(location, Err(fault));
        };
        let Some(terminator) = body.terminator(block) else {
            return add(
                body[block].location,
                fault!("{} has no terminator", self.block_name(body, block)),
            );
        };
        for (position, inst) in (0..).zip(body.block_insts(block)) {
            let op = body[inst].op;
            scratch.positions[inst] = position;
            if op.is_terminator() && inst != terminator {
                add(
                    body[inst].location,
                    fault!("`{}` ends a block, but more follows it", op_name(op)),
                );
            } else if let Err(fault) =
                body.operands(inst).iter().try_for_each(|&it| self.exists(body, it))
            {
                add(body[inst].location, fault);
            }
        }
    }

    #[inline(always)]
    fn exists(&self, body: &Body, operand: Value) -> Check {
        match operand {
            Value::Inst(inst) if body.owns(operand) && body[inst].ty != TypeId::VOID => Ok(()),
            Value::Block(_) | Value::Param(_) if body.owns(operand) => Ok(()),
            Value::Global(_) | Value::Constant(_) => self.constant_exists(operand),
            _ => self.local_exists(body, operand),
        }
    }

    fn local_exists(&self, body: &Body, operand: Value) -> Check {
        ensure!(body.owns(operand), "an operand has been removed, or belongs to another function");
        match operand {
            Value::Metadata(metadata) => self.metadata_exists(body, metadata),
            Value::Inst(inst) if body[inst].ty == TypeId::VOID => Err(fault!(
                "this uses an instruction that has no result: `{}`",
                op_name(body[inst].op)
            )),
            _ => Ok(()),
        }
    }

    fn metadata_exists(&self, body: &Body, operand: MetadataUseId) -> Check {
        if let MetadataUse::One(Metadata::Node(node)) = body[operand] {
            return self.node_exists(node);
        }
        for &value in body.wrapped_values(operand) {
            ensure!(
                value.as_metadata().is_none(),
                "metadata cannot hold a value of type `metadata`"
            );
            if value.is_constant() {
                self.metadata_operand(Metadata::Value(value))?;
            } else {
                self.exists(body, value)?;
            }
        }
        Ok(())
    }

    /// Where to report on a part of `function`. What an edit made has no place of its own.
    fn placed_in(&self, function: GlobalId, location: Location, fault: Fault) -> (Location, Fault) {
        if location != Location::NONE {
            return (location, fault);
        }
        let note = format!("in new code of {}", self.global(function));
        (self.module[function].location, fault.note(note))
    }

    fn block_name(&self, body: &Body, block: BlockId) -> String {
        match self.module.value_text(body, block.into()) {
            Some(name) => format!("`{name}`"),
            None if body.entry() == Some(block) => "the entry block".to_owned(),
            None => "a new block".to_owned(),
        }
    }
}

impl<'a> BodyVerifier<'a> {
    fn check(&self, edges: &mut IdMap<Block, Edges>, report: &mut Report) {
        let body = self.body;
        let mut handling = Vec::new();
        let mut has_swifterror = body.params().any(|param| self.is_swifterror(param.into()));
        edges.clear();
        for block in body.blocks() {
            self.check_phis(block, edges, report);
            for inst in body.block_insts(block) {
                let check = self
                    .instruction(inst)
                    .and_then(|()| self.operands_available(block, inst, edges));
                if !self.add(inst, check, report) && report.is_full() {
                    return;
                }
                has_swifterror |= self.is_swifterror(inst.into());
                if body[inst].op.is_pad() || matches!(body[inst].op, Op::Resume) {
                    handling.push(inst);
                }
            }
        }
        if report.has_errors() {
            return;
        }
        self.check_pads(&handling, report);
        self.check_naked(report);
        self.check_logical_pointers(report);
        self.check_convergence(report);
        self.check_debug_code(report);
        if has_swifterror {
            for inst in body.insts() {
                self.add(inst, self.swifterror_uses(inst), report);
            }
        }
    }

    /// A `naked` function has no code that would fetch its parameters.
    fn check_naked(&self, report: &mut Report) {
        if !self.attributes[self.module[self.function].attributes].has(Naked) {
            return;
        }
        for inst in self.body.insts() {
            let mut operands = self.body.operands(inst).iter();
            if let Some(&param) = operands.find(|operand| operand.as_param().is_some()) {
                let fault = fault!(value = param, "a `naked` function cannot use its parameters");
                self.add(inst, self.enforce(Change::NakedParameters, fault), report);
            }
        }
    }

    /// Where pointers are logical, only the `llvm.structured` intrinsics make them.
    fn check_logical_pointers(&self, report: &mut Report) {
        if !self.wants_logical_pointers {
            return;
        }
        for inst in self.body.insts() {
            if let op @ (Op::Alloca { .. } | Op::GetElementPtr(_)) = self.body[inst].op {
                let word = op_name(op);
                let fault = fault!(
                    at = word,
                    "the module flag `require-logical-pointer` rules out `{word}`"
                );
                self.add(inst, self.enforce(Change::LogicalPointers, fault), report);
            }
        }
    }

    #[inline(always)]
    fn instruction(&self, inst: InstId) -> Check {
        let data = &self.body[inst];
        let it = &Operation {
            op: data.op,
            flags: data.flags,
            result: data.ty,
            operands: self.body.operands(inst),
            body: self.body,
        };
        self.valid_type(it.result)?;
        if it.op.call().is_none() {
            it.operands.iter().try_for_each(|&operand| self.operand(operand))?;
        }
        match it.op {
            Op::Ret | Op::Br | Op::Switch | Op::IndirectBr | Op::Unreachable => self.jump(it)?,
            Op::Phi => self.phi(it)?,
            Op::Alloca { allocated, .. } => self.alloca(it, allocated)?,
            Op::Load(access) => self.load(it, access)?,
            Op::Store(access) => self.store(it, access)?,
            Op::Fence(access) => self.fence(it, access)?,
            Op::CmpXchg(access, failure) => self.compare_exchange(it, access, failure)?,
            Op::AtomicRmw(access, op) => self.read_modify_write(it, access, op)?,
            Op::VaArg => {
                self.operand_types::<1>(it)?;
                self.yields(it, self.is_first_class(it.result))?;
            }
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => self.call(inst, it, call)?,
            Op::DebugRecord(kind) => self.debug_record(inst, it, kind)?,
            Op::Resume | Op::CatchRet | Op::CleanupRet => self.exception_handling(inst, it)?,
            op if op.is_pad() => self.exception_handling(inst, it)?,
            _ => self.pure_operation(it)?,
        }
        ensure!(it.result != TypeId::METADATA, "no instruction can yield `metadata`");
        if !it.flags.is_empty() {
            self.flags(it)?;
        }
        if let Some(node) = data.debug_location {
            self.node_exists(node)?;
        }
        if data.attachments.is_empty() {
            return Ok(());
        }
        let attachments = &self.module[data.attachments];
        for (index, &attachment) in attachments.iter().enumerate() {
            self.node_exists(attachment.node)?;
            let is_replaced =
                || attachments[index + 1..].iter().any(|it| it.kind == attachment.kind);
            let checked = self.instruction_attachment(it, data.attachments, attachment);
            if checked.is_err() && !is_replaced() {
                return checked;
            }
        }
        Ok(())
    }

    /// Checks an operand that is not called.
    #[inline(always)]
    pub fn operand(&self, operand: Value) -> Check {
        match operand {
            _ if operand.as_global().is_none() & self.faulty_constants.is_untouched() => Ok(()),
            Value::Global(global) if self.is_reserved(global) => Err(self.not_addressable(global)),
            _ => self.ordinary_operand(operand),
        }
    }

    #[inline]
    pub fn add(&self, inst: InstId, check: Check, report: &mut Report) -> bool {
        let Err(fault) = check else { return true };
        let (location, fault) = self.placed_at(inst, fault);
        report.add(location, Err(fault))
    }

    /// Where to report the `fault` of `inst`.
    pub fn placed_at(&self, inst: InstId, fault: Fault) -> (Location, Fault) {
        let fault = fault.in_instruction(self.function, inst);
        self.placed_in(self.function, self.body[inst].location, fault)
    }

    #[inline(always)]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.body, value)
    }

    pub fn span(&self, inst: InstId) -> Span {
        self.module.span(self.body[inst].location)
    }

    /// The name of `value` as the text spells it, if it has one, to point at.
    pub fn word(&self, value: impl Into<Value>) -> String {
        let text = self.module.value_text(self.body, value.into());
        text.unwrap_or_default()
    }

    /// What a message calls `value`.
    pub fn name(&self, value: impl Into<Value>) -> String {
        let value = value.into();
        match (value, self.module.value_text(self.body, value)) {
            (Value::Block(block), _) => self.block_name(self.body, block),
            (_, Some(name)) => format!("`{name}`"),
            (Value::Inst(inst), None) => format!("the `{}`", op_name(self.body[inst].op)),
            (Value::Constant(_), None) => "a constant".to_owned(),
            _ => "a value without a name".to_owned(),
        }
    }
}
