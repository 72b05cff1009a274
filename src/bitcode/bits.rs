//! Reading numbers of any width from bytes, least significant bit first.

use super::fault::{Fault, Result, require};

/// A position in some bytes. Past their end it reads zeros, so that a record needs only one
/// [check](Self::check).
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    /// The widest number that is read at once.
    pub const WIDEST: u64 = 32;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// Starts after `position` bits.
    pub fn at(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    /// How many bits have been passed.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many bits are left.
    pub fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// The bytes from the current one on.
    fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position / 8..).unwrap_or_default()
    }

    /// Fails if more has been read than there is.
    #[inline(always)]
    pub fn check(&self) -> Result {
        if self.position <= self.bytes.len() * 8 { Ok(()) } else { Err(cut_short()) }
    }

    /// A number of `width` bits, which is at most [`WIDEST`](Self::WIDEST).
    #[inline(always)]
    pub fn fixed(&mut self, width: u8) -> Result<u64> {
        let number = self.masked(width, (1 << width) - 1);
        self.check().map(|()| number)
    }

    /// A number in chunks of `width` bits, in which the top bit says that another chunk follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u8) -> Result<u64> {
        let first = self.masked(width, (1 << width) - 1);
        let number = self.further_chunks(first, width)?;
        self.check().map(|()| number)
    }

    /// As [`fixed`](Self::fixed) but unchecked, with a `mask` of as many ones.
    #[inline(always)]
    pub fn masked(&mut self, width: u8, mask: u64) -> u64 {
        let number = self.peek() & mask;
        self.position += usize::from(width);
        number
    }

    /// As [`variable`](Self::variable) but unchecked, where the first `chunk` has been read.
    #[inline(always)]
    pub fn further_chunks(&mut self, mut chunk: u64, width: u8) -> Result<u64> {
        let more = 1 << (width - 1);
        let mut number = chunk & (more - 1);
        let mut shift = 0;
        while chunk & more != 0 {
            shift += width - 1;
            require(shift < 64, "a number has more than 64 bits")?;
            chunk = self.masked(width, 2 * more - 1);
            number |= (chunk & (more - 1)) << shift;
        }
        Ok(number)
    }

    /// As [`variable`](Self::variable) but unchecked, for chunks of six bits, as most operands have.
    /// No processor can guess how many there are, so up to four are joined without a branch.
    #[inline(always)]
    pub fn chunks_of_six(&mut self) -> Result<u64> {
        let word = self.peek();
        let last_chunks = !word & 0x82_0820;
        if last_chunks == 0 {
            self.position += 6;
            return self.further_chunks(word & 0x3F, 6);
        }
        self.position += last_chunks.trailing_zeros() as usize + 1;
        let chunks = word & (last_chunks ^ (last_chunks - 1));
        let halves = chunks & 0x1_F01F | (chunks & 0x7C_07C0) >> 1;
        Ok(halves & 0x3FF | (halves & 0x3F_F000) >> 2)
    }

    /// Skips to the next multiple of 32 bits.
    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// `count` bytes that start at a multiple of 32 bits, and are padded to one.
    #[inline(always)]
    pub fn aligned_bytes(&mut self, count: u64) -> Result<&'a [u8]> {
        self.align();
        let bytes = usize::try_from(count).ok().and_then(|count| self.rest().get(..count));
        let bytes = bytes.ok_or_else(cut_short)?;
        self.position += bytes.len() * 8;
        self.align();
        Ok(bytes)
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }
}

/// The fewer than eight `bytes` from `start` on, and then zeros.
#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    match (bytes.last_chunk(), bytes.len().saturating_sub(start)) {
        (_, 0) => 0,
        (Some(&last), count) => u64::from_le_bytes(last) >> (64 - 8 * count),
        (None, _) => bytes[start..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[cold]
pub(super) fn cut_short() -> Fault {
    Fault::new("a block is cut short")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn numbers_are_those_of_single_bits(bytes in prop::collection::vec(any::<u8>(), 0..20)) {
            let bit = |index: usize| Some(u64::from(bytes.get(index / 8)? >> (index % 8) & 1));
            for start in 0..=bytes.len() * 8 {
                let wanted = (0..13).try_fold(0, |all, index| Some(all | bit(start + index)? << index));
                prop_assert_eq!(Bits::at(&bytes, start).fixed(13).ok(), wanted);

                let [mut quick, mut plain] = [Bits::at(&bytes, start); 2];
                let number = quick.chunks_of_six().and_then(|number| quick.check().map(|()| number));
                prop_assert_eq!(number.ok(), plain.variable(6).ok());
                prop_assert_eq!(quick.position(), plain.position());
            }
        }
    }
}
