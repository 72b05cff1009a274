//! What messages are made of: suggestions, counts, and text that is safe to show.

use std::fmt::Write;

use bstr::ByteSlice;

/// The candidate that `word` is most likely a slip for, if any is close. Of equals, the first.
pub(crate) fn nearest<C: AsRef<[u8]>>(
    word: impl AsRef<[u8]>,
    candidates: impl IntoIterator<Item = C>,
) -> Option<C> {
    let close = candidates
        .into_iter()
        .filter_map(|name| Some((slips(word.as_ref(), name.as_ref())?, name)));
    close.min_by_key(|&(count, _)| count).map(|(_, name)| name)
}

/// How many slips of the finger make `word` of another `name`, if they are few. Case is free.
fn slips(word: &[u8], name: &[u8]) -> Option<usize> {
    // The distance takes quadratic time, and nobody types a longer name by hand.
    const LONGEST: usize = 200;
    let tolerance = (word.len() / 3).max(1);
    if word.len() > LONGEST || name == word || name.len().abs_diff(word.len()) > tolerance {
        return None;
    }
    let fold = |text: &[u8]| String::from_utf8_lossy(text).to_ascii_lowercase();
    let distance = strsim::osa_distance(&fold(word), &fold(name));
    (distance <= tolerance && distance < word.len()).then_some(distance)
}

/// `1 input`, `2 inputs`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `bytes` with what is not UTF-8, cannot be seen or could steer a terminal escaped as in an IR
/// string: `\1B`.
pub fn printable(bytes: &[u8]) -> String {
    let is_unseen = |c: char| match c {
        ' ' | '\t' => false,
        '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{2069}'
        | '\u{FEFF}' => true,
        _ => c.is_control() || c.is_whitespace(),
    };
    escaped(bytes, is_unseen)
}

/// As [`printable`], for a name. A tab belongs in a quoted line, but in a name it would go unseen.
pub(crate) fn printable_name(name: &[u8]) -> String {
    printable(name).replace('\t', r"\09")
}

/// `bytes` with `\XX` for what is not UTF-8, and for the characters that `needs_escape`.
pub(crate) fn escaped(bytes: &[u8], needs_escape: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for (start, end, character) in bytes.char_indices() {
        let encoded = &bytes[start..end];
        if needs_escape(character) || !encoded.is_utf8() {
            for byte in encoded {
                write!(shown, "\\{byte:02X}").expect("a string takes any text");
            }
        } else {
            shown.push(character);
        }
    }
    shown
}
