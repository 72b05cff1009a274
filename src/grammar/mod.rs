//! The words of LLVM's language, and the releases that have each.
//!
//! The enums are generated from the tables in the crate's `grammar/` directory. Each has `ALL`,
//! `name`, `from_name` and `releases`, and a method for each further column of its table.
//!
//! ```
//! use llwright::grammar::{AttributeKind, Release};
//!
//! let noundef = AttributeKind::from_name(b"noundef").unwrap();
//! assert!(noundef.on_parameter() && noundef.is_hint());
//! assert_eq!(noundef.releases().first, Release::major(11));
//! ```

mod columns;
mod constraint;
mod release;
mod release_set;
mod text;

pub use columns::{ArgumentKind, DiWordClass, FieldKind, FieldRule, TypeRequirement};
pub(crate) use release_set::{ReleaseSet, SharedReleaseSet};
pub(crate) use text::{rows_from, without_heading};

pub(crate) use constraint::{Constraint, ConstraintRole};
pub(crate) use release::clang_version;
pub use release::{Release, Releases, UnknownRelease};

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

/// The words of `allockind`, in the order of their bits in bitcode.
pub(crate) const ALLOCATION_KINDS: [&str; 6] =
    ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

/// Whether a name or a label may hold `byte` without quotes.
pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)
}

impl Flag {
    /// The releases in which `opcode` takes this flag, if any does.
    pub fn releases_on(self, opcode: Opcode) -> Option<Releases> {
        let found = self.opcodes().iter().find(|(taker, _)| *taker == opcode);
        found.map(|&(_, releases)| releases)
    }
}

impl DiOperation {
    /// The row for `word`, if some release accepts it in an expression.
    pub(crate) fn of(word: DiWord) -> Option<Self> {
        let name = word.name();
        match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "DW_OP_reg" => Some(Self::DwOpReg1),
            "DW_OP_breg" => Some(Self::DwOpBreg1),
            _ => Self::from_name(name.as_bytes()),
        }
    }
}

impl DiWord {
    /// How many operands it has, if it is an operation that some release takes.
    pub(crate) fn operand_count(self) -> Option<usize> {
        match self {
            // The early spellings of a fragment and of an entry value.
            Self::DwOpBitPiece => Some(2),
            Self::DwOpEntryValue => Some(1),
            _ => Some(DiOperation::of(self)?.operands()),
        }
    }
}

impl DiKind {
    /// The rule for `field`, if some release has it in this kind of node.
    #[inline]
    pub fn field(self, field: DiField) -> Option<&'static FieldRule> {
        self.fields().get(usize::from(FIELD_INDEX[self as usize][field as usize]))
    }
}

/// Where each field stands in [`DiKind::fields`], or past the end if it is not there.
static FIELD_INDEX: [[u8; DiField::ALL.len()]; DiKind::ALL.len()] = {
    let mut index = [[u8::MAX; DiField::ALL.len()]; DiKind::ALL.len()];
    let mut kind = 0;
    while kind < index.len() {
        let rules = DiKind::ALL[kind].fields();
        let mut position = 0;
        while position < rules.len() {
            index[kind][rules[position].field as usize] = position as u8;
            position += 1;
        }
        kind += 1;
    }
    index
};
