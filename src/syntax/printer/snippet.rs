//! Fast ways to append short texts and numbers.

use std::sync::LazyLock;

use crate::ir::Backslash;
use crate::ir::spelling::{hex_escape, is_plain, write_number};

/// The text of a number, a type or a name, if it is short. Most of the output is made of these.
///
/// It is appended by copying the whole array and cutting back. Copying a varying length takes as
/// many instructions, but mispredicts branches: at 30 instructions each, printing costs 6% more.
#[derive(Clone, Copy)]
pub(super) struct Snippet<const N: usize> {
    /// The text, and then blanks.
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> Snippet<N> {
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [b' '; N];
        bytes[..N - 1].get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, length: text.len().try_into().ok()? })
    }

    #[inline(always)]
    pub fn append_to(&self, out: &mut Vec<u8>) {
        self.append(self.length, out);
    }

    /// Appends the text and a blank.
    #[inline(always)]
    pub fn append_as_word(&self, out: &mut Vec<u8>) {
        self.append(self.length + 1, out);
    }

    #[inline(always)]
    fn append(&self, length: u8, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(length);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

/// Appends `bytes` as a string in quotes. An embedded binary mixes plain bytes and
/// escapes at random: with a branch in place of the table, printing one costs 25% more.
pub(super) fn write_binary(out: &mut Vec<u8>, bytes: &[u8], backslash: Option<Backslash>) {
    static SPELLINGS: LazyLock<[Snippet<4>; 256]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let byte = index as u8;
            let text: &[u8] = if is_plain(byte) { &[byte] } else { &hex_escape(byte) };
            Snippet::new(text).expect("an escape has three bytes")
        })
    });
    let spellings = &*SPELLINGS;
    out.push(b'"');
    for &byte in bytes {
        if byte == b'\\' && backslash == Some(Backslash::Doubled) {
            out.extend_from_slice(br"\\");
        } else {
            spellings[usize::from(byte)].append_to(out);
        }
    }
    out.push(b'"');
}

/// As [`write_number`], for the numbers of values and nodes, of which there are millions.
/// With `write_number` for them, printing costs 3% more.
#[inline(always)]
pub(super) fn write_index(out: &mut Vec<u8>, sigil: Option<u8>, number: u32) {
    /// For 0 to 9999: four digits with leading zeros, in the order of the text, and how many count.
    static DIGITS: [(u32, u8); 10_000] = {
        let mut table = [(0, 0); 10_000];
        let mut n: u32 = 0;
        while n < 10_000 {
            let digits = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
            let length = (n | 1).ilog10() + 1;
            table[n as usize] = (digits | u32::from_le_bytes([b'0'; 4]), length as u8);
            n += 1;
        }
        table
    };
    let without_zeros =
        |(digits, length): (u32, u8)| (u64::from(digits >> (32 - 8 * length)), length);
    let (text, length) = match (DIGITS.get(number as usize), number) {
        (Some(&low), _) => without_zeros(low),
        (None, ..10_000_000) => {
            let (high, length) = without_zeros(DIGITS[number as usize / 10_000]);
            let (low, _) = DIGITS[number as usize % 10_000];
            (high | u64::from(low) << (8 * length), length + 4)
        }
        _ => return write_long_index(out, sigil, number),
    };
    let (text, length) =
        sigil.map_or((text, length), |sigil| (text << 8 | u64::from(sigil), length + 1));
    Snippet { bytes: text.to_le_bytes(), length }.append_to(out);
}

#[cold]
fn write_long_index(out: &mut Vec<u8>, sigil: Option<u8>, number: u32) {
    out.extend(sigil);
    write_number(out, number);
}
