//! Erasing instructions and globals.

use llwright::diagnostic::Diagnostic;
use llwright::edit::{Cursor, preserving_use_orders, remove_globals};
use llwright::ir::{GlobalId, InstId};

use super::operand::Operand;
use crate::entity::Entity;
use crate::failure::Result;
use crate::handle::Access;

pub fn erase_inst(access: &mut Access, function: GlobalId, inst: InstId) -> Result {
    let module = access.module();
    let own = module.body(function)[inst];
    if own.op.is_terminator() || own.op.is_pad() {
        let message = "a terminator or a pad cannot be erased, since its block needs it";
        return Err(Diagnostic::error(message).at(module.span(own.location)).into());
    }
    let operand = Operand { function: Some(function), value: inst.into() };
    check_unused(access, operand, |user| user == Entity::Instruction(function, inst))?;
    preserving_use_orders(access.module_mut(), |module| {
        let mut cursor = Cursor::new(module, function);
        cursor.remove(inst);
        cursor.forget_removed_values();
    });
    let (module, facts) = access.with_facts();
    facts.note_edit(module, function, &[]);
    Ok(())
}

pub fn erase_global(access: &mut Access, global: GlobalId) -> Result {
    let operand = Operand { function: None, value: global.into() };
    check_unused(access, operand, |user| user.global().or(user.function()) == Some(global))?;
    preserving_use_orders(access.module_mut(), |module| remove_globals(module, [global]));
    Ok(())
}

/// Refuses `operand` if it has a user other than those that go with it.
fn check_unused(
    access: &mut Access,
    operand: Operand,
    goes_too: impl Fn(Entity) -> bool,
) -> Result<(), Diagnostic> {
    let Some(user) = operand.users(access).into_iter().find(|&user| !goes_too(user)) else {
        return Ok(());
    };
    let module = access.module();
    let location = match user {
        Entity::Instruction(function, inst) => module.body(function)[inst].location,
        _ => module[user.global().expect("a user is an instruction or a global")].location,
    };
    Err(Diagnostic::error(format!("cannot erase `{}`: it is still used", operand.text(module)))
        .label(module.span(location), "here")
        .help("erase its `users` first, or call `replace_uses`"))
}
