//! Arguments that the x86-64 back end has come to pass in another way.

use crate::edit::spans_of;
use crate::grammar::{AttributeKind, BackEnd, FloatType};
use crate::ir::{Body, InstId, Module, Type, TypeId};
use crate::retarget::target::Target;
use crate::triple::Triple;

const INTEGER_REGISTERS: u32 = 6;

/// Code that was compiled elsewhere would look for the value in the place where it used to be.
pub fn refuse_win64_fp128(module: &mut Module, target: &mut Target) {
    let triple = Triple::of(module);
    if triple.architecture() != "x86_64" || !triple.is_windows() {
        return;
    }
    let is_fp128 = |&ty: &TypeId| module[ty] == Type::Float(FloatType::Fp128);
    for function in
        module.functions().filter(|&it| !module[it].is_local() && !module.is_reserved(it))
    {
        let Some((result, params, _)) = module.signature(module[function].value_type()) else {
            continue;
        };
        if params.iter().any(is_fp128) && target.crosses(BackEnd::Win64IndirectFp128)
            || is_fp128(&result) && target.crosses(BackEnd::Win64ReturnedFp128)
        {
            let message = format!(
                "on Win64, LLVM {} passes this function's `fp128` in another way than LLVM {} does",
                target.release, target.source
            );
            target.refuse_with(module.global_span(function), message);
        }
    }
}

/// A front end writes `va_arg` out by the psABI: an `i128` that finds no two registers goes on the
/// stack whole, aligned to 16 bytes. Old back ends split it or align it to 8, so the callee would
/// read other bytes than were passed.
pub fn refuse_wide_variadic_arguments(module: &mut Module, target: &mut Target) {
    let triple = Triple::of(module);
    if triple.architecture() != "x86_64" || triple.is_windows() {
        return;
    }
    let row = BackEnd::X86AlignedI128Arguments;
    for span in spans_of(module, passes_i128_on_stack) {
        target.refuse(span, row.description(), row);
    }
}

fn passes_i128_on_stack(module: &Module, body: &Body, inst: InstId) -> bool {
    let Some(site) = module.call_site(body, inst) else { return false };
    let Some((_, _, true)) = module.signature(site.call.ty) else { return false };
    let mut registers = 0;
    for (&argument, &list) in site.arguments.iter().zip(&module[site.call.argument_attributes]) {
        match module[module.type_of(body, argument)] {
            _ if module.has_attribute(list, AttributeKind::Byval) => {}
            Type::Int(128) if registers + 2 > INTEGER_REGISTERS => return true,
            Type::Int(bits) => registers += bits.div_ceil(64),
            Type::Pointer { .. } => registers += 1,
            _ => {}
        }
    }
    false
}
