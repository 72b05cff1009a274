//! The control-flow graph of a function.

use super::digraph::Digraph;
use crate::ir::{Block, BlockId, Body};

/// The edges between the blocks of one [`Body`], in both directions, as they were when it was made.
///
/// An edge counts as often as its terminator names it, as a `phi` must list it.
#[derive(Clone, Debug, Default)]
pub struct Cfg {
    entry: Option<BlockId>,
    edges: Vec<(BlockId, BlockId)>,
    graph: Digraph<Block>,
}

impl Cfg {
    /// The graph of `body`. Edges to removed blocks are left out.
    pub fn new(body: &Body) -> Self {
        let mut cfg = Self::default();
        cfg.compute(body);
        cfg
    }

    /// Makes this the graph of `body`, in the memory that it has.
    pub(crate) fn compute(&mut self, body: &Body) {
        self.entry = body.entry();
        self.edges.clear();
        for from in body.blocks() {
            let targets = body.successors(from).filter(|&to| body.has_block(to));
            self.edges.extend(targets.map(|to| (from, to)));
        }
        let (_, blocks) = body.id_bounds();
        self.graph.fill(blocks, &self.edges);
    }

    /// Where `block` may go, in the order of its terminator.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.graph.successors(block)
    }

    /// The blocks that may go to `block`, in the order of the text.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.graph.predecessors(block)
    }

    /// The reachable blocks, each before its successors except along the edges that close a cycle.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = self.graph.postorder(self.entry);
        order.reverse();
        order
    }

    pub(super) fn entry(&self) -> Option<BlockId> {
        self.entry
    }
}
