//! The texts and numbers that are worked out once for a whole module.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use bstr::ByteSlice;

use super::numbering::global_numbers;
use super::snippet::Snippet;
use crate::grammar::{DiField, DiKind, Opcode};
use crate::ir::{Global, GlobalId, IdMap, Item, Module, Type};
use crate::syntax::annotations::FUNCTION_ATTRIBUTES;

/// What all the threads that print a module share.
pub(crate) struct Spellings<'a> {
    pub(super) module: &'a Module,
    /// The text of each type that is short, as nearly all are. Without it, printing costs 30% more.
    pub(super) types: IdMap<Type, Option<Snippet<32>>>,
    /// The number of each unnamed global that cannot keep its own.
    pub(super) global_numbers: IdMap<Global, Option<u32>>,
    pub(super) program_space: u32,
    pub(super) describes_attributes: OnceLock<bool>,
    /// The keyword of each instruction. Without them, printing costs 3% more.
    pub(super) opcodes: [Snippet<16>; Opcode::ALL.len()],
}

impl<'a> Spellings<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut types = IdMap::<Type, Option<Snippet<32>>>::default();
        let mut text = Vec::new();
        for ty in module.interned::<Type>() {
            if module.type_parts(ty).all(|part| types[part].is_some()) {
                text.clear();
                module.write_type(&mut text, ty);
                types[ty] = Snippet::new(&text);
            }
        }
        Self { types, ..Self::without_tables(module) }
    }

    /// Enough to print a few lines, at a cost that does not grow with the module.
    pub(super) fn without_tables(module: &'a Module) -> Self {
        Self {
            module,
            types: IdMap::default(),
            describes_attributes: OnceLock::new(),
            global_numbers: IdMap::default(),
            program_space: module.layout_address_space(b'P'),
            opcodes: from_fn(|index| {
                Snippet::new(Opcode::ALL[index].name().as_bytes()).expect("opcodes are short")
            }),
        }
    }

    /// Whether the module has `; Function Attrs:` comments, so that edited functions get them too.
    pub(super) fn describes_attributes(&self) -> bool {
        let has_comment = |function: GlobalId| {
            let (leading, _) = self.module[function].comments.split(self.module);
            leading.lines().any(|line| line.starts_with(FUNCTION_ATTRIBUTES.as_bytes()))
        };
        *self.describes_attributes.get_or_init(|| self.module.functions().any(has_comment))
    }

    /// Numbers the unnamed globals in the order of `items`.
    pub fn with_order(self, items: &[Item]) -> Self {
        Self { global_numbers: global_numbers(self.module, items), ..self }
    }
}

/// `line: ` and `, line: ` for each field. Without them, printing costs 4% more.
pub(super) static FIELDS: LazyLock<[[Snippet<48>; 2]; DiField::ALL.len()]> = LazyLock::new(|| {
    from_fn(|index| ["", ", "].map(|before| joined([before, DiField::ALL[index].name(), ": "])))
});

/// `!DILocation(` for each kind of node.
pub(super) static NODE_HEADS: LazyLock<[Snippet<32>; DiKind::ALL.len()]> =
    LazyLock::new(|| from_fn(|index| joined(["!", DiKind::ALL[index].name(), "("])));

fn joined<const N: usize>(parts: [&str; 3]) -> Snippet<N> {
    Snippet::new(parts.concat().as_bytes()).expect("the words of debug info are short")
}
