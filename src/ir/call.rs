//! What `call`, `invoke` and `callbr` have in common.

use super::{Attributes, Id, List, Symbol, TypeId};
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
    /// The `/* ... */` comment before each argument, each ended by a newline; empty if there is none.
    /// They are printed only while there are as many as arguments.
    pub(crate) argument_comments: Symbol,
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

    /// The convention with this number, by the first of its names that `is_known`.
    pub(crate) fn of_number(number: u32, is_known: impl Fn(CallingConvention) -> bool) -> Self {
        if number == 0 {
            return Self::Default;
        }
        let mut family = (0..u32::BITS).filter_map(|log| Self::riscv_vls(1 << log));
        if is_known(CallingConvention::RiscvVlsCc)
            && let Some(convention) = family.find(|it| it.number() == number)
        {
            return convention;
        }
        let mut names = CallingConvention::ALL.iter().copied();
        let name = names.find(|&it| it.number() == number && is_known(it));
        name.map_or(Self::Number(number), Self::Named)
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
