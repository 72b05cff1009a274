//! The tables that the numbers in records index, and the small steps that all chapters use.

use std::hash::{Hash, Hasher};

use crate::bitcode::fault::{Fault, Result, entry, known_or_none, narrow, require};
use crate::bitcode::record::Record;
use crate::bitcode::window::FileBlock;
use crate::grammar::{DiWord, DiWordClass, FieldRule, NodeLayout, Opcode, Release, Releases};
use crate::ir::{
    Align, Attachment, Attributes, Convention, Flags, Global, GlobalId, HIGHEST_ADDRESS_SPACE,
    HashMap, IdMap, Metadata, Module, NESTING_LIMIT, Name, Node, NodeId, Operand, Scope, Symbol,
    TypeId, Value,
};

/// Far more than any compiler's output needs.
const COPIES_PER_BYTE: usize = 32;

/// Turns records into the graph. Each chapter of the format adds its methods in a file of its own.
pub(super) struct Builder {
    /// While code is read, this has no globals, and may be a [fork](Module::fork).
    pub module: Module,
    /// How many nodes come before the module's own, if it is a fork.
    pub earlier_nodes: usize,
    /// The release whose spelling the module gets.
    pub release: Release,
    pub tables: Tables,
    /// Each `blockaddress`, as its function and the index of its block.
    pub block_addresses: Vec<(GlobalId, usize)>,
    pub locations: Locations,
    pub memo: Memo,
    /// How much more may be [copied](Self::note_copies).
    allowance: usize,
}

/// What the numbers in records stand for.
#[derive(Clone, Default)]
pub(super) struct Tables {
    pub types: Vec<TypeId>,
    /// The globals, the module's constants, and then the values of the function being read, each
    /// with its type.
    pub values: Vec<(Value, TypeId)>,
    /// The type of each global as an operand.
    pub global_types: IdMap<Global, Option<TypeId>>,
    /// The module's metadata, and then that of the function being read.
    pub metadata: Vec<MetadataEntry>,
    /// The members of each `!DIArgList`.
    pub argument_lists: Vec<Vec<u64>>,
    /// The first is empty.
    pub attribute_lists: Vec<AttributeList>,
    pub metadata_kinds: HashMap<u64, Symbol>,
    pub bundle_tags: Vec<Symbol>,
    pub scopes: Vec<Scope>,
    /// The extent of each constant that has operands.
    pub extents: HashMap<Value, Extent>,
    /// The address space of functions, by the data layout.
    pub program_space: u32,
    /// That of the stack.
    pub stack_space: u32,
}

/// The locations that are not `distinct`. An instruction spells its own out, so equal ones have to
/// be found.
#[derive(Default)]
pub(super) struct Locations {
    /// Those that name only nodes of the module, and so may be in any function.
    pub shared: HashMap<DebugLocation, NodeId>,
    /// The others, of the function being read.
    pub local: HashMap<DebugLocation, NodeId>,
    /// The nodes from this one on belong to functions. `None` until those of the module have ids.
    pub first_local_node: Option<NodeId>,
}

/// Answers that are slow to work out and often asked for, and buffers that are used again.
#[derive(Default)]
pub(super) struct Memo {
    /// By type and bits.
    pub floats: HashMap<(TypeId, u128), Value>,
    /// By opcode and mask.
    pub flags: HashMap<(Option<Opcode>, u64), Flags>,
    pub debug_words: HashMap<(DiWordClass, u64), DiWord>,
    pub debug_flags: HashMap<(DiWordClass, u64), Metadata>,
    /// The fields of each layout, in the order of printing.
    pub fields: HashMap<NodeLayout, Vec<PlacedField>>,
    pub operands: Vec<Operand>,
    pub attachments: Vec<Attachment>,
    text: Vec<u8>,
}

/// A field of a debug-info node, as the module's release writes it.
#[derive(Clone, Copy)]
pub(super) struct PlacedField {
    pub rule: &'static FieldRule,
    /// Where it stands in the record.
    pub position: usize,
    /// The operand for which it is not printed, if there is one.
    pub absent: Option<u64>,
}

/// What the record of a function says, beyond what any global has.
#[derive(Clone, Copy)]
pub(super) struct FunctionHeader {
    pub convention: Convention,
    /// The number of its list of attributes.
    pub attributes: u32,
    pub gc: Option<Symbol>,
    pub preferred_align: Option<Align>,
    /// One more than the numbers of its prefix, prologue and personality; 0 for none.
    pub constants: [u32; 3],
}

/// A function with code. Until that is read, a variable stands in for it, which costs far less.
pub(super) struct Definition {
    pub id: GlobalId,
    pub header: FunctionHeader,
    pub code: FileBlock,
}

#[derive(Clone, Copy)]
pub(super) enum MetadataEntry {
    Plain(Metadata),
    /// A parameter or an instruction, by its number.
    Local(u32, TypeId),
    /// An index into [`Tables::argument_lists`].
    ArgumentList(u32),
}

/// The attributes of a function or a call.
#[derive(Clone, Default)]
pub(super) struct AttributeList {
    pub function: Attributes,
    pub result: Attributes,
    /// Those of each parameter that has any, with its index.
    pub params: Vec<(usize, Attributes)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct DebugLocation {
    pub line: u32,
    pub column: u32,
    pub scope: Metadata,
    pub inlined_at: Metadata,
    pub is_implicit: bool,
    pub atom_group: u64,
    pub atom_rank: u8,
}

impl Hash for DebugLocation {
    /// Nearly every instruction with debug info is hashed, so the fields are packed.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut number = |metadata| match metadata {
            Metadata::Node(node) => node.index() as u64,
            other => {
                other.hash(state);
                0
            }
        };
        let nodes = number(self.scope) << 32 | number(self.inlined_at);
        let place = u64::from(self.line) << 32 | u64::from(self.column) << 8;
        (nodes, place | u64::from(self.atom_rank), self.atom_group).hash(state);
    }
}

/// How deep and how long a type or a constant is when it is spelled out. Bitcode shares their
/// parts and text does not, so a few records could otherwise make a text without end.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    depth: u16,
    parts: u64,
}

impl Extent {
    const MOST_PARTS: u64 = 1 << 28;

    /// Counts one more operand.
    pub fn add(&mut self, operand: Extent) -> Result {
        self.depth = self.depth.max(operand.depth + 1);
        self.parts += operand.parts + 1;
        if self.depth > NESTING_LIMIT {
            return Err(too_deep());
        }
        require(self.parts <= Self::MOST_PARTS, "a type or constant has more than 2^28 parts")
    }
}

pub(super) fn too_deep() -> Fault {
    Fault::new(format_args!("a type or constant is nested more than {NESTING_LIMIT} deep"))
}

impl Locations {
    #[inline]
    fn is_of_module(&self, node: NodeId) -> bool {
        Some(node) < self.first_local_node
    }

    /// Notes a location that the file holds as a node.
    pub fn define(&mut self, location: DebugLocation, node: NodeId) {
        let table = if self.is_of_module(node) { &mut self.shared } else { &mut self.local };
        table.insert(location, node);
    }

    /// The node of an instruction's location, which is `fresh` if it has not been met.
    #[inline]
    pub fn find_or_add(&mut self, location: DebugLocation, fresh: NodeId) -> NodeId {
        let is_shared = |metadata| match metadata {
            Metadata::Node(node) => self.is_of_module(node),
            other => other == Metadata::Null,
        };
        if !is_shared(location.inlined_at) || !is_shared(location.scope) {
            return *self.local.entry(location).or_insert(fresh);
        }
        match self.local.get(&location) {
            Some(&defined) => defined,
            None => *self.shared.entry(location).or_insert(fresh),
        }
    }
}

impl Builder {
    pub fn new(module: Module, release: Release) -> Self {
        Self {
            module,
            earlier_nodes: 0,
            release,
            tables: Tables { attribute_lists: vec![AttributeList::default()], ..Tables::default() },
            block_addresses: Vec::new(),
            locations: Locations::default(),
            memo: Memo::default(),
            allowance: 0,
        }
    }

    /// Sets the limit of [`note_copies`](Self::note_copies) for the next `bytes` of the file.
    pub fn allow_copies_for(&mut self, bytes: usize) {
        self.allowance = bytes.saturating_mul(COPIES_PER_BYTE);
    }

    /// Counts elements that the file holds once and the graph at each use, such as the parameters
    /// of a function type, so that memory stays in proportion to the file.
    pub fn note_copies(&mut self, count: usize) -> Result {
        require(count <= self.allowance, "the module expands beyond all reason")?;
        self.allowance -= count;
        Ok(())
    }

    /// Whether the module's release is among `releases`.
    pub fn is_in(&self, releases: Releases) -> bool {
        releases.contains(self.release)
    }

    #[inline(always)]
    pub fn ty(&self, record: &mut Record) -> Result<TypeId> {
        entry("type", &self.tables.types, record.number()?)
    }

    /// The constant or global with this number.
    pub fn constant(&self, number: u64) -> Result<Value> {
        let (value, _) = entry("value", &self.tables.values, number)?;
        require(value.is_constant(), "a local value stands where only a constant may")?;
        Ok(value)
    }

    /// As [`constant`](Self::constant), where the numbers count from 1 so that 0 can stand for none.
    pub fn constant_or_none(&self, number: u64) -> Result<Option<Value>> {
        number.checked_sub(1).map(|index| self.constant(index)).transpose()
    }

    /// As [`Module::constant_type`], which needs the globals.
    pub fn constant_type(&self, value: Value) -> TypeId {
        match value {
            Value::Global(global) => self.tables.global_types[global].expect("it was declared"),
            _ => self.module.constant_type(value),
        }
    }

    /// The id that the next node will get.
    #[inline]
    pub fn next_node(&self) -> NodeId {
        NodeId::from_index(self.earlier_nodes + self.module.node_ids().len())
    }

    /// Adds a node, which is given its number when the module is presented.
    #[inline]
    pub fn add_node(&mut self, node: Node) -> NodeId {
        let id = self.next_node();
        self.module.add_inline_node(node);
        id
    }

    /// Fills in a node that this builder added.
    pub fn set_node(&mut self, id: NodeId, node: Node) {
        self.module.nodes_mut()[id.index() - self.earlier_nodes] = node;
    }

    /// The rest of `record`, as a string.
    pub fn symbol(&mut self, record: &mut Record) -> Result<Symbol> {
        record.text_into(&mut self.memo.text)?;
        Ok(self.module.symbol(&self.memo.text))
    }

    pub fn convention(&self, number: u64) -> Result<Convention> {
        Ok(Convention::of_number(narrow(number)?, |name| self.is_in(name.releases())))
    }
}

/// An alignment, from one more than its logarithm.
#[inline]
pub(super) fn alignment(code: u64) -> Result<Option<Align>> {
    known_or_none("alignment", code, |code| {
        Align::new(1_u64.checked_shl((code - 1).try_into().ok()?)?)
    })
}

pub(super) fn address_space(number: u64) -> Result<u32> {
    require(number <= HIGHEST_ADDRESS_SPACE.into(), "an address space has more than 24 bits")?;
    Ok(number as u32)
}

/// Refuses what cannot be the name of a value or a comdat.
pub(super) fn check_name(name: &[u8]) -> Result {
    require(
        !name.is_empty() && Name::check_text(name).is_ok(),
        "a name is empty or holds a zero byte",
    )
}
