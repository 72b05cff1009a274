//! Fetching the blocks of a file as they are needed, so that it is never in memory as a whole.

use std::borrow::Cow;
use std::ops::Range;

use super::bits::{Bits, cut_short};
use super::bitstream::{Block, BlockInfo, Decoder, Header, RawBlock, check_end};
use super::fault::{Fault, Result};
use crate::diagnostic::Source;

/// How much is fetched at least: enough to outweigh the call, little enough to stay in the cache.
const WINDOW_SIZE: usize = 1 << 16;

/// What follows a block is usually another, and this is enough for its header.
const LONGEST_HEADER: usize = 32;

/// A block, by its place in the file.
#[derive(Clone, Copy)]
pub(super) struct FileBlock {
    pub header: Header,
    start: usize,
}

/// The part of a file that was fetched last.
pub(super) struct Window<'s> {
    file: &'s Source,
    start: usize,
    bytes: Cow<'s, [u8]>,
}

impl FileBlock {
    /// The block whose contents begin at `start`, and must not reach beyond `limit`.
    pub fn new(header: Header, start: usize, limit: usize) -> Result<Self> {
        if header.length > limit - start { Err(cut_short()) } else { Ok(Self { header, start }) }
    }

    pub fn end(&self) -> usize {
        self.start + self.header.length
    }

    /// Fetches this block alone, and decodes it.
    pub fn decode(&self, file: &Source, info: &BlockInfo) -> Result<Block> {
        let bytes = file.read(self.start..self.end()).map_err(Fault::new)?;
        RawBlock { header: self.header, bytes: &bytes }.decode(info)
    }
}

impl<'s> Window<'s> {
    pub fn new(file: &'s Source) -> Self {
        Self { file, start: 0, bytes: Cow::Borrowed(&[]) }
    }

    /// The bytes of `range`, which must lie within the file.
    #[inline]
    pub fn get(&mut self, range: Range<usize>) -> Result<&[u8]> {
        if range.start < self.start || range.end > self.start + self.bytes.len() {
            let end = range.end.max(range.start + WINDOW_SIZE);
            self.bytes = Cow::Borrowed(&[]);
            self.bytes = self.file.read(range.start..end).map_err(Fault::new)?;
            self.start = range.start;
        }
        Ok(&self.bytes[range.start - self.start..range.end - self.start])
    }

    pub fn block(&mut self, block: &FileBlock) -> Result<RawBlock<'_>> {
        Ok(RawBlock { header: block.header, bytes: self.get(block.start..block.end())? })
    }

    /// The records of `block`, and the places of the blocks within it.
    pub fn outline(&mut self, block: &FileBlock) -> Result<(Block, Vec<FileBlock>)> {
        let info = BlockInfo::default();
        let mut decoder = Decoder::new(&block.header, &info);
        let mut records = Block::default();
        let mut blocks = Vec::new();
        // Positions count bits from the start of the block, to which alignment refers.
        let mut position = 0;
        let mut size = LONGEST_HEADER;
        loop {
            let word = position / 32;
            let start = block.start + word * 4;
            let end = block.end().min(start + size);
            let mut bits = Bits::at(self.get(start..end)?, position % 32);
            let inner = records.add_records(&mut decoder, &mut bits);
            let is_stuck = bits.position() == position % 32;
            position = word * 32 + bits.position();
            if inner.is_err() && end < block.end() {
                // The entry may only reach beyond what was fetched.
                size = if is_stuck { 2 * size } else { WINDOW_SIZE };
                continue;
            }
            let Some(header) = inner? else { break };
            blocks.push(FileBlock::new(header, block.start + position / 8, block.end())?);
            position += header.length * 8;
            size = LONGEST_HEADER;
        }
        check_end(block.header.length * 8 - position)?;
        Ok((records, blocks))
    }
}
