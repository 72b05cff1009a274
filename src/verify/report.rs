//! How a rule says that it is broken, and how that becomes a diagnostic.

use std::fmt::{self, Display};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Span};
use crate::ir::{Location, Module, NodeId};

/// The most errors, and the most warnings, that one run shows.
const LIMIT: usize = 100;

/// The verdict of a rule. A rule stops at its first fault, so what it calls later may rely on it.
pub(super) type Check<T = ()> = Result<T, Fault>;

/// A broken rule. Whoever knows where the offender stands adds it to a [`Report`].
pub(super) struct Fault(Box<FaultData>);

struct FaultData {
    diagnostic: Diagnostic,
    /// The word to point at, within the offending statement.
    word: Option<String>,
}

/// Makes a [`Fault`] of a format string, after an optional `at = word`.
macro_rules! fault {
    (at = $word:expr, $($message:tt)+) => {
        fault!($($message)+).at($word)
    };
    ($($message:tt)+) => {
        $crate::verify::report::Fault::new(format_args!($($message)+))
    };
}

/// Returns a [`fault!`] unless the condition holds. Only then are the other arguments evaluated.
macro_rules! ensure {
    ($condition:expr, $($fault:tt)+) => {
        if !$condition {
            return Err(fault!($($fault)+));
        }
    };
}

impl Fault {
    #[cold]
    pub fn new(message: fmt::Arguments) -> Self {
        Self(Box::new(FaultData { diagnostic: Diagnostic::error(message), word: None }))
    }

    /// Points at `word`, if the statement has it.
    #[cold]
    pub fn at(mut self, word: impl Display) -> Self {
        self.0.word = Some(word.to_string());
        self
    }

    pub fn message(&self) -> &str {
        self.0.diagnostic.message()
    }

    /// Points at a second place.
    pub fn label(self, span: Span, text: impl Display) -> Self {
        self.map(|diagnostic| diagnostic.label(span, text))
    }

    pub fn help(self, text: impl Display) -> Self {
        self.map(|diagnostic| diagnostic.help(text))
    }

    pub fn note(self, text: impl Display) -> Self {
        self.map(|diagnostic| diagnostic.note(text))
    }

    fn map(mut self, edit: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        self.0.diagnostic = edit(self.0.diagnostic);
        self
    }
}

/// The faults found so far, each with its place.
#[derive(Default)]
pub(super) struct Report {
    errors: Vec<(Location, Fault)>,
    warnings: Vec<(Location, Fault)>,
    /// Nodes that name what does not exist, which is no fault if they are never printed.
    pub unsound_nodes: Vec<(NodeId, Fault)>,
    /// Debug-info nodes whose faults are errors, warnings or nothing, by what uses them.
    pub broken_nodes: Vec<(NodeId, Fault)>,
}

impl Report {
    /// Records the fault, if there is one, and tells whether the check passed.
    #[inline]
    pub fn add(&mut self, location: Location, check: Check) -> bool {
        let Err(fault) = check else { return true };
        self.errors.push((location, fault));
        false
    }

    /// Records a fault in debug info, which LLVM drops rather than refuse the module.
    pub fn warn(&mut self, location: Location, check: Check) {
        if let Err(fault) = check {
            self.warnings
                .push((location, fault.note("LLVM will drop all debug info of this module")));
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether to stop looking: no further error would be shown.
    pub fn is_full(&self) -> bool {
        self.errors.len() > LIMIT
    }

    pub fn append(&mut self, mut other: Report) {
        self.errors.append(&mut other.errors);
        self.warnings.append(&mut other.warnings);
        self.unsound_nodes.append(&mut other.unsound_nodes);
        self.broken_nodes.append(&mut other.broken_nodes);
    }

    /// The errors and then the warnings, each in the order of the text.
    pub fn finish(self, module: &Module) -> Diagnostics {
        let errors = diagnostics(module, self.errors, Severity::Error);
        errors.chain(diagnostics(module, self.warnings, Severity::Warning)).collect()
    }
}

fn diagnostics(
    module: &Module,
    mut faults: Vec<(Location, Fault)>,
    severity: Severity,
) -> impl Iterator<Item = Diagnostic> {
    faults.sort_by_key(|&(location, _)| location);
    faults.dedup_by(|(here, this), (there, that)| {
        here == there && this.0.diagnostic.message() == that.0.diagnostic.message()
    });
    if faults.len() > LIMIT {
        faults.truncate(LIMIT);
        let note = format!("only the first {LIMIT} {severity}s are shown");
        let last = faults.pop().map(|(at, fault)| (at, fault.note(note)));
        faults.extend(last);
    }
    faults.into_iter().map(move |(location, Fault(fault))| {
        let statement = module.span(location);
        let span = match fault.word {
            Some(word) => statement.narrow(word),
            None => statement,
        };
        fault.diagnostic.at(span).with_severity(severity)
    })
}
