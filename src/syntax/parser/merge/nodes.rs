//! Puts the nodes of all chunks together, and finds the one that each mention means.

use std::ops::Range;

use super::merger::{Merger, Part};
use crate::ir::{HashMap, Location, Node, NodeId};
use crate::syntax::parser::chunk::NodeMention;
use crate::syntax::parser::code::Code;

/// A number without a node, and the offset of a mention.
pub(super) type Undefined = (u32, u32);

pub(super) struct AllNodes {
    /// In the order of the text, and still with the ids of their chunks.
    pub nodes: Vec<Node>,
    numbers: Numbers,
    /// Each node whose number an earlier one has, and that one.
    repeated: Vec<(NodeId, NodeId)>,
}

impl AllNodes {
    pub fn new(text_length: usize) -> Self {
        let most = text_length / "!0 = !{}\n".len();
        let numbers = Numbers { dense: Vec::new(), most_dense: most, sparse: HashMap::default() };
        Self { nodes: Vec::new(), numbers, repeated: Vec::new() }
    }

    /// Adds the nodes of the next chunk, and returns their indices.
    pub fn append(&mut self, mut nodes: Vec<Node>) -> Range<usize> {
        let start = self.nodes.len();
        for (index, node) in (start..).zip(&nodes) {
            let id = NodeId::from_index(index);
            let earlier = node.number().and_then(|number| self.numbers.slot(number).replace(id));
            self.repeated.extend(earlier.map(|earlier| (id, earlier)));
        }
        self.nodes.append(&mut nodes);
        start..self.nodes.len()
    }

    /// Gives `part` the node of each of its mentions.
    pub fn resolve_mentions(&self, part: &mut Part) -> Vec<Undefined> {
        let mut undefined = Vec::new();
        let resolve = |&mention: &NodeMention| match mention {
            NodeMention::Inline(index) => NodeId::from_index(part.nodes.start + index as usize),
            NodeMention::Numbered { number, offset } => {
                self.numbers.get(number).unwrap_or_else(|| {
                    undefined.push((number, offset));
                    // An id to go on with, which nothing will read.
                    NodeId::from_index(0)
                })
            }
        };
        let mentions = std::mem::take(&mut part.chunk.nodes.mentions);
        part.ids.nodes = mentions.iter().map(resolve).collect();
        undefined
    }
}

/// The node of each number.
struct Numbers {
    dense: Vec<Option<NodeId>>,
    /// How many nodes the text has room for. A number from there on must not size `dense`.
    most_dense: usize,
    sparse: HashMap<u32, Option<NodeId>>,
}

impl Numbers {
    fn get(&self, number: u32) -> Option<NodeId> {
        *self.dense.get(number as usize).or_else(|| self.sparse.get(&number))?
    }

    fn slot(&mut self, number: u32) -> &mut Option<NodeId> {
        let index = number as usize;
        if index >= self.most_dense {
            return self.sparse.entry(number).or_default();
        }
        if index >= self.dense.len() {
            self.dense.resize(index + 1, None);
        }
        &mut self.dense[index]
    }
}

impl Merger<'_> {
    pub fn report_node_faults(&mut self, all: &AllNodes, undefined: Vec<Undefined>) {
        for &(again, first) in &all.repeated {
            let [again, first] = [again, first].map(|node| &all.nodes[node.index()]);
            let name = format!("!{}", again.number().unwrap_or_default());
            self.report_redefinition(name, again.location, first.location);
        }
        for (number, offset) in undefined {
            self.report(offset, |merger| {
                let name = format!("!{number}");
                Code::Undefined
                    .error(format_args!("`{name}` is not defined"))
                    .at(merger.module.span(Location(offset)).narrow(&name))
            });
        }
    }
}
