//! A record, whose operands are taken from the front.

use num_bigint::BigInt;

use super::fault::{Fault, Result, narrow, require};

/// A code and the operands that have not been taken yet.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub code: u64,
    pub operands: &'a [u64],
    pub blob: &'a [u8],
}

impl<'a> Record<'a> {
    pub fn len(&self) -> usize {
        self.operands.len()
    }

    pub fn is_empty(&self) -> bool {
        self.operands.is_empty()
    }

    /// The next operand, unless the record has ended.
    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        self.operands.split_off_first().copied()
    }

    /// The next operand, or 0 in a record of a release that did not have it.
    #[inline]
    pub fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    pub fn take(&mut self, count: u64) -> Result<&'a [u64]> {
        self.operands.split_off(..narrow(count)?).ok_or_else(too_short)
    }

    pub fn rest(&mut self) -> &'a [u64] {
        std::mem::take(&mut self.operands)
    }

    /// The remaining operands, as the bytes of a string.
    pub fn text(&mut self) -> Result<Vec<u8>> {
        text(self.rest())
    }

    /// As [`text`](Self::text), in the place of what `buffer` holds.
    pub fn text_into(&mut self, buffer: &mut Vec<u8>) -> Result {
        buffer.clear();
        buffer.extend(bytes(self.rest())?);
        Ok(())
    }

    /// A string that ends at a zero.
    pub fn terminated_text(&mut self) -> Result<Vec<u8>> {
        let length = self.operands.iter().take_while(|&&byte| byte != 0).count();
        let text = text(self.take(length as u64)?);
        self.number().and(text)
    }

    /// A string that follows its length.
    pub fn counted_text(&mut self) -> Result<Vec<u8>> {
        let length = self.number()?;
        text(self.take(length)?)
    }

    /// Refuses operands that were not understood. A zero is how a newer release says nothing.
    #[inline]
    pub fn finish(&self) -> Result {
        if self.operands.iter().all(|&operand| operand == 0) {
            return Ok(());
        }
        Err(Fault::new(format_args!("a record with code {} has unknown operands", self.code)))
    }
}

/// A number whose lowest bit is its sign. The negative zero is the most negative number.
#[inline]
pub(super) fn signed(operand: u64) -> i64 {
    match operand {
        1 => i64::MIN,
        _ if operand & 1 == 0 => (operand >> 1) as i64,
        _ => -((operand >> 1) as i64),
    }
}

/// The bits of an integer of any width, as a number that is not negative.
pub(super) fn wide(words: &[u64]) -> BigInt {
    let bytes: Vec<u8> = words.iter().flat_map(|&word| signed(word).to_le_bytes()).collect();
    BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes)
}

fn text(operands: &[u64]) -> Result<Vec<u8>> {
    Ok(bytes(operands)?.collect())
}

fn bytes(operands: &[u64]) -> Result<impl Iterator<Item = u8>> {
    let all_bits = operands.iter().fold(0, |all, operand| all | operand);
    require(all_bits <= u8::MAX.into(), "a string holds a number that is not a byte")?;
    Ok(operands.iter().map(|&byte| byte as u8))
}

#[cold]
fn too_short() -> Fault {
    Fault::new("a record has too few operands")
}
