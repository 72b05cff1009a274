//! Attributes of functions, calls, parameters and variables.

use super::{Comments, ConstantId, List, Location, Set, Symbol, TypeId, Value};
use crate::grammar::{
    AttributeKind, Capture, DenormalMode, MemoryAccess, MemoryLocation, UnwindTable,
};

/// Attributes in the order written. [`Module::attributes`](super::Module::attributes) looks through
/// the groups among them.
pub type Attributes = List<Attribute>;

/// One attribute, or a reference to a group of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// `nounwind`, `align 8`, `byval(%T)`
    Keyword(AttributeKind, Argument),
    /// `"key"` or `"key"="value"`
    String(Symbol, Option<Symbol>),
    /// `#7`. A group that is never defined is empty, as in LLVM.
    Group(u32),
}

impl From<AttributeKind> for Attribute {
    fn from(kind: AttributeKind) -> Self {
        Self::Keyword(kind, Argument::None)
    }
}

impl Attribute {
    /// The keyword, unless this is a string or a group.
    pub fn kind(self) -> Option<AttributeKind> {
        match self {
            Self::Keyword(kind, _) => Some(kind),
            _ => None,
        }
    }

    /// The argument, if this has the keyword `kind`.
    pub(crate) fn argument_of(self, kind: AttributeKind) -> Option<Argument> {
        match self {
            Self::Keyword(found, argument) if found == kind => Some(argument),
            _ => None,
        }
    }
}

/// What follows an attribute's keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Argument {
    /// Nothing.
    None,
    /// `align 8`, `alignstack(16)`, `dereferenceable(4)`
    Int(u64),
    /// `allocsize(0, 1)`, `vscale_range(1)`
    Ints(u32, Option<u32>),
    /// `byval(%T)`
    Type(TypeId),
    /// `allockind("alloc,zeroed")`
    String(Symbol),
    /// `uwtable(sync)`
    UnwindTable(UnwindTable),
    /// `memory(argmem: read)`
    Memory(Memory),
    /// `nofpclass(nan inf)`, as LLVM's mask.
    FpClass(u32),
    /// `range(i32 0, 10)`, as two integer constants.
    Range(ConstantId, ConstantId),
    /// `initializes((0, 4), (8, 12))`, as `i64` constants: start, end, start, end.
    Ranges(List<Value>),
    /// `captures(address, ret: provenance)`
    Captures(Captures),
    /// `denormal_fpenv(dynamic, float: preservesign)`
    Denormals(Denormals),
}

/// The argument of `denormal_fpenv(...)`. Each pair is the mode for results, then that for operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Denormals {
    /// The modes for every type but `float`.
    pub default: [DenormalMode; 2],
    /// The modes for `float`.
    pub float: [DenormalMode; 2],
}

impl Denormals {
    /// The string attributes that said the same at first: for all types, and for `float`.
    pub(crate) const KEYS: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];

    /// How those spell `mode`.
    pub(crate) fn mode_string(mode: DenormalMode) -> &'static str {
        match mode {
            DenormalMode::Preservesign => "preserve-sign",
            DenormalMode::Positivezero => "positive-zero",
            other => other.name(),
        }
    }

    /// Reads the value of one: `results,operands`, or one mode for both. No word at all is `ieee`.
    pub(crate) fn read_modes(text: &[u8]) -> Option<[DenormalMode; 2]> {
        let mode = |name: &[u8]| match name {
            b"" => Some(DenormalMode::Ieee),
            _ => DenormalMode::ALL
                .iter()
                .copied()
                .find(|&it| Self::mode_string(it).as_bytes() == name),
        };
        let mut names = text.splitn(2, |&byte| byte == b',');
        let results = names.next()?;
        let operands = names.next().filter(|name| !name.is_empty()).unwrap_or(results);
        Some([mode(results)?, mode(operands)?])
    }

    /// The modes that hold where none are written.
    pub const IEEE: [DenormalMode; 2] = [DenormalMode::Ieee; 2];
}

/// The argument of `memory(...)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// The access to every location that is not listed, if written.
    pub default: Option<MemoryAccess>,
    listed: [Option<MemoryAccess>; MemoryLocation::ALL.len()],
    /// Whether the target's locations are written together, as `target_mem`.
    pub(crate) joins_target_locations: bool,
}

impl Memory {
    /// The locations that `target_mem` stands for.
    pub(crate) const TARGET_LOCATIONS: [MemoryLocation; 2] =
        [MemoryLocation::TargetMem0, MemoryLocation::TargetMem1];

    /// These accesses as LLVM prints them: only the locations that differ from `default` are listed.
    pub(crate) fn new(
        default: MemoryAccess,
        accesses: impl IntoIterator<Item = (MemoryLocation, MemoryAccess)>,
    ) -> Self {
        let mut memory = Self::default();
        for (location, access) in accesses {
            memory.set(location, (access != default).then_some(access));
        }
        if default != MemoryAccess::None || memory == Self::default() {
            memory.default = Some(default);
        }
        memory
    }

    /// The access to print for `target_mem`, if its locations are written together and agree.
    pub(crate) fn joint_target_access(&self) -> Option<MemoryAccess> {
        let [first, second] = Self::TARGET_LOCATIONS.map(|location| self.listed(location));
        if self.joins_target_locations && first == second { first } else { None }
    }

    /// The access written for `location`.
    pub fn listed(&self, location: MemoryLocation) -> Option<MemoryAccess> {
        self.listed[location as usize]
    }

    /// Writes an access for `location`, or leaves it to the default.
    pub fn set(&mut self, location: MemoryLocation, access: Option<MemoryAccess>) {
        self.listed[location as usize] = access;
    }

    /// The access that holds for `location`.
    pub fn access(&self, location: MemoryLocation) -> MemoryAccess {
        self.listed(location).or(self.default).unwrap_or(MemoryAccess::None)
    }
}

/// The argument of `captures(...)`. A set is empty if its part is not written; `none` is a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Captures {
    /// What is captured in any way but through the result.
    pub other: Set<Capture>,
    /// What follows `ret:`.
    pub result: Set<Capture>,
}

/// `attributes #7 = { ... }`
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AttributeGroup {
    /// The members, none of which is a group.
    pub attributes: Attributes,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
}

impl AttributeGroup {
    /// A group that has no place in the input.
    pub fn new(attributes: Attributes) -> Self {
        Self { attributes, location: Location::NONE, comments: Comments::NONE }
    }
}
