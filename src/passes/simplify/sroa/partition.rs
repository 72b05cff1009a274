//! Cutting an `alloca` into pieces, so that every access covers whole pieces.
//!
//! A wide access is cut where narrow ones start and end, and a vector that is accessed in any
//! other way is cut into its lanes. So a store never has to keep a part of a piece, through which
//! `poison` could spread to its neighbour.

use std::collections::BTreeMap;

use super::shape::{Piece, holds_non_integral_pointer, within};
use super::usage::{Usage, Way};
use crate::analysis::TypeLayouts;
use crate::edit::Cursor;
use crate::ir::{Module, Op, Type};

/// An `alloca` stays if one access would turn into more accesses than this.
const MOST_PIECES_AT_ONCE: usize = 64;

/// The pieces in order, or `None` if the `alloca` has to stay.
pub fn partition(
    cursor: &mut Cursor,
    layouts: &mut TypeLayouts,
    usage: &Usage,
) -> Option<Vec<Piece>> {
    let module = &mut *cursor.module;
    if let Some(piece) = usage.only_piece().filter(|piece| !piece.is_aggregate(module)) {
        return Some(vec![piece]);
    }
    let mut leaves = Vec::new();
    // Where the calls of `memcpy` and `memset` start and end.
    let mut cuts = Vec::new();
    for access in &usage.accesses {
        let (start, end) = (access.bytes.start, access.bytes.end);
        match access.way {
            Way::Typed(ty) => Piece { start, end, ty }.add_leaves(module, layouts, &mut leaves)?,
            _ => cuts.extend([start, end]),
        }
    }
    cuts.sort_unstable();
    leaves.sort_unstable_by_key(|leaf| (leaf.start, leaf.end, leaf.ty));
    leaves.dedup();

    let mut pieces = Vec::new();
    let mut rest = &leaves[..];
    while let Some(first) = rest.first() {
        let mut end = first.end;
        let mut count = 0;
        while let Some(leaf) = rest.get(count).filter(|leaf| leaf.start < end) {
            end = end.max(leaf.end);
            count += 1;
        }
        let overlapping = rest.split_off(..count)?;
        let inner_cuts = &cuts[cuts.partition_point(|&it| it <= first.start)..];
        let inner_cuts = &inner_cuts[..inner_cuts.partition_point(|&it| it < end)];
        let are_plain = overlapping.iter().all(|leaf| leaf.is_plain(module, layouts));
        if count == 1 && inner_cuts.is_empty() && (are_plain || cuts.is_empty()) {
            pieces.push(*first);
        } else if are_plain {
            pieces.extend(cut(module, layouts, overlapping, inner_cuts)?);
        } else {
            return None;
        }
    }
    if usage.accesses.iter().any(|access| access.way == Way::CopyOut) {
        let Op::Alloca { allocated, .. } = cursor.body[usage.alloca].op else { return None };
        if holds_non_integral_pointer(module, layouts, allocated) {
            return None;
        }
        let mut fields = Vec::new();
        // The fields only guide the choice of types, so those of a large type may be incomplete.
        Piece::new(module, layouts, 0, allocated)?.add_leaves(module, layouts, &mut fields);
        fields.retain(|field| field.is_plain(module, layouts));
        pieces = fill_gaps(module, usage, pieces, &cuts, &fields)?;
    }
    let mut covered = usage.accesses.iter().map(|it| within(&pieces, it.bytes.start, it.bytes.end));
    covered.all(|range| range.len() <= MOST_PIECES_AT_ONCE).then_some(pieces)
}

/// The pieces of a run of bytes that is accessed in several ways.
fn cut(
    module: &mut Module,
    layouts: &mut TypeLayouts,
    overlapping: &[Piece],
    cuts: &[u64],
) -> Option<Vec<Piece>> {
    let mut scalars = Vec::new();
    for &leaf in overlapping {
        match module[leaf.ty] {
            Type::Vector { .. } => scalars.extend(leaf.members(module, layouts)?),
            _ => scalars.push(leaf),
        }
    }
    scalars.sort_unstable_by_key(|scalar| (scalar.start, scalar.end, scalar.ty));
    let mut bounds = Vec::from_iter(scalars.iter().flat_map(|scalar| [scalar.start, scalar.end]));
    bounds.extend(cuts);
    bounds.sort_unstable();
    bounds.dedup();
    let mut pieces = Vec::new();
    for (&start, &end) in bounds.iter().zip(&bounds[1..]) {
        let starting = &scalars[within(&scalars, start, start + 1)];
        // A pointer stays one, so that its address space can still be inferred. Otherwise the
        // bits travel as an integer, as moving them through a floating-point register may change them.
        let pointer =
            starting.iter().find(|it| it.end == end && module.address_space(it.ty).is_some());
        let is_uniform = scalars.iter().all(|it| it.ty == scalars[0].ty);
        let own = starting.first().filter(|it| is_uniform && it.end == end);
        pieces.push(pointer.or(own).copied().unwrap_or_else(|| Piece::integer(module, start, end)));
        if pieces.len() > MOST_PIECES_AT_ONCE {
            return None;
        }
    }
    Some(pieces)
}

/// Adds pieces for the bytes that are copied out but never loaded or stored, padding included.
fn fill_gaps(
    module: &mut Module,
    usage: &Usage,
    pieces: Vec<Piece>,
    cuts: &[u64],
    fields: &[Piece],
) -> Option<Vec<Piece>> {
    const WIDEST_GAP: u64 = 8;
    let mut pieces = BTreeMap::from_iter(pieces.into_iter().map(|piece| (piece.start, piece)));
    for access in usage.accesses.iter().filter(|access| access.way == Way::CopyOut) {
        let mut start = access.bytes.start;
        let mut budget = MOST_PIECES_AT_ONCE;
        while start < access.bytes.end {
            budget = budget.checked_sub(1)?;
            let mut limit = cuts[cuts.partition_point(|&cut| cut <= start)];
            if let Some((&next, piece)) = pieces.range(start..).next() {
                if next == start {
                    start = piece.end;
                    continue;
                }
                limit = limit.min(next);
            }
            let gap = match fields.get(fields.partition_point(|field| field.start < start)) {
                Some(&field)
                    if field.start == start
                        && field.end <= limit
                        && module.address_space(field.ty).is_some() =>
                {
                    field
                }
                field => {
                    let bound = field.map(|it| if it.start == start { it.end } else { it.start });
                    let room = bound.unwrap_or(limit).min(limit) - start;
                    Piece::integer(module, start, start + (1 << room.min(WIDEST_GAP).ilog2()))
                }
            };
            pieces.insert(start, gap);
            start = gap.end;
        }
    }
    Some(pieces.into_values().collect())
}
