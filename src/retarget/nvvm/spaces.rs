//! The address spaces of NVVM.

use crate::analysis::computation;
use crate::grammar::CastOp;
use crate::ir::{Body, Module, Value, View};

pub const GENERIC: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const SHARED: u32 = 3;
pub const CONSTANT: u32 = 4;
pub const LOCAL: u32 = 5;
pub const ALL: [u32; 5] = [GENERIC, GLOBAL, SHARED, CONSTANT, LOCAL];

/// The memory that `pointer` points into, as far as its casts and offsets tell.
pub fn of_pointer(module: &Module, body: &Body, mut pointer: Value) -> u32 {
    /// This also ends the search in unreachable code, where an instruction may use itself.
    const MOST_STEPS: usize = 32;
    for _ in 0..MOST_STEPS {
        let space = module.address_space(module.type_of(body, pointer)).unwrap_or(GENERIC);
        if space != GENERIC {
            return space;
        }
        let Some((op, operands)) = computation(module, body, pointer) else { break };
        pointer = match View::new(op, operands) {
            View::Alloca { .. } => return LOCAL,
            View::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value } => value,
            View::GetElementPtr { base, .. } => base,
            _ => break,
        };
    }
    GENERIC
}
