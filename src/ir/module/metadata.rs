//! Adding and numbering nodes, and reading attachments and named metadata.

use std::ops::{Index, IndexMut};

use num_bigint::BigInt;

use crate::grammar::{DiField, DiKind};
use crate::ir::{Attachment, List, Metadata, Module, NamedMetadata, Node, NodeId};

impl Module {
    /// Adds a node that gets a number and a line of its own.
    pub fn add_node(&mut self, mut node: Node) -> NodeId {
        node.set_number(Some(self.fresh_node_number()));
        self.nodes.push(node)
    }

    /// Adds a node that is written wherever it is used, as a `!DIExpression` is.
    /// It cannot be `distinct`, nor reach itself through other such nodes.
    #[inline]
    pub fn add_inline_node(&mut self, mut node: Node) -> NodeId {
        node.set_number(None);
        node.distinct = false;
        self.nodes.push(node)
    }

    /// Gives `node` a number after all others, and so a line of its own.
    pub(crate) fn give_number(&mut self, node: NodeId) {
        let number = self.fresh_node_number();
        self.nodes[node].set_number(Some(number));
    }

    /// Numbers the nodes after the first `kept` on from those, without gaps.
    pub(crate) fn renumber_nodes_after(&mut self, kept: usize) {
        let later: Vec<_> = self.numbered_nodes().filter(|node| node.index() >= kept).collect();
        for &node in &later {
            self.nodes[node].set_number(None);
        }
        self.next_node_number = None;
        for node in later {
            self.give_number(node);
        }
    }

    /// Removes a node. Whatever still names it gets an empty tuple.
    pub fn remove_node(&mut self, node: NodeId) {
        self.nodes[node] = Node::tuple([]);
    }

    /// The nodes that have a number, and so a line of their own.
    pub fn numbered_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.ids().filter(|&node| self[node].number().is_some())
    }

    /// All nodes. One without a number is part of the module only if something names it.
    pub(crate) fn node_ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        self.nodes.ids()
    }

    /// All nodes, by the index of their id.
    pub(crate) fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes.0
    }

    fn fresh_node_number(&mut self) -> u32 {
        let next = self.next_node_number.unwrap_or_else(|| {
            self.nodes
                .0
                .iter()
                .filter_map(Node::number)
                .max()
                .map_or(0, |last| last.saturating_add(1))
        });
        let number = if next == u32::MAX { self.renumber_nodes() } else { next };
        self.next_node_number = Some(number + 1);
        number
    }

    /// Closes the gaps in the numbering, and returns the first free number.
    fn renumber_nodes(&mut self) -> u32 {
        let mut next = 0;
        for node in self.nodes.0.iter_mut().filter(|node| node.number().is_some()) {
            node.set_number(Some(next));
            next += 1;
        }
        next
    }

    /// The nodes of the named metadata `name`; none if the module lacks it.
    pub fn named_nodes(&self, name: &str) -> &[NodeId] {
        let named = self.find_symbol(name).and_then(|name| self.named_metadata.get(&name));
        named.map_or(&[], |named| &named.nodes)
    }

    /// Appends `node` to the named metadata `name`, which is added if the module lacks it.
    pub fn add_named_node(&mut self, name: &str, node: NodeId) {
        let name = self.symbol(name);
        self.named_metadata.get_or_insert(name, NamedMetadata::default()).nodes.push(node);
    }

    /// The node attached as `kind`. An instruction keeps its `!dbg` in a field of its own.
    pub fn attachment(&self, attachments: List<Attachment>, kind: &str) -> Option<NodeId> {
        let found =
            self[attachments].iter().rfind(|attachment| self[attachment.kind] == *kind.as_bytes());
        found.map(|attachment| attachment.node)
    }

    /// `attachments` with `node` as the only one of `kind`, or without any if `node` is `None`.
    #[must_use]
    pub fn with_attachment(
        &mut self,
        attachments: List<Attachment>,
        kind: &str,
        node: Option<NodeId>,
    ) -> List<Attachment> {
        let kind = self.symbol(kind);
        self.edit_list(attachments, |list| {
            let place = list.iter().position(|old| old.kind == kind).unwrap_or(list.len());
            list.retain(|old| old.kind != kind);
            if let Some(node) = node {
                list.insert(place, Attachment { kind, node });
            }
        })
    }

    /// The number that a field of a debug-info node holds, be it written as words or as digits.
    pub fn metadata_number(&self, value: Metadata) -> Option<i128> {
        match value {
            Metadata::Int(number) => Some(number.into()),
            Metadata::WideInt(wide) => self.wide_value(wide).try_into().ok(),
            Metadata::Bool(truth) => Some(truth.into()),
            Metadata::Word(word) => Some(word.value().into()),
            Metadata::Flags(flags) => {
                self[flags].iter().try_fold(0, |all, &flag| Some(all | self.metadata_number(flag)?))
            }
            Metadata::Null | Metadata::Node(_) | Metadata::String(_) | Metadata::Value(_) => None,
        }
    }

    /// The size in bits of the type of a debug-info variable. A typedef or a qualifier has that of its base.
    pub(crate) fn variable_size(&self, variable: NodeId) -> Option<i128> {
        /// No program stacks this many typedefs, so a longer chain is taken for a cycle.
        const LONGEST_CHAIN: usize = 256;
        let mut ty = self[variable].node_field(DiField::Type)?;
        for _ in 0..LONGEST_CHAIN {
            let size = self[ty].field(DiField::Size).and_then(|size| self.metadata_number(size));
            if size.is_some_and(|size| size != 0) {
                return size;
            }
            if !self[ty].is(DiKind::DIDerivedType) {
                break;
            }
            ty = self[ty].node_field(DiField::BaseType)?;
        }
        None
    }

    /// A bare number, for a field of a debug-info node.
    pub fn number_metadata(&mut self, number: i128) -> Metadata {
        u32::try_from(number)
            .map_or_else(|_| self.big_number_metadata(&number.into()), Metadata::Int)
    }

    /// As [`number_metadata`](Self::number_metadata), for a number of any size.
    pub(crate) fn big_number_metadata(&mut self, number: &BigInt) -> Metadata {
        number
            .try_into()
            .map_or_else(|_| Metadata::WideInt(self.intern_wide(number)), Metadata::Int)
    }
}

impl Index<NodeId> for Module {
    type Output = Node;

    #[inline]
    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<NodeId> for Module {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node]
    }
}
