//! The code of one function. Each step relies on the ones before it:
//!
//! 1. Every block ends in one terminator, and every operand exists.
//! 2. Each instruction, alone and against the dominator tree.
//! 3. What several instructions must agree on.

use std::ops::Deref;

use super::Verifier;
use super::control_flow::Edges;
use super::operations::{Operation, op_name};
use super::report::{Check, Report};
use crate::analysis::{Cfg, Dominators};
use crate::diagnostic::Span;
use crate::ir::{Block, BlockId, Body, GlobalId, IdMap, Inst, InstId, Location, Op, TypeId, Value};

/// Memory that one thread keeps from function to function.
#[derive(Default)]
pub(super) struct Scratch {
    cfg: Cfg,
    dominators: Dominators,
    positions: IdMap<Inst, u32>,
    edges: IdMap<Block, Edges>,
}

/// The [`Verifier`] within one function, whose operands are known to exist.
pub(super) struct BodyVerifier<'a> {
    verifier: &'a Verifier<'a>,
    pub function: GlobalId,
    pub body: &'a Body,
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
    /// Where each instruction stands in its block.
    pub positions: &'a IdMap<Inst, u32>,
}

impl<'a> Deref for BodyVerifier<'a> {
    type Target = Verifier<'a>;

    fn deref(&self) -> &Self::Target {
        self.verifier
    }
}

impl Verifier<'_> {
    pub(super) fn check_body(
        &self,
        function: GlobalId,
        scratch: &mut Scratch,
        report: &mut Report,
    ) {
        let body = self.module.body(function);
        let mut sound = true;
        for block in body.blocks() {
            sound &= self.check_structure(function, block, &mut scratch.positions, report);
        }
        if !sound {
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
        };
        verifier.check(&mut scratch.edges, report);
    }

    fn check_structure(
        &self,
        function: GlobalId,
        block: BlockId,
        positions: &mut IdMap<Inst, u32>,
        report: &mut Report,
    ) -> bool {
        let body = self.module.body(function);
        let terminator = body.terminator(block);
        if terminator.is_none() {
            let fault = fault!("{} has no terminator", self.block_name(body, block));
            return self.add_in(function, body[block].location, Err(fault), report);
        }
        let mut sound = true;
        for (position, inst) in (0..).zip(body.block_insts(block)) {
            positions[inst] = position;
            let check = if body[inst].op.is_terminator() && Some(inst) != terminator {
                let name = op_name(body[inst].op);
                Err(fault!("`{name}` ends a block, but more follows it"))
            } else {
                let mut operands = body.operands(inst).iter();
                operands.try_for_each(|&operand| self.exists(body, operand))
            };
            sound &= self.add_in(function, body[inst].location, check, report);
        }
        sound
    }

    #[inline]
    fn exists(&self, body: &Body, operand: Value) -> Check {
        ensure!(body.owns(operand), "an operand has been removed, or belongs to another function");
        match operand {
            Value::Metadata(metadata) => {
                for &value in body.wrapped_values(metadata) {
                    ensure!(
                        value.as_metadata().is_none(),
                        "metadata cannot hold a value of type `metadata`"
                    );
                    self.exists(body, value)?;
                }
                Ok(())
            }
            Value::Global(_) | Value::Constant(_) => self.constant_exists(operand),
            _ => Ok(()),
        }
    }

    /// Reports on a part of `function`. What an edit made has no place, so the function lends its own.
    #[inline]
    pub(super) fn add_in(
        &self,
        function: GlobalId,
        location: Location,
        check: Check,
        report: &mut Report,
    ) -> bool {
        match check {
            Err(fault) if location == Location::NONE => {
                let note = format!("in new code of {}", self.global(function));
                report.add(self.module[function].location, Err(fault.note(note)))
            }
            check => report.add(location, check),
        }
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
        edges.clear();
        for block in self.body.blocks() {
            self.check_phis(block, edges, report);
            for inst in self.body.block_insts(block) {
                let check = self
                    .instruction(inst)
                    .and_then(|()| self.operands_available(block, inst, edges));
                if !self.add(inst, check, report) && report.is_full() {
                    return;
                }
            }
        }
    }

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
            Op::Call(_) | Op::Invoke(_) | Op::CallBr(_) | Op::DebugRecord(_) => {}
            Op::Resume | Op::CatchRet | Op::CleanupRet => {}
            op if op.is_pad() => {}
            _ => self.pure_operation(it)?,
        }
        ensure!(it.result != TypeId::METADATA, "no instruction can yield `metadata`");
        self.flags(it)
    }

    #[inline]
    pub fn add(&self, inst: InstId, check: Check, report: &mut Report) -> bool {
        check.is_ok() || self.add_in(self.function, self.body[inst].location, check, report)
    }

    #[inline]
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
