//! How a rule says that it is broken, and how that becomes a diagnostic.

use std::fmt::{self, Display};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Span};
use crate::ir::{Body, GlobalId, InstId, Location, Module, NodeId, Op, Value};
use crate::sorting::sort_by_key;

/// The most errors, and the most warnings, that one run shows.
const LIMIT: usize = 100;

/// The verdict of a rule. A rule stops at its first fault, so what it calls later may rely on it.
pub(super) type Check<T = ()> = Result<T, Fault>;

/// A broken rule. Whoever knows where the offender stands adds it to a [`Report`].
pub(super) struct Fault(Box<FaultData>);

struct FaultData {
    diagnostic: Diagnostic,
    part: Part,
    /// The instruction at fault, if it is one, and its function.
    inst: Option<(GlobalId, InstId)>,
}

/// The part of its statement that a fault is in. No text is read for it until it is shown.
enum Part {
    Whole,
    /// A keyword, a type, a name or the like.
    Word(String),
    /// The operand of the instruction with this index.
    Operand(usize),
    /// The first operand of the instruction that is this value.
    Value(Value),
}

/// Makes a [`Fault`] of a format string, after an optional `at = word`, `operand = index` or
/// `value = operand`. Its code is the `CODE` of the file that it stands in.
macro_rules! fault {
    (at = $word:expr, $($message:tt)+) => {
        fault!($($message)+).at($word)
    };
    (operand = $index:expr, $($message:tt)+) => {
        fault!($($message)+).at_operand($index)
    };
    (value = $value:expr, $($message:tt)+) => {
        fault!($($message)+).at_value($value)
    };
    ($($message:tt)+) => {
        $crate::verify::report::Fault::new(CODE, format_args!($($message)+))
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
    pub fn new(code: &'static str, message: fmt::Arguments) -> Self {
        let diagnostic = Diagnostic::error(message).with_code(code);
        Self(Box::new(FaultData { diagnostic, part: Part::Whole, inst: None }))
    }

    /// Points at `word`, if the statement has it.
    #[cold]
    pub fn at(mut self, word: impl Display) -> Self {
        self.0.part = Part::Word(word.to_string());
        self
    }

    /// Points at the operand `index` of the instruction.
    pub fn at_operand(mut self, index: usize) -> Self {
        self.0.part = Part::Operand(index);
        self
    }

    /// Points at the first operand of the instruction that is `value`.
    pub fn at_value(mut self, value: impl Into<Value>) -> Self {
        self.0.part = Part::Value(value.into());
        self
    }

    /// Names the instruction at fault.
    pub fn in_instruction(mut self, function: GlobalId, inst: InstId) -> Self {
        self.0.inst = Some((function, inst));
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
    /// Faults in debug info, which most releases drop rather than refuse the module.
    pub debug_faults: Vec<(Location, Fault)>,
    /// Nodes that name what does not exist, which matters only if they are printed.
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

    /// Records the fault in debug info, if there is one.
    pub fn add_debug(&mut self, location: Location, check: Check) {
        if let Err(fault) = check {
            self.debug_faults.push((location, fault));
        }
    }

    pub fn warn(&mut self, location: Location, fault: Fault) {
        self.warnings.push((location, fault));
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
        self.debug_faults.append(&mut other.debug_faults);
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
    sort_by_key(&mut faults, |&(location, _)| location);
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
        let span = fault.span(module, module.span(location));
        fault.diagnostic.at(span).with_severity(severity)
    })
}

impl FaultData {
    fn span(&self, module: &Module, statement: Span) -> Span {
        if let Part::Word(word) = &self.part {
            return statement.narrow(word);
        }
        let Some((function, inst)) = self.inst else {
            return statement;
        };
        let body = module.body(function);
        let operands = body.operands(inst);
        let index = match self.part {
            Part::Operand(index) => Some(index),
            Part::Value(value) => operands.iter().position(|&operand| operand == value),
            Part::Whole | Part::Word(_) => None,
        };
        let Some(&operand) = index.and_then(|index| operands.get(index)) else {
            return statement;
        };
        let Some(spelling) = operand_text(module, body, inst, operand) else {
            return statement;
        };
        // Operands stand in the text in their order, after the name of the result.
        let earlier = operands[..index.unwrap_or(0)].iter().filter(|&&it| it == operand).count();
        statement.narrow_to_nth(spelling, earlier + usize::from(operand == inst.into()))
    }
}

/// How `inst` spells a named value or an integer.
fn operand_text(module: &Module, body: &Body, inst: InstId, operand: Value) -> Option<String> {
    let Some(number) = module.big_value(operand) else {
        return module.value_text(body, operand);
    };
    // Where the type stands beside a number, it tells that from an alignment or a length.
    Some(match body[inst].op {
        Op::Phi => number.to_string(),
        _ => format!("{} {number}", module.type_text(module.constant_type(operand))),
    })
}
