//! Templates for the definitions of nodes.

use super::{ByPattern, Templates};
use crate::grammar::{DiField, FieldKind};
use crate::ir::{Location, Metadata, Node, NodeKind, Operand};
use crate::syntax::lexer::{Lexeme, Token};
use crate::syntax::parser::state::Parser;

pub(super) type Nodes = ByPattern<Head, (Option<DiField>, Part)>;

pub(super) struct Head {
    kind: NodeKind,
    distinct: bool,
}

/// All but the first take the next hole.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Fixed(Metadata),
    Node,
    Number { highest: u32 },
    String,
}

impl Parser<'_> {
    /// Reads definitions of nodes for as long as they need no tokens.
    #[inline(never)]
    pub fn repeat_nodes(&mut self) {
        self.without_tokens(|parser, templates| while parser.repeat_node(templates) {});
    }

    #[inline(always)]
    fn repeat_node(&mut self, Templates { line, nodes, .. }: &mut Templates) -> bool {
        let start = self.gap_start;
        if self.text.get(start) != Some(&b'!') {
            return false;
        }
        let pattern = line.split_node(self.text, start);
        let Some((head, parts)) = pattern.and_then(|pattern| nodes.get(pattern)) else {
            return false;
        };
        let mut holes = line.holes.iter();
        let mut hole = || *holes.next().expect("the pattern has a hole for each part");
        let number = hole().payload;
        let mut fits = true;
        let operands = parts.iter().map(|&(field, part)| {
            let value = match part {
                Part::Fixed(value) => value,
                Part::Node => Metadata::Node(self.node_in(hole())),
                Part::Number { highest } => {
                    let number = hole().payload;
                    fits &= number <= highest;
                    Metadata::Int(number)
                }
                Part::String => Metadata::String(self.quoted(self.text_of(hole()))),
            };
            Operand { field, value }
        });
        let mut node = Node::new(head.kind, Box::from_iter(operands));
        if !fits {
            return false;
        }
        node.distinct = head.distinct;
        node.location = Location((self.base + start) as u32);
        node.set_number(Some(number));
        self.chunk.add_numbered_node(node);
        self.gap_start = line.next_start();
        true
    }

    /// Makes a template of `node`, which has just been read, if it was the line that had none.
    #[inline(never)]
    pub fn remember_node(&mut self, node: &Node) {
        self.remember(node.location, node.comments, |parser, Templates { line, nodes, .. }| {
            nodes.add(line.pattern(), |parts| {
                let mut holes = line.holes.iter().copied();
                holes.next().filter(|hole| hole.start as usize == line.start)?;
                for &operand in &node.operands {
                    parts.push((operand.field, parser.describe_field(node, operand, &mut holes)?));
                }
                let head = Head { kind: node.kind, distinct: node.distinct };
                holes.next().is_none().then_some(head)
            });
        });
    }

    fn describe_field(
        &self,
        node: &Node,
        Operand { field, value }: Operand,
        holes: &mut impl Iterator<Item = Lexeme>,
    ) -> Option<Part> {
        match value {
            Metadata::Node(named) if !self.is_empty_expression(named) => {
                self.holds_node(holes.next()?, named).then_some(Part::Node)
            }
            Metadata::String(string) if !string.is_empty() => {
                (holes.next()?.token == Token::String).then_some(Part::String)
            }
            Metadata::Int(_) => {
                let hole = holes.next().filter(|hole| hole.token == Token::Int)?;
                let is_whole_field = self.follows(hole, b": ")
                    && matches!(self.text[hole.end as usize], b',' | b')');
                let NodeKind::Debug(kind) = node.kind else { return None };
                let highest = match kind.field(field?)?.value {
                    FieldKind::Unsigned { max } | FieldKind::Word { max, .. } => max,
                    FieldKind::Signed
                    | FieldKind::SignedOrNode
                    | FieldKind::UnsignedOrNode
                    | FieldKind::BigInt
                    | FieldKind::Flags(_) => u64::MAX,
                    _ => return None,
                };
                let highest = highest.try_into().unwrap_or(u32::MAX);
                is_whole_field.then_some(Part::Number { highest })
            }
            _ => Some(Part::Fixed(value)),
        }
    }
}
