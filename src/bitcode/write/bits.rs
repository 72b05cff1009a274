//! Writing numbers of any width to bytes, least significant bit first.

/// Some bits, which need not fill their last word.
#[derive(Default)]
pub(super) struct Bits {
    /// The words that are complete.
    bytes: Vec<u8>,
    pending: u64,
    /// How many bits are pending. It stays below 32.
    filled: u8,
}

impl Bits {
    /// A number that fits in `width` bits, which are at most 32.
    #[inline(always)]
    pub fn fixed(&mut self, number: u64, width: u8) {
        debug_assert!(width <= 32 && number >> width == 0);
        self.pending |= number << self.filled;
        self.filled += width;
        if self.filled >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.filled -= 32;
        }
    }

    /// A number in chunks of `width` bits, in which the top bit says that another chunk follows.
    #[inline(always)]
    pub fn variable(&mut self, mut number: u64, width: u8) {
        let more = 1 << (width - 1);
        while number >= more {
            self.fixed(number & (more - 1) | more, width);
            number >>= width - 1;
        }
        self.fixed(number, width);
    }

    /// Fills the last word with zeros.
    pub fn align(&mut self) {
        if self.filled > 0 {
            self.fixed(0, 32 - self.filled);
        }
    }

    /// Adds `bytes` at the start of a word, and pads them to the end of one.
    pub fn aligned_bytes(&mut self, bytes: &[u8]) {
        self.align();
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    /// Adds bits that were written elsewhere.
    pub fn append(&mut self, other: &Self) {
        if self.filled == 0 {
            self.bytes.extend_from_slice(&other.bytes);
        } else {
            for &word in other.bytes.as_chunks().0 {
                self.fixed(u32::from_le_bytes(word).into(), 32);
            }
        }
        self.fixed(other.pending, other.filled);
    }

    /// How many bits there are.
    pub fn position(&self) -> usize {
        self.bytes.len() * 8 + usize::from(self.filled)
    }

    /// How many words are complete.
    pub fn words(&self) -> usize {
        self.bytes.len() / 4
    }

    /// Puts `number` in the place of 32 zeros at `position`. The word after them must be complete,
    /// unless they are a word themselves.
    pub fn patch(&mut self, position: usize, number: usize) {
        let shifted = (u64::from(number as u32) << (position % 8)).to_le_bytes();
        for (byte, bits) in self.bytes[position / 8..].iter_mut().zip(shifted) {
            *byte |= bits;
        }
    }

    pub fn reserve(&mut self, words: usize) {
        self.bytes.reserve(words * 4);
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}
