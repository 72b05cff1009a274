//! Guesses where a large text can be cut into whole items.

use std::io;

use crate::diagnostic::Source;

/// Below this a text is read on the calling thread.
const PARALLEL_SIZE: usize = 1 << 20;

/// A chunk's text and tables should stay in the processor's cache, and there should be enough
/// chunks to share evenly. But each one costs a merge, which is serial.
const CHUNK_SIZE: usize = 1 << 20;

/// How much is read at a time in search of a cut.
const WINDOW: usize = 16 << 10;

pub(super) fn chunk_size(length: usize) -> usize {
    if length < PARALLEL_SIZE { usize::MAX } else { CHUNK_SIZE.min(length / 4) }
}

/// Offsets at least `chunk_size` apart, each at the start of the comments before an item.
pub(super) fn cuts(source: &Source, chunk_size: usize) -> io::Result<Vec<usize>> {
    let mut cuts = Vec::new();
    let mut from = chunk_size;
    while from < source.len() {
        let window = source.read(from..source.len().min(from + WINDOW))?;
        match first_cut(&window) {
            Some(cut) => {
                cuts.push(from + cut);
                from += cut + chunk_size;
            }
            None => from += WINDOW,
        }
    }
    Ok(cuts)
}

/// The end of the first line of code that only comments and blank lines part from an item.
fn first_cut(window: &[u8]) -> Option<usize> {
    let mut after_code = None;
    let mut lines = window.split_inclusive(|&byte| byte == b'\n');
    // The first line may be the tail of a comment.
    let mut offset = lines.next()?.len();
    for line in lines {
        if after_code.is_some() && starts_item(line) {
            return after_code;
        }
        offset += line.len();
        match line.trim_ascii() {
            [] | [b';', ..] => {}
            [.., b'*', b'/'] => after_code = None,
            _ => after_code = Some(offset),
        }
    }
    None
}

fn starts_item(line: &[u8]) -> bool {
    matches!(line, [b'@', ..] | [b'!', b'0'..=b'9', ..])
        || line.starts_with(b"define ")
        || line.starts_with(b"declare ")
}
