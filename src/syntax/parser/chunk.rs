//! What the parser makes of one piece of the text.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::ir::{
    AttributeGroup, Comdat, Comments, ConstantId, Directive, Global, GlobalId, HashMap, IdMap,
    Module, Name, NamedMetadata, Node, NodeId, Pointers, SummaryEntry, Symbol, Type,
    TypeDefinition, TypeId, UseOrder,
};

/// A range of the whole file.
pub(super) type Place = Range<u32>;

/// The items of a chunk, with ids of the chunk's own.
///
/// A [`GlobalId`] or [`NodeId`] in here is the index of a *mention*: what it names may be defined
/// later, in another chunk, or nowhere.
pub(super) struct Chunk {
    /// The interned tables, and the types and the data layout read so far. It has no other items.
    pub module: Module,
    pub pieces: Vec<Piece>,
    pub globals: Vec<Global>,
    pub nodes: ChunkNodes,
    pub global_mentions: Vec<GlobalMention>,
    /// The types written before globals, to be held against their definitions.
    pub claims: Vec<Claim>,
    /// Where each named type that had no definition yet was first written.
    pub type_mentions: Vec<(Name, Place)>,
    /// Where each `blockaddress` names its block.
    pub block_mentions: Vec<(GlobalId, Name, Place)>,
    /// Each error with its offset, by which they are sorted.
    pub errors: Vec<(u32, Diagnostic)>,
    pub spells_typed_pointers: bool,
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
    pub mentions: Vec<NodeMention>,
}

/// One item. Globals and nodes are many, so they are kept apart, in the same order.
pub(super) enum Piece {
    Gap(Comments),
    Global,
    /// By its index in [`ChunkNodes::defined`], which has the inline ones too.
    Node(u32),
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
    /// The type of the latest claim, so that a run of equal ones is recorded once.
    pub claimed: Option<TypeId>,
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

pub(super) struct Claim {
    pub global: GlobalId,
    pub ty: TypeId,
    pub place: Place,
}

/// What speeds up the reading of a chunk, and is of no use afterwards.
#[derive(Default)]
pub(super) struct Lookup {
    pub named_globals: IdMap<[u8], Option<GlobalId>>,
    pub numbered_globals: HashMap<u32, GlobalId>,
    pub numbered_nodes: HashMap<u32, NodeId>,
    pub named_types: IdMap<[u8], Option<TypeId>>,
    /// The pointer in space 0 to each type.
    pub pointers: IdMap<Type, Option<TypeId>>,
    /// The same where it has been spelled with a star, and so has passed the checks.
    pub spelled_pointers: IdMap<Type, Option<TypeId>>,
    /// The small constants of each integer type, by their value.
    pub small_integers: IdMap<Type, Vec<Option<ConstantId>>>,
    pub type_depths: IdMap<Type, u16>,
    /// `!DIExpression()`, which nearly every debug record has.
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
            claims: Vec::new(),
            type_mentions: Vec::new(),
            block_mentions: Vec::new(),
            errors: Vec::new(),
            spells_typed_pointers: false,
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
                claimed: None,
                called_as: None,
            });
        }
        global
    }

    /// Records that the text at `place` takes `global` to have the type `ty`.
    pub fn claim(&mut self, global: GlobalId, ty: TypeId, place: Place) {
        if self.global_mentions[global.index()].claimed.replace(ty) != Some(ty) {
            self.claims.push(Claim { global, ty, place });
        }
    }

    pub fn mention_node(&mut self, number: u32, offset: u32) -> NodeId {
        *self.lookup.numbered_nodes.entry(number).or_insert_with(|| {
            self.nodes.mentions.push(NodeMention::Numbered { number, offset });
            NodeId::from_index(self.nodes.mentions.len() - 1)
        })
    }

    pub fn add_inline_node(&mut self, node: Node) -> NodeId {
        self.nodes.mentions.push(NodeMention::Inline(self.nodes.defined.len() as u32));
        self.nodes.defined.push(node);
        NodeId::from_index(self.nodes.mentions.len() - 1)
    }
}
