//! The things that releases differ on, and how a message names each.

use std::fmt::{self, Display};

use crate::grammar::{self, Change, Construct, DiField, DiKind, Flag, Opcode, Releases};

/// A row of one of the grammar's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Word(Word),
    Flag(Flag, Opcode),
    Expression(Opcode),
    Field(DiKind, DiField),
    Construct(Construct),
    Change(Change),
}

impl Feature {
    #[inline(always)]
    pub fn releases(self) -> Releases {
        let releases = match self {
            Self::Word(word) => Some(word.releases()),
            Self::Flag(flag, opcode) => flag.releases_on(opcode),
            Self::Expression(opcode) => opcode.constant_releases(),
            Self::Field(kind, field) => kind.field(field).map(|rule| rule.releases),
            Self::Construct(construct) => Some(construct.releases()),
            Self::Change(change) => Some(change.releases()),
        };
        releases.unwrap_or(Releases::NONE)
    }

    /// The word to point at in its statement.
    pub fn word(self) -> Option<String> {
        match self {
            Self::Word(word) => Some(word.spelling()),
            Self::Flag(flag, _) => Some(flag.name().to_owned()),
            Self::Expression(opcode) => Some(opcode.name().to_owned()),
            Self::Field(_, field) => Some(field.name().to_owned()),
            Self::Construct(construct) => first_quoted(construct.description()),
            Self::Change(change) => first_quoted(change.description()),
        }
    }
}

/// The first word in backquotes of a table's description, which is the word that the text spells.
fn first_quoted(description: &str) -> Option<String> {
    description.split('`').nth(1).map(str::to_owned)
}

impl Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Word(word) => write!(f, "{}`{}`", word.introduction(), word.spelling()),
            Self::Flag(flag, opcode) => write!(f, "`{}` on `{}`", flag.name(), opcode.name()),
            Self::Expression(opcode) => write!(f, "`{}` as a constant expression", opcode.name()),
            Self::Field(kind, field) => {
                write!(f, "the field `{}` of `!{}`", field.name(), kind.name())
            }
            Self::Construct(construct) => f.write_str(construct.description()),
            Self::Change(change) => f.write_str(change.description()),
        }
    }
}

impl From<Construct> for Feature {
    fn from(construct: Construct) -> Self {
        Self::Construct(construct)
    }
}

/// Defines `Word` from lines of the form `Enum: "what a message says before it" "its sigil"`.
macro_rules! words {
    ($($kind:ident: $introduction:literal $($sigil:literal)?,)*) => {
        /// A word that has the same releases wherever it stands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Word {
            $($kind(grammar::$kind),)*
        }

        impl Word {
            #[inline(always)]
            fn releases(self) -> Releases {
                match self { $(Self::$kind(word) => word.releases(),)* }
            }

            fn spelling(self) -> String {
                match self { $(Self::$kind(word) => [$($sigil,)? word.name()].concat(),)* }
            }

            fn introduction(self) -> &'static str {
                match self { $(Self::$kind(_) => $introduction,)* }
            }
        }

        $(impl From<grammar::$kind> for Feature {
            fn from(word: grammar::$kind) -> Self {
                Self::Word(Word::$kind(word))
            }
        })*
    };
}

words! {
    AttributeKind: "the attribute ",
    CallingConvention: "the calling convention ",
    Capture: "the captured part ",
    ComdatKind: "the comdat kind ",
    DiKind: "the node " "!",
    DiWord: "the debug-info constant ",
    FloatType: "the type ",
    Keyword: "",
    Linkage: "the linkage ",
    MemoryLocation: "the memory location ",
    Opcode: "the instruction ",
    Preemption: "",
    RecordKind: "the debug record " "#",
    RmwOp: "the atomic operation ",
    Sanitizer: "a variable's ",
    SpecialType: "the type ",
    SummaryField: "the summary field ",
    TailKind: "",
    UnnamedAddr: "",
    UnwindTable: "the unwind table kind ",
}
