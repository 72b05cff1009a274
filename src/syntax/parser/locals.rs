//! The names within one function.

use super::errors::suggest;
use super::function::WrittenName;
use super::{ERROR_LIMIT, Parser, Result};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{HashMap, IdMap, InstId, LocalName, Name, Symbol, TypeId, UseOrderTarget, Value};
use crate::syntax::lexer::{Lexeme, Token};

/// A use before its definition stands in the body as an instruction with an index from here up,
/// until the end of the function. No function of a 4 GiB text has that many instructions.
const FIRST_PLACEHOLDER: usize = 1 << 31;

#[derive(Default)]
pub(super) struct Locals {
    /// Indexed by symbol, so that interning a name is the only hashing that it needs.
    named: IdMap<[u8], Option<Local>>,
    names: Vec<Symbol>,
    /// The numbered definitions, in ascending order.
    numbered: Vec<(u32, Local)>,
    awaited_numbers: HashMap<u32, Local>,
    /// For each remainder of a number, whether one that has it was awaited in this function.
    awaited_remainders: [u64; 32],
    forward_references: Vec<ForwardReference>,
}

#[derive(Clone, Copy)]
struct Local {
    value: Value,
    ty: TypeId,
}

struct ForwardReference {
    name: Name,
    first_use: Lexeme,
    definition: Option<Value>,
}

fn placeholder_index(value: Value) -> Option<usize> {
    value.as_inst()?.index().checked_sub(FIRST_PLACEHOLDER)
}

impl Locals {
    pub fn clear(&mut self) {
        for name in self.names.drain(..) {
            self.named[name] = None;
        }
        self.numbered.clear();
        self.forward_references.clear();
        if !self.awaited_numbers.is_empty() {
            self.awaited_numbers.clear();
        }
        self.awaited_remainders.fill(0);
    }

    /// False for nearly all numbers that are not awaited, and quicker than asking the map.
    #[inline(always)]
    fn may_await(&self, number: u32) -> bool {
        self.awaited_remainders[number as usize / 64 % 32] >> (number % 64) & 1 != 0
    }

    #[inline]
    fn next_number(&self) -> u64 {
        self.numbered.last().map_or(0, |&(last, _)| u64::from(last) + 1)
    }

    #[inline(always)]
    fn get(&self, name: Name) -> Option<Local> {
        let number = match name {
            Name::Text(text) => return self.named[text],
            Name::Number(number) => number,
        };
        match self.numbered.get(number as usize) {
            Some(&(found, local)) if found == number => Some(local),
            _ if u64::from(number) >= self.next_number() => {
                self.awaited_numbers.get(&number).copied()
            }
            _ => match self.numbered.binary_search_by_key(&number, |&(number, _)| number) {
                Ok(index) => Some(self.numbered[index].1),
                Err(_) => self.awaited_numbers.get(&number).copied(),
            },
        }
    }

    /// Binds `name`, and returns what it was bound to.
    #[inline]
    fn bind_text(&mut self, name: Symbol, local: Local) -> Option<Local> {
        self.names.push(name);
        self.named[name].replace(local)
    }

    #[inline(never)]
    fn await_definition(&mut self, name: Name, ty: TypeId, first_use: Lexeme) -> Value {
        let value = InstId::from_index(FIRST_PLACEHOLDER + self.forward_references.len()).into();
        self.forward_references.push(ForwardReference { name, first_use, definition: None });
        match name {
            Name::Text(text) => self.bind_text(text, Local { value, ty }),
            Name::Number(number) => {
                self.awaited_remainders[number as usize / 64 % 32] |= 1 << (number % 64);
                self.awaited_numbers.insert(number, Local { value, ty })
            }
        };
        value
    }
}

impl Parser<'_> {
    /// The local value or block that `lexeme` names, which the text takes to have the type `ty`.
    #[inline(always)]
    pub fn local(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        if lexeme.token == Token::LocalNumber
            && let Some(&(number, local)) = self.locals.numbered.get(lexeme.number as usize)
            && (number == lexeme.number && local.ty == ty && self.sees_locals)
        {
            return Ok(local.value);
        }
        self.look_up_local(lexeme, ty)
    }

    #[inline(never)]
    fn look_up_local(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        if !self.sees_locals {
            return Err(self.error(lexeme, "only a constant can stand here, not a local value"));
        }
        let name = self.name_of(lexeme)?;
        match self.locals.get(name) {
            Some(local) if local.ty == ty => Ok(local.value),
            Some(local) => Err(self.misused_local(name, lexeme, ty, local)),
            None => Ok(self.locals.await_definition(name, ty, lexeme)),
        }
    }

    /// Gives `value` the name that was written, or else the next number.
    #[inline(always)]
    pub fn define_local(
        &mut self,
        written: WrittenName,
        value: Value,
        ty: TypeId,
    ) -> Result<LocalName> {
        let (local, locals) = (Local { value, ty }, &mut self.locals);
        match written {
            Some((Name::Number(number), _))
                if u64::from(number) == locals.next_number() && !locals.may_await(number) =>
            {
                locals.numbered.push((number, local));
                Ok(LocalName::Number(number))
            }
            _ => self.define_any_local(written, local),
        }
    }

    #[inline(never)]
    fn define_any_local(&mut self, written: WrittenName, local: Local) -> Result<LocalName> {
        let next = self.locals.next_number();
        let (name, earlier) = match written {
            Some((Name::Text(text), _)) if !text.is_empty() => {
                (LocalName::Text(text), self.locals.bind_text(text, local))
            }
            Some((Name::Number(number), lexeme)) if u64::from(number) < next => {
                return Err(self
                    .error(
                        lexeme,
                        format_args!("the numbers in a function must rise: the next is `%{next}`"),
                    )
                    .note("parameters, blocks and results without a name take a number too"));
            }
            Some((Name::Number(number), _)) => {
                self.chunk.module.numbering_gaps |= u64::from(number) > next;
                (LocalName::Number(number), self.bind_number(number, local))
            }
            _ => {
                let number = self.fitting(self.next, Some(next))?;
                (LocalName::Implicit(number), self.bind_number(number, local))
            }
        };
        match earlier {
            Some(earlier) => self.settle(earlier, local, written).map(|()| name),
            None => Ok(name),
        }
    }

    #[inline]
    fn bind_number(&mut self, number: u32, local: Local) -> Option<Local> {
        self.locals.numbered.push((number, local));
        if self.locals.awaited_numbers.is_empty() {
            None
        } else {
            self.locals.awaited_numbers.remove(&number)
        }
    }

    /// Defines as `local` a name that was bound before: rightly so only by a forward reference.
    #[inline(never)]
    fn settle(&mut self, earlier: Local, local: Local, written: WrittenName) -> Result<()> {
        let Some(index) = placeholder_index(earlier.value) else {
            let (name, lexeme) = written.expect("only a name can be defined twice");
            let error = self.error(
                lexeme,
                format_args!("`{}` is defined twice", self.chunk.module.name_text(b'%', name)),
            );
            return Err(self.with_origin(error, earlier, "first defined here"));
        };
        let reference = &mut self.locals.forward_references[index];
        reference.definition = Some(local.value);
        let (name, first_use) = (reference.name, reference.first_use);
        if earlier.ty == local.ty {
            Ok(())
        } else {
            Err(self.misused_local(name, first_use, earlier.ty, local))
        }
    }

    #[cold]
    fn misused_local(&self, name: Name, at: Lexeme, wanted: TypeId, local: Local) -> Diagnostic {
        let name = self.chunk.module.name_text(b'%', name);
        let error = self.mismatch(at, format_args!("`{name}`"), local.ty, wanted);
        let origin = if placeholder_index(local.value).is_some() {
            "used with that type here"
        } else {
            "defined here"
        };
        self.with_origin(error, local, origin)
    }

    fn with_origin(&self, error: Diagnostic, local: Local, text: &str) -> Diagnostic {
        let statement = |location: crate::ir::Location| {
            Span::statement(self.attempt.source, location.0 as usize)
        };
        match (placeholder_index(local.value), local.value) {
            (Some(index), _) => error.label(
                self.span(self.place_of(self.locals.forward_references[index].first_use)),
                text,
            ),
            (None, Value::Inst(inst)) => error.label(statement(self.body[inst].location), text),
            (None, Value::Block(block)) => error.label(statement(self.body[block].location), text),
            (None, _) => error.note("it is a parameter of the function"),
        }
    }

    /// Ends a function: puts each definition in the place of its earlier uses, or reports its lack.
    pub fn resolve_forward_references(&mut self) {
        let references = &self.locals.forward_references;
        if references.is_empty() {
            return;
        }
        let resolve = |value| {
            placeholder_index(value).and_then(|index| references[index].definition).unwrap_or(value)
        };
        self.body.map_operands(resolve);
        for use_order in &mut self.body.use_orders {
            if let UseOrderTarget::Value(value) = &mut use_order.target {
                *value = resolve(*value);
            }
        }
        let room = ERROR_LIMIT.saturating_sub(self.chunk.errors.len());
        for undefined in
            references.iter().filter(|reference| reference.definition.is_none()).take(room)
        {
            let error = self.undefined_local(undefined);
            self.chunk.errors.push((self.place_of(undefined.first_use).start, error));
        }
    }

    #[cold]
    fn undefined_local(&self, reference: &ForwardReference) -> Diagnostic {
        let module = &self.chunk.module;
        let name = module.name_text(b'%', reference.name);
        let error = self
            .error(reference.first_use, format_args!("`{name}` is not defined in this function"));
        let is_defined = |name: &&Symbol| {
            self.locals.named[**name].is_some_and(|local| placeholder_index(local.value).is_none())
        };
        match reference.name {
            Name::Text(text) => suggest(
                error,
                "%",
                &module[text],
                self.locals.names.iter().filter(is_defined).map(|&name| &module[name]),
            ),
            Name::Number(_) => error,
        }
    }
}
