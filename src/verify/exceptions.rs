//! Exception handling: landing pads, and the nested funclets of `catchswitch`, `catchpad` and
//! `cleanuppad`. Where a pad or a funclet is optional, `None` stands for the function itself.

use super::operations::{Operation, op_name};
use super::report::{Check, Report};
use super::state::BodyVerifier;
use crate::analysis::{parent_pad, post_order};
use crate::grammar::{Change, Flag};
use crate::ir::{BlockId, ConstantKind, HashMap, InstId, Op, Type, TypeId, Value};

const CODE: &str = "exception";

/// For each funclet, the first instruction that unwinds out of it, and the pad that it reaches.
type Exits = HashMap<InstId, (InstId, Option<InstId>)>;

impl BodyVerifier<'_> {
    /// The rules for one pad, or for one instruction that leaves a pad.
    pub(super) fn exception_handling(&self, inst: InstId, it: &Operation) -> Check {
        let name = it.name();
        if self.module[self.function].function().is_some_and(|it| it.personality.is_none()) {
            let function = self.module.span(self.module[self.function].location);
            let fault = fault!(at = name, "`{name}` needs a function with a `personality`");
            return Err(fault.label(function.narrow(self.word(self.function)), "this has none"));
        }
        if it.op.is_pad()
            && let Some(block) = self.body.block_of(inst)
        {
            ensure!(
                self.body.entry() != Some(block),
                at = name,
                "the entry block cannot have a `{name}`"
            );
            let opens_block = self.pad_of(block) == Some(inst);
            ensure!(opens_block, at = name, "only phis can stand before `{name}` in its block");
            let mut sources = self.cfg.predecessors(block).iter();
            sources.try_for_each(|&source| self.pad_entry(inst, block, source))?;
        }
        let is = |value: Value, op| value.as_inst().is_some_and(|it| self.body[it].op == op);
        let result = match (it.op, it.operands) {
            (Op::LandingPad, clauses) => return self.clauses(it, clauses),
            (Op::Resume, [_]) => TypeId::VOID,
            (Op::CatchRet, &[pad, target]) => {
                ensure!(is(pad, Op::CatchPad), "`catchret` must leave a `catchpad`");
                self.target(target).map(|_| TypeId::VOID)?
            }
            (Op::CleanupRet, &[pad, ref unwind @ ..]) if unwind.len() <= 1 => {
                ensure!(is(pad, Op::CleanupPad), "`cleanupret` must leave a `cleanuppad`");
                self.funclet_targets(it, unwind).map(|()| TypeId::VOID)?
            }
            (Op::CatchPad, [parent, arguments @ ..]) => {
                let parent = parent.as_inst().map(|parent| self.body[parent].op);
                let in_switch = matches!(parent, Some(Op::CatchSwitch { .. }));
                ensure!(in_switch, at = "within", "a `catchpad` must be within a `catchswitch`");
                self.catch_arguments(arguments)?;
                TypeId::TOKEN
            }
            (Op::CleanupPad, &[parent, ..]) => self.parent(it, parent)?,
            (Op::CatchSwitch { to_caller }, &[parent, ref targets @ ..]) => {
                let handlers = targets.len().saturating_sub(usize::from(!to_caller));
                ensure!(handlers > 0, "a `catchswitch` needs a handler");
                for &handler in &targets[..handlers] {
                    let pad = self.pad_of(self.target(handler)?);
                    ensure!(
                        pad.is_some_and(|pad| is(pad.into(), Op::CatchPad)),
                        value = handler,
                        "the handler {} must begin with a `catchpad`",
                        self.name(handler)
                    );
                }
                self.funclet_targets(it, &targets[handlers..])?;
                self.parent(it, parent)?
            }
            _ => return Err(it.miscounted()),
        };
        self.yields(it, it.result == result)
    }

    fn catch_arguments(&self, arguments: &[Value]) -> Check {
        let is_alloca = |inst: InstId| matches!(self.body[inst].op, Op::Alloca { .. });
        for &argument in arguments {
            ensure!(
                argument.is_constant()
                    || argument.as_inst().is_some_and(is_alloca)
                    || self.waives(Change::FixedCatchArguments),
                value = argument,
                "an argument of a `catchpad` must be an `alloca` or a constant"
            );
        }
        Ok(())
    }

    fn clauses(&self, it: &Operation, clauses: &[Value]) -> Check {
        ensure!(
            !clauses.is_empty() || it.flags.contains(Flag::Cleanup),
            "a `landingpad` needs `cleanup`, a `catch` or a `filter`"
        );
        for &clause in clauses {
            let ty = self.type_of(clause);
            ensure!(clause.is_constant(), value = clause, "a clause must be a constant");
            ensure!(
                matches!(self.module[ty], Type::Pointer { .. } | Type::Array { .. }),
                "a `catch` takes a pointer, not {}",
                self.ty(ty)
            );
        }
        Ok(())
    }

    fn parent(&self, it: &Operation, parent: Value) -> Check<TypeId> {
        let is_none = self.module.constant_kind(parent) == Some(ConstantKind::None);
        ensure!(
            is_none || self.is_funclet_pad(parent),
            at = "within",
            "a `{}` must be within `none`, a `catchpad` or a `cleanuppad`",
            it.name()
        );
        Ok(TypeId::TOKEN)
    }

    pub(super) fn is_funclet_pad(&self, value: Value) -> bool {
        value
            .as_inst()
            .is_some_and(|pad| matches!(self.body[pad].op, Op::CatchPad | Op::CleanupPad))
    }

    /// The pad that opens `block`.
    fn pad_of(&self, block: BlockId) -> Option<InstId> {
        let first = self.first_non_phi[block]?;
        self.body[first].op.is_pad().then_some(first)
    }

    /// The pad at which an exception arrives by the label `operand`.
    pub(super) fn unwind_target(&self, operand: Value) -> Check<InstId> {
        let block = self.target(operand)?;
        self.pad_of(block).ok_or_else(|| {
            let first = self.first_non_phi[block].map(|first| self.span(first));
            fault!(value = block, "cannot unwind to {}", self.name(block))
                .label(first.unwrap_or_default(), "it begins with this, and not with a pad")
        })
    }

    fn funclet_targets(&self, it: &Operation, unwind: &[Value]) -> Check {
        for &target in unwind {
            ensure!(
                self.body[self.unwind_target(target)?].op != Op::LandingPad,
                value = target,
                "a `{}` cannot unwind to a `landingpad`",
                it.name()
            );
        }
        Ok(())
    }

    /// Checks that the edge from `source` is one by which `pad` may be entered.
    fn pad_entry(&self, pad: InstId, block: BlockId, source: BlockId) -> Check {
        let Some(jump) = self.body.terminator(source) else {
            return Ok(());
        };
        let op = self.body[pad].op;
        let label = Value::Block(block);
        let unwinds = self.unwind_label(jump) == Some(block);
        let (allowed, way) = match (op, self.body[jump].op) {
            (Op::CatchPad, _) => (
                parent_pad(self.body, pad) == Some(jump) && !unwinds,
                "as a handler of its `catchswitch`",
            ),
            (_, Op::Invoke(_)) => {
                (unwinds && !self.body.operands(jump).ends_with(&[label, label]), "by unwinding")
            }
            (Op::LandingPad, _) => (false, "by the `unwind` of an `invoke`"),
            _ => (unwinds, "by unwinding"),
        };
        if allowed {
            return Ok(());
        }
        let name = op_name(op);
        let fault = fault!(at = name, "a `{name}` can only be reached {way}");
        Err(fault.label(self.span(jump).narrow(self.word(block)), "it is reached from here"))
    }

    fn unwind_label(&self, jump: InstId) -> Option<BlockId> {
        match self.body[jump].op {
            Op::Invoke(_) | Op::CleanupRet | Op::CatchSwitch { to_caller: false } => {
                self.body.operands(jump).last()?.as_block()
            }
            _ => None,
        }
    }

    /// What the pads of a function must agree on. Each is valid by itself.
    pub(super) fn check_pads(&self, handling: &[InstId], report: &mut Report) {
        self.check_exception_types(handling, report);
        let is_funclet =
            |&it: &InstId| self.body[it].op.is_pad() && self.body[it].op != Op::LandingPad;
        let funclets = || handling.iter().copied().filter(is_funclet);
        if funclets().next().is_none() {
            return;
        }
        let mut nested = true;
        post_order(
            funclets(),
            |pad| parent_pad(self.body, pad),
            |pad, cyclic| {
                if cyclic {
                    nested =
                        self.add(pad, Err(fault!("{} is within itself", self.name(pad))), report);
                }
            },
        );
        if !nested {
            return;
        }
        let mut exits = Exits::default();
        for jump in self.body.blocks().filter_map(|block| self.body.terminator(block)) {
            self.add(jump, self.unwind_edge(jump, &mut exits), report);
        }
        let sibling = |pad| {
            let target = exits.get(&pad)?.1?;
            (parent_pad(self.body, target) == parent_pad(self.body, pad)).then_some(target)
        };
        post_order(funclets(), sibling, |pad, cyclic| {
            if cyclic {
                let fault = fault!("an exception in {} unwinds in a circle", self.name(pad));
                self.add(pad, Err(fault), report);
            }
        });
    }

    fn check_exception_types(&self, handling: &[InstId], report: &mut Report) {
        let mut exceptions = handling.iter().filter_map(|&inst| match self.body[inst].op {
            Op::LandingPad => Some((inst, self.body[inst].ty)),
            Op::Resume => Some((inst, self.type_of(*self.body.operands(inst).first()?))),
            _ => None,
        });
        if let Some((first, wanted)) = exceptions.next()
            && let Some((inst, ty)) = exceptions.find(|&(_, ty)| ty != wanted)
        {
            let fault = fault!("a function has one type of exception, but this is {}", self.ty(ty));
            let label = format!("here it is {}", self.ty(wanted));
            self.add(inst, Err(fault.label(self.span(first), label)), report);
        }
    }

    /// Follows an exception from `jump` out of its funclets, each of which has one way out.
    fn unwind_edge(&self, jump: InstId, exits: &mut Exits) -> Check {
        let target = self.unwind_label(jump).and_then(|block| self.pad_of(block));
        let op = self.body[jump].op;
        let mut current = match (op, self.module.call_site(self.body, jump)) {
            _ if target.is_some_and(|pad| self.body[pad].op == Op::LandingPad) => return Ok(()),
            (Op::Invoke(_), Some(site)) => match site.bundle(self.module, "funclet") {
                Some(&[Value::Inst(pad)]) => Some(pad),
                // An intrinsic that cannot throw needs no bundle.
                _ if site.callee.as_global().is_some_and(|it| self.is_reserved(it)) => {
                    return Ok(());
                }
                _ => None,
            },
            (Op::CleanupRet, _) => parent_pad(self.body, jump),
            (Op::CatchSwitch { to_caller: false }, _) => Some(jump),
            _ => return Ok(()),
        };
        let outer = target.and_then(|target| parent_pad(self.body, target));
        ensure!(
            op != Op::CleanupRet || current != outer,
            "a `cleanupret` must leave its `cleanuppad`"
        );
        while current != outer {
            let pad =
                current.ok_or_else(|| fault!("this unwinds into a funclet from outside it"))?;
            ensure!(current != target, "{} cannot handle its own exceptions", self.name(pad));
            let own = match self.body[pad].op {
                Op::CatchSwitch { .. } if pad != jump => {
                    Some((pad, self.unwind_label(pad).and_then(|block| self.pad_of(block))))
                }
                _ => exits.get(&pad).copied(),
            };
            match own {
                // The rest of the way is checked from that other instruction.
                Some((_, same)) if same == target => return Ok(()),
                Some((other, _)) => {
                    let fault =
                        fault!("all exceptions must leave {} for one place", self.name(pad));
                    return Err(fault.label(self.span(other), "this unwinds elsewhere"));
                }
                None => exits.insert(pad, (jump, target)),
            };
            current = parent_pad(self.body, pad);
        }
        Ok(())
    }
}
