//! The tokens of a text, lexed a few hundred ahead of the parser.
//!
//! IR says the same few things over and over, so the automaton is asked about each spelling once.
//! After that, a [run](Runs) with that spelling is the same token.

use logos::Logos;

use super::runs::{BLOCK, Runs};
use super::{Lexeme, Token, decimal};

/// As many as a `u8` can index.
const BATCH: usize = 256;

/// A spelling is remembered if it is shorter than this.
const KEY: usize = size_of::<u128>();

/// Enough that the words of one module seldom share a slot.
const SLOT_BITS: u32 = 10;

pub(in crate::syntax) struct Tokens<'a> {
    text: &'a [u8],
    /// Where the batch ends in the text.
    offset: usize,
    /// It ends with a [`Token::Pause`].
    batch: [Lexeme; BATCH],
    position: u8,
    known: Box<[Known; 1 << SLOT_BITS]>,
}

/// The latest token whose spelling fell into one slot.
#[derive(Clone, Copy)]
struct Known {
    /// Padded with zeros, which no run holds.
    spelling: [u64; 2],
    /// Its place is that of its first occurrence.
    lexeme: Lexeme,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let blanks = Known { spelling: [b' '.into(); 2], lexeme: Lexeme::PAUSE };
        let known = Box::new([blanks; 1 << SLOT_BITS]);
        Self { text, offset: 0, batch: [Lexeme::PAUSE; BATCH], position: 0, known }
    }

    /// The next token. After a [`Token::Pause`], call [`resume`](Self::resume).
    #[inline(always)]
    pub fn next(&mut self) -> Lexeme {
        let lexeme = self.batch[usize::from(self.position)];
        self.position = self.position.wrapping_add(1);
        lexeme
    }

    /// Lexes the next batch.
    #[inline(never)]
    pub fn resume(&mut self) {
        let mut count = 0;
        while usize::from(count) < BATCH - BLOCK {
            let before = count;
            if let Some(window) = self.text[self.offset..].first_chunk() {
                count = self.lex_block(window, count);
            }
            if count == before {
                let lexeme = automaton(self.text, self.offset);
                (self.batch[usize::from(count)], self.offset) = (lexeme, lexeme.end as usize);
                count += 1;
            }
        }
        (self.batch[usize::from(count)], self.position) = (Lexeme::PAUSE, 0);
    }

    /// Adds the tokens of one block to the `count` in the batch, up to one that is no run.
    #[inline(always)]
    fn lex_block(&mut self, window: &[u8; BLOCK + KEY], mut count: u8) -> u8 {
        let (base, first) = (self.offset as u32, count);
        let known = &mut *self.known;
        for run in Runs::of(window.first_chunk().expect("a window holds a block")) {
            let bytes = window[run.start..].first_chunk().expect("a key fits after any run");
            let spelling = spelling(bytes, run.end - run.start);
            let (known, next) = (&mut known[slot(spelling)], &mut self.batch[usize::from(count)]);
            *next = known.lexeme;
            (next.start, next.end) = (base + run.start as u32, base + run.end as u32);
            count += 1;
            if known.spelling != spelling && !learn(self.text, spelling, known, next) {
                break;
            }
        }
        if count != first {
            self.offset = self.batch[usize::from(count - 1)].end as usize;
        }
        count
    }
}

/// The first `length` of `bytes`, which is below [`BLOCK`].
#[inline(always)]
fn spelling(bytes: &[u8; KEY], length: usize) -> [u64; 2] {
    static MASKS: [u128; BLOCK] = {
        let (mut masks, mut length) = ([u128::MAX; BLOCK], 0);
        while length < KEY {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let kept = u128::from_le_bytes(*bytes) & MASKS[length % BLOCK];
    [kept as u64, (kept >> 64) as u64]
}

#[inline(always)]
fn slot([first, second]: [u64; 2]) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (first.wrapping_add(second).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
}

/// Lexes the `next` token, which has the place of a run, and tells whether it is that run.
#[cold]
#[inline(never)]
fn learn(text: &[u8], spelling: [u64; 2], known: &mut Known, next: &mut Lexeme) -> bool {
    let Lexeme { start, end, .. } = *next;
    let run = &text[start as usize..end as usize];
    // Most spellings that are new are these, so they are worth sparing the automaton.
    let numbered = match run[0] {
        b'%' => Some(Token::LocalNumber),
        b'!' => Some(Token::MetadataNumber),
        _ => None,
    };
    *next = match numbered.and_then(|token| Some((token, short_number(spelling, run.len())?))) {
        Some((token, number)) => Lexeme { token, start, end, number },
        None => automaton(text, start as usize),
    };
    let is_run = next.start == start && next.end == end;
    if is_run && run.len() < KEY && !next.token.depends_on_what_follows() {
        *known = Known { spelling, lexeme: *next };
    }
    is_run
}

/// The value of a run of `length` bytes, if it is a sigil and one to seven digits.
#[inline(always)]
fn short_number([spelling, _]: [u64; 2], length: usize) -> Option<u32> {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    if !(2..=8).contains(&length) {
        return None;
    }
    // One digit in each byte, the last one highest, and zeros before the first.
    let digits = (spelling >> 8 ^ each(b'0')) << (8 * (9 - length));
    if (digits | digits.wrapping_add(each(6))) & each(0xF0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(quads as u32 * 10_000 + (quads >> 32) as u32)
}

/// The first token from `offset` on, by the patterns that define them.
#[inline(never)]
fn automaton(text: &[u8], offset: usize) -> Lexeme {
    let mut lexer = Token::lexer(&text[offset..]);
    let token = lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Stray));
    let digits = match (token, lexer.slice()) {
        (Token::Int, digits @ [b'0'..=b'9', ..]) => Some(digits),
        (Token::LocalNumber | Token::MetadataNumber | Token::IntType, [_, digits @ ..]) => {
            Some(digits)
        }
        _ => None,
    };
    let number = digits.and_then(decimal).and_then(|number| number.try_into().ok());
    let (start, end) = ((offset + lexer.span().start) as u32, (offset + lexer.span().end) as u32);
    Lexeme { token, start, end, number: number.unwrap_or(Lexeme::NO_NUMBER) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_agrees_with_the_automaton() {
        const BYTES: &[u8] = b",*(]{|<%!@$019iuxe_-.:+\"\\/;\n\r\t \0\xFF";
        const LONGER: &[u8] = b" %1234567 !9999999 %12345678 %4294967296 %123456: !12a \
            zeroinitializer zeroinitializers getelementptr getelementptrs \"a b\" \"a\" ;a b\n;a\n";
        for index in 0..BYTES.len().pow(2) {
            let pair = [BYTES[index / BYTES.len()], BYTES[index % BYTES.len()]];
            // Each pair meets each neighbour on either side, at many places within a block.
            let mut text = Vec::new();
            for &other in BYTES {
                text.extend([pair[0], pair[1], other, b'\n', other, pair[0], pair[1], b' ', b' ']);
            }
            assert_agreement(&[&text, LONGER, &text, LONGER, &[b' '; 2 * BLOCK]].concat());
        }
    }

    fn assert_agreement(text: &[u8]) {
        let (mut tokens, mut expected) = (Tokens::new(text), Lexeme::PAUSE);
        while expected.token != Token::End {
            match tokens.next() {
                Lexeme::PAUSE => tokens.resume(),
                found => {
                    expected = automaton(text, expected.end as usize);
                    assert_eq!(found, expected, "{}", text.escape_ascii());
                }
            }
        }
    }
}
