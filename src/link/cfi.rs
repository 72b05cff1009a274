//! Joining the two modules into which clang splits an object for ThinLTO with control-flow integrity.

use crate::ir::{Module, NodeId};

/// In one of the two, this lists the functions of the other: `!{!"name", i8 linkage, types...}`.
const FUNCTIONS: &str = "cfi.functions";

/// The linkage of an entry for a definition. The others are for declarations.
const DEFINITION: u64 = 0;

/// Removes the entries whose functions are now in the module itself. A linker would look for those
/// in a ThinLTO module, and leave the jump table undefined.
pub(super) fn drop_joined_functions(module: &mut Module) {
    let Some(list) = module.find_symbol(FUNCTIONS) else { return };
    let mut entries = module.named_nodes(FUNCTIONS).to_vec();
    entries.retain(|&entry| is_joined(module, entry) != Some(true));
    if entries.is_empty() {
        module.named_metadata.remove(&list);
    } else {
        module.named_metadata[&list].nodes = entries;
    }
}

fn is_joined(module: &Module, entry: NodeId) -> Option<bool> {
    let mut operands = module[entry].values();
    let function = module.find_global(&module[operands.next()?.as_string()?])?;
    let linkage = module.unsigned_value(operands.next()?.as_value()?)?;
    let has_type = module.attachment(module[function].attachments, "type").is_some();
    Some(has_type && (linkage != DEFINITION || !module[function].is_declaration()))
}
