//! The constant expressions that the target lacks: folded, or made instructions.

use super::splats::splat;
use crate::analysis::constants_holding;
use crate::analysis::fold::Folder;
use crate::edit::{
    Cursor, EdgeBlocks, find_insts, map_constant, map_constants, map_node_values, rewrite_insts,
};
use crate::grammar::{AttributeKind, BinaryOp, Change, Opcode, Release};
use crate::ir::{
    BlockId, Body, Constant, ConstantId, ConstantKind, HashMap, IdMap, Inst, InstId, Module, Op,
    Type, TypeId, Value,
};
use crate::retarget::target::Target;

pub fn replace_removed_expressions(module: &mut Module, target: &mut Target) {
    if !module.interned::<Constant>().any(|it| matches!(module[it].kind, ConstantKind::Expr(_))) {
        return;
    }
    fold_required_numbers(module, target);
    if target.lacks(Opcode::FNeg) {
        fneg_as_fsub(module);
    }
    if !module.interned().any(|constant| is_removed(module, target.release, constant)) {
        return;
    }
    let mut folder = Folder::new();
    map_constants(module, |module, constant| {
        is_removed(module, target.release, constant)
            .then(|| folder.fold(module, constant.into()))?
    });
    let removed = Removed::find(module, target);
    removed.fold_in_initializers(module, target);
    removed.forget_in_metadata(module);
    let needs_unfolding = |_: &Module, body: &Body, inst: InstId| {
        !body[inst].op.is_pad() && body.operands(inst).iter().any(|&value| removed.contains(value))
    };
    for (function, insts) in find_insts(module, needs_unfolding) {
        let cursor = &mut Cursor::new(module, function);
        let mut edges = EdgeBlocks::default();
        for inst in insts {
            cursor.before(inst).debug_location = None;
            match cursor.body[inst].op {
                Op::Phi => removed.unfold_on_edges(cursor, inst, &mut edges),
                _ => removed.unfold_operands(cursor, inst),
            }
        }
        edges.connect(&mut cursor.body);
    }
}

fn is_removed(module: &Module, release: Release, constant: ConstantId) -> bool {
    let ConstantKind::Expr(expr) = module[constant].kind else { return false };
    let releases = expr.op.opcode().and_then(|opcode| opcode.constant_releases());
    releases.is_some_and(|releases| releases.last < release)
}

/// Whether only a plain number may stand as this operand: a `case`, or an `immarg`.
fn requires_number(module: &Module, body: &Body, inst: InstId, operand: usize) -> bool {
    let Some(site) = module.call_site(body, inst) else {
        return body[inst].op == Op::Switch && operand > 0;
    };
    let Some(argument) = operand.checked_sub(1) else { return false };
    let on_call = module[site.call.argument_attributes].get(argument).copied();
    let on_callee = site.direct_callee(module).and_then(|callee| {
        let callee = module.body(callee);
        callee.params().nth(argument).map(|param| callee[param].attributes)
    });
    on_call.into_iter().chain(on_callee).any(|it| module.has_attribute(it, AttributeKind::Immarg))
}

/// Each parser folds an expression before it asks for a number, but newer ones fold less.
fn fold_required_numbers(module: &mut Module, target: &mut Target) {
    let release = target.release;
    let folds_casts = target.has(Change::FoldedPointerCasts);
    let is_unread = |module: &Module, value: Value| match value {
        Value::Constant(constant) if folds_casts => is_removed(module, release, constant),
        _ => matches!(module.constant_kind(value), Some(ConstantKind::Expr(_))),
    };
    let expressions = |module: &Module, body: &Body, inst: InstId| -> Vec<(usize, Value)> {
        let operands = body.operands(inst).iter().copied().enumerate();
        let expressions = operands.filter(|&(index, value)| {
            is_unread(module, value)
                && module.int_width(module.constant_type(value)).is_some()
                && requires_number(module, body, inst, index)
        });
        expressions.collect()
    };
    let mut folder = Folder::with_layouts(target.layouts(module));
    rewrite_insts(
        module,
        |module, body, inst| !expressions(module, body, inst).is_empty(),
        |cursor, inst| {
            for (index, expression) in expressions(cursor.module, &cursor.body, inst) {
                let number = folder.fold(cursor.module, expression).unwrap_or_else(|| {
                    let message = format!("LLVM {} needs a plain number here", target.release);
                    target.refuse_with(cursor.module.span(cursor.location), message);
                    cursor.module.zero(cursor.type_of(expression))
                });
                cursor.body.operands_mut(inst)[index] = number;
            }
        },
    );
}

fn fneg_as_fsub(module: &mut Module) {
    map_constants(module, |module, constant| {
        let Constant { ty, kind: ConstantKind::Expr(mut expr) } = module[constant] else {
            return None;
        };
        let (Op::FNeg, &[operand]) = (expr.op, &module[expr.operands]) else { return None };
        let minus_zero = module.float(module.scalar_type(ty), -0.0);
        let minus_zero = splat(module, ty, minus_zero);
        expr.op = Op::Binary(BinaryOp::FSub);
        expr.operands = module.list(&[minus_zero, operand]);
        Some(module.constant(ty, ConstantKind::Expr(expr)))
    });
}

/// The constants that are, or hold, a removed expression.
struct Removed(IdMap<Constant, bool>);

impl Removed {
    fn find(module: &Module, target: &Target) -> Self {
        Self(constants_holding(module, |value| {
            value.as_constant().is_some_and(|it| is_removed(module, target.release, it))
        }))
    }

    fn contains(&self, value: Value) -> bool {
        value.as_constant().is_some_and(|constant| self.0[constant])
    }

    /// Code can leave a size or an offset to the back end. An initialiser cannot.
    fn fold_in_initializers(&self, module: &mut Module, target: &Target) {
        let mut folder = Folder::with_layouts(target.layouts(module));
        let mut fold = |module: &mut Module, constant| {
            is_removed(module, target.release, constant)
                .then(|| folder.fold(module, constant.into()))?
        };
        let mut folded = IdMap::default();
        for global in Vec::from_iter(module.globals()) {
            let mut values = Vec::from_iter(module[global].operands());
            for value in values.iter_mut().filter(|value| self.contains(**value)) {
                *value = map_constant(module, *value, &mut folded, &mut fold);
            }
            for (operand, value) in module[global].operands_mut().zip(values) {
                *operand = value;
            }
        }
    }

    /// Metadata cannot wait for an instruction, and only describes the program.
    fn forget_in_metadata(&self, module: &mut Module) {
        let forget = |module: &mut Module, value| {
            if !self.contains(value) {
                return value;
            }
            module.constant(module.constant_type(value), ConstantKind::Undef)
        };
        map_node_values(module, forget);
        for function in Vec::from_iter(module.functions()) {
            let cursor = &mut Cursor::new(module, function);
            cursor.body.map_metadata_values(|value| forget(cursor.module, value));
        }
    }

    fn unfold_operands(&self, cursor: &mut Cursor, inst: InstId) {
        for index in 0..cursor.body.operands(inst).len() {
            let value = self.unfold(cursor, cursor.body.operands(inst)[index]);
            cursor.body.operands_mut(inst)[index] = value;
        }
    }

    /// A division may trap, so it must not run on the way to another block.
    fn unfold_on_edges(&self, cursor: &mut Cursor, phi: InstId, edges: &mut EdgeBlocks) {
        let block = cursor.block();
        let mut made: HashMap<BlockId, Value> = HashMap::default();
        for (index, (value, from)) in
            Vec::from_iter(cursor.body.incoming(phi)).into_iter().enumerate()
        {
            if !self.contains(value) {
                continue;
            }
            let Some(terminator) = cursor.body.terminator(from) else { continue };
            match (cursor.body[terminator].op, cursor.body.operands(terminator)) {
                (Op::Br, [_, _, _]) | (Op::Switch, _) => edges.enter(cursor, from, block),
                (Op::CatchSwitch { .. }, _) => continue,
                _ => _ = cursor.at_end(from),
            }
            let value = *made.entry(from).or_insert_with(|| self.unfold(cursor, value));
            cursor.body.operands_mut(phi)[2 * index] = value;
        }
    }

    /// Computes `value` at the cursor. Constants nest only as deep as the parser allows.
    fn unfold(&self, cursor: &mut Cursor, value: Value) -> Value {
        let constant = match value {
            Value::Constant(constant) if self.contains(value) => constant,
            _ => return value,
        };
        let Constant { ty, kind } = cursor.module[constant];
        let mut operands = Vec::from_iter(cursor.module.constant_operands(constant));
        match kind {
            ConstantKind::Expr(expr) => {
                for operand in &mut operands {
                    *operand = self.unfold(cursor, *operand);
                }
                let mut inst = Inst::new(expr.op, ty);
                inst.flags = expr.flags;
                cursor.insert(inst, &operands).into()
            }
            ConstantKind::Aggregate(_) => self.assemble(cursor, ty, &operands),
            _ => value,
        }
    }

    /// Starts from the members that can stay constant, and inserts the others.
    fn assemble(&self, cursor: &mut Cursor, ty: TypeId, members: &[Value]) -> Value {
        let mut fixed = members.to_vec();
        for member in fixed.iter_mut().filter(|member| self.contains(**member)) {
            *member = cursor.undef(cursor.type_of(*member));
        }
        let mut whole = cursor.module.aggregate(ty, &fixed);
        for (index, &member) in (0..).zip(members).filter(|&(_, &member)| self.contains(member)) {
            let member = self.unfold(cursor, member);
            whole = if let Type::Vector { .. } = cursor.module[ty] {
                let index = cursor.int(TypeId::I32, i64::from(index));
                cursor.insert_element(whole, member, index)
            } else {
                cursor.insert_value(whole, member, &[index])
            };
        }
        whole
    }
}
