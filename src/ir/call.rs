//! What `call`, `invoke` and `callbr` have in common.

use super::{Attributes, Body, GlobalId, Id, InstId, List, Module, Symbol, TypeId, Value};
use crate::grammar::{CallingConvention, TailKind};

/// An interned [`Call`]. To change a call, intern a changed copy and put its id in the `Op`.
pub type CallId = Id<Call>;

/// Everything about a call but its operands and flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// The function type with which the callee is called.
    pub ty: TypeId,
    /// `tail`, `musttail` or `notail`.
    pub tail: Option<TailKind>,
    /// The calling convention.
    pub convention: Convention,
    /// The callee's address space, if written.
    pub address_space: Option<u32>,
    /// The attributes of the result.
    pub result_attributes: Attributes,
    /// The attributes of each argument: exactly one entry for each, since this counts them.
    pub argument_attributes: List<Attributes>,
    /// The attributes after the arguments.
    pub attributes: Attributes,
    /// The operand bundles.
    pub bundles: List<Bundle>,
    /// Whether the whole function type is written although the result type would do.
    pub spells_type: bool,
    /// Whether the arguments of this `musttail` call end in `...`.
    pub forwards_varargs: bool,
}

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
        }
    }
}

/// `"deopt"(i32 1, i32 2)`, less its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    /// The tag, as in `"deopt"`.
    pub tag: Symbol,
    /// How many of the call's operands are this bundle's.
    pub operands: u32,
}

/// A calling convention, as it was spelled. Compare [`number`](Self::number)s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// None is written, which means C's.
    #[default]
    Default,
    /// `fastcc`
    Named(CallingConvention),
    /// `cc8`
    Number(u32),
    /// `riscv_vls_cc(256)`: one of a family, by its vector length in bits.
    RiscvVls(u32),
}

impl Convention {
    /// `riscv_vls_cc(bits)`, if there is such a convention.
    pub(crate) fn riscv_vls(bits: u32) -> Option<Self> {
        (bits.is_power_of_two() && (32..=65536).contains(&bits)).then_some(Self::RiscvVls(bits))
    }

    /// LLVM's number for the convention.
    pub fn number(self) -> u32 {
        match self {
            Self::Default => 0,
            Self::Named(named) => named.number(),
            Self::Number(number) => number,
            // The keyword alone means 128 bits, and each doubling is the next number.
            Self::RiscvVls(bits) => {
                CallingConvention::RiscvVlsCc.number() + bits.trailing_zeros() - 7
            }
        }
    }

    /// Whether this is `named`, however it was spelled.
    pub fn is(self, named: CallingConvention) -> bool {
        self.number() == named.number()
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
}
