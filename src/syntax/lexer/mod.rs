//! Tokens. A token is only a kind: its text is decoded if and when the parser asks.

mod decode;
mod line;
mod runs;
mod stream;
mod token;

pub(super) use self::decode::{decimal, hexadecimal, unescape};
pub(super) use self::line::{Line, name_length};
pub(super) use self::stream::Tokens;
pub(super) use self::token::{Lexeme, Token, line_length};

/// Lexes `text` and does nothing else: `benches/` times it beside the parser.
#[doc(hidden)]
pub fn count_tokens(text: &[u8]) -> usize {
    let mut tokens = Tokens::new(text);
    let mut count = 0;
    loop {
        match tokens.next().token {
            Token::Pause => tokens.resume(),
            Token::End => return count,
            _ => count += 1,
        }
    }
}
