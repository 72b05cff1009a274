//! `sroa`: turns `alloca`s into values.
//!
//! 1. [`Usage`] follows the address of an `alloca` to the bytes that each access touches.
//! 2. [`partition`] cuts it into pieces, so that every access covers whole pieces.
//! 3. [`Rewriter`] gives each piece an `alloca` of its own, which is only loaded and stored.
//! 4. [`Cursor::promote`] turns those into values.

mod partition;
mod rewrite;
mod shape;
mod usage;
mod variables;

use self::partition::partition;
use self::rewrite::Rewriter;
use self::usage::{Usage, Way};
use self::variables::Declarations;
use super::context::Context;
use crate::analysis::Uses;
use crate::edit::{Cursor, Slot};
use crate::ir::{HashSet, Op};
use crate::passes::pass::Report;
use crate::sorting::sort_by_key;

/// One round. It may leave work for another, such as an `alloca` whose address was kept in another.
pub fn run(cursor: &mut Cursor, context: &mut Context, report: &mut Report) -> bool {
    let mut usages = usages(cursor, context);
    // Those with loads and stores go first, and pass their types on to those that are only copied.
    sort_by_key(&mut usages, |usage| {
        !usage.accesses.iter().any(|it| matches!(it.way, Way::Typed(_)))
    });
    let mut declarations = None;
    let mut slots = Vec::new();
    let mut promoted = 0;
    let mut rewritten = HashSet::default();
    for usage in usages {
        // Rewriting a copy gives the `alloca` at its other end uses that `usage` does not have.
        if usage.copies().any(|copy| rewritten.contains(&copy)) {
            continue;
        }
        let Some(pieces) = partition(cursor, &mut context.layouts, &usage) else { continue };
        rewritten.extend(usage.copies());
        let declarations = declarations.get_or_insert_with(|| Declarations::new(cursor));
        let declared = declarations.take(cursor, context, &usage);
        let allocas = Rewriter::rewrite(cursor, context, &usage, &pieces);
        for (piece, alloca) in pieces.iter().zip(allocas) {
            let variables = declared.iter().filter_map(|it| it.part(cursor.module, context, piece));
            slots.push(Slot { alloca, ty: piece.ty, variables: variables.collect() });
        }
        promoted += 1;
    }
    report.count("allocas promoted", promoted);
    if promoted > 0 {
        cursor.flush();
        let (cfg, dominators) = context.flow.of(&cursor.body);
        cursor.promote(&slots, cfg, dominators);
    }
    promoted > 0
}

/// The `alloca`s of the entry block whose address does not escape.
fn usages(cursor: &Cursor, context: &mut Context) -> Vec<Usage> {
    let body = &cursor.body;
    let entry = body.blocks().take(1).flat_map(|entry| body.block_insts(entry));
    let allocas = Vec::from_iter(entry.filter(|&inst| matches!(body[inst].op, Op::Alloca { .. })));
    if allocas.is_empty() {
        return Vec::new();
    }
    let uses = Uses::new(body);
    let usage = |alloca| Usage::of(cursor, &mut context.layouts, &uses, alloca);
    allocas.into_iter().filter_map(usage).collect()
}
