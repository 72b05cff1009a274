//! `llwright extract`

use std::path::PathBuf;

use llwright::analysis::with_callees;
use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::edit::{extract, extract_all_but, find_function, find_variable};
use llwright::ir::{Global, GlobalId, Module};
use regex::bytes::Regex;

use crate::cli::failure::Result;
use crate::cli::output::ModuleOutput;
use crate::cli::session::{Checks, Session};

/// Cut functions and variables out of a module, as llvm-extract does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright extract program.ll --func parse --recursive -o bug.ll
  llwright extract program.ll --rfunc '^test_' --delete")]
pub struct Arguments {
    /// The module
    #[arg(value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Also select the functions that selected ones call, at any depth
    #[arg(long)]
    recursive: bool,
    /// Remove the selected definitions, and keep the others
    #[arg(long)]
    delete: bool,
    #[command(flatten)]
    output: ModuleOutput,
    #[command(flatten)]
    checks: Checks,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Selection {
    /// Select this function
    #[arg(long, value_name = "NAME")]
    func: Vec<String>,
    /// Select the functions in whose name this matches anywhere
    #[arg(long, value_name = "REGEX")]
    rfunc: Vec<Regex>,
    /// Select this variable
    #[arg(long, value_name = "NAME")]
    glob: Vec<String>,
    /// Select the variables in whose name this matches anywhere
    #[arg(long, value_name = "REGEX")]
    rglob: Vec<Regex>,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let mut module = session.read(&arguments.input, arguments.checks)?;
    let mut selected = arguments.selection.find(&module)?;
    if arguments.recursive {
        selected = with_callees(&module, selected);
    }
    let cut = if arguments.delete { extract_all_but } else { extract };
    cut(&mut module, &selected)?;
    session.write(module, arguments.output.destination(), arguments.checks)
}

impl Selection {
    fn find(&self, module: &Module) -> Result<Vec<GlobalId>, Diagnostics> {
        let searches = (self.func.iter().map(|name| Ok(vec![find_function(module, name)?])))
            .chain(self.glob.iter().map(|name| Ok(vec![find_variable(module, name)?])))
            .chain(self.rfunc.iter().map(|regex| {
                matching(module, regex, "function", |global| global.function().is_some())
            }))
            .chain(self.rglob.iter().map(|regex| {
                matching(module, regex, "variable", |global| global.variable().is_some())
            }));
        let mut selected = Vec::new();
        let mut errors = Diagnostics::new();
        for search in searches {
            match search {
                Ok(found) => selected.extend(found),
                Err(error) => errors.push(error),
            }
        }
        errors.into_result().map(|_| selected)
    }
}

fn matching(
    module: &Module,
    regex: &Regex,
    kind: &str,
    is_kind: fn(&Global) -> bool,
) -> Result<Vec<GlobalId>, Diagnostic> {
    let definitions = module
        .globals()
        .filter(|&global| is_kind(&module[global]) && !module[global].is_declaration());
    let found: Vec<_> =
        definitions.filter(|&global| regex.is_match(module.global_name(global))).collect();
    if found.is_empty() {
        return Err(Diagnostic::error(format_args!(
            "`{regex}` matches no {kind} that the module defines"
        )));
    }
    Ok(found)
}
