//! Errors and warnings as data, and how they are shown.
//!
//! ```
//! use std::sync::Arc;
//! use llwright::diagnostic::{Diagnostic, Format, Source, Span};
//!
//! let source = Arc::new(Source::new("in.ll", "@p = global ptr @q\n"));
//! let error = Diagnostic::error("`@q` is not defined").at(Span::statement(&source, 0).narrow("@q"));
//! assert_eq!(error.render(Format::Short), "in.ll:1:17: error: `@q` is not defined\n");
//! ```

mod excerpt;
mod render;
mod source;
mod span;
#[cfg(test)]
mod tests;
mod wording;

use std::error::Error;
use std::fmt::{self, Display};

pub use render::Format;
pub(crate) use source::{Listing, line_ends};
pub use source::{Source, Storage};
pub use span::{Location, Span};
pub use wording::printable;
pub(crate) use wording::{counted, escaped, nearest, printable_name};

/// One error or warning: what is wrong, where, and what to do about it.
///
/// It displays as [`Format::Human`] does.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<DiagnosticData>);

#[derive(Clone, Debug)]
struct DiagnosticData {
    severity: Severity,
    code: Option<&'static str>,
    message: String,
    labels: Vec<Label>,
    notes: Vec<String>,
    helps: Vec<String>,
}

/// Whether a [`Diagnostic`] stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The work goes on.
    Warning,
}

/// A place that a [`Diagnostic`] points at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// The place. It is never [`Span::NOWHERE`].
    pub span: Span,
    /// What to see there. It may be empty.
    pub text: String,
}

/// A list of diagnostics, in the order in which they are to be shown.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostic {
    /// An error. By custom the message starts in lower case and has no full stop.
    pub fn error(message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Error, message.to_string())
    }

    /// A warning.
    pub fn warning(message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message.to_string())
    }

    fn new(severity: Severity, message: String) -> Diagnostic {
        Diagnostic(Box::new(DiagnosticData {
            severity,
            code: None,
            message,
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }))
    }

    /// Sets the primary place. Any given before become secondary.
    #[must_use]
    pub fn at(mut self, span: Span) -> Diagnostic {
        if !span.is_nowhere() {
            let text = String::new();
            self.0.labels.insert(0, Label { span, text });
        }
        self
    }

    /// Adds a place and what to see there. The first place is the primary one.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Display) -> Diagnostic {
        if !span.is_nowhere() {
            let text = text.to_string();
            self.0.labels.push(Label { span, text });
        }
        self
    }

    /// Adds advice on what to do.
    #[must_use]
    pub fn help(mut self, text: impl Display) -> Diagnostic {
        self.0.helps.push(text.to_string());
        self
    }

    /// Adds "did you mean", if one of the `candidates` is near `word`. They are shown after `sigil`.
    pub(crate) fn suggest<C: AsRef<[u8]>>(
        self,
        sigil: &str,
        word: impl AsRef<[u8]>,
        candidates: impl IntoIterator<Item = C>,
    ) -> Self {
        let Some(near) = nearest(word, candidates) else { return self };
        self.help(format_args!("did you mean `{sigil}{}`?", bstr::BStr::new(&near)))
    }

    /// Adds a fact that explains the message.
    #[must_use]
    pub fn note(mut self, text: impl Display) -> Diagnostic {
        self.0.notes.push(text.to_string());
        self
    }

    /// Names the kind of fault, for programs to match on.
    #[must_use]
    pub fn with_code(mut self, code: &'static str) -> Diagnostic {
        self.0.code = Some(code);
        self
    }

    /// Changes an error into a warning, or the reverse.
    #[must_use]
    pub(crate) fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = severity;
        self
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether this is an error.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What was given to [`Diagnostic::with_code`].
    pub fn code(&self) -> Option<&'static str> {
        self.0.code
    }

    /// The primary place.
    pub fn location(&self) -> Option<Location<'_>> {
        self.0.labels.first()?.span.locate()
    }

    /// Every place, the primary one first.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// The facts that explain the message.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The advice on what to do.
    pub fn helps(&self) -> &[String] {
        &self.0.helps
    }
}

impl Diagnostics {
    /// An empty list.
    pub fn new() -> Diagnostics {
        Diagnostics::default()
    }

    /// Appends one diagnostic.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// The diagnostics in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// The number of errors and warnings.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether there is an error, rather than only warnings.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// `Err` with the whole list if it has an error, else `Ok` with the warnings.
    pub fn into_result(self) -> Result<Diagnostics, Diagnostics> {
        if self.has_errors() { Err(self) } else { Ok(self) }
    }
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(Format::Human).trim_end())
    }
}

impl Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl Error for Diagnostic {}

impl Error for Diagnostics {}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Diagnostics {
    fn from(list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics(list)
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Diagnostics {
        Diagnostics(Vec::from_iter(diagnostics))
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
