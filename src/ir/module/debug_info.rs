//! What counts as debug info, and questions about it whose answer can be spelled in several ways.

use super::Module;
use crate::grammar::{DiField, DiWord};
use crate::ir::{GlobalId, Node, NodeId};

/// How the names of the intrinsics and the named metadata of debug info begin.
pub(crate) const DEBUG_PREFIX: &[u8] = b"llvm.dbg.";

/// The named metadata that lists the compile units.
pub(crate) const COMPILE_UNITS: &str = "llvm.dbg.cu";

/// The kinds of attachments that are debug info.
pub(crate) const DEBUG_KINDS: [&str; 3] = ["dbg", "DIAssignID", "heapallocsite"];

impl Module {
    /// The `!DISubprogram` that is attached to `function`.
    pub(crate) fn subprogram(&self, function: GlobalId) -> Option<NodeId> {
        self.attachment(self[function].attachments, "dbg")
    }

    /// As in LLVM, `spFlags` wins over `isDefinition`, which is true unless it is written.
    pub(crate) fn is_subprogram_definition(&self, subprogram: &Node) -> bool {
        let number = |field| self.metadata_number(subprogram.field(field)?);
        match number(DiField::SpFlags) {
            Some(flags) => flags & i128::from(DiWord::DISPFlagDefinition.value()) != 0,
            None => number(DiField::IsDefinition) != Some(0),
        }
    }
}
