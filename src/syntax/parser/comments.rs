//! Gives each comment and blank line to the statement that it precedes or trails.

use std::ops::Range;

use bstr::ByteSlice;

use super::chunk::Piece;
use super::state::Parser;
use crate::diagnostic::line_ends;
use crate::ir::{Comments, Symbol};
use crate::syntax::annotations::FUNCTION_ATTRIBUTES;

impl Parser<'_> {
    /// The comments and blank lines before the statement that starts at the next token.
    #[inline]
    pub fn leading_comments(&mut self) -> Comments {
        let gap = &self.text[self.gap_start..self.next.start as usize];
        // Most lines have only an indent before them and nothing after. Without this fast path and
        // the one in `finish_comments`, parsing costs 11% more.
        if (gap == b"  " || gap.is_empty() || gap == b"    ") && self.comments.is_empty() {
            return Comments::NONE;
        }
        self.gather_leading_lines()
    }

    /// The same for a top-level item. What a blank line parts from the item becomes a piece of its
    /// own, and so does the head of the file: they stay when the item is removed.
    pub fn item_comments(&mut self) -> Comments {
        let starts_file = self.base + self.gap_start == 0;
        if self.leading_comments() == Comments::NONE {
            return Comments::NONE;
        }
        let lines = &self.stacks.bytes;
        let after_blank =
            lines.rfind(b"\n\n").map_or(usize::from(lines[0] == b'\n'), |blank| blank + 2);
        let own_start = if starts_file {
            let last_line = lines[..lines.len() - 1].rfind_byte(b'\n').map_or(0, |end| end + 1);
            if lines[last_line..].starts_with(FUNCTION_ATTRIBUTES.as_bytes()) {
                last_line
            } else {
                lines.len()
            }
        } else {
            after_blank
        };
        let (gap, own) = lines.split_at(own_start);
        if !gap.is_empty() {
            self.chunk.pieces.push(Piece::Gap(Comments(self.chunk.module.symbol(gap))));
        }
        Comments(self.chunk.module.symbol(own))
    }

    /// Ends a statement: adds to its `leading` comments those within it, and the one that trails it.
    #[inline]
    pub fn finish_comments(&mut self, leading: Comments) -> Comments {
        if self.comments.is_empty() && self.text.get(self.previous_end) == Some(&b'\n') {
            self.gap_start = self.previous_end + 1;
            return leading;
        }
        self.gather_trailing_comments(leading)
    }

    #[inline(never)]
    fn gather_trailing_comments(&mut self, leading: Comments) -> Comments {
        self.stacks.bytes.clear();
        self.stacks.bytes.extend_from_slice(&self.chunk.module[leading.0]);
        let within = self.comments.partition_point(|comment| comment.start < self.previous_end);
        let mut taken = within;
        let mut end = self.previous_end;
        for comment in &self.comments[..within] {
            push_line(&mut self.stacks.bytes, self.text, comment.clone());
        }
        for comment in &self.comments[within..] {
            if memchr::memchr2(b'\n', b'\r', &self.text[end..comment.end]).is_some() {
                break;
            }
            if taken > within {
                self.stacks.bytes.push(b' ');
            }
            self.stacks.bytes.extend_from_slice(self.text[comment.clone()].trim_ascii_end());
            taken += 1;
            end = comment.end;
        }
        self.comments.drain(..taken);
        self.skip_line_end(end);
        Comments(self.chunk.module.symbol(&self.stacks.bytes))
    }

    /// The comments of a statement that has one blank line before it, and this `trailing` comment.
    #[inline]
    pub fn blank_line_and(&mut self, trailing: &[u8]) -> Comments {
        self.stacks.bytes.clear();
        self.stacks.bytes.push(b'\n');
        self.stacks.bytes.extend_from_slice(trailing.trim_ascii_end());
        Comments(self.chunk.module.symbol(&self.stacks.bytes))
    }

    /// Gives the argument `index`, which starts at the next token, the `/* ... */` comment before it.
    #[inline(never)]
    pub fn push_argument_comment(&mut self, index: usize) {
        let Some(comment) = self.comments.pop_if(|comment| {
            let text = &self.text[comment.clone()];
            comment.start >= self.previous_end
                && text.starts_with(b"/*")
                && line_ends(text).next().is_none()
        }) else {
            return;
        };
        self.stacks.argument_comments.resize(index, 0..0);
        self.stacks.argument_comments.push(comment);
    }

    /// The comments of a call's `count` arguments, in the form that the call keeps.
    #[inline]
    pub fn pop_argument_comments(&mut self, count: usize) -> Symbol {
        if self.stacks.argument_comments.is_empty() {
            return Symbol::EMPTY;
        }
        self.stacks.argument_comments.resize(count, 0..0);
        let mut lines = Vec::new();
        for comment in self.stacks.argument_comments.drain(..) {
            lines.extend_from_slice(&self.text[comment]);
            lines.push(b'\n');
        }
        self.chunk.module.symbol(lines)
    }

    /// Starts the next gap after the line that holds `offset`, unless more stands on that line.
    #[inline]
    fn skip_line_end(&mut self, offset: usize) {
        if self.text.get(offset) == Some(&b'\n') {
            self.gap_start = offset + 1;
            return;
        }
        let limit = self.comments.first().map_or(self.next.start as usize, |comment| comment.start);
        let newline = line_ends(&self.text[offset..limit]).next();
        self.gap_start = newline.map_or(offset, |newline| offset + newline + 1);
    }

    /// Interns the lines of the gap, and leaves them on the stack of bytes.
    #[inline(never)]
    fn gather_leading_lines(&mut self) -> Comments {
        let lines = &mut self.stacks.bytes;
        lines.clear();
        let push_blank_lines = |lines: &mut Vec<u8>, from: usize, to: usize| {
            // The first line end after a comment is that comment's own, not a blank line.
            let ends_comment = usize::from(from > self.gap_start);
            lines.extend(line_ends(&self.text[from..to]).skip(ends_comment).map(|_| b'\n'));
        };
        let mut end = self.gap_start;
        for comment in self.comments.drain(..) {
            push_blank_lines(lines, end, comment.start);
            end = comment.end;
            push_line(lines, self.text, comment);
        }
        push_blank_lines(lines, end, self.next.start as usize);
        Comments(self.chunk.module.symbol(&self.stacks.bytes))
    }
}

/// Appends a comment as lines of its own, indented by two blanks if it was indented at all.
fn push_line(lines: &mut Vec<u8>, text: &[u8], comment: Range<usize>) {
    if text[..comment.start].last().is_some_and(|before| !b"\n\r".contains(before)) {
        lines.extend_from_slice(b"  ");
    }
    let comment = &text[comment];
    let mut start = 0;
    for end in line_ends(comment).chain([comment.len()]) {
        lines.extend_from_slice(comment[start..end].trim_ascii_end());
        lines.push(b'\n');
        start = end + 1;
    }
}
