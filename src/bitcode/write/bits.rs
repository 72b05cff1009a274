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
    /// The bytes from the first that is not complete, and where they end among all.
    rest: &'a mut [u8],
    end: usize,
    /// What that first byte holds, and in how many bits.
    pending: u64,
    filled: u8,
    position: &'a mut usize,
}

/// A short number has from one to so many bits.
const SIZES: usize = 32;

/// How numbers are written: in a fixed width, or in chunks. No processor can guess how many chunks
/// the next number has, so up to four are made without a branch, and a fixed width takes the same
/// steps.
pub(super) struct Spelling {
    /// The largest number that it holds.
    pub largest: u64,
    longest_short: u64,
    width: u8,
    /// The bits that move up by two places, and then those that move up by one, to make room for marks.
    upper_half: u64,
    upper_chunks: u64,
    /// By the logarithm of a number: the bits that say that another chunk follows, and all bits' count.
    marks: [u32; SIZES],
    lengths: [u8; SIZES],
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
        Pen { rest: &mut self.bytes[next..end], end, pending, filled, position: &mut self.position }
    }

    /// See [`Pen::fixed`].
    #[inline(always)]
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
    /// The most bits that are written at once.
    pub const WIDEST: u8 = 56;

    /// A number that fits in `width` bits.
    #[inline(always)]
    pub fn fixed(&mut self, number: u64, width: u8) {
        debug_assert!(width <= Self::WIDEST && number >> width == 0);
        self.pending |= number << self.filled;
        self.filled += width;
        let rest = std::mem::take(&mut self.rest);
        *rest.first_chunk_mut().expect("the pen has room") = self.pending.to_le_bytes();
        // It is below 64 already. Saying so lets the compiler drop a bounds check.
        self.rest = &mut rest[usize::from(self.filled % 64 / 8)..];
        self.pending >>= self.filled & !7;
        self.filled %= 8;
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

    /// A number that `spelling` holds.
    #[inline(always)]
    pub fn number(&mut self, number: u64, spelling: &Spelling) {
        match spelling.short(number) {
            Some((bits, width)) => self.fixed(bits, width),
            None => self.variable(number, spelling.width),
        }
    }

    /// The `codes` of some characters, in `width` bits each.
    #[inline(always)]
    pub fn characters(&mut self, text: &[u8], width: u8, code: impl Fn(u8) -> u8) {
        for some in text.chunks(7) {
            let bits = some.iter().rfold(0, |bits, &byte| bits << width | u64::from(code(byte)));
            self.fixed(bits, some.len() as u8 * width);
        }
    }
}

impl Spelling {
    /// That of the operands of a record that is not abbreviated.
    pub const PLAIN: &Self = &Self::variable(6);

    /// The bits of `number` and how many they are, if it is held in up to four chunks.
    #[inline(always)]
    pub fn short(&self, number: u64) -> Option<(u64, u8)> {
        if number > self.longest_short {
            return None;
        }
        let halves = number + 3 * (number & self.upper_half);
        let chunks = halves + (halves & self.upper_chunks);
        let size = (number | 1).ilog2() as usize % SIZES;
        Some((chunks | u64::from(self.marks[size]), self.lengths[size]))
    }

    /// That of [`Pen::fixed`], for a width of at most 32.
    pub const fn fixed(width: u8) -> Self {
        let largest = (1 << width) - 1;
        Self {
            largest,
            longest_short: largest,
            width,
            upper_half: 0,
            upper_chunks: 0,
            marks: [0; SIZES],
            lengths: [width; SIZES],
        }
    }

    /// That of [`Pen::variable`], for a width of at most 8.
    pub const fn variable(width: u8) -> Self {
        let digits = width as usize - 1;
        let chunk: u64 = (1 << digits) - 1;
        let mut spelling = Self {
            largest: u64::MAX,
            longest_short: (1 << (4 * digits)) - 1,
            upper_half: (chunk << digits | chunk) << (2 * digits),
            upper_chunks: (chunk << (2 * width) | chunk) << digits,
            ..Self::fixed(width)
        };
        let mut size = digits;
        while size < 4 * digits {
            let length = spelling.lengths[size - digits];
            spelling.marks[size] = spelling.marks[size - digits] | 1 << (length - 1);
            spelling.lengths[size] = length + width;
            size += 1;
        }
        spelling
    }
}

impl Drop for Pen<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.position = (self.end - self.rest.len()) * 8 + usize::from(self.filled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_without_a_branch_are_those_of_the_loop() {
        let numbers = (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, 0xAD2_B3D7 >> (bit % 28)]);
        for (number, width) in numbers.flat_map(|number| [4, 6, 8].map(|width| (number, width))) {
            let mut found = Bits::default();
            found.pen(Bits::LONGEST_NUMBER).number(number, &Spelling::variable(width));
            let mut wanted = Bits::default();
            wanted.variable(number, width);
            assert_eq!(found.position(), wanted.position());
            assert_eq!(found.into_bytes(), wanted.into_bytes());
        }
    }
}
