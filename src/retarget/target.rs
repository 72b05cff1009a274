//! The release that a module is moved to, and what stands in the way.

use std::fmt::Display;

use crate::analysis::{LayoutText, TypeLayouts};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{self, Flag, Release, Releases};
use crate::ir::{Flags, Module, Op};
use crate::release::Origin;
use crate::triple::Triple;

pub(super) struct Target {
    pub release: Release,
    /// The release that the module comes from.
    pub source: Release,
    /// Whether that was named by the user or the producer, and not inferred from the text.
    pub source_is_stated: bool,
    pub consumer: Consumer,
    /// The refusals and warnings so far.
    pub findings: Vec<Diagnostic>,
}

/// What is to be done with the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consumer {
    /// It is optimised and compiled by the target release.
    Compiler,
    /// It is only parsed and translated, so it needs no guards against that release's optimiser.
    Translator,
    /// It is compiled by NVIDIA's libNVVM, which has rules of its own.
    Nvvm,
}

/// The targets for which a step runs, by the releases of a row of the grammar.
#[derive(Clone, Copy)]
pub(super) enum When {
    Before(Releases),
    Since(Releases),
    Within(Releases),
    After(Releases),
    /// The module's release is among these, and the target is not.
    Leaving(Releases),
    /// The step asks the tables itself, row by row.
    Always,
}

impl When {
    pub fn holds(self, target: &Target) -> bool {
        let release = target.release;
        match self {
            Self::Before(releases) => release < releases.first,
            Self::Since(releases) => release >= releases.first,
            Self::After(releases) => release > releases.last,
            Self::Within(releases) => releases.contains(release),
            Self::Leaving(releases) => target.loses(releases),
            Self::Always => true,
        }
    }
}

impl Target {
    pub fn new(release: Release, origin: Origin, consumer: Consumer) -> Self {
        let Origin { release: source, is_stated: source_is_stated } = origin;
        Self { release, source, source_is_stated, consumer, findings: Vec::new() }
    }

    /// The target for a module that stays in `release`, and is upgraded as that does on reading.
    pub fn within(release: Release, consumer: Consumer) -> Self {
        Self::new(release, Origin { release, is_stated: true }, consumer)
    }

    pub fn source_has(&self, row: impl Row) -> bool {
        row.releases().contains(self.source)
    }

    /// Whether the module's release has `row`, and the target lacks it.
    pub fn loses(&self, row: impl Row) -> bool {
        self.source_has(row) && self.lacks(row)
    }

    /// Whether just one of the module's release and the target has `row`.
    pub fn crosses(&self, row: impl Row) -> bool {
        self.source_has(row) != self.has(row)
    }

    /// The sizes that the target's back end will give to the types of a valid module.
    pub fn layouts(&self, module: &Module) -> TypeLayouts {
        let text = LayoutText::of_module(module, self.release)
            .or_else(|| LayoutText::of_back_end(Triple::new(triple_or_host(module)), self.release))
            .unwrap_or_default();
        TypeLayouts::new(text.parse().unwrap_or_default().in_release(self.release))
    }

    pub fn has(&self, row: impl Row) -> bool {
        row.releases().contains(self.release)
    }

    pub fn lacks(&self, row: impl Row) -> bool {
        !self.has(row)
    }

    /// Those of `flags` that the target has on `op`. Any other is only a promise, and can be dropped.
    pub fn known_flags(&self, op: Op, flags: Flags) -> Flags {
        let releases = |flag: Flag| flag.releases_on(op.opcode()?);
        flags.iter().filter(|&flag| releases(flag).is_none_or(|row| self.has(row))).collect()
    }

    /// Refuses `what`, which only the releases of `row` have.
    pub fn refuse(&mut self, span: Span, what: impl Display, row: impl Row) {
        let release = self.release;
        let releases = row.releases();
        let history = match releases.last.next() {
            Some(next) if next <= release => format!("LLVM {next} dropped"),
            _ => format!("needs LLVM {}", releases.first),
        };
        self.refuse_with(span, format!("LLVM {release} cannot express {what}, which {history}"));
    }

    pub fn refuse_with(&mut self, span: Span, message: String) {
        self.findings.push(Diagnostic::error(message).with_code("release").at(span));
    }
}

/// The module's triple. Without one, LLVM compiles for the host, which is taken to be x86-64 Linux.
pub(super) fn triple_or_host(module: &Module) -> &[u8] {
    match module.triple_text() {
        [] => b"x86_64-unknown-linux-gnu",
        stated => stated,
    }
}

/// A row of one of the grammar's tables.
pub(super) trait Row: Copy {
    fn releases(self) -> Releases;
}

impl Row for Releases {
    fn releases(self) -> Releases {
        self
    }
}

macro_rules! rows {
    ($($table:ident)*) => {$(
        impl Row for grammar::$table {
            fn releases(self) -> Releases {
                grammar::$table::releases(self)
            }
        }
    )*};
}

rows! {
    BackEnd BackEndKey Promise
    AttributeKind CallingConvention Change ComdatKind Construct DiKind DiOperation DiWord Keyword
    MemoryLocation Opcode Preemption RecordKind RmwOp Sanitizer SummaryField UnwindTable
}

/// Makes or undoes one change between releases.
pub(super) type Step = fn(&mut Module, &mut Target);

/// The rules of a consumer that reads only a subset of the target release.
#[derive(Clone, Copy, Default)]
pub(super) struct OwnSteps {
    /// These see the module as it was read.
    pub first: &'static [Step],
    /// These see only code that the release has, and must add no other. Pointers may lack pointees.
    pub after_code: &'static [Step],
    /// These see the module as the release reads it.
    pub last: &'static [Step],
}
