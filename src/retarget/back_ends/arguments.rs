//! Arguments that back ends have come to pass in another way.

use crate::analysis::callee_name;
use crate::diagnostic::Diagnostic;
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

/// The functions that resume and destroy a coroutine get their convention only when the optimiser
/// splits it. Its handle may be passed to code that was compiled elsewhere, or come from there.
pub fn refuse_unsplit_coroutines(module: &mut Module, target: &mut Target) {
    const RESUMING: [&[u8]; 5] = [
        b"llvm.coro.id",
        b"llvm.coro.resume",
        b"llvm.coro.destroy",
        b"llvm.coro.noop",
        b"llvm.coro.await.suspend.handle",
    ];
    // Elsewhere the two conventions pass one pointer alike.
    let differs = matches!(
        Triple::of(module).architecture(),
        "i386" | "mips" | "mipsel" | "powerpc64" | "lanai"
    );
    if !differs || !target.crosses(BackEnd::CCoroutineConvention) {
        return;
    }
    for span in
        spans_of(module, |module, body, inst| RESUMING.contains(&callee_name(module, body, inst)))
    {
        let message = format!(
            "on this target, LLVM {} resumes a coroutine with another calling convention than LLVM {} does",
            target.release, target.source
        );
        let help =
            format!("let LLVM {} split the coroutines first, as `opt -O0` does", target.source);
        target.findings.push(Diagnostic::error(message).with_code("release").at(span).help(help));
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
