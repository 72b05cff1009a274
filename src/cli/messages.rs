//! What goes to standard error.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use llwright::diagnostic::{Diagnostics, Format};

/// People are shown this many errors of one file, and this many warnings.
pub const SHOWN: usize = 50;

/// The values of `--message-format`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MessageFormat {
    /// With the lines at fault quoted
    Human,
    /// One line for each place, as `FILE:LINE:COLUMN: error: MESSAGE`
    Short,
    /// One JSON object a line
    Json,
}

impl MessageFormat {
    pub fn render(self, diagnostics: &Diagnostics) -> String {
        let (format, limit) = match self {
            MessageFormat::Human if is_colored(&io::stderr()) => (Format::Colored, SHOWN),
            MessageFormat::Human => (Format::Human, SHOWN),
            MessageFormat::Short => (Format::Short, usize::MAX),
            MessageFormat::Json => (Format::Json, usize::MAX),
        };
        let (mut text, mut errors, mut warnings) = (String::new(), 0, 0);
        for diagnostic in diagnostics {
            let count = if diagnostic.is_error() { &mut errors } else { &mut warnings };
            *count += 1;
            if *count <= limit {
                text += &diagnostic.render(format);
            }
        }
        let left = errors.saturating_sub(limit) + warnings.saturating_sub(limit);
        if left > 0 {
            text +=
                &format!("note: {left} more are left out; `--message-format short` lists all\n");
        }
        text
    }
}

/// Whether `stream` is a terminal that wants colour.
pub fn is_colored(stream: &impl anstream::stream::RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Writes to standard error. If that fails, there is nobody to tell.
pub fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
