//! The data layout string, and where it puts each type in memory.

mod parse;
mod text;
mod types;

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::grammar::{Promise, Release};
use crate::ir::{Align, Module};

pub use parse::DataLayoutError;
pub(crate) use text::LayoutText;
pub use types::{TypeLayout, TypeLayouts};

/// What a `target datalayout` string says, over LLVM's defaults. [`TypeLayouts`] applies it to types.
///
/// ```
/// use llwright::analysis::DataLayout;
///
/// let layout = DataLayout::parse(b"e-p3:32:32-i64:64-A5")?;
/// assert_eq!((layout.pointer_bits(0), layout.pointer_bits(3)), (64, 32));
/// assert_eq!(layout.alloca_space(), 5);
/// # Ok::<(), llwright::analysis::DataLayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    big_endian: bool,
    alloca_space: u32,
    global_space: u32,
    program_space: u32,
    non_integral_spaces: Vec<u32>,
    /// By address space. Space 0 is always there.
    pointers: BTreeMap<u32, PointerLayout>,
    /// By width in bits, as are the next two. Never empty.
    integers: BTreeMap<u64, Alignments>,
    floats: BTreeMap<u64, Alignments>,
    vectors: BTreeMap<u64, Alignments>,
    aggregates: Alignments,
    /// `ve`: whether a vector is aligned as one of its elements is.
    vectors_take_element_alignment: bool,
    /// Whether a vector that the string leaves out is aligned like an array of its elements.
    aligns_vectors_by_element: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PointerLayout {
    bits: u32,
    index_bits: u32,
    alignments: Alignments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Alignments {
    abi: Align,
    preferred: Align,
}

impl DataLayout {
    /// Reads a data layout string. Whatever some release of LLVM accepts is accepted.
    pub fn parse(text: &[u8]) -> Result<Self, DataLayoutError> {
        parse::data_layout(text)
    }

    /// The layout of `module`; LLVM's default if it states none.
    pub fn of(module: &Module) -> Result<Self, DataLayoutError> {
        Self::parse(module.data_layout_text())
    }

    /// As [`of`](Self::of), with an error that points at the module's `target datalayout`.
    pub(crate) fn checked(module: &Module) -> Result<Self, Diagnostic> {
        let location = module.data_layout.map(|layout| layout.location).unwrap_or_default();
        Self::of(module).map_err(|error| Diagnostic::error(error).at(module.span(location)))
    }

    /// The layout that `release` uses for `module`: the stated one, or else that of its back end.
    pub(crate) fn in_effect(module: &Module, release: Release) -> Result<Self, Diagnostic> {
        let layout = match LayoutText::of_module(module, release).map(|text| text.parse()) {
            Some(Ok(layout)) => layout,
            _ => Self::checked(module)?,
        };
        Ok(layout.in_release(release))
    }

    /// The same string as `release` reads it.
    pub(crate) fn in_release(self, release: Release) -> Self {
        let aligns_vectors_by_element = !Promise::BitVectorAlignment.releases().contains(release);
        Self { aligns_vectors_by_element, ..self }
    }

    /// The same layout, but with the pointers of `other`. Between releases those differ only in
    /// address spaces that one of them lacks, whose use is refused by itself.
    pub(crate) fn with_pointers_of(self, other: &Self) -> Self {
        Self { pointers: other.pointers.clone(), ..self }
    }

    /// Whether the most significant byte of a number comes first.
    pub fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    /// The address space of `alloca`.
    pub fn alloca_space(&self) -> u32 {
        self.alloca_space
    }

    /// The address space in which LLVM makes new global variables.
    pub fn global_space(&self) -> u32 {
        self.global_space
    }

    /// The address space of functions.
    pub fn program_space(&self) -> u32 {
        self.program_space
    }

    /// Whether pointers into `space` have no stable value as integers.
    pub fn is_non_integral(&self, space: u32) -> bool {
        self.non_integral_spaces.contains(&space)
    }

    /// The width of a pointer into `space`.
    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    /// The width at which `getelementptr` computes offsets in `space`.
    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    /// A space that the string leaves out is like space 0.
    fn pointer(&self, space: u32) -> PointerLayout {
        *self.pointers.get(&space).unwrap_or(&self.pointers[&0])
    }

    /// A width that the string leaves out is aligned like the next wider one, or else the widest.
    fn integer(&self, bits: u64) -> Alignments {
        let wider = self.integers.range(bits..).next();
        let entry = wider.or(self.integers.last_key_value());
        *entry.expect("the defaults have integers").1
    }
}

impl Default for DataLayout {
    /// The layout that the empty string stands for.
    fn default() -> Self {
        let natural = |widths: &[u64]| -> BTreeMap<_, _> {
            let entry = |&bits| (bits, Alignments::natural(bits));
            widths.iter().map(entry).collect()
        };
        let at_least =
            |bits| Alignments { abi: Alignments::natural(bits).abi, ..Alignments::natural(64) };
        let pointer =
            PointerLayout { bits: 64, index_bits: 64, alignments: Alignments::natural(64) };
        let mut integers = natural(&[1, 8, 16, 32]);
        integers.insert(64, at_least(32));
        Self {
            big_endian: false,
            alloca_space: 0,
            global_space: 0,
            program_space: 0,
            non_integral_spaces: Vec::new(),
            pointers: BTreeMap::from([(0, pointer)]),
            integers,
            floats: natural(&[16, 32, 64, 128]),
            vectors: natural(&[64, 128]),
            aggregates: at_least(8),
            vectors_take_element_alignment: false,
            aligns_vectors_by_element: false,
        }
    }
}

impl Alignments {
    /// The smallest power of two that holds `bits`, up to the largest alignment there is.
    fn natural(bits: u64) -> Self {
        let bytes = bits.div_ceil(8).min(1 << 32).next_power_of_two();
        let abi = Align::new(bytes).expect("a power of two within the limit");
        Self { abi, preferred: abi }
    }
}
