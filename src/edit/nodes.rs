//! Removing the metadata nodes that nothing reaches.

use crate::analysis::reachable_nodes;
use crate::ir::{Module, NodeId};

/// Removes each node that no named metadata, global or instruction reaches. Returns how many.
pub fn remove_unreachable_nodes(module: &mut Module) -> usize {
    let unreachable = unreachable_nodes(module, Vec::new());
    for &node in &unreachable {
        module.remove_node(node);
    }
    unreachable.len()
}

/// Runs `edit`, and then removes the nodes that it made unreachable. Those that were so before stay.
pub fn removing_orphaned_nodes<T>(module: &mut Module, edit: impl FnOnce(&mut Module) -> T) -> T {
    let strays = unreachable_nodes(module, Vec::new());
    let result = edit(module);
    for node in unreachable_nodes(module, strays) {
        module.remove_node(node);
    }
    result
}

fn unreachable_nodes(module: &Module, more_roots: Vec<NodeId>) -> Vec<NodeId> {
    let reachable = reachable_nodes(module, more_roots);
    module.numbered_nodes().filter(|&node| !reachable[node]).collect()
}
