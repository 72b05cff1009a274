//! Writing marked lines in the unified format.

use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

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
}

pub(super) fn hunks(lines: &[Signed]) -> String {
    let without = |sign| {
        lines
            .iter()
            .filter(|line| line.sign != sign)
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
    };
    let (old, new) = (without(Sign::Added), without(Sign::Removed));
    let mut out = String::new();
    for hunk in similar::group_diff_ops(operations(lines), CONTEXT) {
        out += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for (tag, in_old, in_new) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                out.extend(old[in_old].iter().flat_map(|&line| [" ", line]));
            } else {
                out.extend(old[in_old].iter().flat_map(|&line| ["-", line]));
                out.extend(new[in_new].iter().flat_map(|&line| ["+", line]));
            }
        }
    }
    out
}

fn operations(lines: &[Signed]) -> Vec<DiffOp> {
    let mut next = (0, 0);
    let operation = |run: &[Signed]| {
        let count = |sign| run.iter().filter(|line| line.sign != sign).count();
        let ((old_index, new_index), old_len, new_len) =
            (next, count(Sign::Added), count(Sign::Removed));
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
