//! Keeps every size, offset and alignment of a module when its data layout changes.
//!
//! A program may reach a field by its offset in bytes, copy a struct by its size, or share memory
//! with code that was compiled elsewhere. So each type that lies in memory gets a padded form which
//! the new layout arranges as the old one arranged the type, and each alignment that was left to
//! the layout is written out.
//!
//! Values keep their types, since padding would change the registers in which they are passed.

mod code;
mod constants;
mod obstacle;
mod types;

use crate::analysis::{DataLayout, TypeLayouts};
use crate::diagnostic::Diagnostic;
use crate::ir::{Module, Type};
use types::PaddedTypes;

/// Makes `module`, whose memory was laid out by `before`, mean the same under `after`. Its `target
/// datalayout` line is left to the caller.
///
/// The result is whether the two layouts differ on any of the module's types.
///
/// # Errors
/// Each type that cannot be kept. `cause` names what brings the new layout, such as `LLVM 9`.
pub(crate) fn keep_layout(
    module: &mut Module,
    before: DataLayout,
    after: DataLayout,
    cause: &str,
) -> Result<bool, Vec<Diagnostic>> {
    if before == after {
        return Ok(false);
    }
    let mut before = TypeLayouts::new(before);
    if !changes_any_type(module, &mut before, TypeLayouts::new(after.clone())) {
        return Ok(false);
    }
    let mut types = PaddedTypes::new(module, before, TypeLayouts::new(after));
    let mut found = code::pad_instructions(module, &mut types);
    found.extend(code::pad_passed_memory(module, &mut types));
    found.extend(constants::pad_addresses(module, &mut types));
    found.extend(constants::pad_variables(module, &mut types));
    if found.is_empty() { Ok(true) } else { Err(obstacle::explain(module, found, cause)) }
}

/// This also lays out every type by `before`, which has to happen while no struct is padded yet.
fn changes_any_type(module: &Module, before: &mut TypeLayouts, mut after: TypeLayouts) -> bool {
    let mut changes = before.data_layout().is_big_endian() != after.data_layout().is_big_endian();
    for ty in module.interned::<Type>() {
        changes |= before.get(module, ty) != after.get(module, ty);
    }
    changes
}
