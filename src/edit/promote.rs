//! Turning `alloca`s that are only loaded and stored into SSA values.
//!
//! 1. Put a phi at each join in the iterated dominance frontier of a slot's stores.
//! 2. Walk the dominator tree with the current value of each slot, which replaces each load.
//! 3. Remove the phis whose value no load gets.

use super::cursor::Cursor;
use super::debug::DebugVariable;
use crate::analysis::{Cfg, DominanceFrontiers, Dominators, Groups};
use crate::ir::{Block, BlockId, IdMap, Inst, InstId, LocalName, Op, TypeId, Value};

/// An `alloca` that is only the address of plain loads and stores of one type.
pub(crate) struct Slot {
    pub alloca: InstId,
    pub ty: TypeId,
    /// The source variables that it holds.
    pub variables: Vec<DebugVariable>,
}

/// The blocks that access each slot.
struct Accesses {
    storing: Groups<BlockId>,
    /// Those that load it before they store it.
    loading_first: Groups<BlockId>,
}

/// The last slot that a block was found to store, and the last that is live at its start.
#[derive(Clone, Copy, Default)]
struct Marks {
    stores: Option<usize>,
    is_live: Option<usize>,
}

struct Promotion<'a> {
    slots: &'a [Slot],
    /// The index in `slots` of each `alloca`.
    numbers: IdMap<Inst, Option<usize>>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    /// The new phis of each block, each after the index of its slot.
    phis: IdMap<Block, Vec<(usize, InstId)>>,
    /// How many entries the new phis of each block have been given.
    entries: IdMap<Block, usize>,
    /// The values that took the place of loads.
    loaded: Vec<Value>,
}

/// A step in the walk of the dominator tree.
enum Step {
    Enter(BlockId),
    /// Undo all but this many assignments.
    Leave(usize),
}

impl Cursor<'_> {
    /// Removes `slots` with their loads and stores. Their variables are described by value instead.
    pub(crate) fn promote(&mut self, slots: &[Slot], cfg: &Cfg, dominators: &Dominators) {
        let mut promotion = Promotion {
            slots,
            numbers: IdMap::default(),
            dominators,
            cfg,
            phis: IdMap::default(),
            entries: IdMap::default(),
            loaded: Vec::new(),
        };
        for (number, slot) in slots.iter().enumerate() {
            promotion.numbers[slot.alloca] = Some(number);
        }
        promotion.place_phis(self);
        promotion.rename(self);
        promotion.finish_phis(self);
        for slot in slots {
            self.remove(slot.alloca);
        }
        self.forget_removed_values();
    }
}

impl Promotion<'_> {
    /// The slot that `inst` loads or stores, and the value that it stores.
    fn access(&self, cursor: &Cursor, inst: InstId) -> Option<(usize, Option<Value>)> {
        match (cursor.body[inst].op, cursor.body.operands(inst)) {
            (Op::Load(_), &[Value::Inst(address)]) => Some((self.numbers[address]?, None)),
            (Op::Store(_), &[value, Value::Inst(address)]) => {
                Some((self.numbers[address]?, Some(value)))
            }
            _ => None,
        }
    }

    fn accesses(&self, cursor: &Cursor) -> Accesses {
        let mut storing = Vec::new();
        let mut loading_first = Vec::new();
        let mut last_stored_in = vec![None; self.slots.len()];
        let mut last_loaded_in = vec![None; self.slots.len()];
        for block in self.dominators.reachable() {
            for inst in cursor.body.block_insts(block) {
                let Some((slot, stored)) = self.access(cursor, inst) else { continue };
                if last_stored_in[slot] == Some(block) {
                    continue;
                }
                if stored.is_some() {
                    last_stored_in[slot] = Some(block);
                    storing.push((slot, block));
                } else if last_loaded_in[slot].replace(block) != Some(block) {
                    loading_first.push((slot, block));
                }
            }
        }
        Accesses {
            storing: Groups::new(self.slots.len(), storing.iter().copied()),
            loading_first: Groups::new(self.slots.len(), loading_first.iter().copied()),
        }
    }

    fn place_phis(&mut self, cursor: &mut Cursor) {
        let accesses = self.accesses(cursor);
        let mut frontiers = None;
        let mut marks = IdMap::default();
        let mut blanks = Vec::new();
        for (number, slot) in self.slots.iter().enumerate() {
            let storing = accesses.storing.of(number);
            let loading = accesses.loading_first.of(number);
            let Some(&first_store) = storing.first() else { continue };
            // If one store comes before all the loads, the slot is live only after that.
            let follows =
                |block| block != first_store && self.dominators.dominates(first_store, block);
            let is_initialised = loading.iter().all(|&block| follows(block));
            if loading.is_empty() || is_initialised && storing.len() == 1 {
                continue;
            }
            let frontiers =
                frontiers.get_or_insert_with(|| DominanceFrontiers::new(self.cfg, self.dominators));
            let knows_liveness = self.mark_live_blocks(number, &accesses, &mut marks).is_some();
            let mut phi = Inst::new(Op::Phi, slot.ty);
            if let name @ LocalName::Text(_) = cursor.body[slot.alloca].name {
                phi.name = name;
            }
            frontiers.iterate(storing, |join| {
                let has_phi = self.phis[join].last().is_some_and(|&(slot, _)| slot == number);
                let is_dead = is_initialised && !follows(join)
                    || knows_liveness && marks[join].is_live != Some(number);
                if has_phi || is_dead {
                    return false;
                }
                blanks.resize(2 * self.cfg.predecessors(join).len(), Value::Inst(slot.alloca));
                let first = cursor.body.first_inst(join);
                self.phis[join].push((number, cursor.body.add_inst(phi, &blanks, join, first)));
                true
            });
        }
    }

    /// Marks the blocks at whose start the value of `slot` may still be loaded. `None` if they are many
    /// more than its accesses: to find them for every such slot would take quadratic time.
    fn mark_live_blocks(
        &self,
        slot: usize,
        accesses: &Accesses,
        marks: &mut IdMap<Block, Marks>,
    ) -> Option<()> {
        const EDGES_PER_ACCESS: usize = 32;
        let storing = accesses.storing.of(slot);
        let mut pending = accesses.loading_first.of(slot).to_vec();
        let mut budget = EDGES_PER_ACCESS * (storing.len() + pending.len());
        for &block in storing {
            marks[block].stores = Some(slot);
        }
        for &block in &pending {
            marks[block].is_live = Some(slot);
        }
        while let Some(block) = pending.pop() {
            let predecessors = self.cfg.predecessors(block);
            budget = budget.checked_sub(predecessors.len())?;
            for &predecessor in predecessors {
                let marks = &mut marks[predecessor];
                if marks.stores != Some(slot) && marks.is_live.replace(slot) != Some(slot) {
                    pending.push(predecessor);
                }
            }
        }
        Some(())
    }

    fn rename(&mut self, cursor: &mut Cursor) {
        let mut edges = Vec::new();
        // The roots are the entry, and each unreachable block.
        let mut steps = Vec::new();
        for block in cursor.body.blocks() {
            match self.dominators.immediate(block) {
                Some(parent) => edges.push((parent.index(), block)),
                None => steps.push(Step::Enter(block)),
            }
        }
        let children = Groups::new(cursor.body.id_bounds().1, edges.iter().copied());
        let mut values = Vec::from_iter(self.slots.iter().map(|slot| cursor.undef(slot.ty)));
        let mut overwritten = Vec::new();
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(block) => {
                    steps.push(Step::Leave(overwritten.len()));
                    steps.extend(children.of(block.index()).iter().map(|&it| Step::Enter(it)));
                    self.rename_in(cursor, block, &mut values, &mut overwritten);
                }
                Step::Leave(kept) => {
                    for (slot, value) in overwritten.drain(kept..).rev() {
                        values[slot] = value;
                    }
                }
            }
        }
    }

    fn rename_in(
        &mut self,
        cursor: &mut Cursor,
        block: BlockId,
        values: &mut [Value],
        overwritten: &mut Vec<(usize, Value)>,
    ) {
        for &(slot, phi) in &self.phis[block] {
            overwritten.push((slot, std::mem::replace(&mut values[slot], phi.into())));
        }
        let is_reachable = self.dominators.is_reachable(block);
        let mut next = cursor.body.first_inst(block);
        while let Some(inst) = next {
            next = cursor.body.next_inst(inst);
            match self.access(cursor, inst) {
                None => continue,
                // Unreachable code may store a value before it is computed.
                Some((_, Some(_))) if !is_reachable => {}
                Some((slot, Some(value))) => {
                    overwritten.push((slot, std::mem::replace(&mut values[slot], value)));
                    for &variable in &self.slots[slot].variables {
                        cursor.before(inst).describe(variable, value);
                    }
                }
                Some((slot, None)) => {
                    cursor.replace_uses(inst.into(), values[slot]);
                    self.loaded.push(values[slot]);
                }
            }
            cursor.remove(inst);
        }
        for &successor in self.cfg.successors(block) {
            let start = 2 * self.entries[successor];
            self.entries[successor] += 1;
            for &(slot, phi) in &self.phis[successor] {
                cursor.body.operands_mut(phi)[start..][..2]
                    .copy_from_slice(&[values[slot], block.into()]);
            }
        }
    }

    fn finish_phis(&mut self, cursor: &mut Cursor) {
        let mut is_unused: IdMap<Inst, bool> = IdMap::default();
        for block in self.dominators.reachable() {
            for &(_, phi) in &self.phis[block] {
                is_unused[phi] = true;
            }
        }
        while let Some(value) = self.loaded.pop() {
            if let Value::Inst(phi) = value
                && std::mem::take(&mut is_unused[phi])
            {
                self.loaded.extend(cursor.body.incoming(phi).map(|(value, _)| value));
            }
        }
        for block in self.dominators.reachable().filter(|&block| !self.phis[block].is_empty()) {
            let Some(terminator) = cursor.body.terminator(block) else { continue };
            // Only phis can stand before a `catchswitch`.
            let has_room = !cursor.body[terminator].op.is_pad();
            cursor.after_phis(block);
            for &(slot, phi) in &self.phis[block] {
                if is_unused[phi] {
                    cursor.body.remove_inst(phi);
                } else if has_room {
                    for &variable in &self.slots[slot].variables {
                        cursor.describe(variable, phi.into());
                    }
                }
            }
        }
    }
}
