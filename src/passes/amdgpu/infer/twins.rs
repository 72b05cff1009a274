//! Making flat address computations again, in the space that they are known to be in.

use super::spaces::{Origin, Spaces};
use crate::analysis::computation;
use crate::edit::{Cursor, constant_pointer_cast};
use crate::grammar::CastOp;
use crate::ir::{
    Comments, ConstantKind, HashMap, IdMap, IndexMap, Inst, InstId, LocalName, Op, TypeId, Value,
    View,
};
use crate::passes::amdgpu::target::{CONSTANT, FLAT, GLOBAL, declared_space};

/// The twins made so far in one function.
///
/// An instruction's twin first has the flat operands, and gets its own in [`finish`](Self::finish),
/// so that neither cycles nor long chains need recursion. The twin of every cast is a `bitcast`
/// at first, and goes at the end if it changes nothing.
pub struct Twins {
    spaces: Spaces,
    insts: IndexMap<InstId, InstId>,
    constants: HashMap<(Value, u32), Value>,
}

impl Twins {
    pub fn new(spaces: Spaces) -> Self {
        Self { spaces, insts: IndexMap::default(), constants: HashMap::default() }
    }

    /// The twin of a pointer that is known to be in some space.
    pub fn of(&mut self, cursor: &mut Cursor, pointer: Value) -> Value {
        let space = self.spaces.of(cursor.module, &cursor.body, pointer);
        self.in_space(cursor, pointer, space)
    }

    /// Completes the twins, and removes what they have made needless.
    pub fn finish(mut self, cursor: &mut Cursor) {
        let mut done = 0;
        while let Some((&flat, &twin)) = self.insts.get_index(done) {
            let space = self.spaces.of(cursor.module, &cursor.body, flat.into());
            if let Origin::Operands(range) = Origin::of(cursor.module, &cursor.body, flat.into()) {
                for index in range {
                    let operand = cursor.body.operands(twin)[index];
                    cursor.body.operands_mut(twin)[index] = self.in_space(cursor, operand, space);
                }
            }
            done += 1;
        }
        let needed = self.still_needed(cursor);
        for (&flat, &twin) in &self.insts {
            if !needed[flat] {
                cursor.replace(flat, twin);
            }
        }
        for &twin in self.insts.values() {
            if let View::Cast { op: CastOp::BitCast, value: source } = cursor.body.view(twin)
                && cursor.type_of(source) == cursor.body[twin].ty
            {
                cursor.replace_uses(twin.into(), source);
                cursor.remove(twin);
            }
        }
    }

    fn in_space(&mut self, cursor: &mut Cursor, value: Value, space: u32) -> Value {
        match value {
            Value::Inst(flat) => {
                (*self.insts.entry(flat).or_insert_with(|| draft(cursor, flat, space))).into()
            }
            Value::Constant(_) => {
                self.constants.get(&(value, space)).copied().unwrap_or_else(|| {
                    let twin = self.constant(cursor, value, space);
                    self.constants.insert((value, space), twin);
                    twin
                })
            }
            _ => value,
        }
    }

    fn constant(&mut self, cursor: &mut Cursor, flat: Value, space: u32) -> Value {
        let ty = twin_type(cursor, flat, space);
        let Some(ConstantKind::Expr(mut expr)) = cursor.module.constant_kind(flat) else {
            // A flat `null` is cast, as it need not be address 0 of the space.
            return constant_pointer_cast(cursor.module, flat, ty);
        };
        let mut operands = cursor.module[expr.operands].to_vec();
        if let Origin::Operands(range) = Origin::of(cursor.module, &cursor.body, flat) {
            for operand in &mut operands[range] {
                *operand = self.in_space(cursor, *operand, space);
            }
        }
        if matches!(expr.op, Op::Cast(_)) {
            return constant_pointer_cast(cursor.module, operands[0], ty);
        }
        expr.operands = cursor.module.list(&operands);
        cursor.module.constant(ty, ConstantKind::Expr(expr))
    }

    /// Which of the flat computations that have a twin are used by anything but each other.
    fn still_needed(&self, cursor: &Cursor) -> IdMap<Inst, bool> {
        let body = &cursor.body;
        let may_go =
            |inst: InstId| self.insts.contains_key(&inst) && !matches!(body[inst].op, Op::Load(_));
        // To a debugger, a twin can stand in for a flat pointer only if it has the same bits.
        let has_same_bits = |inst: InstId| {
            let twin =
                self.insts.get(&inst).and_then(|&twin| declared_space(cursor.module, body, twin));
            matches!(twin, Some(GLOBAL | CONSTANT))
                && declared_space(cursor.module, body, inst) == Some(FLAT)
        };
        let mut needed = IdMap::default();
        let mut pending: Vec<_> = body.insts().filter(|&inst| !may_go(inst)).collect();
        while let Some(inst) = pending.pop() {
            if std::mem::replace(&mut needed[inst], true) {
                continue;
            }
            for &operand in body.operands(inst) {
                let described =
                    operand.as_metadata().map_or(&[][..], |operand| body.wrapped_values(operand));
                let described = described
                    .iter()
                    .filter_map(|value| value.as_inst())
                    .filter(|&inst| !has_same_bits(inst));
                pending.extend(described.chain(operand.as_inst()).filter(|&used| may_go(used)));
            }
        }
        needed
    }
}

/// Inserts the twin of `flat` beside it, for now with the same operands.
fn draft(cursor: &mut Cursor, flat: InstId, space: u32) -> InstId {
    let original = cursor.body[flat];
    let ty = twin_type(cursor, flat.into(), space);
    let operands = cursor.body.operands(flat).to_vec();
    cursor.named_after(flat.into(), &format!("as{space}"));
    match original.op {
        Op::Load(_) => cursor
            .after(flat)
            .insert(Inst::new(Op::Cast(CastOp::AddrSpaceCast), ty), &[flat.into()]),
        Op::Cast(_) => {
            cursor.before(flat).insert(Inst::new(Op::Cast(CastOp::BitCast), ty), &operands)
        }
        _ => {
            let mut twin = original;
            twin.ty = ty;
            twin.name = LocalName::None;
            twin.comments = Comments::NONE;
            cursor.before(flat).insert(twin, &operands)
        }
    }
}

/// The type of the twin of `value`. That of a `ptrtoint` is a pointer too.
fn twin_type(cursor: &mut Cursor, value: Value, space: u32) -> TypeId {
    let pointer = match computation(cursor.module, &cursor.body, value) {
        Some((Op::Cast(CastOp::PtrToInt), &[pointer])) => pointer,
        _ => value,
    };
    cursor.module.in_address_space(cursor.type_of(pointer), space)
}
