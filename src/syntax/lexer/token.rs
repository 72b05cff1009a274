//! The kinds of token, and the patterns that define them.

use logos::{Lexer, Logos};

use crate::grammar::{DiField, DiWord, Keyword};
use crate::ir::Symbol;

/// A token and where it is in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::syntax) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
    /// What the lexer worked out from the spelling. Read it through the methods, which know what
    /// it means for each kind of token.
    pub payload: u32,
}

impl Lexeme {
    pub const NO_PAYLOAD: u32 = u32::MAX;
    pub const PAUSE: Self =
        Self { token: Token::Pause, start: 0, end: 0, payload: Self::NO_PAYLOAD };

    /// A token without a payload.
    #[inline(always)]
    pub fn at(token: Token, place: std::ops::Range<usize>) -> Self {
        Self { token, start: place.start as u32, end: place.end as u32, payload: Self::NO_PAYLOAD }
    }

    /// The 7 of `7`, `i7`, `%7` or `!7`, unless it is negative or large. The token must be a number
    /// or an integer type.
    #[inline(always)]
    pub fn number(self) -> Option<u32> {
        (self.payload != Self::NO_PAYLOAD).then_some(self.payload)
    }

    /// The value of a bare integer that is small and not negative.
    #[inline(always)]
    pub fn small_unsigned(self) -> Option<u32> {
        if self.token == Token::Int { self.number() } else { None }
    }

    /// The symbol of a name, if it was looked up when its line was split. The token must be a name.
    #[inline(always)]
    pub fn symbol(self) -> Option<Symbol> {
        (self.payload != Self::NO_PAYLOAD).then(|| Symbol::from_index(self.payload as usize))
    }

    /// The field of debug info that a label names.
    #[inline(always)]
    pub fn field(self) -> Option<DiField> {
        if self.token == Token::Label {
            DiField::ALL.get(self.payload as usize).copied()
        } else {
            None
        }
    }

    /// The constant of debug info that a word is.
    #[inline(always)]
    pub fn debug_word(self) -> Option<DiWord> {
        if self.token == Token::Word {
            DiWord::ALL.get(self.payload as usize).copied()
        } else {
            None
        }
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\r\n\x00]+")]
// With a tag of its own, a `match` need not first tell the keywords from the rest.
#[repr(u16)]
pub(in crate::syntax) enum Token {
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

    /// A bare word that is not a [`Keyword`]: a constant of debug info, `cc10`, or a mistake.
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
    /// `f0x3F800000`, `0x1.8p1`, `+inf` or a NaN.
    #[regex(r"f0x[0-9a-fA-F]+", priority = 10)]
    #[regex(r"[-+]?0x[0-9a-fA-F]+\.[0-9a-fA-F]*[pP][-+]?[0-9]+")]
    #[regex(r"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")]
    NewerFloat,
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
    /// The end of a batch of tokens in the stream.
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
    lexer.bump(line_length(lexer.remainder()));
    Token::Comment
}

/// How many bytes of `text` come before the end of its first line.
pub(in crate::syntax) fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn rest_of_block_comment(lexer: &mut Lexer<Token>) -> Token {
    let rest = lexer.remainder();
    let end = memchr::memmem::find(rest, b"*/");
    lexer.bump(end.map_or(rest.len(), |end| end + 2));
    end.map_or(Token::UnclosedComment, |_| Token::Comment)
}

impl Token {
    /// Whether the same run of bytes may be lexed otherwise before another delimiter.
    pub(super) fn depends_on_what_follows(self) -> bool {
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
