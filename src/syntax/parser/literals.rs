//! Integer and floating-point literals.

use num_bigint::BigInt;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half};

use super::code::Code;
use super::state::{Parser, Result};
use crate::diagnostic::Diagnostic;
use crate::grammar::FloatType;
use crate::ir::{ConstantKind, Location, Type, TypeId, Value, convert_float, float_literal};
use crate::syntax::lexer::{Lexeme, Token, decimal, hexadecimal};

impl Parser<'_> {
    /// An integer literal as a constant of type `ty`. Like LLVM, it drops bits that do not fit.
    pub fn integer_constant(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        if self.chunk.module.literal_width(ty).is_none() {
            let error = self.unsuited(lexeme, "an integer", ty);
            let is_float = matches!(self.chunk.module[ty], Type::Float(_));
            return Err(if is_float {
                error.help("a floating-point literal has a point, as in `1.0`")
            } else {
                error
            });
        }
        Ok(match self.small_integer(lexeme) {
            Some(small) => self.chunk.module.int(ty, small),
            None => {
                let big = self.big_integer(lexeme);
                self.chunk.module.big_int(ty, big)
            }
        })
    }

    /// A bare integer as a constant of type `ty`, which is an integer type.
    pub fn bare_integer(&mut self, ty: TypeId) -> Result<Value> {
        let lexeme = self.integer_token()?;
        self.integer_constant(lexeme, ty)
    }

    pub fn integer_token(&mut self) -> Result<Lexeme> {
        if self.at(Token::HexInt) {
            Ok(self.advance())
        } else {
            self.expect_kind(Token::Int, "an integer")
        }
    }

    /// The value of a decimal literal, if it fits.
    #[inline]
    pub fn small_integer(&self, lexeme: Lexeme) -> Option<i64> {
        if let Some(number) = lexeme.number() {
            return Some(number.into());
        }
        match self.text_of(lexeme) {
            [b'-', digits @ ..] => 0_i64.checked_sub_unsigned(decimal(digits)?),
            digits @ [b'0'..=b'9', ..] => decimal(digits)?.try_into().ok(),
            _ => None,
        }
    }

    /// The value of any integer literal. After `s0x`, the highest bit that is set is the sign.
    pub fn big_integer(&self, lexeme: Lexeme) -> BigInt {
        let parse = |digits, radix| {
            BigInt::parse_bytes(digits, radix).expect("the lexer admits only digits")
        };
        match self.text_of(lexeme) {
            [b'u', b'0', b'x', digits @ ..] => parse(digits, 16),
            [b's', b'0', b'x', digits @ ..] => {
                let unsigned = parse(digits, 16);
                if unsigned.bits() == 0 {
                    unsigned
                } else {
                    &unsigned - (BigInt::from(1) << unsigned.bits())
                }
            }
            digits => parse(digits, 10),
        }
    }

    /// A floating-point literal as a constant of type `ty`.
    pub fn float_constant(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        let Type::Float(format) = self.chunk.module[ty] else {
            return Err(self.unsuited(lexeme, "a floating-point literal", ty));
        };
        let is_wide = format.bits() > u64::BITS;
        if lexeme.token == Token::NewerFloat || lexeme.token == Token::Float && is_wide {
            return self.newer_float(lexeme, ty, format);
        }
        let kind = match (format, self.text_of(lexeme)) {
            (FloatType::Half, [b'0', b'x', b'H', digits @ ..])
            | (FloatType::Bfloat, [b'0', b'x', b'R', digits @ ..]) => ConstantKind::Float {
                bits: self.fitting::<u16>(lexeme, hexadecimal(digits))?.into(),
                decimal: false,
            },
            (FloatType::X86Fp80, [b'0', b'x', b'K', digits @ ..]) => {
                self.wide_float(lexeme, digits, digits.len().min(4))?
            }
            (FloatType::Fp128, [b'0', b'x', b'L', digits @ ..])
            | (FloatType::PpcFp128, [b'0', b'x', b'M', digits @ ..]) => {
                self.wide_float(lexeme, digits, if digits.len() < 16 { 0 } else { 16 })?
            }
            (FloatType::X86Fp80 | FloatType::Fp128 | FloatType::PpcFp128, _)
            | (_, [b'0', b'x', b'H' | b'R' | b'K' | b'L' | b'M', ..]) => {
                return Err(self.unsuited(lexeme, "a literal of this form", ty).note(
                    "`0xH` is for `half`, `0xR` for `bfloat`, `0xK` for `x86_fp80`, `0xL` for `fp128` and `0xM` for `ppc_fp128`",
                ));
            }
            (_, [b'0', b'x', digits @ ..]) => {
                let value = f64::from_bits(self.fitting(lexeme, hexadecimal(digits))?);
                self.narrowed(lexeme, value, format).map_err(|nearest| {
                    let message = format!("`{}` cannot hold this number exactly", format.name());
                    self.error(Code::Literal, lexeme, message).help(format_args!(
                        "the nearest that it holds is written 0x{:016X}",
                        nearest.to_bits()
                    ))
                })?
            }
            _ => {
                let value = self.literal_text(lexeme).parse();
                match self.narrowed(lexeme, value.expect("the lexer admits only numbers"), format) {
                    Ok(exact) => exact,
                    Err(_) => return self.rounded_float(lexeme, ty, format),
                }
            }
        };
        Ok(self.chunk.module.constant(ty, kind))
    }

    /// A decimal that its type cannot hold, which recent releases round and older ones reject.
    fn rounded_float(&mut self, lexeme: Lexeme, ty: TypeId, format: FloatType) -> Result<Value> {
        let constant = self.newer_float(lexeme, ty, format)?;
        if !self.literal_text(lexeme).contains('e') {
            let location = Location(self.place_of(lexeme).start);
            self.chunk.module.presentation.rounded_literal.get_or_insert(location);
        }
        Ok(constant)
    }

    /// A literal that only recent releases read. The module is printed in their way from now on.
    fn newer_float(&mut self, lexeme: Lexeme, ty: TypeId, format: FloatType) -> Result<Value> {
        let bits = float_literal::read(format, self.literal_text(lexeme)).map_err(|fault| {
            self.error(
                Code::Literal,
                lexeme,
                format_args!("this literal {fault} `{}`", format.name()),
            )
        })?;
        self.chunk.module.presentation.float_literals = true;
        Ok(match format {
            // LLVM prints the bits of some values that have a short decimal, and so must this.
            FloatType::Double => self
                .chunk
                .module
                .constant(ty, ConstantKind::Float { bits: bits as u64, decimal: false }),
            _ => self.chunk.module.float_from_bits(ty, bits),
        })
    }

    fn literal_text(&self, lexeme: Lexeme) -> &str {
        str::from_utf8(self.text_of(lexeme)).expect("a literal is ASCII")
    }

    fn wide_float(&self, lexeme: Lexeme, digits: &[u8], first_part: usize) -> Result<ConstantKind> {
        let (first, second) = digits.split_at(first_part);
        match hexadecimal(first).zip(hexadecimal(second)) {
            Some(parts) if second.len() <= 16 => Ok(ConstantKind::WideFloat(parts.into())),
            _ => Err(self.error(
                Code::Literal,
                lexeme,
                "this literal has more digits than its type holds",
            )),
        }
    }

    /// `value`, which was written as a `double`, in a `format` of at most 64 bits. If that cannot
    /// hold it, the error is the nearest value that it can.
    fn narrowed(
        &self,
        lexeme: Lexeme,
        value: f64,
        format: FloatType,
    ) -> std::result::Result<ConstantKind, f64> {
        let double = u128::from(value.to_bits());
        let widened = |bits: u128| f64::from_bits(bits as u64);
        // `short` has the 16 bits of a `half` or `bfloat`. The others are kept as a `double`.
        let (nearest, precision, short) = match format {
            FloatType::Half => {
                let bits = convert_float::<Double, Half>(double);
                (widened(convert_float::<Half, Double>(bits)), Half::PRECISION, Some(bits as u64))
            }
            FloatType::Bfloat => {
                let bits = convert_float::<Double, BFloat>(double);
                (
                    widened(convert_float::<BFloat, Double>(bits)),
                    BFloat::PRECISION,
                    Some(bits as u64),
                )
            }
            FloatType::Float => ((value as f32).into(), f32::MANTISSA_DIGITS as usize, None),
            _ => (value, Double::PRECISION, None),
        };
        let dropped_bits = (Double::PRECISION - precision) as u32;
        let exact = if value.is_nan() {
            value.to_bits().trailing_zeros() >= dropped_bits
        } else {
            nearest == value
        };
        if !exact {
            return Err(nearest);
        }
        let Some(mut bits) = short else {
            return Ok(ConstantKind::Float {
                bits: value.to_bits(),
                decimal: lexeme.token == Token::Float && value.is_finite(),
            });
        };
        if value.is_nan() {
            // Converting made the NaN quiet. LLVM keeps its payload as written.
            let fraction = (1 << (precision - 1)) - 1;
            bits = bits & !fraction | value.to_bits() >> dropped_bits & fraction;
        }
        // Only recent releases print these types in decimal, and always in this one form.
        let decimal = lexeme.token == Token::Float
            && self.literal_text(lexeme) == float_literal::write(format, bits.into());
        Ok(ConstantKind::Float { bits, decimal })
    }

    #[cold]
    pub fn unsuited(&self, at: Lexeme, what: &str, ty: TypeId) -> Diagnostic {
        self.error(
            Code::Type,
            at,
            format_args!("{what} cannot have type `{}`", self.chunk.module.type_text(ty)),
        )
    }
}
