//! Tokens. A token is only a kind: its text is decoded if and when the parser asks.

mod shortcut;

use std::ops::Range;

use logos::{Lexer, Logos};

use crate::grammar::Keyword;

/// A token and where it is in the text.
#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
}

impl Lexeme {
    /// Where a text begins, before its first token.
    pub const START: Self = Self { token: Token::Stray, start: 0, end: 0 };

    /// Becomes the next token of `text` that is no comment. Those before it go to `comments`.
    ///
    /// It works in place because a returned copy is read back wider than it was written, which
    /// stalls the processor once for every token.
    #[inline(always)]
    pub fn step(&mut self, text: &[u8], comments: &mut Vec<Range<usize>>) {
        let offset = self.end;
        match shortcut::plain_token(&text[offset as usize..]) {
            Some((token, place)) => self.set(token, offset, place),
            None => self.step_by_automaton(text, comments),
        }
    }

    #[inline(never)]
    fn step_by_automaton(&mut self, text: &[u8], comments: &mut Vec<Range<usize>>) {
        let offset = self.end;
        let mut lexer = Token::lexer(&text[offset as usize..]);
        loop {
            let token = lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Stray));
            self.set(token, offset, lexer.span());
            if token != Token::Comment {
                return;
            }
            comments.push(self.start as usize..self.end as usize);
        }
    }

    #[inline(always)]
    fn set(&mut self, token: Token, offset: u32, place: Range<usize>) {
        self.token = token;
        self.start = offset + place.start as u32;
        self.end = offset + place.end as u32;
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\r\n\x00]+")]
pub(super) enum Token {
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("*")]
    Star,
    #[token("|")]
    Bar,
    #[token("!")]
    Bang,
    #[token("...")]
    Ellipsis,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("<")]
    OpenAngle,
    #[token(">")]
    CloseAngle,

    /// A bare word that is no [`Keyword`]: a constant of debug info, `cc10`, or a mistake.
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*", |lexer| word(lexer.slice()))]
    Word,
    Keyword(Keyword),
    #[regex(r"i[0-9]+", priority = 10)]
    IntType,
    /// `name:` or `7:`, for a block or a field.
    #[regex(r"[-a-zA-Z$._0-9]+:")]
    Label,

    #[regex(r"%[-a-zA-Z$._][-a-zA-Z$._0-9]*")]
    #[token("%\"", |lexer| rest_of_string(lexer, Token::LocalName))]
    LocalName,
    #[regex(r"%[0-9]+")]
    LocalNumber,
    #[regex(r"@[-a-zA-Z$._][-a-zA-Z$._0-9]*")]
    #[token("@\"", |lexer| rest_of_string(lexer, Token::GlobalName))]
    GlobalName,
    #[regex(r"@[0-9]+")]
    GlobalNumber,
    #[regex(r"\$[-a-zA-Z$._][-a-zA-Z$._0-9]*")]
    #[token("$\"", |lexer| rest_of_string(lexer, Token::ComdatName))]
    ComdatName,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(r"![0-9]+")]
    MetadataNumber,
    #[regex(r"#[0-9]+")]
    GroupNumber,
    #[regex(r"#[a-zA-Z_][a-zA-Z0-9_]*")]
    RecordName,
    #[regex(r"\^[0-9]+")]
    SummaryNumber,

    #[regex(r"-?[0-9]+")]
    Int,
    #[regex(r"[us]0x[0-9a-fA-F]+", priority = 10)]
    HexInt,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    Float,
    #[regex(r"0x[KLMHR]?[0-9a-fA-F]+")]
    HexFloat,
    #[token("\"", |lexer| rest_of_string(lexer, Token::String))]
    String,

    #[token(";", rest_of_line)]
    #[token("/*", rest_of_block_comment)]
    Comment,

    UnclosedString,
    UnclosedComment,
    /// Bytes that begin no token.
    Stray,
    End,
}

fn word(text: &[u8]) -> Token {
    Keyword::from_name(text).map_or(Token::Word, Token::Keyword)
}

/// A string has no escape for its quote but `\22`, so it ends at the next one, on any line.
fn rest_of_string(lexer: &mut Lexer<Token>, token: Token) -> Token {
    let Some(quote) = memchr::memchr(b'"', lexer.remainder()) else { return Token::UnclosedString };
    lexer.bump(quote + 1);
    token
}

fn rest_of_line(lexer: &mut Lexer<Token>) -> Token {
    let rest = lexer.remainder();
    lexer.bump(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    Token::Comment
}

fn rest_of_block_comment(lexer: &mut Lexer<Token>) -> Token {
    let rest = lexer.remainder();
    let end = memchr::memmem::find(rest, b"*/");
    lexer.bump(end.map_or(rest.len(), |end| end + 2));
    end.map_or(Token::UnclosedComment, |_| Token::Comment)
}

impl Token {
    /// The text of a token that has only one.
    pub fn text(self) -> Option<&'static str> {
        Some(match self {
            Self::Equals => "=",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::Star => "*",
            Self::Bar => "|",
            Self::Bang => "!",
            Self::Ellipsis => "...",
            Self::OpenParen => "(",
            Self::CloseParen => ")",
            Self::OpenBracket => "[",
            Self::CloseBracket => "]",
            Self::OpenBrace => "{",
            Self::CloseBrace => "}",
            Self::OpenAngle => "<",
            Self::CloseAngle => ">",
            Self::Keyword(keyword) => keyword.name(),
            _ => return None,
        })
    }
}

impl From<Keyword> for Token {
    fn from(keyword: Keyword) -> Self {
        Self::Keyword(keyword)
    }
}

/// Appends `text` with `\\` and `\XX` decoded. Any other backslash stands for itself, as in LLVM.
pub(super) fn unescape(mut text: &[u8], out: &mut Vec<u8>) {
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        out.extend_from_slice(&text[..backslash]);
        let (byte, length) = match text[backslash + 1..] {
            [b'\\', ..] => (b'\\', 2),
            [high, low, ..] => {
                digit(high).zip(digit(low)).map_or((b'\\', 1), |(high, low)| (high << 4 | low, 3))
            }
            _ => (b'\\', 1),
        };
        out.push(byte);
        text = &text[backslash + length..];
    }
    out.extend_from_slice(text);
}

/// The value of `digits`, which are all decimal, if it fits.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    let value = |digit: u8| u64::from(digit - b'0');
    match *digits {
        [a] => Some(value(a)),
        [a, b] => Some(value(a) * 10 + value(b)),
        _ => digits
            .iter()
            .try_fold(0_u64, |number, &digit| number.checked_mul(10)?.checked_add(value(digit))),
    }
}

/// Lexes `text` and does nothing else: the floor against which `benches/` measures the parser.
#[doc(hidden)]
pub fn count_tokens(text: &[u8]) -> usize {
    let (mut lexeme, mut comments) = (Lexeme::START, Vec::new());
    let tokens = std::iter::repeat_with(|| {
        lexeme.step(text, &mut comments);
        lexeme.token
    });
    tokens.take_while(|&token| token != Token::End).count()
}
