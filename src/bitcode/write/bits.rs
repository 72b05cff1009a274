//! Writing numbers of any width to bytes, least significant bit first.

/// Some bits, which need not fill their last word.
#[derive(Default)]
pub(super) struct Bits {
    /// The bits, and then zeros for a [`Pen`] to write into.
    bytes: Vec<u8>,
    position: usize,
}

/// Adds to [`Bits`] that have room. It holds its state by value, so that a whole record is written
/// from registers, and it stores a word for each number, so that nothing depends on where words end.
pub(super) struct Pen<'a> {
    bytes: &'a mut [u8],
    /// The first byte that is not complete, what it holds, and in how many bits.
    next: usize,
    pending: u64,
    filled: u8,
    position: &'a mut usize,
}

impl Bits {
    /// The most bytes that one number takes, in chunks of at least four bits.
    pub const LONGEST_NUMBER: usize = 11;

    /// A pen for at most this many bytes.
    #[inline(always)]
    pub fn pen(&mut self, room: usize) -> Pen<'_> {
        let next = self.position / 8;
        let end = next + room + size_of::<u64>();
        if self.bytes.len() < end {
            self.grow_to(end);
        }
        let pending = self.bytes[next].into();
        let filled = (self.position % 8) as u8;
        Pen { bytes: &mut self.bytes, next, pending, filled, position: &mut self.position }
    }

    /// See [`Pen::fixed`].
    pub fn fixed(&mut self, number: u64, width: u8) {
        self.pen(Self::LONGEST_NUMBER).fixed(number, width);
    }

    /// See [`Pen::variable`].
    pub fn variable(&mut self, number: u64, width: u8) {
        self.pen(Self::LONGEST_NUMBER).variable(number, width);
    }

    /// Fills the last word with zeros.
    pub fn align(&mut self) {
        self.fixed(0, (self.position.next_multiple_of(32) - self.position) as u8);
    }

    /// Adds `bytes` at the start of a word, and pads them to the end of one.
    pub fn aligned_bytes(&mut self, bytes: &[u8]) {
        self.align();
        self.bytes.truncate(self.position / 8);
        self.bytes.extend_from_slice(bytes);
        self.position += bytes.len() * 8;
        self.align();
    }

    /// Adds bits that were written elsewhere.
    pub fn append(&mut self, other: &Self) {
        let words = &other.bytes[..other.words() * 4];
        if self.position.is_multiple_of(32) {
            self.aligned_bytes(words);
        } else {
            let mut pen = self.pen(words.len());
            for &word in words.as_chunks().0 {
                pen.fixed(u32::from_le_bytes(word).into(), 32);
            }
        }
        let last_word = other.bytes[words.len()..].first_chunk().copied().unwrap_or_default();
        self.fixed(u32::from_le_bytes(last_word).into(), (other.position % 32) as u8);
    }

    /// How many bits there are.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many words are complete.
    pub fn words(&self) -> usize {
        self.position / 32
    }

    /// Puts `number` in the place of the 32 zeros at `position`.
    pub fn patch(&mut self, position: usize, number: usize) {
        let shifted = (u64::from(number as u32) << (position % 8)).to_le_bytes();
        for (byte, bits) in self.bytes[position / 8..].iter_mut().zip(shifted) {
            *byte |= bits;
        }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.align();
        self.bytes.truncate(self.position / 8);
        self.bytes
    }

    #[cold]
    fn grow_to(&mut self, length: usize) {
        /// Enough for many records, and little enough to be filled anew after each blob.
        const SPARE: usize = 512;
        self.bytes.resize(length + SPARE, 0);
    }
}

impl Pen<'_> {
    /// A number that fits in `width` bits, which are at most 56.
    #[inline(always)]
    pub fn fixed(&mut self, number: u64, width: u8) {
        debug_assert!(width <= 56 && number >> width == 0);
        self.pending |= number << self.filled;
        self.filled += width;
        self.bytes[self.next..self.next + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.next += usize::from(self.filled / 8);
        self.pending >>= self.filled & !7;
        self.filled %= 8;
    }

    /// A number in chunks of `width` bits, in which the top bit says that another chunk follows.
    #[inline(always)]
    pub fn variable(&mut self, mut number: u64, width: u8) {
        if width == 6 && number >> 20 == 0 {
            return self.four_chunks(number);
        }
        let more = 1 << (width - 1);
        while number >= more {
            self.fixed(number & (more - 1) | more, width);
            number >>= width - 1;
        }
        self.fixed(number, width);
    }

    /// Up to four chunks of six bits, as nearly all operands are. No processor can guess how many,
    /// so they are made without a branch.
    #[inline(always)]
    fn four_chunks(&mut self, number: u64) {
        let halves = number & 0x3FF | (number & 0xF_FC00) << 2;
        let chunks = halves & 0x1_F01F | (halves & 0x3E_03E0) << 1;
        let continued = ((number | 1).ilog2() / 5 * 6) as u8;
        self.fixed(chunks | 0x2_0820 & ((1 << continued) - 1), continued + 6);
    }
}

impl Drop for Pen<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.position = self.next * 8 + usize::from(self.filled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_without_a_branch_are_those_of_the_loop() {
        for number in (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, 0x2_B3D7 >> (bit % 18)]) {
            let mut found = Bits::default();
            found.variable(number, 6);
            let mut wanted = Bits::default();
            let mut rest = number;
            while rest >= 32 {
                wanted.fixed(rest % 32 + 32, 6);
                rest /= 32;
            }
            wanted.fixed(rest, 6);
            assert_eq!(found.position(), wanted.position());
            assert_eq!(found.into_bytes(), wanted.into_bytes());
        }
    }
}
