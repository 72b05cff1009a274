//! Decoding one record, as an abbreviation lays it out or without one.

use super::bits::{Bits, cut_short};
use super::fault::{Fault, Result, require};
use super::format::{ARRAY, BLOB, CHAR6, CHARACTER, FIXED, VARIABLE};

/// How the code and the operands of a record are encoded.
pub(super) struct Abbreviation {
    scalars: Vec<Scalar>,
    tail: Tail,
}

/// How one number is encoded. All encodings take the same steps, which saves a jump for each number.
#[derive(Clone, Copy, Default)]
struct Scalar {
    /// What a chunk of zeros stands for, and so the number itself if the width is 0.
    literal: u64,
    width: u8,
    /// As many ones as the width.
    mask: u64,
    /// The bits for which a chunk is not yet the number: the one that says that another chunk
    /// follows, or all of a character's code.
    unfinished: u64,
    is_char6: bool,
}

enum Tail {
    None,
    Array(Scalar),
    Blob,
}

/// A vector of numbers that never shrinks, so that a record's are written into place without a
/// check for each.
#[derive(Default)]
pub(super) struct Numbers {
    buffer: Vec<u64>,
    length: usize,
}

impl Numbers {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u64] {
        &self.buffer[..self.length]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Adds `count` numbers, for the caller to set.
    #[inline(always)]
    fn add(&mut self, count: usize) -> &mut [u64] {
        let start = self.length;
        self.length += count;
        if self.buffer.len() < self.length {
            self.grow();
        }
        &mut self.buffer[start..self.length]
    }

    #[cold]
    fn grow(&mut self) {
        /// Enough for many records, and little enough to stay in the cache until they come.
        const SPARE: usize = 256;
        self.buffer.resize(self.length + SPARE, 0);
    }
}

impl Abbreviation {
    pub fn read(bits: &mut Bits) -> Result<Self> {
        let mut scalars = Vec::new();
        let mut tail = Tail::None;
        let mut has_array = false;
        for following in (0..bits.variable(5)?).rev() {
            if bits.fixed(1)? == 1 {
                scalars.push(Scalar { literal: bits.variable(8)?, ..Scalar::default() });
                continue;
            }
            match bits.fixed(3)? {
                encoding @ (FIXED | VARIABLE) => {
                    scalars.push(match (encoding, bits.variable(5)?) {
                        (_, 0) => Scalar::default(),
                        (FIXED, width @ ..=Bits::WIDEST) => Scalar::fixed(width),
                        (_, width @ 2..=Bits::WIDEST) => {
                            Scalar { unfinished: 1 << (width - 1), ..Scalar::fixed(width) }
                        }
                        _ => return Err(Fault::new("an abbreviation has an impossible width")),
                    })
                }
                CHARACTER => scalars.push(Scalar::CHAR6),
                ARRAY if following == 1 => has_array = true,
                BLOB if following == 0 && !has_array => tail = Tail::Blob,
                _ => return Err(Fault::new("an abbreviation is malformed")),
            }
        }
        if has_array && let Some(element) = scalars.pop() {
            tail = Tail::Array(element);
        }
        Ok(Self { scalars, tail })
    }

    /// Appends the code and the operands of a record to `numbers`, and returns its blob.
    #[inline(always)]
    pub fn read_record<'a>(&self, bits: &mut Bits<'a>, numbers: &mut Numbers) -> Result<&'a [u8]> {
        for (number, scalar) in numbers.add(self.scalars.len()).iter_mut().zip(&self.scalars) {
            *number = scalar.read(bits)?;
        }
        match self.tail {
            Tail::None => {}
            Tail::Array(element) => {
                let count = bits.chunks_of_six()?;
                require(count <= bits.remaining() as u64, "an array is longer than its block")?;
                for number in numbers.add(count as usize) {
                    *number = element.read(bits)?;
                }
            }
            Tail::Blob => {
                let length = bits.variable(6)?;
                return bits.aligned_bytes(length);
            }
        }
        bits.check().map(|()| &[][..])
    }
}

/// Appends the code and the operands of a record that is not abbreviated.
#[inline(always)]
pub(super) fn read_plain(bits: &mut Bits, numbers: &mut Numbers) -> Result {
    let code = bits.chunks_of_six()?;
    let count = bits.chunks_of_six()?;
    if count > bits.remaining() as u64 / 6 {
        return Err(cut_short());
    }
    let record = numbers.add(1 + count as usize);
    record[0] = code;
    for operand in &mut record[1..] {
        *operand = bits.chunks_of_six()?;
    }
    bits.check()
}

impl Scalar {
    const CHAR6: Self =
        Self { literal: CHAR6[0] as u64, unfinished: u64::MAX, is_char6: true, ..Self::fixed(6) };

    const fn fixed(width: u64) -> Self {
        let mask = (1 << width) - 1;
        Self { literal: 0, width: width as u8, mask, unfinished: 0, is_char6: false }
    }

    #[inline(always)]
    fn read(&self, bits: &mut Bits) -> Result<u64> {
        let chunk = bits.masked(self.width, self.mask);
        if chunk & self.unfinished == 0 {
            Ok(self.literal | chunk)
        } else if self.is_char6 {
            Ok(CHAR6[chunk as usize % CHAR6.len()].into())
        } else {
            bits.further_chunks(chunk, self.width)
        }
    }
}
