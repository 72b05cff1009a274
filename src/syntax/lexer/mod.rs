//! Tokens. A token is only a kind: its text is decoded if and when the parser asks.

mod decode;
mod runs;
mod stream;

use logos::{Lexer, Logos};

pub(super) use self::decode::{decimal, hexadecimal, unescape};
pub(super) use self::stream::Tokens;
use crate::grammar::{DiField, DiWord, Keyword};

/// A token and where it is in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
    /// What is worked out once for each spelling, or else [`NO_NUMBER`](Self::NO_NUMBER):
    /// - the 7 of `7`, `i7`, `%7` or `!7`, if it is small;
    /// - for a field or a constant of debug info, its index in the grammar;
    /// - for a name or a string, an offset at which the same is spelled, and often the first.
    pub number: u32,
}

impl Lexeme {
    pub const NO_NUMBER: u32 = u32::MAX;
    pub const PAUSE: Self = Self { token: Token::Pause, start: 0, end: 0, number: Self::NO_NUMBER };

    /// The field of debug info that a label names.
    #[inline(always)]
    pub fn field(self) -> Option<DiField> {
        DiField::ALL.get(self.number as usize).copied().filter(|_| self.token == Token::Label)
    }

    /// The constant of debug info that a word is.
    #[inline(always)]
    pub fn debug_word(self) -> Option<DiWord> {
        DiWord::ALL.get(self.number as usize).copied().filter(|_| self.token == Token::Word)
    }

    /// The value of a bare integer that is small and not negative.
    #[inline(always)]
    pub fn small_unsigned(self) -> Option<u32> {
        (self.token == Token::Int && self.number != Self::NO_NUMBER).then_some(self.number)
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\r\n\x00]+")]
// With a tag of its own, a `match` need not first tell the keywords from the rest.
#[repr(u16)]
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

    UnclosedString,
    UnclosedComment,
    /// Bytes that begin no token.
    Stray,
    End,

    #[token(";", rest_of_line)]
    #[token("/*", rest_of_block_comment)]
    Comment,
    /// The end of a batch of [`Tokens`].
    Pause,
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
    /// Whether the parser makes a symbol of it.
    pub fn has_symbol(self) -> bool {
        use Token::{GlobalName, LocalName, MetadataName, String};
        matches!(self, LocalName | GlobalName | MetadataName | String)
    }

    /// Whether the same run of bytes may be lexed otherwise before another delimiter.
    fn depends_on_what_follows(self) -> bool {
        matches!(self, Self::Comment | Self::UnclosedString | Self::Stray)
    }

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

/// Lexes `text` and does nothing else: the floor against which `benches/` measures the parser.
#[doc(hidden)]
pub fn count_tokens(text: &[u8]) -> usize {
    let (mut tokens, mut count) = (Tokens::new(text), 0);
    loop {
        match tokens.next().token {
            Token::Pause => tokens.resume(),
            Token::End => return count,
            _ => count += 1,
        }
    }
}
