//! What is worked out once for a module, so that the rules need only look it up.

use std::ops::Range;

use crate::analysis::Subprograms;
use crate::grammar::AttributeKind;
use crate::intrinsic::Reading;
use crate::ir::{Attribute, HashSet, IdMap, Location, Module, NodeId, Type, TypeId};

/// What follows from a type and everything inside it.
#[derive(Clone, Copy, Default)]
pub(super) struct TypeFacts {
    /// It has a size, so memory can hold it.
    pub sized: bool,
    /// It is, or holds, a vector whose length depends on `vscale`.
    pub scalable: bool,
    /// It holds a target type that no global variable may have.
    pub never_global: bool,
    /// It holds a target type that the stack may not have.
    pub never_local: bool,
    /// It is a target type without a `zeroinitializer`.
    pub never_zero: bool,
    /// It holds itself, and not through a pointer.
    pub recursive: bool,
    /// A type that it spells and that is invalid wherever it stands.
    pub malformed: Option<TypeId>,
    pub shape: Shape,
}

/// The class of a type's elements, and how many there are.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shape {
    pub scalar: Scalar,
    /// The length of a vector, and whether it is scalable.
    pub lanes: Option<(u32, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Scalar {
    /// An integer of this width.
    Int(u32),
    /// Raw memory of this width.
    Byte(u32),
    /// A floating-point number of this width.
    Float(u32),
    /// A pointer into this address space.
    Pointer(u32),
    #[default]
    Other,
}

impl Shape {
    pub fn of(module: &Module, ty: TypeId) -> Self {
        let lanes = match module[ty] {
            Type::Vector { length, scalable, .. } => Some((length, scalable)),
            _ => None,
        };
        let scalar = match module[module.scalar_type(ty)] {
            Type::Int(width) => Scalar::Int(width),
            Type::Byte(width) => Scalar::Byte(width),
            Type::Float(float) => Scalar::Float(float.bits()),
            Type::Pointer { space, .. } => Scalar::Pointer(space),
            _ => Scalar::Other,
        };
        Self { scalar, lanes }
    }

    pub fn is_int(self) -> bool {
        matches!(self.scalar, Scalar::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.scalar, Scalar::Pointer(_))
    }

    pub fn is_scalable(self) -> bool {
        self.lanes.is_some_and(|(_, scalable)| scalable)
    }
}

/// The keywords in one list of attributes.
#[derive(Clone, Copy, Default)]
pub(super) struct Kinds(u128);

const _: () = assert!(AttributeKind::ALL.len() <= u128::BITS as usize);

impl Kinds {
    pub fn has_several(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn has(self, kind: AttributeKind) -> bool {
        self.0 & (1 << kind as u32) != 0
    }
}

/// The keywords in every list of `module`, with those of its groups.
pub(super) fn kinds(module: &Module) -> IdMap<[Attribute], Kinds> {
    let mut kinds = IdMap::default();
    for list in module.lists() {
        let members = module.attributes(list).filter_map(Attribute::kind);
        kinds[list] = Kinds(members.fold(0, |all, kind| all | 1 << kind as u32));
    }
    kinds
}

/// What is known of one function whose name begins with `llvm.`.
#[derive(Clone)]
pub(super) struct Reserved {
    /// How the releases read it with its declared type, if any knows its name.
    pub reading: Option<Reading>,
    /// Whether the newest release has it, rather than rewrite its calls as it reads them.
    pub is_current: bool,
    /// The parameters that are declared `immarg`, each with its `range`. A release that does not
    /// know the intrinsic goes by these.
    pub declared_immediates: Vec<(usize, Option<Range<i64>>)>,
}

/// What the rules for debug info need to know of the whole module.
#[derive(Default)]
pub(super) struct DebugInfo {
    /// Whether the module flags state the version that LLVM reads.
    pub has_version: bool,
    /// Whether it is in the form of LLVM 3.7 or 3.8, where units list their subprograms.
    pub is_old_form: bool,
    /// The nodes of `!llvm.dbg.cu`.
    pub units: HashSet<NodeId>,
    /// A call of an `llvm.dbg` intrinsic, which no module can have beside a debug record.
    pub intrinsic_call: Option<Location>,
    pub subprograms: Subprograms,
}
