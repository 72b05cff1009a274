//! What the passes need to know of the whole module while they edit one function.

use crate::analysis::{Cfg, DataLayout, Dominators, TypeLayouts, addressed_blocks};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Release, Releases};
use crate::ir::{BlockId, Body, GlobalId, HashSet, InstId, Module};
use crate::release::ModuleFlag;

pub struct Context {
    pub layouts: TypeLayouts,
    pub addressed_blocks: HashSet<(GlobalId, BlockId)>,
    /// The module's own release, in whose forms intrinsics are declared.
    pub release: Release,
    /// The module flag of that name.
    pub semantic_interposition: bool,
    pub flow: Flow,
    /// The loads that `sroa` has put in the place of a `memcpy`, in the function at hand.
    pub copying_loads: HashSet<InstId>,
}

/// The control flow of the function at hand, which the passes share until one changes it.
#[derive(Default)]
pub struct Flow {
    cfg: Cfg,
    dominators: Dominators,
    is_current: bool,
}

impl Context {
    pub fn new(module: &Module, release: Release) -> Result<Self, Diagnostic> {
        let interposition = ModuleFlag::find(module, "SemanticInterposition");
        Ok(Self {
            layouts: TypeLayouts::new(DataLayout::in_effect(module, release)?),
            addressed_blocks: addressed_blocks(module),
            release,
            semantic_interposition: interposition.is_some_and(|it| it.number(module) != Some(0)),
            flow: Flow::default(),
            copying_loads: HashSet::default(),
        })
    }

    /// Whether the module's release is one of `releases`.
    pub fn is_in(&self, releases: Releases) -> bool {
        releases.contains(self.release)
    }
}

impl Flow {
    pub fn of(&mut self, body: &Body) -> (&Cfg, &Dominators) {
        if !std::mem::replace(&mut self.is_current, true) {
            self.cfg.compute(body);
            self.dominators.compute(&self.cfg);
        }
        (&self.cfg, &self.dominators)
    }

    /// To be called for a new function, and when an edge has changed.
    pub fn forget(&mut self) {
        self.is_current = false;
    }
}
