//! Making constants, reading their values, and replacing their operands.

use num_bigint::{BigInt, Sign};

use crate::ir::{
    Constant, ConstantId, ConstantKind, Expr, Flags, HashSet, List, Module, Op, Type, TypeId,
    Value, WideInt,
};

impl Module {
    /// The constant of this type and value, as an operand.
    pub fn constant(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        self.intern(Constant { ty, kind }).into()
    }

    /// An integer constant, cut to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is not an integer type.
    pub fn int(&mut self, ty: TypeId, value: i64) -> Value {
        let spare = 64_u32.saturating_sub(self.literal_width(ty).expect("an integer type"));
        self.constant(ty, ConstantKind::Int(value << spare >> spare))
    }

    /// As [`int`](Self::int), for up to 128 bits. A wider type extends the sign.
    ///
    /// # Panics
    /// If `ty` is not an integer type.
    pub fn wide_int(&mut self, ty: TypeId, value: i128) -> Value {
        self.big_int(ty, value.into())
    }

    /// As [`int`](Self::int), for any width: `bytes` are two's complement, least significant first.
    ///
    /// # Panics
    /// If `ty` is not an integer type.
    pub fn int_from_bytes(&mut self, ty: TypeId, bytes: &[u8]) -> Value {
        self.big_int(ty, BigInt::from_signed_bytes_le(bytes))
    }

    /// The zero of any type, as LLVM spells it: `0`, `0.0`, `null`, `none` or `zeroinitializer`.
    pub fn zero(&mut self, ty: TypeId) -> Value {
        self.constant(ty, ConstantKind::zero_of(self[ty]))
    }

    /// An integer constant of any size, cut to the width of `ty`, which must be an integer type.
    pub(crate) fn big_int(&mut self, ty: TypeId, value: BigInt) -> Value {
        let width = u64::from(self.literal_width(ty).expect("an integer type"));
        let value = cut_to_width(value, width, true);
        let kind = match i64::try_from(&value) {
            Ok(small) => ConstantKind::Int(small),
            Err(_) => ConstantKind::WideInt(self.intern_wide(&value)),
        };
        self.constant(ty, kind)
    }

    /// The width of a type whose constants are written as integers: an integer or a byte type.
    pub(crate) fn literal_width(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(width) | Type::Byte(width) => Some(width),
            _ => None,
        }
    }

    /// An array, vector or struct of type `ty`.
    pub fn aggregate(&mut self, ty: TypeId, elements: &[Value]) -> Value {
        let elements = self.list(elements);
        self.constant(ty, ConstantKind::Aggregate(elements))
    }

    /// The array `c"..."` of exactly these bytes.
    pub fn byte_array(&mut self, bytes: &[u8]) -> Value {
        let ty = self.intern(Type::Array { element: TypeId::I8, length: bytes.len() as u64 });
        let bytes = self.symbol(bytes);
        self.constant(ty, ConstantKind::Bytes(bytes))
    }

    /// A constant expression with the result type `ty`.
    pub fn constant_expr(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        let operands = self.list(operands);
        self.constant(ty, ConstantKind::Expr(Expr { op, flags, operands, in_range: None }))
    }

    /// What `value` is, if it is a constant.
    pub fn constant_kind(&self, value: Value) -> Option<ConstantKind> {
        Some(self[value.as_constant()?].kind)
    }

    /// The value of an integer constant, read as signed, if it fits.
    pub fn signed_value(&self, value: Value) -> Option<i64> {
        let constant = &self[value.as_constant()?];
        match constant.kind {
            ConstantKind::Int(value) => Some(value),
            ConstantKind::Zero => self.int_width(constant.ty).map(|_| 0),
            _ => None,
        }
    }

    /// The value of an integer constant, read as unsigned in its own width, if it fits.
    pub fn unsigned_value(&self, value: Value) -> Option<u64> {
        let constant = &self[value.as_constant()?];
        let width = self.int_width(constant.ty)?;
        if width <= 64 {
            return Some(self.signed_value(value)? as u64 & u64::MAX >> (64 - width));
        }
        self.wide_unsigned_value(value)?.try_into().ok()
    }

    /// As [`signed_value`](Self::signed_value), for up to 128 bits.
    pub fn wide_signed_value(&self, value: Value) -> Option<i128> {
        self.big_value(value)?.try_into().ok()
    }

    /// As [`unsigned_value`](Self::unsigned_value), for up to 128 bits.
    pub fn wide_unsigned_value(&self, value: Value) -> Option<u128> {
        self.big_unsigned_value(value)?.try_into().ok()
    }

    /// The value of any integer constant, in as few bytes as
    /// [`int_from_bytes`](Self::int_from_bytes) needs.
    pub fn int_bytes(&self, value: Value) -> Option<Vec<u8>> {
        Some(self.big_value(value)?.to_signed_bytes_le())
    }

    /// The value of any integer constant, read as signed.
    pub(crate) fn big_value(&self, value: Value) -> Option<BigInt> {
        match self.constant_kind(value)? {
            ConstantKind::WideInt(wide) => Some(self.wide_value(wide)),
            _ => self.signed_value(value).map(BigInt::from),
        }
    }

    /// The value of any integer constant, read as unsigned.
    pub(crate) fn big_unsigned_value(&self, value: Value) -> Option<BigInt> {
        let mut number = self.big_value(value)?;
        if number.sign() == Sign::Minus {
            number += BigInt::from(1) << self.int_width(self.constant_type(value))?;
        }
        Some(number)
    }

    pub(super) fn intern_wide(&mut self, value: &BigInt) -> WideInt {
        WideInt(self.symbol(value.to_signed_bytes_le()))
    }

    pub(crate) fn wide_value(&self, wide: WideInt) -> BigInt {
        BigInt::from_signed_bytes_le(&self[wide.0])
    }

    /// `value`, and each constant and global that it is made of at any depth, once.
    pub fn constant_parts(&self, value: Value) -> impl Iterator<Item = Value> {
        let mut pending = Vec::new();
        let mut seen = HashSet::default();
        std::iter::successors(Some(value), move |value| {
            if let Value::Constant(constant) = *value {
                pending.extend(self.constant_operands(constant).filter(|&part| seen.insert(part)));
            }
            pending.pop()
        })
    }

    /// The constants and globals that `constant` is made of.
    pub fn constant_operands(&self, constant: ConstantId) -> impl Iterator<Item = Value> {
        use ConstantKind as Kind;
        let (one, many) = match self[constant].kind {
            Kind::Aggregate(operands)
            | Kind::PtrAuth(operands)
            | Kind::Expr(Expr { operands, .. }) => (None, operands),
            Kind::Splat(lane) => (Some(lane), List::EMPTY),
            Kind::BlockAddress { function, .. }
            | Kind::BlockName { function, .. }
            | Kind::DsoLocalEquivalent(function)
            | Kind::NoCfi(function) => (Some(function.into()), List::EMPTY),
            Kind::Int(_)
            | Kind::WideInt(_)
            | Kind::Float { .. }
            | Kind::WideFloat(_)
            | Kind::Bytes(_) => (None, List::EMPTY),
            Kind::Null
            | Kind::None
            | Kind::Undef
            | Kind::Poison
            | Kind::Zero
            | Kind::InlineAsm(_) => (None, List::EMPTY),
        };
        one.into_iter().chain(self[many].iter().copied())
    }

    /// `constant` with other operands, in the order of [`constant_operands`](Self::constant_operands).
    ///
    /// # Panics
    /// If a `splat` is given no operand, or a `blockaddress`, `dso_local_equivalent` or `no_cfi`
    /// anything but a global.
    #[must_use]
    pub fn with_operands(&mut self, constant: ConstantId, operands: &[Value]) -> Value {
        self.constant_with_operands(self[constant], operands)
    }

    /// As [`with_operands`](Self::with_operands), for a constant that need not be interned.
    pub(in crate::ir) fn constant_with_operands(
        &mut self,
        constant: Constant,
        operands: &[Value],
    ) -> Value {
        use ConstantKind as Kind;
        let Constant { ty, mut kind } = constant;
        match &mut kind {
            Kind::Aggregate(list)
            | Kind::PtrAuth(list)
            | Kind::Expr(Expr { operands: list, .. }) => {
                *list = self.list(operands);
            }
            Kind::Splat(lane) => *lane = operands[0],
            Kind::BlockAddress { function, .. }
            | Kind::DsoLocalEquivalent(function)
            | Kind::NoCfi(function) => {
                *function = operands[0].as_global().expect("this constant names a global");
            }
            _ => {}
        }
        self.constant(ty, kind)
    }
}

/// The lowest `width` bits of `value`, as a number with or without a sign. Without one, `value`
/// must not be negative.
pub(crate) fn cut_to_width(mut value: BigInt, width: u64, is_signed: bool) -> BigInt {
    if value.bits() >= width {
        let modulus = BigInt::from(1) << width;
        value &= &modulus - 1;
        if is_signed && value.bit(width - 1) {
            value -= modulus;
        }
    }
    value
}
