//! Solving for the address space that each flat pointer of a function is in.
//!
//! A value starts unknown, may learn one space, and becomes flat on meeting a second. So it changes
//! at most twice, and passing each change on to the value's users takes linear time.

use std::ops::Range;

use crate::analysis::{Uses, computation};
use crate::grammar::CastOp;
use crate::ir::{
    Body, ConstantId, ConstantKind, HashMap, IdMap, Inst, InstId, Module, Op, TypeId, Value, View,
};
use crate::passes::amdgpu::target::{CONSTANT, FLAT, GLOBAL, declared_space};

/// Where the space of a value comes from.
///
/// A `ptrtoint` to `i64` has a space too, which only an `inttoptr` of it can take.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// It is in this space, whatever else is known.
    Space(u32),
    /// It is in the space that the flat pointers among these operands share.
    Operands(Range<usize>),
}

impl Origin {
    pub fn of(module: &Module, body: &Body, value: Value) -> Self {
        let Some((op, operands)) = computation(module, body, value) else {
            return Self::Space(FLAT);
        };
        let ty = module.type_of(body, value);
        let space_of = |pointer| declared_space(module, body, pointer);
        match View::new(op, operands) {
            View::Cast { op: CastOp::PtrToInt, value } if ty == TypeId::I64 => {
                match space_of(value) {
                    Some(FLAT) => Self::Operands(0..1),
                    Some(space @ (GLOBAL | CONSTANT)) => Self::Space(space),
                    _ => Self::Space(FLAT),
                }
            }
            _ if module.address_space(ty) != Some(FLAT) => Self::Space(FLAT),
            View::Cast { op: CastOp::AddrSpaceCast, value } => {
                Self::Space(space_of(value).unwrap_or(FLAT))
            }
            // Only a `ptrtoint` gives an integer a space, so any other makes an `inttoptr` flat.
            View::GetElementPtr { .. }
            | View::Cast { op: CastOp::BitCast | CastOp::IntToPtr, .. } => Self::Operands(0..1),
            View::Phi { .. } => Self::Operands(0..operands.len()),
            View::Select { .. } => Self::Operands(1..3),
            // The host wrote this pointer, and it can only point to global memory.
            View::Load { address } if space_of(address) == Some(CONSTANT) => Self::Space(GLOBAL),
            _ => Self::Space(FLAT),
        }
    }
}

/// The solution for one function.
#[derive(Default)]
pub struct Spaces {
    /// `None` while unknown.
    insts: IdMap<Inst, Option<u32>>,
    constants: HashMap<ConstantId, u32>,
}

impl Spaces {
    pub fn solve(module: &Module, body: &Body) -> Self {
        let mut spaces = Self::default();
        let uses = Uses::new(body);
        for inst in body.insts() {
            spaces.insts[inst] = spaces.without_instructions(module, body, inst.into());
        }
        let known = body.insts().filter(|&inst| spaces.insts[inst].is_some()).collect();
        spaces.propagate(module, body, &uses, known);

        // What is still unknown lies on a cycle that no address enters.
        let unknown: Vec<_> = body.insts().filter(|&inst| spaces.insts[inst].is_none()).collect();
        for &inst in &unknown {
            spaces.insts[inst] = Some(FLAT);
        }
        spaces.propagate(module, body, &uses, unknown);
        spaces
    }

    /// The space of a flat pointer.
    pub fn of(&mut self, module: &Module, body: &Body, value: Value) -> u32 {
        match value {
            Value::Inst(inst) => self.insts[inst].unwrap_or(FLAT),
            Value::Constant(constant) => {
                self.constants.get(&constant).copied().unwrap_or_else(|| {
                    let space = self.without_instructions(module, body, value).unwrap_or(FLAT);
                    self.constants.insert(constant, space);
                    space
                })
            }
            _ => FLAT,
        }
    }

    /// What is known of `value` before anything is known of the instructions among its operands.
    fn without_instructions(&mut self, module: &Module, body: &Body, value: Value) -> Option<u32> {
        let range = match Origin::of(module, body, value) {
            Origin::Space(space) => return Some(space),
            Origin::Operands(range) => range,
        };
        let (op, operands) = computation(module, body, value)?;
        let is_choice = matches!(op, Op::Phi | Op::Select);
        operands[range]
            .iter()
            .filter(|operand| !matches!(operand, Value::Inst(_) | Value::Block(_)))
            .filter(|&&operand| !(is_choice && fits_any_space(module, operand)))
            .map(|&operand| self.of(module, body, operand))
            .reduce(meet)
    }

    fn propagate(&mut self, module: &Module, body: &Body, uses: &Uses, mut changed: Vec<InstId>) {
        while let Some(inst) = changed.pop() {
            let space = self.insts[inst].unwrap_or(FLAT);
            for used in uses.of(inst.into()) {
                let origin = Origin::of(module, body, used.user.into());
                if matches!(origin, Origin::Operands(range) if range.contains(&(used.operand as usize)))
                {
                    let met = self.insts[used.user].map_or(space, |known| meet(known, space));
                    if self.insts[used.user].replace(met) != Some(met) {
                        changed.push(used.user);
                    }
                }
            }
        }
    }
}

fn meet(first: u32, second: u32) -> u32 {
    if first == second { first } else { FLAT }
}

fn fits_any_space(module: &Module, pointer: Value) -> bool {
    use ConstantKind::{Null, Poison, Undef, Zero};
    matches!(module.constant_kind(pointer), Some(Null | Zero | Undef | Poison))
}
