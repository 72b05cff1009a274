//! The operands of all instructions of one function, end to end in one vector.

use std::ops::{Index, IndexMut, Range};

use super::{BlockId, HashMap, Value};

/// A list of values in a body's pool of operands.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolRange {
    start: u32,
    len: u32,
}

impl PoolRange {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A list takes exactly its length until it grows. It then moves to the end with room for the next
/// power of two, so a list that is built one operand at a time costs linear time and memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    values: Vec<Value>,
    /// Most bodies are never edited, and have none.
    edits: Option<Box<Edits>>,
}

/// What a pool remembers about the lists that were edited.
#[derive(Clone, Debug, Default)]
struct Edits {
    /// How many values fit in each list that has grown, by its start.
    capacities: HashMap<u32, u32>,
    /// Where the blocks stand in each long list whose blocks were replaced, by its start. An entry
    /// goes as soon as its list may have changed in another way.
    block_positions: HashMap<u32, HashMap<BlockId, Vec<u32>>>,
}

impl Pool {
    /// Every value, also those of lists that were abandoned.
    pub fn all(&self) -> &[Value] {
        &self.values
    }

    pub fn all_mut(&mut self) -> &mut [Value] {
        if let Some(edits) = &mut self.edits {
            edits.block_positions.clear();
        }
        &mut self.values
    }

    pub fn shrink_to_fit(&mut self) {
        self.values.shrink_to_fit();
    }

    /// Removes all lists, and keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.edits = None;
    }

    /// Adds a new list.
    #[inline(always)]
    pub fn add(&mut self, values: &[Value]) -> PoolRange {
        self.values.extend_from_slice(values);
        let len = values.len() as u32;
        PoolRange { start: self.end() - len, len }
    }

    /// Makes `list` hold `values` in place of its own.
    pub fn set(&mut self, list: &mut PoolRange, values: &[Value]) {
        self.forget_positions(*list);
        if values.len() > self.capacity(*list) as usize {
            *list = self.add(values);
        } else {
            list.len = values.len() as u32;
            self[*list].copy_from_slice(values);
        }
    }

    /// Appends `value` to `list`.
    pub fn push(&mut self, list: &mut PoolRange, value: Value) {
        if list.len == self.capacity(*list) {
            let start = self.end();
            let capacity = (list.len + 1).next_power_of_two();
            self.values.extend_from_within(list.range());
            self.values.resize(start as usize + capacity as usize, value);
            self.edits.get_or_insert_default().capacities.insert(start, capacity);
            self.forget_positions(*list);
            list.start = start;
        }
        self.values[list.range().end] = value;
        if let Value::Block(block) = value
            && let Some(edits) = &mut self.edits
            && let Some(positions) = edits.block_positions.get_mut(&list.start)
        {
            positions.entry(block).or_default().push(list.len);
        }
        list.len += 1;
    }

    /// Puts the block `new` wherever `list` has `old`. A long list is read only the first time.
    pub fn replace_block(&mut self, list: PoolRange, old: BlockId, new: BlockId) {
        /// A shorter list is searched faster than it is indexed.
        const WORTH_INDEXING: u32 = 64;
        let values = &mut self.values[list.range()];
        if list.len < WORTH_INDEXING {
            for value in values.iter_mut().filter(|value| **value == old.into()) {
                *value = new.into();
            }
            return;
        }
        let edits = self.edits.get_or_insert_default();
        let positions =
            edits.block_positions.entry(list.start).or_insert_with(|| block_positions(values));
        let moved = positions.remove(&old).unwrap_or_default();
        for &position in &moved {
            values[position as usize] = new.into();
        }
        positions.entry(new).or_default().extend(moved);
    }

    #[inline]
    fn forget_positions(&mut self, list: PoolRange) {
        if let Some(edits) = &mut self.edits {
            edits.block_positions.remove(&list.start);
        }
    }

    fn capacity(&self, list: PoolRange) -> u32 {
        // An empty list shares its start with the next one.
        match self.edits.as_ref().and_then(|edits| edits.capacities.get(&list.start)) {
            Some(&capacity) if list.len > 0 => capacity,
            _ => list.len,
        }
    }

    #[inline(always)]
    fn end(&self) -> u32 {
        u32::try_from(self.values.len()).expect("a function has less than 4 Gi operands")
    }
}

fn block_positions(values: &[Value]) -> HashMap<BlockId, Vec<u32>> {
    let mut positions: HashMap<_, Vec<_>> = HashMap::default();
    for (value, position) in values.iter().zip(0..) {
        if let Value::Block(block) = *value {
            positions.entry(block).or_default().push(position);
        }
    }
    positions
}

impl Index<PoolRange> for Pool {
    type Output = [Value];

    #[inline(always)]
    fn index(&self, list: PoolRange) -> &[Value] {
        &self.values[list.range()]
    }
}

impl IndexMut<PoolRange> for Pool {
    #[inline]
    fn index_mut(&mut self, list: PoolRange) -> &mut [Value] {
        self.forget_positions(list);
        &mut self.values[list.range()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn lists_behave_as_vectors(
            steps in prop::collection::vec((0..5_u8, 0..3_usize, 0..8_usize, 0..8_usize), 0..200),
        ) {
            let block = |index| Value::Block(BlockId::from_index(index));
            let mut pool = Pool::default();
            let mut expected = [0, 3, 70].map(|len| Vec::from_iter((0..len).map(|i| block(i % 8))));
            let mut lists = expected.each_ref().map(|values| pool.add(values));
            for (step, which, a, b) in steps {
                let list = &mut lists[which];
                let values = &mut expected[which];
                match step {
                    0 | 1 => {
                        pool.push(list, block(a));
                        values.push(block(a));
                    }
                    2 => {
                        pool.replace_block(*list, BlockId::from_index(a), BlockId::from_index(b));
                        values.iter_mut().filter(|it| **it == block(a)).for_each(|it| *it = block(b));
                    }
                    3 if a < values.len() => {
                        pool[*list][a] = block(b);
                        values[a] = block(b);
                    }
                    _ => {
                        values.resize((values.len() + a).saturating_sub(b), block(b));
                        pool.set(list, values);
                    }
                }
                for (&list, values) in lists.iter().zip(&expected) {
                    prop_assert_eq!(&pool[list], &values[..]);
                }
            }
        }
    }

    #[test]
    fn a_growing_list_abandons_little() {
        let mut pool = Pool::default();
        let mut list = PoolRange::default();
        for index in 0..10_000 {
            pool.push(&mut list, BlockId::from_index(index).into());
        }
        assert!(pool.all().len() < 4 * 10_000);
    }
}
