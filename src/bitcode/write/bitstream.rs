//! LLVM's bitstream: nested blocks of records. A record is abbreviated if any abbreviation holds it.

use super::abbreviations::{Abbreviations, Table, Tail};
use super::bits::{Bits, Pen, Spelling};
use crate::bitcode::format::{END_BLOCK, ENTER_BLOCK, OUTER_WIDTH, SET_BLOCK, UNABBREVIATED};
use crate::grammar::BlockCode;

/// Writes records. Their operands are [pushed](Self::push) first, and their code comes last.
pub(super) struct Stream<'a> {
    pub bits: Bits,
    abbreviations: &'a Abbreviations,
    /// The abbreviations of the current block, and the width of its ids.
    table: &'a Table,
    width: u8,
    operands: Vec<u64>,
}

/// A block that has been entered, with what holds again when it ends.
#[must_use]
pub(super) struct OpenBlock<'a> {
    first_word: usize,
    /// How many of its words are kept outside the stream.
    pub outside_words: usize,
    outer_table: &'a Table,
    outer_width: u8,
}

impl<'a> Stream<'a> {
    /// A stream outside any block.
    pub fn new(abbreviations: &'a Abbreviations) -> Self {
        Self { width: OUTER_WIDTH, ..Self::within(abbreviations, BlockCode::BlockInfo) }
    }

    /// A stream for a part of a block, whose bits are appended to that block later. If it enters a
    /// block or writes a blob, it must be appended at the start of a word.
    pub fn within(abbreviations: &'a Abbreviations, block: BlockCode) -> Self {
        let table = abbreviations.of(block);
        let width = table.width();
        Self { bits: Bits::default(), abbreviations, table, width, operands: Vec::new() }
    }

    pub fn enter(&mut self, block: BlockCode) -> OpenBlock<'a> {
        let table = self.abbreviations.of(block);
        self.bits.fixed(ENTER_BLOCK, self.width);
        self.bits.variable(block.code(), 8);
        self.bits.variable(table.width().into(), 4);
        self.bits.align();
        self.bits.fixed(0, 32);
        let open = OpenBlock {
            first_word: self.bits.words(),
            outside_words: 0,
            outer_table: std::mem::replace(&mut self.table, table),
            outer_width: std::mem::replace(&mut self.width, table.width()),
        };
        if !Abbreviations::SHARED.contains(&block) {
            self.define(table);
        }
        open
    }

    pub fn exit(&mut self, block: OpenBlock<'a>) {
        self.bits.fixed(END_BLOCK, self.width);
        self.bits.align();
        let length = self.bits.words() - block.first_word + block.outside_words;
        self.bits.patch((block.first_word - 1) * 32, length);
        self.table = block.outer_table;
        self.width = block.outer_width;
    }

    /// Writes the block that gives the shared blocks their abbreviations.
    pub fn block_info(&mut self) {
        let info = self.enter(BlockCode::BlockInfo);
        for block in Abbreviations::SHARED {
            self.record(SET_BLOCK, &[block.code()]);
            self.define(self.abbreviations.of(block));
        }
        self.exit(info);
    }

    /// Adds an operand to the next record.
    #[inline(always)]
    pub fn push(&mut self, operand: impl Into<u64>) {
        self.operands.push(operand.into());
    }

    #[inline(always)]
    pub fn push_all(&mut self, operands: impl IntoIterator<Item: Into<u64>>) {
        self.operands.extend(operands.into_iter().map(Into::into));
    }

    /// Adds a count or an index.
    #[inline(always)]
    pub fn push_size(&mut self, size: usize) {
        self.operands.push(size as u64);
    }

    /// Adds the bytes of a string.
    pub fn push_text(&mut self, text: &[u8]) {
        self.push_all(text.iter().copied());
    }

    /// The operands so far, to change them in place.
    #[inline(always)]
    pub fn operands(&mut self) -> &mut Vec<u64> {
        &mut self.operands
    }

    /// Writes a record of the operands that were pushed.
    #[inline(always)]
    pub fn finish(&mut self, code: impl Into<u64>) {
        self.write_pushed(code.into());
    }

    /// Writes a record that ends with these operands.
    pub fn record(&mut self, code: impl Into<u64>, operands: &[u64]) {
        self.operands.extend_from_slice(operands);
        self.finish(code);
    }

    /// Writes a record that ends with a string, or with a blob if its abbreviation has one.
    pub fn finish_with_text(&mut self, code: impl Into<u64>, text: &[u8]) {
        self.write_text(code.into(), text);
    }

    #[inline(never)]
    fn write_pushed(&mut self, code: u64) {
        match self.table.packed(self.width, code, &self.operands) {
            Some((record, width)) => self.bits.fixed(record, width),
            None => self.write_long(code),
        }
        self.operands.clear();
    }

    #[inline(never)]
    fn write_long(&mut self, code: u64) {
        let operands = &self.operands[..];
        let mut pen = self.bits.pen(room_for(operands));
        match self.table.candidates(code).find(|(_, it)| it.holds(operands)) {
            Some((id, abbreviation)) => {
                pen.fixed(id, self.width);
                abbreviation.write(&mut pen, operands);
            }
            None => write_plain(&mut pen, self.width, code, operands, &[]),
        }
    }

    fn write_text(&mut self, code: u64, text: &[u8]) {
        let head = &self.operands[..];
        let abbreviated = self.table.candidates(code).find(|(_, it)| it.holds_text(head, text));
        let is_blob = abbreviated.is_some_and(|(_, it)| matches!(it.tail, Tail::Blob));
        // A byte takes at most two chunks of six bits.
        let mut pen = self.bits.pen(room_for(head) + if is_blob { 0 } else { 2 * text.len() });
        match abbreviated {
            Some((id, abbreviation)) => {
                pen.fixed(id, self.width);
                abbreviation.write_text(&mut pen, head, text);
            }
            None => write_plain(&mut pen, self.width, code, head, text),
        }
        drop(pen);
        if is_blob {
            self.bits.variable(text.len() as u64, 6);
            self.bits.aligned_bytes(text);
        }
        self.operands.clear();
    }

    fn define(&mut self, table: &Table) {
        for abbreviation in &table.all {
            abbreviation.define(&mut self.bits, self.width);
        }
    }
}

/// The most bytes that a record with these operands takes, with its id, its code and its length.
fn room_for(operands: &[u64]) -> usize {
    (operands.len() + 3) * Bits::LONGEST_NUMBER
}

#[inline(always)]
fn write_plain(pen: &mut Pen, width: u8, code: u64, operands: &[u64], text: &[u8]) {
    pen.fixed(UNABBREVIATED, width);
    pen.number(code, Spelling::PLAIN);
    pen.number((operands.len() + text.len()) as u64, Spelling::PLAIN);
    for &operand in operands {
        pen.number(operand, Spelling::PLAIN);
    }
    for &byte in text {
        pen.number(byte.into(), Spelling::PLAIN);
    }
}
