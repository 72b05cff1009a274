//! Recognises the plainest forms of the commonest tokens, nine in ten of all, without the automaton,
//! whose every run costs more than they do. The patterns on [`Token`] remain the definition: here
//! anything doubtful is left to them, and a test holds the two together.

use super::{Token, word};

/// The token that `text` starts with and its length, if it is one of the plain ones.
#[inline(always)]
pub(super) fn plain_token(text: &[u8]) -> Option<(Token, usize)> {
    let &[first, second, ..] = text else { return None };
    let end_of = |class: u8| 1 + text[1..].iter().take_while(|&&byte| is(class, byte)).count();
    Some(match (first, second) {
        (b',', _) => (Token::Comma, 1),
        (b'=', _) => (Token::Equals, 1),
        (b'*', _) => (Token::Star, 1),
        (b'(', _) => (Token::OpenParen, 1),
        (b')', _) => (Token::CloseParen, 1),
        (b'[', _) => (Token::OpenBracket, 1),
        (b']', _) => (Token::CloseBracket, 1),
        (b'<', _) => (Token::OpenAngle, 1),
        (b'>', _) => (Token::CloseAngle, 1),
        (b'%', b'0'..=b'9') => (Token::LocalNumber, end_of(DIGIT)),
        (b'!', b'0'..=b'9') => (Token::MetadataNumber, end_of(DIGIT)),
        (b'%', _) if is(NAME, second) => (Token::LocalName, end_of(NAME)),
        (b'0'..=b'9', _) => ending(text, end_of(DIGIT), |_| Token::Int)?,
        (b'i', b'0'..=b'9') => ending(text, end_of(DIGIT), |_| Token::IntType)?,
        // `u0x1F` and `s0x1F` are numbers.
        (b'a'..=b'z', _) if second != b'0' => ending(text, end_of(WORD), word)?,
        _ => return None,
    })
}

/// The first `length` bytes as a label if a colon follows, or as a `token` if nothing prolongs them.
#[inline(always)]
fn ending(text: &[u8], length: usize, token: impl Fn(&[u8]) -> Token) -> Option<(Token, usize)> {
    match *text.get(length)? {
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
        const BYTES: &[u8] = b",=*()[]<>%!01iuxeA_-$.:+\" ";
        let mut taken = 0;
        for index in 0..BYTES.len().pow(4) {
            let byte = |place| BYTES[index / BYTES.len().pow(place) % BYTES.len()];
            let text = [byte(0), byte(1), byte(2), byte(3), b' '];
            if let Some((token, length)) = plain_token(&text) {
                let found = Token::lexer(&text).spanned().next();
                assert_eq!(found, Some((Ok(token), 0..length)), "{}", text.escape_ascii());
                taken += 1;
            }
        }
        assert!(taken > 0);
    }
}
