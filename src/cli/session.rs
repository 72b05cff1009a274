//! The options that every command has, and the one way in which modules come in and go out.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use llwright::diagnostic::{Diagnostic, Diagnostics, Source};
use llwright::grammar::{Release, Releases};
use llwright::ir::Module;
use llwright::passes::verify_edited;
use llwright::verify::{Compatibility, verify_for};
use llwright::{BITCODE_RELEASES, Bitcode, ParseOptions};

use super::draft::Old;
use super::failure::{Failure, Result};
use super::messages::{self, MessageFormat};
use super::output::{Destination, Format};
use super::{heap, input, output, threads};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Session {
    #[arg(long, global = true, value_name = "RELEASE", help = format!(
        "Read and write only what this release of LLVM accepts: {}", Releases::ALL
    ))]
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

    pub fn are_on(self) -> bool {
        !self.no_verify
    }

    /// The same checks, for a result that has been retargeted to `release`.
    pub fn by(self, release: Release) -> Checks {
        Checks { release: Some(release), ..self }
    }
}

impl Session {
    /// Reads and verifies a module, and shows its warnings.
    pub fn read(&self, path: &Path, checks: Checks) -> Result<Module> {
        let source = self.open_one(path)?;
        let loaded = self.load(source, self.options(), checks)?;
        Ok(self.accept(loaded))
    }

    /// As [`Session::read`], but text whose pointees disagree is read as the releases with opaque
    /// pointers read it. Hand-written IR is often like that, and retargeting can mend it.
    pub fn read_for_retargeting(&self, path: &Path, checks: Checks) -> Result<Module> {
        let source = self.open_one(path)?;
        let loaded = match self.load(source.clone(), self.options(), checks) {
            Err(errors) if self.llvm.is_none() => {
                let mut options = ParseOptions::default();
                options.opaque_pointers = true;
                self.load(source, options, checks).map_err(|_| errors)?
            }
            loaded => loaded?,
        };
        Ok(self.accept(loaded))
    }

    /// As [`Session::read`] for each module in each file. It fails only after showing the errors of all.
    pub fn read_all(&self, paths: &[impl AsRef<Path>], checks: Checks) -> Result<Vec<Module>> {
        let modules = self.read_sources(&self.open(paths)?, checks)?;
        Ok(modules.into_iter().flatten().map(|(module, _)| module).collect())
    }

    /// Opens files, and starts as many threads as their size is worth.
    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Vec<Arc<Source>>> {
        let sources = paths.iter().map(|path| Ok(Arc::new(input::open(path.as_ref())?)));
        let sources = self.all_or_errors(sources)?;
        threads::start(sources.iter().map(|source| source.len() as u64).sum(), self.threads)?;
        Ok(sources)
    }

    /// The modules of each source, with the warnings that were shown for them.
    pub fn read_sources(
        &self,
        sources: &[Arc<Source>],
        checks: Checks,
    ) -> Result<Vec<Vec<Checked>>> {
        heap::prepare_for(sources);
        self.all_or_errors(sources.iter().map(|source| {
            let modules = llwright::read_all(source.clone(), self.options())?;
            modules.into_iter().map(|module| self.check_aloud(module, checks)).collect()
        }))
    }

    /// The modules of `libraries`, without the functions of bitcode that `users` cannot need.
    pub fn read_needed(
        &self,
        libraries: &[Arc<Source>],
        users: &[&Module],
        checks: Checks,
    ) -> Result<Vec<Checked>> {
        let modules = llwright::read_needed(libraries, users, self.options())?;
        self.all_or_errors(modules.into_iter().map(|module| self.check_aloud(module, checks)))
    }

    /// Reads many files in parallel, runs `job` on each of their modules, and shows the diagnostics
    /// in the order of the files.
    pub fn for_each(
        &self,
        paths: &[PathBuf],
        checks: Checks,
        job: impl Fn(&Path, &Module) -> Result<(), Diagnostics> + Sync,
    ) -> Result {
        if let [path] = paths {
            let modules = self.read_all(paths, checks)?.leak();
            return Ok(modules.iter().try_for_each(|module| job(path, module))?);
        }
        threads::start(paths.iter().map(|path| input::size(path)).sum(), self.threads)?;
        let diagnose = |path: &Path| {
            let mut diagnostics = Diagnostics::new();
            for module in llwright::read_all(input::open(path)?, self.options())? {
                let (module, warnings) = self.check(module, checks)?;
                diagnostics.extend(warnings);
                diagnostics.extend(job(path, &module).err().unwrap_or_default());
            }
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

    /// Verifies a module that was read without checks, and shows its warnings.
    pub fn verified(&self, module: Module) -> Result<Module> {
        Ok(self.accept(self.check(module, Checks::ALL)?))
    }

    /// Verifies an edited module and writes it.
    pub fn write(&self, module: Module, destination: Destination, checks: Checks) -> Result {
        let Destination { path, format } = destination;
        check_spares_container(&module, path)?;
        let module = leak(module);
        self.verify_result(module, checks)?;
        let old = if sources_in(module, path).is_empty() { Old::Output } else { Old::Input };
        match format {
            Format::Text => {
                output::write_over(path, old, |mut out| llwright::print(module, &mut out))?
            }
            Format::Bitcode => {
                // A module that has a release was held against it when it was read or edited.
                let bitcode = match module.release() {
                    Some(release) => Bitcode::unchecked(module, release),
                    None => Bitcode::of(module),
                };
                let bitcode = bitcode.map_err(|errors| self.refuse(errors))?;
                output::write_bitcode(path, old, &bitcode)?;
                if let Some(own) = module.release().filter(|&it| !BITCODE_RELEASES.contains(it)) {
                    let oldest = BITCODE_RELEASES.first;
                    let message = format!("the bitcode is for LLVM {oldest}, and not for {own}");
                    let note = format!("llwright writes the bitcode of LLVM {BITCODE_RELEASES}");
                    self.report(&Diagnostic::warning(message).note(note).into());
                }
            }
        }
        Ok(())
    }

    /// Refuses an edited module that is invalid, or that no longer suits the release of its input.
    pub fn verify_result(&self, module: &Module, checks: Checks) -> Result {
        let found = match checks.release {
            _ if checks.no_verify => return Ok(()),
            Some(release) => verify_for(module, release),
            None => verify_edited(module),
        };
        let (errors, warnings): (Vec<_>, Vec<_>) =
            found.into_iter().partition(Diagnostic::is_error);
        let in_result = |diagnostic: Diagnostic| {
            diagnostic.note("this is in the edited module, not in the input")
        };
        if errors.is_empty() {
            if !self.input_had_warnings.load(Ordering::Relaxed) {
                self.report(&warnings.into_iter().map(in_result).collect());
            }
            return Ok(());
        }
        let mut failure = Diagnostics::new();
        // A release may lack what the user asked for, but what no release takes is our fault.
        let is_users =
            checks.release.is_none() && errors.iter().all(|error| error.code() == Some("release"));
        if !is_users {
            failure.push(
                Diagnostic::error(
                    "llwright made invalid IR from valid input, and has written nothing",
                )
                .note("this is a bug in llwright: please report it, with the input and the command")
                .help("`--no-verify` writes the result anyway"),
            );
        }
        failure.extend(errors.into_iter().map(in_result));
        Err(failure.into())
    }

    /// Shows diagnostics on standard error.
    pub fn report(&self, diagnostics: &Diagnostics) {
        if !diagnostics.is_empty() {
            messages::say(&self.message_format.render(diagnostics));
        }
    }

    /// As [`Session::report`], but leaves no kind of fault out. People see a repeated error once,
    /// with its count, and get the short format where there are still too many.
    pub fn report_each(&self, diagnostics: impl Iterator<Item = Diagnostic>) {
        let is_human = self.message_format == MessageFormat::Human;
        let diagnostics =
            if is_human { messages::fold_repeats(diagnostics) } else { diagnostics.collect() };
        for (index, diagnostic) in diagnostics.into_iter().enumerate() {
            let is_surplus = is_human && index >= messages::SHOWN;
            let format = if is_surplus { MessageFormat::Short } else { self.message_format };
            messages::say(&format.render(&diagnostic.into()));
        }
    }

    /// Shows why an edit was refused, as [`Session::report_each`] does.
    pub fn refuse(&self, diagnostics: Diagnostics) -> Failure {
        self.report_each(diagnostics.into_iter());
        Failure::silent()
    }

    /// The same warnings are not shown again for the result.
    fn report_input_warnings(&self, warnings: &Diagnostics) {
        self.input_had_warnings.fetch_or(!warnings.is_empty(), Ordering::Relaxed);
        self.report(warnings);
    }

    /// What each of `results` holds. It fails only after showing the errors of all.
    fn all_or_errors<T>(
        &self,
        results: impl Iterator<Item = Result<T, Diagnostics>>,
    ) -> Result<Vec<T>> {
        let shown = results.map(|result| result.map_err(|errors| self.report(&errors)).ok());
        let all: Vec<Option<T>> = shown.collect();
        all.into_iter().collect::<Option<_>>().ok_or_else(Failure::silent)
    }

    /// Opens a file that is going to be read whole.
    fn open_one(&self, path: &Path) -> Result<Arc<Source>> {
        let mut sources = self.open(&[path])?;
        heap::prepare_for(&sources);
        Ok(sources.remove(0))
    }

    fn options(&self) -> ParseOptions {
        let mut options = ParseOptions::default();
        options.release = self.llvm;
        options
    }

    fn load(&self, source: Arc<Source>, options: ParseOptions, checks: Checks) -> Loaded {
        self.check(llwright::read_with(source, options)?, checks)
    }

    /// Shows the warnings of a command's one input.
    fn accept(&self, (module, warnings): Checked) -> Module {
        self.report_input_warnings(&warnings);
        module
    }

    fn check_aloud(&self, module: Module, checks: Checks) -> Loaded {
        self.check(module, checks).inspect(|(_, warnings)| self.report_input_warnings(warnings))
    }

    fn check(&self, module: Module, checks: Checks) -> Loaded {
        let mut found = match module.release() {
            _ if checks.no_verify => Diagnostics::new(),
            Some(release) => verify_for(&module, release),
            None => llwright::verify(&module),
        };
        if let Some(release) = self.llvm {
            found = merged(found, Compatibility::of(&module).check(release));
        }
        Ok((module, found.into_result()?))
    }
}

/// A module and its warnings.
pub type Checked = (Module, Diagnostics);

type Loaded = Result<Checked, Diagnostics>;

/// Refuses to write `module` over the object or archive that it was read from.
pub fn check_spares_container(module: &Module, path: &Path) -> Result<(), Diagnostic> {
    let is_bitcode = sources_in(module, path).iter().any(|source| source.producer().is_some());
    if is_bitcode && !output::is_bare_bitcode(path) {
        return Err(replaces_container(path));
    }
    Ok(())
}

/// The sources of `module` that lie in the file at `path`.
fn sources_in<'m>(module: &'m Module, path: &Path) -> Vec<&'m Source> {
    let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else {
        return Vec::new();
    };
    let is_file = |name: &str| Path::new(name).canonicalize().is_ok_and(|other| other == file);
    // A member of an archive is named `ARCHIVE(MEMBER)`.
    let is_in_file =
        |name: &str| is_file(name) || name.match_indices('(').any(|(end, _)| is_file(&name[..end]));
    module.sources().map(|source| &**source).filter(|source| is_in_file(source.name())).collect()
}

/// The error for a command that would replace the object or archive at `path` by one module.
pub fn replaces_container(path: &Path) -> Diagnostic {
    Diagnostic::error(format!(
        "{} is an object or an archive, which llwright does not write",
        path.display()
    ))
    .help("write to another file with `-o`")
}

/// The verifier's `faults` and what the release cannot read, errors first and in the order of the
/// text. A line that cannot be read often breaks a rule too, but is reported only once.
fn merged(faults: Diagnostics, misfits: Diagnostics) -> Diagnostics {
    let line = |diagnostic: &Diagnostic| diagnostic.location().map(|place| place.line);
    let unread: Vec<_> = misfits.iter().filter_map(line).collect();
    let is_repeat = |fault: &Diagnostic| line(fault).is_some_and(|line| unread.contains(&line));
    let mut all: Vec<_> = faults.into_iter().filter(|it| !is_repeat(it)).chain(misfits).collect();
    all.sort_by_cached_key(|it| (!it.is_error(), line(it)));
    all.into()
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
        let failure = session.write(module, Destination::by_name(&path), Checks::ALL).unwrap_err();
        assert_eq!((failure.status, path.exists()), (1, false));
        insta::assert_snapshot!(failure.diagnostics);
    }
}
