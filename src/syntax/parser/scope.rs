//! The names that one function has defined or used so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::ir::{HashMap, IdMap, InstId, Name, Symbol, TypeId, Value};
use crate::syntax::lexer::Lexeme;

/// The name at a definition, if it has one, and where it is.
pub(super) type WrittenName = Option<(Name, Lexeme)>;

/// A use before its definition stands in the body as an instruction with an index from here up,
/// until the end of the function. No function of a 4 GiB text has that many values.
const FIRST_PLACEHOLDER: usize = 1 << 31;

#[derive(Default)]
pub(super) struct Scope {
    /// Indexed by symbol, so that interning a name is the only hashing that it needs.
    pub named: IdMap<[u8], Option<Local>>,
    /// The entries of `named` that are set.
    pub names: Vec<Symbol>,
    /// The numbered definitions, in ascending order.
    pub numbered: Vec<(u32, Local)>,
    /// The placeholders of the numbers that were used but are not defined yet.
    forward_numbers: HashMap<u32, Local>,
    /// The same numbers, the lowest first, so that a definition need not hash its own.
    awaited_numbers: BinaryHeap<Reverse<u32>>,
    pub forward_references: Vec<ForwardReference>,
}

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub value: Value,
    pub ty: TypeId,
}

pub(super) struct ForwardReference {
    pub name: Name,
    pub first_use: Lexeme,
    pub definition: Option<Value>,
}

pub(super) fn placeholder_index(value: Value) -> Option<usize> {
    value.index().checked_sub(FIRST_PLACEHOLDER)
}

impl Scope {
    pub fn clear(&mut self) {
        for name in self.names.drain(..) {
            self.named[name] = None;
        }
        self.numbered.clear();
        self.forward_references.clear();
        self.awaited_numbers.clear();
        if !self.forward_numbers.is_empty() {
            self.forward_numbers.clear();
        }
    }

    #[inline]
    pub fn next_number(&self) -> u64 {
        self.numbered.last().map_or(0, |&(last, _)| u64::from(last) + 1)
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<Local> {
        let number = match name {
            Name::Text(text) => return self.named[text],
            Name::Number(number) => number,
        };
        match self.numbered.get(number as usize) {
            Some(&(found, local)) if found == number => Some(local),
            _ if u64::from(number) >= self.next_number() => {
                self.forward_numbers.get(&number).copied()
            }
            _ => match self.numbered.binary_search_by_key(&number, |&(number, _)| number) {
                Ok(index) => Some(self.numbered[index].1),
                Err(_) => self.forward_numbers.get(&number).copied(),
            },
        }
    }

    /// Binds `name`, and returns what it was bound to.
    #[inline]
    pub fn bind_text(&mut self, name: Symbol, local: Local) -> Option<Local> {
        self.names.push(name);
        self.named[name].replace(local)
    }

    /// Binds a `number` above all others, and returns its placeholder if it has been used.
    #[inline(always)]
    pub fn bind_number(&mut self, number: u32, local: Local) -> Option<Local> {
        self.numbered.push((number, local));
        let &Reverse(lowest) = self.awaited_numbers.peek()?;
        if lowest > number { None } else { self.take_placeholder(number) }
    }

    #[inline(never)]
    fn take_placeholder(&mut self, number: u32) -> Option<Local> {
        while self.awaited_numbers.peek().is_some_and(|&Reverse(lowest)| lowest <= number) {
            self.awaited_numbers.pop();
        }
        self.forward_numbers.remove(&number)
    }

    #[inline(never)]
    pub fn add_forward_reference(&mut self, name: Name, ty: TypeId, first_use: Lexeme) -> Value {
        let value = InstId::from_index(FIRST_PLACEHOLDER + self.forward_references.len()).into();
        self.forward_references.push(ForwardReference { name, first_use, definition: None });
        match name {
            Name::Text(text) => self.bind_text(text, Local { value, ty }),
            Name::Number(number) => {
                self.awaited_numbers.push(Reverse(number));
                self.forward_numbers.insert(number, Local { value, ty })
            }
        };
        value
    }
}
