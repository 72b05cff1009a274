//! Places in a source. Making one reads no text: that waits until it is shown.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bstr::{BStr, ByteSlice};
use memchr::{memchr2_iter, memmem};

use super::source::{Source, clamp};
use crate::grammar::is_name_byte;

/// A stretch of a [`Source`], or nowhere.
#[derive(Clone, Debug, Default)]
pub struct Span {
    source: Option<Arc<Source>>,
    start: usize,
    /// `None` stands for the end of the statement.
    end: Option<usize>,
    /// The words to narrow to, in turn, each with the number of its occurrences to pass over.
    words: Vec<(Box<[u8]>, usize)>,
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

impl Location<'_> {
    /// The name of the function whose code this is in, if the source is that of bitcode.
    pub(super) fn function_in_bitcode(&self) -> Option<&BStr> {
        let text = self.source.text();
        let line = self.range.start + 1 - self.column;
        if self.source.producer().is_none() || text.get(line) != Some(&b' ') {
            return None;
        }
        let header = text[..line].lines().rfind(|line| line.starts_with(b"define "))?;
        let name = &header[header.find_byte(b'@')?..];
        let length = match name {
            [_, b'"', quoted @ ..] => quoted.find_byte(b'"')? + 3,
            _ => name.find_byte(b'(')?,
        };
        Some(name[..length].into())
    }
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

    /// The first occurrence of `word` as a whole token in this span, or else this span. In a
    /// [statement](Span::statement) that goes on below, it is looked for on those lines too.
    #[must_use]
    pub fn narrow(&self, word: impl AsRef<[u8]>) -> Span {
        self.narrow_to_nth(word, 0)
    }

    /// As [`Span::narrow`], for the occurrence with this index.
    pub(crate) fn narrow_to_nth(&self, word: impl AsRef<[u8]>, index: usize) -> Span {
        let mut narrowed = self.clone();
        narrowed.words.push((word.as_ref().into(), index));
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
        let start =
            if self.end.is_some() { self.start } else { source.statement_offset(self.start) };
        let start = start.min(text.len());
        let mut range = match self.end {
            Some(end) => clamp(start..end, text.len()),
            None => code_from(source, start),
        };
        let mut is_statement = self.end.is_none();
        for (word, index) in &self.words {
            let occurrences = |part: Range<usize>| {
                find_tokens(&text[part.clone()], word).map(move |at| part.start + at)
            };
            let found = if is_statement {
                statement_lines(source, start).flat_map(occurrences).nth(*index)
            } else {
                occurrences(range.clone()).nth(*index)
            };
            if let Some(at) = found {
                range = at..at + word.len();
                is_statement = false;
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

/// The code on each line of the statement at `start`. It goes on while a bracket is open, and on
/// the lines that hold the targets of a call or the clauses of a `landingpad`.
fn statement_lines(source: &Source, start: usize) -> impl Iterator<Item = Range<usize>> {
    let text = source.text();
    let mut open_brackets = 0;
    std::iter::successors(Some(code_from(source, start)), move |code| {
        let outside_strings = text[code.clone()].split(|&byte| byte == b'"').step_by(2);
        for byte in outside_strings.flatten() {
            match byte {
                b'(' | b'[' => open_brackets += 1,
                b')' | b']' => open_brackets -= 1,
                _ => {}
            }
        }
        let (_, line) = source.line_at(code.start);
        if line.end >= text.len() {
            return None;
        }
        let next = code_from(source, line.end + 1);
        let first_word = text[next.clone()].fields().next().unwrap_or_default();
        let goes_on = matches!(first_word, b"to" | b"unwind" | b"cleanup" | b"catch" | b"filter");
        (open_brackets > 0 || goes_on).then_some(next)
    })
}

/// From `start` to the end of its line, without a comment and trailing blanks.
fn code_from(source: &Source, start: usize) -> Range<usize> {
    let (_, line) = source.line_at(start);
    start..start + without_comment(&source.text()[start..line.end]).len()
}

fn without_comment(line: &[u8]) -> &[u8] {
    let mut in_string = false;
    let comment = memchr2_iter(b'"', b';', line).find(|&at| {
        in_string ^= line[at] == b'"';
        line[at] == b';' && !in_string
    });
    line[..comment.unwrap_or(line.len())].trim_end()
}

/// The offsets at which `word` stands in `text` without being part of a longer name. What looks
/// like the name of a value within a string does not count.
fn find_tokens<'a>(text: &'a [u8], word: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let in_name = |&byte: &u8| is_name_byte(byte);
    let leads_name = move |byte: &u8| in_name(byte) || b"%@!#^".contains(byte);
    memmem::find_iter(text, word).filter(move |&at| {
        let joins_left =
            word.first().is_some_and(in_name) && text[..at].last().is_some_and(leads_name);
        let joins_right =
            word.last().is_some_and(in_name) && text.get(at + word.len()).is_some_and(in_name);
        let is_quoted_name = matches!(word, [b'%' | b'@', ..])
            && memchr::memchr_iter(b'"', &text[..at]).count() % 2 == 1;
        !word.is_empty() && !joins_left && !joins_right && !is_quoted_name
    })
}
