//! How records hold signed and wide numbers, and alignments.

use num_bigint::{BigInt, Sign};

use crate::ir::Align;

/// A number whose lowest bit is its sign. The negative zero is the most negative number.
#[inline]
pub(super) fn signed(number: i64) -> u64 {
    number.unsigned_abs() << 1 | u64::from(number < 0)
}

/// A number whose lowest bit says that the others are inverted.
pub(super) fn rotated(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

/// The words of an integer of this width, without the zeros at the top.
pub(super) fn wide(number: &BigInt, width: u64) -> Vec<u64> {
    let (_, mut words) = match number.sign() {
        Sign::Minus => (number + (BigInt::from(1) << width)).to_u64_digits(),
        _ => number.to_u64_digits(),
    };
    words.resize(words.len().max(1), 0);
    words.into_iter().map(|word| signed(word as i64)).collect()
}

/// One more than the logarithm of an alignment; 0 for none.
#[inline]
pub(super) fn alignment(align: Option<Align>) -> u64 {
    align.map_or(0, |align| u64::from(align.bytes().ilog2()) + 1)
}
