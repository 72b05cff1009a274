//! `llwright symbols`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use llwright::Glob;
use llwright::diagnostic::{Diagnostic, Diagnostics, printable};
use llwright::ir::Module;
use llwright::symbols::{Entry, symbols, unresolved};

use crate::cli::failure::Result;
use crate::cli::session::{Checks, Session};
use crate::cli::{escape, output};

/// List the symbols that modules define and need, as llvm-nm does
#[derive(clap::Args)]
#[command(after_help = "\
Letters: T code, D data (t and d if local), W weak, C common, U undefined, w undefined and weak.

Examples:
  llwright symbols --demangle --undefined-only kernel.ll
  llwright symbols --format json library.ll
  llwright symbols --fail-on-undefined --allow '__ocml_*' kernel.ll runtime.ll")]
pub struct Arguments {
    /// The modules
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// How to write the list
    #[arg(long, default_value = "text")]
    format: Format,
    /// Show C++ and Rust names as in the source
    #[arg(short = 'C', long)]
    demangle: bool,
    /// List only what is undefined
    #[arg(short, long, conflicts_with = "defined_only")]
    undefined_only: bool,
    /// List only what is defined
    #[arg(short = 'U', long)]
    defined_only: bool,
    /// Leave out what is local
    #[arg(short = 'g', long)]
    extern_only: bool,
    /// Keep the order of the file instead of sorting by name
    #[arg(short = 'p', long)]
    no_sort: bool,
    /// Fail if a symbol is used, and none of the files defines it
    #[arg(long)]
    fail_on_undefined: bool,
    /// Let the symbols that this matches stay undefined
    #[arg(long, value_name = "GLOB", requires = "fail_on_undefined")]
    allow: Vec<Glob>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A letter and a name on each line
    Text,
    /// One array, with an object for each symbol
    Json,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let modules = session.read_all(&arguments.inputs, Checks::NONE)?.leak();
    output::write(Path::new("-"), |out| match arguments.format {
        Format::Text => arguments.write_text(out, modules),
        Format::Json => arguments.write_json(out, modules),
    })?;
    if arguments.fail_on_undefined {
        let missing = unresolved(modules)
            .into_iter()
            .filter(|(_, entry)| !arguments.allow.iter().any(|glob| glob.matches(entry.name)));
        missing
            .map(|(index, entry)| undefined(&modules[index], entry))
            .collect::<Diagnostics>()
            .into_result()?;
    }
    Ok(())
}

impl Arguments {
    fn listed<'m>(&self, module: &'m Module) -> Vec<Entry<'m>> {
        let mut entries = symbols(module);
        entries.retain(|entry| {
            let is_hidden =
                if entry.is_defined() { self.undefined_only } else { self.defined_only };
            !(is_hidden || self.extern_only && entry.is_local())
        });
        if !self.no_sort {
            entries.sort_by_key(|entry| entry.name);
        }
        entries
    }

    fn write_text(&self, out: &mut dyn Write, modules: &[Module]) -> io::Result<()> {
        for module in modules {
            if modules.len() > 1 {
                writeln!(out, "\n{}:", printable(file_name(module).as_bytes()))?;
            }
            for entry in self.listed(module) {
                let demangled = self.demangle.then(|| entry.demangled()).flatten();
                let name = demangled.as_ref().map_or(entry.name, String::as_bytes);
                writeln!(out, "{} {}", entry.letter, printable(name))?;
            }
        }
        Ok(())
    }

    fn write_json(&self, out: &mut dyn Write, modules: &[Module]) -> io::Result<()> {
        let records = modules.iter().flat_map(|module| {
            self.listed(module).into_iter().map(|entry| Record::new(module, entry, self.demangle))
        });
        let text = serde_json::to_string_pretty(&records.collect::<Vec<_>>())?;
        writeln!(out, "{}", escape::json(&text))
    }
}

#[derive(serde::Serialize)]
struct Record<'m> {
    file: &'m str,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    demangled: Option<String>,
    letter: char,
    kind: &'static str,
    defined: bool,
    linkage: &'static str,
    visibility: &'static str,
    #[serde(rename = "type")]
    ty: String,
}

impl<'m> Record<'m> {
    fn new(module: &'m Module, entry: Entry, demangle: bool) -> Self {
        let global = &module[entry.global];
        Record {
            file: file_name(module),
            name: escape::name(entry.name),
            demangled: demangle.then(|| entry.demangled()).flatten(),
            letter: entry.letter,
            kind: global.kind.name(),
            defined: entry.is_defined(),
            linkage: global.linkage.name(),
            visibility: global.visibility.name(),
            ty: module.type_text(global.value_type()),
        }
    }
}

fn file_name(module: &Module) -> &str {
    module.sources().next().map_or("", |source| source.name())
}

fn undefined(module: &Module, entry: Entry) -> Diagnostic {
    let error = Diagnostic::error(format_args!(
        "`{}` is used, but no input defines it",
        module.global_text(entry.global)
    ));
    let error = error.at(module.global_span(entry.global));
    match entry.demangled() {
        Some(name) => error.note(format_args!("in the source it is `{name}`")),
        None => error,
    }
}
