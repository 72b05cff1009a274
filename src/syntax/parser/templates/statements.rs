//! Templates for instructions and debug records.

use super::{ByPattern, Templates};
use crate::grammar::TailKind;
use crate::ir::{
    Attachment, BlockId, Inst, InstId, Metadata, MetadataUse, Op, Symbol, TypeId, Value,
};
use crate::syntax::lexer::{Lexeme, Line, Token};
use crate::syntax::parser::state::{Parser, Result};

pub(super) type Statements = ByPattern<Statement, Part>;

pub(super) struct Statement {
    /// Its location is the length of its indent.
    inst: Inst,
    /// Whether the first hole names its result.
    names_result: bool,
}

/// All but the first two take the next hole.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Constant(Value),
    Metadata(Metadata),
    Local(TypeId),
    WrappedLocal(TypeId),
    WrappedNode,
    DebugLocation,
    Attachment(Symbol),
}

impl Parser<'_> {
    /// Reads lines of code for as long as they need no tokens. `open` is the block that has no
    /// terminator yet.
    #[inline(never)]
    pub fn repeat_code(&mut self, open: &mut Option<BlockId>) -> Result<()> {
        let repeat = |parser: &mut Self, templates: &mut Templates| loop {
            *open = match *open {
                Some(block) => match parser.repeat_statement(templates, block)? {
                    Some(op) => (!op.is_terminator()).then_some(block),
                    None => return Ok(()),
                },
                None => match parser.plain_label()? {
                    None => return Ok(()),
                    block => block,
                },
            };
        };
        self.without_tokens(repeat).unwrap_or(Ok(()))
    }

    #[inline(always)]
    fn repeat_statement(
        &mut self,
        templates: &mut Templates,
        block: BlockId,
    ) -> Result<Option<Op>> {
        let Templates { line, statements, .. } = templates;
        let (text, start) = (self.text, self.gap_start);
        // Where no value has a name, each name is a type's, and need not be looked up.
        let pattern = if self.locals.names.is_empty() {
            line.split_numbered(text, start)
        } else {
            line.split_named(text, start, |name| self.value_name(name))
        };
        let Some((statement, parts)) = pattern.and_then(|pattern| statements.get(pattern)) else {
            return Ok(None);
        };
        let mut holes = line.holes.iter();
        let mut hole = || *holes.next().expect("the pattern has a hole for each part");
        let mut inst = statement.inst;
        inst.location.0 += (self.base + start) as u32;
        let mut written = None;
        if statement.names_result {
            let name = hole();
            written = Some((self.name_of(name)?, name));
        }
        for &part in parts {
            let operand = match part {
                Part::Local(ty) => self.local(hole(), ty)?,
                Part::Constant(value) => value,
                Part::Metadata(metadata) => self.body.wrap(metadata),
                Part::WrappedLocal(ty) => {
                    let value = self.local(hole(), ty)?;
                    self.body.wrap(Metadata::Value(value))
                }
                Part::WrappedNode => {
                    let node = self.node_in(hole());
                    self.body.wrap(Metadata::Node(node))
                }
                Part::DebugLocation => {
                    inst.debug_location = Some(self.node_in(hole()));
                    continue;
                }
                Part::Attachment(kind) => {
                    let node = self.node_in(hole());
                    self.stacks.attachments.push(Attachment { kind, node });
                    continue;
                }
            };
            self.stacks.values.push(operand);
        }
        inst.attachments = self.pop_attachments();
        self.add_statement(inst, written, block)?;
        self.gap_start = line.next_start();
        Ok(Some(inst.op))
    }

    /// Makes a template of `inst`, which has just been read, if it was the line that had none.
    #[inline(never)]
    pub fn remember_statement(&mut self, inst: InstId) {
        self.remember(self.body[inst].location, self.body[inst].comments, |parser, templates| {
            let Templates { line, statements, .. } = templates;
            statements.add(line.pattern(), |parts| parser.describe_statement(inst, line, parts));
        });
    }

    /// Gives up unless each hole of `line`, in order, went into one of the parts that may vary.
    fn describe_statement(
        &mut self,
        id: InstId,
        line: &Line,
        parts: &mut Vec<Part>,
    ) -> Option<Statement> {
        let mut inst = self.body[id];
        // Whether such a call may end in `...` depends on the function that it is in.
        if inst.op.call().is_some_and(|it| self.chunk.module[it].tail == Some(TailKind::Musttail)) {
            return None;
        }
        let mut holes = line.holes.iter().copied();
        let names_result = self.text[inst.location.0 as usize - self.base] == b'%';
        if names_result {
            holes.next().filter(|&hole| self.place_of(hole).start == inst.location.0)?;
        }
        for index in 0..self.body.operands(id).len() {
            parts.push(self.describe_operand(self.body.operands(id)[index], &mut holes)?);
        }
        if let Some(node) = inst.debug_location {
            let hole = holes.next().filter(|&hole| self.holds_node(hole, node))?;
            // The instruction does not tell where `!dbg` stood among its attachments.
            if !inst.op.is_debug_record() && !self.follows(hole, b"!dbg ") {
                return None;
            }
            parts.push(Part::DebugLocation);
        }
        for attachment in &self.chunk.module[inst.attachments] {
            holes.next().filter(|&hole| self.holds_node(hole, attachment.node))?;
            parts.push(Part::Attachment(attachment.kind));
        }
        inst.location.0 -= (self.base + line.start) as u32;
        inst.name = Default::default();
        holes.next().is_none().then_some(Statement { inst, names_result })
    }

    fn describe_operand(
        &mut self,
        operand: Value,
        holes: &mut impl Iterator<Item = Lexeme>,
    ) -> Option<Part> {
        let metadata = match operand {
            Value::Constant(_) | Value::Global(_) => return Some(Part::Constant(operand)),
            Value::Metadata(wrapper) => self.body[wrapper],
            _ => return self.type_of_local(holes.next()?, operand).map(Part::Local),
        };
        match metadata {
            MetadataUse::ArgList(_) => None,
            MetadataUse::One(Metadata::Value(value)) if !value.is_constant() => {
                self.type_of_local(holes.next()?, value).map(Part::WrappedLocal)
            }
            MetadataUse::One(Metadata::Node(node)) if !self.is_empty_expression(node) => {
                self.holds_node(holes.next()?, node).then_some(Part::WrappedNode)
            }
            MetadataUse::One(fixed) => Some(Part::Metadata(fixed)),
        }
    }

    /// The type of `local`, if `hole` names it.
    fn type_of_local(&mut self, hole: Lexeme, local: Value) -> Option<TypeId> {
        if !matches!(hole.token, Token::LocalName | Token::LocalNumber) {
            return None;
        }
        let name = self.name_of(hole).ok()?;
        self.locals.get(name).filter(|named| named.value == local).map(|named| named.ty)
    }

    /// The symbol of a bare `name`, unless a type has that name.
    #[inline(always)]
    fn value_name(&mut self, name: Lexeme) -> Option<Symbol> {
        let symbol = self.chunk.module.symbol(&self.text_of(name)[1..]);
        self.chunk.lookup.named_types[symbol].is_none().then_some(symbol)
    }
}
