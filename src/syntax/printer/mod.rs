//! Writes a [`Module`] as `llvm-dis` would, with the comments, names and order that it came with.

mod attributes;
mod batches;
mod constants;
mod function;
mod globals;
mod instructions;
mod items;
mod labels;
mod marks;
mod metadata;
mod names;

use std::io;
use std::sync::LazyLock;

pub(crate) use self::marks::{Mark, Marked};
use self::names::LocalNames;
use crate::ir::spelling::{Snippet, write_index, write_number};
use crate::ir::{
    Body, Comments, Global, GlobalId, HashMap, IdMap, Item, Module, Symbol, Type, TypeId,
};

/// Writes `module` to `out`, a piece at a time. A large module is printed on all cores.
///
/// ```
/// let module = llwright::parse(llwright::diagnostic::Source::new("in.ll", "@one =  constant i32 1 ; just one"))?;
/// let mut text = Vec::new();
/// llwright::print(&module, &mut text)?;
/// assert_eq!(text, b"@one = constant i32 1 ; just one\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Those of `out`.
///
/// # Panics
/// An edit can leave a graph that is no IR at all, such as an instruction without its operands.
/// Printing that may panic; [`verify`](crate::verify()) reports it instead.
pub fn print(module: &Module, out: &mut impl io::Write) -> io::Result<()> {
    let items = module.items();
    batches::write(&Spellings::new(module, &items), &items, out)
}

/// What all the threads that print a module share.
pub(crate) struct Spellings<'a> {
    module: &'a Module,
    /// The text of each type that is short, as nearly all are.
    types: IdMap<Type, Option<Snippet<32>>>,
    /// The number of each node, apart from the nodes so that a mention need not fetch one.
    node_numbers: Vec<Option<u32>>,
    /// The number of each unnamed global that cannot keep its own.
    global_numbers: IdMap<Global, Option<u32>>,
    program_space: u32,
}

impl<'a> Spellings<'a> {
    pub fn new(module: &'a Module, items: &[Item]) -> Self {
        let mut types = IdMap::<Type, Option<Snippet<32>>>::default();
        let mut text = Vec::new();
        for ty in module.interned::<Type>() {
            if module.type_parts(ty).all(|part| types[part].is_some()) {
                text.clear();
                module.write_type(&mut text, ty);
                types[ty] = Snippet::new(&text);
            }
        }
        let global_numbers = names::global_numbers(module, items);
        let node_numbers = module.node_ids().map(|node| module[node].number()).collect();
        Self {
            module,
            types,
            node_numbers,
            global_numbers,
            program_space: module.layout_address_space(b'P'),
        }
    }
}

/// Appends items to a buffer. Each method writes the production that it is named after.
pub(crate) struct Printer<'a> {
    pub out: Vec<u8>,
    /// Where the names and numbers stand in `out`, if that is wanted.
    pub marks: Option<Vec<Mark>>,
    module: &'a Module,
    spellings: &'a Spellings<'a>,
    /// The function being printed.
    body: &'a Body,
    names: LocalNames,
    /// The names in other functions, whose blocks a `blockaddress` has named.
    foreign_names: HashMap<GlobalId, LocalNames>,
}

impl<'a> Printer<'a> {
    pub fn new(spellings: &'a Spellings<'a>, out: Vec<u8>) -> Self {
        static NO_BODY: LazyLock<Body> = LazyLock::new(Body::default);
        Self {
            out,
            marks: None,
            module: spellings.module,
            spellings,
            body: &NO_BODY,
            names: LocalNames::default(),
            foreign_names: HashMap::default(),
        }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// `word` and a blank.
    #[inline]
    fn word(&mut self, word: &str) {
        self.text(word);
        self.out.push(b' ');
    }

    #[inline]
    fn word_if(&mut self, condition: bool, word: &str) {
        if condition {
            self.word(word);
        }
    }

    #[inline]
    fn optional_word(&mut self, word: Option<&str>) {
        if let Some(word) = word {
            self.word(word);
        }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) {
        write_number(&mut self.out, number);
    }

    #[inline]
    fn index(&mut self, number: u32) {
        write_index(&mut self.out, number);
    }

    /// `before`, `number` and `after`.
    #[inline]
    fn number_between(&mut self, before: &str, number: impl itoa::Integer, after: &str) {
        self.text(before);
        self.number(number);
        self.text(after);
    }

    fn string(&mut self, string: Symbol) {
        self.module.write_string(&mut self.out, &self.module[string]);
    }

    /// `before` and `string` in quotes, if there is one.
    fn optional_string(&mut self, before: &str, string: Option<Symbol>) {
        if let Some(string) = string {
            self.text(before);
            self.string(string);
        }
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) {
        match &self.spellings.types[ty] {
            Some(text) => text.append_to(&mut self.out),
            None => self.module.write_type(&mut self.out, ty),
        }
    }

    /// Each of `elements`, with `separator` between them.
    #[inline]
    fn separated<T>(
        &mut self,
        separator: &str,
        elements: impl IntoIterator<Item = T>,
        mut element: impl FnMut(&mut Self, T),
    ) {
        for (index, next) in elements.into_iter().enumerate() {
            if index > 0 {
                self.text(separator);
            }
            element(self, next);
        }
    }

    #[inline]
    fn list<T>(
        &mut self,
        elements: impl IntoIterator<Item = T>,
        element: impl FnMut(&mut Self, T),
    ) {
        self.separated(", ", elements, element);
    }

    /// What `statement` writes, as a line among its `comments`.
    #[inline]
    fn line(&mut self, comments: Comments, statement: impl FnOnce(&mut Self)) {
        if comments == Comments::NONE {
            statement(self);
        } else {
            let (leading, trailing) = comments.split(self.module);
            self.out.extend_from_slice(leading);
            statement(self);
            self.out.extend(trailing.first().map(|_| b' '));
            self.out.extend_from_slice(trailing);
        }
        self.out.push(b'\n');
    }
}
