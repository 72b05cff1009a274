//! `instsimplify` and `simplifycfg`, as one walk in reverse postorder.
//!
//! When both run, a phi ignores the edges that were folded away earlier in the walk. So a chain in
//! which each branch decides the next takes one walk, and not one for each link.

use super::context::Context;
use super::identities::Simplifier;
use crate::analysis::Dominators;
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

/// What the walk has found out about a block.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fate {
    #[default]
    Unvisited,
    Dead,
    Live,
    /// It is live, and its terminator was folded to a branch to this block.
    GoesTo(BlockId),
}

struct Walk<'a> {
    dominators: &'a Dominators,
    fates: IdMap<Block, Fate>,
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
    let mut walk = Walk { dominators, fates: IdMap::default(), scope, phis: Vec::new() };
    let mut simplifier =
        Simplifier::new(cursor, &mut context.layouts, context.semantic_interposition);
    let mut values = 0;
    let mut branches = 0;
    for block in cfg.reverse_postorder() {
        let mut predecessors = cfg.predecessors(block).iter();
        if cursor.body.entry() != Some(block) && !predecessors.any(|&it| walk.enters(it, block)) {
            walk.fates[block] = Fate::Dead;
            continue;
        }
        if scope != Scope::Branches {
            values += walk.fold_values(cursor, &mut simplifier, block);
        }
        walk.fates[block] = Fate::Live;
        if scope != Scope::Values
            && let Some(terminator) = cursor.body.terminator(block)
            && let Some(target) = only_target(cursor, terminator)
        {
            cursor.branch_always(terminator, target);
            walk.fates[block] = Fate::GoesTo(target);
            branches += 1;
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
    /// Whether control may still pass from `from` to `to`.
    fn is_live(&self, from: BlockId, to: BlockId) -> bool {
        match self.fates[from] {
            Fate::Unvisited => self.scope == Scope::Values || self.dominators.is_reachable(from),
            Fate::Dead => false,
            Fate::Live => true,
            Fate::GoesTo(target) => target == to,
        }
    }

    /// Whether control may come to `to` for the first time from `from`.
    fn enters(&self, from: BlockId, to: BlockId) -> bool {
        self.is_live(from, to) && !self.dominators.dominates(to, from)
    }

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
        let live = cursor.body.incoming(phi).filter(|&(_, from)| self.is_live(from, block));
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
