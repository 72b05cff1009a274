//! A new file that takes the place of an old one in a single step.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// A file that is being written, and that leaves nothing behind unless it is finished.
pub struct Draft<'a> {
    target: &'a Path,
    storage: Storage,
}

/// What a draft replaces.
///
/// When a file is renamed over another, ext4 starts writing it to the disk, so that a power cut
/// cannot lose both. That is a seventh of the time for a large module, and is only worth it if the
/// old file cannot be made again. Exchanging the two names is as atomic, and does not wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Old {
    /// What may be the only copy of a module.
    Input,
    /// The result of an earlier run.
    Output,
}

enum Storage {
    /// The kernel frees it however the process ends, be it by Ctrl-C or for lack of memory.
    Unnamed(File),
    /// It is deleted when dropped.
    Named(NamedTempFile),
}

impl<'a> Draft<'a> {
    /// An empty file in the folder of `target`.
    pub fn new(target: &'a Path) -> io::Result<Self> {
        let storage = match system::create_unnamed(folder_of(target)) {
            Some(file) => Storage::Unnamed(file),
            None => Storage::Named(beside(target, |path| File::create_new(path))?),
        };
        Ok(Draft { target, storage })
    }

    pub fn file(&self) -> &File {
        match &self.storage {
            Storage::Unnamed(file) => file,
            Storage::Named(named) => named.as_file(),
        }
    }

    /// Writes what `produce` does.
    pub fn fill(&self, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut out = AlignedWriter(BufWriter::with_capacity(AlignedWriter::SIZE, self.file()));
        produce(&mut out)?;
        out.flush()
    }

    /// Puts the draft in the place of its target.
    pub fn finish(self, old: Old) -> io::Result<()> {
        let path = match self.storage {
            // A link cannot replace a file, so the draft has a name of its own for a moment.
            Storage::Unnamed(file) => {
                beside(self.target, |path| system::link(&file, path))?.into_temp_path()
            }
            Storage::Named(named) => named.into_temp_path(),
        };
        // After an exchange, `path` names the old file, and deletes it when it is dropped.
        if old == Old::Output && system::exchange(&path, self.target).is_ok() {
            return Ok(());
        }
        Ok(path.persist(self.target)?)
    }
}

/// Writes a file in pieces of one size. Linux keeps each in one run of pages, which takes it about
/// half the time of writes that begin and end anywhere.
struct AlignedWriter<'a>(BufWriter<&'a File>);

impl AlignedWriter<'_> {
    /// Longer runs are scarce. In a virtual machine they are mostly memory that the host has taken
    /// back, and fetching that again has cost up to a sixth of the whole command.
    const SIZE: usize = 1 << 16;
}

impl Write for AlignedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = Self::SIZE - self.0.buffer().len() % Self::SIZE;
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Has `create` make a file under a free name in the folder of `target`.
fn beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    Builder::new().prefix(".llwright").make_in(folder_of(target), create)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, RenameFlags, linkat, open, renameat_with};

    /// `None` if the file system has no unnamed files, or `/proc` is not there to name one later.
    pub fn create_unnamed(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        descriptor_path(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    pub fn exchange(first: &Path, second: &Path) -> io::Result<()> {
        Ok(renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE)?)
    }

    fn descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

/// Only Linux can give a name to a file that has none, or exchange two names.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create_unnamed(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn exchange(_first: &Path, _second: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
