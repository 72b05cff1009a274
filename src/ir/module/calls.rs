//! Describing a call, and telling its operands apart.

use crate::ir::{
    Attributes, Body, Call, ConstantKind, Convention, GlobalId, InlineAsm, InstId, List, Module,
    Symbol, TypeId, Value,
};

impl Call {
    /// A plain call of a function of type `ty`, with `arguments` arguments.
    pub fn new(module: &mut Module, ty: TypeId, arguments: usize) -> Self {
        Self {
            ty,
            tail: None,
            convention: Convention::Default,
            address_space: None,
            result_attributes: Attributes::EMPTY,
            argument_attributes: module.list(&vec![Attributes::EMPTY; arguments]),
            attributes: Attributes::EMPTY,
            bundles: List::EMPTY,
            spells_type: false,
            forwards_varargs: false,
            argument_comments: crate::ir::Symbol::EMPTY,
        }
    }
}

/// A `call`, `invoke` or `callbr`, with its operands told apart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CallSite<'a> {
    /// Everything but the operands.
    pub call: &'a Call,
    /// What is called: operand 0.
    pub callee: Value,
    /// The arguments: argument `i` is operand `i + 1`.
    pub arguments: &'a [Value],
    /// The operands of all bundles, end to end.
    pub bundle_operands: &'a [Value],
    /// The blocks where an `invoke` or `callbr` goes on.
    pub targets: &'a [Value],
}

impl<'a> CallSite<'a> {
    /// The callee, if it is a function itself, called with its own type.
    pub fn direct_callee(&self, module: &Module) -> Option<GlobalId> {
        let callee = self.callee.as_global()?;
        (module[callee].function().is_some() && module[callee].value_type() == self.call.ty)
            .then_some(callee)
    }

    /// The operands of the bundle `tag`.
    pub(crate) fn bundle(&self, module: &'a Module, tag: &str) -> Option<&'a [Value]> {
        let mut bundles = self.bundles(module);
        bundles.find(|&(own, _)| module[own] == *tag.as_bytes()).map(|(_, operands)| operands)
    }

    /// The tag and the operands of each bundle.
    pub fn bundles(
        &self,
        module: &'a Module,
    ) -> impl Iterator<Item = (Symbol, &'a [Value])> + use<'a> {
        let mut rest = self.bundle_operands;
        module[self.call.bundles].iter().map_while(move |bundle| {
            Some((bundle.tag, rest.split_off(..bundle.operands as usize)?))
        })
    }
}

impl Module {
    /// The parts of `inst`, if it is a `call`, `invoke` or `callbr` with the operands that it needs.
    #[inline]
    pub fn call_site<'a>(&'a self, body: &'a Body, inst: InstId) -> Option<CallSite<'a>> {
        let call = &self[body[inst].op.call()?];
        let (&callee, rest) = body.operands(inst).split_first()?;
        let (arguments, rest) = rest.split_at_checked(self[call.argument_attributes].len())?;
        let in_bundles = self[call.bundles].iter().map(|bundle| bundle.operands as usize).sum();
        let (bundle_operands, targets) = rest.split_at_checked(in_bundles)?;
        Some(CallSite { call, callee, arguments, bundle_operands, targets })
    }

    /// The global that `inst` calls by its name, with whatever type.
    pub(crate) fn callee(&self, body: &Body, inst: InstId) -> Option<GlobalId> {
        self.call_site(body, inst)?.callee.as_global()
    }

    /// What `callee` says, if it is inline assembly.
    pub(crate) fn inline_asm(&self, callee: Value) -> Option<InlineAsm> {
        match self.constant_kind(callee)? {
            ConstantKind::InlineAsm(asm) => Some(asm),
            _ => None,
        }
    }

    /// `asm` as something to call with the function type `ty`.
    pub(crate) fn asm_callee(&mut self, asm: InlineAsm, ty: TypeId) -> Value {
        let pointer = self.pointer_to(ty, 0);
        self.constant(pointer, ConstantKind::InlineAsm(asm))
    }
}
