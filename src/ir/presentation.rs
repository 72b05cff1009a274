//! What a module remembers of how its text looked.

use super::module::EarlyUse;
use super::{AttributeGroup, Comments, Directive, GlobalId, Location, Name, NodeId, Symbol};

/// What lets the printer write a module as it was read. None of it changes what the module means.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presentation {
    /// How the input escaped its first backslash, if it had one.
    pub backslash: Option<Backslash>,
    /// Whether the input skipped a number of a local or a global, as only recent releases may.
    /// If so, gaps that an edit leaves are kept too.
    pub numbering_gaps: bool,
    /// Whether the input has a floating-point literal that only recent releases read, such as
    /// `f0x3DCCCCCD` or `+inf`. If so, all are printed as those releases print them.
    pub float_literals: bool,
    /// The first decimal that had to be rounded to its type, and that no tool would have printed.
    pub rounded_literal: Option<Location>,
    /// Where the input needs a struct before its definition, as only old releases allow. Should an
    /// edit add another kind of such use, the types are printed first.
    pub early_uses: Vec<EarlyUse>,
    /// The order of the text. It may name what has gone, and lacks what is new.
    pub layout: Vec<Item>,
    /// The header lines and attribute groups that a later one replaced, in the order of the text.
    pub superseded: Vec<Superseded>,
}

/// How a backslash is escaped in a string. Old releases print the first, newer ones the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backslash {
    /// `\5C`
    Hex,
    /// `\\`
    Doubled,
}

/// Something that stands at the top level of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    /// Blank lines, and comments that belong to no item.
    Gap(Comments),
    /// The blank line before a new function or section.
    NewBlankLine,
    SourceFilename,
    DataLayout,
    Triple,
    DependentLibraries,
    Assembly(u32),
    Type(Name),
    Comdat(Symbol),
    Global(GlobalId),
    UseOrder(u32),
    AttributeGroup(u32),
    NamedMetadata(Symbol),
    Node(NodeId),
    Summary(u32),
    /// An entry of [`Presentation::superseded`]. The layout has the item that replaced it in its place.
    Superseded(u32),
}

/// A header line or an attribute group that has no effect, because LLVM reads only the last of
/// several. It is printed where it stood, for as long as that last one exists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Superseded {
    pub by: Item,
    pub line: SupersededLine,
    /// Whether it is printed as a comment.
    pub is_commented_out: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SupersededLine {
    Header(Directive),
    Group(AttributeGroup),
}

impl Superseded {
    pub(super) fn comments_mut(&mut self) -> &mut Comments {
        match &mut self.line {
            SupersededLine::Header(directive) => &mut directive.comments,
            SupersededLine::Group(group) => &mut group.comments,
        }
    }
}
