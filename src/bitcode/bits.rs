//! Reading numbers of any width from bytes, least significant bit first.

use super::fault::{Fault, Result, require};

/// A position in some bytes. Nothing is read past their end.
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

    /// A number of `width` bits, which is at most [`WIDEST`](Self::WIDEST).
    #[inline(always)]
    pub fn fixed(&mut self, width: u8) -> Result<u64> {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => self.last_word(width)?,
        };
        let number = word >> (self.position % 8) & ((1 << width) - 1);
        self.position += usize::from(width);
        Ok(number)
    }

    /// A number in chunks of `width` bits, in which the top bit says that another chunk follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u8) -> Result<u64> {
        let first = self.fixed(width)?;
        self.variable_from(first, width)
    }

    /// As [`variable`](Self::variable), where the first `chunk` has been read.
    #[inline(always)]
    pub fn variable_from(&mut self, mut chunk: u64, width: u8) -> Result<u64> {
        let more = 1 << (width - 1);
        let mut number = chunk & (more - 1);
        let mut shift = 0;
        while chunk & more != 0 {
            shift += width - 1;
            require(shift < 64, "a number has more than 64 bits")?;
            chunk = self.fixed(width)?;
            number |= (chunk & (more - 1)) << shift;
        }
        Ok(number)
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

    #[cold]
    fn last_word(self, width: u8) -> Result<u64> {
        if self.remaining() < usize::from(width) {
            return Err(cut_short());
        }
        Ok(self.rest().iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }
}

pub(super) fn cut_short() -> Fault {
    Fault::new("a block is cut short")
}
