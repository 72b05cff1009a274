//! `instsimplify` and `simplifycfg`, as one walk in reverse postorder.
//!
//! When both run, a phi ignores the edges that were folded away earlier in the walk. So a chain in
//! which each branch decides the next takes one walk, and not one for each link. For the same
//! reason the walk returns to the header of a loop that has lost its last back edge.

use super::context::Context;
use super::identities::Simplifier;
use super::live_edges::LiveEdges;
use crate::edit::Cursor;
use crate::ir::{Block, BlockId, ConstantKind, IdMap, InstId, Value, View};
use crate::passes::pass::Report;

/// What is to be folded.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Values,
    Branches,
    Both,
}

struct Walk<'a> {
    edges: LiveEdges<'a>,
    scope: Scope,
    /// The phis that were not folded.
    phis: Vec<InstId>,
}

/// Folds until nothing is left to fold.
pub fn run(cursor: &mut Cursor, context: &mut Context, report: &mut Report, scope: Scope) {
    while walk(cursor, context, report, scope) {}
}

/// Returns whether another walk may find more.
fn walk(cursor: &mut Cursor, context: &mut Context, report: &mut Report, scope: Scope) -> bool {
    let (cfg, dominators) = context.flow.of(&cursor.body);
    let mut walk = Walk { edges: LiveEdges::new(cfg, dominators), scope, phis: Vec::new() };
    let mut simplifier =
        Simplifier::new(cursor, &mut context.layouts, context.semantic_interposition);
    let mut values = 0;
    let mut branches = 0;
    let order = cfg.reverse_postorder();
    let mut places: IdMap<Block, usize> = IdMap::default();
    let mut next = 0;
    // Without a bound on the blocks that are walked again, a deep nest of loops would be quadratic.
    let mut repeats_left = order.len();
    while let Some(&block) = order.get(next) {
        places[block] = next;
        next += 1;
        if walk.edges.is_dead(block) {
            continue;
        }
        if scope != Scope::Branches {
            values += walk.fold_values(cursor, &mut simplifier, block);
        }
        if scope != Scope::Values
            && let Some(terminator) = cursor.body.terminator(block)
            && let Some(target) = only_target(cursor, terminator)
        {
            cursor.branch_always(terminator, target);
            branches += 1;
            let headers = walk.edges.keep_only(block, target);
            if scope == Scope::Both
                && let Some(start) = headers.into_iter().map(|header| places[header]).min()
                && let Some(left) = repeats_left.checked_sub(next - start)
            {
                repeats_left = left;
                next = start;
            }
        }
    }
    // Only a phi can use a value that was folded after the walk had passed it. Inner loops go first.
    let mut has_changed_phi = false;
    if values > 0 {
        for phi in std::mem::take(&mut walk.phis).into_iter().rev() {
            if walk.fold(cursor, &mut simplifier, phi) {
                values += 1;
                has_changed_phi = true;
            }
        }
    }
    cursor.flush();
    if scope != Scope::Branches {
        report.count("instructions folded", values);
    }
    if scope == Scope::Values {
        return has_changed_phi;
    }
    let function = cursor.function();
    let is_addressed = |block| context.addressed_blocks.contains(&(function, block));
    let mut removed = 0;
    if branches > 0 || dominators.reachable().len() < cursor.body.blocks().count() {
        removed = cursor.remove_unreachable_blocks(is_addressed);
        context.flow.forget();
    }
    let joined = cursor.join_blocks(context.flow.of(&cursor.body).0, is_addressed);
    if joined > 0 {
        context.flow.forget();
    }
    report.count("branches folded", branches);
    report.count("unreachable blocks removed", removed);
    report.count("blocks joined", joined);
    // Joining replaces phis, which may decide a branch, unless the walk has folded them already.
    has_changed_phi || branches > 0 || scope == Scope::Branches && joined > 0
}

impl Walk<'_> {
    fn fold_values(
        &mut self,
        cursor: &mut Cursor,
        simplifier: &mut Simplifier,
        block: BlockId,
    ) -> usize {
        let mut folded = 0;
        let mut next = cursor.body.first_inst(block);
        while let Some(inst) = next {
            next = cursor.body.next_inst(inst);
            if self.fold(cursor, simplifier, inst) {
                folded += 1;
            } else if cursor.body[inst].op.is_phi() {
                self.phis.push(inst);
            }
        }
        folded
    }

    /// Replaces `inst` if there is a simpler value for it.
    fn fold(&self, cursor: &mut Cursor, simplifier: &mut Simplifier, inst: InstId) -> bool {
        for index in 0..cursor.body.operands(inst).len() {
            if let operand @ Value::Inst(used) = cursor.body.operands(inst)[index]
                && cursor.body.block_of(used).is_none()
            {
                cursor.body.operands_mut(inst)[index] = cursor.resolve(operand);
            }
        }
        let simpler = if cursor.body[inst].op.is_phi() {
            self.only_incoming(cursor, inst)
        } else {
            simplifier.simplify(cursor, inst)
        };
        let Some(value) = simpler else { return false };
        cursor.replace_uses(inst.into(), value);
        cursor.remove(inst);
        true
    }

    /// The value that `phi` takes on every live edge.
    fn only_incoming(&self, cursor: &Cursor, phi: InstId) -> Option<Value> {
        let block = cursor.body.block_of(phi)?;
        // An unreachable block that stays in the function may still give the phi its value.
        let counts = |from| self.scope == Scope::Values || self.edges.is_live(from, block);
        let live = cursor.body.incoming(phi).filter(|&(_, from)| counts(from));
        let mut values = live.map(|(value, _)| value).filter(|&value| value != phi.into());
        let first = values.next()?;
        values.try_fold(first, |only, value| {
            // A number can stand for `undef`. A computed value cannot, as it may be `poison`.
            match [only, value].map(|it| cursor.module.constant_kind(it)) {
                _ if only == value => Some(only),
                [Some(ConstantKind::Int(_)), Some(ConstantKind::Undef)] => Some(only),
                [Some(ConstantKind::Undef), Some(ConstantKind::Int(_))] => Some(value),
                _ => None,
            }
        })
    }
}

/// The block to which a conditional `br` or a `switch` always goes.
fn only_target(cursor: &Cursor, terminator: InstId) -> Option<BlockId> {
    let module = &*cursor.module;
    match cursor.body.view(terminator) {
        View::BrIf { then, otherwise, .. } if then == otherwise => Some(then),
        View::BrIf { condition, then, otherwise } => {
            Some(if module.signed_value(condition)? != 0 { then } else { otherwise })
        }
        View::Switch { default, cases, .. } if cases.iter().all(|(_, to)| to == default) => {
            Some(default)
        }
        View::Switch { value, default, cases } => {
            let number = module.big_value(value)?;
            for (case, target) in cases.iter() {
                if module.big_value(case)? == number {
                    return Some(target);
                }
            }
            Some(default)
        }
        _ => None,
    }
}
