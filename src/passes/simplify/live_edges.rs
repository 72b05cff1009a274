//! The edges that control can still take while branches are folded, without a new graph for each.

use crate::analysis::{Cfg, Dominators};
use crate::ir::{Block, BlockId, HashMap, IdMap};

pub struct LiveEdges<'a> {
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    exits: IdMap<Block, Exits>,
    /// How many edges of a kind still lead to a block. They are counted when the first is lost.
    remaining: HashMap<(BlockId, Edge), usize>,
}

/// Where a block may still go.
#[derive(Clone, Copy, Default, PartialEq)]
enum Exits {
    #[default]
    All,
    Only(BlockId),
    /// The block is dead.
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Entering,
    /// It leads to a block that dominates its source, which is the header of a loop.
    Back,
}

impl<'a> LiveEdges<'a> {
    pub fn new(cfg: &'a Cfg, dominators: &'a Dominators) -> Self {
        Self { cfg, dominators, exits: IdMap::default(), remaining: HashMap::default() }
    }

    /// Whether `block` has lost every edge that enters it.
    pub fn is_dead(&self, block: BlockId) -> bool {
        self.exits[block] == Exits::None
    }

    /// Whether control may still pass from `from` to `to`.
    pub fn is_live(&self, from: BlockId, to: BlockId) -> bool {
        self.dominators.is_reachable(from) && self.exits[from].include(to)
    }

    /// Notes that `block` always goes to `target`. Returns the live headers of the loops that have
    /// lost their last back edge by that.
    pub fn keep_only(&mut self, block: BlockId, target: BlockId) -> Vec<BlockId> {
        let mut headers = Vec::new();
        let mut pending = vec![(block, Exits::Only(target))];
        while let Some((from, exits)) = pending.pop() {
            let before = std::mem::replace(&mut self.exits[from], exits);
            let lost = self.cfg.successors(from).iter().copied();
            for to in lost.filter(|&to| before.include(to) && !exits.include(to)) {
                let edge = self.kind(from, to);
                if self.lose_one(to, edge) == 0 {
                    match edge {
                        Edge::Entering => pending.push((to, Exits::None)),
                        Edge::Back => headers.push(to),
                    }
                }
            }
        }
        headers.retain(|&header| !self.is_dead(header));
        headers
    }

    fn kind(&self, from: BlockId, to: BlockId) -> Edge {
        if self.dominators.dominates(to, from) { Edge::Back } else { Edge::Entering }
    }

    /// Returns how many such edges to `to` remain.
    fn lose_one(&mut self, to: BlockId, edge: Edge) -> usize {
        let before = self.remaining.get(&(to, edge)).copied().unwrap_or_else(|| {
            let is_such = |&&from: &&BlockId| {
                self.dominators.is_reachable(from) && self.kind(from, to) == edge
            };
            self.cfg.predecessors(to).iter().filter(is_such).count()
        });
        self.remaining.insert((to, edge), before - 1);
        before - 1
    }
}

impl Exits {
    fn include(self, block: BlockId) -> bool {
        self == Self::All || self == Self::Only(block)
    }
}
