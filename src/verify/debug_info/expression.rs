//! `!DIExpression`: the operations that LLVM takes, and their operands.

use super::CODE;
use crate::diagnostic::counted;
use crate::grammar::DiWord::{self, *};
use crate::grammar::{Change, DiOperation, DiWordClass};
use crate::ir::{Metadata, Node, NodeId};
use crate::verify::report::Check;
use crate::verify::state::Verifier;

impl Verifier<'_> {
    pub(super) fn expression(&self, node: &Node) -> Check {
        let mut rest = &node.operands[..];
        let mut is_first = true;
        while let Some(operation) = rest.split_off_first() {
            let word = self
                .operation(operation.value)
                .ok_or_else(|| fault!("this is not a DWARF operation"))?;
            let name = word.name();
            let operands = word
                .operand_count()
                .ok_or_else(|| fault!(at = name, "LLVM does not take `{name}` in an expression"))?;
            // Up to LLVM 4, these two took their second value as an operand.
            let is_early = matches!(word, DwOpPlus | DwOpMinus)
                && rest.first().is_some_and(|next| matches!(next.value, Metadata::Int(_)))
                && self.waives(Change::StackArithmetic);
            if let Some(known) = DiOperation::of(word)
                && !is_early
            {
                let releases = known.releases();
                ensure!(self.permits_in(releases), at = name, "`{name}` needs LLVM {releases}");
            }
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

    /// Checks that the fragment in `expression`, if it has one, is a proper part of `variable`.
    pub(super) fn fragment(&self, variable: NodeId, expression: NodeId) -> Check {
        let [.., operation, offset, size] = &self.module[expression].operands[..] else {
            return Ok(());
        };
        if operation.value != Metadata::Word(DwOpLlvmFragment) {
            return Ok(());
        }
        let [offset, size] = [offset, size].map(|it| self.module.metadata_number(it.value));
        let (Some(offset), Some(size), Some(whole)) =
            (offset, size, self.module.variable_size(variable))
        else {
            return Ok(());
        };
        let fault = if offset.saturating_add(size) > whole {
            fault!(
                "a fragment of {size} bits at bit {offset} lies outside its variable of {whole} bits"
            )
        } else if size == whole {
            fault!("a fragment covers all of its variable")
        } else {
            return Ok(());
        };
        Err(fault.at(DwOpLlvmFragment.name()).label(self.node_span(variable), "the variable"))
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
