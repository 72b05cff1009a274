//! Metadata: tuples, debug-info nodes, and what attaches them to the rest.

use super::{Comments, Id, List, Location, PoolRange, Symbol, Value, WideInt};
use crate::grammar::{DiField, DiKind, DiWord};

/// Names a [`Node`] of a module. Nodes are not interned: two ids may have equal contents.
pub type NodeId = Id<Node>;

/// A tuple or a debug-info node.
#[derive(Clone, Debug)]
pub struct Node {
    /// What kind of node it is.
    pub kind: NodeKind,
    /// Whether LLVM keeps it apart from nodes with equal contents.
    pub distinct: bool,
    /// Its elements, or its fields in the order written.
    pub operands: Box<[Operand]>,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
    /// Stored unaligned, which is what lets a node fit in 32 bytes.
    pub(crate) number: Option<[u8; 4]>,
}

/// The kind of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// `!{...}`
    Tuple,
    /// `!DILocation(...)` and the other specialised nodes.
    Debug(DiKind),
}

/// An element of a tuple or of a `!DIExpression`, or a field of another debug-info node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// The field's name; `None` for an element.
    pub field: Option<DiField>,
    /// Its value.
    pub value: Metadata,
}

impl From<Metadata> for Operand {
    fn from(value: Metadata) -> Self {
        Self { field: None, value }
    }
}

/// A value in metadata. Only debug-info nodes hold the variants after [`Value`](Self::Value).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metadata {
    /// `null`
    Null,
    /// `!7`, or a node written in place.
    Node(NodeId),
    /// `!"text"`, or `"text"` in a field that takes only strings.
    String(Symbol),
    /// `i32 1` or `ptr @f`
    Value(Value),
    /// A bare number from 0 to 2^32 - 1.
    /// [`Module::metadata_number`](super::Module::metadata_number) reads any number.
    Int(u32),
    /// Any other bare number.
    WideInt(WideInt),
    /// `true` or `false`
    Bool(bool),
    /// `DW_TAG_member`, `DIFlagPublic`, `FullDebug`
    Word(DiWord),
    /// Two or more words and numbers, joined by `|`.
    Flags(List<Metadata>),
}

impl Metadata {
    /// The node, if this is one.
    pub fn as_node(self) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }

    /// The string, if this is one.
    pub fn as_string(self) -> Option<Symbol> {
        match self {
            Self::String(string) => Some(string),
            _ => None,
        }
    }

    /// The value, if this wraps one.
    pub fn as_value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }
}

impl Node {
    /// A node that is not `distinct`. [`Module::add_node`](super::Module::add_node) puts it in a
    /// module.
    pub fn new(kind: NodeKind, operands: impl Into<Box<[Operand]>>) -> Self {
        Self {
            kind,
            distinct: false,
            operands: operands.into(),
            location: Location::NONE,
            comments: Comments::NONE,
            number: None,
        }
    }

    /// `!{elements...}`
    pub fn tuple(elements: impl IntoIterator<Item = Metadata>) -> Self {
        Self::new(NodeKind::Tuple, elements.into_iter().map(Operand::from).collect::<Box<_>>())
    }

    /// The 7 of `!7`; `None` for a node that is written where it is used.
    #[inline]
    pub fn number(&self) -> Option<u32> {
        self.number.map(u32::from_ne_bytes)
    }

    #[inline]
    pub(crate) fn set_number(&mut self, number: Option<u32>) {
        self.number = number.map(u32::to_ne_bytes);
    }

    /// Whether this is a debug-info node of `kind`.
    pub fn is(&self, kind: DiKind) -> bool {
        self.kind == NodeKind::Debug(kind)
    }

    /// The values of all operands.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Metadata> + ExactSizeIterator {
        self.operands.iter().map(|operand| operand.value)
    }

    /// The value of `field`, if it is written.
    pub fn field(&self, field: DiField) -> Option<Metadata> {
        self.operands
            .iter()
            .find(|operand| operand.field == Some(field))
            .map(|operand| operand.value)
    }

    /// The node that `field` names.
    pub fn node_field(&self, field: DiField) -> Option<NodeId> {
        self.field(field)?.as_node()
    }

    /// Gives `field` a value. A new field goes where LLVM would print it.
    pub fn set_field(&mut self, field: DiField, value: Metadata) {
        if let Some(operand) = self.operands.iter_mut().find(|operand| operand.field == Some(field))
        {
            operand.value = value;
            return;
        }
        let rules = match self.kind {
            NodeKind::Debug(kind) => kind.fields(),
            NodeKind::Tuple => &[],
        };
        let rank = |field| rules.iter().position(|rule| Some(rule.field) == field);
        self.edit_operands(|operands| {
            let place = operands
                .iter()
                .take_while(|operand| rank(operand.field) < rank(Some(field)))
                .count();
            operands.insert(place, Operand { field: Some(field), value });
        });
    }

    /// Removes `field`, and returns the value that it had.
    pub fn remove_field(&mut self, field: DiField) -> Option<Metadata> {
        let value = self.field(field)?;
        self.edit_operands(|operands| operands.retain(|operand| operand.field != Some(field)));
        Some(value)
    }

    /// Adds or removes operands.
    pub fn edit_operands(&mut self, edit: impl FnOnce(&mut Vec<Operand>)) {
        let mut operands = std::mem::take(&mut self.operands).into_vec();
        edit(&mut operands);
        self.operands = operands.into();
    }
}

/// `!tbaa !7`, on an instruction or a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    /// The name, as in `tbaa`.
    pub kind: Symbol,
    /// The node.
    pub node: NodeId,
}

/// `!llvm.ident = !{!0, !1}`
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NamedMetadata {
    /// The nodes that it lists.
    pub nodes: Vec<NodeId>,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
}

/// Names a [`MetadataUse`] of a body. Each operand has its own.
pub type MetadataUseId = Id<MetadataUse>;

/// Metadata as an operand of an instruction. Only here may metadata name a local value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MetadataUse {
    /// `metadata !7`, `metadata !"text"` or `metadata i32 %x`
    One(Metadata),
    /// `metadata !DIArgList(i32 %a, i32 %b)`; [`Body::wrapped_values`](super::Body::wrapped_values)
    /// reads the values.
    ArgList(PoolRange),
}
