//! What the rules share: for the module, for one function, and for one thread.

use std::ops::Deref;
use std::sync::Mutex;

use rayon::prelude::*;

use super::facts::{DebugInfo, Kinds, Reserved, TypeFacts};
use super::passed::Passed;
use super::report::Report;
use super::waivers::Waivers;
use crate::analysis::{Cfg, DataLayout, Dominators, TypeLayouts};

use crate::ir::{
    Attribute, Block, BlockId, Body, Call, Canonical, Constant, ConstantId, Global, GlobalId,
    IdMap, Inst, InstId, Module, Node, NodeKind, Type, Value,
};
use crate::parallel::{Workload, in_small_batches};

/// What all rules share.
pub(super) struct Verifier<'a> {
    pub module: &'a Module,
    pub waivers: Waivers,
    pub is_for_amdgpu: bool,
    pub layout: DataLayout,

    pub type_layouts: Mutex<TypeLayouts>,
    pub canonical: Mutex<Canonical>,
    /// Where the operands of constant expressions are looked up.
    pub no_body: Body,

    pub types: IdMap<Type, TypeFacts>,
    pub attributes: IdMap<[Attribute], Kinds>,

    pub node_kinds: Vec<NodeKind>,
    pub intrinsics: IdMap<Global, Option<Box<Reserved>>>,
    pub has_convergence_tokens: bool,
    pub wants_logical_pointers: bool,
    /// `@llvm.used` and its like.
    pub linker_lists: Vec<GlobalId>,
    /// The globals with a lower index have not been removed.
    pub present_globals: usize,
    pub faulty_constants: IdMap<Constant, Option<ConstantId>>,
    pub debug_info: DebugInfo,

    pub passed_strings: Passed<[Attribute]>,
    pub passed_calls: Passed<Call>,
    pub passed_ordinary_calls: Passed<Call>,
    pub passed_scopes: Passed<Node>,
    pub passed_tags: Passed<Node>,
    pub passed_types: Passed<Node>,
    pub passed_scalars: Passed<Node>,
}

impl Verifier<'_> {
    /// The name of a global in backquotes, for a message.
    pub fn global(&self, global: GlobalId) -> String {
        format!("`{}`", self.module.global_text(global))
    }
}

/// Memory that one thread keeps from function to function.
#[derive(Default)]
pub(super) struct Scratch {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub positions: IdMap<Inst, u32>,
    pub first_non_phi: IdMap<Block, Option<InstId>>,
    pub edges: IdMap<Block, Edges>,
}

/// The [`Verifier`] within one function, whose operands are known to exist.
pub(super) struct BodyVerifier<'a> {
    pub verifier: &'a Verifier<'a>,
    pub function: GlobalId,
    pub body: &'a Body,
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
    /// Where each instruction stands in its block, unless its id tells.
    pub positions: &'a IdMap<Inst, u32>,
    /// The first instruction of each block that is not a `phi`.
    pub first_non_phi: &'a IdMap<Block, Option<InstId>>,
}

impl<'a> Deref for BodyVerifier<'a> {
    type Target = Verifier<'a>;

    fn deref(&self) -> &Self::Target {
        self.verifier
    }
}

/// What is remembered about one block, so that no question about its edges is asked twice.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The block whose phis are being checked, if this one leads to it, and by how many edges.
    pub target: Option<BlockId>,
    pub to_target: u32,
    /// The last phi that named this block, with which value, and how often.
    pub listed: Option<(InstId, Value, u32)>,
    /// Whether only one edge enters from a block that this one does not dominate.
    pub single_entry: Option<bool>,
}

/// Checks `count` things, which together have `work` instructions or nodes. Each starts with an
/// empty report, so the result does not depend on how they are shared among threads.
pub(super) fn check_each(
    count: usize,
    work: usize,
    check: impl Fn(usize, &mut Scratch, &mut Report) + Sync,
) -> Report {
    let one = |scratch: &mut Scratch, index| {
        let mut report = Report::default();
        check(index, scratch, &mut report);
        report
    };
    let join = |mut all: Report, next| {
        all.append(next);
        all
    };
    if Workload::of(work) == Workload::Small {
        let mut scratch = Scratch::default();
        let reports = (0..count).map(|index| one(&mut scratch, index));
        return reports.fold(Report::default(), join);
    }
    let reports = in_small_batches((0..count).into_par_iter()).map_init(Scratch::default, one);
    reports.reduce(Report::default, join)
}
