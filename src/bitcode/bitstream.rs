//! LLVM's bitstream: nested blocks of records, some of them abbreviated.
//!
//! A block states its length, so it can be set aside and decoded later, on any thread: record by
//! record as a [`Stream`], or whole as a [`Block`]. No length or count is trusted: each is held
//! against the bits that are left.

use super::abbreviation::{Abbreviation, Numbers, read_plain};
use super::bits::Bits;
use super::fault::{Fault, Result, known, narrow, require};
use super::format::{
    DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION, OUTER_WIDTH, SET_BLOCK,
    UNABBREVIATED,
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
    /// The code and the operands of each record.
    numbers: Numbers,
    /// Where each record ends among those.
    ends: Vec<usize>,
    /// Each blob, with the index of its record.
    blobs: Vec<(usize, Vec<u8>)>,
}

/// The abbreviations that every block of one kind starts with.
#[derive(Default)]
pub(super) struct BlockInfo(Vec<(BlockCode, Vec<Abbreviation>)>);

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
        let inherited = info.0.iter().find(|(code, _)| header.is(*code));
        Self {
            width: header.width,
            inherited: inherited.map_or(&[], |(_, abbreviations)| abbreviations),
            own: Vec::new(),
            allowance: header.length.saturating_mul(8 * OPERANDS_PER_BIT),
        }
    }

    /// The next entry, unless the block ends. A record is appended to `numbers`, and the contents of
    /// an inner block are left to the caller. After a fault, `start` is still at the entry that could
    /// not be read.
    #[inline(always)]
    pub fn next_entry<'r, 'a: 'r>(
        &mut self,
        start: &mut Bits<'a>,
        numbers: &'r mut Numbers,
    ) -> Result<Option<Entry<'r, Header>>> {
        let mut bits = *start;
        let first = numbers.len();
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
                    read_plain(&mut bits, numbers)?;
                    break &[][..];
                }
                id => {
                    let index = (id - FIRST_ABBREVIATION) as usize;
                    let own = || self.own.get(index - self.inherited.len());
                    let found =
                        known("abbreviation", id, |_| self.inherited.get(index).or_else(own))?;
                    break found.read_record(&mut bits, numbers)?;
                }
            }
        };
        let (&code, operands) = numbers.as_slice()[first..]
            .split_first()
            .ok_or_else(|| Fault::new("a record has no code"))?;
        require(operands.len() <= self.allowance, "a block expands beyond all reason")?;
        self.allowance -= operands.len();
        *start = bits;
        Ok(Some(Entry::Record(Record { code, operands, blob })))
    }
}

impl<'a> Stream<'a, '_> {
    /// The next entry, unless the block ends. A record is appended to `numbers`.
    #[inline(always)]
    pub fn next_entry<'r>(
        &mut self,
        numbers: &'r mut Numbers,
    ) -> Result<Option<Entry<'r, RawBlock<'a>>>>
    where
        'a: 'r,
    {
        Ok(match self.decoder.next_entry(&mut self.bits, numbers)? {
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
        self.numbers.truncate(0);
        self.ends.clear();
        self.blobs.clear();
        let mut bits = Bits::new(raw.bytes);
        let mut decoder = Decoder::new(&raw.header, info);
        match self.add_records(&mut decoder, &mut bits)? {
            Some(inner) => Err(Fault::unknown("inner block", inner.id)),
            None => check_end(bits.remaining()),
        }
    }

    /// Adds the records up to the next inner block, whose header it returns, or up to the end.
    /// After a fault, `bits` are at the entry that could not be read.
    pub fn add_records(
        &mut self,
        decoder: &mut Decoder,
        bits: &mut Bits,
    ) -> Result<Option<Header>> {
        self.numbers.truncate(self.ends.last().copied().unwrap_or(0));
        loop {
            match decoder.next_entry(bits, &mut self.numbers)? {
                Some(Entry::Record(Record { blob: [], .. })) => {}
                Some(Entry::Record(record)) => {
                    self.blobs.push((self.ends.len(), record.blob.to_vec()));
                }
                Some(Entry::Block(inner)) => return Ok(Some(inner)),
                None => return Ok(None),
            }
            self.ends.push(self.numbers.len());
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn first_blob(&self) -> &[u8] {
        self.blobs.first().map_or(&[], |(_, blob)| blob)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut blobs = self.blobs.iter().peekable();
        let mut start = 0;
        let numbers = self.numbers.as_slice();
        self.ends.iter().enumerate().map(move |(index, &end)| Record {
            code: numbers[start],
            operands: &numbers[std::mem::replace(&mut start, end) + 1..end],
            blob: blobs.next_if(|(owner, _)| *owner == index).map_or(&[], |(_, blob)| blob),
        })
    }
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
                    let mut numbers = Numbers::default();
                    read_plain(&mut bits, &mut numbers)?;
                    if let [SET_BLOCK, id, ..] = *numbers.as_slice() {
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
