//! Which calls are to be inlined, and which functions cannot be.

use super::bundles::has_known_bundles;
use crate::analysis::{CallGraph, call_attribute, callee_name, is_interposable};
use crate::grammar::{AttributeKind as Kind, Flag, TailKind};
use crate::ir::{
    Attributes, Body, Global, GlobalId, HashSet, IdMap, InstId, Module, Op, RESERVED_PREFIX, Type,
    TypeId, View,
};
use crate::passes::simplify::context::Context;

/// The starts of the names of intrinsics that are tied to the frame or the function that calls them.
const FRAME_INTRINSICS: [&str; 20] = [
    "addressofreturnaddress",
    "amdgcn.cs.chain",
    "call.preallocated",
    "coro.",
    "eh.dwarf.cfa",
    "eh.return",
    "eh.sjlj.",
    "eh.unwind.init",
    "experimental.convergence.",
    "experimental.deoptimize",
    "experimental.gc.",
    "experimental.guard",
    "experimental.patchpoint",
    "frameaddress",
    "gcroot",
    "icall.branch.funnel",
    "localescape",
    "returnaddress",
    "sponentry",
    "va_start",
];

/// Those that must stay in the entry block, or that do not mix with other convergent calls.
const ENTRY_INTRINSICS: [&str; 3] = ["experimental.convergence.", "gcroot", "localescape"];

pub struct Rules {
    facts: IdMap<Global, Facts>,
}

/// What matters about one definition as it was written.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    size: u64,
    can_be_inlined: bool,
    is_wanted: bool,
    /// The type of its `landingpad`s and `resume`s.
    pub exception: Option<TypeId>,
    pub has_funclets: bool,
    pub has_catch_switch: bool,
    /// Whether a `cleanupret` unwinds to the caller.
    pub cleans_up_for_caller: bool,
    /// Whether an `alloca` stands outside the entry block, or has no fixed size.
    pub grows_stack: bool,
    /// Whether it passes a vector to or from a function, for which the target's features matter.
    pub passes_vectors: bool,
    /// Whether it calls one of [`ENTRY_INTRINSICS`], and so can take no code.
    pub is_closed: bool,
}

impl Rules {
    pub fn new(module: &Module, context: &Context, all: bool) -> Self {
        let addressed = HashSet::from_iter(context.addressed_blocks.iter().map(|it| it.0));
        let mut table = IdMap::default();
        for (function, body) in module.definitions() {
            let has = |kind| module.has_attribute(module[function].attributes, kind);
            let mut facts = Facts::of(module, body);
            facts.can_be_inlined &=
                !addressed.contains(&function) && has_plain_frame(module, function);
            // Without optimisation, clang puts `noinline` and `optnone` on every function.
            let is_allowed = !has(Kind::Noinline) || has(Kind::Optnone);
            facts.is_wanted = has(Kind::Alwaysinline)
                || all
                    && is_allowed
                    && !is_interposable(module, function, context.semantic_interposition);
            table[function] = facts;
        }
        Self { facts: table }
    }

    pub fn exclude_recursion(&mut self, graph: &CallGraph) {
        for &function in graph.bottom_up() {
            self.facts[function].can_be_inlined &= !graph.is_recursive(function);
        }
    }

    /// The function that `inst` calls, if it is to be inlined into any caller that can take it.
    pub fn callee(&self, module: &Module, body: &Body, inst: InstId) -> Option<GlobalId> {
        let site = module.call_site(body, inst)?;
        let callee = site.direct_callee(module)?;
        let has = |kind| module.has_attribute(site.call.attributes, kind);
        let is_chosen = self.facts[callee].can_be_inlined
            && (self.is_wanted(callee) || has(Kind::Alwaysinline))
            && !has(Kind::Noinline)
            && !matches!(body[inst].op, Op::CallBr(_))
            && site.call.tail != Some(TailKind::Musttail)
            && has_known_bundles(module, site)
            && site.call.convention.number() == module[callee].function()?.convention.number();
        is_chosen.then_some(callee)
    }

    pub fn is_wanted(&self, function: GlobalId) -> bool {
        self.facts[function].is_wanted
    }

    pub fn size(&self, function: GlobalId) -> u64 {
        self.facts[function].size
    }

    pub fn facts(&self, function: GlobalId) -> Facts {
        self.facts[function]
    }
}

impl Facts {
    fn of(module: &Module, body: &Body) -> Self {
        let mut facts = Self { can_be_inlined: true, ..Self::default() };
        for inst in body.insts() {
            facts.size += 1;
            match body[inst].op {
                Op::IndirectBr | Op::CallBr(_) => facts.can_be_inlined = false,
                Op::LandingPad => facts.exception = Some(body[inst].ty),
                Op::Resume => {
                    let exception = module.type_of(body, body.operands(inst)[0]);
                    facts.exception = Some(exception);
                    // It would reach the caller's handler through a phi, which takes no token.
                    facts.can_be_inlined &= exception != TypeId::TOKEN;
                }
                Op::Alloca { .. } => {
                    facts.grows_stack |=
                        body.block_of(inst) != body.entry() || !has_fixed_size(body, inst);
                }
                Op::CleanupRet => {
                    facts.cleans_up_for_caller |=
                        matches!(body.view(inst), View::CleanupRet { unwind: None, .. });
                }
                Op::CatchSwitch { .. } => facts.has_catch_switch = true,
                op if op.is_pad() => facts.has_funclets = true,
                _ => facts.add_call(module, body, inst),
            }
        }
        facts
    }

    fn add_call(&mut self, module: &Module, body: &Body, inst: InstId) {
        let Some(site) = module.call_site(body, inst) else { return };
        let has = |kind| call_attribute(module, site, kind).is_some();
        if site.call.tail == Some(TailKind::Musttail)
            || has(Kind::ReturnsTwice)
            || has(Kind::Noduplicate)
        {
            self.can_be_inlined = false;
        }
        if let Some(stem) = callee_name(module, body, inst).strip_prefix(RESERVED_PREFIX) {
            self.is_closed |= ENTRY_INTRINSICS.iter().any(|it| stem.starts_with(it.as_bytes()));
            self.can_be_inlined &=
                !FRAME_INTRINSICS.iter().any(|it| stem.starts_with(it.as_bytes()));
        } else {
            let mut types = module.type_parts(site.call.ty);
            self.passes_vectors |= types.any(|ty| matches!(module[ty], Type::Vector { .. }));
        }
    }
}

/// Whether `function` is entered, and gets its arguments, in the ordinary way.
fn has_plain_frame(module: &Module, function: GlobalId) -> bool {
    let has_any = |list: Attributes, kinds: &[Kind]| {
        module.attributes(list).any(|it| it.kind().is_some_and(|kind| kinds.contains(&kind)))
    };
    let global = &module[function];
    let body = module.body(function);
    let special = [Kind::Inalloca, Kind::Preallocated, Kind::Swifterror, Kind::Swiftasync];
    !has_any(global.attributes, &[Kind::Naked, Kind::ReturnsTwice, Kind::Presplitcoroutine])
        && global.function().is_some_and(|function| function.prologue.is_none())
        && !body.params().any(|param| has_any(body[param].attributes, &special))
}

/// Whether `inst` is an `alloca` that takes a fixed place in the frame if it is in the entry block.
pub fn has_fixed_size(body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Op::Alloca { .. })
        && !body[inst].flags.contains(Flag::Inalloca)
        && body.operands(inst).iter().all(|count| count.is_constant())
}
