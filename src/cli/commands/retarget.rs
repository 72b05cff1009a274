//! `llwright retarget`

use std::path::{Path, PathBuf};

use llwright::BITCODE_RELEASES;
use llwright::diagnostic::Diagnostic;
use llwright::ir::Module;
use llwright::passes::Destination;

use crate::cli::Result;
use crate::cli::failure::Failure;
use crate::cli::output::{Format, ModuleOutput};
use crate::cli::session::{Checks, Session};

/// Rewrite a module for a newer or older release of LLVM, or for libNVVM
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright retarget --to 7 kernel.ll -o kernel-7.ll
  clang -S -emit-llvm -o - program.c | llwright retarget --to 14 - | llc-14
  llwright retarget --to nvvm kernel.ll -o kernel-nvvm.ll

What the release cannot express is refused, and nothing is written.")]
pub struct Arguments {
    #[arg(long, value_name = "RELEASE", value_parser = str::parse::<Destination>, help = format!(
        "The release that is to read the result: {}, or nvvm", Destination::RELEASES
    ))]
    to: Destination,
    /// The module, or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    output: ModuleOutput,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let destination = arguments.output.destination();
    let release = arguments.to.release();
    if destination.format == Format::Bitcode && !BITCODE_RELEASES.contains(release) {
        let error = Diagnostic::error(format!("cannot write bitcode that LLVM {release} reads"))
            .note(format!("llwright writes the bitcode of LLVM {BITCODE_RELEASES}"))
            .help("write text, with `-S`");
        return Err(Failure::usage(error));
    }
    let module = read_retargeted(&arguments.input, arguments.to, arguments.checks, session)?;
    // `retarget` has verified the result by the rules of its release.
    session.write(module, destination, Checks::NONE)
}

/// Reads a module and rewrites it for `to`. Every refusal and warning is shown.
pub fn read_retargeted(
    path: &Path,
    to: Destination,
    checks: Checks,
    session: &Session,
) -> Result<Module> {
    let mut module = session.read_for_retargeting(path, checks)?;
    let warnings = to.retarget(&mut module).map_err(|refusals| session.refuse(refusals))?;
    session.report(&warnings);
    Ok(module)
}
