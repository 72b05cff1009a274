//! Renaming.

use llwright::diagnostic::Diagnostic;
use llwright::edit::rename_globals;
use llwright::ir::{GlobalId, LocalName, Module, Name, TypeId, Value};

use super::operand::Operand;
use crate::failure::Result;
use crate::handle::Access;

/// LLVM cuts a longer local name short, and then does not find its uses.
const LONGEST_LOCAL_NAME: usize = 1024;

/// Gives `operand` the name `name`. A local gets a number for the empty name.
pub fn rename(access: &mut Access, operand: Operand, name: &[u8]) -> Result {
    let module = access.module_mut();
    match (operand.function, operand.value) {
        (None, Value::Global(global)) => rename_global(module, global, name)?,
        (Some(function), local @ (Value::Inst(_) | Value::Param(_) | Value::Block(_)))
            if operand.ty(module) != TypeId::VOID =>
        {
            rename_local(module, function, local, name)?;
            let (module, facts) = access.with_facts();
            facts.note_edit(module, function, &[]);
        }
        _ => {
            let message = "only a global, a parameter, a block or a result can have a name";
            return Err(Diagnostic::error(message).into());
        }
    }
    Ok(())
}

/// Refuses a name that LLVM cannot hold.
pub fn check_name(name: &[u8]) -> Result<(), Diagnostic> {
    if name.is_empty() {
        return Err(Diagnostic::error("the name is empty"));
    }
    Name::check_text(name).map_err(Diagnostic::error)
}

fn rename_global(module: &mut Module, global: GlobalId, name: &[u8]) -> Result<(), Diagnostic> {
    check_name(name)?;
    let name = module.symbol(name);
    rename_globals(module, &[(global, name)])?;
    // Only an intrinsic can go without a declaration.
    if let Some(function) = module[global].function_mut() {
        function.undeclared = false;
    }
    Ok(())
}

fn rename_local(
    module: &mut Module,
    function: GlobalId,
    local: Value,
    name: &[u8],
) -> Result<(), Diagnostic> {
    let name =
        if name.is_empty() { LocalName::None } else { free_name(module, function, local, name)? };
    module.body_mut(function).set_name(local, name);
    Ok(())
}

/// `text` as the name of `local`, unless another local has it.
fn free_name(
    module: &mut Module,
    function: GlobalId,
    local: Value,
    text: &[u8],
) -> Result<LocalName, Diagnostic> {
    check_name(text)?;
    if text.len() > LONGEST_LOCAL_NAME {
        let message = format!("a local name cannot have more than {LONGEST_LOCAL_NAME} bytes");
        return Err(Diagnostic::error(message));
    }
    let name = LocalName::Text(module.symbol(text));
    let body = module.body(function);
    match body.locals().find(|&other| other != local && body.name_of(other) == name) {
        Some(holder) => {
            let holder = module.operand_text(body, holder);
            Err(Diagnostic::error(format!("the name is taken by `{holder}`")))
        }
        None => Ok(name),
    }
}
