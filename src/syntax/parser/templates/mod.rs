//! Reads a line by filling in the holes of an earlier one with the same [pattern](Line).
//!
//! Nine lines in ten differ from an earlier one only in the locals and nodes that they name, or,
//! in debug info, in their numbers and strings. So what the parser makes of a line is kept as a
//! *template*, with a *part* for each operand. The grammar stays the parser's: a template exists
//! only for a line that it has read, and only if the holes are exactly the parts that may vary.
//!
//! A template takes its statement to end with the line. If the next line goes on with it, that line
//! is an error, since nothing that continues a statement can begin one. After any error, the text
//! is read again without templates.

mod nodes;
mod statements;

use std::ops::Range;

use super::state::Parser;
use crate::ir::{Comments, ListInterner, Location, NodeId};
use crate::syntax::lexer::{Lexeme, Line, Token};

/// The templates of one chunk, which hold its ids.
#[derive(Default)]
pub(super) struct Templates {
    line: Line,
    statements: statements::Statements,
    nodes: nodes::Nodes,
}

/// For each pattern, a head and its parts.
struct ByPattern<Head, Part> {
    patterns: ListInterner<u8>,
    heads: Vec<(Head, Range<u32>)>,
    parts: Vec<Part>,
}

impl<Head, Part> ByPattern<Head, Part> {
    /// After so many it starts afresh, so that a text without repeats takes little memory for them.
    const MOST: usize = 1 << 13;

    #[inline(always)]
    fn get(&self, pattern: &[u8]) -> Option<(&Head, &[Part])> {
        // The first id is that of the empty pattern.
        let (head, parts) = self.heads.get(self.patterns.find(pattern)?.index().checked_sub(1)?)?;
        Some((head, &self.parts[parts.start as usize..parts.end as usize]))
    }

    /// Adds the template whose parts `describe` pushes, unless it gives up.
    fn add(&mut self, pattern: &[u8], describe: impl FnOnce(&mut Vec<Part>) -> Option<Head>) {
        if self.heads.len() == Self::MOST {
            *self = Self::default();
        }
        let start = self.parts.len();
        let Some(head) = describe(&mut self.parts) else { return self.parts.truncate(start) };
        let id = self.patterns.intern(pattern);
        assert_eq!(
            id.index(),
            self.heads.len() + 1,
            "a line with a template is not read by tokens"
        );
        self.heads.push((head, start as u32..self.parts.len() as u32));
    }
}

impl<Head, Part> Default for ByPattern<Head, Part> {
    fn default() -> Self {
        Self { patterns: ListInterner::default(), heads: Vec::new(), parts: Vec::new() }
    }
}

impl Parser<'_> {
    /// Lets `read` move the start of the gap past whole lines, and then lexes from there.
    #[inline(always)]
    fn without_tokens<T>(
        &mut self,
        read: impl FnOnce(&mut Self, &mut Templates) -> T,
    ) -> Option<T> {
        let mut templates = self.templates.take()?;
        let start = self.gap_start;
        let result = read(self, &mut templates);
        self.templates = Some(templates);
        if self.gap_start != start {
            self.lex_from_gap();
        }
        Some(result)
    }

    /// Runs `add` if the statement or node that has just been read, from `start` on and with these
    /// `comments`, is all of the line that was split last, and that line's holes are sound.
    fn remember(
        &mut self,
        start: Location,
        comments: Comments,
        add: impl FnOnce(&mut Self, &mut Templates),
    ) {
        let start = start.0 as usize - self.base;
        if let Some(mut templates) = self.templates.take() {
            let line = &templates.line;
            let rest = line.end.and_then(|end| self.text.get(self.previous_end..end));
            let is_whole_line = comments == Comments::NONE
                && matches!(rest, Some(b"" | b"\r"))
                && self.text[line.start..start].trim_ascii().is_empty();
            if is_whole_line && self.are_uses(&line.holes, start as u32) {
                add(self, &mut templates);
            }
            self.templates = Some(templates);
        }
        self.stacks.uses.clear();
    }

    /// Whether the `holes` for locals and nodes after `start` are exactly the uses that were read
    /// there. A hole may be a type or lie in a comment, and a use may be spelled so that it is none.
    fn are_uses(&mut self, holes: &[Lexeme], start: u32) -> bool {
        // A callee is read after its arguments.
        self.stacks.uses.sort_unstable();
        let uses = self.stacks.uses.iter().copied();
        let names = holes.iter().filter(|hole| !matches!(hole.token, Token::Int | Token::String));
        let is_later = |&offset: &u32| offset > start;
        names.map(|hole| hole.start).filter(is_later).eq(uses.filter(is_later))
    }

    #[inline(always)]
    fn node_in(&mut self, hole: Lexeme) -> NodeId {
        self.chunk.mention_node(hole.payload, self.place_of(hole).start)
    }

    /// Whether `hole` is a mention of `node`. None is of a node that was written in place.
    fn holds_node(&self, hole: Lexeme, node: NodeId) -> bool {
        hole.token == Token::MetadataNumber
            && hole.payload as usize == node.index()
            && node.index() < self.chunk.nodes.first_mention
    }

    fn is_empty_expression(&self, node: NodeId) -> bool {
        self.chunk.lookup.empty_expression == Some(node)
    }

    fn follows(&self, hole: Lexeme, text: &[u8]) -> bool {
        self.text[..hole.start as usize].ends_with(text)
    }
}

#[cfg(test)]
mod tests;
