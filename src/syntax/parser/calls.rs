//! `call`, `invoke` and `callbr`.

use super::code::Code;
use super::operations::Operation;
use super::state::{Parser, Result, pop_list};
use crate::diagnostic::Diagnostic;
use crate::grammar::{CallingConvention, Flag, Keyword, Opcode, TailKind};
use crate::ir::{Bundle, Call, CallId, Convention, Flags, Id, List, Op, Type, TypeId, Value};
use crate::syntax::lexer::{Lexeme, Token, decimal};

impl Parser<'_> {
    /// `('tail' | 'musttail' | 'notail')? 'call' flag* call-site`
    pub fn call(&mut self) -> Result<Operation> {
        let tail = self.optional_word(TailKind::from_keyword);
        if tail.is_none() && !self.at(Keyword::Call) {
            return Err(self.expected_instruction());
        }
        self.expect(Keyword::Call)?;
        let flags = self.flags(Opcode::Call);
        let (call, ty) = self.call_site(tail)?;
        Ok(Operation::new(Op::Call(call), flags, ty))
    }

    #[cold]
    fn expected_instruction(&self) -> Diagnostic {
        let error =
            self.expected_word("an instruction", |keyword| Opcode::from_keyword(keyword).is_some());
        match self.next.token {
            Token::CloseBrace | Token::Label => {
                error.note("a block goes on until a terminator, such as `ret` or `br`")
            }
            _ if self.peek_word(Flag::from_keyword).is_some() => {
                error.note("flags follow the keyword of the instruction")
            }
            _ => error,
        }
    }

    /// `call-site 'to' label ('unwind' label | '[' label,* ']')`
    pub fn call_with_targets(&mut self, opcode: Opcode) -> Result<Operation> {
        let (call, ty) = self.call_site(None)?;
        self.expect(Keyword::To)?;
        self.push_label()?;
        let op = if opcode == Opcode::Invoke {
            self.expect(Keyword::Unwind)?;
            self.push_label().map(|()| Op::Invoke(call))?
        } else {
            self.push_labels().map(|()| Op::CallBr(call))?
        };
        Ok(Operation::new(op, Flags::EMPTY, ty))
    }

    /// `convention? attribute* address-space? type value '(' argument,* ')' attribute* bundles?`
    ///
    /// Returns the call and its result type.
    fn call_site(&mut self, tail: Option<TailKind>) -> Result<(CallId, TypeId)> {
        let convention = self.convention()?;
        let result_attributes = self.value_attributes()?;
        let address_space = self.optional_address_space()?;
        let type_start = self.next;
        let written = self.type_or_void()?;
        let type_place = self.since(type_start);
        let signature =
            self.chunk.module.signature(written).map(|(result, _, variadic)| (result, variadic));

        // The callee's type depends on the arguments that follow it, so a placeholder keeps its slot.
        let callee = self.untyped_value()?;
        let callee_slot = self.stacks.values.len();
        self.stacks.values.push(Value::Block(Id::from_index(0)));
        let open = self.next;
        self.expect(Token::OpenParen)?;
        let forwards_varargs =
            self.parameter_list(|parser| parser.argument(signature.map(|_| written)))?;
        if forwards_varargs && tail != Some(TailKind::Musttail) {
            let message = "only a `musttail` call can pass on `...`";
            return Err(self.error(Code::Call, self.since(open), message));
        }
        let argument_comments = self.pop_argument_comments(self.stacks.types.len());
        let argument_attributes =
            pop_list(&mut self.chunk.module, &mut self.stacks.attribute_lists, 0);
        let ty = match signature {
            Some(_) => self.check_argument_count(self.since(open), written).map(|()| written)?,
            None => {
                self.check_result_type(type_place, written)?;
                self.chunk.module.function_type(written, &self.stacks.types, false)
            }
        };
        self.stacks.types.clear();

        let pointer = self
            .chunk
            .module
            .pointer_to(ty, address_space.unwrap_or(self.chunk.lookup.program_space));
        let callee = self.with_type(callee, pointer)?;
        self.stacks.values[callee_slot] = callee;
        if let Value::Global(global) = callee {
            self.chunk.global_mentions[global.index()].called_as.get_or_insert(ty);
        }
        let call = Call {
            ty,
            tail,
            convention,
            address_space,
            result_attributes,
            argument_attributes,
            attributes: self.call_attributes()?,
            bundles: self.optional_bundles()?,
            spells_type: signature.is_some_and(|(_, variadic)| !variadic),
            forwards_varargs,
            argument_comments,
        };
        Ok((self.chunk.module.intern(call), signature.map_or(written, |(result, _)| result)))
    }

    /// `type attribute* value | 'metadata' metadata`, for a call whose `function` type may be written.
    #[inline]
    fn argument(&mut self, function: Option<TypeId>) -> Result<()> {
        let first = self.next;
        if !self.comments.is_empty() {
            self.push_argument_comment(self.stacks.types.len());
        }
        let ty = self.parameter_type()?;
        let attributes = self.value_attributes()?;
        self.push_argument_of(ty)?;
        let module = &self.chunk.module;
        let wanted = function
            .and_then(|function| module.signature(function)?.1.get(self.stacks.types.len()));
        if let Some(&wanted) = wanted.filter(|&&wanted| wanted != ty) {
            return Err(self.mismatch(self.since(first), "this argument", ty, wanted));
        }
        self.stacks.types.push(ty);
        self.stacks.attribute_lists.push(attributes);
        Ok(())
    }

    /// `type value | 'metadata' metadata`
    pub fn push_argument(&mut self) -> Result<()> {
        let ty = self.ty()?;
        self.push_argument_of(ty)
    }

    #[inline]
    fn push_argument_of(&mut self, ty: TypeId) -> Result<()> {
        let value = if ty == TypeId::METADATA { self.metadata_operand()? } else { self.value(ty)? };
        self.stacks.values.push(value);
        Ok(())
    }

    fn check_argument_count(&self, arguments: Lexeme, function: TypeId) -> Result<()> {
        let module = &self.chunk.module;
        let Type::Function { params, variadic, .. } = module[function] else { return Ok(()) };
        let given = self.stacks.types.len();
        let wanted = module[params].len();
        if given == wanted || variadic && given > wanted {
            return Ok(());
        }
        let function = module.type_text(function);
        let at_least = if variadic { "at least " } else { "" };
        Err(self.error(
            Code::Call,
            arguments,
            format_args!(
                "the number of arguments is {given}, but `{function}` takes {at_least}{wanted}"
            ),
        ))
    }

    /// `'[' (string '(' (type value),* ')'),+ ']'`
    fn optional_bundles(&mut self) -> Result<List<Bundle>> {
        let open = self.next;
        if !self.eat(Token::OpenBracket) {
            return Ok(List::EMPTY);
        }
        let mut bundles = Vec::new();
        self.list_until(Token::CloseBracket, |parser| {
            let tag = parser.string()?;
            let mark = parser.stacks.values.len();
            parser.expect(Token::OpenParen)?;
            parser.list_until(Token::CloseParen, Self::push_argument)?;
            bundles.push(Bundle { tag, operands: (parser.stacks.values.len() - mark) as u32 });
            Ok(())
        })?;
        if bundles.is_empty() {
            let message = "a list of operand bundles cannot be empty";
            return Err(self.error(Code::Call, self.since(open), message));
        }
        Ok(self.chunk.module.list(&bundles))
    }

    /// `(convention-name | 'cc' number)?`. `llvm-dis` writes the second without a blank.
    #[inline]
    pub fn convention(&mut self) -> Result<Convention> {
        if let Some(named) = self.optional_word(CallingConvention::from_keyword) {
            return self.convention_parameter(named);
        }
        if self.eat(Keyword::Cc) {
            return self.unsigned().map(Convention::Number);
        }
        let Some(digits) = self.digits_after(b"cc") else { return Ok(Convention::Default) };
        let lexeme = self.advance();
        self.fitting(lexeme, decimal(digits)).map(Convention::Number)
    }

    /// `riscv_vls_cc(N)` is a family of conventions, numbered from that for 32 bits up.
    fn convention_parameter(&mut self, named: CallingConvention) -> Result<Convention> {
        let open = self.next;
        if named != CallingConvention::RiscvVlsCc || open.token != Token::OpenParen {
            return Ok(Convention::Named(named));
        }
        let bits = self.parenthesized(Self::unsigned)?;
        Convention::riscv_vls(bits).ok_or_else(|| {
            self.error(
                Code::Call,
                self.since(open),
                "the vector length is a power of two from 32 to 65536",
            )
        })
    }
}
