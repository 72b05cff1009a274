//! One module of a file: which release wrote it, and what its messages point at.

use std::sync::Arc;

use super::container::{Contents, Unit, is_container};
use super::fault::{Fault, Result};
use super::listing::{present, statement_offsets};
use super::read::Reader;
use crate::diagnostic::{Diagnostic, Listing, Source};
use crate::grammar::{Release, Releases};
use crate::ir::{GlobalId, Module};
use crate::release::{Compatibility, Origin};
use crate::syntax::{ParseOptions, print};

/// Enough of a file's start to tell what kind it is.
const MAGIC_LENGTH: usize = 64;

/// Whether `source` is bitcode or a container of it, and not text.
pub(super) fn is_binary(source: &Source) -> bool {
    source.read(0..MAGIC_LENGTH).is_ok_and(|start| is_container(&start))
}

pub(super) struct Input<'a> {
    file: &'a Arc<Source>,
    /// Which of the file's modules this is.
    index: usize,
    unit: Unit,
}

impl<'a> Input<'a> {
    pub fn all_in(file: &'a Arc<Source>) -> std::result::Result<Vec<Self>, Diagnostic> {
        Source::check_size(file.name(), file.len() as u64)?;
        let mut contents = Contents::new(file);
        if let Err(fault) = contents.search() {
            let name = name(file, contents.member.as_deref());
            return Err(explain(fault, &name, contents.producer.as_deref()));
        }
        let units = contents.units.into_iter().enumerate();
        Ok(units.map(|(index, unit)| Self { file, index, unit }).collect())
    }

    /// The whole module.
    pub fn read(&self, options: ParseOptions) -> std::result::Result<Module, Diagnostic> {
        let mut reader = self.open()?;
        reader.read_code(|_| true).map_err(|fault| self.explain(fault))?;
        self.finish(reader, options)
    }

    /// The module without the code of its functions.
    pub fn open(&self) -> std::result::Result<Reader<'a>, Diagnostic> {
        self.release()
            .and_then(|it| Reader::open(self.file, &self.unit, Some(it)))
            .map_err(|it| self.explain(it))
    }

    pub fn finish(
        &self,
        reader: Reader,
        options: ParseOptions,
    ) -> std::result::Result<Module, Diagnostic> {
        let (mut module, statements) = presented(reader).map_err(|fault| self.explain(fault))?;
        let (file, index, release) = (Arc::clone(self.file), self.index, module.release());
        // Those whose code was left unread have gone, and the ids of the others rise.
        let globals: Vec<GlobalId> = module.globals().collect();
        // The module may have been edited by the time a message is shown, so it is read again.
        let print_again = move || {
            let inputs = Input::all_in(&file).ok()?;
            let module = inputs
                .get(index)?
                .read_as(release, |id| globals.binary_search(&id).is_ok())
                .ok()?;
            let mut text = Vec::new();
            print(&module, &mut text).ok()?;
            Some((statement_offsets(&text), text))
        };
        let producer = self.unit.producer.as_deref().unwrap_or("a tool that gives no name");
        let listing = Listing::new(producer, statements, print_again);
        module.add_source(Arc::new(Source::of_bitcode(self.name(), listing)));
        module.release = options.release.or(release);
        Ok(module)
    }

    pub fn explain(&self, fault: Fault) -> Diagnostic {
        explain(fault, &self.name(), self.unit.producer.as_deref())
    }

    fn name(&self) -> String {
        name(self.file, self.unit.member.as_deref())
    }

    fn read_as(
        &self,
        release: Option<Release>,
        is_wanted: impl Fn(GlobalId) -> bool,
    ) -> Result<Module> {
        let mut reader = Reader::open(self.file, &self.unit, release)?;
        reader.read_code(is_wanted)?;
        presented(reader).map(|(module, _)| module)
    }

    /// The producer's release. That of another tool is told from the content, at the cost of reading
    /// the module once more.
    fn release(&self) -> Result<Release> {
        let Some(version) = self.unit.producer.as_deref().and_then(llvm_version) else {
            let mut module = self.read_as(None, |_| true)?;
            let oldest = module.release.take().unwrap_or(Release::OLDEST);
            let is_oldest = self.unit.producer.is_none()
                && Compatibility::of(&module).releases().is_none_or(|it| it.contains(oldest));
            return Ok(if is_oldest { oldest } else { Origin::of(&module).release });
        };
        version
            .parse()
            .map_err(|_| Fault::new(format_args!("only LLVM {} is known", Releases::ALL)))
    }
}

/// The module, and how many statements it has.
fn presented(reader: Reader) -> Result<(Module, usize)> {
    let mut module = reader.finish()?;
    let release = module.release().expect("the reader gives every module a release");
    let statements = present(&mut module, release);
    Ok((module, statements))
}

/// The `22.1.2` of `LLVM22.1.2-rust-1.95.0`.
fn llvm_version(producer: &str) -> Option<&str> {
    let mut parts =
        producer.strip_prefix("LLVM")?.split(|it: char| !it.is_ascii_digit() && it != '.');
    parts.next().filter(|version| version.contains('.'))
}

fn name(file: &Source, member: Option<&str>) -> String {
    match member {
        Some(member) => format!("{}({member})", file.name()),
        None => file.name().to_owned(),
    }
}

fn explain(Fault(cause): Fault, name: &str, producer: Option<&str>) -> Diagnostic {
    let error = Diagnostic::error(format_args!("cannot read {name}: {cause}")).with_code("bitcode");
    match producer {
        Some(producer) => error.note(format_args!(
            "it was written by {producer}, and is damaged or holds what LLVM {} lacks",
            Release::NEWEST
        )),
        None => error.note(format_args!("llwright reads the bitcode of LLVM {}", Releases::ALL)),
    }
}
