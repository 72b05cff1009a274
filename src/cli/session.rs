//! The options that every command has, and the one way in which modules come in and go out.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use llwright::ParseOptions;
use llwright::diagnostic::{Diagnostic, Diagnostics, Source};
use llwright::grammar::Release;
use llwright::ir::Module;
use llwright::verify::{Compatibility, verify_for};

use super::messages::{self, MessageFormat};
use super::{Failure, Result, input, output, threads};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Session {
    /// Read and write only what this release of LLVM accepts: 3.7, 3.8, 3.9, or 4 to 22
    #[arg(long, global = true, value_name = "RELEASE")]
    llvm: Option<Release>,
    /// How to write errors and warnings
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, short = 'j', global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[arg(skip)]
    input_had_warnings: AtomicBool,
}

/// The option `--no-verify`, of the commands that verify their input and their result.
#[derive(Clone, Copy, clap::Args)]
pub struct Checks {
    /// Verify neither the input nor the result
    #[arg(long, alias = "disable-verify")]
    no_verify: bool,
    #[arg(skip)]
    release: Option<Release>,
}

impl Checks {
    pub const ALL: Checks = Checks { no_verify: false, release: None };
    pub const NONE: Checks = Checks { no_verify: true, release: None };

    /// The same checks, by the rules of `release`.
    pub fn by(self, release: Release) -> Checks {
        Checks { release: Some(release), ..self }
    }
}

impl Session {
    /// Reads and verifies a module, and shows its warnings.
    pub fn read(&self, path: &Path, checks: Checks) -> Result<Module> {
        Ok(self.read_all(&[path], checks)?.remove(0))
    }

    /// As [`Session::read`] for each path. It fails only after showing the errors of all.
    pub fn read_all(&self, paths: &[impl AsRef<Path>], checks: Checks) -> Result<Vec<Module>> {
        let sources: Vec<_> = paths.iter().map(|path| input::open(path.as_ref())).collect();
        threads::start(
            sources.iter().flatten().map(|source| source.len() as u64).sum(),
            self.threads,
        )?;
        let mut modules = Vec::new();
        for source in sources {
            match source.map_err(Diagnostics::from).and_then(|source| self.load(source, checks)) {
                Ok((module, warnings)) => {
                    self.input_had_warnings.fetch_or(!warnings.is_empty(), Ordering::Relaxed);
                    self.report(&warnings);
                    modules.push(module);
                }
                Err(errors) => self.report(&errors),
            }
        }
        if modules.len() == paths.len() { Ok(modules) } else { Err(Failure::silent()) }
    }

    /// Reads many files in parallel, runs `job` on each module, and shows the diagnostics in the
    /// order of the files.
    pub fn for_each(
        &self,
        paths: &[PathBuf],
        checks: Checks,
        job: impl Fn(&Path, &Module) -> Result<(), Diagnostics> + Sync,
    ) -> Result {
        if let [path] = paths {
            return Ok(job(path, leak(self.read(path, checks)?))?);
        }
        threads::start(paths.iter().map(|path| input::size(path)).sum(), self.threads)?;
        let diagnose = |path: &Path| {
            let (module, mut diagnostics) = self.load(input::open(path)?, checks)?;
            diagnostics.extend(job(path, &module).err().unwrap_or_default());
            diagnostics.into_result()
        };
        // A diagnostic holds its file, so it is rendered at once.
        let outcomes = threads::map_files(paths, |path| {
            let (Ok(diagnostics) | Err(diagnostics)) = diagnose(path);
            (self.message_format.render(&diagnostics), diagnostics.has_errors())
        });
        for (text, _) in &outcomes {
            messages::say(text);
        }
        if outcomes.iter().any(|&(_, failed)| failed) { Err(Failure::silent()) } else { Ok(()) }
    }

    /// Verifies an edited module and writes it to `path`, which may be `-`.
    pub fn write(&self, module: Module, path: &Path, checks: Checks) -> Result {
        let module = leak(module);
        self.verify_result(module, checks)?;
        Ok(output::write(path, |mut out| llwright::print(module, &mut out))?)
    }

    /// The input was valid, so what is wrong with the result is llwright's doing.
    pub fn verify_result(&self, module: &Module, checks: Checks) -> Result {
        let found = self.verify(module, checks);
        let blame = |diagnostic: Diagnostic| {
            diagnostic.note("this is in the edited module, not in the input")
        };
        if found.has_errors() {
            let fault = Diagnostic::error(
                "llwright made invalid IR from valid input, and has written nothing",
            )
            .note("this is a bug in llwright: please report it, with the input and the command")
            .help("`--no-verify` writes the result anyway");
            let errors = found.into_iter().filter(Diagnostic::is_error).map(blame);
            return Err(Diagnostics::from_iter([fault].into_iter().chain(errors)).into());
        }
        // A retargeted module has been held against its own release already.
        if let Some(release) = self.llvm.filter(|&named| module.release() == Some(named))
            && !checks.no_verify
        {
            let misfits = Compatibility::of(module).check(release);
            misfits.into_iter().map(blame).collect::<Diagnostics>().into_result()?;
        }
        if !self.input_had_warnings.load(Ordering::Relaxed) {
            self.report(&found.into_iter().map(blame).collect());
        }
        Ok(())
    }

    /// Shows diagnostics on standard error.
    pub fn report(&self, diagnostics: &Diagnostics) {
        if !diagnostics.is_empty() {
            messages::say(&self.message_format.render(diagnostics));
        }
    }

    /// As [`Session::report`], but leaves none out: where it would, people get the short format.
    pub fn report_each(&self, diagnostics: impl Iterator<Item = Diagnostic>) {
        for (index, diagnostic) in diagnostics.enumerate() {
            let format = match self.message_format {
                MessageFormat::Human if index >= messages::SHOWN => MessageFormat::Short,
                format => format,
            };
            messages::say(&format.render(&diagnostic.into()));
        }
    }

    /// A module and its warnings.
    fn load(&self, source: Source, checks: Checks) -> Result<(Module, Diagnostics), Diagnostics> {
        let mut options = ParseOptions::default();
        options.release = self.llvm;
        let module = llwright::parse_with(source, options)?;
        let mut found = self.verify(&module, Checks { release: self.llvm, ..checks });
        if let Some(release) = self.llvm {
            found.extend(Compatibility::of(&module).check(release));
        }
        Ok((module, found.into_result()?))
    }

    /// What the verifier finds, unless it is turned off.
    pub fn verify(&self, module: &Module, checks: Checks) -> Diagnostics {
        match checks.release {
            _ if checks.no_verify => Diagnostics::new(),
            Some(release) => verify_for(module, release),
            None => llwright::verify(module),
        }
    }
}

/// Keeps `module` until the process ends, which frees it far faster than dropping it would.
pub fn leak(module: Module) -> &'static Module {
    Box::leak(Box::new(module))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::Arguments;

    #[test]
    fn an_invalid_result_is_blamed_on_llwright_and_not_written() {
        let session = Arguments::parse_from(["llwright", "passes"]).session;
        let text = "define i8 @f() {\n  %a = add i8 1, 2\n  ret i8 %a\n}\n";
        let mut module = llwright::parse(Source::new("in.ll", text)).unwrap();
        let body = module.body_mut(module.find_global("f").unwrap());
        let used = body.insts().next().unwrap();
        body.remove_inst(used);

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.ll");
        let failure = session.write(module, &path, Checks::ALL).unwrap_err();
        assert_eq!((failure.status, path.exists()), (1, false));
        insta::assert_snapshot!(failure.diagnostics);
    }
}
