//! The subprogram to which a debug-info node belongs.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::grammar::DiField;
use crate::grammar::DiKind::{DILexicalBlock, DILexicalBlockFile, DILocation, DISubprogram};
use crate::ir::{Module, NodeId, NodeKind};

// An entry is the index of a node plus one, or else one of these.
const UNKNOWN: u32 = 0;
const NONE: u32 = u32::MAX;

/// Remembers, across threads, where the chain of each scope and location ends.
#[derive(Default)]
pub(crate) struct Subprograms(Vec<AtomicU32>);

impl Subprograms {
    /// It can be asked about the nodes that `module` has now.
    pub fn new(module: &Module) -> Self {
        Self(module.node_ids().map(|_| AtomicU32::new(UNKNOWN)).collect())
    }

    /// The subprogram around a local scope; for a location, the one that it was finally inlined into.
    #[inline]
    pub fn around(&self, module: &Module, start: NodeId) -> Option<NodeId> {
        let found = match self.0[start.index()].load(Ordering::Relaxed) {
            UNKNOWN => self.find(module, start),
            found => found,
        };
        (found != NONE).then(|| NodeId::from_index(found as usize - 1))
    }

    /// The subprogram to which a variable, a type or the like is local.
    pub fn home(&self, module: &Module, node: NodeId) -> Option<NodeId> {
        let scoped = module[node].node_field(DiField::Var).unwrap_or(node);
        self.around(module, module[scoped].node_field(DiField::Scope)?)
    }

    fn find(&self, module: &Module, start: NodeId) -> u32 {
        module.prefetch_nodes_after(start);
        let outer = |&node: &NodeId| {
            let node = &module[node];
            let NodeKind::Debug(DILocation | DILexicalBlock | DILexicalBlockFile) = node.kind
            else {
                return None;
            };
            node.node_field(DiField::InlinedAt).or_else(|| node.node_field(DiField::Scope))
        };
        let answer = |node: NodeId| match self.0[node.index()].load(Ordering::Relaxed) {
            UNKNOWN if module[node].is(DISubprogram) => node.index() as u32 + 1,
            answer => answer,
        };
        // Most nodes stand directly in one that is known.
        if let Some(found) = outer(&start).map(answer).filter(|&found| found != UNKNOWN) {
            self.0[start.index()].store(found, Ordering::Relaxed);
            return found;
        }
        // A chain that is longer than all nodes together is a cycle.
        let chain = || std::iter::successors(Some(start), outer).take(self.0.len());
        let found = chain().map(answer).find(|&found| found != UNKNOWN).unwrap_or(NONE);
        for node in chain().take_while(|&node| answer(node) == UNKNOWN) {
            self.0[node.index()].store(found, Ordering::Relaxed);
        }
        found
    }
}
