//! Recognises the plainest forms of the commonest tokens, nine in ten of all, without the automaton,
//! whose every run costs more than they do. The patterns on [`Token`] remain the definition: here
//! anything doubtful is left to them, and a test holds the two together.

use std::ops::Range;

use super::{Token, word};

/// The longest plain token, and the byte after it. A fixed size needs no checks of bounds.
const WINDOW: usize = 32;

/// The usual blanks: one, or a new line with the indent of an instruction.
const LONGEST_GAP: usize = 3;

/// The next token of `text` and its place, if it is a plain one after the usual blanks.
#[inline(always)]
pub(super) fn plain_token(text: &[u8]) -> Option<(Token, Range<usize>)> {
    let text: &[u8; LONGEST_GAP + WINDOW] = text.first_chunk()?;
    let gap = match text {
        [b'\n', b' ', b' ', ..] => LONGEST_GAP,
        [first, ..] => usize::from(*first == b' '),
    };
    let (token, length) = first_token(text[gap..].first_chunk()?)?;
    Some((token, gap..gap + length))
}

#[inline(always)]
fn first_token(text: &[u8; WINDOW]) -> Option<(Token, usize)> {
    Some(match text[0] {
        b',' => (Token::Comma, 1),
        b'=' => (Token::Equals, 1),
        b'*' => (Token::Star, 1),
        b'(' => (Token::OpenParen, 1),
        b')' => (Token::CloseParen, 1),
        b'[' => (Token::OpenBracket, 1),
        b']' => (Token::CloseBracket, 1),
        b'<' => (Token::OpenAngle, 1),
        b'>' => (Token::CloseAngle, 1),
        b'%' if is(DIGIT, text[1]) => (Token::LocalNumber, end_of(DIGIT, text, 2)?),
        b'%' if is(NAME, text[1]) => (Token::LocalName, end_of(NAME, text, 2)?),
        b'!' if is(DIGIT, text[1]) => (Token::MetadataNumber, end_of(DIGIT, text, 2)?),
        b'!' if text[1].is_ascii_lowercase() => {
            (Token::MetadataName, end_of(NAME, text, 2).filter(|&end| text[end] != b'\\')?)
        }
        b'0'..=b'9' => ending(text, end_of(DIGIT, text, 1)?, |_| Token::Int)?,
        b'i' if is(DIGIT, text[1]) => ending(text, end_of(DIGIT, text, 2)?, |_| Token::IntType)?,
        // `u0x1F` and `s0x1F` are numbers.
        b'a'..=b'z' if text[1] != b'0' => ending(text, end_of(WORD, text, 1)?, word)?,
        _ => return None,
    })
}

/// The first byte from `start` on that is not of `class`.
#[inline(always)]
fn end_of(class: u8, text: &[u8; WINDOW], start: usize) -> Option<usize> {
    let mut end = start;
    while is(class, *text.get(end)?) {
        end += 1;
    }
    Some(end)
}

/// The first `length` bytes as a label if a colon follows, or as a `token` if nothing prolongs them.
#[inline(always)]
fn ending(
    text: &[u8; WINDOW],
    length: usize,
    token: impl Fn(&[u8]) -> Token,
) -> Option<(Token, usize)> {
    match text[length] {
        b':' => Some((Token::Label, length + 1)),
        next if is(NAME, next) => None,
        _ => Some((token(&text[..length]), length)),
    }
}

/// Classes of bytes, each within the next.
const DIGIT: u8 = 3;
const WORD: u8 = 2;
const NAME: u8 = 1;

#[inline(always)]
fn is(class: u8, byte: u8) -> bool {
    static NARROWEST: [u8; 256] = {
        let mut classes = [0; 256];
        let mut byte = 0;
        while byte < classes.len() {
            classes[byte] = match byte as u8 {
                b'0'..=b'9' => DIGIT,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD,
                b'-' | b'$' | b'.' => NAME,
                _ => 0,
            };
            byte += 1;
        }
        classes
    };
    NARROWEST[usize::from(byte)] >= class
}

#[cfg(test)]
mod tests {
    use logos::Logos;

    use super::*;

    #[test]
    fn every_shortcut_agrees_with_the_automaton() {
        const BYTES: &[u8] = b",=*()[]<>%!01iuxeA_-$.:+\"\\\n ";
        let mut taken = 0;
        for index in 0..BYTES.len().pow(4) {
            let byte = |place| BYTES[index / BYTES.len().pow(place) % BYTES.len()];
            let mut text = [b' '; LONGEST_GAP + WINDOW];
            text[..4].copy_from_slice(&[0, 1, 2, 3].map(byte));
            if let Some((token, place)) = plain_token(&text) {
                let found = Token::lexer(&text).spanned().next();
                assert_eq!(found, Some((Ok(token), place)), "{}", text.escape_ascii());
                taken += 1;
            }
        }
        assert!(taken > 0);
    }
}
