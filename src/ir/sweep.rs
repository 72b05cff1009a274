//! Questions about all of a body that are answered straight from its vectors.
//!
//! A walk over instructions branches on how many operands each has and on the kind of each, and no
//! processor guesses those well. These sweeps do neither.

use super::{Body, ConstantId, Metadata, MetadataUse, MetadataUseId, TypeId, Value};

impl Body {
    /// Whether each block ends in its only terminator, and each operand exists and has a value, in a
    /// module with so many `constants` and `globals`. It does not look into metadata operands, and
    /// says no whenever an edit has left that unclear.
    pub(crate) fn is_plainly_whole(&self, constants: usize, globals: usize) -> bool {
        let insts = &self.insts.0;
        let terminators = insts.iter().filter(|inst| inst.op.is_terminator()).count();
        let is_ordered = self.is_in_order_of_ids()
            && terminators == self.blocks.len()
            && self.blocks.ids().all(|block| self.terminator(block).is_some());
        if !is_ordered || insts.is_empty() {
            return false;
        }
        let (params, blocks) = (self.params.len(), self.blocks.len());
        let bounds = [insts.len(), params, blocks, constants, globals, self.metadata_uses.len()];
        self.pool.all().iter().fold(true, |are_whole, &operand| {
            let is_void = insts[operand.index().min(insts.len() - 1)].ty == TypeId::VOID;
            let is_empty = operand.as_inst().is_some() & is_void;
            are_whole & (operand.index() < bounds[operand.kind()]) & !is_empty
        })
    }

    /// The metadata operands of all instructions, removed ones too.
    pub(crate) fn all_metadata_operands(&self) -> impl Iterator<Item = MetadataUseId> {
        self.metadata_uses.ids()
    }

    /// Shows `visit` the constants that are operands or stand in metadata operands, with repeats.
    /// Their order is the same for the same input.
    #[inline]
    pub(crate) fn for_each_constant(&self, mut visit: impl FnMut(ConstantId)) {
        const BATCH: usize = 64;
        if self.edited {
            // The pool may hold operands that were removed.
            return self.live_constants().into_iter().for_each(visit);
        }
        let mut found = [0; BATCH];
        for operands in self.pool.all().chunks(BATCH) {
            let mut count = 0;
            for operand in operands {
                found[count % BATCH] = operand.index();
                count += usize::from(operand.as_constant().is_some());
            }
            found[..count].iter().for_each(|&index| visit(ConstantId::from_index(index)));
        }
        for operand in &self.metadata_uses.0 {
            if let MetadataUse::One(Metadata::Value(Value::Constant(constant))) = *operand {
                visit(constant);
            }
        }
    }

    fn live_constants(&self) -> Vec<ConstantId> {
        let operands = self.insts().flat_map(|inst| self.operands(inst));
        let values = operands.flat_map(|operand| self.unwrapped(operand));
        values.filter_map(|value| value.as_constant()).collect()
    }
}
