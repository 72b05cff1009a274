//! The verifier: whether `llvm-as` would accept a module.
//!
//! Each file holds one family of rules, and `docs/verify.md` lists them. No rule trusts the graph,
//! since it also guards what passes make. A valid module costs no formatting, and large ones are
//! checked in parallel.

#[macro_use]
mod report;

mod body;
mod constants;
mod control_flow;
mod memory;
mod operations;
mod releases;
mod types;
mod walk;

use std::sync::atomic::{AtomicU8, Ordering};

use rayon::prelude::*;

use crate::analysis::DataLayout;
use crate::diagnostic::Diagnostics;
use crate::grammar::Release;
use crate::ir::{GlobalId, IdMap, Module, Pointers, Type};
use body::Scratch;
pub use releases::{Compatibility, Requirement};
use report::Report;
use types::TypeFacts;

/// Checks `module` as `llvm-as` would, and accepts what any release accepts.
///
/// The result lists the errors and then the warnings, each in the order of the text and at most a
/// hundred of them. The module is valid unless it [has errors](Diagnostics::has_errors).
pub fn verify(module: &Module) -> Diagnostics {
    let oldest = match module.pointers() {
        Pointers::Typed => Release::OLDEST,
        Pointers::Opaque => Release::major(15),
    };
    let verifier = Verifier::new(module, oldest);
    let report = verifier.run();
    // Finding the oldest release that reads the module takes a walk of its own, so it waits until
    // a rule has been waived on the strength of the guess above.
    let waived = verifier.waived.into_inner();
    if waived != u8::MAX
        && let Some(releases) = Compatibility::of(module).releases()
        && releases.first >= Release::major(waived)
    {
        return verify_for(module, releases.first);
    }
    report.finish(module)
}

/// As [`verify`], but with every rule that `release` or an older one brought.
///
/// Whether `release` can read the module at all is for [`Compatibility`] to say.
pub fn verify_for(module: &Module, release: Release) -> Diagnostics {
    Verifier::new(module, release).run().finish(module)
}

/// What all rules share. Threads only read it.
struct Verifier<'a> {
    module: &'a Module,
    /// The oldest release that the module may be meant for.
    oldest: Release,
    /// The oldest release of which a rule was broken and waived.
    waived: AtomicU8,
    layout: DataLayout,
    types: IdMap<Type, TypeFacts>,
}

impl<'a> Verifier<'a> {
    fn new(module: &'a Module, oldest: Release) -> Self {
        Self {
            module,
            oldest,
            waived: AtomicU8::new(u8::MAX),
            layout: DataLayout::of(module).unwrap_or_default(),
            types: types::facts(module),
        }
    }

    fn run(&self) -> Report {
        let module = self.module;
        let definitions: Vec<_> = module.definitions().collect();
        let work = definitions.iter().map(|(_, body)| body.id_bounds().0).sum();
        let mut report = check_each(definitions.len(), work, |index, scratch, report| {
            self.check_body(definitions[index].0, scratch, report);
        });
        self.check_type_definitions(&mut report);
        report
    }

    /// Whether a rule that came with `release` is waived, because the module may be older.
    /// Ask only once the rule is found broken.
    fn predates(&self, release: u8) -> bool {
        let waived = self.oldest < Release::major(release);
        if waived {
            self.waived.fetch_min(release, Ordering::Relaxed);
        }
        waived
    }

    /// The name of a global in backquotes, for a message.
    fn global(&self, global: GlobalId) -> String {
        format!("`{}`", self.module.global_text(global))
    }
}

/// Checks `count` things, which together have `work` instructions or nodes. Each starts with an
/// empty report, so the result does not depend on how they are shared among threads.
fn check_each(
    count: usize,
    work: usize,
    check: impl Fn(usize, &mut Scratch, &mut Report) + Sync,
) -> Report {
    /// Less work than this is done sooner than the threads are started.
    const WORTH_THREADS: usize = 50_000;
    let one = |scratch: &mut Scratch, index| {
        let mut report = Report::default();
        check(index, scratch, &mut report);
        report
    };
    let join = |mut all: Report, next| {
        all.append(next);
        all
    };
    if work < WORTH_THREADS {
        let mut scratch = Scratch::default();
        let reports = (0..count).map(|index| one(&mut scratch, index));
        return reports.fold(Report::default(), join);
    }
    let reports = (0..count).into_par_iter().map_init(Scratch::default, one);
    reports.reduce(Report::default, join)
}
