//! Writing a result whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use llwright::diagnostic::Diagnostic;
use llwright::ir::Module;

use super::input::is_standard_stream;

/// The option `-o`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(id = "output", short, long, value_name = "FILE")]
    path: Option<PathBuf>,
}

/// The option `-S` of LLVM's tools.
#[derive(clap::Args)]
#[group(skip)]
pub struct AsText {
    /// Ignored: the output is always text
    #[arg(short = 'S')]
    text: bool,
}

impl Output {
    /// The path given, or `-`.
    pub fn path(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("-"))
    }
}

/// Writes what `produce` does to a file, or to standard output for `-`.
///
/// A regular file is replaced in one step, when all has been written. Anything else, such as a
/// pipe or a device, is written to as it is. A reader that leaves early is no error.
pub fn write(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let (name, outcome) = if is_standard_stream(path) {
        ("to standard output".into(), stream(io::stdout().lock(), produce))
    } else {
        (path.to_string_lossy(), write_file(path, produce))
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write {name}: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write(Path::new("-"), |out| out.write_all(text.as_ref()))
}

/// Writes a unified diff for a terminal.
pub fn write_colored_diff(out: &mut dyn Write, diff: &str) -> io::Result<()> {
    diff.lines().try_for_each(|line| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            Some(b' ') => Style::new(),
            _ => Style::new().bold(),
        };
        writeln!(out, "{style}{line}{style:#}")
    })
}

/// The printed module, for the few uses that cannot stream it.
pub fn text_of(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    llwright::print(module, &mut text).expect("a vector takes any bytes");
    text
}

fn stream(
    sink: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(sink);
    produce(&mut buffered)?;
    buffered.flush()
}

fn write_file(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Opening the old file changes nothing in it, and fails if it is not ours to write.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let metadata = old.as_ref().map(File::metadata).transpose()?;
    let target = follow_links(path)?;
    if let Some(old) = old
        && (names_descriptor(&target) || !metadata.as_ref().is_some_and(Metadata::is_file))
    {
        return stream(old, produce);
    }
    let folder = target.parent().unwrap_or(Path::new(""));
    let draft = tempfile::Builder::new()
        .prefix(".llwright")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = metadata {
        inherit(draft.as_file(), &metadata)?;
    }
    stream(draft.as_file(), produce)?;
    draft.persist(target)?;
    Ok(())
}

/// Where `path` leads, even if nothing is there yet. It has been opened, so the links do not loop.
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
