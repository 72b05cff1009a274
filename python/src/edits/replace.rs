//! Replacing the uses of a value.

use llwright::diagnostic::Diagnostic;
use llwright::edit::{Cursor, preserving_use_orders, replace_everywhere, replace_function};
use llwright::ir::{GlobalId, Module, Value};

use super::operand::{Given, Operand};
use crate::failure::Result;
use crate::handle::Access;

pub fn replace_uses(access: &mut Access, old: Operand, given: &Given) -> Result {
    if !matches!(old.value, Value::Inst(_) | Value::Param(_) | Value::Global(_)) {
        let message = "only the uses of an instruction, a parameter or a global can be replaced";
        return Err(Diagnostic::error(message).into());
    }
    let ty = old.ty(access.module());
    let new = given.operand(access, ty)?;
    if new.ty(access.module()) != ty {
        return Err(given.mismatch(access.module(), ty).into());
    }
    match (old.function, old.value) {
        (Some(function), local) => replace_local(access, function, local, new)?,
        (None, global) => {
            replace_global(access, global.as_global().expect("it is not local"), new)?
        }
    }
    Ok(())
}

fn replace_local(
    access: &mut Access,
    function: GlobalId,
    old: Value,
    new: Operand,
) -> Result<(), Diagnostic> {
    let (module, facts) = access.with_facts();
    let body = module.body(function);
    // Only a phi can use its own result.
    let spared = match (new.function, new.value) {
        (Some(owner), Value::Inst(inst)) if owner == function && !body[inst].op.is_phi() => {
            Some(inst)
        }
        _ => None,
    };
    let uses = facts.uses(module, function).of(old).iter().filter(|it| Some(it.user) != spared);
    let places = Vec::from_iter(uses.filter_map(|it| {
        if body[it.user].op.is_phi() {
            Some((body.operands(it.user)[it.operand as usize + 1].as_block()?, None))
        } else {
            Some((body.block_of(it.user)?, Some(it.user)))
        }
    }));
    new.check_function(module, function)?;
    for (block, next) in places {
        new.check_available(access, function, block, next)?;
    }
    preserving_use_orders(access.module_mut(), |module| {
        let mut cursor = Cursor::new(module, function);
        let kept = spared.map(|inst| (inst, cursor.body.operands(inst).to_vec()));
        cursor.replace_uses(old, new.value);
        cursor.flush();
        if let Some((inst, operands)) = kept {
            cursor.body.set_operands(inst, &operands);
        }
        // An indirect call may have become a direct one.
        cursor.locate_calls();
    });
    let (module, facts) = access.with_facts();
    facts.note_edit(module, function, &[new.value]);
    Ok(())
}

fn replace_global(access: &mut Access, old: GlobalId, new: Operand) -> Result<(), Diagnostic> {
    let (module, facts) = access.with_facts();
    check_stand_in(module, old, new)?;
    if new.value == old.into() {
        return Ok(());
    }
    let users = facts.possible_users(module, old);
    let module = access.module_mut();
    let is_function = |global: GlobalId| module[global].function().is_some();
    let callee = new.value.as_global().filter(|&new| is_function(new));
    match callee.filter(|_| is_function(old)) {
        Some(new) => preserving_use_orders(module, |module| replace_function(module, old, new))?,
        None => preserving_use_orders(module, |module| {
            replace_everywhere(module, [(old.into(), new.value)])
        }),
    }
    // The call of an alias may have become that of a function.
    if callee.is_some() {
        for &user in &users {
            if module[user].is_function_definition() {
                Cursor::new(module, user).locate_calls();
            }
        }
    }
    let (module, facts) = access.with_facts();
    for user in users {
        facts.note_edit(module, user, &[new.value]);
    }
    Ok(())
}

/// Refuses what cannot stand wherever the global `old` does.
fn check_stand_in(module: &Module, old: GlobalId, new: Operand) -> Result<(), Diagnostic> {
    let refusal = |reason: &str| {
        let old = module.global_text(old);
        Err(Diagnostic::error(format!("`{}` cannot replace `{old}`: {reason}", new.text(module))))
    };
    match new.value {
        // Putting one expression into another, time after time, would nest them without a bound.
        Value::Constant(constant) if module.constant_operands(constant).next().is_some() => {
            refusal("it is a constant expression")
        }
        Value::Global(_) | Value::Constant(_) => Ok(()),
        _ => refusal("it is local to a function"),
    }
}
