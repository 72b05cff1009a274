//! Has the processor fetch what a walk over the module will come to next.
//!
//! Each function and each node has memory of its own, which a large module has pushed out of the
//! cache by the time of the next walk. The processor does not foresee where that lies. Without
//! these hints, a job on bitcode takes 3% more.

use prefetch_index::prefetch_index;

use super::{Global, GlobalId, Module, NodeId};

impl Module {
    /// For a walk over code that has come to `global`.
    #[inline]
    pub(crate) fn prefetch_code_after(&self, global: GlobalId) {
        prefetch_code(&self.globals.0[global.index() + 1..]);
    }

    /// For a walk that has come to `node`. Most walks meet nodes roughly in the order of their ids.
    #[inline(always)]
    pub(crate) fn prefetch_nodes_after(&self, node: NodeId) {
        const LEAD: usize = 8;
        // A node must have arrived before it can tell where its operands are.
        let nodes = &self.nodes.0;
        prefetch_index(nodes, node.index() + 3 * LEAD);
        if let Some(later) = nodes.get(node.index() + LEAD) {
            // Their two ends, which are often in different lines of the cache.
            prefetch_index(&later.operands, 0);
            prefetch_index(&later.operands, later.operands.len());
        }
    }
}

/// Shows each of `globals` to `visit`, which is going to walk its code.
pub(crate) fn for_each_prefetched(mut globals: &mut [Global], mut visit: impl FnMut(&mut Global)) {
    while let Some(global) = globals.split_off_first_mut() {
        prefetch_code(globals);
        visit(global);
    }
}

/// The way to the code leads through the global and its function. Each step is taken for a nearer one
/// of `upcoming` than the step before it, so that none has to wait.
fn prefetch_code(upcoming: &[Global]) {
    let function = |index: usize| upcoming.get(index).and_then(Global::function);
    prefetch_index(upcoming, 4);
    if let Some(function) = function(1) {
        let body = &function.body;
        // A function spans several lines of the cache. These fields are what every walk reads.
        prefetch_value(function);
        prefetch_value(&body.params);
        prefetch_value(&body.blocks);
        prefetch_value(&body.insts);
        prefetch_value(&body.pool);
        prefetch_value(&body.metadata_uses);
        prefetch_value(&body.inst_lists);
        prefetch_value(&body.edited);
    }
    if let Some(function) = function(0) {
        let body = &function.body;
        prefetch_start(&body.params.0);
        prefetch_start(&body.blocks.0);
        prefetch_start(&body.insts.0);
        prefetch_start(body.pool.all());
        prefetch_start(&body.metadata_uses.0);
    }
}

#[inline(always)]
fn prefetch_value<T>(value: &T) {
    prefetch_index(std::slice::from_ref(value), 0);
}

#[inline(always)]
fn prefetch_start<T>(elements: &[T]) {
    const CACHE_LINE: usize = 64;
    /// The processor keeps ahead of a longer sweep by itself.
    const MOST_BYTES: usize = 4096;
    let count = elements.len().min(MOST_BYTES / size_of::<T>());
    for index in (0..count).step_by((CACHE_LINE / size_of::<T>()).max(1)) {
        prefetch_index(elements, index);
    }
}
