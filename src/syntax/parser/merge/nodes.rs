//! Puts the nodes of all chunks together, and finds the one that each mention means.

use std::ops::Range;
use std::sync::Arc;

use super::merger::{Merger, Part};
use crate::ir::{HashMap, Location, Node, NodeId};
use crate::sorting::sort_by_key;
use crate::syntax::parser::chunk::{ChunkNodes, NodeMention, dense_numbers};
use crate::syntax::parser::code::Code;

/// A number without a node, and the offset of a mention.
pub(super) type Undefined = (u32, u32);

pub(super) struct AllNodes {
    /// In the order of the text, and still with the ids of their chunks.
    pub nodes: Vec<Node>,
    numbers: Numbers,
    /// Where each dense number is first mentioned, if it is.
    first_mentions: Vec<Location>,
    /// Each node whose number an earlier one has, and that one.
    repeated: Vec<(NodeId, NodeId)>,
}

impl AllNodes {
    pub fn new(text_length: usize) -> Self {
        let most_dense = dense_numbers(text_length);
        let numbers = Numbers { dense: Vec::new(), most_dense, sparse: HashMap::default() };
        Self { nodes: Vec::new(), numbers, first_mentions: Vec::new(), repeated: Vec::new() }
    }

    /// Takes over the nodes of the next chunk, and returns their indices.
    pub fn append(&mut self, chunk: &mut ChunkNodes) -> Range<usize> {
        for (number, offset) in std::mem::take(&mut chunk.dense_mentions) {
            let index = number as usize;
            if index >= self.first_mentions.len() {
                self.first_mentions.resize(index + 1, Location::NONE);
            }
            self.first_mentions[index] = self.first_mentions[index].min(Location(offset));
        }
        let mut nodes = std::mem::take(&mut chunk.defined);
        let start = self.nodes.len();
        for (index, node) in (start..).zip(&nodes) {
            let id = NodeId::from_index(index);
            let earlier = node.number().and_then(|number| self.numbers.slot(number).replace(id));
            self.repeated.extend(earlier.map(|earlier| (id, earlier)));
        }
        self.nodes.append(&mut nodes);
        start..self.nodes.len()
    }

    /// Gives each of `parts` the nodes of its mentions, and returns those without one, in order.
    pub fn resolve_mentions(&self, parts: &mut [Part]) -> Vec<Undefined> {
        let mut undefined = Vec::new();
        let mut resolve = |number, Location(offset)| {
            self.numbers.get(number).unwrap_or_else(|| {
                if Location(offset) != Location::NONE {
                    undefined.push((number, offset));
                }
                // An id to go on with, which nothing will read.
                NodeId::from_index(0)
            })
        };
        let dense = self.first_mentions.iter().enumerate();
        let dense: Arc<[_]> = dense.map(|(number, &first)| resolve(number as u32, first)).collect();
        for Part { chunk, ids, nodes } in parts {
            let mentions = std::mem::take(&mut chunk.nodes.mentions);
            ids.common_nodes = Arc::clone(&dense);
            ids.first_own_node = chunk.nodes.first_mention;
            ids.nodes = Vec::from_iter(mentions.iter().map(|&mention| match mention {
                NodeMention::Inline(index) => NodeId::from_index(nodes.start + index as usize),
                NodeMention::Numbered { number, offset } => resolve(number, Location(offset)),
            }));
        }
        sort_by_key(&mut undefined, |&(_, offset)| offset);
        undefined
    }
}

/// The node of each number.
struct Numbers {
    dense: Vec<Option<NodeId>>,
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
