//! Block labels, and the comments that LLVM puts on them: kept while true, rewritten once false.

use bstr::ByteSlice;

use super::marks::Marked;
use super::state::Printer;
use crate::analysis::Cfg;
use crate::ir::{BlockId, Comments, LocalName, Location};
use crate::syntax::annotations::{self, LABEL, NO_PREDECESSORS, PREDECESSORS};

const COMMENT_COLUMN: usize = 50;

/// The comments of a block, around the line that holds its label or a comment in the label's place.
struct LabelLine<'a> {
    before: &'a [u8],
    /// `; <label>:7:`, or nothing.
    label_comment: &'a [u8],
    comment: &'a [u8],
    after: &'a [u8],
}

impl<'a> LabelLine<'a> {
    /// The line of a block whose label was written.
    fn written(before: &'a [u8], comment: &'a [u8]) -> Self {
        let label_comment = if comment.is_empty() { "" } else { LABEL };
        Self { before, label_comment: label_comment.as_bytes(), comment, after: &[] }
    }

    /// Finds the line among the comments of a block without a label.
    fn find(lines: &'a [u8]) -> Option<Self> {
        let mut start = 0;
        for line in lines.lines_with_terminator() {
            let before = &lines[..start];
            start += line.len();
            let after = &lines[start..];
            let line = line.trim_ascii();
            if let Some((label_comment, comment)) = annotations::label(line) {
                let comment = comment.trim_ascii_start();
                return Some(Self { before, label_comment, comment, after });
            }
            if line.starts_with(NO_PREDECESSORS.as_bytes()) {
                return Some(Self { before, label_comment: &[], comment: line, after });
            }
        }
        None
    }
}

impl Printer<'_> {
    /// `predecessors` are given if the comments of the function may be stale or blank.
    pub(super) fn block_label(&mut self, block: BlockId, predecessors: Option<&Cfg>) {
        let data = &self.body[block];
        let is_new = data.location == Location::NONE && data.comments == Comments::NONE;
        let line = match data.comments.split(self.module) {
            // A new block gets the comment of an unreachable one, which is then brought up to date.
            _ if is_new && self.body.entry() != Some(block) => {
                LabelLine::written(b"\n", NO_PREDECESSORS.as_bytes())
            }
            (lines, [])
                if predecessors.is_some() || matches!(data.name, LocalName::Implicit(_)) =>
            {
                LabelLine::find(lines).unwrap_or(LabelLine::written(lines, &[]))
            }
            (lines, comment) => LabelLine::written(lines, comment),
        };
        self.out.extend_from_slice(line.before);
        let line_start = self.out.len();
        let spelling = self.names.of(self.body, block.into());
        let is_written = matches!(spelling.name, LocalName::Text(_) | LocalName::Number(_));
        match spelling.name {
            _ if is_written => {
                self.bare_local(spelling);
                self.mark(line_start, Marked::Local(block.into()));
                self.text(":");
            }
            LocalName::Implicit(number)
                if predecessors.is_some() && !line.label_comment.is_empty() =>
            {
                let colon = if line.label_comment.ends_with(b":") { ":" } else { "" };
                self.number_between(LABEL, number, colon);
            }
            _ if line.label_comment.is_empty() && line.comment.is_empty() => return,
            _ => self.out.extend_from_slice(line.label_comment),
        }
        let comment = line.comment;
        if comment.starts_with(PREDECESSORS.as_bytes())
            || comment.starts_with(NO_PREDECESSORS.as_bytes())
        {
            self.out.resize((line_start + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
            match predecessors {
                Some(graph) => self.predecessors_comment(comment, graph.predecessors(block)),
                None => self.out.extend_from_slice(comment),
            }
        } else if !comment.is_empty() {
            // The words that followed `; <label>:7:` have no `;` of their own.
            let needs_semicolon = is_written && !matches!(comment, [b';', ..] | [b'/', b'*', ..]);
            self.text(if needs_semicolon { " ; " } else { " " });
            self.out.extend_from_slice(comment);
        }
        self.out.push(b'\n');
        self.out.extend_from_slice(line.after);
    }

    /// Writes `comment` if it lists these `predecessors` in any order. Otherwise it writes a true
    /// list, and then whatever `comment` says after its own.
    fn predecessors_comment(&mut self, comment: &[u8], predecessors: &[BlockId]) {
        let start = self.out.len();
        self.text(if predecessors.is_empty() { NO_PREDECESSORS } else { PREDECESSORS });
        // LLVM lists the last one first.
        self.list(predecessors.iter().rev(), |printer, &block| printer.local(block.into()));
        if self.out[start..] == *comment || comment == NO_PREDECESSORS.as_bytes() {
            return;
        }
        let Some((mut listed, remark)) = annotations::predecessors(comment) else {
            self.out.truncate(start);
            return self.out.extend_from_slice(comment);
        };
        self.out.extend_from_slice(remark);
        let (mut actual, _) = annotations::predecessors(&self.out[start..]).unwrap_or_default();
        listed.sort_unstable();
        actual.sort_unstable();
        if listed == actual {
            self.out.truncate(start);
            self.out.extend_from_slice(comment);
        }
    }
}
