//! Block labels, and the comments that LLVM puts on them: kept while true, rewritten once false.

use bstr::ByteSlice;

use super::Printer;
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

impl Printer<'_> {
    /// `predecessors` are given if the function was edited, so that its comments may be stale.
    pub(super) fn block_label(&mut self, block: BlockId, predecessors: Option<&Predecessors>) {
        let data = &self.body[block];
        let is_entry = self.body.entry() == Some(block);
        let is_new = data.location == Location::NONE && data.comments == Comments::NONE;
        let (mut leading, mut trailing) = if is_new && !is_entry {
            (&b"\n"[..], PREDECESSORS.as_bytes())
        } else {
            data.comments.split(self.module)
        };

        let mut label_comment = LABEL_COMMENT.as_bytes();
        let mut after_label = &b""[..];
        let mut has_line = !trailing.is_empty();
        if predecessors.is_some()
            && trailing.is_empty()
            && let Some((before, line, after)) = find_label_comment(leading)
        {
            let (label, rest) = line
                .split_at(line[1..].find_byte(b';').map_or(line.len(), |semicolon| semicolon + 1));
            (leading, label_comment, trailing, after_label, has_line) =
                (before, label.trim_ascii_end(), rest, after, true);
        }

        self.out.extend_from_slice(leading);
        let line_start = self.out.len();
        let spelling = self.names.of(self.body, block.into());
        match spelling.name {
            LocalName::Implicit(_) | LocalName::None if !has_line => return,
            LocalName::Implicit(number) => {
                // LLVM 3.7 and 3.8 put no colon after the number.
                self.number_between(
                    LABEL_COMMENT,
                    number,
                    if label_comment.ends_with(b":") { ":" } else { "" },
                );
            }
            _ => {
                self.bare_local(spelling);
                self.text(":");
            }
        }
        self.label_comment(line_start, trailing, predecessors.map(|edges| edges.of(block)));
        self.out.push(b'\n');
        self.out.extend_from_slice(after_label);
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

/// Splits `lines` around the line `; <label>:7: ...`, which loses its newline.
fn find_label_comment(lines: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let start =
        lines.find(LABEL_COMMENT).filter(|&start| start == 0 || lines[start - 1] == b'\n')?;
    let (line, after) = lines[start..].split_once_str("\n")?;
    Some((&lines[..start], line, after))
}

fn listed_blocks(comment: &[u8]) -> Vec<&[u8]> {
    let mut blocks: Vec<_> =
        comment.strip_prefix(PREDECESSORS.as_bytes()).unwrap_or(comment).split_str(", ").collect();
    blocks.sort_unstable();
    blocks
}
