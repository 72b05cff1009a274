//! The state of a parser, and what it is told about the text.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chunk::{Chunk, dense_numbers};
use super::scope::Scope;
use super::templates::Templates;
use crate::diagnostic::{Diagnostic, Source};
use crate::grammar::{Change, Release};
use crate::ir::{
    Attachment, Attribute, Attributes, Body, List, Listed, Module, NESTING_LIMIT, Operand,
    Pointers, TypeId, Value,
};
use crate::syntax::lexer::{Lexeme, Tokens};

/// More errors than this are seldom more help.
pub(super) const ERROR_LIMIT: usize = 20;

/// The first release that reads every `T*` as `ptr`.
pub(super) const ONLY_OPAQUE_POINTERS: Release = Change::OnlyOpaquePointers.releases().first;

pub(super) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// The two points on which the same text means different things to different releases.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub pointers: Pointers,
    /// Up to LLVM 8, the label `7:` gives a block the *name* `%"7"`.
    pub labels_are_numbers: bool,
}

/// One reading of the text.
pub(super) struct Attempt<'a> {
    pub source: &'a Arc<Source>,
    pub guess: Guess,
    /// If so, any error only means that the text must be read without them.
    pub uses_templates: bool,
    /// Set when this reading is in vain, so that the other chunks can give up.
    pub stop: AtomicBool,
}

/// Which part of the text a [`Parser`] reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Prelude,
    /// What follows the prelude, or a piece of it.
    Later,
}

/// Recursive descent over the tokens of one chunk, building the graph as it goes.
///
/// A method named after a production reads it or fails. `optional_*` and `eat*` read something
/// only if it is there, and `expect*` insist on one token.
pub(super) struct Parser<'a> {
    pub attempt: &'a Attempt<'a>,
    pub part: Part,
    pub text: &'a [u8],
    /// The offset of `text` in the file.
    pub base: usize,
    pub tokens: Tokens<'a>,
    /// The token to be read next.
    pub next: Lexeme,
    pub previous_end: usize,
    /// `None` if they are not used, and while they are lent out.
    pub templates: Option<Box<Templates>>,
    /// The comments passed since the last statement took its own.
    pub comments: Vec<Range<usize>>,
    /// Where the text between the last statement and the next begins.
    pub gap_start: usize,
    /// Whether a list has read the comma before the attachments, mistaking it for its own.
    pub ate_comma: bool,
    pub depth: u16,

    pub chunk: Chunk,
    /// The function being read. It keeps its memory for the next one.
    pub body: Body,
    pub locals: Scope,
    /// False outside a function, and within a constant.
    pub sees_locals: bool,
    pub stacks: Stacks,
}

/// Lists under construction. Nested lists share a stack: each pops what it pushed.
#[derive(Default)]
pub(super) struct Stacks {
    pub bytes: Vec<u8>,
    pub numbers: Vec<u32>,
    pub types: Vec<TypeId>,
    pub values: Vec<Value>,
    pub attributes: Vec<Attribute>,
    pub attribute_lists: Vec<Attributes>,
    pub attachments: Vec<Attachment>,
    /// The place in the text of the comment before each argument; empty for one without.
    pub argument_comments: Vec<std::ops::Range<usize>>,
    pub operands: Vec<Operand>,
    /// Where the tokens start that have lately been read as a use of a local or of a numbered node.
    pub uses: Vec<u32>,
}

impl<'a> Parser<'a> {
    pub fn new(
        attempt: &'a Attempt,
        text: &'a [u8],
        base: usize,
        part: Part,
        mut chunk: Chunk,
    ) -> Self {
        chunk.nodes.first_mention = dense_numbers(attempt.source.len());
        let mut parser = Self {
            attempt,
            part,
            text,
            base,
            tokens: Tokens::new(text),
            next: Lexeme::PAUSE,
            previous_end: 0,
            templates: attempt.uses_templates.then(Box::default),
            comments: Vec::new(),
            gap_start: 0,
            ate_comma: false,
            depth: 0,
            chunk,
            body: Body::default(),
            locals: Scope::default(),
            sees_locals: false,
            stacks: Stacks::default(),
        };
        parser.advance();
        parser
    }

    /// Runs `read` one level deeper.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == NESTING_LIMIT {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

/// Interns what was pushed on `stack` since it had the length `mark`, and pops it.
#[inline]
pub(super) fn pop_list<T: Listed>(module: &mut Module, stack: &mut Vec<T>, mark: usize) -> List<T> {
    let list = module.list(&stack[mark..]);
    stack.truncate(mark);
    list
}
