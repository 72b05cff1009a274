//! Constants, constant expressions and inline assembly.

use super::{BlockId, Flags, GlobalId, Id, List, Name, Op, Symbol, Type, TypeId, Value};
use crate::grammar::{FloatType, SpecialType};

/// An interned [`Constant`].
pub type ConstantId = Id<Constant>;

/// A constant. Its operands are constants or globals, never local values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Its type.
    pub ty: TypeId,
    /// Its value.
    pub kind: ConstantKind,
}

/// The value of a [`Constant`], as it was spelled: nothing is folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstantKind {
    /// An integer, sign-extended from its type's width: `true` is -1. See
    /// [`Module::int`](super::Module::int).
    Int(i64),
    /// An integer whose signed value does not fit in 64 bits.
    WideInt(WideInt),
    /// A `half`, `bfloat`, `float` or `double`.
    Float {
        /// The 16 bits of a `half` or `bfloat`. A `float` has the bits of the equal `double`.
        bits: u64,
        /// Whether it is written in decimal. Releases differ on when they do so.
        decimal: bool,
    },
    /// An `x86_fp80`, `fp128` or `ppc_fp128`: its hexadecimal digits as written, the last 16 second.
    WideFloat([u64; 2]),
    /// `null`
    Null,
    /// `none`
    None,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// `zeroinitializer`
    Zero,
    /// `c"text\00"`
    Bytes(Symbol),
    /// An array, vector or struct, by its elements.
    Aggregate(List<Value>),
    /// `splat (i32 1)`
    Splat(Value),
    /// `blockaddress(@f, %block)`
    BlockAddress {
        /// The function.
        function: GlobalId,
        /// A block of that function's body.
        block: BlockId,
    },
    /// A `blockaddress` while the parser has yet to read its function. No finished module has one.
    #[doc(hidden)]
    BlockName { function: GlobalId, block: Name },
    /// `dso_local_equivalent @f`
    DsoLocalEquivalent(GlobalId),
    /// `no_cfi @f`
    NoCfi(GlobalId),
    /// `ptrauth (ptr @f, i32 0, ...)`, with the operands that were written.
    PtrAuth(List<Value>),
    /// A constant expression.
    Expr(Expr),
    /// The callee of a call of inline assembly. Its type is a pointer to the call's type.
    InlineAsm(InlineAsm),
}

/// An integer of any size, as interned two's-complement bytes, least significant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WideInt(pub(super) Symbol);

/// An instruction on constants, with the operands that the instruction would have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Expr {
    /// The operation.
    pub op: Op,
    /// `inbounds`, `nuw` and their like.
    pub flags: Flags,
    /// The operands.
    pub operands: List<Value>,
    /// The `inrange` mark of a `getelementptr`.
    pub in_range: Option<InRange>,
}

/// The part of a global that a constant `getelementptr` may be used to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InRange {
    /// `inrange` before the operand with this number, up to LLVM 18.
    Operand(u32),
    /// `inrange(start, end)`, as two `i64` constants.
    Offsets(ConstantId, ConstantId),
}

/// `asm sideeffect "nop", "~{memory}"`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct InlineAsm {
    /// The assembly text.
    pub text: Symbol,
    /// The constraints, separated by commas.
    pub constraints: Symbol,
    /// `sideeffect`
    pub side_effect: bool,
    /// `alignstack`
    pub align_stack: bool,
    /// `inteldialect`
    pub intel_dialect: bool,
    /// `unwind`
    pub unwind: bool,
}

impl ConstantKind {
    /// A [`Float`](Self::Float) as `llvm-dis` spells it: in decimal if seven digits bring it back.
    pub(crate) fn float(ty: Type, bits: u64) -> Self {
        let value = f64::from_bits(bits);
        let decimal = matches!(ty, Type::Float(FloatType::Float | FloatType::Double))
            && value.is_finite()
            && !has_many_digits(value)
            && format!("{value:.6e}").parse() == Ok(value);
        Self::Float { bits, decimal }
    }

    /// See [`Module::zero`](super::Module::zero).
    pub(crate) fn zero_of(ty: Type) -> Self {
        match ty {
            Type::Int(_) | Type::Byte(_) => Self::Int(0),
            Type::Float(FloatType::X86Fp80 | FloatType::Fp128 | FloatType::PpcFp128) => {
                Self::WideFloat([0; 2])
            }
            Type::Float(float) => Self::Float {
                bits: 0,
                decimal: matches!(float, FloatType::Float | FloatType::Double),
            },
            Type::Pointer { .. } => Self::Null,
            Type::Special(SpecialType::Token) => Self::None,
            _ => Self::Zero,
        }
    }
}

/// Whether the eighth to tenth digits of `value` are plainly not zero. That settles most numbers
/// without printing them.
fn has_many_digits(value: f64) -> bool {
    let scaled = value * 10_f64.powi(6_i32.saturating_sub(value.abs().log10().floor() as i32));
    (scaled - scaled.round()).abs() > 1e-3
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            cases: 20_000,
            ..Default::default()
        })]

        #[test]
        fn seven_digits_are_never_many(
            digits in prop_oneof![-9_999_999..=9_999_999, -1..=1, Just(9_999_999)],
            exponent in -330..=301,
        ) {
            let value: f64 = format!("{digits}e{exponent}").parse().unwrap();
            prop_assert!(!has_many_digits(value), "{value:e}");
        }
    }
}
