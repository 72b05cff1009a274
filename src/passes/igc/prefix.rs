//! `igc-upgrade-intrinsic-prefix`: renames the declarations `genx.*` to `llvm.genx.*`.

use super::calls::{declarations, directly_called};
use crate::analysis::taken_addresses;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit;
use crate::ir::{GlobalId, Holder, Module, Name, RESERVED_PREFIX};
use crate::passes::pass::Report;

pub fn run(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    let legacy: Vec<_> =
        declarations(module).filter(|&function| is_legacy(module, function)).collect();
    if !legacy.is_empty() {
        other_uses(module).into_result()?;
    }
    let mut renamed = Vec::new();
    let mut merged = Vec::new();
    for function in legacy {
        let name = module.symbol([RESERVED_PREFIX, module.global_name(function)].concat());
        match module.global_named(Name::Text(name)) {
            Some(twin) if is_twin(module, function, twin) => merged.push((function, twin)),
            _ => renamed.push((function, name)),
        }
    }
    report.count("declarations renamed", renamed.len());
    report.count("declarations merged", merged.len());
    edit::rename_globals(module, &renamed)?;
    edit::replace_everywhere(
        module,
        merged.iter().map(|&(function, twin)| (function.into(), twin.into())),
    );
    edit::remove_globals(module, merged.iter().map(|&(function, _)| function));
    Ok(())
}

fn is_legacy(module: &Module, global: GlobalId) -> bool {
    module[global].function().is_some()
        && module[global].is_declaration()
        && module.global_name(global).starts_with(b"genx.")
}

fn is_twin(module: &Module, function: GlobalId, other: GlobalId) -> bool {
    let (function, other) = (&module[function], &module[other]);
    other.function().is_some()
        && other.is_declaration()
        && (other.value_type(), other.ty()) == (function.value_type(), function.ty())
}

/// A refusal for each legacy declaration that is used other than in a direct call.
fn other_uses(module: &Module) -> Diagnostics {
    let is_direct_call = |holder, index| match (holder, index) {
        (Holder::Inst(caller, inst), 0) => {
            directly_called(module, module.body(caller), inst).is_some()
        }
        _ => false,
    };
    let refusal = |(function, location)| {
        let name = module.global_text(function);
        Diagnostic::error(format!(
            "`{name}` cannot become an intrinsic: this is not a direct call of it"
        ))
        .at(module.span(location).narrow(&name))
        .note("an `llvm.*` function can only be the callee of a `call` of its own type")
        .help("define a function that calls it, and use that here")
    };
    let taken = taken_addresses(module, is_direct_call).into_iter();
    taken.filter(|&(global, _)| is_legacy(module, global)).map(refusal).collect()
}
