//! From a path to a [`Source`].

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use llwright::diagnostic::{Diagnostic, Source, Storage};

/// A larger regular file is read piece by piece, so that it is never in memory whole.
const HELD_SIZE: u64 = 1 << 20;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Source, Diagnostic> {
    let name = if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
    let unreadable = |error| Diagnostic::error(format!("cannot read {name}: {error}"));
    let source = if is_standard_stream(path) {
        read_stream(&name, io::stdin().lock(), 0)
    } else {
        open_file(&name, path)
    };
    source.map_err(|fault| match fault {
        ReadFault::Io(error) => unreadable(error),
        ReadFault::TooLarge(error) => error,
    })
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The length of the file, or 0 if that cannot be known.
pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// Why a file was not read.
pub enum ReadFault {
    /// The system refused.
    Io(io::Error),
    /// It is past the limit on an input's size.
    TooLarge(Diagnostic),
}

impl From<io::Error> for ReadFault {
    fn from(error: io::Error) -> ReadFault {
        ReadFault::Io(error)
    }
}

/// Reads a file whole, for a module that may outlive it.
pub fn read_file(path: &Path) -> Result<Source, ReadFault> {
    let name = path.display().to_string();
    let (file, size) = open_within_limit(&name, path)?;
    read_stream(&name, file, size as usize)
}

/// The file and its size, which is 0 for a pipe or a device.
fn open_within_limit(name: &str, path: &Path) -> Result<(File, u64), ReadFault> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let size = if metadata.is_file() { metadata.len() } else { 0 };
    Source::check_size(name, size).map_err(ReadFault::TooLarge)?;
    Ok((file, size))
}

fn open_file(name: &str, path: &Path) -> Result<Source, ReadFault> {
    let (file, size) = open_within_limit(name, path)?;
    if size <= HELD_SIZE {
        return read_stream(name, file, size as usize);
    }
    let mut start = Vec::new();
    (&file).take(4).read_to_end(&mut start)?;
    if encoding_rs::Encoding::for_bom(&start).is_some() {
        return read_stream(name, start.chain(file), size as usize);
    }
    Ok(Source::on_demand(name, LargeFile { file, size: size as usize }))
}

fn read_stream(name: &str, stream: impl Read, expected_size: usize) -> Result<Source, ReadFault> {
    let mut bytes = Vec::with_capacity(expected_size);
    stream.take(Source::SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    Source::check_size(name, bytes.len() as u64).map_err(ReadFault::TooLarge)?;
    Ok(Source::new(name, bytes))
}

struct LargeFile {
    file: File,
    size: usize,
}

impl Storage for LargeFile {
    fn len(&self) -> usize {
        self.size
    }

    #[cfg(unix)]
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, buffer, offset as u64)
    }

    #[cfg(windows)]
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
        let read = std::os::windows::fs::FileExt::seek_read(&self.file, buffer, offset as u64)?;
        if read == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}
