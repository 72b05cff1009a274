//! The variables through which a function jumps to its own blocks, as a computed `goto` does.
//!
//! A copy of the function needs copies of these, or it would jump into the original.

use crate::analysis::{GlobalUsers, References, Uses, constants_holding, fixed_value};
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, ConstantKind, GlobalId, HashSet, Module, Op, Value, View};

/// The variables that lead from `function` to the addresses of its blocks, in the module's order.
///
/// # Errors
/// If such an address could reach the copy by a way that cannot be copied.
pub(super) fn jump_tables(
    module: &Module,
    function: GlobalId,
) -> Result<Vec<GlobalId>, Diagnostic> {
    let body = module.body(function);
    if !body.insts().any(|inst| body[inst].op == Op::IndirectBr) {
        return Ok(Vec::new());
    }
    let refusal = |culprit: GlobalId, reason: &str| {
        let [name, other] = [function, culprit].map(|global| module.global_text(global));
        Diagnostic::error(format_args!("cannot copy `{name}`: `{other}` {reason}"))
            .at(module.global_span(culprit))
            .note("the copy could jump to a block of the original")
    };
    if let Some(variable) = remembered_in(module, function) {
        return Err(refusal(variable, "remembers the address of one of its blocks"));
    }
    let holders = holders(module, function);
    if let Some(other) = module.functions().find(|it| holders.contains(it)) {
        return Err(refusal(other, "uses the addresses of its blocks too"));
    }

    let mut references = References::new(module);
    let mut tables = HashSet::default();
    let mut pending = vec![function];
    while let Some(user) = pending.pop() {
        references.clear();
        references.add_contents(user);
        for table in references.by_ref().filter(|it| holders.contains(it)) {
            let is_fixed = fixed_value(module, table, false).is_some()
                || user == function && module[table].is_local() && only_loads(module, body, table);
            if !is_fixed {
                return Err(refusal(table, "holds the addresses of its blocks, and may change"));
            }
            if tables.insert(table) {
                pending.push(table);
            }
        }
    }
    Ok(module.globals().filter(|global| tables.contains(global)).collect())
}

/// The other globals that have an address of a block of `function`, or lead to one through data.
fn holders(module: &Module, function: GlobalId) -> HashSet<GlobalId> {
    let users = GlobalUsers::new(module);
    let mut references = References::new(module);
    let has_address = |&user: &GlobalId| {
        references.clear();
        references.add_contents(user);
        references.constants().any(|constant| is_block_of(module, constant.into(), function))
    };
    let mut pending = Vec::from_iter(users.of(function).iter().copied().filter(has_address));
    let mut holders = HashSet::default();
    while let Some(holder) = pending.pop() {
        if holder != function && holders.insert(holder) && module[holder].function().is_none() {
            pending.extend(users.of(holder));
        }
    }
    holders
}

/// A variable in which `function` stores the address of one of its blocks.
fn remembered_in(module: &Module, function: GlobalId) -> Option<GlobalId> {
    let holds_address = constants_holding(module, |value| is_block_of(module, value, function));
    let mut references = References::new(module);
    let body = module.body(function);
    for inst in body.insts() {
        if let View::Store { address, value: Value::Constant(value) } = body.view(inst)
            && holds_address[value]
        {
            references.add_value(address);
        }
    }
    references.last()
}

fn is_block_of(module: &Module, value: Value, owner: GlobalId) -> bool {
    let kind = module.constant_kind(value);
    matches!(kind, Some(ConstantKind::BlockAddress { function, .. }) if function == owner)
}

/// Whether `body` does nothing with the address of `table` but load from it. Without optimisation,
/// that is how clang leaves a `static` table that lacks `const`.
fn only_loads(module: &Module, body: &Body, table: GlobalId) -> bool {
    let uses = Uses::new(body);
    let holds_table = constants_holding(module, |value| value == table.into());
    let names_table =
        |&value: &Value| value.as_constant().map_or(value == table.into(), |it| holds_table[it]);
    let users = body.insts().filter(|&inst| body.operands(inst).iter().any(names_table));
    let mut pending = Vec::from_iter(users);
    let mut seen = HashSet::default();
    while let Some(inst) = pending.pop() {
        match body[inst].op {
            Op::Load(_) => {}
            Op::GetElementPtr(_) | Op::Cast(_) | Op::Phi | Op::Select => {
                if seen.insert(inst) {
                    pending.extend(uses.of(inst.into()).iter().map(|used| used.user));
                }
            }
            _ => return false,
        }
    }
    module[table].variable().is_some()
}
