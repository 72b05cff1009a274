//! The floating-point literals that came with `f0x`: the same forms for every type.
//!
//! A decimal or a hexadecimal number as in C means the nearest value. `+inf`, `-qnan`, `+nan(0x2A)`
//! and `+snan(0x1)` are the special values, and `f0x` gives the bits themselves.

use rustc_apfloat::{Float, Round, Status};

use crate::grammar::FloatType;

/// Evaluates `$ieee` with `$F` as the type that computes in `$format`. For `ppc_fp128`, which is a
/// pair of doubles, it evaluates `$pair` instead if that is given.
macro_rules! by_format {
    ($format:expr, $F:ident => $any:expr) => {
        by_format!($format, $F => $any, {
            type $F = rustc_apfloat::ppc::DoubleDouble;
            $any
        })
    };
    ($format:expr, $F:ident => $ieee:expr, $pair:expr) => {
        by_format!(@ $format, $F, $ieee, $pair,
            Half: Half, Bfloat: BFloat, Float: Single, Double: Double,
            X86Fp80: X87DoubleExtended, Fp128: Quad)
    };
    (@ $format:expr, $F:ident, $ieee:expr, $pair:expr, $($variant:ident: $ty:ident),*) => {
        match $format {
            $($crate::grammar::FloatType::$variant => {
                type $F = rustc_apfloat::ieee::$ty;
                $ieee
            })*
            $crate::grammar::FloatType::PpcFp128 => $pair,
        }
    };
}
pub(crate) use by_format;

/// The bits of the literal `text`, or what is wrong with it.
pub(crate) fn read(format: FloatType, text: &str) -> Result<u128, &'static str> {
    if let Some(digits) = text.strip_prefix("f0x") {
        return match u128::from_str_radix(digits, 16) {
            Ok(bits) if digits.len() == hex_digits(format) => Ok(bits),
            _ => Err("does not have one digit for every four bits of"),
        };
    }
    if let Some(bits) = by_format!(special_format(format), F => read_special::<F>(text)) {
        return Ok(bits);
    }
    // The standard library is many times faster, and most such literals are a `float`.
    if format == FloatType::Float
        && let Ok(value) = text.parse::<f32>()
        && value.is_normal()
    {
        return Ok(value.to_bits().into());
    }
    by_format!(format, F => read_number::<F>(text))
}

/// The literal that `llvm-dis` prints for `bits`. Where that would lose a bit, it is `f0x`.
pub(crate) fn write(format: FloatType, bits: u128) -> String {
    let short = by_format!(special_format(format), F => write_special::<F>(bits))
        .or_else(|| by_format!(format, F => write_number::<F>(bits)));
    match short {
        Some(text) if read(format, &text) == Ok(bits) => text,
        _ => format!("f0x{bits:0digits$X}", digits = hex_digits(format)),
    }
}

fn hex_digits(format: FloatType) -> usize {
    format.bits() as usize / 4
}

/// A special `ppc_fp128` is the special `double` in its low bits.
fn special_format(format: FloatType) -> FloatType {
    if format == FloatType::PpcFp128 { FloatType::Double } else { format }
}

fn read_special<F: Float>(text: &str) -> Option<u128> {
    let payload = |rest: &str| {
        let digits = rest.strip_prefix("(0x")?.strip_suffix(')')?;
        // As in LLVM, the bits that do not fit are dropped.
        u128::from_str_radix(&digits[digits.len().saturating_sub(32)..], 16).ok()
    };
    let value = match text.get(1..)? {
        "inf" => F::INFINITY,
        "qnan" => F::qnan(None),
        name => match name.strip_prefix("snan") {
            Some(rest) => F::snan(Some(payload(rest)?)),
            None => F::qnan(Some(payload(name.strip_prefix("nan")?)?)),
        },
    };
    Some(if text.starts_with('-') { -value } else { value }.to_bits())
}

fn read_number<F: Float>(text: &str) -> Result<u128, &'static str> {
    let read = F::from_str_r(text, Round::NearestTiesToEven).map_err(|_| "is not a number of")?;
    if read.status.contains(Status::OVERFLOW) {
        return Err("is too large for");
    }
    if read.status.contains(Status::UNDERFLOW) && read.value.is_zero() {
        return Err("is too small for");
    }
    Ok(read.value.to_bits())
}

fn write_special<F: Float>(bits: u128) -> Option<String> {
    let value = F::from_bits(bits & u128::MAX >> (128 - F::BITS));
    if value.is_finite() {
        return None;
    }
    let sign = if value.is_negative() { '-' } else { '+' };
    let payload = bits & ((1 << (F::PRECISION - 2)) - 1);
    Some(if value.is_infinite() {
        format!("{sign}inf")
    } else if value.is_signaling() {
        format!("{sign}snan(0x{payload:X})")
    } else if payload == 0 {
        format!("{sign}qnan")
    } else {
        format!("{sign}nan(0x{payload:X})")
    })
}

/// Six digits, as in `1.234560e+05`.
fn write_number<F: Float>(bits: u128) -> Option<String> {
    let value = F::from_bits(bits);
    value.is_finite().then(|| format!("{value:#padding$.6}", padding = 0))
}
