//! The numbers of the format that no table of `grammar/` has, for the reader and the writer alike.

use std::ops::Range;

use crate::grammar::{DiField, DiKind, DiWord, Flag, TailKind};

pub const MAGIC: &[u8] = b"BC\xC0\xDE";
pub const WRAPPER_MAGIC: &[u8] = b"\xDE\xC0\x17\x0B";

// What an entry of a block starts with.
pub const END_BLOCK: u64 = 0;
pub const ENTER_BLOCK: u64 = 1;
pub const DEFINE_ABBREVIATION: u64 = 2;
pub const UNABBREVIATED: u64 = 3;
pub const FIRST_ABBREVIATION: u64 = 4;

/// The width of the ids outside any block.
pub const OUTER_WIDTH: u8 = 2;

/// The record of a block-info block that says which block the next abbreviations are for.
pub const SET_BLOCK: u64 = 1;

// How an abbreviation encodes an operand.
pub const FIXED: u64 = 1;
pub const VARIABLE: u64 = 2;
pub const ARRAY: u64 = 3;
pub const CHARACTER: u64 = 4;
pub const BLOB: u64 = 5;

/// The characters that have a code of six bits.
pub const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// The version of the module's block from which names are in a table of strings.
pub const WITH_STRING_TABLE: u64 = 2;

/// The properties of a block of assembly.
pub const TARGET_FEATURES: &[u8] = b"target_features";
pub const TARGET_CPU: &[u8] = b"target_cpu";

/// The flag of a variable whose record has the type of its value, and not that of its address.
pub const HAS_VALUE_TYPE: u64 = 2;

/// `thread_local` without a model.
pub const GENERAL_DYNAMIC: u64 = 1;

/// The values of `code_model`, by their numbers from 1.
pub const CODE_MODELS: [&str; 5] = ["tiny", "small", "kernel", "medium", "large"];

// What a group of attributes is for. Parameters count from 1.
pub const RESULT: u64 = 0;
pub const FUNCTION: u64 = u32::MAX as u64;

// The arguments of `uwtable`.
pub const SYNC_TABLE: u64 = 1;
pub const ASYNC_TABLE: u64 = 2;

/// Where the argument of `memory` has the version of its layout.
pub const MEMORY_VERSION_SHIFT: u64 = 56;

/// The position of all other memory in that argument. It moved up when `errnomem` took its place.
pub fn other_memory_position(version: u64) -> u64 {
    if version == 0 { 2 } else { 3 }
}

/// The code of `fneg`, which is the only unary operator.
pub const NEGATION: u64 = 0;

/// An operator that has one of these flags has it in its lowest bit.
pub const LOWEST_BIT_FLAGS: [Flag; 4] = [Flag::Exact, Flag::Disjoint, Flag::Nneg, Flag::Samesign];

/// The bits of all the flags that `fast` stands for. Its own bit is that of old releases.
pub const ALL_FAST_MATH: u64 = 0xFE;

// The bits of the operand of a call that holds the calling convention.
pub const TAIL: u64 = 1;
pub const CONVENTION: u64 = 0x3FF;
pub const INVOKE_HAS_TYPE: u64 = 1 << 13;
const MUST_TAIL: u64 = 1 << 14;
pub const HAS_TYPE: u64 = 1 << 15;
const NO_TAIL: u64 = 1 << 16;
pub const HAS_FLAGS: u64 = 1 << 17;

/// The bit that tells each kind of tail call. The first that is set holds, as `musttail` sets two.
pub const TAIL_KINDS: [(u64, TailKind); 3] =
    [(NO_TAIL, TailKind::Notail), (MUST_TAIL, TailKind::Musttail), (TAIL, TailKind::Tail)];

/// What stands before metadata in an operand bundle.
pub const BUNDLED_METADATA: u64 = 1 << 31;

// The flags among the bits of an `alloca`'s alignment.
pub const INALLOCA: u64 = 1 << 5;
pub const HAS_ALLOCATED_TYPE: u64 = 1 << 6;
pub const SWIFTERROR: u64 = 1 << 7;

/// The alignment of an `alloca` outgrew its five bits, and goes on above the flags.
pub fn spread_alignment(code: u64) -> u64 {
    code & 0x1F | code >> 5 << 8
}

/// The inverse of [`spread_alignment`].
pub fn joined_alignment(packed: u64) -> u64 {
    packed & 0x1F | packed >> 8 << 5
}

/// The flag beside the operation of an `atomicrmw`.
pub const ELEMENTWISE: u64 = 1 << 5;

/// The version of expressions from which `DW_OP_plus` and `DW_OP_minus` take no operand.
pub const STACK_ARITHMETIC: u64 = 3;

/// The bit of a compile unit's language that makes it a `sourceLanguageName`.
pub const NAMED_LANGUAGE: u64 = 1 << 63;

/// The operand that stands for a field that is not written.
pub fn absent(kind: DiKind, field: DiField) -> u64 {
    match (kind, field) {
        (DiKind::DIBasicType | DiKind::DIFixedPointType, DiField::Tag) => {
            DiWord::DwTagBaseType.value()
        }
        (DiKind::DIStringType, DiField::Tag) => DiWord::DwTagStringType.value(),
        (DiKind::DITemplateValueParameter, DiField::Tag) => {
            DiWord::DwTagTemplateValueParameter.value()
        }
        (DiKind::DIMacroFile, DiField::Type) => DiWord::DwMacinfoStartFile.value(),
        (_, DiField::SplitDebugInlining) => 1,
        (_, DiField::EnumKind) => u32::MAX.into(),
        (_, DiField::CoroSuspendIdx) => u64::MAX,
        _ => 0,
    }
}

/// The `ptrAuth` fields of a `!DIDerivedType`, each with its bits in the one operand that they share.
pub const PTRAUTH_FIELDS: [(DiField, Range<u32>); 5] = [
    (DiField::PtrAuthKey, 0..4),
    (DiField::PtrAuthIsAddressDiscriminated, 4..5),
    (DiField::PtrAuthExtraDiscriminator, 5..21),
    (DiField::PtrAuthIsaPointer, 21..22),
    (DiField::PtrAuthAuthenticatesNullValues, 22..23),
];
