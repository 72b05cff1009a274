//! Making and reading floating-point constants of every format.

use rustc_apfloat::ieee::Double;
use rustc_apfloat::{Float, FloatConvert};

use super::float_literal::{self, by_format};
use super::{ConstantKind, Module, Type, TypeId, Value};
use crate::grammar::FloatType;

/// How many more bits of fraction a `double` has than a `float`.
const EXTRA_FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;

impl Module {
    /// The constant of the floating-point type `ty` that is nearest to `value`.
    ///
    /// ```
    /// use llwright::ir::{Module, Pointers, TypeId};
    ///
    /// let mut module = Module::new(Pointers::Opaque);
    /// let tenth = module.float(TypeId::FLOAT, 0.1);
    /// assert_eq!(module.constant_text(tenth), "float 0x3FB99999A0000000");
    /// assert_eq!(module.float_bits(tenth), Some(0.1_f32.to_bits().into()));
    /// ```
    ///
    /// # Panics
    /// If `ty` is not a floating-point type.
    pub fn float(&mut self, ty: TypeId, value: f64) -> Value {
        let double = u128::from(value.to_bits());
        let format = self.float_format(ty).expect("a floating-point type");
        // A `ppc_fp128` is the sum of two doubles, of which the second is zero here.
        let bits = by_format!(format, F => convert_float::<Double, F>(double), double);
        self.float_from_bits(ty, bits)
    }

    /// The constant of the floating-point type `ty` that a `bitcast` makes of the integer `bits`.
    ///
    /// # Panics
    /// If `ty` is not a floating-point type.
    pub fn float_from_bits(&mut self, ty: TypeId, bits: u128) -> Value {
        let low = bits as u64;
        let high = (bits >> 64) as u64;
        let kind = match self.float_format(ty).expect("a floating-point type") {
            FloatType::Half | FloatType::Bfloat => ConstantKind::float(self[ty], low & 0xFFFF),
            FloatType::Float => ConstantKind::float(self[ty], widen(low as u32)),
            FloatType::Double => ConstantKind::float(self[ty], low),
            FloatType::X86Fp80 => ConstantKind::WideFloat([high & 0xFFFF, low]),
            FloatType::Fp128 | FloatType::PpcFp128 => ConstantKind::WideFloat([low, high]),
        };
        self.constant(ty, kind)
    }

    /// The integer that a `bitcast` makes of a floating-point constant.
    #[must_use]
    pub fn float_bits(&self, value: Value) -> Option<u128> {
        let constant = self[value.as_constant()?];
        let join = |high: u64, low: u64| u128::from(high) << 64 | u128::from(low);
        Some(match (self.float_format(constant.ty)?, constant.kind) {
            (_, ConstantKind::Zero) => 0,
            (FloatType::Float, ConstantKind::Float { bits, .. }) => narrow(bits).into(),
            (_, ConstantKind::Float { bits, .. }) => bits.into(),
            (FloatType::X86Fp80, ConstantKind::WideFloat([high, low])) => join(high, low),
            (_, ConstantKind::WideFloat([low, high])) => join(high, low),
            _ => return None,
        })
    }

    /// The value of a floating-point constant, rounded if its type is wider than `double`.
    #[must_use]
    pub fn float_value(&self, value: Value) -> Option<f64> {
        let bits = self.float_bits(value)?;
        let format = self.float_format(self.constant_type(value))?;
        // The first half of a `ppc_fp128` is its value rounded to a `double`.
        let double = by_format!(format, F => convert_float::<F, Double>(bits), bits);
        Some(f64::from_bits(double as u64))
    }

    /// The literal for a floating-point constant, if the module spells it in a form that older
    /// releases do not read.
    pub(crate) fn newer_float_literal(&self, value: Value) -> Option<String> {
        if !self.presentation.float_literals {
            return None;
        }
        let constant = self[value.as_constant()?];
        let format = self.float_format(constant.ty)?;
        match (format, constant.kind) {
            (FloatType::Double, ConstantKind::Float { decimal: true, .. }) => None,
            (_, ConstantKind::Float { .. } | ConstantKind::WideFloat(_)) => {
                let text = float_literal::write(format, self.float_bits(value)?);
                let is_exact = matches!(constant.kind, ConstantKind::Float { .. })
                    && text.contains('.')
                    && text.parse().ok() == self.float_value(value);
                (!is_exact).then_some(text)
            }
            _ => None,
        }
    }

    /// The format of a floating-point type.
    #[must_use]
    pub fn float_format(&self, ty: TypeId) -> Option<FloatType> {
        match self[ty] {
            Type::Float(format) => Some(format),
            _ => None,
        }
    }
}

/// The bits of a `Source`, rounded to the nearest `Target`.
pub(crate) fn convert_float<Source: FloatConvert<Target>, Target: Float>(bits: u128) -> u128 {
    // Converting to the same format would make a signalling NaN quiet.
    if (Source::BITS, Source::PRECISION) == (Target::BITS, Target::PRECISION) {
        return bits;
    }
    Source::from_bits(bits).convert(&mut false).value.to_bits()
}

/// The `double` that stands for a `float` in the text. A conversion would make a NaN quiet.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if !value.is_nan() {
        return f64::from(value).to_bits();
    }
    let sign = u64::from(bits >> 31) << 63;
    let payload = u64::from(bits & !(-f32::INFINITY).to_bits());
    sign | f64::INFINITY.to_bits() | payload << EXTRA_FRACTION_BITS
}

/// The inverse of [`widen`].
fn narrow(bits: u64) -> u32 {
    let value = f64::from_bits(bits);
    if !value.is_nan() {
        return (value as f32).to_bits();
    }
    let sign = ((bits >> 63) as u32) << 31;
    let payload = (bits & !(-f64::INFINITY).to_bits()) >> EXTRA_FRACTION_BITS;
    sign | f32::INFINITY.to_bits() | payload as u32
}
