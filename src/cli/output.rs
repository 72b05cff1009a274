//! Writing a result whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use llwright::Bitcode;
use llwright::diagnostic::{Diagnostic, printable};
use llwright::ir::Module;

use super::draft::{Draft, Old};
use super::escape::by_lines;
use super::highlight::Highlighter;
use super::input::is_standard_stream;
use super::messages::is_colored;

/// The option `-o`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(id = "output", short, long, value_name = "FILE")]
    path: Option<PathBuf>,
}

/// The options that say where a module goes, and in which format.
#[derive(clap::Args)]
#[group(skip)]
pub struct ModuleOutput {
    #[command(flatten)]
    output: Output,
    /// Write this format [default: bitcode for `-o NAME.bc`, that of the input for `-i`, else text]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Format>,
    /// Write text, as `--emit text`
    #[arg(short = 'S', conflicts_with = "emit")]
    text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Bitcode,
}

/// Where a module goes: to a file, or to standard output for `-`.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub path: &'a Path,
    pub format: Format,
}

impl Output {
    /// The path given, or `-`.
    pub fn path(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("-"))
    }
}

impl ModuleOutput {
    /// The format that an option asks for.
    pub fn stated_format(&self) -> Option<Format> {
        if self.text { Some(Format::Text) } else { self.emit }
    }

    /// Where `-o` sends the module.
    pub fn destination(&self) -> Destination<'_> {
        let by_name = Destination::by_name(self.output.path());
        Destination { format: self.stated_format().unwrap_or(by_name.format), ..by_name }
    }

    /// Where `-i` sends the `module` that was read from `path`.
    pub fn in_place<'a>(&self, path: &'a Path, module: &Module) -> Destination<'a> {
        let own = if is_from_bitcode(module) { Format::Bitcode } else { Format::Text };
        Destination { path, format: self.stated_format().unwrap_or(own) }
    }
}

impl<'a> Destination<'a> {
    /// The file at `path`, in the format that its name asks for.
    pub fn by_name(path: &'a Path) -> Self {
        Self { path, format: if names_bitcode(path) { Format::Bitcode } else { Format::Text } }
    }
}

/// Whether `path` is `NAME.bc`.
pub fn names_bitcode(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "bc")
}

pub fn is_from_bitcode(module: &Module) -> bool {
    module.sources().any(|source| source.producer().is_some())
}

/// Whether `path` is a regular file of bitcode, with no object or archive around it.
pub fn is_bare_bitcode(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"BC\xC0\xDE" | b"\xDE\xC0\x17\x0B")
}

/// As [`write_over`], for bitcode, which a terminal is never given.
pub fn write_bitcode(path: &Path, old: Old, bitcode: &Bitcode) -> Result<(), Diagnostic> {
    let is_terminal = if is_standard_stream(path) {
        io::stdout().is_terminal()
    } else {
        is_device(path) && File::options().append(true).open(path).is_ok_and(|it| it.is_terminal())
    };
    if is_terminal {
        let error = Diagnostic::error("bitcode is not written to a terminal");
        return Err(error.help("name a file with `-o`, or ask for text with `-S`"));
    }
    write_over(path, old, |mut out| bitcode.write_to(&mut out))
}

/// Opening a named pipe once more would make its reader see an early end, so only a device is tried.
#[cfg(unix)]
fn is_device(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_char_device())
}

#[cfg(not(unix))]
fn is_device(path: &Path) -> bool {
    !path.is_file()
}

/// Writes what `produce` does to a file, or to standard output for `-`.
///
/// A regular file is replaced in one step, when all has been written. Anything else, such as a
/// pipe or a device, is written to as it is. A terminal is shown control characters as
/// escapes. A reader that leaves early is not an error.
pub fn write(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    write_over(path, Old::Input, produce)
}

/// As [`write`], for a caller that knows what the `old` file is.
pub fn write_over(
    path: &Path,
    old: Old,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    if is_standard_stream(path) {
        explain(stream(io::stdout().lock(), produce), "to standard output")
    } else {
        explain(write_file_over(path, old, produce), &path.to_string_lossy())
    }
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write(Path::new("-"), |out| out.write_all(text.as_ref()))
}

/// Writes a unified diff to standard output, in colour if that is wanted.
pub fn print_diff(
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    if !is_colored(&io::stdout()) {
        return write(Path::new("-"), produce);
    }
    let written = buffered(io::stdout().lock(), |out| {
        let mut highlighter = Highlighter::default();
        by_lines(produce, |line| highlighter.line(line, out))?;
        highlighter.finish(out)
    });
    explain(written, "to standard output")
}

/// The extension of `path` in lower case, unless it asks `command` for a picture of pixels or a PDF.
pub fn picture_extension(path: &Path, command: &str) -> Result<String, Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["png", "pdf", "jpg", "jpeg"].contains(&extension.as_str()) {
        return Ok(extension);
    }
    Err(Diagnostic::error(format!("`{command}` cannot write a .{extension} file"))
        .help(format!("write an .svg file, or pipe `--format dot` into `dot -T{extension}`")))
}

/// Refuses `--in-place` for a pipe, a device or an open descriptor, where the result would be added
/// to the input. A missing file is left for the reader to report.
pub fn check_replaceable(path: &Path) -> Result<(), Diagnostic> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let is_descriptor = follow_links(path).is_ok_and(|target| names_descriptor(&target));
    if is_standard_stream(path) || metadata.is_dir() || metadata.is_file() && !is_descriptor {
        return Ok(());
    }
    let message = format!("cannot rewrite {} in place: it is not a regular file", path.display());
    Err(Diagnostic::error(message).help("leave `-i` out to get the result on standard output"))
}

/// The printed module, for the few uses that cannot stream it.
pub fn text_of(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    llwright::print(module, &mut text).expect("a vector takes any bytes");
    text
}

fn explain(outcome: io::Result<()>, target: &str) -> Result<(), Diagnostic> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write {target}: {error}")))
        }
        _ => Ok(()),
    }
}

fn stream(
    sink: impl Write + IsTerminal,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if sink.is_terminal() {
        return show(sink, produce);
    }
    buffered(sink, produce)
}

fn buffered(
    sink: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(sink);
    produce(&mut buffered)?;
    buffered.flush()
}

/// Writes each line in its style, with everything escaped that could steer a terminal. A comment
/// may hold any byte.
fn show(
    terminal: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    buffered(terminal, |out| by_lines(produce, |line| writeln!(out, "{}", printable(line))))
}

/// As `write`, but only to a file, and with the system's own error.
pub fn write_file(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write_file_over(path, Old::Input, produce)
}

fn write_file_over(
    path: &Path,
    replaced: Old,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Opening the old file changes nothing in it, and fails if it is not ours to write.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let metadata = old.as_ref().map(File::metadata).transpose()?;
    let target = follow_links(path)?;
    // Nothing would ever read what is written into our own input pipe.
    if names_descriptor(&target) && target.ends_with("0") && !io::stdin().is_terminal() {
        return Err(io::Error::other("that is standard input"));
    }
    if let Some(old) = old
        && (names_descriptor(&target) || !metadata.as_ref().is_some_and(Metadata::is_file))
    {
        return stream(old, produce);
    }
    let draft = Draft::new(&target)?;
    if let Some(metadata) = metadata {
        inherit(draft.file(), &metadata)?;
    }
    draft.fill(produce)?;
    draft.finish(replaced)
}

/// Where `path` leads, even if nothing is there yet. The links must be known not to loop.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    while path.is_symlink() && !names_descriptor(&path) {
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
    Ok(path)
}

/// Whether `path` stands for a file that is open already, which its holder expects to grow.
fn names_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. For others the new file is their own, as an editor's is.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()));
    }
    draft.set_permissions(old.permissions())
}
