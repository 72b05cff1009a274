//! The types of the tables' columns.

use super::{DiField, Releases};

/// What follows the word of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// Nothing.
    None,
    /// `align 8` or `align(8)`, and `align=8` in an attribute group.
    Align,
    /// `alignstack(8)`, and `alignstack=8` in an attribute group.
    StackAlign,
    /// A size: `dereferenceable(8)`.
    Bytes,
    /// A size that may be left out: `dead_on_return` or `dead_on_return(8)`.
    OptionalBytes,
    /// A type: `byref(i32)`.
    Type,
    /// A type that old releases leave out: `byval` or `byval(i32)`.
    OptionalType,
    /// One or two parameter numbers: `allocsize(0, 1)`.
    AllocSize,
    /// A string of words: `allockind("alloc,zeroed")`.
    AllocKind,
    /// One or two bounds: `vscale_range(1, 16)`.
    VscaleRange,
    /// An optional [`UnwindTable`](super::UnwindTable): `uwtable` or `uwtable(sync)`.
    UnwindTable,
    /// Accesses by location: `memory(read, argmem: readwrite)`.
    Memory,
    /// Classes, or their mask: `nofpclass(nan inf)`.
    FpClass,
    /// A type and two bounds: `range(i8 0, 10)`.
    Range,
    /// Ranges of bytes: `initializes((0, 4), (8, 12))`.
    Initializes,
    /// Parts of a pointer: `captures(address, ret: provenance)`.
    Captures,
    /// Modes for denormal numbers: `denormal_fpenv(dynamic, float: preservesign|ieee)`.
    Denormals,
}

/// The types of parameter or result that an attribute can stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeRequirement {
    /// Any type.
    Any,
    /// Any type but `void`.
    NotVoid,
    /// An integer.
    Integer,
    /// An integer, or a vector of integers.
    IntegerOrVector,
    /// A pointer.
    Pointer,
    /// A pointer, or a vector of pointers.
    PointerOrVector,
    /// A floating-point type, or vectors, arrays or a uniform struct of one.
    Float,
}

/// A field of one kind of specialised metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldRule {
    /// Its name.
    pub field: DiField,
    /// The values that one release or another accepts.
    pub value: FieldKind,
    /// Whether every release that has the field wants it written.
    pub required: bool,
    /// The number that it holds where it is not written, unless that is zero or nothing.
    pub(crate) default: Option<u64>,
    /// The releases that have it.
    pub releases: Releases,
}

/// The values of a field of a specialised metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// A number from zero up.
    Unsigned {
        /// The largest.
        max: u64,
    },
    /// A signed number of 64 bits.
    Signed,
    /// A signed number of 64 bits, or any metadata.
    SignedOrNode,
    /// An unsigned number of 64 bits, or any metadata.
    UnsignedOrNode,
    /// An integer of any size.
    BigInt,
    /// `true` or `false`.
    Bool,
    /// A string.
    String,
    /// A string other than `""`.
    NonEmptyString,
    /// Any metadata, or `null`.
    Node,
    /// Any metadata, but not `null`.
    NonNullNode,
    /// Metadata between braces.
    NodeList,
    /// A named constant, or a number.
    Word {
        /// The class of the constant.
        class: DiWordClass,
        /// The largest number.
        max: u64,
    },
    /// Named constants of this class, and numbers, joined by `|`.
    Flags(DiWordClass),
}

/// A family of named constants in debug info.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DiWordClass {
    /// `DW_TAG_*`
    Tag,
    /// `DW_ATE_*`
    Encoding,
    /// `DW_LANG_*`
    Language,
    /// `DW_LNAME_*`
    LanguageName,
    /// `DW_LLVM_LANG_DIALECT_*`
    Dialect,
    /// `DW_OP_*`
    Operation,
    /// `DW_CC_*`
    CallingConvention,
    /// `DW_VIRTUALITY_*`
    Virtuality,
    /// `DW_APPLE_ENUM_KIND_*`
    EnumKind,
    /// `DW_MACINFO_*`
    Macro,
    /// `DIFlag*`
    Flag,
    /// `DISPFlag*`
    SubprogramFlag,
    /// `CSK_*`
    ChecksumKind,
    /// `FullDebug` and its like.
    EmissionKind,
    /// `GNU` and its like.
    NameTableKind,
    /// `Binary` and its like.
    FixedPointKind,
}
