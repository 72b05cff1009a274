//! The names, the linkage and the other properties of globals.

use super::refusals::is_identifier;
use super::spaces;
use crate::analysis::{constants_holding, kernels, strip_constant_casts};
use crate::diagnostic::Diagnostic;
use crate::edit::{
    array_entries, constant_pointer_cast, remove_empty_comdats, remove_globals, remove_if_unused,
    rename_globals, replace_everywhere, set_array_entries,
};
use crate::grammar::Linkage;
use crate::ir::{
    ConstantKind, Global, GlobalId, GlobalKind, HashSet, IndexMap, METADATA_SECTION, Module, Name,
    Type, TypeId, Value, Variable,
};
use crate::retarget::target::Target;

pub fn fit(module: &mut Module, target: &mut Target) {
    for global in Vec::from_iter(module.globals()) {
        drop_hints(module, global);
        drop_shared_zeros(module, target, global);
    }
    remove_empty_comdats(module);
    module.summary.clear();
    resolve_local_aliases(module);
    remove_unused(module);
    keep_kernels(module);
    rename_locals(module, target);
}

/// PTX has no sections and no comdats, and its functions have no alignment. A personality does
/// nothing without the instructions that are refused.
fn drop_hints(module: &mut Module, id: GlobalId) {
    let keeps_section = module[id].section.is_some_and(|section| {
        module[section] == *METADATA_SECTION.as_bytes()
            || module[section].starts_with(b".nv.constant")
    });
    let global = &mut module[id];
    global.comdat = None;
    if !keeps_section {
        global.section = None;
    }
    if let Some(function) = global.function_mut() {
        function.personality = None;
        global.align = None;
    }
}

/// LLVM's back end ignores this initialiser, and libNVVM rejects it.
fn drop_shared_zeros(module: &mut Module, target: &mut Target, global: GlobalId) {
    let Some(initializer) = module[global].variable().and_then(|it| it.initializer) else { return };
    let ty = module[global].value_type();
    let zero = module.zero(ty);
    if module.address_space(module[global].ty()) != Some(spaces::SHARED)
        || !module.same_value(initializer, zero)
    {
        return;
    }
    let undef = module.constant(ty, ConstantKind::Undef);
    for operand in module[global].operands_mut() {
        *operand = undef;
    }
    let name = module.global_text(global);
    let warning =
        format!("`{name}` does not start as zero, since shared memory is never initialised");
    let span = module.global_span(global);
    target.findings.push(Diagnostic::warning(warning).with_code("release").at(span));
}

/// Puts in the place of each local alias what it stands for, at the end of any chain of such aliases.
fn resolve_local_aliases(module: &mut Module) {
    let local_alias = |value: Value| {
        let global = strip_constant_casts(module, value).as_global()?;
        match module[global].kind {
            GlobalKind::Alias(alias) if module[global].is_local() => Some((global, alias.target)),
            _ => None,
        }
    };
    let mut ends: IndexMap<GlobalId, Value> = IndexMap::default();
    for global in module.globals() {
        let mut chain = Vec::new();
        let mut end = Value::from(global);
        while let Some((alias, target)) = local_alias(end)
            && chain.len() <= module.global_id_bound()
        {
            chain.push(alias);
            end = ends.get(&alias).copied().unwrap_or(target);
        }
        ends.extend(chain.into_iter().map(|alias| (alias, end)));
    }
    if ends.is_empty() {
        return;
    }
    // An offset from another alias is left to be refused.
    let holds_alias =
        constants_holding(module, |it| it.as_global().is_some_and(|it| ends.contains_key(&it)));
    ends.retain(|_, end| !end.as_constant().is_some_and(|constant| holds_alias[constant]));
    let mut replacements = Vec::new();
    for (&alias, &end) in &ends {
        let ty = module[alias].ty();
        replacements.push((alias.into(), constant_pointer_cast(module, end, ty)));
    }
    replace_everywhere(module, replacements);
    remove_globals(module, ends.into_keys());
}

/// libNVVM verifies even the declarations that nothing calls, and the lists that are empty.
fn remove_unused(module: &mut Module) {
    let may_go = |&id: &GlobalId| {
        let global = &module[id];
        let is_empty_list = global.linkage == Linkage::Appending
            && matches!(module[global.value_type()], Type::Array { length: 0, .. });
        let is_prototype = global.function().is_some() && global.is_declaration();
        is_empty_list || is_prototype
    };
    let candidates = Vec::from_iter(module.globals().filter(may_go));
    remove_if_unused(module, candidates);
}

/// libNVVM drops a kernel whose linkage allows that, although the host may launch it.
fn keep_kernels(module: &mut Module) {
    let mut discardable = kernels(module);
    discardable.retain(|&kernel| module[kernel].is_discardable());
    if discardable.is_empty() {
        return;
    }
    let bytes = module.pointer_to(TypeId::I8, 0);
    let name = Name::Text(module.symbol("llvm.used"));
    let variable = Variable { initializer: Some(module.zero(bytes)), ..Variable::default() };
    let mut list = Global::new(module, name, bytes, 0, GlobalKind::Variable(variable));
    list.linkage = Linkage::Appending;
    list.section = Some(module.symbol(METADATA_SECTION));
    let (Ok(list) | Err(list)) = module.add_global(list);
    let mut entries = array_entries(module, list).to_vec();
    entries.extend(discardable.into_iter().map(Value::from));
    for entry in &mut entries {
        *entry = constant_pointer_cast(module, *entry, bytes);
    }
    let mut seen = HashSet::default();
    entries.retain(|&entry| seen.insert(entry));
    set_array_entries(module, list, bytes, &entries);
}

/// Puts `_$_` for each character that a name cannot have, as LLVM's back end does.
fn rename_locals(module: &mut Module, target: &mut Target) {
    let mut names = Vec::new();
    let mut taken = HashSet::default();
    for global in Vec::from_iter(module.globals()) {
        let old = module.global_name(global);
        if !module[global].is_local() || module.is_reserved(global) || is_identifier(old) {
            continue;
        }
        let mut name = if old[0].is_ascii_digit() { b"_$_".to_vec() } else { Vec::new() };
        for &byte in old {
            if is_identifier(&[b'_', byte]) {
                name.push(byte);
            } else {
                name.extend(b"_$_");
            }
        }
        while module.find_global(&name).is_some() || !taken.insert(name.clone()) {
            name.push(b'$');
        }
        names.push((global, module.symbol(name)));
    }
    if !names.is_empty() {
        target.findings.extend(rename_globals(module, &names).err());
    }
}
