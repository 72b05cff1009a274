//! Branches and phis.

use super::operations::Operation;
use super::report::{Check, Fault, Report};
use super::state::{BodyVerifier, Edges};
use crate::diagnostic::counted;
use crate::ir::{Block, BlockId, HashSet, IdMap, InstId, Op, TypeId, Value};

const CODE: &str = "control-flow";

impl BodyVerifier<'_> {
    pub(super) fn jump(&self, it: &Operation) -> Check {
        match (it.op, it.operands) {
            (Op::Ret, [] | [_]) => self.ret(it.operands.first().copied())?,
            (Op::Br, [target]) => self.target(*target).map(drop)?,
            (Op::Br, [condition, targets @ ..]) if targets.len() == 2 => {
                self.condition(it, *condition, |ty| ty == TypeId::I1, "`i1`")?;
                self.targets(targets)?;
            }
            (Op::Switch, [value, default, cases @ ..]) if cases.len() % 2 == 0 => {
                self.condition(it, *value, |ty| self.is_int(ty), "an integer")?;
                self.target(*default)?;
                self.cases(self.type_of(*value), cases)?;
            }
            (Op::IndirectBr, [address, targets @ ..]) => {
                self.condition(it, *address, |ty| self.is_pointer(ty), "a pointer")?;
                self.targets(targets)?;
            }
            (Op::Unreachable, []) => {}
            _ => return Err(it.miscounted()),
        }
        self.yields(it, it.result == TypeId::VOID)
    }

    /// The block that `operand` must be.
    #[inline(always)]
    pub(super) fn target(&self, operand: Value) -> Check<BlockId> {
        let Value::Block(block) = operand else {
            let name = self.name(operand);
            return Err(fault!(value = operand, "only a block can be jumped to, not {name}"));
        };
        if self.body.entry() == Some(block) {
            let fault = fault!(value = block, "cannot jump to the entry block");
            return Err(fault.help("put a new entry block before it"));
        }
        Ok(block)
    }

    pub(super) fn targets(&self, operands: &[Value]) -> Check {
        let mut operands = operands.iter();
        operands.try_for_each(|&operand| self.target(operand).map(drop))
    }

    fn condition(
        &self,
        it: &Operation,
        value: Value,
        test: impl Fn(TypeId) -> bool,
        wanted: &str,
    ) -> Check {
        let ty = self.type_of(value);
        ensure!(
            test(ty),
            at = self.module.type_text(ty),
            "`{}` chooses by {wanted}, not by {}",
            it.name(),
            self.ty(ty)
        );
        Ok(())
    }

    fn ret(&self, value: Option<Value>) -> Check {
        let function = &self.module[self.function];
        let signature = self.module.signature(function.value_type());
        let wanted = signature.map_or(TypeId::VOID, |(result, ..)| result);
        let given = value.map_or(TypeId::VOID, |value| self.type_of(value));
        if given == wanted {
            return Ok(());
        }
        let name = self.global(self.function);
        let word = self.module.type_text(given);
        let declared = self.module.span(function.location);
        let declared = declared.narrow(self.module.type_text(wanted));
        let fault = fault!(at = word, "{name} returns {}, not {}", self.ty(wanted), self.ty(given));
        Err(self.mismatch(fault.label(declared, "its result type"), wanted, given))
    }

    #[inline(never)]
    fn cases(&self, ty: TypeId, cases: &[Value]) -> Check {
        /// Up to this many operands, a search is quicker than a set.
        const FEW: usize = 64;
        let mut seen = HashSet::default();
        for (index, case) in cases.chunks_exact(2).enumerate() {
            let value = case[0];
            let own = self.type_of(case[0]);
            let number = index + 1;
            // The cases follow the value and the default.
            let operand = 2 + 2 * index;
            ensure!(
                own == ty,
                operand = operand,
                "case {number} has type {}, but the `switch` chooses by {}",
                self.ty(own),
                self.ty(ty)
            );
            ensure!(
                self.is_int_constant(value),
                operand = operand,
                "case {number} of the `switch` is not an integer constant"
            );
            let repeated = if cases.len() <= FEW {
                cases[..2 * index].contains(&value)
            } else {
                !seen.insert(value)
            };
            ensure!(
                !repeated,
                operand = operand,
                "the `switch` has two cases for {}",
                self.module.big_value(value).unwrap_or_default()
            );
            self.target(case[1])?;
        }
        Ok(())
    }

    pub(super) fn phi(&self, it: &Operation) -> Check {
        ensure!(
            self.is_first_class(it.result) && it.result != TypeId::TOKEN,
            "a `phi` cannot have type {}",
            self.ty(it.result)
        );
        for (index, entry) in it.operands.chunks(2).enumerate() {
            let &[value, Value::Block(from)] = entry else {
                return Err(fault!("a `phi` takes pairs of a value and a block"));
            };
            let ty = self.type_of(value);
            if ty != it.result {
                let fault = fault!(
                    operand = 2 * index,
                    "this `phi` has type {}, but its value from {} has type {}",
                    self.ty(it.result),
                    self.name(from),
                    self.ty(ty)
                );
                return Err(self.mismatch(fault, ty, it.result));
            }
        }
        Ok(())
    }

    /// Checks that the phis that open `block` have one entry for each edge into it.
    pub(super) fn check_phis(
        &self,
        block: BlockId,
        edges: &mut IdMap<Block, Edges>,
        report: &mut Report,
    ) {
        let insts = self.body.block_insts(block);
        for phi in insts.take_while(|&inst| self.body[inst].op.is_phi()) {
            if self.body.first_inst(block) == Some(phi) {
                for &from in self.cfg.predecessors(block) {
                    let from = &mut edges[from];
                    let counted = from.target.replace(block) == Some(block);
                    from.to_target = if counted { from.to_target + 1 } else { 1 };
                }
            }
            self.add(phi, self.entries(block, phi, edges), report);
        }
    }

    fn entries(&self, block: BlockId, phi: InstId, edges: &mut IdMap<Block, Edges>) -> Check {
        let times_listed = |edges: &Edges| match edges.listed {
            Some((lister, _, times)) if lister == phi => times,
            _ => 0,
        };
        for (index, (value, from)) in self.body.incoming(phi).enumerate() {
            let edges = &mut edges[from];
            ensure!(
                edges.target == Some(block),
                operand = 2 * index + 1,
                "this `phi` has a value from {}, which does not jump to {}",
                self.name(from),
                self.name(block)
            );
            let times = times_listed(edges) + 1;
            let earlier = edges.listed.replace((phi, value, times));
            ensure!(
                times == 1 || earlier.is_some_and(|(_, other, _)| self.may_equal(value, other)),
                operand = 2 * index + 1,
                "this `phi` has two different values from {}",
                self.name(from)
            );
        }
        for &from in self.cfg.predecessors(block) {
            let listed = times_listed(&edges[from]);
            let wanted = edges[from].to_target;
            if listed != wanted {
                return Err(self.wrong_entry_count(from, listed, wanted));
            }
        }
        Ok(())
    }

    fn wrong_entry_count(&self, from: BlockId, listed: u32, wanted: u32) -> Fault {
        let name = self.name(from);
        let fault = if listed == 0 {
            fault!(at = "phi", "this `phi` has no value from {name}")
        } else {
            let listed = counted(listed as _, "value");
            let wanted = counted(wanted as _, "edge");
            fault!(at = "phi", "this `phi` has {listed} for {wanted} from {name}")
        };
        let jump = self.body.terminator(from).map(|jump| self.span(jump));
        fault.label(jump.unwrap_or_default(), format_args!("{name} jumps here"))
    }
}
