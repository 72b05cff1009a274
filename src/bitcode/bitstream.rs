//! LLVM's bitstream: nested blocks of records, some of them abbreviated.
//!
//! A block states its length, so it can be set aside as a [`RawBlock`] and decoded later, on any
//! thread. No length or count is trusted: each is held against the bits that are left.

use std::ops::Range;

use super::bits::Bits;
use super::fault::{Fault, Result, entry, known, require};
use super::format::{
    ARRAY, BLOB, CHAR6, CHARACTER, DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION,
    FIXED, OUTER_WIDTH, SET_BLOCK, UNABBREVIATED, VARIABLE,
};
use super::record::Record;
use crate::grammar::BlockCode;

/// A literal takes no bits, so without a limit a small file could ask for any amount of memory.
const OPERANDS_PER_BIT: usize = 2;

/// A block that has not been decoded.
#[derive(Clone, Copy)]
pub(super) struct RawBlock<'a> {
    pub id: u64,
    width: u8,
    pub bytes: &'a [u8],
}

/// The records of a block, and the blocks within it.
#[derive(Default)]
pub(super) struct Block<'a> {
    records: Vec<Entry>,
    operands: Vec<u64>,
    /// Each blob, with the index of its record.
    blobs: Vec<(usize, &'a [u8])>,
    pub blocks: Vec<RawBlock<'a>>,
}

struct Entry {
    code: u64,
    operands: Range<usize>,
}

/// The abbreviations that every block of one kind starts with.
#[derive(Default)]
pub(super) struct BlockInfo(Vec<(BlockCode, Vec<Abbreviation>)>);

/// How the code and the operands of a record are encoded.
struct Abbreviation {
    scalars: Vec<Scalar>,
    tail: Tail,
}

#[derive(Clone, Copy)]
enum Scalar {
    Literal(u64),
    Fixed(u8),
    Variable(u8),
    Char6,
}

enum Tail {
    None,
    Array(Scalar),
    Blob,
}

impl<'a> RawBlock<'a> {
    /// The next block outside any other, unless something else stands there.
    pub fn outermost(bits: &mut Bits<'a>) -> Result<Option<Self>> {
        if bits.fixed(OUTER_WIDTH)? != ENTER_BLOCK {
            return Ok(None);
        }
        Self::enter(bits).map(Some)
    }

    fn enter(bits: &mut Bits<'a>) -> Result<Self> {
        let id = bits.variable(8)?;
        let width = bits.variable(4)?;
        require((2..=Bits::WIDEST).contains(&width), "a block has ids of an impossible width")?;
        bits.align();
        let words = bits.fixed(32)?;
        Ok(Self { id, width: width as u8, bytes: bits.aligned_bytes(words * 4)? })
    }

    pub fn code(&self) -> Result<BlockCode> {
        known("block", self.id, BlockCode::from_code)
    }

    pub fn is(&self, code: BlockCode) -> bool {
        BlockCode::from_code(self.id) == Some(code)
    }

    pub fn decode(&self, info: &BlockInfo) -> Result<Block<'a>> {
        let inherited = info.0.iter().find(|(code, _)| self.is(*code));
        let inherited = inherited.map_or(&[][..], |(_, abbreviations)| abbreviations);
        let mut own = Vec::new();
        let mut bits = Bits::new(self.bytes);
        let limit = bits.remaining() * OPERANDS_PER_BIT;
        let mut block = Block::default();
        loop {
            match bits.fixed(self.width)? {
                END_BLOCK => break,
                ENTER_BLOCK => block.blocks.push(Self::enter(&mut bits)?),
                DEFINE_ABBREVIATION => own.push(Abbreviation::read(&mut bits)?),
                UNABBREVIATED => block.read_plain(&mut bits)?,
                id => {
                    let index = (id - FIRST_ABBREVIATION) as usize;
                    let found = inherited.get(index).or_else(|| own.get(index - inherited.len()));
                    block.read_abbreviated(&mut bits, known("abbreviation", id, |_| found)?)?;
                    require(block.operands.len() <= limit, "a block expands beyond all reason")?;
                }
            }
        }
        require(bits.remaining() < 32, "a block ends before its stated length")?;
        Ok(block)
    }
}

impl<'a> Block<'a> {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn first_blob(&self) -> &'a [u8] {
        self.blobs.first().map_or(&[], |(_, blob)| blob)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut blobs = self.blobs.iter().peekable();
        self.records.iter().enumerate().map(move |(index, entry)| Record {
            code: entry.code,
            operands: &self.operands[entry.operands.clone()],
            blob: blobs.next_if(|(owner, _)| *owner == index).map_or(&[], |(_, blob)| blob),
        })
    }

    fn read_plain(&mut self, bits: &mut Bits) -> Result {
        let code = bits.variable(6)?;
        let start = self.operands.len();
        for _ in 0..bits.variable(6)? {
            self.operands.push(bits.variable(6)?);
        }
        self.records.push(Entry { code, operands: start..self.operands.len() });
        Ok(())
    }

    fn read_abbreviated(&mut self, bits: &mut Bits<'a>, abbreviation: &Abbreviation) -> Result {
        let start = self.operands.len();
        for scalar in &abbreviation.scalars {
            self.operands.push(scalar.read(bits)?);
        }
        match abbreviation.tail {
            Tail::None => {}
            Tail::Array(element) => {
                let count = bits.variable(6)?;
                require(count <= bits.remaining() as u64, "an array is longer than its block")?;
                for _ in 0..count {
                    self.operands.push(element.read(bits)?);
                }
            }
            Tail::Blob => {
                let length = bits.variable(6)?;
                self.blobs.push((self.records.len(), bits.aligned_bytes(length)?));
            }
        }
        let code = *self.operands.get(start).ok_or_else(|| Fault::new("a record has no code"))?;
        self.records.push(Entry { code, operands: start + 1..self.operands.len() });
        Ok(())
    }
}

impl BlockInfo {
    /// Adds the abbreviations of a block-info block.
    pub fn read(&mut self, raw: &RawBlock) -> Result {
        let mut bits = Bits::new(raw.bytes);
        let mut subject = None;
        loop {
            match bits.fixed(raw.width)? {
                END_BLOCK => return Ok(()),
                DEFINE_ABBREVIATION => {
                    let index: usize =
                        subject.ok_or_else(|| Fault::new("an abbreviation is for no block"))?;
                    self.0[index].1.push(Abbreviation::read(&mut bits)?);
                }
                UNABBREVIATED => {
                    let mut block = Block::default();
                    block.read_plain(&mut bits)?;
                    if block.records[0].code == SET_BLOCK {
                        let id = entry("operand", &block.operands, 0)?;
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
                scalars.push(Scalar::Literal(bits.variable(8)?));
                continue;
            }
            match bits.fixed(3)? {
                encoding @ (FIXED | VARIABLE) => {
                    scalars.push(match (encoding, bits.variable(5)?) {
                        (_, 0) => Scalar::Literal(0),
                        (FIXED, width @ ..=Bits::WIDEST) => Scalar::Fixed(width as u8),
                        (_, width @ 2..=Bits::WIDEST) => Scalar::Variable(width as u8),
                        _ => return Err(Fault::new("an abbreviation has an impossible width")),
                    })
                }
                CHARACTER => scalars.push(Scalar::Char6),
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
}

impl Scalar {
    #[inline(always)]
    fn read(self, bits: &mut Bits) -> Result<u64> {
        match self {
            Self::Literal(number) => Ok(number),
            Self::Fixed(width) => bits.fixed(width),
            Self::Variable(width) => bits.variable(width),
            Self::Char6 => Ok(CHAR6[bits.fixed(6)? as usize].into()),
        }
    }
}
