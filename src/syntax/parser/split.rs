//! Guesses where a large text can be cut into whole items.

use std::io;
use std::ops::Range;

use bstr::ByteSlice;
use rayon::prelude::*;

use crate::diagnostic::Source;

/// Below this a text is read on the calling thread.
const PARALLEL_SIZE: usize = 1 << 20;

/// Each chunk makes its templates anew, and costs a merge, which is serial. But each thread holds
/// the text of one, and there should be enough to share evenly.
const CHUNK_SIZE: usize = 2 << 20;

/// How much is read at a time in search of a cut.
const WINDOW: usize = 16 << 10;

pub(super) fn chunk_size(length: usize) -> usize {
    if length < PARALLEL_SIZE {
        usize::MAX
    } else {
        CHUNK_SIZE.min(length / 8).max(PARALLEL_SIZE / 4)
    }
}

/// Offsets about `chunk_size` apart, each at the start of the comments before an item.
pub(super) fn cuts(source: &Source, chunk_size: usize) -> io::Result<Vec<usize>> {
    if source.len() <= chunk_size {
        return Ok(Vec::new());
    }
    // The last chunks are shorter, so that no thread waits long for another to finish.
    let tail = source.len().saturating_sub(2 * chunk_size).max(chunk_size);
    let starts = (chunk_size..tail).step_by(chunk_size);
    let starts = Vec::from_iter(starts.chain((tail..source.len()).step_by(chunk_size.div_ceil(4))));
    let found = starts
        .into_par_iter()
        .filter_map(|start| cut_within(source, start..start + chunk_size).transpose());
    let mut cuts = found.collect::<io::Result<Vec<_>>>()?;
    cuts.sort_unstable();
    cuts.dedup();
    Ok(cuts)
}

/// Where the chunks begin and end after a prelude of `prelude` bytes.
pub(super) fn bounds(prelude: usize, cuts: &[usize], length: usize) -> Vec<usize> {
    // Each chunk copies the tables of the prelude, so it should be several times as long as that.
    // Using only every `step`th cut makes it so, as long as two cuts are left.
    const CHUNK_PER_PRELUDE: usize = 8;
    let wanted_step = CHUNK_PER_PRELUDE * prelude / CHUNK_SIZE;
    let step = wanted_step.min(cuts.len() / 2).max(1);
    let used = cuts.iter().copied().skip(step - 1).step_by(step);
    [prelude].into_iter().chain(used).chain([length]).collect()
}

/// The first cut in the windows that start in `range`.
fn cut_within(source: &Source, range: Range<usize>) -> io::Result<Option<usize>> {
    for start in range.step_by(WINDOW) {
        if let Some(cut) = first_cut(&source.read(start..start + WINDOW)?) {
            return Ok(Some(start + cut));
        }
    }
    Ok(None)
}

/// The end of the first line of code that only comments and blank lines part from an item.
fn first_cut(window: &[u8]) -> Option<usize> {
    let mut after_code = None;
    let mut lines = window.lines_with_terminator();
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
