//! The verifier: whether `llvm-as` would accept a module.
//!
//! Each file holds one family of rules, and `docs/verify.md` lists them. No rule trusts the graph,
//! since it also guards what passes make. A valid module costs no formatting, and large ones are
//! checked in parallel. `releases.rs` tells how the rules that differ by release are applied.

#[macro_use]
mod report;

mod aliases;
mod attributes;
mod body;
mod bundles;
mod calls;
mod constants;
mod control_flow;
mod debug_info;
mod dominance;
mod exceptions;
mod facts;
mod functions;
mod globals;
mod header;
mod inline_asm;
mod intrinsics;
mod memory;
mod metadata;
mod must_tail;
mod operations;
mod passed;
mod releases;
mod state;
mod string_attributes;
mod swifterror;
mod types;
mod use_orders;
mod waivers;

use std::sync::Mutex;

use crate::analysis::{DataLayout, TypeLayouts};
use crate::diagnostic::Diagnostics;
use crate::grammar::{Construct, Release, ReleaseSet, Releases};
use crate::ir::{
    Attribute, Body, Call, GlobalId, IdMap, Module, NodeId, Pointers, STRUCTOR_LISTS, USED_LISTS,
};
use crate::parallel::Workload;
use crate::release::producer;
pub use crate::release::{Compatibility, Requirement};
use crate::triple::{Family, Triple};
use facts::DebugInfo;
use passed::Passed;
use report::Report;
use state::{Verifier, check_each};
use waivers::Waivers;

/// Checks `module` as `llvm-as` would, and accepts what any release accepts.
///
/// The result lists the errors and then the warnings, each in the order of the text and at most a
/// hundred of them. The module is valid unless it [has errors](Diagnostics::has_errors).
#[must_use]
pub fn verify(module: &Module) -> Diagnostics {
    let releases = Releases::since(oldest_by_pointers(module));
    let (report, doubtful) = run(module, releases);
    // Finding the releases that read the module takes a walk of its own. A module that its likeliest
    // release has no objection to is spared it: at worst it mixes old and new syntax.
    let likeliest = match producer(module) {
        Some(clang) if releases.contains(clang) && !module.presentation.float_literals => clang,
        _ => Release::NEWEST,
    };
    if !doubtful.iter().any(|range| range.contains(likeliest)) {
        return report.finish(module);
    }
    let Some(readers) = Compatibility::of(module).releases() else {
        return report.finish(module);
    };
    let (report, doubtful) = run(module, readers);
    if report.has_errors() {
        return report.finish(module);
    }
    let mut refusals = refusals(module, doubtful);
    let refusing = refusals.iter().fold(ReleaseSet::NONE, |all, &(range, _)| all | range.into());
    match refusals.pop() {
        Some((_, newest)) if refusing == readers.into() => newest.finish(module),
        _ => report.finish(module),
    }
}

/// As [`verify`], but with exactly the rules of `release`.
///
/// Whether `release` can read the module at all is for [`verify_as`] to say.
#[must_use]
pub fn verify_for(module: &Module, release: Release) -> Diagnostics {
    let (report, _) = run(module, Releases { first: release, last: release });
    report.finish(module)
}

/// What the `llvm-as` of `release` would say: the syntax that it lacks, or else what [`verify_for`] finds.
#[must_use]
pub fn verify_as(module: &Module, release: Release) -> Diagnostics {
    let misfits = Compatibility::of(module).check(release);
    if misfits.has_errors() { misfits } else { verify_for(module, release) }
}

impl Compatibility {
    /// As [`Compatibility::of`], but without the releases whose verifier refuses `module`.
    pub fn verified(module: &Module) -> Compatibility {
        let mut compatibility = Compatibility::of(module);
        for (releases, report) in refusals(module, Vec::from_iter(compatibility.releases())) {
            if let Some(error) = report.finish(module).into_iter().next() {
                compatibility.exclude(releases, error);
            }
        }
        compatibility
    }
}

/// No release before this one reads `module`, as can be told without a walk.
pub(crate) fn oldest_by_pointers(module: &Module) -> Release {
    match module.pointers() {
        Pointers::Typed => Release::OLDEST,
        Pointers::Opaque => Construct::OpaquePointers.releases().first,
    }
}

/// What all of `releases` object to, and the ranges among them that may object to more.
fn run(module: &Module, releases: Releases) -> (Report, Vec<Releases>) {
    let verifier = Verifier::new(module, releases);
    let report = verifier.run();
    (report, verifier.waivers.into_doubtful())
}

/// The parts of `ranges` that refuse `module`, oldest first, each with its errors.
fn refusals(module: &Module, mut ranges: Vec<Releases>) -> Vec<(Releases, Report)> {
    let mut found = Vec::new();
    while let Some(range) = ranges.pop() {
        let (report, doubtful) = run(module, range);
        if report.has_errors() {
            found.push((range, report));
        } else {
            ranges.extend(doubtful);
        }
    }
    found.reverse();
    found
}

impl<'a> Verifier<'a> {
    fn new(module: &'a Module, releases: Releases) -> Self {
        let layout = DataLayout::of(module).unwrap_or_default();
        let calls = module.interned::<Call>().len();
        let nodes = module.node_ids().len();
        let workload = module.workload();
        let ((types, attributes), (readings, node_kinds)) = workload.join(
            || (types::facts(module), facts::kinds(module)),
            || {
                let kind = |index| module[NodeId::from_index(index)].kind;
                (intrinsics::readings(module, workload), Workload::of(nodes).map(0..nodes, kind))
            },
        );
        let mut verifier = Self {
            module,
            waivers: Waivers::new(releases),
            is_for_amdgpu: Triple::of(module).family() == Family::Amdgpu,
            type_layouts: Mutex::new(TypeLayouts::new(layout.clone())),
            layout,

            canonical: Mutex::default(),
            no_body: Body::default(),
            types,
            attributes,

            node_kinds,
            intrinsics: IdMap::default(),
            has_convergence_tokens: false,
            wants_logical_pointers: false,
            linker_lists: (USED_LISTS.iter().chain(&STRUCTOR_LISTS))
                .filter_map(|name| module.find_global(name))
                .collect(),
            present_globals: (0..module.global_id_bound())
                .take_while(|&index| module.has_global(GlobalId::from_index(index)))
                .count(),
            faulty_constants: IdMap::default(),
            debug_info: DebugInfo::default(),
            passed_strings: Passed::new(module.lists::<Attribute>().len()),
            passed_calls: Passed::new(calls),
            passed_ordinary_calls: Passed::new(calls),
            passed_scopes: Passed::new(nodes),
            passed_tags: Passed::new(nodes),
            passed_types: Passed::new(nodes),
            passed_scalars: Passed::new(nodes),
        };
        // Each of these needs the ones before it.
        verifier.intrinsics = verifier.find_intrinsics(readings);
        verifier.has_convergence_tokens = verifier.declares_convergence_tokens();
        verifier.wants_logical_pointers =
            verifier.flag_number("require-logical-pointer").is_some_and(|it| it != 0);
        verifier.faulty_constants = verifier.find_faulty_constants();
        verifier.debug_info = verifier.gather_debug_info();
        verifier
    }

    fn run(&self) -> Report {
        /// How many nodes one thread takes at a time.
        const BATCH: usize = 4096;
        let module = self.module;
        let nodes = self.node_kinds.len();
        let mut report = check_each(nodes.div_ceil(BATCH), nodes, |batch, _, report| {
            for index in batch * BATCH..nodes.min((batch + 1) * BATCH) {
                self.check_node(NodeId::from_index(index), report);
            }
        });
        self.report_unsound_nodes(&mut report);
        if report.has_errors() {
            // The other rules follow the operands of nodes.
            return report;
        }
        let definitions: Vec<_> = module.definitions().collect();
        let work = definitions.iter().map(|(_, body)| body.id_bounds().0).sum();
        let check_bodies = || {
            check_each(definitions.len(), work, |index, scratch, report| {
                self.check_body(definitions[index].0, scratch, report);
            })
        };
        let (of_bodies, of_items) = Workload::of(work).join(check_bodies, || self.check_items());
        report.append(of_bodies);
        report.append(of_items);
        self.report_debug_faults(&mut report);
        report
    }

    /// Everything outside the bodies of functions, apart from single nodes.
    fn check_items(&self) -> Report {
        let mut report = Report::default();
        self.check_header(&mut report);
        self.check_type_definitions(&mut report);
        self.check_attribute_groups(&mut report);
        self.check_globals(&mut report);
        self.check_comdat_keys(&mut report);
        self.check_named_metadata(&mut report);
        self.check_use_orders(&mut report);
        self.check_summary(&mut report);
        self.check_debug_globals(&mut report);
        report
    }
}
