//! `llwright link`

use std::path::PathBuf;

use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::edit::{LinkOptions, link};

use crate::cli::Result;
use crate::cli::output::{AsText, Output};
use crate::cli::session::{Checks, Session};

/// Link modules into one, as llvm-link does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright link main.ll util.ll -o program.ll
  llwright link kernel.ll device-library.ll --only-needed --internalize")]
pub struct Arguments {
    /// The .ll files
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Take from the files after the first only what is referred to
    #[arg(long)]
    only_needed: bool,
    /// Make internal what comes from the files after the first
    #[arg(long)]
    internalize: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    text: AsText,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let mut options = LinkOptions::default();
    (options.only_needed, options.internalize) = (arguments.only_needed, arguments.internalize);
    let linked = link(session.read_all(&arguments.inputs, arguments.checks)?, options)?;
    session.report(&linked.warnings);
    // Valid inputs can contradict each other in more ways than the linker looks for.
    let blame =
        |fault: Diagnostic| fault.note("the inputs are valid, but not once they are linked");
    let errors =
        session.verify(&linked.module, arguments.checks).into_iter().filter(Diagnostic::is_error);
    Diagnostics::from_iter(errors.map(blame)).into_result()?;
    session.write(linked.module, arguments.output.path(), Checks::NONE)
}
