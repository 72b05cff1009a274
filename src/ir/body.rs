//! What is local to a function: parameters, blocks, instructions and their operands.

use std::ops::{Index, IndexMut};

use super::id::Arena;
use super::order::{Ends, Lists};
use super::pool::Pool;
use super::{
    Block, BlockId, Comments, Id, Inst, InstId, LocalName, Metadata, MetadataUse, MetadataUseId,
    Param, ParamId, TypeId, UseOrder, Value,
};

/// The parameters and the code of a function. A declaration has a body without blocks.
///
/// Ids stay valid through every edit, and mean the same in a clone. Inserting and removing cost
/// O(1). A body keeps no lists of uses: removing an instruction that is still used leaves invalid
/// IR, which the verifier reports.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub(super) params: Arena<Param>,
    pub(super) blocks: Arena<Block>,
    pub(super) insts: Arena<Inst>,
    pub(super) pool: Pool,
    pub(super) metadata_uses: Arena<MetadataUse>,
    block_ends: Ends<Block>,
    pub(super) block_list: Lists<Block, ()>,
    pub(super) inst_lists: Lists<Inst, BlockId>,
    /// The `uselistorder` directives after the last block.
    pub use_orders: Vec<UseOrder>,
    /// The comments around the closing brace.
    pub(crate) closing_comments: Comments,
    /// Whether names and `; preds =` comments may have gone stale since the body was read.
    pub(crate) edited: bool,
    /// Whether the `; preds =` comments are only blanks for the printer to fill, as from bitcode.
    pub(crate) lacks_predecessors: bool,
    /// Set in the placeholder that a function keeps while its real body is being edited.
    lent: Option<Lent>,
}

/// What a function's body was when it was lent out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lent {
    Declaration,
    Definition,
}

/// Reading.
impl Body {
    /// The parameters, in order.
    pub fn params(&self) -> impl DoubleEndedIterator<Item = ParamId> + ExactSizeIterator + use<> {
        self.params.ids()
    }

    /// The first block; `None` in a declaration.
    pub fn entry(&self) -> Option<BlockId> {
        self.block_ends.first
    }

    /// The blocks, in order.
    ///
    /// # Panics
    /// If this is the placeholder of a body that a [`Cursor`](crate::edit::Cursor) holds.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + Clone {
        self.assert_not_lent();
        self.block_list.iter(&self.block_ends)
    }

    /// The block after `block`.
    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.block_list.next(block)
    }

    /// Whether `block` is one of this body's, and has not been removed.
    pub fn has_block(&self, block: BlockId) -> bool {
        self.block_list.owner(block).is_some()
    }

    /// Whether `value`, if it is local, is one of this body's and has not been removed.
    #[inline(always)]
    pub(crate) fn owns(&self, value: Value) -> bool {
        match value {
            Value::Inst(inst) => self.block_of(inst).is_some(),
            Value::Param(param) => param.index() < self.params.len(),
            Value::Block(block) => self.has_block(block),
            Value::Metadata(operand) => operand.index() < self.metadata_uses.len(),
            Value::Constant(_) | Value::Global(_) => true,
        }
    }

    /// The instructions and debug records of `block`, in order.
    #[inline(always)]
    pub fn block_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone {
        self.inst_lists.iter(&self[block].insts)
    }

    /// All instructions and debug records, in order.
    #[inline]
    pub fn insts(&self) -> impl Iterator<Item = InstId> + Clone {
        self.assert_not_lent();
        // No processor guesses where a block ends, so code that was only read is walked by its ids.
        let count = if self.is_in_order_of_ids() { self.insts.len() } else { 0 };
        std::iter::successors(self.first_inst_from(self.entry()), move |&inst| {
            if inst.index() + 1 < count { Some(inst.successor()) } else { self.inst_after(inst) }
        })
    }

    /// What follows `inst`, in its block or a later one.
    fn inst_after(&self, inst: InstId) -> Option<InstId> {
        self.next_inst(inst).or_else(|| self.first_inst_from(self.next_block(self.block_of(inst)?)))
    }

    /// The first instruction of `block`, or else of a later one.
    fn first_inst_from(&self, block: Option<BlockId>) -> Option<InstId> {
        let mut blocks = std::iter::successors(block, |&block| self.next_block(block));
        blocks.find_map(|block| self.first_inst(block))
    }

    /// Whether all blocks and instructions stand in the order of their ids, and none has been removed.
    #[inline]
    pub(super) fn is_in_order_of_ids(&self) -> bool {
        self.inst_lists.are_consecutive() && self.block_list.are_consecutive()
    }

    /// The first instruction or debug record of `block`.
    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].insts.first
    }

    /// The `landingpad`, `catchswitch`, `catchpad` or `cleanuppad` that `block` begins with.
    pub(crate) fn pad(&self, block: BlockId) -> Option<InstId> {
        let first = self.block_insts(block).find(|&inst| !self[inst].op.is_phi())?;
        self[first].op.is_pad().then_some(first)
    }

    /// The last instruction of `block`, if it is a terminator.
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block].insts.last.filter(|&last| self[last].op.is_terminator())
    }

    /// What follows `inst` in its block.
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.inst_lists.next(inst)
    }

    /// What precedes `inst` in its block.
    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.inst_lists.previous(inst)
    }

    /// The block that holds `inst`; `None` once it is removed.
    #[inline(always)]
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.inst_lists.owner(inst)
    }

    /// Whether the instructions of each block have rising ids, as they have until an edit.
    #[inline(always)]
    pub(crate) fn has_rising_ids(&self) -> bool {
        self.inst_lists.are_consecutive()
    }

    /// Where the terminator of `block` may go, with repeats.
    pub fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let operands =
            self.terminator(block).map_or(&[][..], |terminator| self.operands(terminator));
        operands.iter().filter_map(|operand| operand.as_block())
    }

    /// The operands of `inst`, as [`Op`](super::Op) lists them.
    #[inline(always)]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        &self.pool[self[inst].operands]
    }

    /// The operands of all instructions, removed ones too, in no useful order.
    pub(crate) fn all_operands(&self) -> &[Value] {
        self.pool.all()
    }

    /// The names of all locals, removed ones too, in no useful order.
    pub(crate) fn all_names(&self) -> impl Iterator<Item = LocalName> {
        let params = self.params.0.iter().map(|param| param.name);
        let blocks = self.blocks.0.iter().map(|block| block.name);
        params.chain(blocks).chain(self.insts.0.iter().map(|inst| inst.name))
    }

    /// The incoming values and blocks of `inst`; none unless it is a `phi`.
    pub fn incoming(&self, inst: InstId) -> impl Iterator<Item = (Value, BlockId)> {
        let operands = if self[inst].op.is_phi() { self.operands(inst) } else { &[] };
        operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    /// The metadata that `operand` holds, unless it is a `!DIArgList` or no metadata at all.
    pub fn metadata(&self, operand: Value) -> Option<Metadata> {
        match self[operand.as_metadata()?] {
            MetadataUse::One(metadata) => Some(metadata),
            MetadataUse::ArgList(_) => None,
        }
    }

    /// The values inside a metadata operand: the `%x` of `metadata i32 %x`, or those of a `!DIArgList`.
    pub fn wrapped_values(&self, operand: MetadataUseId) -> &[Value] {
        match &self[operand] {
            MetadataUse::One(Metadata::Value(value)) => std::slice::from_ref(value),
            MetadataUse::One(_) => &[],
            MetadataUse::ArgList(values) => &self.pool[*values],
        }
    }

    /// `operand` itself, or the [values inside](Self::wrapped_values) it if it is metadata.
    #[inline]
    pub(crate) fn unwrapped<'a>(&'a self, operand: &'a Value) -> &'a [Value] {
        match *operand {
            Value::Metadata(wrapper) => self.wrapped_values(wrapper),
            _ => std::slice::from_ref(operand),
        }
    }

    /// Whether an instruction has, or has ever had, a metadata operand.
    pub(crate) fn has_metadata_operands(&self) -> bool {
        !self.metadata_uses.0.is_empty()
    }

    /// The name of a parameter, block or instruction.
    #[inline(always)]
    pub fn name_of(&self, value: Value) -> LocalName {
        match value {
            Value::Inst(inst) => self[inst].name,
            Value::Param(param) => self[param].name,
            Value::Block(block) => self[block].name,
            Value::Constant(_) | Value::Global(_) | Value::Metadata(_) => LocalName::None,
        }
    }

    /// Names a parameter, block or instruction.
    ///
    /// # Panics
    /// If `local` is any other value.
    pub fn set_name(&mut self, local: Value, name: LocalName) {
        match local {
            Value::Inst(inst) => self[inst].name = name,
            Value::Param(param) => self[param].name = name,
            Value::Block(block) => self[block].name = name,
            _ => panic!("only a parameter, a block or an instruction has a local name"),
        }
    }

    /// Everything that has a name or a number, in the order in which LLVM numbers it.
    pub fn locals(&self) -> impl Iterator<Item = Value> {
        let of_block = |block: BlockId| {
            let results = self.block_insts(block).filter(|&inst| self[inst].ty != TypeId::VOID);
            std::iter::once(block.into()).chain(results.map(Value::Inst))
        };
        self.params().map(Value::Param).chain(self.blocks().flat_map(of_block))
    }

    /// Whether a number is written on a parameter after one on which it is left out.
    pub(crate) fn has_partly_numbered_params(&self) -> bool {
        let names = self.params.0.iter().map(|param| param.name);
        let mut later = names.skip_while(|name| !matches!(name, LocalName::Implicit(_)));
        later.any(|name| matches!(name, LocalName::Number(_)))
    }

    /// Whether the function has code, even if it is lent out.
    pub(super) fn has_code(&self) -> bool {
        self.entry().is_some() || self.lent == Some(Lent::Definition)
    }

    /// Whether this is only the placeholder that [`lend`](Self::lend) left.
    pub(crate) fn is_lent(&self) -> bool {
        self.lent.is_some()
    }

    /// One more than the highest index of an instruction, and of a block: for sizing side tables.
    pub(crate) fn id_bounds(&self) -> (usize, usize) {
        (self.insts.len(), self.blocks.len())
    }
}

/// Editing.
impl Body {
    pub(crate) fn add_param(&mut self, param: Param) -> ParamId {
        self.params.push(param)
    }

    /// Makes the printer check the names, the numbers and the `; preds =` comments.
    pub(crate) fn mark_edited(&mut self) {
        self.edited = true;
    }

    /// Adds an empty block: before `next`, or else last.
    ///
    /// # Panics
    /// If `next` is not one of the blocks.
    pub fn add_block(&mut self, name: LocalName, next: Option<BlockId>) -> BlockId {
        assert!(next.is_none_or(|next| self.has_block(next)), "the next block is not in the body");
        let block = self.blocks.push(Block { name, ..Block::default() });
        self.block_list.add(&mut self.block_ends, (), block, next);
        block
    }

    /// Removes `block` and its instructions.
    pub fn remove_block(&mut self, block: BlockId) {
        while let Some(inst) = self.first_inst(block) {
            self.remove_inst(inst);
        }
        if self.has_block(block) {
            self.block_list.unlink(&mut self.block_ends, block);
        }
    }

    /// Removes all code, which leaves a declaration.
    pub fn clear_code(&mut self) {
        self.assert_not_lent();
        *self = Self { params: std::mem::take(&mut self.params), edited: true, ..Self::default() };
    }

    /// Adds an instruction to `block`: before `next`, or else last.
    ///
    /// # Panics
    /// If `next` is not in `block`.
    #[inline(always)]
    pub fn add_inst(
        &mut self,
        inst: Inst,
        operands: &[Value],
        block: BlockId,
        next: Option<InstId>,
    ) -> InstId {
        self.assert_in_block(next, block);
        let operands = self.pool.add(operands);
        let inst = self.insts.push(Inst { operands, ..inst });
        self.inst_lists.add(&mut self.blocks[block].insts, block, inst, next);
        inst
    }

    /// Moves an instruction, even a removed one, to `block`: before `next`, or else last.
    ///
    /// # Panics
    /// If `next` is not in `block`, or is `inst` itself.
    pub fn move_inst(&mut self, inst: InstId, block: BlockId, next: Option<InstId>) {
        self.remove_inst(inst);
        self.assert_in_block(next, block);
        self.inst_lists.link(&mut self.blocks[block].insts, block, inst, next);
    }

    /// Makes two instructions swap their places and their ids, whatever names them.
    pub(crate) fn swap_insts(&mut self, first: InstId, second: InstId) {
        self.insts.0.swap(first.index(), second.index());
    }

    /// Takes `inst` out of its block. It can still be read.
    pub fn remove_inst(&mut self, inst: InstId) {
        if let Some(block) = self.block_of(inst) {
            self.inst_lists.unlink(&mut self.blocks[block].insts, inst);
        }
    }

    /// The operands of `inst`, to change them in place.
    pub fn operands_mut(&mut self, inst: InstId) -> &mut [Value] {
        &mut self.pool[self.insts[inst].operands]
    }

    /// Gives `inst` other operands, of any number.
    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        self.pool.set(&mut self.insts[inst].operands, operands);
    }

    /// Appends to the operands of `inst`, in amortised constant time for each.
    pub fn push_operands(&mut self, inst: InstId, operands: &[Value]) {
        for &operand in operands {
            self.pool.push(&mut self.insts[inst].operands, operand);
        }
    }

    /// Makes the phis of `block` take from `new` what they took from `old`. A wide phi is read only
    /// the first time.
    pub(crate) fn replace_incoming_block(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        for inst in self.inst_lists.iter(&self.blocks[block].insts) {
            if !self.insts[inst].op.is_phi() {
                break;
            }
            self.pool.replace_block(self.insts[inst].operands, old, new);
        }
    }

    /// Makes an operand of `metadata`.
    pub fn wrap(&mut self, metadata: Metadata) -> Value {
        self.metadata_uses.push(MetadataUse::One(metadata)).into()
    }

    /// Makes the operand `!DIArgList(values...)`.
    pub fn wrap_list(&mut self, values: &[Value]) -> Value {
        let values = self.pool.add(values);
        self.metadata_uses.push(MetadataUse::ArgList(values)).into()
    }

    /// Replaces every operand by what `map` makes of it, in one sweep and in no useful order.
    ///
    /// `map` sees the values inside metadata operands too, and those of removed instructions.
    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        self.assert_not_lent();
        let wrapped = self.metadata_uses.0.iter_mut().filter_map(|operand| match operand {
            MetadataUse::One(Metadata::Value(value)) => Some(value),
            _ => None,
        });
        self.pool.all_mut().iter_mut().chain(wrapped).for_each(|value| *value = map(*value));
    }

    /// As [`map_operands`](Self::map_operands), but without what was removed or replaced.
    pub(crate) fn map_live_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        if !self.edited {
            return self.map_operands(map);
        }
        let mut wrappers = Vec::new();
        for block in self.block_list.iter(&self.block_ends) {
            for inst in self.inst_lists.iter(&self.blocks[block].insts) {
                for operand in &mut self.pool[self.insts[inst].operands] {
                    match *operand {
                        Value::Metadata(wrapper) => wrappers.push(wrapper),
                        value => *operand = map(value),
                    }
                }
            }
        }
        // An edit may have given one wrapper to two instructions.
        wrappers.sort_unstable();
        wrappers.dedup();
        for wrapper in wrappers {
            for value in self.wrapped_values_mut(wrapper) {
                *value = map(*value);
            }
        }
    }

    /// As [`map_operands`](Self::map_operands), but only for the values inside metadata operands.
    pub(crate) fn map_metadata_values(&mut self, mut map: impl FnMut(Value) -> Value) {
        for operand in self.metadata_uses.ids() {
            for value in self.wrapped_values_mut(operand) {
                *value = map(*value);
            }
        }
    }

    /// The metadata operands other than `!DIArgList`s, to change them in place.
    pub(crate) fn metadata_mut(&mut self) -> impl Iterator<Item = &mut Metadata> {
        self.metadata_uses.0.iter_mut().filter_map(|operand| match operand {
            MetadataUse::One(metadata) => Some(metadata),
            MetadataUse::ArgList(_) => None,
        })
    }

    /// Shows the instructions and debug records of `block` to `edit`, in order.
    #[inline]
    pub(crate) fn for_each_inst_mut(&mut self, block: BlockId, mut edit: impl FnMut(&mut Inst)) {
        self.inst_lists.iter(&self.blocks[block].insts).for_each(|id| edit(&mut self.insts[id]));
    }

    /// All instructions, removed ones too, in no useful order.
    pub(crate) fn insts_mut(&mut self) -> impl Iterator<Item = &mut Inst> {
        self.insts.0.iter_mut()
    }

    /// Returns the contents without spare capacity, and leaves an empty body that keeps its own.
    /// With spare capacity in every body, a parsed module takes up to 14% more memory.
    pub(crate) fn drain(&mut self) -> Self {
        /// Past this size a second copy costs more than growing again does.
        const WORTH_MOVING: usize = 1 << 14;
        if self.pool.all().len() > WORTH_MOVING {
            self.insts.0.shrink_to_fit();
            self.pool.shrink_to_fit();
            return std::mem::take(self);
        }
        let contents = self.clone();
        self.params.0.clear();
        self.blocks.0.clear();
        self.insts.0.clear();
        self.pool.clear();
        self.metadata_uses.0.clear();
        self.block_list.clear();
        self.inst_lists.clear();
        self.use_orders.clear();
        self.block_ends = Ends::default();
        self.closing_comments = Comments::NONE;
        contents
    }

    /// Takes the body out, to edit it beside its module. The placeholder that stays has the
    /// parameters, and panics when its code is asked for, so that no sweep can silently miss it.
    pub(super) fn lend(&mut self) -> Self {
        self.assert_not_lent();
        let lent = Some(if self.has_code() { Lent::Definition } else { Lent::Declaration });
        let placeholder = Self { params: self.params.clone(), lent, ..Self::default() };
        std::mem::replace(self, placeholder)
    }

    #[inline]
    pub(super) fn assert_not_lent(&self) {
        assert!(
            !self.is_lent(),
            "a cursor holds this function's code: drop it first, or use `Cursor::with_module`"
        );
    }

    fn wrapped_values_mut(&mut self, operand: MetadataUseId) -> &mut [Value] {
        match &mut self.metadata_uses[operand] {
            MetadataUse::One(Metadata::Value(value)) => std::slice::from_mut(value),
            MetadataUse::One(_) => &mut [],
            MetadataUse::ArgList(values) => &mut self.pool[*values],
        }
    }

    #[inline(always)]
    fn assert_in_block(&self, next: Option<InstId>, block: BlockId) {
        assert!(
            next.is_none_or(|next| self.block_of(next) == Some(block)),
            "the next instruction is not in the block"
        );
    }
}

macro_rules! index_body {
    ($($arena:ident: $element:ty),*) => {$(
        impl Index<Id<$element>> for Body {
            type Output = $element;

            #[inline]
            fn index(&self, id: Id<$element>) -> &$element {
                &self.$arena[id]
            }
        }

        impl IndexMut<Id<$element>> for Body {
            #[inline]
            fn index_mut(&mut self, id: Id<$element>) -> &mut $element {
                &mut self.$arena[id]
            }
        }
    )*};
}

index_body!(params: Param, blocks: Block, insts: Inst, metadata_uses: MetadataUse);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ir::Op;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_instructions_are_those_of_each_block_in_turn(
            steps in prop::collection::vec((0..8_u8, 0..3_usize), 0..12),
        ) {
            let mut body = Body::default();
            for (step, from_end) in steps {
                let block = Vec::from_iter(body.blocks()).into_iter().nth_back(from_end);
                match (step, block) {
                    (0, _) | (_, None) => _ = body.add_block(LocalName::None, None),
                    (1, next) => _ = body.add_block(LocalName::None, next),
                    (2, Some(block)) => body.remove_block(block),
                    (_, Some(block)) => {
                        let next = body.first_inst(block).filter(|_| step == 3);
                        body.add_inst(Inst::new(Op::Ret, TypeId::VOID), &[], block, next);
                    }
                }
                let wanted = body.blocks().flat_map(|block| body.block_insts(block));
                prop_assert_eq!(Vec::from_iter(body.insts()), Vec::from_iter(wanted));
            }
        }
    }
}
