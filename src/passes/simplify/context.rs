//! What the passes need to know of the whole module while they edit one function.

use crate::analysis::{DataLayout, LayoutText, TypeLayouts, addressed_blocks};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Release, Releases};
use crate::ir::{BlockId, GlobalId, HashSet, Module};
use crate::release::{ModuleFlag, Origin};

pub struct Context {
    pub layouts: TypeLayouts,
    pub addressed_blocks: HashSet<(GlobalId, BlockId)>,
    /// The module's own release, in whose forms intrinsics are declared.
    pub release: Release,
    /// The module flag of that name.
    pub semantic_interposition: bool,
}

impl Context {
    pub fn new(module: &Module) -> Result<Self, Diagnostic> {
        let release = Origin::of(module).release;
        let layout = match LayoutText::of_module(module, release).map(|text| text.parse()) {
            Some(Ok(layout)) => layout,
            _ => DataLayout::checked(module)?,
        };
        let interposition = ModuleFlag::find(module, "SemanticInterposition");
        Ok(Self {
            layouts: TypeLayouts::new(layout.in_release(release)),
            addressed_blocks: addressed_blocks(module),
            release,
            semantic_interposition: interposition.is_some_and(|it| it.number(module) != Some(0)),
        })
    }

    /// Whether the module's release is one of `releases`.
    pub fn is_in(&self, releases: Releases) -> bool {
        releases.contains(self.release)
    }
}
