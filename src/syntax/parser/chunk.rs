//! What the parser makes of one piece of the text.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::ir::{
    AttributeGroup, Comdat, Comments, Directive, Global, GlobalId, HashMap, IdMap, Module, Name,
    NamedMetadata, Node, NodeId, Pointers, SummaryEntry, Symbol, Type, TypeDefinition, TypeId,
    UseOrder,
};

/// A range of the whole file.
pub(super) type Place = Range<u32>;

/// The items of a chunk, with ids of the chunk's own.
///
/// A [`GlobalId`] or [`NodeId`] in here is the index of a *mention*: what it names may be defined
/// later, in another chunk, or nowhere. But a node with a [dense](dense_numbers) number has that as
/// its index, and the mentions of the others follow those. That spares debug info a look-up
/// in a hash table for each reference.
pub(super) struct Chunk {
    /// The interned tables, and the types and the data layout read so far. It has no other items.
    pub module: Module,
    pub pieces: Vec<Piece>,
    pub globals: Vec<Global>,
    pub nodes: ChunkNodes,
    pub global_mentions: Vec<GlobalMention>,
    /// The types written before globals, to be held against their definitions.
    pub typed_uses: Vec<TypedUse>,
    /// Where each named type that had no definition yet was first written.
    pub type_mentions: Vec<(Name, Place)>,
    /// Where each `blockaddress` names its block.
    pub block_mentions: Vec<(GlobalId, Name, Place)>,
    /// Each error with its offset, by which they are sorted.
    pub errors: Vec<(u32, Diagnostic)>,
    pub spells_typed_pointers: bool,
    /// Whether a `ptr` was met while pointers were taken to be typed.
    pub spells_opaque_pointers: bool,
    pub has_numeric_labels: bool,
    /// The offset in the file up to which it was read.
    pub end: usize,
    pub shared: Shared,
    pub lookup: Lookup,
}

/// How many ids come from the prelude, and so mean the same in every chunk.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    pub symbols: usize,
    pub types: usize,
}

#[derive(Default)]
pub(super) struct ChunkNodes {
    pub defined: Vec<Node>,
    /// The number and the offset of each mention of a dense number.
    pub dense_mentions: Vec<(u32, u32)>,
    pub mentions: Vec<NodeMention>,
    /// The index of the first of those.
    pub first_mention: usize,
}

/// How many nodes a text of this length has room for. Only a number below that may size a table.
pub(super) fn dense_numbers(text_length: usize) -> usize {
    text_length / "!0 = !{}\n".len()
}

/// One item. Globals and nodes are many, so they are kept apart, in the same order.
pub(super) enum Piece {
    Gap(Comments),
    Global,
    /// Nodes that follow each other, by their indices in [`ChunkNodes::defined`], which has the
    /// inline ones too.
    Nodes(Range<u32>),
    Other(Box<Definition>),
}

pub(super) enum Definition {
    SourceFilename(Directive),
    DataLayout(Directive),
    Triple(Directive),
    Assembly(Directive),
    DependentLibraries(Vec<Directive>),
    Type(Name, TypeDefinition),
    Comdat(Symbol, Comdat),
    AttributeGroup(u32, AttributeGroup),
    NamedMetadata(Symbol, NamedMetadata),
    UseOrder(UseOrder),
    Summary(SummaryEntry),
}

pub(super) struct GlobalMention {
    pub name: Name,
    pub first: Place,
    /// The type of the latest use, so that a run of equal ones is recorded once.
    pub used_as: Option<TypeId>,
    /// The function type of the first call, which an undeclared intrinsic takes.
    pub called_as: Option<TypeId>,
}

#[derive(Clone, Copy)]
pub(super) enum NodeMention {
    Numbered {
        number: u32,
        offset: u32,
    },
    /// By its index in [`ChunkNodes::defined`].
    Inline(u32),
}

/// A use of a global, with the type that is written before it.
pub(super) struct TypedUse {
    pub global: GlobalId,
    pub ty: TypeId,
    pub place: Place,
}

/// The tables that are needed only while a chunk is read.
#[derive(Default)]
pub(super) struct Lookup {
    pub named_globals: IdMap<[u8], Option<GlobalId>>,
    pub numbered_globals: HashMap<u32, GlobalId>,
    pub sparse_nodes: HashMap<u32, NodeId>,
    /// Without it, parsing costs 7% more.
    pub named_types: IdMap<[u8], Option<TypeId>>,
    /// `T*` for each `T` that has been written with a star, and so has passed the checks. Without
    /// it, parsing costs 4% more.
    pub spelled_pointers: IdMap<Type, Option<TypeId>>,
    pub type_depths: IdMap<Type, u16>,
    /// `!DIExpression()`, which nearly every debug record has. Sharing it saves 4% of memory.
    pub empty_expression: Option<NodeId>,
    pub program_space: u32,
    pub next_global_number: u32,
}

impl Chunk {
    pub fn new(pointers: Pointers) -> Self {
        Self::with_tables(Module::new(pointers), Lookup::default())
    }

    /// An empty chunk that knows the types and the data layout of this one, the prelude.
    pub fn successor(&self) -> Self {
        let lookup = Lookup {
            type_depths: self.lookup.type_depths.clone(),
            program_space: self.lookup.program_space,
            ..Lookup::default()
        };
        Self::with_tables(self.module.clone(), lookup)
    }

    fn with_tables(module: Module, lookup: Lookup) -> Self {
        Self {
            module,
            pieces: Vec::new(),
            globals: Vec::new(),
            nodes: ChunkNodes::default(),
            global_mentions: Vec::new(),
            typed_uses: Vec::new(),
            type_mentions: Vec::new(),
            block_mentions: Vec::new(),
            errors: Vec::new(),
            spells_typed_pointers: false,
            spells_opaque_pointers: false,
            has_numeric_labels: false,
            end: 0,
            shared: Shared::default(),
            lookup,
        }
    }

    /// The mention of the global `name`, which is at `place` if it is the first.
    pub fn mention_global(&mut self, name: Name, place: Place) -> GlobalId {
        let fresh = GlobalId::from_index(self.global_mentions.len());
        let global = match name {
            Name::Text(text) => *self.lookup.named_globals[text].get_or_insert(fresh),
            Name::Number(number) => *self.lookup.numbered_globals.entry(number).or_insert(fresh),
        };
        if global == fresh {
            self.global_mentions.push(GlobalMention {
                name,
                first: place,
                used_as: None,
                called_as: None,
            });
        }
        global
    }

    /// Records that the text at `place` takes `global` to have the type `ty`.
    pub fn use_global_as(&mut self, global: GlobalId, ty: TypeId, place: Place) {
        if self.global_mentions[global.index()].used_as.replace(ty) != Some(ty) {
            self.typed_uses.push(TypedUse { global, ty, place });
        }
    }

    #[inline(always)]
    pub fn mention_node(&mut self, number: u32, offset: u32) -> NodeId {
        if number as usize >= self.nodes.first_mention {
            return self.mention_sparse_node(number, offset);
        }
        self.nodes.dense_mentions.push((number, offset));
        NodeId::from_index(number as usize)
    }

    #[cold]
    fn mention_sparse_node(&mut self, number: u32, offset: u32) -> NodeId {
        let mention = || self.nodes.mention(NodeMention::Numbered { number, offset });
        *self.lookup.sparse_nodes.entry(number).or_insert_with(mention)
    }

    pub fn add_numbered_node(&mut self, node: Node) {
        let index = self.nodes.defined.len() as u32;
        self.nodes.defined.push(node);
        match self.pieces.last_mut() {
            Some(Piece::Nodes(indices)) if indices.end == index => indices.end += 1,
            _ => self.pieces.push(Piece::Nodes(index..index + 1)),
        }
    }

    pub fn add_inline_node(&mut self, node: Node) -> NodeId {
        self.nodes.defined.push(node);
        self.nodes.mention(NodeMention::Inline(self.nodes.defined.len() as u32 - 1))
    }
}

impl ChunkNodes {
    fn mention(&mut self, mention: NodeMention) -> NodeId {
        self.mentions.push(mention);
        NodeId::from_index(self.first_mention + self.mentions.len() - 1)
    }
}
