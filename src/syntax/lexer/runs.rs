//! Splits the text at blanks and punctuation, 64 bytes at a time, with SIMD comparisons.

use std::ops::Range;

use wide::u8x16;

/// How many bytes are looked at together.
pub(super) const BLOCK: usize = 64;

/// The runs that end within a block. A run is a bracket, a comma or a star, or else all the bytes
/// between those and blanks. Nearly every token is a run, and no token but a string or a comment
/// reaches from one run into the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Runs {
    /// A bit for the first byte of each run.
    firsts: u64,
    /// A bit for the last byte of each.
    lasts: u64,
}

impl Runs {
    /// The runs of the block at `offset`, which is not in the middle of a token. There are none if
    /// less than a block is left.
    #[inline(always)]
    pub fn at(text: &[u8], offset: usize) -> Self {
        text[offset..].first_chunk().map_or_else(Self::default, Self::of)
    }

    /// Where in the block the last run ends.
    #[inline(always)]
    pub fn end(&self) -> usize {
        BLOCK - self.lasts.leading_zeros() as usize
    }

    #[inline(always)]
    fn of(block: &[u8; BLOCK]) -> Self {
        let blanks = bitmask(|offset| {
            let bytes = load(block, offset);
            either(bytes, 0, b' ') | is(bytes, b'\n') | is(bytes, b'\r')
        });
        let singles = bitmask(|offset| {
            let bytes = load(block, offset);
            let opening = either(bytes, b'[', b'{') | either(bytes, b'(', b'*');
            let closing = either(bytes, b']', b'}') | is(bytes, b')');
            opening | closing | either(bytes, b'<', b'>') | is(bytes, b',')
        });
        let words = !(blanks | singles);
        // What stands in the last byte may go on in the next block.
        let lasts = (words & !(words >> 1) | singles) & u64::MAX >> 1;
        Self { firsts: words & !(words << 1) | singles, lasts }
    }
}

impl Iterator for Runs {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.lasts == 0 {
            return None;
        }
        let first = self.firsts.trailing_zeros() as usize;
        let last = self.lasts.trailing_zeros() as usize;
        self.firsts &= self.firsts.wrapping_sub(1);
        self.lasts &= self.lasts - 1;
        // `first` is below `BLOCK` already. Saying so lets the compiler drop later bounds checks.
        Some(first % BLOCK..last + 1)
    }
}

/// A bit for each byte of a block, from what `test` finds in the 16 bytes at each offset.
#[inline(always)]
pub(super) fn bitmask(test: impl Fn(usize) -> u8x16) -> u64 {
    let mut mask = 0;
    for part in 0..BLOCK / 16 {
        mask |= u64::from(test(16 * part).to_bitmask()) << (16 * part);
    }
    mask
}

#[inline(always)]
pub(super) fn load(text: &[u8], offset: usize) -> u8x16 {
    u8x16::from_array(*text[offset..].first_chunk().expect("16 bytes are left"))
}

/// Which of `bytes` are `byte`.
#[inline(always)]
pub(super) fn is(bytes: u8x16, byte: u8) -> u8x16 {
    bytes.simd_eq(u8x16::splat(byte))
}

/// Which of `bytes` are `a` or `b`. Those differ in one bit, so it takes one comparison.
#[inline(always)]
pub(super) fn either(bytes: u8x16, a: u8, b: u8) -> u8x16 {
    is(bytes | u8x16::splat(a ^ b), a | b)
}
