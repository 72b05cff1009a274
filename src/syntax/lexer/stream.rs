//! The tokens of a text, lexed up to a few hundred ahead of the parser.
//!
//! IR repeats a few spellings over and over. So the text is split into [runs](Runs), and a cache
//! gives the token for each run that has been met before. Only a new spelling goes to the automaton
//! that logos generates. Without the cache, parsing costs 24% more.

use logos::Logos;
use wide::u8x16;

use super::decode::{decimal, leading_number};
use super::runs::{BLOCK, Runs};
use super::token::{Lexeme, Token, line_length};
use crate::grammar::{DiField, DiWord};

/// As many as a `u8` can index.
const BATCH: usize = 256;

/// Each batch is so much longer than the last. What is lexed in vain is then a small part.
const GROWTH: usize = 4;

/// A spelling that is shorter than this is compared in one step.
const KEY: usize = size_of::<u8x16>();

/// Enough that the words of one module seldom share a slot.
const SLOTS: usize = 1024;

pub(in crate::syntax) struct Tokens<'a> {
    /// Where the batch ends in the text.
    offset: usize,
    /// The offset of the block that is likely to come next, and its runs.
    upcoming: (usize, Runs),
    /// It ends with a [`Token::Pause`].
    batch: [Lexeme; BATCH],
    position: u8,
    /// The least number of tokens in the next batch.
    wanted: usize,
    cache: Cache<'a>,
}

/// For each slot, the latest token whose spelling fell into it.
struct Cache<'a> {
    text: &'a [u8],
    short: Box<[(Key, Lexeme); SLOTS]>,
    /// The spellings that are too long for a key, which are compared with the text at their place.
    /// Without them, parsing costs 4% more.
    long: Box<[Lexeme; SLOTS]>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let short = slots((Key::NO_RUN, Lexeme::PAUSE));
        let cache = Cache { text, short, long: slots(Lexeme::PAUSE) };
        let upcoming = (0, Runs::at(text, 0));
        Self { offset: 0, upcoming, batch: [Lexeme::PAUSE; BATCH], position: 0, wanted: 1, cache }
    }

    /// Goes on at `offset`, which is not in the middle of a token. The batches start small again,
    /// since the parser may soon skip more.
    pub fn skip_to(&mut self, offset: usize) {
        self.offset = offset;
        self.wanted = 1;
        self.resume();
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
        let text = self.cache.text;
        let mut count = 0;
        while count < self.wanted {
            let room = self.batch[count..].first_chunk_mut().expect("a block's tokens fit");
            if self.upcoming.0 != self.offset {
                self.upcoming = (self.offset, Runs::at(text, self.offset));
            }
            // The next block is split before this one is lexed, so that the processor does not wait
            // for it after the loop's mispredicted end.
            let runs = self.upcoming.1;
            let next_block = self.offset + runs.end();
            self.upcoming = (next_block, Runs::at(text, next_block));
            let window = text[self.offset..].first_chunk();
            count +=
                match window.map_or(0, |window| self.cache.lex(window, runs, self.offset, room)) {
                    0 => {
                        room[0] = automaton(text, self.offset);
                        1
                    }
                    lexed => lexed,
                };
            self.offset = self.batch[count - 1].end as usize;
        }
        self.batch[count] = Lexeme::PAUSE;
        self.position = 0;
        self.wanted = (self.wanted + GROWTH).min(BATCH - BLOCK);
    }
}

impl Cache<'_> {
    /// Lexes the block at `offset`, up to a token that is not a run, and returns how many there were.
    #[inline(always)]
    fn lex(
        &mut self,
        window: &[u8; BLOCK + KEY],
        runs: Runs,
        offset: usize,
        room: &mut [Lexeme; BLOCK],
    ) -> usize {
        let mut count = 0;
        for run in runs {
            let bytes = window[run.start..].first_chunk().expect("a key fits after any run");
            let key = Key::of(bytes, run.end - run.start);
            let (known_key, known) = &self.short[key.slot(0)];
            let next = &mut room[count % BLOCK];
            *next = *known;
            next.start = (offset + run.start) as u32;
            next.end = (offset + run.end) as u32;
            count += 1;
            if !key.equals(*known_key) && !self.lex_new_run(key, next) {
                break;
            }
        }
        count
    }

    /// Lexes the `next` token, which has the place of a run, and tells whether it is that run.
    #[cold]
    #[inline(never)]
    fn lex_new_run(&mut self, key: Key, next: &mut Lexeme) -> bool {
        let Lexeme { start, end, .. } = *next;
        let run = &self.text[start as usize..end as usize];
        // Most new spellings are `%7` or `!7`. With the automaton for them, parsing costs 5% more.
        if let sigil @ (b'%' | b'!') = run[0]
            && let Some((number, digits)) = leading_number(key.after_sigil())
            && digits > 0
            && digits + 1 == run.len()
        {
            let token = if sigil == b'%' { Token::LocalNumber } else { Token::MetadataNumber };
            *next = Lexeme { token, start, end, payload: number };
            self.short[key.slot(0)] = (key, *next);
            return true;
        }
        // A comment goes on beyond its run.
        if run[0] == b';' {
            let start = start as usize;
            *next = Lexeme::at(Token::Comment, start..start + line_length(&self.text[start..]));
            return false;
        }
        let tail =
            if run.len() >= KEY { run.last_chunk().copied().map(u64::from_le_bytes) } else { None };
        let long = tail.map(|tail| &mut self.long[key.slot(tail)]);
        if let Some(known) = &long
            && self.text[known.start as usize..known.end as usize] == *run
        {
            *next = Lexeme { start, end, ..**known };
            return true;
        }
        *next = automaton(self.text, start as usize);
        let is_run = next.start == start && next.end == end;
        match long {
            _ if !is_run || next.token.depends_on_what_follows() => {}
            Some(known) => *known = *next,
            None => self.short[key.slot(0)] = (key, *next),
        }
        is_run
    }
}

/// `Box::new` would build the array on the stack first, and a small file would pay for those pages.
fn slots<T: Clone>(empty: T) -> Box<[T; SLOTS]> {
    vec![empty; SLOTS].try_into().ok().expect("the lengths are equal")
}

/// The first bytes of a run, padded with zeros, which cannot occur in a run.
#[derive(Clone, Copy)]
struct Key(u8x16);

impl Key {
    const NO_RUN: Self = Self(u8x16::from_array([b' '; KEY]));

    /// The first `length` of `bytes`. It is below [`BLOCK`].
    #[inline(always)]
    fn of(bytes: &[u8; KEY], length: usize) -> Self {
        static MASKS: [u8x16; BLOCK] = {
            let mut masks = [u8x16::from_array([u8::MAX; KEY]); BLOCK];
            let mut length = 0;
            while length < KEY {
                masks[length] = u8x16::from_array(((1_u128 << (8 * length)) - 1).to_le_bytes());
                length += 1;
            }
            masks
        };
        Self(u8x16::from_array(*bytes) & MASKS[length % BLOCK])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self.0.simd_eq(other.0).to_bitmask() == u32::from(u16::MAX)
    }

    #[inline(always)]
    fn halves(self) -> [u64; 2] {
        let whole = u128::from_le_bytes(self.0.to_array());
        [whole as u64, (whole >> 64) as u64]
    }

    #[inline(always)]
    fn after_sigil(&self) -> &[u8; 8] {
        self.0.as_array()[1..].first_chunk().expect("a key is longer")
    }

    /// `salt` tells apart the long runs that begin alike.
    #[inline(always)]
    fn slot(self, salt: u64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let [first, second] = self.halves();
        let mixed = (first.wrapping_add(second) ^ salt.swap_bytes()).wrapping_mul(GOLDEN_RATIO);
        (mixed >> (u64::BITS - SLOTS.ilog2())) as usize
    }
}

/// The first token from `offset` on, by the patterns that define them.
#[inline(never)]
fn automaton(text: &[u8], offset: usize) -> Lexeme {
    let mut lexer = Token::lexer(&text[offset..]);
    let token = lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Stray));
    let start = (offset + lexer.span().start) as u32;
    let end = (offset + lexer.span().end) as u32;
    let small = |digits| decimal(digits).and_then(|number| number.try_into().ok());
    let payload = match (token, lexer.slice()) {
        (Token::Int, digits @ [b'0'..=b'9', ..]) => small(digits),
        (Token::LocalNumber | Token::MetadataNumber | Token::IntType, [_, digits @ ..]) => {
            small(digits)
        }
        (Token::Label, [name @ .., _]) => DiField::from_name(name).map(|field| field as u32),
        (Token::Word, name) => DiWord::from_name(name).map(|word| word as u32),
        _ => None,
    };
    Lexeme { token, start, end, payload: payload.unwrap_or(Lexeme::NO_PAYLOAD) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_agrees_with_the_automaton() {
        const BYTES: &[u8] = b",*(]{|<%!@$019iuxe_-.:+\"\\/;\n\r\t \0\xFF";
        const LONGER: &[u8] = b" %1234567 !9999999 %12345678 %4294967296 %123456: !12a \
            zeroinitializer zeroinitializers %a.long.name.of.one %a.long.name.of.two ;a.long.comment.of\n;a.long.comment.of two\n getelementptr getelementptrs \"a b\" \"a\" ;a b\n;a\n";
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
        let mut tokens = Tokens::new(text);
        let mut expected = Lexeme::PAUSE;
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
