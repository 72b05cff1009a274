//! LLVM's bitstream: nested blocks of records, some of them abbreviated.
//!
//! A block states its length, so it can be set aside and decoded later, on any thread: record by
//! record as a [`Stream`], or whole as a [`Block`]. No length or count is trusted: each is held
//! against the bits that are left.

use super::bits::Bits;
use super::fault::{Fault, Result, known, narrow, require};
use super::format::{
    ARRAY, BLOB, CHAR6, CHARACTER, DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION,
    FIXED, OUTER_WIDTH, SET_BLOCK, UNABBREVIATED, VARIABLE,
};
use super::record::Record;
use crate::grammar::BlockCode;

/// A literal takes no bits, so without a limit a small file could ask for any amount of memory.
const OPERANDS_PER_BIT: usize = 2;

/// What stands before the contents of a block.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub id: u64,
    width: u8,
    /// In bytes.
    pub length: usize,
}

/// A block that has not been decoded.
#[derive(Clone, Copy)]
pub(super) struct RawBlock<'a> {
    pub header: Header,
    pub bytes: &'a [u8],
}

/// Decodes the entries of one block, from bits that the caller keeps.
pub(super) struct Decoder<'i> {
    width: u8,
    inherited: &'i [Abbreviation],
    own: Vec<Abbreviation>,
    /// The code and the operands of the latest record.
    numbers: Vec<u64>,
    /// How many more operands there may be.
    allowance: usize,
}

/// A decoder, and the bits of its whole block.
pub(super) struct Stream<'a, 'i> {
    bits: Bits<'a>,
    decoder: Decoder<'i>,
}

/// What a block holds, apart from abbreviations.
pub(super) enum Entry<'r, Inner> {
    Record(Record<'r>),
    Block(Inner),
}

/// The records of a block.
#[derive(Default)]
pub(super) struct Block {
    /// The code of each record, and where its operands end.
    records: Vec<(u64, usize)>,
    operands: Vec<u64>,
    /// Each blob, with the index of its record.
    blobs: Vec<(usize, Vec<u8>)>,
}

/// The abbreviations that every block of one kind starts with.
#[derive(Default)]
pub(super) struct BlockInfo(Vec<(BlockCode, Vec<Abbreviation>)>);

/// How the code and the operands of a record are encoded.
struct Abbreviation {
    scalars: Vec<Scalar>,
    tail: Tail,
}

/// How one number is encoded. All encodings take the same steps, which saves a jump for each number.
#[derive(Clone, Copy, Default)]
struct Scalar {
    /// The number itself, if the width is 0.
    literal: u64,
    width: u8,
    /// The bit that says that another chunk follows; 0 if the width is fixed.
    more: u64,
    is_char6: bool,
}

enum Tail {
    None,
    Array(Scalar),
    Blob,
}

impl Header {
    /// That of the next block outside any other, unless something else stands there.
    pub fn outermost(bits: &mut Bits) -> Result<Option<Self>> {
        if bits.fixed(OUTER_WIDTH)? != ENTER_BLOCK {
            return Ok(None);
        }
        Self::read(bits).map(Some)
    }

    #[inline(always)]
    fn read(bits: &mut Bits) -> Result<Self> {
        let id = bits.variable(8)?;
        let width = bits.variable(4)?;
        require((2..=Bits::WIDEST).contains(&width), "a block has ids of an impossible width")?;
        bits.align();
        let words = bits.fixed(32)?;
        Ok(Self { id, width: width as u8, length: narrow(words * 4)? })
    }

    pub fn code(&self) -> Result<BlockCode> {
        known("block", self.id, BlockCode::from_code)
    }

    pub fn is(&self, code: BlockCode) -> bool {
        BlockCode::from_code(self.id) == Some(code)
    }
}

impl<'a> RawBlock<'a> {
    pub fn stream<'i>(&self, info: &'i BlockInfo) -> Stream<'a, 'i> {
        Stream { bits: Bits::new(self.bytes), decoder: Decoder::new(&self.header, info) }
    }

    pub fn decode(&self, info: &BlockInfo) -> Result<Block> {
        let mut block = Block::default();
        block.refill(self, info)?;
        Ok(block)
    }
}

impl<'i> Decoder<'i> {
    pub fn new(header: &Header, info: &'i BlockInfo) -> Self {
        /// Few records have more operands.
        const USUAL_OPERANDS: usize = 64;
        let inherited = info.0.iter().find(|(code, _)| header.is(*code));
        Self {
            width: header.width,
            inherited: inherited.map_or(&[], |(_, abbreviations)| abbreviations),
            own: Vec::new(),
            numbers: Vec::with_capacity(USUAL_OPERANDS),
            allowance: header.length.saturating_mul(8 * OPERANDS_PER_BIT),
        }
    }

    /// The next entry, unless the block ends. The contents of an inner block are left to the
    /// caller. After a fault, `start` is still at the entry that could not be read.
    #[inline(always)]
    pub fn next_entry<'r, 'a: 'r>(
        &'r mut self,
        start: &mut Bits<'a>,
    ) -> Result<Option<Entry<'r, Header>>> {
        let mut bits = *start;
        self.numbers.clear();
        let blob = loop {
            match bits.fixed(self.width)? {
                END_BLOCK => {
                    *start = bits;
                    return Ok(None);
                }
                ENTER_BLOCK => {
                    let header = Header::read(&mut bits)?;
                    *start = bits;
                    return Ok(Some(Entry::Block(header)));
                }
                DEFINE_ABBREVIATION => {
                    // A copy is lent, so that `bits` can stay in registers.
                    let mut copy = bits;
                    self.own.push(Abbreviation::read(&mut copy)?);
                    bits = copy;
                    *start = bits;
                }
                UNABBREVIATED => {
                    read_plain(&mut bits, &mut self.numbers)?;
                    break &[][..];
                }
                id => {
                    let index = (id - FIRST_ABBREVIATION) as usize;
                    let own = || self.own.get(index - self.inherited.len());
                    let found =
                        known("abbreviation", id, |_| self.inherited.get(index).or_else(own))?;
                    break found.read_record(&mut bits, &mut self.numbers)?;
                }
            }
        };
        let (&code, operands) =
            self.numbers.split_first().ok_or_else(|| Fault::new("a record has no code"))?;
        require(operands.len() <= self.allowance, "a block expands beyond all reason")?;
        self.allowance -= operands.len();
        *start = bits;
        Ok(Some(Entry::Record(Record { code, operands, blob })))
    }
}

impl<'a> Stream<'a, '_> {
    /// The next entry, unless the block ends.
    #[inline(always)]
    pub fn next_entry(&mut self) -> Result<Option<Entry<'_, RawBlock<'a>>>> {
        Ok(match self.decoder.next_entry(&mut self.bits)? {
            Some(Entry::Record(record)) => Some(Entry::Record(record)),
            Some(Entry::Block(header)) => {
                let bytes = self.bits.aligned_bytes(header.length as u64)?;
                Some(Entry::Block(RawBlock { header, bytes }))
            }
            None => {
                check_end(self.bits.remaining())?;
                None
            }
        })
    }
}

/// Only padding may be left of a block that has ended.
pub(super) fn check_end(remaining_bits: usize) -> Result {
    require(remaining_bits < 32, "a block ends before its stated length")
}

impl Block {
    /// Decodes `raw`, which may hold only records, in the place of the present contents.
    pub fn refill(&mut self, raw: &RawBlock, info: &BlockInfo) -> Result {
        self.records.clear();
        self.operands.clear();
        self.blobs.clear();
        let mut stream = raw.stream(info);
        while let Some(entry) = stream.next_entry()? {
            match entry {
                Entry::Record(record) => self.push(record),
                Entry::Block(inner) => return Err(Fault::unknown("inner block", inner.header.id)),
            }
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, record: Record) {
        if !record.blob.is_empty() {
            self.blobs.push((self.records.len(), record.blob.to_vec()));
        }
        self.operands.extend_from_slice(record.operands);
        self.records.push((record.code, self.operands.len()));
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn first_blob(&self) -> &[u8] {
        self.blobs.first().map_or(&[], |(_, blob)| blob)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut blobs = self.blobs.iter().peekable();
        let mut start = 0;
        self.records.iter().enumerate().map(move |(index, &(code, end))| Record {
            code,
            operands: &self.operands[std::mem::replace(&mut start, end)..end],
            blob: blobs.next_if(|(owner, _)| *owner == index).map_or(&[], |(_, blob)| blob),
        })
    }
}

/// Appends the code and the operands of a record that is not abbreviated.
#[inline(always)]
fn read_plain(bits: &mut Bits, numbers: &mut Vec<u64>) -> Result {
    numbers.push(bits.variable(6)?);
    for _ in 0..bits.variable(6)? {
        numbers.push(bits.variable(6)?);
    }
    Ok(())
}

impl BlockInfo {
    /// Adds the abbreviations of a block-info block.
    pub fn read(&mut self, raw: &RawBlock) -> Result {
        let mut bits = Bits::new(raw.bytes);
        let mut subject = None;
        loop {
            match bits.fixed(raw.header.width)? {
                END_BLOCK => return Ok(()),
                DEFINE_ABBREVIATION => {
                    let index: usize =
                        subject.ok_or_else(|| Fault::new("an abbreviation is for no block"))?;
                    self.0[index].1.push(Abbreviation::read(&mut bits)?);
                }
                UNABBREVIATED => {
                    let mut numbers = Vec::new();
                    read_plain(&mut bits, &mut numbers)?;
                    if let [SET_BLOCK, id, ..] = numbers[..] {
                        subject = Some(self.index_of(known("block", id, BlockCode::from_code)?));
                    }
                }
                id => return Err(Fault::unknown("abbreviation", id)),
            }
        }
    }

    fn index_of(&mut self, code: BlockCode) -> usize {
        self.0.iter().position(|(other, _)| *other == code).unwrap_or_else(|| {
            self.0.push((code, Vec::new()));
            self.0.len() - 1
        })
    }
}

impl Abbreviation {
    fn read(bits: &mut Bits) -> Result<Self> {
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
                            Scalar { more: 1 << (width - 1), ..Scalar::fixed(width) }
                        }
                        _ => return Err(Fault::new("an abbreviation has an impossible width")),
                    })
                }
                CHARACTER => scalars.push(Scalar { is_char6: true, ..Scalar::fixed(6) }),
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
    fn read_record<'a>(&self, bits: &mut Bits<'a>, numbers: &mut Vec<u64>) -> Result<&'a [u8]> {
        for scalar in &self.scalars {
            numbers.push(scalar.read(bits)?);
        }
        match self.tail {
            Tail::None => {}
            Tail::Array(element) => {
                let count = bits.variable(6)?;
                require(count <= bits.remaining() as u64, "an array is longer than its block")?;
                for _ in 0..count {
                    numbers.push(element.read(bits)?);
                }
            }
            Tail::Blob => {
                let length = bits.variable(6)?;
                return bits.aligned_bytes(length);
            }
        }
        Ok(&[])
    }
}

impl Scalar {
    fn fixed(width: u64) -> Self {
        Self { width: width as u8, ..Self::default() }
    }

    #[inline(always)]
    fn read(&self, bits: &mut Bits) -> Result<u64> {
        let chunk = bits.fixed(self.width)?;
        if chunk & self.more != 0 {
            bits.variable_from(chunk, self.width)
        } else if self.is_char6 {
            Ok(CHAR6[chunk as usize].into())
        } else {
            Ok(self.literal | chunk)
        }
    }
}
