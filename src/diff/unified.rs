//! Writing marked lines in the unified format.

use bstr::{ByteSlice, ByteVec};
use similar::DiffOp;
use similar::udiff::UnifiedHunkHeader;

use super::sequences::edit_script;

/// The lines that are shown around each change.
const CONTEXT: usize = 3;

/// Which sides have a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Same,
    Removed,
    Added,
}

/// A line, with its newline.
#[derive(Clone)]
pub(super) struct Signed {
    pub sign: Sign,
    text: String,
}

impl Sign {
    pub fn only(side: usize) -> Self {
        [Self::Removed, Self::Added][side]
    }
}

impl Signed {
    pub fn new(sign: Sign, text: &[u8]) -> Self {
        Self { sign, text: String::from_utf8_lossy(text).into_owned() }
    }

    /// Replaces by `...` all but the start of a long line and the bytes around `place`.
    fn keep_around(&mut self, place: usize) {
        const KEPT: usize = 80;
        let text = &mut self.text;
        if text.len() > place + 4 * KEPT {
            text.replace_range(text.floor_char_boundary(place + KEPT).., "...\n");
        }
        if place > 4 * KEPT {
            let middle = text.floor_char_boundary(KEPT)..text.floor_char_boundary(place - KEPT);
            text.replace_range(middle, "...");
        }
    }
}

/// The number of bytes in `lines`.
pub(super) fn length(lines: &[Signed]) -> usize {
    lines.iter().map(|line| line.text.len()).sum()
}

/// The first removed and the first added one of `lines`, shortened.
pub(super) fn excerpt(lines: &[Signed]) -> Vec<Signed> {
    let first = |sign| lines.iter().find(|line| line.sign == sign).cloned();
    let mut excerpt: Vec<_> = [Sign::Removed, Sign::Added].into_iter().filter_map(first).collect();
    shorten(&mut excerpt);
    excerpt
}

/// Cuts each long line down to its start, and the place where it parts from its counterpart.
pub(super) fn shorten(mut lines: &mut [Signed]) {
    while let Some((line, rest)) = lines.split_first_mut() {
        match rest {
            [added, ..] if line.sign == Sign::Removed && added.sign == Sign::Added => {
                let bytes = line.text.bytes().zip(added.text.bytes());
                let common = bytes.take_while(|(old, new)| old == new).count();
                line.keep_around(common);
                added.keep_around(common);
                lines = &mut rest[1..];
            }
            _ => {
                line.keep_around(0);
                lines = rest;
            }
        }
    }
}

pub(super) fn hunks(lines: &[Signed]) -> String {
    let without = |sign| {
        lines
            .iter()
            .filter(|line| line.sign != sign)
            .map(|line| line.text.as_bytes())
            .collect::<Vec<_>>()
    };
    let (old, new) = (without(Sign::Added), without(Sign::Removed));
    String::from_utf8(write_hunks(operations(lines), &old, &new)).expect("the lines are UTF-8")
}

/// The hunks in which two texts differ. Each line must end in a line break.
pub fn text_hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines_with_terminator()));
    write_hunks(edit_script(&old, &new), &old, &new)
}

fn write_hunks(script: Vec<DiffOp>, old: &[&[u8]], new: &[&[u8]]) -> Vec<u8> {
    let mut out = Vec::new();
    for hunk in similar::group_diff_ops(script, CONTEXT) {
        out.push_str(format!("{}\n", UnifiedHunkHeader::new(&hunk)));
        for change in hunk.iter().flat_map(|run| run.iter_changes(old, new)) {
            out.push_str(change.tag().to_string());
            out.push_str(change.value());
        }
    }
    out
}

fn operations(lines: &[Signed]) -> Vec<DiffOp> {
    let mut next = (0, 0);
    let operation = |run: &[Signed]| {
        let count_without = |sign| run.iter().filter(|line| line.sign != sign).count();
        let (old_index, new_index) = next;
        let old_len = count_without(Sign::Added);
        let new_len = count_without(Sign::Removed);
        next = (old_index + old_len, new_index + new_len);
        match run[0].sign {
            Sign::Same => DiffOp::Equal { old_index, new_index, len: run.len() },
            Sign::Removed | Sign::Added => {
                DiffOp::Replace { old_index, old_len, new_index, new_len }
            }
        }
    };
    lines.chunk_by(|a, b| (a.sign == Sign::Same) == (b.sign == Sign::Same)).map(operation).collect()
}
