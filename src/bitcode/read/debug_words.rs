//! The numbers of debug info that the text spells as words: tags, flags and operations.

use super::state::Builder;
use crate::bitcode::format::STACK_ARITHMETIC;
use crate::grammar::{DiWord, DiWordClass};
use crate::ir::{Metadata, Operand};

impl Builder {
    pub(super) fn unsigned(&mut self, number: u64) -> Metadata {
        self.module.number_metadata(number.into())
    }

    pub(super) fn word_or_number(&mut self, class: DiWordClass, number: u64) -> Metadata {
        self.word(class, number).map_or_else(|| self.unsigned(number), Metadata::Word)
    }

    /// The word that the module's release has for `number`.
    fn word(&mut self, class: DiWordClass, number: u64) -> Option<DiWord> {
        if self.memo.debug_words.is_empty() {
            let words = DiWord::ALL.iter().filter(|word| word.releases().contains(self.release));
            self.memo.debug_words =
                words.map(|&word| ((word.class(), word.value()), word)).collect();
        }
        self.memo.debug_words.get(&(class, number)).copied()
    }

    pub(super) fn debug_flags(&mut self, class: DiWordClass, mask: u64) -> Metadata {
        if let Some(&known) = self.memo.debug_flags.get(&(class, mask)) {
            return known;
        }
        let flags = self.spelled_flags(class, mask);
        self.memo.debug_flags.insert((class, mask), flags);
        flags
    }

    fn spelled_flags(&mut self, class: DiWordClass, mut mask: u64) -> Metadata {
        // Some words stand for two bits together, and those are printed first.
        let pairs = match class {
            DiWordClass::Flag => &[
                DiWord::DIFlagPublic,
                DiWord::DIFlagVirtualInheritance,
                DiWord::DIFlagIndirectVirtualBase,
            ][..],
            _ => &[],
        };
        let mut words = Vec::new();
        let bits = (0..u64::BITS - mask.leading_zeros()).map(|bit| 1 << bit);
        for part in pairs.iter().map(|pair| pair.value()).chain(bits) {
            let is_incomplete =
                part == DiWord::DIFlagIndirectVirtualBase.value() && mask & part != part;
            if mask & part != 0
                && !is_incomplete
                && let Some(word) = self.word(class, mask & part)
            {
                words.push(Metadata::Word(word));
                mask &= !part;
            }
        }
        if mask != 0 || words.is_empty() {
            words.push(self.unsigned(mask));
        }
        match words[..] {
            [only] => only,
            _ => Metadata::Flags(self.module.list(&words)),
        }
    }

    /// The elements of a `!DIExpression`. One that is not valid is all numbers, as LLVM prints it.
    pub(super) fn expression(&mut self, version: u64, numbers: &[u64]) -> Vec<Operand> {
        let elements = self.operations(version, numbers);
        let elements =
            elements.unwrap_or_else(|| numbers.iter().map(|&it| self.unsigned(it)).collect());
        elements.into_iter().map(Operand::from).collect()
    }

    fn operations(&mut self, version: u64, mut numbers: &[u64]) -> Option<Vec<Metadata>> {
        let mut elements = Vec::with_capacity(numbers.len());
        while let Some(&number) = numbers.split_off_first() {
            let word = self.word(DiWordClass::Operation, number)?;
            let count = match word {
                DiWord::DwOpPlus | DiWord::DwOpMinus if version < STACK_ARITHMETIC => 1,
                _ => word.operand_count()?,
            };
            elements.push(Metadata::Word(word));
            for (index, &operand) in numbers.split_off(..count)?.iter().enumerate() {
                elements.push(if word == DiWord::DwOpLlvmConvert && index == 1 {
                    self.word_or_number(DiWordClass::Encoding, operand)
                } else {
                    self.unsigned(operand)
                });
            }
        }
        Some(elements)
    }
}
