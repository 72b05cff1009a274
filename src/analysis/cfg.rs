//! The control-flow graph of a function.

use crate::ir::{BlockId, Body};

/// The edges between the blocks of one [`Body`], in both directions, as they were when it was made.
///
/// An edge counts as often as its terminator names it, as a `phi` must list it.
#[derive(Clone, Debug, Default)]
pub struct Cfg {
    entry: Option<BlockId>,
    edges: Vec<(BlockId, BlockId)>,
    successors: Adjacency,
    predecessors: Adjacency,
}

impl Cfg {
    /// The graph of `body`. Edges to removed blocks are left out.
    pub fn new(body: &Body) -> Self {
        let mut cfg = Self::default();
        cfg.compute(body);
        cfg
    }

    /// Makes this the graph of `body`, in the memory that it has.
    pub fn compute(&mut self, body: &Body) {
        self.entry = body.entry();
        self.edges.clear();
        for from in body.blocks() {
            let targets = body.successors(from).filter(|&to| body.has_block(to));
            self.edges.extend(targets.map(|to| (from, to)));
        }
        let (_, blocks) = body.id_bounds();
        let edges = self.edges.iter().copied();
        self.successors.fill(blocks, edges.clone());
        self.predecessors.fill(blocks, edges.map(|(from, to)| (to, from)));
    }

    /// Where `block` may go, in the order of its terminator.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    /// The blocks that may go to `block`, in the order of the text.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    pub(super) fn entry(&self) -> Option<BlockId> {
        self.entry
    }
}

/// A list of neighbours for each block, end to end.
#[derive(Clone, Debug, Default)]
struct Adjacency {
    /// The list of block `i` is `neighbours[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    neighbours: Vec<BlockId>,
}

impl Adjacency {
    /// A stable counting sort of the edges by their first end.
    fn fill(
        &mut self,
        blocks: usize,
        edges: impl DoubleEndedIterator<Item = (BlockId, BlockId)> + Clone,
    ) {
        self.starts.clear();
        self.starts.resize(blocks + 1, 0);
        for (from, _) in edges.clone() {
            self.starts[from.index()] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.neighbours.resize(total as usize, BlockId::from_index(0));
        for (from, to) in edges.rev() {
            let start = &mut self.starts[from.index()];
            *start -= 1;
            self.neighbours[*start as usize] = to;
        }
    }

    fn of(&self, block: BlockId) -> &[BlockId] {
        match self.starts.get(block.index()..block.index() + 2) {
            Some(&[start, end]) => &self.neighbours[start as usize..end as usize],
            _ => &[],
        }
    }
}
