//! The state of a printer, and the small steps that all productions are made of.

use std::sync::LazyLock;

use super::marks::{Mark, Marked};
use super::memo::{Memo, Memos};
use super::numbering::LocalNames;
use super::snippet::write_index;
use super::spellings::Spellings;
use crate::analysis::Cfg;
use crate::ir::spelling::write_number;
use crate::ir::{Body, Comments, GlobalId, HashMap, Id, Module, Symbol, TypeId};

/// Appends items to a buffer. Each method writes the production that it is named after.
pub(crate) struct Printer<'a> {
    pub out: Vec<u8>,
    /// Where the names and numbers stand in `out`, if that is wanted.
    pub marks: Option<Vec<Mark>>,
    pub(super) module: &'a Module,
    pub(super) spellings: &'a Spellings<'a>,
    /// The function being printed.
    pub(super) body: &'a Body,
    pub(super) names: LocalNames,
    /// The memory for a function's graph, which the next uses again.
    pub(super) cfg: Cfg,
    /// The names in other functions, whose blocks a `blockaddress` has named.
    pub(super) foreign_names: HashMap<GlobalId, LocalNames>,
    /// Unused when there are marks, since text from a memo has none.
    pub(super) memos: Memos,
}

impl<'a> Printer<'a> {
    pub fn new(spellings: &'a Spellings<'a>) -> Self {
        static NO_BODY: LazyLock<Body> = LazyLock::new(Body::default);
        Self {
            out: Vec::new(),
            marks: None,
            module: spellings.module,
            spellings,
            body: &NO_BODY,
            names: LocalNames::default(),
            cfg: Cfg::default(),
            foreign_names: HashMap::default(),
            memos: Memos::default(),
        }
    }

    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// `word` and a blank.
    #[inline]
    pub(super) fn word(&mut self, word: &str) {
        self.text(word);
        self.out.push(b' ');
    }

    #[inline]
    pub(super) fn word_if(&mut self, condition: bool, word: &str) {
        if condition {
            self.word(word);
        }
    }

    #[inline]
    pub(super) fn optional_word(&mut self, word: Option<&str>) {
        if let Some(word) = word {
            self.word(word);
        }
    }

    #[inline]
    pub(super) fn number(&mut self, number: impl itoa::Integer) {
        write_number(&mut self.out, number);
    }

    #[inline(always)]
    pub(super) fn index(&mut self, number: u32) {
        write_index(&mut self.out, None, number);
    }

    /// `before`, `number` and `after`.
    #[inline]
    pub(super) fn number_between(&mut self, before: &str, number: impl itoa::Integer, after: &str) {
        self.text(before);
        self.number(number);
        self.text(after);
    }

    pub(super) fn string(&mut self, string: Symbol) {
        self.module.write_string(&mut self.out, &self.module[string]);
    }

    /// `before` and `string` in quotes, if there is one.
    pub(super) fn optional_string(&mut self, before: &str, string: Option<Symbol>) {
        if let Some(string) = string {
            self.text(before);
            self.string(string);
        }
    }

    #[inline(always)]
    pub(super) fn ty(&mut self, ty: TypeId) {
        match &self.spellings.types[ty] {
            Some(text) => text.append_to(&mut self.out),
            None => self.module.write_type(&mut self.out, ty),
        }
    }

    /// A type and a blank.
    #[inline(always)]
    pub(super) fn type_as_word(&mut self, ty: TypeId) {
        if let Some(text) = &self.spellings.types[ty] {
            return text.append_as_word(&mut self.out);
        }
        self.module.write_type(&mut self.out, ty);
        self.out.push(b' ');
    }

    /// Each of `elements`, with `separator` between them.
    #[inline(always)]
    pub(super) fn separated<T>(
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

    #[inline(always)]
    pub(super) fn list<T>(
        &mut self,
        elements: impl IntoIterator<Item = T>,
        element: impl FnMut(&mut Self, T),
    ) {
        self.separated(", ", elements, element);
    }

    /// What `statement` writes, as a line among its `comments`.
    #[inline(always)]
    pub(super) fn line(&mut self, comments: Comments, statement: impl FnOnce(&mut Self)) {
        let trailing = self.leading_comments(comments);
        statement(self);
        self.end_line(trailing);
    }

    /// Returns the comment that trails the line.
    #[inline(always)]
    pub(super) fn leading_comments(&mut self, comments: Comments) -> &'a [u8] {
        if comments == Comments::NONE {
            return &[];
        }
        let (leading, trailing) = comments.split(self.module);
        self.out.extend_from_slice(leading);
        trailing
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self, trailing: &[u8]) {
        if !trailing.is_empty() {
            self.out.push(b' ');
            self.out.extend_from_slice(trailing);
        }
        self.out.push(b'\n');
    }

    /// Notes that `what` has been written from `start` on.
    #[inline]
    pub(super) fn mark(&mut self, start: usize, what: Marked) {
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { range: start..self.out.len(), what });
        }
    }

    /// What `print` writes, which must depend on `id` alone.
    #[inline(always)]
    pub(super) fn memoized<T: ?Sized>(
        &mut self,
        memo: impl Fn(&mut Memos) -> &mut Memo<T>,
        id: Id<T>,
        print: impl FnOnce(&mut Self),
    ) {
        match memo(&mut self.memos).get(id) {
            Some(text) => text.append_to(&mut self.out),
            None => self.memorize(memo, id, print),
        }
    }

    #[inline(never)]
    fn memorize<T: ?Sized>(
        &mut self,
        memo: impl Fn(&mut Memos) -> &mut Memo<T>,
        id: Id<T>,
        print: impl FnOnce(&mut Self),
    ) {
        let start = self.out.len();
        print(self);
        memo(&mut self.memos).insert(id, &self.out[start..]);
    }
}
