//! Passes that prepare a module for AMD GPUs: HCC's three, and Taichi's four.

mod convert_alloca;
mod convert_func_params;
pub(super) mod infer;
pub(super) mod promote;
pub(super) mod select;
mod struct_for;

use std::str::FromStr;

pub(super) use convert_alloca::ConvertAlloca;
pub(super) use convert_func_params::ConvertFuncParams;
pub(super) use struct_for::AddStructFor;

use crate::grammar::CallingConvention;
use crate::ir::{Body, GlobalId, Module, TypeId, Value};

// The address spaces of amdgcn, as they are numbered since LLVM 7.
const FLAT: u32 = 0;
const GLOBAL: u32 = 1;
const LDS: u32 = 3;
const CONSTANT: u32 = 4;
const PRIVATE: u32 = 5;

/// The name of a processor, such as `gfx90a`.
struct Cpu(String);

impl FromStr for Cpu {
    type Err = &'static str;

    /// Also takes a target id, such as `gfx90a:xnack-`, and drops its features.
    fn from_str(id: &str) -> Result<Self, Self::Err> {
        let name = id.split_once(':').map_or(id, |(name, _)| name);
        match name.strip_prefix("gfx") {
            Some(model) if !model.is_empty() => Ok(Self(name.to_owned())),
            _ => Err("expected an AMD GPU, such as `gfx90a` or `gfx1030`"),
        }
    }
}

fn is_kernel(module: &Module, global: GlobalId) -> bool {
    let function = module[global].function();
    function.is_some_and(|function| function.convention.is(CallingConvention::AmdgpuKernel))
}

fn is_flat_pointer(module: &Module, ty: TypeId) -> bool {
    module.address_space(ty) == Some(FLAT)
}

/// The address space of `value`'s type.
fn declared_space(module: &Module, body: &Body, value: impl Into<Value>) -> Option<u32> {
    module.address_space(module.type_of(body, value.into()))
}

/// Each function definition in which `find` finds anything, with what it found.
fn survey<T>(module: &Module, find: impl Fn(GlobalId, &Body) -> Vec<T>) -> Vec<(GlobalId, Vec<T>)> {
    let findings = module.definitions().map(|(function, body)| (function, find(function, body)));
    findings.filter(|(_, found)| !found.is_empty()).collect()
}
