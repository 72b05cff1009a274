//! The dominator tree, by the Semi-NCA algorithm.
//!
//! 1. Number the reachable blocks in depth-first preorder.
//! 2. Find each block's semidominator, from the last block to the first.
//! 3. Find its immediate dominator: the nearest common ancestor of its parent and its semidominator.
//! 4. Give each subtree an interval, so that a query takes constant time.
//!
//! Nothing recurses, so a chain of blocks may be of any length.

use std::ops::Range;

use super::cfg::Cfg;
use crate::ir::{Block, BlockId, IdMap};

/// Which blocks lie on every path from the entry to which others.
#[derive(Clone, Debug, Default)]
pub struct Dominators {
    /// The index in `vertices` of each reachable block.
    numbers: IdMap<Block, Option<u32>>,
    /// The reachable blocks, in preorder.
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

/// A reachable block. It names others by their numbers.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    block: BlockId,
    /// The parent in the search, until step 3 makes it the immediate dominator.
    dominator: u32,
    semi: u32,
    /// An ancestor in the search, moved up as paths are compressed.
    ancestor: u32,
    /// The least semidominator on the path up to `ancestor`.
    least: u32,
    /// The subtree is the interval `start..start + size`.
    start: u32,
    size: u32,
    /// Where the interval of the next child begins.
    free: u32,
}

impl Dominators {
    /// The tree of `cfg`.
    pub fn new(cfg: &Cfg) -> Self {
        let mut dominators = Self::default();
        dominators.compute(cfg);
        dominators
    }

    /// Makes this the tree of `cfg`, in the memory that it has.
    pub(crate) fn compute(&mut self, cfg: &Cfg) {
        self.number_blocks(cfg);
        self.find_semidominators(cfg);
        self.find_dominators();
        self.assign_intervals();
    }

    /// Whether some path leads from the entry to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.numbers[block].is_some()
    }

    /// Whether every path from the entry to `below` passes `above`. So a block dominates itself,
    /// and every block dominates one that is unreachable.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        match (self.vertex(above), self.vertex(below)) {
            (Some(above), Some(below)) => below.start.wrapping_sub(above.start) < above.size,
            (_, below) => below.is_none(),
        }
    }

    /// The nearest other block that dominates `block`; `None` for the entry and unreachable blocks.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        let vertex = self.vertex(block).filter(|vertex| vertex.start != 0)?;
        Some(self.vertices[vertex.dominator as usize].block)
    }

    /// The reachable blocks, each after all that dominate it.
    pub fn reachable(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.vertices.iter().map(|vertex| vertex.block)
    }

    /// The places of what `block` dominates, in a preorder of the tree. Empty if it is unreachable.
    pub(super) fn interval(&self, block: BlockId) -> Range<u32> {
        self.vertex(block).map_or(0..0, |vertex| vertex.start..vertex.start + vertex.size)
    }

    fn vertex(&self, block: BlockId) -> Option<&Vertex> {
        Some(&self.vertices[self.numbers[block]? as usize])
    }

    fn number_blocks(&mut self, cfg: &Cfg) {
        self.numbers.clear();
        self.vertices.clear();
        if let Some(entry) = cfg.entry() {
            self.discover(entry, 0);
        }
        while let Some((number, followed)) = self.stack.pop() {
            let block = self.vertices[number as usize].block;
            if let Some(&next) = cfg.successors(block).get(followed as usize) {
                self.stack.push((number, followed + 1));
                if !self.is_reachable(next) {
                    self.discover(next, number);
                }
            }
        }
    }

    fn discover(&mut self, block: BlockId, parent: u32) {
        let number = self.vertices.len() as u32;
        self.numbers[block] = Some(number);
        self.stack.push((number, 0));
        self.vertices.push(Vertex {
            block,
            dominator: parent,
            semi: number,
            ancestor: parent,
            least: number,
            start: 0,
            size: 1,
            free: 1,
        });
    }

    fn find_semidominators(&mut self, cfg: &Cfg) {
        for number in (1..self.vertices.len()).rev() {
            let mut semi = self.vertices[number].dominator;
            for &block in cfg.predecessors(self.vertices[number].block) {
                if let Some(predecessor) = self.numbers[block] {
                    semi = semi.min(self.least_semidominator(predecessor, number as u32));
                }
            }
            self.vertices[number].semi = semi;
            self.vertices[number].least = semi;
        }
    }

    /// The least semidominator among `number` and its ancestors after `current`.
    fn least_semidominator(&mut self, mut number: u32, current: u32) -> u32 {
        while self.vertices[number as usize].ancestor > current {
            let ancestor = self.vertices[number as usize].ancestor;
            self.stack.push((number, ancestor));
            number = ancestor;
        }
        while let Some((below, above)) = self.stack.pop() {
            let above = self.vertices[above as usize];
            let vertex = &mut self.vertices[below as usize];
            vertex.ancestor = above.ancestor;
            vertex.least = vertex.least.min(above.least);
            number = below;
        }
        self.vertices[number as usize].least
    }

    fn find_dominators(&mut self) {
        for number in 1..self.vertices.len() {
            let Vertex { mut dominator, semi, .. } = self.vertices[number];
            while dominator > semi {
                dominator = self.vertices[dominator as usize].dominator;
            }
            self.vertices[number].dominator = dominator;
        }
    }

    fn assign_intervals(&mut self) {
        for number in (1..self.vertices.len()).rev() {
            let vertex = self.vertices[number];
            self.vertices[vertex.dominator as usize].size += vertex.size;
        }
        for number in 1..self.vertices.len() {
            let vertex = self.vertices[number];
            let start = self.vertices[vertex.dominator as usize].free;
            self.vertices[vertex.dominator as usize].free += vertex.size;
            self.vertices[number].start = start;
            self.vertices[number].free = start + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ir::{Body, Inst, LocalName, Op, TypeId, Value};

    /// A body whose block `i` goes to the blocks `targets[i]`.
    fn graph(targets: &[Vec<usize>]) -> (Cfg, Vec<BlockId>) {
        let mut body = Body::default();
        let add = |_| body.add_block(LocalName::None, None);
        let blocks: Vec<_> = targets.iter().map(add).collect();
        for (&block, targets) in blocks.iter().zip(targets) {
            let label = |&target: &usize| Value::Block(blocks[target % blocks.len()]);
            let labels: Vec<_> = targets.iter().map(label).collect();
            body.add_inst(Inst::new(Op::Switch, TypeId::VOID), &labels, block, None);
        }
        (Cfg::new(&body), blocks)
    }

    fn reachable_without(cfg: &Cfg, avoided: BlockId) -> Vec<BlockId> {
        let mut seen = Vec::new();
        let mut pending = Vec::from_iter(cfg.entry());
        while let Some(block) = pending.pop() {
            if block != avoided && !seen.contains(&block) {
                seen.push(block);
                pending.extend(cfg.successors(block));
            }
        }
        seen
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_dominator_cuts_every_path(
            targets in prop::collection::vec(prop::collection::vec(0..64_usize, 0..4), 1..24),
        ) {
            let (cfg, blocks) = graph(&targets);
            let dominators = Dominators::new(&cfg);
            for &above in &blocks {
                let escaping = reachable_without(&cfg, above);
                for &below in &blocks {
                    prop_assert_eq!(dominators.dominates(above, below), !escaping.contains(&below));
                }
            }
        }

        #[test]
        fn frontiers_agree_with_their_definition(
            targets in prop::collection::vec(prop::collection::vec(0..64_usize, 0..4), 2..24),
        ) {
            // No edge may lead to the entry.
            let inner = |list: &Vec<usize>| list.iter().map(|to| 1 + to % (targets.len() - 1)).collect();
            let (cfg, _) = graph(&Vec::from_iter(targets.iter().map(inner)));
            let tree = Dominators::new(&cfg);
            let mut frontiers = crate::analysis::DominanceFrontiers::new(&cfg, &tree);
            for block in tree.reachable() {
                let dominated = tree.reachable().filter(|&it| tree.dominates(block, it));
                let joins = dominated.flat_map(|it| cfg.successors(it)).copied();
                let expected = BTreeSet::from_iter(joins.filter(|&it| it == block || !tree.dominates(block, it)));
                let mut found = frontiers.of(block);
                found.sort_unstable();
                prop_assert_eq!(found, Vec::from_iter(expected.clone()));

                let mut closure = expected;
                for _ in tree.reachable() {
                    closure.extend(closure.clone().into_iter().flat_map(|it| frontiers.of(it)));
                }
                let mut iterated = BTreeSet::new();
                frontiers.iterate(&[block], |join| iterated.insert(join));
                prop_assert_eq!(iterated, closure);
            }
        }
    }

    #[test]
    fn a_long_chain_with_back_edges_needs_no_stack() {
        let targets: Vec<_> = (0..300_000).map(|i| vec![i + 1, i / 2]).collect();
        let (cfg, blocks) = graph(&targets);
        let dominators = Dominators::new(&cfg);
        assert_eq!(dominators.immediate(blocks[0]), None);
        for pair in blocks.windows(2) {
            assert_eq!(dominators.immediate(pair[1]), Some(pair[0]));
        }
    }
}
