//! Splits a whole line into its pattern and its holes, without making tokens of the pattern.
//!
//! The holes of `%9 = load i32, ptr %4, align 4, !dbg !70` are `%9`, `%4` and `!70`. Two lines with
//! the same pattern differ only in their holes. Whether a hole is a token, and what it means, is for
//! the parser to find out: comments are not told from code here.

use wide::u8x16;

use super::decode::leading_number;
use super::runs::{BLOCK, bitmask, either, is, load};
use super::token::{Lexeme, Token};
use crate::ir::Symbol;

/// A line that is longer than this, without its holes, has no pattern.
const LONGEST: usize = 512;

/// What a hole leaves in a pattern, after its first byte. A line has none outside its strings.
const HOLE: u8 = b'\n';

/// Which tokens are holes, besides each `!7`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holes {
    NumberedLocals,
    Locals,
    NumbersAndStrings,
}

/// The line that was split last.
pub(in crate::syntax) struct Line {
    pattern: [u8; LONGEST + ROOM],
    length: usize,
    pub holes: Vec<Lexeme>,
    pub start: usize,
    /// The offset of its line feed, unless it has no pattern.
    pub end: Option<usize>,
}

/// A block, and enough after it that a whole block can be copied from any place in it.
const ROOM: usize = 2 * BLOCK;

impl Line {
    pub fn pattern(&self) -> &[u8] {
        &self.pattern[..self.length]
    }

    /// Where the line after it begins. It must have a pattern.
    #[inline(always)]
    pub fn next_start(&self) -> usize {
        self.end.expect("the line has a pattern") + 1
    }

    /// Splits the line at `start`, and returns its pattern. A line has none if it is very long,
    /// has a very large number, or is near the end of the text. Its holes are each `%7` and `!7`.
    #[inline(always)]
    pub fn split_numbered(&mut self, text: &[u8], start: usize) -> Option<&[u8]> {
        self.split(text, start, Holes::NumberedLocals, |_| None)
    }

    /// The same, where a `%name` is a hole too if `value_name` gives it a [symbol](Lexeme::symbol).
    #[inline(always)]
    pub fn split_named(
        &mut self,
        text: &[u8],
        start: usize,
        value_name: impl FnMut(Lexeme) -> Option<Symbol>,
    ) -> Option<&[u8]> {
        self.split(text, start, Holes::Locals, value_name)
    }

    /// The same, where the holes are each `!7`, the digits after a blank, and the strings that are
    /// not empty.
    #[inline(always)]
    pub fn split_node(&mut self, text: &[u8], start: usize) -> Option<&[u8]> {
        self.split(text, start, Holes::NumbersAndStrings, |_| None)
    }

    #[inline(always)]
    fn split(
        &mut self,
        text: &[u8],
        start: usize,
        holes: Holes,
        mut value_name: impl FnMut(Lexeme) -> Option<Symbol>,
    ) -> Option<&[u8]> {
        self.holes.clear();
        self.start = start;
        self.end = None;
        let mut offset = start;
        let mut length = 0;
        let mut after_string = 0_usize;
        loop {
            let window: &[u8; ROOM] = text.get(offset..)?.first_chunk()?;
            let mut marks =
                find_marks(window, holes) & bits_from(after_string.saturating_sub(offset));
            // So many bytes of the window are in the pattern or in a hole.
            let mut done = 0;
            while marks != 0 {
                let mark = marks.trailing_zeros() as usize;
                marks &= marks - 1;
                // It is below `BLOCK` already. Saying so lets the compiler drop a bounds check.
                let before_mark = (mark - done) % BLOCK;
                // All that a hole here would add. It only counts once `length` has grown.
                self.copy_block(window, done, length)?[before_mark + 1] = HOLE;
                let after = window[mark + 1..].first_chunk().expect("the window has room");
                let hole = match window[mark] {
                    b'\n' => {
                        self.length = length + before_mark;
                        self.end = Some(offset + mark);
                        return Some(self.pattern());
                    }
                    b'"' => {
                        let string = string_at(text, offset + mark)?;
                        after_string = string.end as usize;
                        marks &= bits_from(after_string - offset);
                        Some(string)
                            .filter(|_| holes == Holes::NumbersAndStrings && after[0] != b'"')
                    }
                    _ if holes == Holes::Locals && !after[0].is_ascii_digit() => {
                        let name = name_at(text, offset + mark)?;
                        let symbol =
                            if name.end > name.start + 1 { value_name(name) } else { None };
                        symbol.map(|symbol| Lexeme { payload: symbol.index() as u32, ..name })
                    }
                    sigil => Some(number_at(offset + mark, sigil, after)?),
                };
                if let Some(hole) = hole {
                    self.holes.push(hole);
                    done = hole.end as usize - offset;
                    length += before_mark + [window[mark], HOLE].len();
                }
            }
            if done < BLOCK {
                self.copy_block(window, done, length)?;
                length += BLOCK - done;
            }
            offset += done.max(BLOCK);
        }
    }

    /// Copies more than is wanted, from `window[from..]` to `pattern[to..]`. That takes no branch
    /// on the length.
    #[inline(always)]
    fn copy_block(
        &mut self,
        window: &[u8; ROOM],
        from: usize,
        to: usize,
    ) -> Option<&mut [u8; ROOM]> {
        let room: &mut [u8; ROOM] = self.pattern.get_mut(to..)?.first_chunk_mut()?;
        room[..BLOCK].copy_from_slice(&window[from % BLOCK..][..BLOCK]);
        Some(room)
    }
}

impl Default for Line {
    fn default() -> Self {
        Self { pattern: [0; _], length: 0, holes: Vec::new(), start: 0, end: None }
    }
}

/// A bit for each byte of the first block that ends a line, or may begin a string or a hole.
#[inline(always)]
fn find_marks(window: &[u8; ROOM], holes: Holes) -> u64 {
    let sigil = if holes == Holes::NumbersAndStrings { b' ' } else { b'%' };
    bitmask(|offset| {
        let bytes = load(window, offset);
        let numbers = either(bytes, b'!', sigil) & within(load(window, offset + 1), b'0', b'9');
        let marks = numbers | is(bytes, b'"') | is(bytes, b'\n');
        if holes == Holes::Locals { marks | is(bytes, b'%') } else { marks }
    })
}

#[inline(always)]
fn bits_from(first: usize) -> u64 {
    if first < BLOCK { u64::MAX << first } else { 0 }
}

/// The number whose `sigil` is at `start`, and whose digits begin what comes `after` that.
#[inline(always)]
fn number_at(start: usize, sigil: u8, after: &[u8; 8]) -> Option<Lexeme> {
    let (payload, digits) = leading_number(after)?;
    let is_bare = sigil == b' ';
    let of_value = if is_bare { Token::Int } else { Token::LocalNumber };
    let token = if sigil == b'!' { Token::MetadataNumber } else { of_value };
    Some(Lexeme { payload, ..Lexeme::at(token, start + usize::from(is_bare)..start + 1 + digits) })
}

#[inline(always)]
fn name_at(text: &[u8], start: usize) -> Option<Lexeme> {
    let end = start + 1 + name_length(&text[start + 1..])?;
    Some(Lexeme::at(Token::LocalName, start..end))
}

#[inline(always)]
fn string_at(text: &[u8], start: usize) -> Option<Lexeme> {
    let end = start + 2 + memchr::memchr(b'"', &text[start + 1..])?;
    Some(Lexeme::at(Token::String, start..end))
}

/// How many bytes at the start of `text` a bare name may hold, unless they are near its end.
/// They are those of the patterns for [`Token::LocalName`] and [`Token::Label`].
#[inline]
pub(in crate::syntax) fn name_length(text: &[u8]) -> Option<usize> {
    text.as_chunks::<16>().0.iter().enumerate().find_map(|(index, &bytes)| {
        let bytes = u8x16::from_array(bytes);
        let letters = within(bytes | u8x16::splat(b'a' ^ b'A'), b'a', b'z');
        let others = within(bytes, b'0', b'9')
            | within(bytes, b'-', b'.')
            | is(bytes, b'$')
            | is(bytes, b'_');
        let length = (letters | others).to_bitmask().trailing_ones() as usize;
        (length < 16).then_some(16 * index + length)
    })
}

#[inline(always)]
fn within(bytes: u8x16, lowest: u8, highest: u8) -> u8x16 {
    let excess = (bytes - u8x16::splat(lowest)).saturating_sub(u8x16::splat(highest - lowest));
    is(excess, 0)
}

#[cfg(test)]
mod tests {
    use logos::Logos;

    use super::*;
    use crate::grammar::is_name_byte;

    #[test]
    fn a_name_ends_where_its_token_does() {
        for byte in 0..=u8::MAX {
            let text = [&b"%a"[..], &[byte], &[b' '; 16]].concat();
            let mut lexer = Token::lexer(&text);
            assert_eq!(lexer.next(), Some(Ok(Token::LocalName)));
            let length = lexer.span().len() - 1;
            assert_eq!(name_length(&text[1..]), Some(length), "{byte}");
            assert_eq!(is_name_byte(byte), length == 2, "{byte}");
        }
    }
}
