//! What the text of a string or a number stands for.

/// Appends `text` with `\\` and `\XX` decoded. Any other backslash stands for itself, as in LLVM.
pub(in crate::syntax) fn unescape(mut text: &[u8], out: &mut Vec<u8>) {
    out.reserve(text.len());
    loop {
        let (byte, length) = match *text {
            [] => return,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..]
                if let Some(high) = hex_digit(high)
                    && let Some(low) = hex_digit(low) =>
            {
                (high << 4 | low, 3)
            }
            [byte, ..] => (byte, 1),
        };
        out.push(byte);
        text = &text[length..];
    }
}

/// The value of `digits`, which are all hexadecimal, if it fits.
pub(in crate::syntax) fn hexadecimal(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, &digit| {
        Some(number.checked_mul(16)? + u64::from(hex_digit(digit)?))
    })
}

/// The value of `digits`, which are all decimal, if it fits.
#[inline]
pub(in crate::syntax) fn decimal(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, &digit| {
        number.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
    })
}

/// The value of the digits that `bytes` begin with and how many they are, unless all are digits.
/// They are converted at once, as the bytes of one integer.
#[inline(always)]
pub(super) fn leading_number(bytes: &[u8; 8]) -> Option<(u32, usize)> {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let digits = u64::from_le_bytes(*bytes) ^ each(b'0');
    // A byte is from 0 to 9 exactly if its high half stays zero when 6 is added.
    let others = (digits | digits.wrapping_add(each(6))) & each(0xF0);
    let count = std::num::NonZero::new(others)?.trailing_zeros() / 8;
    // One digit in each byte, the last one highest, and zeros before the first.
    let digits = digits << 8 << (56 - 8 * count);
    // Join neighbours: digits to pairs, pairs to groups of four, and those to the number.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let quads = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    Some(((quads.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, count as usize))
}

#[inline]
fn hex_digit(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(16).map(|digit| digit as u8)
}
