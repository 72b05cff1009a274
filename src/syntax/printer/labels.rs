//! Block labels, and the comments that LLVM puts on them: kept while true, rewritten once false.

use bstr::ByteSlice;

use super::{Marked, Printer};
use crate::ir::{BlockId, Body, Comments, LocalName, Location};

const PREDECESSORS: &str = "; preds = ";
const NO_PREDECESSORS: &str = "; No predecessors!";

/// What stood in for a numbered label before LLVM 9.
const LABEL_COMMENT: &str = "; <label>:";

const COMMENT_COLUMN: usize = 50;

/// Every edge, as its target and its source. Those into one block are last first, as LLVM lists them.
pub(super) struct Predecessors(Vec<(BlockId, BlockId)>);

impl Predecessors {
    pub fn new(body: &Body) -> Self {
        let mut edges: Vec<_> = body
            .blocks()
            .flat_map(|from| body.successors(from).map(move |to| (to, from)))
            .collect();
        edges.reverse();
        edges.sort_by_key(|&(to, _)| to);
        Self(edges)
    }

    fn of(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let first = self.0.partition_point(|&(to, _)| to < block);
        self.0[first..].iter().take_while(move |&&(to, _)| to == block).map(|&(_, from)| from)
    }
}

/// The comments of a block, around the line that holds its label or a comment in the label's place.
struct LabelLine<'a> {
    before: &'a [u8],
    /// `; <label>:7:`, or nothing.
    stand_in: &'a [u8],
    comment: &'a [u8],
    after: &'a [u8],
}

impl<'a> LabelLine<'a> {
    fn written(before: &'a [u8], comment: &'a [u8]) -> Self {
        let stand_in = if comment.is_empty() { "" } else { LABEL_COMMENT };
        Self { before, stand_in: stand_in.as_bytes(), comment, after: &[] }
    }

    /// Finds the line among the comments of a block without a label.
    fn find(lines: &'a [u8]) -> Option<Self> {
        let mut start = 0;
        lines.lines_with_terminator().find_map(|line| {
            let (before, after) = (&lines[..start], &lines[start + line.len()..]);
            start += line.len();
            let line = line.trim_ascii();
            let stand_in_length = match line.strip_prefix(LABEL_COMMENT.as_bytes()) {
                Some(rest) => {
                    rest.find_byte(b';').map_or(line.len(), |next| LABEL_COMMENT.len() + next)
                }
                None if line == NO_PREDECESSORS.as_bytes() => 0,
                None => return None,
            };
            let (stand_in, comment) = line.split_at(stand_in_length);
            Some(Self { before, stand_in: stand_in.trim_ascii_end(), comment, after })
        })
    }
}

impl Printer<'_> {
    /// `predecessors` are given if the function was edited, so that its comments may be stale.
    pub(super) fn block_label(&mut self, block: BlockId, predecessors: Option<&Predecessors>) {
        let data = &self.body[block];
        let is_new = data.location == Location::NONE && data.comments == Comments::NONE;
        let line = match data.comments.split(self.module) {
            _ if is_new && self.body.entry() != Some(block) => {
                LabelLine::written(b"\n", PREDECESSORS.as_bytes())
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
        match spelling.name {
            LocalName::Text(_) | LocalName::Number(_) => {
                self.bare_local(spelling);
                self.mark(line_start, Marked::Local(block.into()));
                self.text(":");
            }
            LocalName::Implicit(number) if predecessors.is_some() && !line.stand_in.is_empty() => {
                // LLVM 3.7 and 3.8 put no colon after the number.
                self.number_between(
                    LABEL_COMMENT,
                    number,
                    if line.stand_in.ends_with(b":") { ":" } else { "" },
                );
            }
            _ if line.stand_in.is_empty() && line.comment.is_empty() => return,
            _ => self.out.extend_from_slice(line.stand_in),
        }
        self.label_comment(line_start, line.comment, predecessors.map(|edges| edges.of(block)));
        self.out.push(b'\n');
        self.out.extend_from_slice(line.after);
    }

    fn label_comment(
        &mut self,
        line_start: usize,
        comment: &[u8],
        predecessors: Option<impl Iterator<Item = BlockId>>,
    ) {
        if !comment.starts_with(PREDECESSORS.as_bytes()) && comment != NO_PREDECESSORS.as_bytes() {
            self.out.extend(comment.first().map(|_| b' '));
            return self.out.extend_from_slice(comment);
        }
        self.out.resize((line_start + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
        let start = self.out.len();
        if let Some(mut predecessors) = predecessors.map(Iterator::peekable) {
            self.text(if predecessors.peek().is_some() { PREDECESSORS } else { NO_PREDECESSORS });
            self.list(predecessors, |printer, block| printer.local(block.into()));
            if listed_blocks(&self.out[start..]) != listed_blocks(comment) {
                return;
            }
            self.out.truncate(start);
        }
        self.out.extend_from_slice(comment);
    }
}

fn listed_blocks(comment: &[u8]) -> Vec<&[u8]> {
    let mut blocks: Vec<_> =
        comment.strip_prefix(PREDECESSORS.as_bytes()).unwrap_or(comment).split_str(", ").collect();
    blocks.sort_unstable();
    blocks
}
