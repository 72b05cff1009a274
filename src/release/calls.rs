//! Calls, inline assembly, and the intrinsics whose operands have changed.

use super::constructs::{element_typed_argument, vector_construct};
use super::walk::{Walk, first_time};
use crate::grammar::{AttributeKind, CallingConvention, Constraint, ConstraintRole, Construct};
use crate::intrinsic::Intrinsic;
use crate::ir::{Call, CallSite, Convention, GlobalId, InlineAsm, Op, TypeId, Value};

impl Walk<'_> {
    pub(super) fn call(&mut self, op: Op, site: CallSite) {
        if op.call().is_some_and(|call| first_time(&mut self.seen.calls[call], self.round)) {
            self.description(site.call);
        }
        let has_metadata = site.bundle_operands.iter().any(|it| it.as_metadata().is_some());
        self.note_if(has_metadata, Construct::BundleMetadata);
        if let Some(asm) = self.module.inline_asm(site.callee) {
            self.assembly(asm, site, matches!(op, Op::CallBr(_)));
        } else if let Some(callee) = site.callee.as_global() {
            self.note_if(matches!(op, Op::CallBr(_)), Construct::CallbrIntrinsic);
            let mismatched = self.module[callee].value_type() != site.call.ty;

            self.note_if(
                mismatched && !self.module[callee].is_undeclared(),
                Construct::MismatchedCallee,
            );
            if let Some(&Value::Constant(first)) = site.arguments.first()
                && self.module[first].ty == TypeId::TOKEN
            {
                self.note_each(projection(self.module.global_name(callee)));
            }
            if first_time(&mut self.seen.callees[callee], self.round) {
                self.intrinsic(callee, site.call);
            }
        }
    }

    pub(super) fn convention(&mut self, convention: Convention) {
        match convention {
            Convention::Named(named) => self.note(named),
            Convention::RiscvVls(_) => self.note(CallingConvention::RiscvVlsCc),
            Convention::Default | Convention::Number(_) => {}
        }
    }

    fn description(&mut self, call: &Call) {
        self.ty(call.ty);
        self.note_each(call.tail);
        self.convention(call.convention);
        self.note_if(call.address_space.is_some(), Construct::FunctionAddressSpace);
        self.note_if(!call.bundles.is_empty(), Construct::OperandBundle);
        self.result_attributes(call.result_attributes);
        self.attributes(call.attributes);
        for &attributes in &self.module[call.argument_attributes] {
            self.parameter_attributes(attributes);
        }
    }

    fn intrinsic(&mut self, callee: GlobalId, call: &Call) {
        let module = self.module;
        let Some((result, operands, _)) = module.signature(call.ty) else { return };
        let Some(Intrinsic { stem, .. }) = Intrinsic::of(module, callee) else { return };
        self.note_each(operands_construct(stem, operands.len(), result));
        if module.scalar_type(result) != result {
            self.note_each(vector_construct(stem));
        }
        if let Some((_, untyped)) = element_typed_argument(stem) {
            self.note_if(self.element_types(call) == 0, untyped);
        }
    }

    /// How many arguments have `elementtype`.
    fn element_types(&self, call: &Call) -> usize {
        let arguments = self.module[call.argument_attributes].iter();
        arguments
            .filter(|&&list| self.module.has_attribute(list, AttributeKind::Elementtype))
            .count()
    }

    fn assembly(&mut self, asm: InlineAsm, site: CallSite, branches: bool) {
        let module = self.module;
        let constraints = || Constraint::list(&module[asm.constraints]);
        let has_labels = constraints().any(|constraint| constraint.role == ConstraintRole::Label);
        self.note_if(asm.unwind, Construct::AsmUnwind);
        self.note_if(has_labels, Construct::AsmLabelConstraint);
        self.note_if(
            branches && site.targets.len() > 1 && !has_labels,
            Construct::AsmLabelArgument,
        );

        let indirect = constraints().filter(|constraint| constraint.is_indirect).count();
        let typed = self.element_types(site.call);
        self.note_if(typed > 0, Construct::AsmElementType);
        self.note_if(typed < indirect, Construct::AsmUntypedIndirect);
    }
}

/// The construct that a call of `name` is, if it has a constant in place of a statepoint's token.
fn projection(name: &[u8]) -> Option<Construct> {
    match name.strip_prefix(b"llvm.experimental.gc.")? {
        stem if stem.starts_with(b"relocate") => Some(Construct::UndefinedRelocation),
        stem if stem.starts_with(b"result") => Some(Construct::UndefinedStatepointResult),
        _ => None,
    }
}

/// The form of an intrinsic that has `count` operands. Only newer forms are here, since LLVM
/// upgrades the older ones as it reads them.
fn operands_construct(stem: &str, count: usize, result: TypeId) -> Option<Construct> {
    Some(match (stem, count) {
        ("coro.end", 3) if result == TypeId::VOID => Construct::CoroEndVoid,
        ("coro.end", 3) => Construct::CoroEndToken,
        ("dbg.value", 3) => Construct::DbgValueWithoutOffset,
        ("lifetime.start" | "lifetime.end", 1) => Construct::LifetimeWithoutSize,
        ("masked.load" | "masked.store" | "masked.gather" | "masked.scatter", 3) => {
            Construct::MaskedWithoutAlignment
        }
        ("memcpy" | "memmove" | "memset", 4) => Construct::MemcpyWithoutAlignment,
        ("objectsize", 3) => Construct::ObjectsizeNullOperand,
        ("objectsize", 4) => Construct::ObjectsizeDynamicOperand,
        ("ptr.annotation" | "var.annotation", 5) => Construct::AnnotationArguments,
        _ => return None,
    })
}
