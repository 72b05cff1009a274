//! Attributes.

use super::code::Code;
use super::state::{Parser, Result, pop_list};
use crate::diagnostic::Diagnostic;
use crate::grammar::{
    ArgumentKind, AttributeKind, Capture, DenormalMode, FpClass, Keyword, MemoryAccess,
    MemoryLocation, UnwindTable,
};
use crate::ir::{
    Align, Argument, Attribute, Attributes, Captures, ConstantId, Denormals, Memory, Set, TypeId,
    Value,
};
use crate::syntax::lexer::Token;

/// Where a list of attributes stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    /// On a parameter, an argument or a result.
    Value,
    /// On a function, a call or a variable, which can name groups.
    Whole,
    /// In a group, where an alignment follows `=`.
    Group,
}

impl Parser<'_> {
    #[inline(always)]
    pub fn value_attributes(&mut self) -> Result<Attributes> {
        self.attributes(Site::Value)
    }

    #[inline(always)]
    pub fn call_attributes(&mut self) -> Result<Attributes> {
        self.attributes(Site::Whole)
    }

    pub fn group_members(&mut self) -> Result<Attributes> {
        self.attributes(Site::Group)
    }

    /// The attributes of a function or variable. An `align` among them is the global's own.
    pub fn global_attributes(&mut self, align: &mut Option<Align>) -> Result<Attributes> {
        loop {
            if self.at(Keyword::Align) {
                *align = self.optional_align()?;
            } else if !self.push_attribute(Site::Whole)? {
                return Ok(pop_list(&mut self.chunk.module, &mut self.stacks.attributes, 0));
            }
        }
    }

    #[inline(always)]
    fn attributes(&mut self, site: Site) -> Result<Attributes> {
        let has_any = matches!(self.next.token, Token::String | Token::GroupNumber)
            || self.peek_word(AttributeKind::from_keyword).is_some();
        if has_any { self.attribute_list(site) } else { Ok(Attributes::EMPTY) }
    }

    #[inline(never)]
    fn attribute_list(&mut self, site: Site) -> Result<Attributes> {
        while self.push_attribute(site)? {}
        Ok(pop_list(&mut self.chunk.module, &mut self.stacks.attributes, 0))
    }

    #[cold]
    pub fn expected_attribute(&self, what: &str) -> Diagnostic {
        self.expected_word(what, |keyword| AttributeKind::from_keyword(keyword).is_some())
    }

    /// `string ('=' string)? | group-number | keyword argument?`. Tells whether there was one.
    fn push_attribute(&mut self, site: Site) -> Result<bool> {
        let attribute = match self.next.token {
            Token::String => {
                let key = self.string()?;
                Attribute::String(key, self.after(Token::Equals, Self::string)?)
            }
            Token::GroupNumber if site == Site::Whole => {
                let lexeme = self.advance();
                Attribute::Group(self.number_of(lexeme)?)
            }
            _ => match self.optional_word(AttributeKind::from_keyword) {
                Some(kind) => {
                    Attribute::Keyword(kind, self.attribute_argument(kind.argument(), site)?)
                }
                None => return Ok(false),
            },
        };
        self.stacks.attributes.push(attribute);
        Ok(true)
    }

    #[inline]
    fn attribute_argument(&mut self, kind: ArgumentKind, site: Site) -> Result<Argument> {
        match kind {
            ArgumentKind::None => Ok(Argument::None),
            ArgumentKind::Align | ArgumentKind::StackAlign if site == Site::Group => {
                self.expect(Token::Equals)?;
                self.inner_argument(kind)
            }
            ArgumentKind::Align if !self.at(Token::OpenParen) => self.inner_argument(kind),
            ArgumentKind::OptionalType
            | ArgumentKind::OptionalBytes
            | ArgumentKind::UnwindTable
                if !self.at(Token::OpenParen) =>
            {
                Ok(Argument::None)
            }
            _ => self.parenthesized(|parser| parser.inner_argument(kind)),
        }
    }

    /// An argument without its parentheses.
    fn inner_argument(&mut self, kind: ArgumentKind) -> Result<Argument> {
        let first = self.next;
        Ok(match kind {
            ArgumentKind::None => Argument::None,
            ArgumentKind::Align | ArgumentKind::StackAlign => {
                Argument::Int(self.alignment()?.bytes())
            }
            ArgumentKind::Bytes | ArgumentKind::OptionalBytes => match self.unsigned()? {
                0 => {
                    let message = "the number of bytes cannot be 0";
                    return Err(self.error(Code::Attribute, first, message));
                }
                bytes => Argument::Int(bytes),
            },
            ArgumentKind::Type | ArgumentKind::OptionalType => Argument::Type(self.ty()?),
            ArgumentKind::AllocSize | ArgumentKind::VscaleRange => {
                Argument::Ints(self.unsigned()?, self.after(Token::Comma, Self::unsigned)?)
            }
            ArgumentKind::AllocKind => Argument::String(self.string()?),
            ArgumentKind::UnwindTable => {
                Argument::UnwindTable(self.word(UnwindTable::from_keyword, "`sync` or `async`")?)
            }
            ArgumentKind::Memory => Argument::Memory(self.memory_effects()?),
            ArgumentKind::FpClass => Argument::FpClass(self.fp_classes()?),
            ArgumentKind::Range => self.range()?,
            ArgumentKind::Initializes => self.byte_ranges()?,
            ArgumentKind::Captures => Argument::Captures(self.captures()?),
            ArgumentKind::Denormals => Argument::Denormals(self.denormals()?),
        })
    }

    /// `modes | (modes ',')? 'float' ':' modes`
    fn denormals(&mut self) -> Result<Denormals> {
        let is_float = |keyword| (keyword == Keyword::Float).then_some(());
        let mut default = Denormals::IEEE;
        if self.optional_key(is_float)?.is_none() {
            default = self.denormal_modes()?;
            if !self.eat(Token::Comma) {
                return Ok(Denormals { default, float: default });
            }
            self.optional_key(is_float)?.ok_or_else(|| self.expected("`float:`"))?;
        }
        Ok(Denormals { default, float: self.denormal_modes()? })
    }

    /// `mode ('|' mode)?`
    fn denormal_modes(&mut self) -> Result<[DenormalMode; 2]> {
        let mode = |parser: &mut Self| {
            let what = "`ieee`, `preservesign`, `positivezero` or `dynamic`";
            parser.word(DenormalMode::from_keyword, what)
        };
        let results = mode(self)?;
        Ok([results, self.after(Token::Bar, mode)?.unwrap_or(results)])
    }

    /// `word ':'`, which is one token unless a blank parts them.
    fn optional_key<T>(&mut self, table: fn(Keyword) -> Option<T>) -> Result<Option<T>> {
        if !self.at(Token::Label) {
            let key = self.optional_word(table);
            if key.is_some() {
                self.expect(Token::Colon)?;
            }
            return Ok(key);
        }
        let label = self.text_of(self.next);
        let key = Keyword::from_name(&label[..label.len() - 1]).and_then(table);
        if key.is_some() {
            self.advance();
        }
        Ok(key)
    }

    /// `((location ':')? access),+`, with the access for all other locations first.
    fn memory_effects(&mut self) -> Result<Memory> {
        let mut memory = Memory::default();
        let mut has_location = false;
        loop {
            let first = self.next;
            let is_joint = |keyword| (keyword == Keyword::TargetMem).then_some(());
            let is_joint = self.optional_key(is_joint)?.is_some();
            let location =
                if is_joint { None } else { self.optional_key(MemoryLocation::from_keyword)? };
            let what = if is_joint || location.is_some() {
                "`none`, `read`, `write` or `readwrite`"
            } else {
                "an access such as `read`, or a location such as `argmem:`"
            };
            let access = self.word(MemoryAccess::from_keyword, what)?;
            match location {
                Some(location) => memory.set(location, Some(access)),
                None if is_joint => {
                    for location in Memory::TARGET_LOCATIONS {
                        memory.set(location, Some(access));
                    }
                    memory.joins_target_locations = true;
                }
                None if has_location => {
                    let message = "the access for all other locations must come first";
                    return Err(self.error(Code::Attribute, first, message));
                }
                None => memory.default = Some(access),
            }
            has_location |= is_joint || location.is_some();
            if !self.eat(Token::Comma) {
                return Ok(memory);
            }
        }
    }

    /// `class+ | number`
    fn fp_classes(&mut self) -> Result<u32> {
        let first = self.next;
        if first.token == Token::Int {
            let mask = self.unsigned()?;
            let all = FpClass::All.mask();
            if !(1..=all).contains(&mask) {
                let message = format!("a mask of classes is from 1 to {all}");
                return Err(self.error(Code::Attribute, first, message));
            }
            return Ok(mask);
        }
        let mut mask = 0;
        while mask == 0 || !self.at(Token::CloseParen) {
            mask |= self
                .word(FpClass::from_keyword, "a class of floating-point values, such as `nan`")?
                .mask();
        }
        Ok(mask)
    }

    /// `type integer ',' integer`
    fn range(&mut self) -> Result<Argument> {
        let first = self.next;
        let ty = self.ty()?;
        let Some(width) = self.chunk.module.int_width(ty) else {
            return Err(self.unsuited(self.since(first), "a `range`", ty));
        };
        let bound = |parser: &mut Self| {
            let lexeme = parser.integer_token()?;
            let value = parser.big_integer(lexeme);
            let needed = if value < 0.into() { (!&value).bits() + 1 } else { value.bits() };
            if needed > width.into() {
                return Err(parser.too_large(lexeme, width as usize));
            }
            Ok(parser
                .chunk
                .module
                .big_int(ty, value)
                .as_constant()
                .expect("an integer is a constant"))
        };
        let start = bound(self)?;
        self.expect(Token::Comma)?;
        Ok(Argument::Range(start, bound(self)?))
    }

    /// `('(' integer ',' integer ')'),+`
    fn byte_ranges(&mut self) -> Result<Argument> {
        let mut bounds = Vec::new();
        while bounds.is_empty() || self.eat(Token::Comma) {
            bounds.extend(
                self.parenthesized(|parser| parser.integer_pair(TypeId::I64))?.map(Value::from),
            );
        }
        Ok(Argument::Ranges(self.chunk.module.list(&bounds)))
    }

    /// `integer ',' integer`
    pub fn integer_pair(&mut self, ty: TypeId) -> Result<[ConstantId; 2]> {
        let first = self.bare_integer(ty)?;
        self.expect(Token::Comma)?;
        Ok([first, self.bare_integer(ty)?]
            .map(|value| value.as_constant().expect("an integer is a constant")))
    }

    /// `(('ret' ':')? component),+`
    fn captures(&mut self) -> Result<Captures> {
        let mut captures = Captures::default();
        loop {
            let first = self.next;
            let starts_result =
                self.optional_key(|keyword| (keyword == Keyword::Ret).then_some(()))?.is_some();
            if starts_result && !captures.result.is_empty() {
                return Err(self.error(Code::Attribute, first, "`ret:` is given twice"));
            }
            let part = if starts_result || !captures.result.is_empty() {
                &mut captures.result
            } else {
                &mut captures.other
            };
            let component = self.word(
                Capture::from_keyword,
                "`none`, `address`, `address_is_null`, `provenance` or `read_provenance`",
            )?;
            if *part != Set::EMPTY && part.with(component).contains(Capture::None) {
                let message = "`none` cannot stand beside another component";
                return Err(self.error(Code::Attribute, self.since(first), message));
            }
            *part = part.with(component);
            if !self.eat(Token::Comma) {
                return Ok(captures);
            }
        }
    }
}
