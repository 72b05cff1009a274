//! AMD's triples, the bounds on work groups, and the code object version, which decides where a kernel finds its implicit
//! arguments.

use crate::edit::change_function_attributes;
use crate::grammar::BackEnd;
use crate::ir::{GlobalId, IndexMap, Module};
use crate::release::{FLAT_WORK_GROUP_SIZE, FlagBehaviour, ModuleFlag, work_group_size};
use crate::retarget::flags::CODE_OBJECT_VERSION;
use crate::retarget::target::Target;
use crate::triple::{Family, Triple};

const VERSION_4: u64 = 400;
/// The first with today's implicit arguments. Version 6 has the same.
const VERSION_5: u64 = 500;

pub fn fit_code_object_version(module: &mut Module, target: &mut Target) {
    if !Triple::of(module).mentions("amdhsa") {
        return;
    }
    let flag = CODE_OBJECT_VERSION.iter().find_map(|name| ModuleFlag::find(module, name));
    let stated = flag.and_then(|flag| flag.number(module));
    let by_default =
        if target.source_has(BackEnd::CodeObject5ByDefault) { VERSION_5 } else { VERSION_4 };
    let version = stated.unwrap_or(by_default);
    if let Some(flag) = flag
        && version > VERSION_5
        && target.lacks(BackEnd::CodeObject6)
    {
        flag.set_number(module, VERSION_5);
    }
    let Some(reader) = module.find_global("llvm.amdgcn.implicitarg.ptr") else { return };
    let row = BackEnd::CodeObjectVersionFlag;
    if version >= VERSION_5 && target.lacks(row) {
        target.refuse(module.global_span(reader), row.description(), row);
    } else if flag.is_none() && target.crosses(BackEnd::CodeObject5ByDefault) && target.has(row) {
        ModuleFlag::add(module, FlagBehaviour::Error, CODE_OBJECT_VERSION[0], version);
    }
}

/// Turns `amdgpu9.0a` into `amdgcn`, and gives `gfx90a` to the functions that name no processor.
pub fn name_processor_in_attributes(module: &mut Module, target: &mut Target) {
    const CPU: &str = "target-cpu";
    let triple = Triple::of(module);
    let (Some(version), Some(mut line)) = (triple.amdgpu_version(), module.triple) else { return };
    let mut unnamed = Vec::from_iter(module.definitions().map(|(function, _)| function));
    unnamed.retain(|&function| module.string_attribute(module[function].attributes, CPU).is_none());
    let processor = triple.amdgpu_processor();
    if processor.is_none() && !version.is_empty() && !unnamed.is_empty() {
        let what = format!("the family `amdgpu{version}` without a `\"{CPU}\"` on each function");
        target.refuse(module.span(line.location), what, BackEnd::AmdgpuTriples);
    }
    let rest = &module[line.text][triple.spelled_architecture().len()..];
    line.text = module.symbol([b"amdgcn", rest].concat());
    module.triple = Some(line);
    if let Some(processor) = processor {
        change_function_attributes(module, unnamed, |_, set| set.insert_string(CPU, &processor));
    }
}

/// A kernel that requires one size of work group can have no other between its bounds.
pub fn bound_work_groups(module: &mut Module, _: &mut Target) {
    if Triple::of(module).family() != Family::Amdgpu {
        return;
    }
    let size = |function: GlobalId| {
        let node = module.attachment(module[function].attachments, "reqd_work_group_size")?;
        Some((function, work_group_size(module, node)?))
    };
    let sizes: IndexMap<_, _> = module.functions().filter_map(size).collect();
    change_function_attributes(module, sizes.keys().copied(), |function, set| {
        set.insert_string(FLAT_WORK_GROUP_SIZE, format!("{0},{0}", sizes[&function]));
    });
}
