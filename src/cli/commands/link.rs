//! `llwright link`

use std::path::PathBuf;

use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::edit::{LinkOptions, link, strip_debug_info};
use llwright::ir::Module;
use llwright::passes::verify_edited;

use crate::cli::failure::Result;
use crate::cli::output::ModuleOutput;
use crate::cli::session::{Checked, Checks, Session};

/// Link modules into one, as llvm-link does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright link main.ll util.ll -o program.ll
  llwright link kernel.ll libdevice.10.bc --only-needed --internalize")]
pub struct Arguments {
    /// The files: text, bitcode or archives
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Link this file last, and let its definitions replace the others'
    #[arg(long = "override", value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// Take from the files after the first only what is referred to
    #[arg(long)]
    only_needed: bool,
    /// Make internal what comes from the files after the first
    #[arg(long)]
    internalize: bool,
    #[command(flatten)]
    output: ModuleOutput,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let mut options = LinkOptions::default();
    options.only_needed = arguments.only_needed;
    options.internalize = arguments.internalize;
    options.debug_info_is_checked = true;
    let inputs = read(&arguments, session, &mut options)?;
    let linked = link(inputs, options)?;
    session.report(&linked.warnings);
    if arguments.checks.are_on() {
        // Valid inputs can contradict each other in more ways than the linker looks for.
        let errors = verify_edited(&linked.module).into_iter().filter(Diagnostic::is_error);
        let note = "the inputs are valid, but not once they are linked";
        Diagnostics::from_iter(errors.map(|error| error.note(note))).into_result()?;
    }
    session.write(linked.module, arguments.output.destination(), Checks::NONE)
}

/// The modules of the inputs and then of the overriding files, whose number it puts in `options`.
fn read(
    arguments: &Arguments,
    session: &Session,
    options: &mut LinkOptions,
) -> Result<Vec<Module>> {
    let checks = arguments.checks;
    let sources = session.open(&[&arguments.inputs[..], &arguments.overrides].concat())?;
    let (inputs, overrides) = sources.split_at(arguments.inputs.len());
    let (whole, libraries) = inputs.split_at(if options.only_needed { 1 } else { inputs.len() });
    let read_whole = |sources| -> Result<Vec<Module>> {
        Ok(session.read_sources(sources, checks)?.into_iter().flatten().map(sound).collect())
    };
    let mut modules = read_whole(whole)?;
    let overrides = read_whole(overrides)?;
    if options.only_needed && modules.len() != 1 {
        // All members of the first file are wanted.
        let joined = link(modules, LinkOptions::default())?;
        session.report(&joined.warnings);
        modules = vec![joined.module];
    }
    let users: Vec<_> = modules.iter().chain(&overrides).collect();
    let libraries = session.read_needed(libraries, &users, checks)?;
    options.overriding = overrides.len();
    modules.extend(libraries.into_iter().map(sound).chain(overrides));
    Ok(modules)
}

/// The verifier warns only of broken debug info. If that stayed, LLVM would drop the debug info of
/// the other inputs with it.
fn sound((mut module, warnings): Checked) -> Module {
    if !warnings.is_empty() {
        strip_debug_info(&mut module);
    }
    module
}
