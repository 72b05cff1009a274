//! `!DIExpression`: the operations that LLVM takes, and their operands.

use crate::diagnostic::counted;
use crate::grammar::DiWord::{self, *};
use crate::grammar::{DiOperation, DiWordClass};
use crate::ir::{Metadata, Node};
use crate::verify::Verifier;
use crate::verify::report::Check;

impl Verifier<'_> {
    pub(super) fn expression(&self, node: &Node) -> Check {
        let mut rest = &node.operands[..];
        let mut is_first = true;
        while let Some(operation) = rest.split_off_first() {
            let word = self
                .operation(operation.value)
                .ok_or_else(|| fault!("this is no DWARF operation"))?;
            let name = word.name();
            let operands = operand_count(word)
                .ok_or_else(|| fault!(at = name, "LLVM does not take `{name}` in an expression"))?;
            // Up to LLVM 4, these two took their second value as an operand.
            let is_early = matches!(word, DwOpPlus | DwOpMinus)
                && rest.first().is_some_and(|next| matches!(next.value, Metadata::Int(_)))
                && self.predates(5);
            let operands = rest.split_off(..operands + usize::from(is_early)).ok_or_else(|| {
                fault!(at = name, "`{name}` needs {}", counted(operands, "operand"))
            })?;
            let next = rest.first().and_then(|next| self.operation(next.value));
            let (fits, rule) = match word {
                DwOpLlvmFragment | DwOpBitPiece => (rest.is_empty(), "must come last"),
                DwOpStackValue => (
                    rest.is_empty() || matches!(next, Some(DwOpLlvmFragment | DwOpBitPiece)),
                    "can only be followed by a fragment",
                ),
                DwOpSwap => (node.operands.len() > 1, "needs a second value"),
                DwOpLlvmEntryValue => (
                    is_first && self.module.metadata_number(operands[0].value) == Some(1),
                    "must come first, and cover one operation",
                ),
                // A register stands for the whole location, so LLVM reads no further.
                _ if (DwOpReg0.value()..=DwOpBreg31.value()).contains(&word.value()) => {
                    return Ok(());
                }
                _ => (true, ""),
            };
            ensure!(fits, at = name, "`{name}` {rule}");
            is_first &= word == DwOpLlvmArg;
        }
        Ok(())
    }

    /// The operation that a word or a number stands for.
    fn operation(&self, element: Metadata) -> Option<DiWord> {
        if let Metadata::Word(word) = element
            && word.class() == DiWordClass::Operation
        {
            return Some(word);
        }
        let number = self.module.metadata_number(element)?;
        let mut words = DiWord::ALL.iter().copied();
        words.find(|word| {
            word.class() == DiWordClass::Operation && i128::from(word.value()) == number
        })
    }
}

/// How many operands `operation` has, if some release takes it.
fn operand_count(operation: DiWord) -> Option<usize> {
    match operation {
        // The early spellings of a fragment and of an entry value.
        DwOpBitPiece => Some(2),
        DwOpEntryValue => Some(1),
        _ => Some(DiOperation::of(operation)?.operands()),
    }
}
