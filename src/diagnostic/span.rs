//! Places in a source. Making one reads no text: that waits until it is shown.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;
use memchr::{memchr2_iter, memmem};

use super::source::{Source, clamp};

/// A stretch of a [`Source`], or nowhere.
#[derive(Clone, Debug, Default)]
pub struct Span {
    source: Option<Arc<Source>>,
    start: usize,
    /// `None` stands for the end of the statement.
    end: Option<usize>,
    /// The words to narrow to, in turn.
    words: Vec<Box<[u8]>>,
}

/// Where a [`Span`] lies. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The source that it lies in.
    pub source: &'a Source,
    /// Its bytes in [`Source::text`].
    pub range: Range<usize>,
    /// The line of its start, from 1.
    pub line: usize,
    /// The column of its start, from 1. As in LLVM's messages, it counts bytes.
    pub column: usize,
}

impl Span {
    /// The place of what was built rather than read. Diagnostics leave it out.
    pub const NOWHERE: Span = Span { source: None, start: 0, end: None, words: Vec::new() };

    /// A range of bytes.
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Span {
        Span { end: Some(range.end), ..Span::statement(source, range.start) }
    }

    /// From `offset` to the end of its line, less any comment.
    pub fn statement(source: &Arc<Source>, offset: usize) -> Span {
        Span { source: Some(Arc::clone(source)), start: offset, ..Span::NOWHERE }
    }

    /// The first occurrence of `word` as a whole token in this span, or else this span.
    #[must_use]
    pub fn narrow(&self, word: impl AsRef<[u8]>) -> Span {
        let mut narrowed = self.clone();
        narrowed.words.push(word.as_ref().into());
        narrowed
    }

    /// Whether this is [`Span::NOWHERE`].
    pub fn is_nowhere(&self) -> bool {
        self.source.is_none()
    }

    /// Works out the bytes, line and column. This loads an on-demand source.
    pub fn locate(&self) -> Option<Location<'_>> {
        let source = self.source.as_deref()?;
        let text = source.text();
        let start = self.start.min(text.len());
        let end = self.end.unwrap_or_else(|| {
            let (_, line) = source.line_at(start);
            start + statement(&text[start..line.end]).len()
        });
        let mut range = clamp(start..end, text.len());
        for word in &self.words {
            if let Some(at) = find_token(&text[range.clone()], word) {
                range = range.start + at..range.start + at + word.len();
            }
        }
        let (line, bytes) = source.line_at(range.start);
        Some(Location { source, line, column: range.start - bytes.start + 1, range })
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name(), self.line, self.column)
    }
}

/// `line` without its comment and trailing blanks.
fn statement(line: &[u8]) -> &[u8] {
    let mut in_string = false;
    let comment = memchr2_iter(b'"', b';', line).find(|&at| {
        in_string ^= line[at] == b'"';
        line[at] == b';' && !in_string
    });
    line[..comment.unwrap_or(line.len())].trim_end()
}

fn find_token(text: &[u8], word: &[u8]) -> Option<usize> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-$._".contains(byte);
    let leads_name = |byte: &u8| in_name(byte) || b"%@!#^".contains(byte);
    let (first, last) = (word.first()?, word.last()?);
    memmem::find_iter(text, word).find(|&at| {
        let joins_left = in_name(first) && text[..at].last().is_some_and(leads_name);
        let joins_right = in_name(last) && text.get(at + word.len()).is_some_and(in_name);
        !joins_left && !joins_right
    })
}
