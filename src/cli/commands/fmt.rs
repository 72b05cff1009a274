//! `llwright fmt`

use std::path::{Path, PathBuf};

use llwright::diagnostic::{Diagnostic, Diagnostics, Span};
use llwright::ir::Module;

use crate::cli::failure::{Failure, Result};
use crate::cli::input;
use crate::cli::output::{self, Destination, Format, ModuleOutput, is_from_bitcode};
use crate::cli::session::{Checks, Session, replaces_container};

/// Indent and space modules as llvm-dis does, keeping comments, names and order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright fmt kernel.ll
  llwright fmt -i *.ll
  llwright fmt --check *.ll")]
pub struct Arguments {
    /// The files: text or bitcode
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    output: ModuleOutput,
    /// Rewrite each file that would change
    #[arg(short, long, conflicts_with_all = ["output", "check"])]
    in_place: bool,
    /// Write nothing, and fail if a file would change
    #[arg(long, conflicts_with_all = ["output", "emit"])]
    check: bool,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let Arguments { inputs, output, in_place, check } = arguments;
    if check {
        session.for_each(&inputs, Checks::NONE, check_layout)
    } else if in_place {
        for input in &inputs {
            output::check_replaceable(input).map_err(Failure::usage)?;
        }
        let to_bitcode = output.stated_format() == Some(Format::Bitcode);
        let (others, texts): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|path| {
            to_bitcode || input::is_standard_stream(path) || output::is_bare_bitcode(path)
        });
        for path in &others {
            let module = session.read(path, Checks::NONE)?;
            let destination = output.in_place(path, &module);
            write(session, module, destination)?;
        }
        session.for_each(&texts, Checks::NONE, rewrite)
    } else if let [input] = &inputs[..] {
        write(session, session.read(input, Checks::NONE)?, output.destination())
    } else {
        let error = Diagnostic::error("several modules cannot go to one output")
            .help("give `-i` or `--check`, or join them with `llwright link`");
        Err(Failure::usage(error))
    }
}

/// Text can show any mistake, but bitcode can only hold a valid module.
fn write(session: &Session, mut module: Module, destination: Destination) -> Result {
    if destination.format == Format::Bitcode {
        module = session.verified(module)?;
    }
    session.write(module, destination, Checks::NONE)
}

fn check_layout(path: &Path, module: &Module) -> Result<(), Diagnostics> {
    if is_from_bitcode(module) {
        return Err(Diagnostic::error(format!(
            "{} is bitcode, which has no layout",
            path.display()
        ))
        .into());
    }
    let Some(place) = first_change(path, module, &output::text_of(module)) else { return Ok(()) };
    let error =
        Diagnostic::error("the file is not formatted").label(place, "the first change is here");
    Err(error.help("run `llwright fmt -i`").into())
}

fn rewrite(path: &Path, module: &Module) -> Result<(), Diagnostics> {
    if is_from_bitcode(module) {
        return Err(replaces_container(path).into());
    }
    let text = output::text_of(module);
    // An untouched file keeps its date, so that nothing is rebuilt.
    if first_change(path, module, &text).is_some() {
        output::write(path, |out| out.write_all(&text))?;
    }
    Ok(())
}

/// Where the file at `path`, from which `module` was read, first differs from `new`.
fn first_change(path: &Path, module: &Module, new: &[u8]) -> Option<Span> {
    let source = module.sources().next()?;
    let old = source.text();
    let had_byte_order_mark = path.is_file() && input::size(path) != old.len() as u64;
    let same = if had_byte_order_mark {
        0
    } else {
        old.iter().zip(new).take_while(|(a, b)| a == b).count()
    };
    (had_byte_order_mark || old != new).then(|| Span::new(source, same..same + 1))
}
