//! A directed graph over ids, such as that of blocks or of calls.

use super::groups::Groups;
use super::walk::post_order;
use crate::ir::{Id, IdMap};

/// The edges of a graph, in both directions. Those of one vertex keep their order.
#[derive(Clone, Debug)]
pub(super) struct Digraph<T> {
    successors: Groups<Id<T>>,
    predecessors: Groups<Id<T>>,
}

impl<T> Digraph<T> {
    /// The graph of `edges`, whose ends have indices below `count`.
    pub fn new(count: usize, edges: &[(Id<T>, Id<T>)]) -> Self {
        let mut graph = Self::default();
        graph.fill(count, edges);
        graph
    }

    /// As [`new`](Self::new), in the memory that this has.
    pub fn fill(&mut self, count: usize, edges: &[(Id<T>, Id<T>)]) {
        self.successors.fill(count, edges.iter().map(|&(from, to)| (from.index(), to)));
        self.predecessors.fill(count, edges.iter().map(|&(from, to)| (to.index(), from)));
    }

    pub fn successors(&self, vertex: Id<T>) -> &[Id<T>] {
        self.successors.of(vertex.index())
    }

    pub fn predecessors(&self, vertex: Id<T>) -> &[Id<T>] {
        self.predecessors.of(vertex.index())
    }

    /// What `roots` reach, each after its successors except along the edges that close a cycle.
    pub fn postorder(&self, roots: impl IntoIterator<Item = Id<T>>) -> Vec<Id<T>> {
        let mut order = Vec::new();
        // The walk takes the last part first.
        let parts = |vertex| self.successors(vertex).iter().rev().copied();
        post_order(roots, parts, |vertex, _| order.push(vertex));
        order
    }

    /// Which vertices of a `postorder` lie on a cycle, by Kosaraju's algorithm: in reverse postorder,
    /// those that lead to a vertex and are still free form its component.
    pub fn on_cycles(&self, postorder: &[Id<T>]) -> IdMap<T, bool> {
        let mut is_on_cycle = IdMap::default();
        let mut components: IdMap<T, Option<Id<T>>> = IdMap::default();
        let mut pending = Vec::new();
        for &root in postorder.iter().rev() {
            if components[root].is_none() {
                components[root] = Some(root);
                pending.push(root);
            }
            while let Some(vertex) = pending.pop() {
                for &before in self.predecessors(vertex) {
                    if components[before].is_none() {
                        components[before] = Some(root);
                        pending.push(before);
                    }
                    is_on_cycle[before] |= components[before] == Some(root);
                }
            }
        }
        is_on_cycle
    }
}

impl<T> Default for Digraph<T> {
    fn default() -> Self {
        Self { successors: Groups::default(), predecessors: Groups::default() }
    }
}

/// For each of `count` vertices, whether it lies on a cycle of `edges`.
pub(crate) fn within_cycles(count: usize, edges: &[(usize, usize)]) -> Vec<bool> {
    let id = Id::<()>::from_index;
    let edges = Vec::from_iter(edges.iter().map(|&(from, to)| (id(from), id(to))));
    let graph = Digraph::new(count, &edges);
    let is_on_cycle = graph.on_cycles(&graph.postorder((0..count).map(id)));
    (0..count).map(|vertex| is_on_cycle[id(vertex)]).collect()
}
