//! The wording of syntax errors, and the way on after one.

use std::fmt::Display;
use std::sync::atomic::Ordering;

use bstr::ByteSlice;

use super::chunk::Place;
use super::code::Code;
use super::state::{ONLY_OPAQUE_POINTERS, Parser, Stacks};
use crate::diagnostic::{Diagnostic, Diagnostics, Span, nearest};
use crate::grammar::{Keyword, Release, clang_version};
use crate::ir::{Module, NESTING_LIMIT, Pointers, TypeId};
use crate::syntax::lexer::{Lexeme, Token};

impl Parser<'_> {
    pub fn span(&self, place: Place) -> Span {
        Span::new(self.attempt.source, place.start as usize..place.end as usize)
    }

    #[cold]
    pub fn error(&self, code: Code, at: Lexeme, message: impl Display) -> Diagnostic {
        code.error(message).at(self.span(self.place_of(at)))
    }

    /// The next token is not `what`.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        const QUOTED_AT_MOST: usize = 60;
        let text = self.text_of(self.next);
        match self.next.token {
            Token::UnclosedString => {
                self.error(Code::Syntax, self.next, "this string has no closing quote")
            }
            Token::UnclosedComment => self.error(
                Code::Syntax,
                Lexeme { end: self.next.start + 2, ..self.next },
                "this comment has no closing `*/`",
            ),
            Token::End => {
                let end = self.previous_end as u32;
                let last = Lexeme { start: end.saturating_sub(1), end, ..self.next };
                self.error(
                    Code::Syntax,
                    last,
                    format_args!("expected {what}, but the file ends here"),
                )
            }
            Token::Stray => {
                let rest = &self.text[self.next.start as usize..];
                let character = &rest[..bstr::decode_utf8(rest).1];
                let stray = Lexeme { end: self.next.start + character.len() as u32, ..self.next };
                let found = character.escape_bytes();
                let error = self.error(
                    Code::Syntax,
                    stray,
                    format_args!("expected {what}, found `{found}`"),
                );
                match character {
                    b"\xC2\xA0" => {
                        error.help("this is a no-break space: put a plain one in its place")
                    }
                    b"\x1B" => error.help(
                        "this starts a terminal's colour code: save the text without colours",
                    ),
                    _ => error,
                }
            }
            _ if text.len() > QUOTED_AT_MOST => {
                self.error(Code::Syntax, self.next, format_args!("expected {what}"))
            }
            _ => self.error(
                Code::Syntax,
                self.next,
                format_args!("expected {what}, found `{}`", text.as_bstr()),
            ),
        }
    }

    #[cold]
    pub fn expected_token(&self, token: Token) -> Diagnostic {
        self.expected_word(format_args!("`{}`", token.text().unwrap_or_default()), |keyword| {
            token == keyword.into()
        })
    }

    #[cold]
    pub fn expected_comma_or(&self, close: Token) -> Diagnostic {
        self.expected_word(format_args!("`,` or `{}`", close.text().unwrap_or_default()), |_| true)
    }

    /// As [`expected`](Self::expected), and suggests the nearest of the keywords that `fit`.
    #[cold]
    pub fn expected_word(&self, what: impl Display, fit: impl Fn(Keyword) -> bool) -> Diagnostic {
        let error = self.expected(what);
        if !self.at(Token::Word) {
            return error;
        }
        let candidates =
            Keyword::ALL.iter().filter(|&&keyword| fit(keyword)).map(|keyword| keyword.name());
        suggest_word(error, "", self.text_of(self.next), candidates)
    }

    /// The value at `at` has the type `found`, where the text asks for `wanted`.
    #[cold]
    pub fn mismatch(
        &self,
        at: Lexeme,
        what: impl Display,
        found: TypeId,
        wanted: TypeId,
    ) -> Diagnostic {
        type_mismatch(&self.chunk.module, what, found, wanted).at(self.span(self.place_of(at)))
    }

    #[cold]
    #[inline(never)]
    pub fn too_large(&self, number: Lexeme, bits: usize) -> Diagnostic {
        self.error(Code::Literal, number, format_args!("this number does not fit in {bits} bits"))
    }

    #[cold]
    pub fn too_deep(&self) -> Diagnostic {
        self.error(
            Code::Limit,
            self.next,
            format_args!("this is nested more than {NESTING_LIMIT} deep"),
        )
        .note("that is the limit for types, constants and inline metadata")
    }

    /// Gives up this attempt, because the text has opaque pointers after all. The error only unwinds
    /// the parser: the text is read again, and this attempt's errors are dropped.
    #[cold]
    pub fn restart_as_opaque(&mut self) -> Diagnostic {
        self.chunk.spells_opaque_pointers = true;
        self.attempt.stop.store(true, Ordering::Relaxed);
        Code::Syntax.error("the module has opaque pointers")
    }

    /// Gives up this attempt, because later chunks would need to know this item. After an error in
    /// any chunk the text is read again in one piece, so this one is never shown.
    #[cold]
    pub fn restart_as_whole(&self) -> Diagnostic {
        Code::Syntax.error("the module cannot be read in parallel")
    }

    /// Forgets the item that began with `first`, and skips to the next.
    pub fn recover(&mut self, first: Lexeme) {
        self.stacks = Stacks::default();
        self.body.drain();
        self.locals.clear();
        self.sees_locals = false;
        self.ate_comma = false;
        while !self.at(Token::End) && (self.next.start == first.start || !self.at_item_start()) {
            if self.advance().token == Keyword::Ptr.into()
                && self.attempt.guess.pointers == Pointers::Typed
            {
                self.restart_as_opaque();
            }
        }
        self.comments.clear();
        self.gap_start = self.next.start as usize;
    }

    fn at_item_start(&self) -> bool {
        let assigns = || self.byte_after_next() == Some(b'=');
        match self.next.token {
            Token::Keyword(Keyword::Define | Keyword::Declare | Keyword::Attributes) => true,
            Token::GlobalName
            | Token::GlobalNumber
            | Token::ComdatName
            | Token::MetadataName
            | Token::MetadataNumber => assigns(),
            Token::LocalName | Token::LocalNumber => {
                let rest = self.text[self.next.end as usize..].trim_ascii_start();
                rest.strip_prefix(b"=").is_some_and(|it| it.trim_ascii_start().starts_with(b"type"))
            }
            _ => false,
        }
    }
}

/// `what` has the type `found`, where the text asks for `wanted`.
pub(super) fn type_mismatch(
    module: &Module,
    what: impl Display,
    found: TypeId,
    wanted: TypeId,
) -> Diagnostic {
    let [found_text, wanted_text] = [found, wanted].map(|ty| module.type_text(ty));
    let error = Code::Type
        .error(format_args!("{what} has type `{found_text}`, but `{wanted_text}` is expected"));
    if !module.differ_only_in_pointees(found, wanted) {
        return error;
    }
    let first = ONLY_OPAQUE_POINTERS;
    error.help(format_args!(
        "LLVM {first} and later read every `T*` as `ptr`, and so does `--llvm {first}`"
    ))
}

/// As [`Diagnostic::suggest`], for a word of the language. One that is like no other may be from a later release.
pub(super) fn suggest_word<C: AsRef<[u8]>>(
    error: Diagnostic,
    sigil: &str,
    word: &[u8],
    candidates: impl IntoIterator<Item = C>,
) -> Diagnostic {
    match nearest(word, candidates) {
        Some(near) => error.suggest(sigil, word, [near]),
        None => error.note(format_args!(
            "if this is new in a later LLVM: the newest release that llwright reads is {}",
            Release::NEWEST
        )),
    }
}

/// Tells with the first of `errors` that `text` is from a clang that is newer than llwright knows.
#[cold]
pub(super) fn blame_newer_producer(errors: Diagnostics, text: &[u8]) -> Diagnostics {
    let idents = text.lines().filter(|line| line.starts_with(b"!"));
    let idents = idents.filter_map(|line| Some(line.split_once_str("!{!\"")?.1));
    let majors = idents.filter_map(|it| clang_version(it)?.split('.').next()?.parse::<u32>().ok());
    let newest = Release::NEWEST.to_string().parse().unwrap_or(u32::MAX);
    let Some(major) = majors.max().filter(|&major| major > newest) else { return errors };
    let help = format!(
        "this text is from clang {major}, and the newest release that llwright reads is {newest}"
    );
    let mut errors = errors.into_iter();
    errors.next().map(|first| first.help(help)).into_iter().chain(errors).collect()
}
