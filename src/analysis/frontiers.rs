//! Dominance frontiers. Those of nested loops have a quadratic size, so they are found on demand.
//!
//! In a preorder of the dominator tree, what a block dominates is an interval that starts at the
//! block. Its frontier is where the edges from that interval lead, if the immediate dominator of
//! their target comes before the interval. A tree of minima finds those edges without reading others.

use std::ops::Range;

use super::cfg::Cfg;
use super::dominators::Dominators;
use crate::ir::{Block, BlockId, IdMap};

/// For each reachable block, the blocks at which what it dominates joins other paths.
#[derive(Clone, Debug)]
pub struct DominanceFrontiers<'a> {
    dominators: &'a Dominators,
    /// The edges to joins, each as the place of its source and its target, in the order of the places.
    edges: Vec<(u32, BlockId)>,
    /// A binary heap. The leaf of an edge holds the place after which an interval must start for the
    /// edge to count, and every other vertex holds the least of its two children.
    limits: Vec<u32>,
}

impl<'a> DominanceFrontiers<'a> {
    /// The frontiers of `cfg`, in time nearly proportional to its size.
    pub fn new(cfg: &Cfg, dominators: &'a Dominators) -> Self {
        let place = |block| dominators.interval(block).start;
        let mut edges = Vec::new();
        for join in dominators.reachable() {
            let sources = cfg.predecessors(join).iter().filter(|&&source| {
                dominators.is_reachable(source) && dominators.immediate(join) != Some(source)
            });
            edges.extend(sources.map(|&source| (place(source), join)));
        }
        edges.sort_unstable();
        let leaves = edges.len().next_power_of_two();
        let mut limits = vec![u32::MAX; 2 * leaves];
        // Of several edges from one interval to one join, only the first counts.
        let mut previous: IdMap<Block, Option<u32>> = IdMap::default();
        for (limit, &(source, join)) in limits[leaves..].iter_mut().zip(&edges) {
            let above = dominators.immediate(join).map(place);
            *limit = previous[join].replace(source).or(above).unwrap_or(0);
        }
        for vertex in (1..leaves).rev() {
            limits[vertex] = limits[2 * vertex].min(limits[2 * vertex + 1]);
        }
        Self { dominators, edges, limits }
    }

    /// The blocks that `block` does not strictly dominate, although it dominates a predecessor.
    pub fn of(&self, block: BlockId) -> Vec<BlockId> {
        let mut found = Vec::new();
        self.find_edges(block, &mut found);
        found.into_iter().map(|edge| self.edges[edge].1).collect()
    }

    /// Offers `add` the iterated frontier of `blocks`: their frontiers, and those of the blocks for
    /// which it returns true. It may be offered a block again.
    pub fn iterate(&mut self, blocks: &[BlockId], mut add: impl FnMut(BlockId) -> bool) {
        let mut pending = blocks.to_vec();
        let mut found = Vec::new();
        // An edge is hidden once it is found, so that nested loops do not all find it.
        let mut hidden = Vec::new();
        while let Some(block) = pending.pop() {
            self.find_edges(block, &mut found);
            for edge in found.drain(..) {
                hidden.push((edge, self.replace_limit(edge, u32::MAX)));
                let (_, join) = self.edges[edge];
                if add(join) {
                    pending.push(join);
                }
            }
        }
        for (edge, limit) in hidden {
            self.replace_limit(edge, limit);
        }
    }

    fn find_edges(&self, block: BlockId, found: &mut Vec<usize>) {
        let Range { start, end } = self.dominators.interval(block);
        let first_from = |place| self.edges.partition_point(|&(source, _)| source < place);
        self.search(
            1,
            0..self.limits.len() / 2,
            &(first_from(start)..first_from(end)),
            start,
            found,
        );
    }

    /// Adds those of the `wanted` edges `below` a `vertex` whose limit is less than `start`.
    fn search(
        &self,
        vertex: usize,
        below: Range<usize>,
        wanted: &Range<usize>,
        start: u32,
        found: &mut Vec<usize>,
    ) {
        if self.limits[vertex] >= start || below.end <= wanted.start || wanted.end <= below.start {
            return;
        }
        if below.len() == 1 {
            found.push(below.start);
            return;
        }
        let middle = below.start.midpoint(below.end);
        self.search(2 * vertex, below.start..middle, wanted, start, found);
        self.search(2 * vertex + 1, middle..below.end, wanted, start, found);
    }

    fn replace_limit(&mut self, edge: usize, limit: u32) -> u32 {
        let mut vertex = self.limits.len() / 2 + edge;
        let old = std::mem::replace(&mut self.limits[vertex], limit);
        while vertex > 1 {
            vertex /= 2;
            self.limits[vertex] = self.limits[2 * vertex].min(self.limits[2 * vertex + 1]);
        }
        old
    }
}
