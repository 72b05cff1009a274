//! Names and places: what ties the graph to its text.

use super::List;

/// An interned name or string, with its escapes decoded. Bytes, not necessarily UTF-8.
pub type Symbol = List<u8>;

/// The name of a global or of a type.
///
/// A number is a spelling, not an index. The printer renumbers when an edit has left a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    /// `@main`
    Text(Symbol),
    /// `@7`
    Number(u32),
}

impl Name {
    /// The text, unless this is a number.
    pub fn text(self) -> Option<Symbol> {
        match self {
            Self::Text(symbol) => Some(symbol),
            Self::Number(_) => None,
        }
    }

    /// Checks that LLVM can hold `text` as the name of a value or a comdat.
    ///
    /// # Errors
    /// With the reason why it cannot.
    pub fn check_text(text: &[u8]) -> Result<(), &'static str> {
        match memchr::memchr(0, text) {
            Some(_) => Err("a name cannot hold a NUL byte"),
            None => Ok(()),
        }
    }
}

/// The name of a parameter, block or instruction.
///
/// An edit need not keep these unique or in sequence. The printer gives the later of two equal
/// names a suffix, and renumbers a function whose numbers no longer follow each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocalName {
    /// No name: an instruction without a result, or a new value, which takes the next number.
    #[default]
    None,
    /// `%sum`
    Text(Symbol),
    /// `%7`, with the number written at the definition.
    Number(u32),
    /// `%7`, with the number left out at the definition.
    Implicit(u32),
}

impl LocalName {
    /// How the input refers to the value.
    pub fn name(self) -> Option<Name> {
        match self {
            Self::None => None,
            Self::Text(symbol) => Some(Name::Text(symbol)),
            Self::Number(number) | Self::Implicit(number) => Some(Name::Number(number)),
        }
    }
}

/// Where something stood in the input; [`Module::span`](super::Module::span) turns it into
/// a place for a diagnostic.
///
/// It is an offset into the module's source files, laid end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(pub(crate) u32);

impl Location {
    /// The location of what has no place in the input.
    pub const NONE: Self = Self(u32::MAX);
}

impl Default for Location {
    fn default() -> Self {
        Self::NONE
    }
}

/// The start of the names that LLVM keeps for its intrinsics and its own variables.
pub(crate) const RESERVED_PREFIX: &[u8] = b"llvm.";

/// The variables that list the constructors and the destructors of globals.
pub(crate) const STRUCTOR_LISTS: [&str; 2] = ["llvm.global_ctors", "llvm.global_dtors"];

/// The variables that list what the optimiser, or also the linker, must keep.
pub(crate) const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

/// The section of the globals that only speak to LLVM, and do not reach the object file.
pub(crate) const METADATA_SECTION: &str = "llvm.metadata";

/// Whether `name` is one of the [`STRUCTOR_LISTS`].
pub(crate) fn is_structor_list(name: &[u8]) -> bool {
    STRUCTOR_LISTS.iter().any(|list| list.as_bytes() == name)
}
