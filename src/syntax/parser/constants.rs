//! Values and constants.

use super::code::Code;
use super::operations::Form;
use super::state::{Parser, Result, pop_list};
use crate::grammar::{Keyword, Opcode, SpecialType};
use crate::ir::{ConstantKind, GlobalId, InlineAsm, Type, TypeId, Value};
use crate::syntax::lexer::{Lexeme, Token};

/// A value that was read before its type is known, as a callee is.
pub(super) enum Untyped {
    /// A name, a literal or a keyword.
    Token(Lexeme),
    /// A constant that takes whatever pointer type it is given.
    Address(Lexeme, ConstantKind),
    /// A constant expression, which has a type of its own.
    Typed(Lexeme, TypeId, Value),
}

impl Parser<'_> {
    /// `type value`
    #[inline]
    pub fn typed_value(&mut self) -> Result<(TypeId, Value)> {
        let ty = self.ty()?;
        Ok((ty, self.value(ty)?))
    }

    /// Reads `type value` onto the stack of values, and returns the type.
    #[inline(never)]
    pub fn push_typed_value(&mut self) -> Result<TypeId> {
        let ty = self.ty_inlined()?;
        self.push_value(ty)?;
        Ok(ty)
    }

    #[inline(always)]
    pub fn push_value(&mut self, ty: TypeId) -> Result<()> {
        self.value(ty).map(|value| self.stacks.values.push(value))
    }

    /// A value of type `ty`.
    #[inline(always)]
    pub fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.next.token {
            Token::LocalName | Token::LocalNumber => {
                let lexeme = self.advance();
                self.use_local(lexeme, ty)
            }
            _ => self.constant(ty),
        }
    }

    #[inline(never)]
    fn constant(&mut self, ty: TypeId) -> Result<Value> {
        let kind = match self.next.token {
            Token::OpenBracket | Token::OpenBrace | Token::OpenAngle => {
                self.within_constant(|parser| parser.aggregate(ty))?
            }
            Token::Keyword(Keyword::C) => self.byte_array(ty)?,
            Token::Keyword(Keyword::Splat) => self.within_constant(|parser| parser.splat(ty))?,
            _ => {
                let untyped = self.untyped_value()?;
                return self.with_type(untyped, ty);
            }
        };
        Ok(self.chunk.module.constant(ty, kind))
    }

    fn within_constant<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let saw_locals = std::mem::replace(&mut self.sees_locals, false);
        let result = self.nested(read);
        self.sees_locals = saw_locals;
        result
    }

    /// Any value but an aggregate.
    pub fn untyped_value(&mut self) -> Result<Untyped> {
        use Keyword::{Asm, Blockaddress, DsoLocalEquivalent, NoCfi};
        let first = self.next;
        let kind = match first.token {
            Token::LocalName | Token::LocalNumber | Token::GlobalName | Token::GlobalNumber => {
                return Ok(Untyped::Token(self.advance()));
            }
            Token::Int | Token::HexInt | Token::Float | Token::HexFloat | Token::NewerFloat => {
                return Ok(Untyped::Token(self.advance()));
            }
            Token::Keyword(keyword) if is_constant(keyword) => {
                return Ok(Untyped::Token(self.advance()));
            }
            Token::Keyword(Asm) => ConstantKind::InlineAsm(self.inline_asm()?),
            Token::Keyword(Blockaddress) => {
                self.advance();
                self.parenthesized(Self::block_of_function)?
            }
            Token::Keyword(DsoLocalEquivalent) => {
                ConstantKind::DsoLocalEquivalent(self.advance_to_global()?)
            }
            Token::Keyword(NoCfi) => ConstantKind::NoCfi(self.advance_to_global()?),
            _ => {
                let (ty, kind) = self.within_constant(Self::expression)?;
                return Ok(Untyped::Typed(
                    self.since(first),
                    ty,
                    self.chunk.module.constant(ty, kind),
                ));
            }
        };
        Ok(Untyped::Address(self.since(first), kind))
    }

    pub fn with_type(&mut self, untyped: Untyped, ty: TypeId) -> Result<Value> {
        match untyped {
            Untyped::Token(lexeme) => self.token_value(lexeme, ty),
            Untyped::Typed(_, found, value) if found == ty => Ok(value),
            Untyped::Typed(at, found, _) => Err(self.mismatch(at, "this constant", found, ty)),
            Untyped::Address(at, _) if self.chunk.module.address_space(ty).is_none() => {
                Err(self.unsuited(at, "an address", ty))
            }
            Untyped::Address(at, kind) => {
                if let ConstantKind::DsoLocalEquivalent(global) | ConstantKind::NoCfi(global) = kind
                {
                    self.chunk.use_global_as(global, ty, self.place_of(at));
                }
                Ok(self.chunk.module.constant(ty, kind))
            }
        }
    }

    fn token_value(&mut self, lexeme: Lexeme, ty: TypeId) -> Result<Value> {
        let shape = self.chunk.module[ty];
        let has_constants = !matches!(
            shape,
            Type::Function { .. } | Type::Special(SpecialType::Label | SpecialType::Metadata)
        );
        let (kind, suits) = match lexeme.token {
            Token::LocalName | Token::LocalNumber => return self.use_local(lexeme, ty),
            Token::GlobalName | Token::GlobalNumber => {
                let global = self.mention_global(lexeme)?;
                self.chunk.use_global_as(global, ty, self.place_of(lexeme));
                return Ok(global.into());
            }
            Token::Int | Token::HexInt => return self.integer_constant(lexeme, ty),
            Token::Float | Token::HexFloat | Token::NewerFloat => {
                return self.float_constant(lexeme, ty);
            }
            Token::Keyword(Keyword::True) => (ConstantKind::Int(-1), ty == TypeId::I1),
            Token::Keyword(Keyword::False) => (ConstantKind::Int(0), ty == TypeId::I1),
            Token::Keyword(Keyword::Null) => {
                (ConstantKind::Null, matches!(shape, Type::Pointer { .. }))
            }
            Token::Keyword(Keyword::None) => (ConstantKind::None, ty == TypeId::TOKEN),
            Token::Keyword(Keyword::Undef) => (ConstantKind::Undef, has_constants),
            Token::Keyword(Keyword::Poison) => (ConstantKind::Poison, has_constants),
            _ => (ConstantKind::Zero, has_constants),
        };
        if !suits {
            return Err(self.unsuited(
                lexeme,
                &format!("`{}`", lexeme.token.text().unwrap_or_default()),
                ty,
            ));
        }
        Ok(self.chunk.module.constant(ty, kind))
    }

    fn mention_global(&mut self, lexeme: Lexeme) -> Result<GlobalId> {
        let name = self.name_of(lexeme)?;
        Ok(self.chunk.mention_global(name, self.place_of(lexeme)))
    }

    fn global_reference(&mut self) -> Result<GlobalId> {
        let lexeme = self.global_token()?;
        self.mention_global(lexeme)
    }

    fn advance_to_global(&mut self) -> Result<GlobalId> {
        self.advance();
        self.global_reference()
    }

    /// `global ',' local`
    pub fn block_of_function(&mut self) -> Result<ConstantKind> {
        let function = self.global_reference()?;
        self.expect(Token::Comma)?;
        let lexeme = if self.at(Token::LocalNumber) {
            self.advance()
        } else {
            self.expect_kind(Token::LocalName, "a block, such as `%loop`")?
        };
        let block = self.name_of(lexeme)?;
        self.chunk.block_mentions.push((function, block, self.place_of(lexeme)));
        Ok(ConstantKind::BlockName { function, block })
    }

    /// `'asm' 'sideeffect'? 'alignstack'? 'inteldialect'? 'unwind'? string ',' string`
    fn inline_asm(&mut self) -> Result<InlineAsm> {
        self.advance();
        let [side_effect, align_stack, intel_dialect, unwind] =
            [Keyword::Sideeffect, Keyword::Alignstack, Keyword::Inteldialect, Keyword::Unwind]
                .map(|word| self.eat(word));
        let text = self.string()?;
        self.expect(Token::Comma)?;
        Ok(InlineAsm {
            text,
            constraints: self.string()?,
            side_effect,
            align_stack,
            intel_dialect,
            unwind,
        })
    }

    /// `opcode flag* '(' operands ')' | 'ptrauth' '(' (type constant),+ ')'`
    fn expression(&mut self) -> Result<(TypeId, ConstantKind)> {
        let first = self.next;
        let mark = self.stacks.values.len();
        if self.eat(Keyword::Ptrauth) {
            self.expect(Token::OpenParen)?;
            let ty = self.push_typed_value()?;
            self.expect(Token::Comma)?;
            self.list_until(Token::CloseParen, |parser| parser.push_typed_value().map(drop))?;
            let operands = pop_list(&mut self.chunk.module, &mut self.stacks.values, mark);
            return Ok((ty, ConstantKind::PtrAuth(operands)));
        }
        let Some(opcode) = self.optional_word(Opcode::from_keyword) else {
            return Err(self.expected_word("a value", is_constant));
        };
        if opcode.constant_releases().is_none() {
            return Err(self.error(
                Code::Syntax,
                first,
                format_args!("expected a value, found the instruction `{}`", opcode.name()),
            ));
        }
        let operation = self.operation(opcode, Form::Constant)?;
        let operands = pop_list(&mut self.chunk.module, &mut self.stacks.values, mark);
        Ok((operation.ty, ConstantKind::Expr(operation.into_expr(operands))))
    }

    /// `'[' elements ']' | '<' elements '>' | '{' elements '}' | '<' '{' elements '}' '>'`
    fn aggregate(&mut self, ty: TypeId) -> Result<ConstantKind> {
        let open = self.advance();
        let packed = open.token == Token::OpenAngle
            && self.at_packed_struct(ty)
            && self.eat(Token::OpenBrace);
        let module = &self.chunk.module;
        let (close, length) = match (open.token, module[ty], module.struct_fields(ty)) {
            (Token::OpenBracket, Type::Array { length, .. }, _) => (Token::CloseBracket, length),
            (Token::OpenAngle, Type::Vector { length, scalable: false, .. }, _) => {
                (Token::CloseAngle, length.into())
            }
            (Token::OpenBrace | Token::OpenAngle, _, Some((fields, is_packed)))
                if packed == is_packed && packed == (open.token == Token::OpenAngle) =>
            {
                (Token::CloseBrace, fields.len() as u64)
            }
            // Until its definition a struct has no fields. The verifier sees whether it gets any.
            (Token::OpenBrace, Type::Named(_), None) if self.at(Token::CloseBrace) => {
                (Token::CloseBrace, 0)
            }
            (Token::OpenBrace, Type::Named(_), None) => {
                return Err(self
                    .unsuited(open, "a struct", ty)
                    .note("the fields of a type must be defined before a constant has them"));
            }
            (Token::OpenBracket, ..) => return Err(self.unsuited(open, "an array", ty)),
            (Token::OpenBrace, ..) => {
                return Err(self.unsuited(open, "a struct that is not packed", ty));
            }
            _ => {
                return Err(self.unsuited(
                    open,
                    if packed { "a packed struct" } else { "a vector" },
                    ty,
                ));
            }
        };
        let mark = self.stacks.values.len();
        self.list_until(close, |parser| parser.element(ty, parser.stacks.values.len() - mark))?;
        if packed {
            self.expect(Token::CloseAngle)?;
        }
        self.check_length(open, ty, self.stacks.values.len() - mark, length)?;
        Ok(ConstantKind::Aggregate(pop_list(&mut self.chunk.module, &mut self.stacks.values, mark)))
    }

    fn at_packed_struct(&self, ty: TypeId) -> bool {
        self.at(Token::OpenBrace) && !matches!(self.chunk.module[ty], Type::Vector { .. })
    }

    /// Pushes element number `index` of a constant of type `aggregate`.
    fn element(&mut self, aggregate: TypeId, index: usize) -> Result<()> {
        let first = self.next;
        let found = self.push_typed_value()?;
        let wanted = match self.chunk.module[aggregate] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => self
                .chunk
                .module
                .struct_fields(aggregate)
                .and_then(|(fields, _)| fields.get(index).copied()),
        };
        match wanted {
            Some(wanted) if wanted != found => {
                Err(self.mismatch(self.since(first), "this element", found, wanted))
            }
            _ => Ok(()),
        }
    }

    fn check_length(&self, at: Lexeme, ty: TypeId, found: usize, wanted: u64) -> Result<()> {
        if found as u64 == wanted {
            return Ok(());
        }
        let ty = self.chunk.module.type_text(ty);
        Err(self.error(
            Code::Type,
            at,
            format_args!("the number of elements here is {found}, but `{ty}` has {wanted}"),
        ))
    }

    /// `'c' string`
    fn byte_array(&mut self, ty: TypeId) -> Result<ConstantKind> {
        let first = self.advance();
        let bytes = self.string()?;
        let length = match self.chunk.module[ty] {
            Type::Array { element, length }
                if self.chunk.module.literal_width(element) == Some(8) =>
            {
                length
            }
            _ => return Err(self.unsuited(self.since(first), "a string", ty)),
        };
        self.check_length(self.since(first), ty, self.chunk.module[bytes].len(), length)?;
        Ok(ConstantKind::Bytes(bytes))
    }

    /// `'splat' '(' type constant ')'`
    fn splat(&mut self, ty: TypeId) -> Result<ConstantKind> {
        let first = self.advance();
        if !matches!(self.chunk.module[ty], Type::Vector { .. }) {
            return Err(self.unsuited(first, "a `splat`", ty));
        }
        self.parenthesized(|parser| parser.element(ty, 0))?;
        Ok(ConstantKind::Splat(self.stacks.values.pop().expect("the element was just pushed")))
    }
}

fn is_constant(keyword: Keyword) -> bool {
    use Keyword::{False, None, Null, Poison, True, Undef, Zeroinitializer};
    matches!(keyword, True | False | Null | None | Undef | Poison | Zeroinitializer)
}
