//! Whether denormal numbers are flushed to zero. Each GPU once had its own way to say so.

use crate::edit::{AttributeSet, change_function_attributes, rewrite_insts};
use crate::grammar::{AttributeKind, BackEnd, DenormalMode};
use crate::ir::{Argument, Attribute, Call, Denormals, Module};
use crate::retarget::instructions::edit_call_attributes;
use crate::retarget::target::Target;
use crate::triple::{Family, Triple};

const ALL_TYPES: &str = Denormals::KEYS[0];
const FLOAT: &str = Denormals::KEYS[1];
const FLUSH: &str = "preserve-sign,preserve-sign";
const NVPTX_FLUSH: &str = "nvptx-f32ftz";
const AMD_FLOAT: &str = "fp32-denormals";
const AMD_OTHER_TYPES: &str = "fp64-fp16-denormals";

pub fn respell_denormal_modes(module: &mut Module, target: &mut Target) {
    let family = Triple::of(module).family();
    let definitions = Vec::from_iter(module.definitions().map(|(function, _)| function));
    change_function_attributes(module, definitions, |_, set| {
        if target.has(BackEnd::DenormalModes) {
            as_modes(set, family, target);
        } else {
            denormals_as_strings(set, target);
            as_target_options(set, family, target);
        }
    });
}

/// No release reads the modes of a call, and the keyword for them cannot stand there.
pub fn drop_modes_of_calls(module: &mut Module, _: &mut Target) {
    let has_modes = |module: &Module, list| {
        Denormals::KEYS.iter().any(|key| module.string_attribute(list, key).is_some())
    };
    if !module.interned::<Call>().any(|call| has_modes(module, module[call].attributes)) {
        return;
    }
    rewrite_insts(
        module,
        |module, body, inst| {
            body[inst].op.call().is_some_and(|call| has_modes(module, module[call].attributes))
        },
        |cursor, inst| {
            edit_call_attributes(cursor, inst, |set| {
                set.remove_string(ALL_TYPES);
                set.remove_string(FLOAT);
            })
        },
    );
}

pub fn denormals_as_strings(set: &mut AttributeSet, _: &Target) {
    let Some(Argument::Denormals(modes)) = set.get(AttributeKind::DenormalFpenv) else { return };
    set.remove(AttributeKind::DenormalFpenv);
    for (key, own, implied) in
        [(ALL_TYPES, modes.default, Denormals::IEEE), (FLOAT, modes.float, modes.default)]
    {
        if own == implied {
            set.remove_string(key);
        } else {
            set.insert_string(key, own.map(Denormals::mode_string).join(","));
        }
    }
}

pub fn denormals_as_keyword(set: &mut AttributeSet, _: &Target) {
    let [default, float] = [ALL_TYPES, FLOAT].map(|key| Denormals::read_modes(set.string(key)?));
    if set.get(AttributeKind::DenormalFpenv).is_some() || default.or(float).is_none() {
        return;
    }
    set.remove_string(ALL_TYPES);
    set.remove_string(FLOAT);
    let default = default.unwrap_or(Denormals::IEEE);
    let modes = Denormals { default, float: float.unwrap_or(default) };
    set.insert(Attribute::Keyword(AttributeKind::DenormalFpenv, Argument::Denormals(modes)));
}

fn as_modes(set: &mut AttributeSet, family: Family, target: &Target) {
    if set.string(NVPTX_FLUSH) == Some(b"true") {
        set.remove_string(NVPTX_FLUSH);
        set.insert_string(FLOAT, FLUSH);
    }
    if family != Family::Amdgpu {
        return;
    }
    // Without the feature, the old back end flushed `float` and kept the other types.
    let by_default = target.source_has(BackEnd::DenormalModes);
    if !set.take_feature(AMD_FLOAT).unwrap_or(by_default) && !set.has_string(FLOAT) {
        set.insert_string(FLOAT, FLUSH);
    }
    if set.take_feature(AMD_OTHER_TYPES) == Some(false) {
        if !set.has_string(FLOAT) {
            set.insert_string(FLOAT, "ieee,ieee");
        }
        set.insert_string(ALL_TYPES, FLUSH);
    }
}

fn as_target_options(set: &mut AttributeSet, family: Family, target: &Target) {
    let of_all_types = result_mode(set, ALL_TYPES);
    let of_float = result_mode(set, FLOAT).or(of_all_types);
    set.remove_string(FLOAT);
    match of_all_types {
        Some(mode) => set.insert_string(ALL_TYPES, mode),
        None => set.remove_string(ALL_TYPES),
    }
    let flushes = |mode: Option<&str>| mode.is_some_and(|mode| mode != "ieee");
    if family == Family::Amdgpu && target.source_has(BackEnd::DenormalModes) {
        let keeps_float = set.take_feature(AMD_FLOAT).unwrap_or(!flushes(of_float));
        set.add_feature(AMD_FLOAT, keeps_float);
        if flushes(of_all_types) {
            set.add_feature(AMD_OTHER_TYPES, false);
        }
    } else if matches!(family, Family::Nvptx | Family::Other) && flushes(of_float) {
        set.insert_string(NVPTX_FLUSH, "true");
    }
}

/// The mode for results, which is the first of the two. `dynamic` assumes nothing, and is left out.
fn result_mode(set: &AttributeSet, key: &str) -> Option<&'static str> {
    let [results, _] = Denormals::read_modes(set.string(key)?)?;
    (results != DenormalMode::Dynamic).then(|| Denormals::mode_string(results))
}
