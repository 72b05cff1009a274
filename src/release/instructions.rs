//! Instructions and debug records.

use super::constructs::{atomic_construct, fast_math_features};
use super::feature::Feature;
use super::walk::Walk;
use crate::analysis::parent_pad;
use crate::grammar::{AtomicOrdering, Construct, DiKind, Keyword};
use crate::ir::{
    Access, Body, CallSite, Inst, InstId, MetadataUse, Op, Scope, Symbol, TypeId, Value,
};

impl Walk<'_> {
    pub(super) fn instruction(&mut self, body: &Body, id: InstId, with_operands: bool) {
        let inst = &body[id];
        let operands = body.operands(id);
        self.enter(inst.location, inst.comments);
        self.keywords(inst);
        match inst.op {
            Op::DebugRecord(kind) => self.note(kind),
            Op::Phi => self.note_if(operands.is_empty(), Construct::EmptyPhi),
            Op::GetElementPtr(source) => self.ty(source),
            Op::Alloca { allocated, align } => {
                self.ty(allocated);
                self.alignment(align);
                let space = self.module.address_space(inst.ty).unwrap_or(0);
                self.note_if(space != 0, Construct::AllocaAddressSpace);
                self.note_if(
                    space != 0 && !operands.is_empty(),
                    Construct::CountedAllocaAddressSpace,
                );
                self.note_if(space != self.stack_space, Construct::ForeignAlloca);
            }
            Op::ICmp(_) | Op::FCmp(_) => {
                self.note_if(self.is_scalable(inst.ty), Construct::ScalableComparison)
            }
            Op::CallBr(_) => self.note_if(inst.ty != TypeId::VOID, Construct::CallbrOutput),
            _ => {}
        }
        if let Some(access) = inst.op.access() {
            self.access(body, id, access);
        }
        let site = inst.op.call().and_then(|_| self.module.call_site(body, id));
        if let Some(site) = site {
            self.call(inst.op, site);
            self.note_if(site.call.argument_comments != Symbol::EMPTY, Construct::BlockComment);
            let is_bare = matches!(inst.op, Op::Invoke(_)) && site.call.bundles.is_empty();
            self.note_if(
                is_bare && unwinds_within_funclet(body, site),
                Construct::UnbundledIntrinsicInvoke,
            );
        }
        // The type of a direct callee and that of an `alloca` are not written, and so bind no release.
        if with_operands {
            let is_direct = site.is_some_and(|site| {
                site.callee.as_global().is_some() || self.is_assembly(site.callee)
            });
            for &operand in &operands[usize::from(is_direct)..] {
                self.operand(body, operand);
            }
        }
        if !matches!(inst.op, Op::Alloca { .. }) {
            self.ty(inst.ty);
        }
        if !inst.attachments.is_empty() {
            self.attachments(inst.attachments);
        }
        if let Some(location) = inst.debug_location {
            self.inline_node(location);
        }
    }

    #[inline(always)]
    fn keywords(&mut self, inst: &Inst) {
        let Some(opcode) = inst.op.opcode() else { return };
        self.note(opcode);
        if inst.flags.is_empty() {
            return;
        }
        self.note_each(inst.flags.iter().map(|flag| Feature::Flag(flag, opcode)));
        if inst.flags.iter().any(|flag| flag.is_fast_math()) {
            self.note_each(fast_math_features(self.module, inst));
        }
    }

    fn is_assembly(&self, callee: Value) -> bool {
        self.module.inline_asm(callee).is_some()
    }

    fn operand(&mut self, body: &Body, operand: Value) {
        self.ty(self.module.type_of(body, operand));
        let Value::Metadata(wrapper) = operand else { return self.constant(operand) };
        match body[wrapper] {
            MetadataUse::One(metadata) => self.metadata_operand(metadata),
            MetadataUse::ArgList(_) => self.note(DiKind::DIArgList),
        }
        for &value in body.wrapped_values(wrapper) {
            self.ty(self.module.type_of(body, value));
            self.constant(value);
        }
    }

    fn access(&mut self, body: &Body, id: InstId, access: Access) {
        self.alignment(access.align);
        let Some(ordering) = access.ordering else { return };
        self.note_if(access.scope == Scope::SINGLE_THREAD_KEYWORD, Keyword::Singlethread);
        self.note_if(access.scope.name().is_some(), Keyword::Syncscope);
        let op = body[id].op;
        let Some(accessed) = self.module.accessed_type(body, id) else { return };
        self.note_each(atomic_construct(op, self.module[accessed]));
        match op {
            Op::AtomicRmw(_, operation) => self.note(operation),
            Op::CmpXchg(_, failure) => {
                self.note_if(is_stronger(failure, ordering), Construct::CmpxchgStrongFailure)
            }
            _ => return,
        }
        self.note_if(access.align.is_some(), Construct::AtomicAlignment);
    }
}

/// Whether an `invoke` unwinds to a pad within another. Only that of an intrinsic can without a bundle.
fn unwinds_within_funclet(body: &Body, invoke: CallSite) -> bool {
    let target = invoke.targets.last().and_then(|target| target.as_block());
    let pad = target.and_then(|block| body.pad(block));
    pad.is_some_and(|pad| parent_pad(body, pad).is_some())
}

/// `acquire` is not stronger than `release`: neither holds the other.
fn is_stronger(failure: AtomicOrdering, success: AtomicOrdering) -> bool {
    match failure {
        AtomicOrdering::SeqCst => success != AtomicOrdering::SeqCst,
        AtomicOrdering::Acquire => success == AtomicOrdering::Monotonic,
        _ => false,
    }
}
