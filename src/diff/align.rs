//! Which line of one text stands for which of the other.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::FxBuildHasher;
use similar::DiffTag;

use super::agreement::Bijection;
use super::content::Contents;
use super::sequences::edit_script;
use super::text::Line;
use crate::ir::{HashMap, Value};

/// An index on each side, or on only one.
pub(super) type Row = [Option<usize>; 2];

/// Aligns two sequences by their first keys, what is left between the matches by their second, and so on.
pub(super) fn align<const KEYS: usize>(keys: [&[[u64; KEYS]]; 2]) -> Vec<Row> {
    let mut rows = Vec::new();
    align_from(0, keys, keys.map(|keys| 0..keys.len()), &mut rows);
    rows
}

fn align_from<const KEYS: usize>(
    round: usize,
    keys: [&[[u64; KEYS]]; 2],
    [old, new]: [Range<usize>; 2],
    rows: &mut Vec<Row>,
) {
    if round == KEYS || old.is_empty() || new.is_empty() {
        rows.extend(old.map(|old| [Some(old), None]).chain(new.map(|new| [None, Some(new)])));
        return;
    }
    let column = |side: usize, range: &Range<usize>| {
        keys[side][range.clone()].iter().map(|keys| keys[round]).collect::<Vec<_>>()
    };
    let mut done = [old.start, new.start];
    for op in edit_script(&column(0, &old), &column(1, &new)) {
        if let (DiffTag::Equal, same_old, same_new) = op.as_tag_tuple() {
            let from_old = old.start + same_old.start;
            let from_new = new.start + same_new.start;
            align_from(round + 1, keys, [done[0]..from_old, done[1]..from_new], rows);
            rows.extend(
                (0..same_old.len()).map(|step| [Some(from_old + step), Some(from_new + step)]),
            );
            done = [old.start + same_old.end, new.start + same_new.end];
        }
    }
    align_from(round + 1, keys, [done[0]..old.end, done[1]..new.end], rows);
}

pub(super) fn key(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Aligns the lines of two items, and pairs the locals that they define.
pub(super) fn align_lines(
    lines: [&[Line]; 2],
    contents: &Contents,
    locals: &mut Bijection<Value>,
) -> Vec<Row> {
    let keys = [0, 1].map(|side| line_keys(side, lines[side], contents));
    let rows = align([&keys[0], &keys[1]]);
    if let [[old, ..], [new, ..]] = lines {
        pair_parameters([old, new], locals);
    }
    let mut pair = |old: usize, new: usize| {
        if let (Some(old), Some(new)) = (lines[0][old].definition(), lines[1][new].definition()) {
            locals.pair([old, new]);
        }
    };
    // A line that has only moved still defines the same value, so its users are not marked.
    let mut added: HashMap<u64, Vec<usize>> = HashMap::default();
    for row in rows.iter().rev() {
        if let [None, Some(new)] = *row {
            added.entry(keys[1][new][0]).or_default().push(new);
        }
    }
    for &[old, new] in &rows {
        let Some(old) = old else { continue };
        if let Some(new) = new.or_else(|| added.get_mut(&keys[0][old][0])?.pop()) {
            pair(old, new);
        }
    }
    rows
}

/// Four keys for each line, from the strictest: the line with what it uses, the line alone, its
/// keyword, and whether it is a header, a label or an instruction.
fn line_keys(side: usize, lines: &[Line], contents: &Contents) -> Vec<[u64; 4]> {
    let mut definitions: HashMap<Value, u64> =
        lines.iter().filter_map(|line| Some((line.definition()?, key(line.skeleton)))).collect();
    definitions.extend(
        lines.first().into_iter().flat_map(|header| header.locals.iter().copied().zip(0..)),
    );
    let keys = |(index, line): (usize, &Line)| {
        let locals = line.locals.iter().map(|local| key(definitions.get(local)));
        let entities = line.uses.iter().map(|used| contents.label(side, used.entity).into());
        let kind = (index == 0, line.definition().map(|local| local.as_block().is_some()));
        [
            locals.chain(entities).fold(key(line.skeleton), |all, next| key((all, next))),
            key(line.skeleton),
            key((kind, line.keyword())),
            key(kind),
        ]
    };
    lines.iter().enumerate().map(keys).collect()
}

/// Pairs the parameters by their order, or by their types and attributes if some were added or removed.
fn pair_parameters(headers: [&Line; 2], locals: &mut Bijection<Value>) {
    let same_count = headers[0].locals.len() == headers[1].locals.len();
    let keys = headers.map(|header| {
        let keys = |prefix| [if same_count { 0 } else { key(prefix) }, 0];
        header.local_prefixes().map(keys).collect::<Vec<_>>()
    });
    for row in align([&keys[0], &keys[1]]) {
        if let [Some(old), Some(new)] = row {
            locals.pair([headers[0].locals[old], headers[1].locals[new]]);
        }
    }
}
