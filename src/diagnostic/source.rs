//! The text that a module was read from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};
use std::{fmt, io};

use encoding_rs::{Encoding, UTF_8};

use super::Diagnostic;

/// A named text of IR. It is bytes, not UTF-8, as names and strings are to LLVM.
///
/// A module keeps its source, so that a later error can quote the line at fault.
pub struct Source {
    name: String,
    storage: Option<Box<dyn Storage>>,
    text: OnceLock<Vec<u8>>,
    line_ends: OnceLock<Vec<usize>>,
    listing: Option<Listing>,
}

/// What stands in for the text of a module from bitcode. Its locations are the indices of its
/// statements, and it is printed only when a diagnostic quotes it.
pub(crate) struct Listing {
    producer: String,
    statements: usize,
    printed: LazyLock<Printed, Box<dyn FnOnce() -> Printed + Send>>,
}

/// The offset of each statement, and the text.
type Printed = (Vec<usize>, Vec<u8>);

impl Listing {
    pub fn new(
        producer: &str,
        statements: usize,
        print: impl FnOnce() -> Option<Printed> + Send + 'static,
    ) -> Self {
        let print = Box::new(|| print().unwrap_or_default());
        Self { producer: producer.to_owned(), statements, printed: LazyLock::new(print) }
    }
}

/// Bytes that can be fetched by position, such as those of an open file.
pub trait Storage: Send + Sync {
    /// The number of bytes. It must not change.
    fn len(&self) -> usize;

    /// Whether there are no bytes.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Fills the whole of `buffer` with the bytes from `offset` on.
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source {
    /// The most bytes that can be parsed, since locations are 32-bit offsets.
    pub const SIZE_LIMIT: u64 = u32::MAX as u64 - 1;

    /// Refuses a text of `size` bytes, before anyone reads it, if it is past the limit.
    ///
    /// # Errors
    /// What [`parse`](crate::parse) would say of a source with this `name`.
    pub fn check_size(name: &str, size: u64) -> Result<(), Diagnostic> {
        if size > Self::SIZE_LIMIT {
            return Err(Diagnostic::error(format!("{name} is larger than the limit of 4 GiB")));
        }
        Ok(())
    }

    /// A source held in memory. A byte-order mark is dropped, and UTF-16 after one is decoded.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Source {
        let mut bytes = bytes.into();
        match Encoding::for_bom(&bytes) {
            // Decoding would replace the bytes that are not UTF-8, which LLVM keeps.
            Some((encoding, mark)) if encoding == UTF_8 => drop(bytes.drain(..mark)),
            Some((encoding, _)) => bytes = encoding.decode(&bytes).0.into_owned().into_bytes(),
            None => {}
        }
        Source { text: bytes.into(), ..Source::unread(name.into()) }
    }

    /// A source that the parser fetches piece by piece, so that it is never in memory as a whole
    /// unless a diagnostic quotes it. Nothing is decoded: it must have no byte-order mark.
    pub fn on_demand(name: impl Into<String>, storage: impl Storage + 'static) -> Source {
        Source { storage: Some(Box::new(storage)), ..Source::unread(name.into()) }
    }

    pub(crate) fn of_bitcode(name: String, listing: Listing) -> Source {
        Source { listing: Some(listing), ..Source::unread(name) }
    }

    fn unread(name: String) -> Source {
        Source {
            name,
            storage: None,
            text: OnceLock::new(),
            line_ends: OnceLock::new(),
            listing: None,
        }
    }

    /// What wrote it, if this is the source of a module that was read from bitcode. Its
    /// [text](Source::text) is then that module as it would be printed.
    pub fn producer(&self) -> Option<&str> {
        self.listing.as_ref().map(|listing| listing.producer.as_str())
    }

    /// How many locations it takes up in a module.
    pub(crate) fn location_count(&self) -> usize {
        self.listing.as_ref().map_or_else(|| self.len(), |listing| listing.statements)
    }

    /// The offset of the statement that has this location.
    pub(super) fn statement_offset(&self, location: usize) -> usize {
        match &self.listing {
            Some(listing) => listing.printed.0.get(location).copied().unwrap_or(0),
            None => location,
        }
    }

    /// What diagnostics call this source, usually a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in bytes.
    pub fn len(&self) -> usize {
        match &self.storage {
            Some(storage) => storage.len(),
            None => self.text().len(),
        }
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The whole text. The first call loads an [on-demand](Source::on_demand) source, whose text
    /// is empty if its storage can no longer be read.
    pub fn text(&self) -> &[u8] {
        if let Some(listing) = &self.listing {
            return &listing.printed.1;
        }
        self.text.get_or_init(|| self.read(0..self.len()).unwrap_or_default().into_owned())
    }

    /// The part of `range` that lies within the text.
    pub(crate) fn read(&self, range: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        let range = clamp(range, self.len());
        let Some(storage) = &self.storage else {
            return Ok(Cow::Borrowed(&self.text()[range]));
        };
        let mut buffer = vec![0; range.len()];
        storage.read_at(range.start, &mut buffer)?;
        Ok(Cow::Owned(buffer))
    }

    /// The number, from 1, of the line that holds `offset`, and its bytes up to the line's end.
    pub(super) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let text = self.text();
        let ends = self.line_ends.get_or_init(|| line_ends(text).collect());
        let index = ends.partition_point(|&end| end < offset);
        let start = index.checked_sub(1).map_or(0, |above| ends[above] + 1);
        let end = ends.get(index).copied().unwrap_or(text.len());
        (index + 1, start..end)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?}, {} bytes)", self.name, self.len())
    }
}

/// The offsets of the line feeds in `text`, or of its carriage returns if it has none.
pub(crate) fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let line_end = if memchr::memchr(b'\n', text).is_some() { b'\n' } else { b'\r' };
    memchr::memchr_iter(line_end, text)
}

pub(super) fn clamp(range: Range<usize>, len: usize) -> Range<usize> {
    let start = range.start.min(len);
    start..range.end.clamp(start, len)
}
