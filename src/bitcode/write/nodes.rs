//! The numbers of metadata.
//!
//! As in LLVM, a node or a string that only one function reaches is kept in that function's block,
//! and its number follows those of the module's block. So a reader that skips the function skips it.

use super::fields::{Fields, Literal};
use crate::ir::{
    GlobalId, HashMap, IdMap, IndexMap, Metadata, Module, Node, NodeId, NodeKind, Operand, Symbol,
};

/// Which block holds a node or a string: the module's, or that of the function with this index
/// among those with code, counted from 1.
type Owner = u32;

pub(super) const MODULE: Owner = 0;
const UNSEEN: Owner = u32::MAX;

/// What one block of metadata holds, in this order, with any literals after the strings.
#[derive(Default)]
pub(super) struct Contents {
    pub strings: Vec<Symbol>,
    /// The `distinct` nodes, and then the others, each after those of them that it names.
    pub nodes: Vec<NodeId>,
}

/// The metadata in use, with numbers from 0.
pub(super) struct Nodes {
    nodes: IdMap<Node, u32>,
    strings: IdMap<[u8], u32>,
    pub literals: IndexMap<Literal, ()>,
    /// The contents of each owner's block.
    pub blocks: Vec<Contents>,
}

/// Finds the metadata in use, and who owns it.
pub(super) struct Walk<'a> {
    module: &'a Module,
    fields: &'a Fields,
    last_owner: Owner,
    node_owners: IdMap<Node, Owner>,
    string_owners: IdMap<[u8], Owner>,
    strings: Vec<Symbol>,
    distinct: Vec<NodeId>,
    uniqued: Vec<NodeId>,
    literals: IndexMap<Literal, ()>,
    /// The text repeats a node that is written in place. The first of each stands for the others.
    firsts: HashMap<(NodeKind, &'a [Operand]), NodeId>,
    originals: IdMap<Node, Option<NodeId>>,
    repeats: Vec<(NodeId, NodeId)>,
    /// The nodes whose operands are being walked, each with how many are done.
    path: Vec<(NodeId, usize)>,
    /// The fields that the release's records have no place for.
    pub lost_fields: Vec<(NodeId, Operand)>,
}

impl Nodes {
    #[inline(always)]
    pub fn node(&self, node: NodeId) -> u32 {
        self.nodes[node]
    }

    #[inline(always)]
    pub fn string(&self, string: Symbol) -> u32 {
        self.strings[string]
    }

    pub fn literal(&self, literal: Literal) -> u32 {
        let index = self.literals.get_index_of(&literal).expect("the walk has met each literal");
        (self.blocks[MODULE as usize].strings.len() + index) as u32
    }

    /// One more than the number of `metadata`; 0 for `null`.
    #[inline(always)]
    pub fn or_null(&self, metadata: Metadata) -> u64 {
        let number = match metadata {
            Metadata::Node(node) => self.node(node),
            Metadata::String(string) => self.string(string),
            Metadata::Value(value) if value.is_constant() => self.literal(Literal::Value(value)),
            _ => return 0,
        };
        u64::from(number) + 1
    }

    /// How many numbers the module's block takes.
    pub fn in_module(&self) -> u32 {
        (self.blocks[MODULE as usize].len() + self.literals.len()) as u32
    }
}

impl Contents {
    pub fn len(&self) -> usize {
        self.strings.len() + self.nodes.len()
    }
}

impl<'a> Walk<'a> {
    /// Starts with what the named metadata and the `globals` without code reach.
    pub fn from_module(module: &'a Module, fields: &'a Fields, globals: &[GlobalId]) -> Self {
        let mut walk = Self::new(module, fields);
        for &node in module.named_metadata.values().flat_map(|named| &named.nodes) {
            walk.add_node(node, MODULE);
        }
        for global in
            globals.iter().map(|&it| &module[it]).filter(|it| !it.is_function_definition())
        {
            module[global.attachments].iter().for_each(|it| walk.add_node(it.node, MODULE));
        }
        walk
    }

    /// Adds the next function with code, which names these `nodes`.
    pub fn add_function(&mut self, nodes: &[NodeId]) {
        self.last_owner += 1;
        nodes.iter().for_each(|&node| self.add_node(node, self.last_owner));
    }

    fn new(module: &'a Module, fields: &'a Fields) -> Self {
        Self {
            module,
            fields,
            last_owner: MODULE,
            node_owners: IdMap::filled(UNSEEN),
            string_owners: IdMap::filled(UNSEEN),
            strings: Vec::new(),
            distinct: Vec::new(),
            uniqued: Vec::new(),
            literals: IndexMap::default(),
            firsts: HashMap::default(),
            originals: IdMap::default(),
            repeats: Vec::new(),
            path: Vec::new(),
            lost_fields: Vec::new(),
        }
    }

    /// Adds what `owner` reaches through `root`.
    #[inline]
    fn add_node(&mut self, root: NodeId, owner: Owner) {
        let mut walked = self.distinct.len();
        self.reach(root, owner);
        loop {
            self.walk_path(owner);
            // Distinct nodes wait, so that the others need not name what comes after them.
            let Some(&next) = self.distinct.get(walked) else { return };
            self.path.push((next, 0));
            walked += 1;
        }
    }

    pub fn add_string(&mut self, string: Symbol, owner: Owner) {
        let known = &mut self.string_owners[string];
        if *known == UNSEEN {
            *known = owner;
            self.strings.push(string);
        } else if *known != owner {
            *known = MODULE;
        }
    }

    /// Numbers what was found.
    pub fn finish(self) -> Nodes {
        let mut blocks: Vec<_> = (MODULE..=self.last_owner).map(|_| Contents::default()).collect();
        for string in self.strings {
            blocks[self.string_owners[string] as usize].strings.push(string);
        }
        for node in self.distinct.into_iter().chain(self.uniqued) {
            blocks[self.node_owners[node] as usize].nodes.push(node);
        }
        let mut numbers = Nodes {
            nodes: self.node_owners,
            strings: self.string_owners,
            literals: self.literals,
            blocks,
        };
        let in_module = numbers.in_module();
        for (owner, block) in (MODULE..).zip(&numbers.blocks) {
            let first = if owner == MODULE { 0 } else { in_module };
            let literals = if owner == MODULE { numbers.literals.len() } else { 0 };
            for (number, &string) in (first..).zip(&block.strings) {
                numbers.strings[string] = number;
            }
            let first_node = first + (block.strings.len() + literals) as u32;
            for (number, &node) in (first_node..).zip(&block.nodes) {
                numbers.nodes[node] = number;
            }
        }
        for (repeat, original) in self.repeats {
            numbers.nodes[repeat] = numbers.nodes[original];
        }
        numbers
    }

    /// Notes a use of `id`, and tells whether it has been put on the path.
    #[inline(always)]
    fn reach(&mut self, id: NodeId, owner: Owner) -> bool {
        let known = self.node_owners[id];
        known != owner && known != MODULE && self.reach_further(id, owner)
    }

    fn reach_further(&mut self, id: NodeId, owner: Owner) -> bool {
        if self.node_owners[id] != UNSEEN {
            self.share(id);
            return false;
        }
        if let Some(original) = self.original(id) {
            return self.reach(original, owner);
        }
        self.node_owners[id] = owner;
        self.module.prefetch_nodes_after(id);
        let is_distinct = self.module[id].distinct;
        if is_distinct {
            self.distinct.push(id);
        } else {
            self.path.push((id, 0));
        }
        !is_distinct
    }

    /// The earlier node that `id` repeats, if any.
    fn original(&mut self, id: NodeId) -> Option<NodeId> {
        let node = &self.module[id];
        if node.number().is_some() || node.distinct {
            return None;
        }
        if self.originals[id].is_none() {
            let first = *self.firsts.entry((node.kind, &node.operands)).or_insert(id);
            if first != id {
                self.originals[id] = Some(first);
                self.repeats.push((id, first));
            }
        }
        self.originals[id]
    }

    fn walk_path(&mut self, owner: Owner) {
        'path: while let Some(&(id, done)) = self.path.last() {
            let node = &self.module[id];
            let top = self.path.len() - 1;
            let layout = self.fields.layout(node.kind);
            for (index, &operand) in node.operands.iter().enumerate().skip(done) {
                if layout.is_some_and(|layout| layout.loses(self.module, operand)) {
                    self.lost_fields.push((id, operand));
                }
                match operand.value {
                    Metadata::Node(part) if self.reach(part, owner) => {
                        self.path[top].1 = index + 1;
                        continue 'path;
                    }
                    Metadata::String(_) if layout.is_some_and(|it| it.is_null_string(operand)) => {}
                    Metadata::String(string) => self.add_string(string, owner),
                    Metadata::Value(value) if value.is_constant() => {
                        self.literals.insert(Literal::Value(value), ());
                    }
                    Metadata::Int(_) | Metadata::WideInt(_) => {
                        if let Some(literal) =
                            layout.and_then(|it| it.literal(self.module, operand))
                        {
                            self.literals.insert(literal, ());
                        }
                    }
                    _ => {}
                }
            }
            self.path.pop();
            if !node.distinct {
                self.uniqued.push(id);
            }
        }
    }

    /// Moves a node that a second function has reached to the module's block, with all that it names.
    fn share(&mut self, root: NodeId) {
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            let id = self.originals[id].unwrap_or(id);
            if std::mem::replace(&mut self.node_owners[id], MODULE) == MODULE {
                continue;
            }
            for value in self.module[id].values() {
                match value {
                    Metadata::Node(part) => stack.push(part),
                    Metadata::String(string) if self.string_owners[string] != UNSEEN => {
                        self.string_owners[string] = MODULE;
                    }
                    _ => {}
                }
            }
        }
    }
}
