//! Stepping through the tokens, and decoding the names, strings and numbers in them.

use super::chunk::Place;
use super::code::Code;
use super::state::{Parser, Result};
use crate::grammar::Keyword;
use crate::ir::{Align, Backslash, Location, Name, Symbol};
use crate::syntax::lexer::{Lexeme, Token, decimal, unescape};

impl<'a> Parser<'a> {
    /// Returns the next token, and moves past it and past any comments.
    #[inline(always)]
    pub fn advance(&mut self) -> Lexeme {
        let passed = std::mem::replace(&mut self.next, self.tokens.next());
        self.previous_end = passed.end as usize;
        if matches!(self.next.token, Token::Comment | Token::Pause) {
            self.pass_comments();
        }
        passed
    }

    /// Forgets what was lexed ahead, and goes on at the start of the gap.
    pub fn lex_from_gap(&mut self) {
        self.comments.clear();
        self.tokens.skip_to(self.gap_start);
        self.advance();
        self.previous_end = self.gap_start - 1;
    }

    #[inline(never)]
    fn pass_comments(&mut self) {
        loop {
            match self.next.token {
                Token::Pause => self.tokens.resume(),
                Token::Comment => {
                    self.comments.push(self.next.start as usize..self.next.end as usize)
                }
                _ => return,
            }
            self.next = self.tokens.next();
        }
    }

    #[inline(always)]
    pub fn at(&self, token: impl Into<Token>) -> bool {
        self.next.token == token.into()
    }

    #[inline(always)]
    pub fn eat(&mut self, token: impl Into<Token>) -> bool {
        let found = self.at(token);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, token: impl Into<Token>) -> Result<()> {
        let token = token.into();
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    /// Reads a token of a kind that has many spellings. `what` describes it.
    #[inline(always)]
    pub fn expect_kind(&mut self, token: Token, what: &str) -> Result<Lexeme> {
        if self.at(token) { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    /// What the next token means in one table of the grammar.
    #[inline(always)]
    pub fn peek_word<T>(&self, table: impl FnOnce(Keyword) -> Option<T>) -> Option<T> {
        match self.next.token {
            Token::Keyword(keyword) => table(keyword),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn optional_word<T>(&mut self, table: impl FnOnce(Keyword) -> Option<T>) -> Option<T> {
        let word = self.peek_word(table)?;
        self.advance();
        Some(word)
    }

    pub fn word<T>(&mut self, table: fn(Keyword) -> Option<T>, what: &str) -> Result<T> {
        self.optional_word(table)
            .ok_or_else(|| self.expected_word(what, |keyword| table(keyword).is_some()))
    }

    /// `(element (',' element)*)? close`
    #[inline]
    pub fn list_until(
        &mut self,
        close: Token,
        mut element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            element(self)?;
            if !self.eat(Token::Comma) {
                return if self.eat(close) { Ok(()) } else { Err(self.expected_comma_or(close)) };
            }
        }
    }

    /// `(token inner)?`
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        token: impl Into<Token>,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.eat(token) { inner(self).map(Some) } else { Ok(None) }
    }

    /// `'(' inner ')'`
    pub fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Token::OpenParen)?;
        let value = inner(self)?;
        self.expect(Token::CloseParen)?;
        Ok(value)
    }

    /// Reads a comma, and tells whether more of the instruction follows it, and not an attachment.
    #[inline(always)]
    pub fn eat_operand_comma(&mut self) -> bool {
        if self.ate_comma || !self.eat(Token::Comma) {
            return false;
        }
        self.ate_comma = self.at(Token::MetadataName);
        !self.ate_comma
    }

    #[inline]
    pub fn text_of(&self, lexeme: Lexeme) -> &'a [u8] {
        &self.text[lexeme.start as usize..lexeme.end as usize]
    }

    #[inline]
    pub fn place_of(&self, lexeme: Lexeme) -> Place {
        self.base as u32 + lexeme.start..self.base as u32 + lexeme.end
    }

    /// From the start of `first` to the end of the last token read.
    pub fn since(&self, first: Lexeme) -> Lexeme {
        Lexeme { end: first.end.max(self.previous_end as u32), ..first }
    }

    /// The location of the next token.
    #[inline]
    pub fn location(&self) -> Location {
        Location(self.place_of(self.next).start)
    }

    /// The digits of the next token, if it is a word of `prefix` and a number, such as `cc8`.
    pub fn digits_after(&self, prefix: &[u8]) -> Option<&'a [u8]> {
        let digits = self.text_of(self.next).strip_prefix(prefix)?;
        let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        (self.at(Token::Word) && is_number).then_some(digits)
    }

    /// The first byte of the token after the next one: a cheap second token of lookahead.
    pub fn byte_after_next(&self) -> Option<u8> {
        let mut rest = &self.text[self.next.end as usize..];
        loop {
            rest = rest.trim_ascii_start();
            let comment_length = match rest {
                [b';', ..] => memchr::memchr2(b'\n', b'\r', rest)?,
                [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/")? + 4,
                _ => return rest.first().copied(),
            };
            rest = &rest[comment_length..];
        }
    }

    /// Interns `text` with its escapes decoded.
    #[inline]
    pub fn unescaped(&mut self, text: &[u8]) -> Symbol {
        if memchr::memchr(b'\\', text).is_none() {
            return self.chunk.module.symbol(text);
        }
        self.stacks.bytes.clear();
        unescape(text, &mut self.stacks.bytes);
        self.chunk.module.symbol(&self.stacks.bytes)
    }

    /// The contents of a string in quotes. The first backslash in a module sets its style.
    pub fn quoted(&mut self, text: &[u8]) -> Symbol {
        let symbol = self.unescaped(&text[1..text.len() - 1]);
        let module = &mut self.chunk.module;
        if module.presentation.backslash.is_none()
            && module[symbol].len() + 2 != text.len()
            && module[symbol].contains(&b'\\')
        {
            let doubled = memchr::memmem::find(text, br"\\").is_some();
            module.presentation.backslash =
                Some(if doubled { Backslash::Doubled } else { Backslash::Hex });
        }
        symbol
    }

    pub fn string(&mut self) -> Result<Symbol> {
        let string = self.expect_kind(Token::String, "a string in double quotes")?;
        Ok(self.quoted(self.text_of(string)))
    }

    /// A name, bare or in quotes, which is `text` within `lexeme`.
    #[inline(never)]
    pub fn identifier(&mut self, lexeme: Lexeme, text: &[u8]) -> Result<Symbol> {
        if text[0] == b'"' {
            self.quoted_identifier(lexeme, text)
        } else {
            Ok(self.chunk.module.symbol(text))
        }
    }

    #[inline(never)]
    fn quoted_identifier(&mut self, lexeme: Lexeme, text: &[u8]) -> Result<Symbol> {
        let symbol = self.quoted(text);
        Name::check_text(&self.chunk.module[symbol])
            .map_err(|reason| self.error(Code::Syntax, lexeme, reason))?;
        Ok(symbol)
    }

    /// The name or number after the sigil of a local, a global or a comdat.
    #[inline(always)]
    pub fn name_of(&mut self, lexeme: Lexeme) -> Result<Name> {
        match lexeme.token {
            Token::LocalNumber | Token::GlobalNumber => self.number_of(lexeme).map(Name::Number),
            Token::LocalName if let Some(symbol) = lexeme.symbol() => Ok(Name::Text(symbol)),
            _ => self.identifier(lexeme, &self.text_of(lexeme)[1..]).map(Name::Text),
        }
    }

    /// The number after the sigil of `%7`, `!7`, `#7` and their like.
    #[inline(always)]
    pub fn number_of(&self, lexeme: Lexeme) -> Result<u32> {
        match lexeme.number() {
            Some(number) => Ok(number),
            None => self.decoded_number(lexeme),
        }
    }

    #[inline(never)]
    fn decoded_number(&self, lexeme: Lexeme) -> Result<u32> {
        self.fitting(lexeme, decimal(&self.text_of(lexeme)[1..]))
    }

    /// `number` as a `T`, which is an unsigned type. `None` stands for too large a number.
    #[inline]
    pub fn fitting<T: TryFrom<u64>>(&self, lexeme: Lexeme, number: Option<u64>) -> Result<T> {
        let number = number.and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.too_large(lexeme, 8 * size_of::<T>()))
    }

    /// A bare number that is not negative.
    #[inline(always)]
    pub fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = match self.next.small_unsigned() {
            Some(small) => Some(small.into()),
            None => self.large_unsigned()?,
        };
        let lexeme = self.advance();
        self.fitting(lexeme, number)
    }

    #[inline(never)]
    fn large_unsigned(&self) -> Result<Option<u64>> {
        match (self.next.token, self.text_of(self.next)) {
            (Token::Int, digits @ [b'0'..=b'9', ..]) => Ok(decimal(digits)),
            (Token::HexInt, [b'u', ..]) => Ok(self.big_integer(self.next).try_into().ok()),
            _ => Err(self.expected("a number that is not negative")),
        }
    }

    /// The number after `align`.
    #[inline(always)]
    pub fn alignment(&mut self) -> Result<Align> {
        let lexeme = self.next;
        let bytes: u64 = self.unsigned()?;
        Align::new(bytes).ok_or_else(|| {
            let fault = if bytes.is_power_of_two() {
                "above the limit of 4294967296"
            } else {
                "not a power of two"
            };
            self.error(Code::Literal, lexeme, format_args!("the alignment {bytes} is {fault}"))
        })
    }

    /// `'align' (number | '(' number ')')`
    #[inline(always)]
    pub fn optional_align(&mut self) -> Result<Option<Align>> {
        if !self.eat(Keyword::Align) {
            return Ok(None);
        }
        let align = if self.at(Token::OpenParen) {
            self.parenthesized(Self::alignment)?
        } else {
            self.alignment()?
        };
        Ok(Some(align))
    }

    /// `keyword string`
    pub fn optional_string(&mut self, keyword: Keyword) -> Result<Option<Symbol>> {
        self.after(keyword, Self::string)
    }
}
