//! Finds the kernel that each handle stands for, in the device module.

use bstr::ByteSlice;

use super::launches::{Launches, Site};
use super::names::kernel_names;
use super::obstacle::Obstacle;
use super::passing::{Classifier, Parameter};
use crate::analysis::{DataLayout, strip_constant_casts};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::grammar::DiField;
use crate::ir::{GlobalId, IndexMap, Module, ParamId};

/// The advice when the two modules disagree.
pub const STALE: &str = "compile both modules from the same source, with the same macros";

/// The kernel of each symbol that some launch has as its handle, in the order of the text.
pub struct Kernels(pub IndexMap<GlobalId, Kernel>);

pub struct Kernel {
    /// Its function in the device module.
    pub function: GlobalId,
    pub name: Vec<u8>,
    pub parameters: Vec<Parameter>,
}

impl Kernels {
    pub fn find(host: &Module, device: &Module, launches: &Launches) -> Result<Self, Diagnostics> {
        let mut first_launches = IndexMap::default();
        for site in &launches.sites {
            if let Some(handle) = site.handle {
                first_launches.entry(handle).or_insert(site);
            }
        }
        let mut classifier = Classifier::new(device, DataLayout::checked(device)?);
        let mut kernels = IndexMap::default();
        let mut errors = Diagnostics::new();
        for (handle, site) in first_launches {
            let Some(function) = kernel_of(host, device, handle) else {
                errors.push(no_kernel(host, device, handle, site));
                continue;
            };
            let body = device.body(function);
            let parameters = body.params().filter_map(|param| {
                let refuse = |obstacle| {
                    let error = cannot_pass(device, function, param, obstacle);
                    let error = error.label(site.span(host), "launched here");
                    errors.push(with_source_line(error, host, device, function, site));
                };
                classifier.classify(function, param).map_err(refuse).ok()
            });
            let name = device.global_name(function).to_vec();
            kernels.insert(handle, Kernel { function, name, parameters: parameters.collect() });
        }
        errors.into_result()?;
        Ok(Self(kernels))
    }
}

/// The stub that `handle` is or, in HIP, holds.
pub fn stub_of(host: &Module, handle: GlobalId) -> GlobalId {
    if host[handle].function().is_some() {
        return handle;
    }
    let held = host[handle].operands().next();
    held.and_then(|value| strip_constant_casts(host, value).as_global()).unwrap_or(handle)
}

/// A parameter where the device module declares it.
pub fn parameter_span(device: &Module, kernel: GlobalId, param: ParamId) -> Span {
    let header = device.span(device[kernel].location);
    match device.value_text(device.body(kernel), param.into()) {
        Some(name) => header.narrow(name),
        None => header,
    }
}

fn kernel_of(host: &Module, device: &Module, handle: GlobalId) -> Option<GlobalId> {
    let mut names = [handle, stub_of(host, handle)]
        .into_iter()
        .flat_map(|symbol| kernel_names(host.global_name(symbol)));
    names
        .find_map(|name| device.find_global(name).filter(|&it| device[it].is_function_definition()))
}

fn no_kernel(host: &Module, device: &Module, handle: GlobalId, site: &Site) -> Diagnostic {
    let symbol = host.global_text(handle);
    let names = kernel_names(host.global_name(handle));
    let tried: Vec<_> = names.iter().map(|name| format!("`@{}`", name.escape_bytes())).collect();
    let error = Diagnostic::error(format!("the device module defines no kernel for `{symbol}`"))
        .at(site.span(host).narrow(&symbol))
        .note(format!("looked for {}", tried.join(" and ")));
    match names.iter().find_map(|name| device.find_global(name)) {
        Some(found) => error.label(device.global_span(found), "this is not a function definition"),
        None => error.help(STALE),
    }
}

fn cannot_pass(
    device: &Module,
    kernel: GlobalId,
    param: ParamId,
    obstacle: Obstacle,
) -> Diagnostic {
    let number = param.index() + 1;
    let name = device.global_text(kernel);
    Diagnostic::error(format!("cannot pass parameter {number} of `{name}`: {obstacle}"))
        .at(parameter_span(device, kernel, param))
        .help(obstacle.remedy())
}

/// Adds the place in the `.cu` file, if either module has debug information.
pub fn with_source_line(
    error: Diagnostic,
    host: &Module,
    device: &Module,
    kernel: GlobalId,
    site: &Site,
) -> Diagnostic {
    let stub = site.handle.map(|handle| stub_of(host, handle));
    match source_line(device, kernel).or_else(|| source_line(host, stub?)) {
        Some(place) => error.note(format!("the kernel is defined at {place}")),
        None => error,
    }
}

fn source_line(module: &Module, function: GlobalId) -> Option<String> {
    let subprogram = &module[module.subprogram(function)?];
    let file =
        module[subprogram.node_field(DiField::File)?].field(DiField::Filename)?.as_string()?;
    let line = module.metadata_number(subprogram.field(DiField::Line)?)?;
    Some(format!("{}:{line}", module[file].as_bstr()))
}
