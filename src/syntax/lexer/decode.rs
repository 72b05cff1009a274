//! What the text of a string or a number stands for.

use std::hint::select_unpredictable;

/// Appends `text` with `\\` and `\XX` decoded. Any other backslash stands for itself, as in LLVM.
pub(in crate::syntax) fn unescape(text: &[u8], out: &mut Vec<u8>) {
    out.reserve(text.len());
    let mut offset = 0;
    while let Some(&first) = text.get(offset) {
        let digit =
            |distance| text.get(offset + distance).map_or(NO_DIGIT, |&byte| hex_digit(byte));
        let (high, low) = (digit(1), digit(2));
        // An embedded binary mixes escapes and plain bytes at random.
        let is_escape = (first == b'\\') & ((high | low) < NO_DIGIT);
        out.push(select_unpredictable(is_escape, high << 4 | low, first));
        let is_doubled = text[offset..].starts_with(br"\\");
        offset += 1 + 2 * usize::from(is_escape) + usize::from(is_doubled);
    }
}

/// The value of `digits`, which are all hexadecimal, if it fits.
pub(in crate::syntax) fn hexadecimal(digits: &[u8]) -> Option<u64> {
    let (excess, digits) = digits.split_at(digits.len().saturating_sub(16));
    let fits = excess.iter().all(|&digit| digit == b'0');
    fits.then(|| digits.iter().fold(0, |number, &digit| number << 4 | u64::from(hex_digit(digit))))
}

const NO_DIGIT: u8 = 16;

#[inline(always)]
fn hex_digit(byte: u8) -> u8 {
    static DIGITS: [u8; 256] = {
        let (mut digits, mut byte) = ([NO_DIGIT; 256], 0);
        while byte < digits.len() {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                digits[byte] = digit as u8;
            }
            byte += 1;
        }
        digits
    };
    DIGITS[usize::from(byte)]
}

/// The value of `digits`, which are all decimal, if it fits.
#[inline]
pub(in crate::syntax) fn decimal(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, &digit| {
        number.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
    })
}
