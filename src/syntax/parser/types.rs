//! Types.

use super::code::Code;
use super::state::{Parser, Result, pop_list};
use crate::grammar::{FloatType, Keyword, SpecialType};
use crate::ir::{
    HIGHEST_ADDRESS_SPACE, NESTING_LIMIT, Name, Pointers, Role, Type, TypeBody, TypeId,
    WIDEST_BYTE, WIDEST_INT,
};
use crate::syntax::lexer::{Lexeme, Token, decimal};

impl Parser<'_> {
    /// Any type but `void`.
    #[inline(never)]
    pub fn ty(&mut self) -> Result<TypeId> {
        self.ty_inlined()
    }

    /// As [`ty`](Self::ty), but inlined into the one place that reads most types.
    #[inline(always)]
    pub fn ty_inlined(&mut self) -> Result<TypeId> {
        let first = self.next;
        match self.type_or_void()? {
            ty if ty == TypeId::VOID => {
                Err(self.error(Code::Type, first, "`void` can only be the result of a function"))
            }
            ty => Ok(ty),
        }
    }

    /// `base-type ('*' | address-space '*' | '(' parameter-types ')')*`
    #[inline(always)]
    pub fn type_or_void(&mut self) -> Result<TypeId> {
        let first = self.next;
        let mut ty = self.base_type()?;
        while self.at(Token::Star)
            && let Some(pointer) = self.chunk.lookup.spelled_pointers[ty]
        {
            ty = self.advance_as(pointer);
        }
        match self.next.token {
            Token::Star | Token::OpenParen | Token::Keyword(Keyword::Addrspace) => {
                self.type_suffixes(first, ty)
            }
            _ => Ok(ty),
        }
    }

    #[inline(always)]
    fn base_type(&mut self) -> Result<TypeId> {
        match self.next.token {
            Token::IntType => self.int_type(),
            Token::Keyword(Keyword::Ptr) => self.opaque_pointer(),
            Token::LocalName | Token::LocalNumber => self.named_type(),
            Token::Keyword(Keyword::Void) => Ok(self.advance_as(TypeId::VOID)),
            Token::Keyword(Keyword::Float) => Ok(self.advance_as(TypeId::FLOAT)),
            Token::Keyword(Keyword::Double) => Ok(self.advance_as(TypeId::DOUBLE)),
            _ => self.other_base_type(),
        }
    }

    #[inline(always)]
    fn advance_as(&mut self, ty: TypeId) -> TypeId {
        self.advance();
        ty
    }

    #[inline(never)]
    fn other_base_type(&mut self) -> Result<TypeId> {
        if let Token::OpenBracket
        | Token::OpenBrace
        | Token::OpenAngle
        | Token::Keyword(Keyword::Target) = self.next.token
        {
            let ty = self.nested(Self::compound_type)?;
            return self.check_depth(ty).map(|()| ty);
        }
        if let Some(digits) = self.digits_after(b"b") {
            let width = decimal(digits).and_then(|width| u32::try_from(width).ok());
            return self.byte_type(width);
        }
        let is_type = |keyword| keyword == Keyword::Ptr || simple_type(keyword).is_some();
        let ty =
            self.optional_word(simple_type).ok_or_else(|| self.expected_word("a type", is_type))?;
        Ok(self.chunk.module.intern(ty))
    }

    #[inline(always)]
    fn int_type(&mut self) -> Result<TypeId> {
        let lexeme = self.advance();
        // These have fixed ids. With interning for them, parsing costs 5% more.
        static COMMON: [Option<TypeId>; 65] = {
            let mut by_width = [None; 65];
            by_width[1] = Some(TypeId::I1);
            by_width[8] = Some(TypeId::I8);
            by_width[16] = Some(TypeId::I16);
            by_width[32] = Some(TypeId::I32);
            by_width[64] = Some(TypeId::I64);
            by_width
        };
        let common = lexeme.number().and_then(|width| *COMMON.get(width as usize)?);
        common.map_or_else(|| self.uncommon_int_type(lexeme), Ok)
    }

    #[inline(never)]
    fn uncommon_int_type(&mut self, lexeme: Lexeme) -> Result<TypeId> {
        match lexeme.number() {
            Some(width @ 1..=WIDEST_INT) => Ok(self.chunk.module.intern(Type::Int(width))),
            _ => Err(self.error(
                Code::Type,
                lexeme,
                format_args!("an integer type has 1 to {WIDEST_INT} bits"),
            )),
        }
    }

    fn byte_type(&mut self, width: Option<u32>) -> Result<TypeId> {
        let lexeme = self.advance();
        match width {
            Some(width @ 1..=WIDEST_BYTE) => Ok(self.chunk.module.intern(Type::Byte(width))),
            _ => Err(self.error(
                Code::Type,
                lexeme,
                format_args!("a byte type has 1 to {WIDEST_BYTE} bits"),
            )),
        }
    }

    /// `'ptr' address-space?`
    #[inline(always)]
    fn opaque_pointer(&mut self) -> Result<TypeId> {
        if self.attempt.guess.pointers == Pointers::Typed {
            return Err(self.restart_as_opaque());
        }
        self.advance();
        match self.next.token {
            Token::Star | Token::Keyword(Keyword::Addrspace) => self.qualified_pointer(),
            _ => Ok(self.chunk.module.pointer_to(TypeId::I8, 0)),
        }
    }

    #[inline(never)]
    fn qualified_pointer(&mut self) -> Result<TypeId> {
        let space = self.optional_address_space()?.unwrap_or(0);
        if self.at(Token::Star) {
            return Err(self
                .error(Code::Syntax, self.next, "there is no `ptr*`")
                .help("write `ptr`, which points to anything"));
        }
        Ok(self.chunk.module.pointer_to(TypeId::I8, space))
    }

    /// `'addrspace' '(' (number | '"A"' | '"G"' | '"P"') ')'`
    #[inline(always)]
    pub fn optional_address_space(&mut self) -> Result<Option<u32>> {
        self.after(Keyword::Addrspace, |parser| parser.parenthesized(Self::address_space_number))
    }

    fn address_space_number(&mut self) -> Result<u32> {
        let lexeme = self.next;
        if lexeme.token == Token::String {
            let name = self.string()?;
            return match self.chunk.module[name] {
                [letter @ (b'A' | b'G' | b'P')] => {
                    Ok(self.chunk.module.layout_address_space(letter))
                }
                _ => Err(self.error(
                    Code::Syntax,
                    lexeme,
                    r#"the address spaces with names are "A", "G" and "P""#,
                )),
            };
        }
        match self.unsigned()? {
            space @ ..=HIGHEST_ADDRESS_SPACE => Ok(space),
            _ => Err(self.error(Code::Literal, lexeme, "an address space must fit in 24 bits")),
        }
    }

    #[inline(always)]
    fn named_type(&mut self) -> Result<TypeId> {
        let lexeme = self.advance();
        let name = self.name_of(lexeme)?;
        match name.text().and_then(|text| self.chunk.lookup.named_types[text]) {
            Some(known) => Ok(known),
            None => Ok(self.look_up_type(name, lexeme)),
        }
    }

    #[inline(never)]
    fn look_up_type(&mut self, name: Name, lexeme: Lexeme) -> TypeId {
        let definition =
            self.chunk.module.type_definitions.get(&name).map(|definition| definition.body);
        if definition.is_none() {
            self.chunk.type_mentions.push((name, self.place_of(lexeme)));
        }
        let ty = match definition {
            Some(TypeBody::Alias(ty)) => ty,
            _ => self.chunk.module.intern(Type::Named(name)),
        };
        if let Name::Text(text) = name {
            self.chunk.lookup.named_types[text] = Some(ty);
        }
        ty
    }

    /// `'[' number 'x' type ']' | '<' ('vscale' 'x')? number 'x' type '>' | struct | target-type`
    fn compound_type(&mut self) -> Result<TypeId> {
        let ty = match self.advance().token {
            Token::OpenBrace => self.struct_fields(false)?,
            Token::OpenAngle if self.eat(Token::OpenBrace) => self.struct_fields(true)?,
            Token::OpenAngle => return self.vector_type(),
            Token::OpenBracket => {
                let length = self.unsigned()?;
                self.expect(Keyword::X)?;
                let element = self.type_as(Role::ArrayElement)?;
                self.expect(Token::CloseBracket)?;
                Type::Array { element, length }
            }
            _ => self.parenthesized(Self::target_type)?,
        };
        Ok(self.chunk.module.intern(ty))
    }

    fn vector_type(&mut self) -> Result<TypeId> {
        let scalable = self.eat(Keyword::Vscale);
        if scalable {
            self.expect(Keyword::X)?;
        }
        let count = self.next;
        let length = self.unsigned()?;
        if length == 0 {
            return Err(self.error(Code::Type, count, "a vector needs at least one element"));
        }
        self.expect(Keyword::X)?;
        let element = self.type_as(Role::VectorElement)?;
        self.expect(Token::CloseAngle)?;
        Ok(self.chunk.module.vector_type(element, length, scalable))
    }

    /// `type,* '}'`, and `'>'` if it is packed.
    fn struct_fields(&mut self, packed: bool) -> Result<Type> {
        let mark = self.stacks.types.len();
        self.list_until(Token::CloseBrace, |parser| {
            parser.type_as(Role::Field).map(|field| parser.stacks.types.push(field))
        })?;
        if packed {
            self.expect(Token::CloseAngle)?;
        }
        Ok(Type::Struct {
            fields: pop_list(&mut self.chunk.module, &mut self.stacks.types, mark),
            packed,
        })
    }

    /// `string (',' type)* (',' number)*`
    fn target_type(&mut self) -> Result<Type> {
        let name = self.string()?;
        let mark = self.stacks.types.len();
        let mut numbers = Vec::new();
        while self.eat(Token::Comma) {
            if self.at(Token::Int) || !numbers.is_empty() {
                numbers.push(self.unsigned()?);
            } else {
                let ty = self.type_or_void()?;
                self.stacks.types.push(ty);
            }
        }
        let types = pop_list(&mut self.chunk.module, &mut self.stacks.types, mark);
        Ok(Type::Target { name, types, numbers: self.chunk.module.list(&numbers) })
    }

    #[inline(never)]
    fn type_suffixes(&mut self, first: Lexeme, mut ty: TypeId) -> Result<TypeId> {
        loop {
            let so_far = self.since(first);
            ty = match self.next.token {
                Token::Star | Token::Keyword(Keyword::Addrspace) => {
                    let space = self.optional_address_space()?.unwrap_or(0);
                    self.expect(Token::Star)?;
                    self.check_role(so_far, ty, Role::Pointee)?;
                    self.chunk.spells_typed_pointers = true;
                    let pointer = self.chunk.module.pointer_to(ty, space);
                    if space == 0 {
                        self.chunk.lookup.spelled_pointers[ty] = Some(pointer);
                    }
                    pointer
                }
                Token::OpenParen => {
                    self.check_role(so_far, ty, Role::Result)?;
                    let function = self.nested(|parser| parser.function_type(ty))?;
                    self.chunk.module.intern(function)
                }
                _ => return Ok(ty),
            };
            self.check_depth(ty)?;
        }
    }

    /// `'(' (type ',')* (type | '...')? ')'`
    fn function_type(&mut self, result: TypeId) -> Result<Type> {
        self.advance();
        let mark = self.stacks.types.len();
        let variadic = self.parameter_list(|parser| {
            parser.parameter_type().map(|param| parser.stacks.types.push(param))
        })?;
        Ok(Type::Function {
            result,
            params: pop_list(&mut self.chunk.module, &mut self.stacks.types, mark),
            variadic,
        })
    }

    /// `(parameter ',')* (parameter | '...')? ')'`. Tells whether it ends in dots.
    #[inline]
    pub fn parameter_list(
        &mut self,
        mut parameter: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let mut variadic = false;
        self.list_until(Token::CloseParen, |parser| {
            variadic = parser.eat(Token::Ellipsis);
            if !variadic {
                return parameter(parser);
            }
            if parser.at(Token::CloseParen) {
                Ok(())
            } else {
                Err(parser.expected("`)` after `...`"))
            }
        })?;
        Ok(variadic)
    }

    /// Stars and aliases deepen a type without deepening the parser, so its depth is kept too.
    #[inline]
    fn check_depth(&mut self, ty: TypeId) -> Result<()> {
        let depths = &mut self.chunk.lookup.type_depths;
        if (1..=NESTING_LIMIT).contains(&depths[ty]) { Ok(()) } else { self.measure_depth(ty) }
    }

    #[cold]
    fn measure_depth(&mut self, ty: TypeId) -> Result<()> {
        let depths = &mut self.chunk.lookup.type_depths;
        depths[ty] =
            1 + self.chunk.module.type_parts(ty).map(|part| depths[part]).max().unwrap_or(0);
        if depths[ty] > NESTING_LIMIT { Err(self.too_deep()) } else { Ok(()) }
    }
}

fn simple_type(keyword: Keyword) -> Option<Type> {
    FloatType::from_keyword(keyword)
        .map(Type::Float)
        .or_else(|| SpecialType::from_keyword(keyword).map(Type::Special))
}
