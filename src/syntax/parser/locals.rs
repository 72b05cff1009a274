//! Defining and using the names within one function.

use super::code::Code;
use super::scope::{ForwardReference, Local, WrittenName, placeholder_index};
use super::state::{ERROR_LIMIT, Parser, Result};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{LocalName, Location, Name, Symbol, TypeId, UseOrderTarget, Value};
use crate::syntax::lexer::{Lexeme, Token};

impl Parser<'_> {
    /// As [`local`](Self::local), for a line that may become a template.
    #[inline]
    pub fn use_local(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        self.stacks.uses.push(lexeme.start);
        self.local(lexeme, ty)
    }

    /// The local value or block that `lexeme` names, which the text takes to have the type `ty`.
    #[inline(always)]
    pub fn local(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        // Most uses name an earlier number. Without this fast path, parsing costs 2% more.
        if lexeme.token == Token::LocalNumber
            && let Some(written) = lexeme.number()
            && let Some(&(number, local)) = self.locals.numbered.get(written as usize)
            && (number == written && local.ty == ty && self.sees_locals)
        {
            return Ok(local.value);
        }
        self.look_up_local(lexeme, ty)
    }

    #[inline(never)]
    fn look_up_local(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        if !self.sees_locals {
            let message = "only a constant can stand here, not a local value";
            return Err(self.error(Code::Syntax, lexeme, message));
        }
        let name = self.name_of(lexeme)?;
        match self.locals.get(name) {
            Some(local) if local.ty == ty => Ok(local.value),
            Some(local) => Err(self.misused_local(name, lexeme, ty, local)),
            None => Ok(self.locals.add_forward_reference(name, ty, lexeme)),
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
        let local = Local { value, ty };
        let next = self.locals.next_number();
        let (name, earlier) = match written {
            Some((Name::Text(text), _)) if !text.is_empty() => {
                (LocalName::Text(text), self.locals.bind_text(text, local))
            }
            Some((Name::Number(number), lexeme)) if u64::from(number) < next => {
                return Err(self.number_too_low(lexeme, next));
            }
            Some((Name::Number(number), _)) => {
                self.chunk.module.presentation.numbering_gaps |= u64::from(number) > next;
                (LocalName::Number(number), self.locals.bind_number(number, local))
            }
            _ => {
                let number = self.fitting(self.next, Some(next))?;
                (LocalName::Implicit(number), self.locals.bind_number(number, local))
            }
        };
        match earlier {
            Some(earlier) => self.define_again(earlier, local, written).map(|()| name),
            None => Ok(name),
        }
    }

    #[cold]
    fn number_too_low(&self, at: Lexeme, next: u64) -> Diagnostic {
        let message = format!("the numbers in a function must rise: the next is `%{next}`");
        self.error(Code::Numbering, at, message)
            .note("parameters, blocks and results without a name take a number too")
    }

    /// Defines a name that is bound already. That is an error unless it was a forward reference.
    #[inline(never)]
    fn define_again(&mut self, earlier: Local, local: Local, written: WrittenName) -> Result<()> {
        let Some(index) = placeholder_index(earlier.value) else {
            let (name, lexeme) = written.expect("only a name can be defined twice");
            let error = self.error(
                Code::Redefinition,
                lexeme,
                format_args!("`{}` is defined twice", self.chunk.module.name_text(b'%', name)),
            );
            return Err(self.with_origin(error, earlier, "first defined here"));
        };
        let reference = &mut self.locals.forward_references[index];
        reference.definition = Some(local.value);
        let name = reference.name;
        let first_use = reference.first_use;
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
        let statement =
            |location: Location| Span::statement(self.attempt.source, location.0 as usize);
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
        let error = self.error(
            Code::Undefined,
            reference.first_use,
            format_args!("`{name}` is not defined in this function"),
        );
        let is_defined = |name: &&Symbol| {
            self.locals.named[**name].is_some_and(|local| placeholder_index(local.value).is_none())
        };
        match reference.name {
            Name::Text(text) => error.suggest(
                "%",
                &module[text],
                self.locals.names.iter().filter(is_defined).map(|&name| &module[name]),
            ),
            Name::Number(_) => error,
        }
    }
}
