//! Each call of an intrinsic is known to be compiled by libNVVM, or is lowered, or is refused.

use bstr::ByteSlice;

use super::ptx::{Effects, replace_by_ptx};
use super::refusals::refusal;
use super::{builtins, integers, math, spaces};
use crate::diagnostic::Diagnostic;
use crate::edit::rewrite_insts;
use crate::intrinsic::Intrinsic;
use crate::ir::{GlobalId, IndexMap, Module, Op, RESERVED_PREFIX, TypeId};
use crate::retarget::intrinsics::{
    Builder, Context, Rule, Site, expand_with, find_expansion, overload,
};
use crate::retarget::target::Target;

/// What libNVVM compiles for every type that it has.
const KNOWN: &[&str] = &[
    "annotation",
    "assume",
    "bitreverse",
    "dbg.addr",
    "dbg.declare",
    "dbg.value",
    "donothing",
    "expect",
    "flt.rounds",
    "fma",
    "fmuladd",
    "invariant.end",
    "invariant.start",
    "launder.invariant.group",
    "lifetime.end",
    "lifetime.start",
    "load.relative",
    "masked.gather",
    "masked.load",
    "masked.scatter",
    "masked.store",
    "maxnum",
    "minnum",
    "ptr.annotation",
    "sideeffect",
    "sqrt",
    "strip.invariant.group",
    "trap",
    "var.annotation",
];

/// The hints without a result that libNVVM does not take.
const HINTS: &[&str] = &["codeview.annotation", "dbg.label", "pcmarker", "prefetch"];

/// CUDA 12.9 does not verify these functions of its own libdevice.
const COPYSIGN: &[&[u8]] = &[b"__nv_copysign", b"__nv_copysignf"];

/// Lowers what LLVM 7 lacks and NVVM can do. The rest is left to the steps for LLVM 7.
pub fn lower_newer(module: &mut Module, target: &mut Target) {
    let newer = |function| {
        let stem = Intrinsic::of(module, function)?.stem;
        // Each call of an undeclared intrinsic may be of another overload.
        (module[function].is_undeclared() || overload(module, target, function).is_none())
            .then(|| (function, stem.to_owned()))
    };
    let functions = module.functions().filter_map(newer).collect();
    let rule: Rule = |site| match site.stem {
        "readsteadycounter" => replace_by_ptx(site, "mov.u64 $0, %globaltimer;", Effects::Memory),
        stem if stem.starts_with("nvvm.") => builtins::lower_newer(site),
        stem if stem.ends_with(".with.overflow") => lower_call(site),
        stem => expand_with(site, math::find(stem)?),
    };
    rewrite_calls(module, target, &functions, rule);
}

pub fn lower(module: &mut Module, target: &mut Target) {
    let stem = |function| {
        let name = module.global_name(function);
        let stem = match Intrinsic::of(module, function) {
            Some(known) => known.stem,
            None if COPYSIGN.contains(&name) => "copysign",
            None => name.strip_prefix(RESERVED_PREFIX)?.to_str().unwrap_or_default(),
        };
        module[function].is_declaration().then(|| (function, stem.to_owned()))
    };
    let functions = module.functions().filter_map(stem).collect();
    let refusals = rewrite_calls(module, target, &functions, lower_call);
    target.findings.extend(refusals);
}

fn lower_call(site: &mut Site) -> Option<()> {
    let first = site.arguments.first().map(|&(value, _)| site.builder.type_of(value));
    let module = &*site.builder.module;
    match site.stem {
        stem if KNOWN.contains(&stem) => Some(()),
        stem if HINTS.contains(&stem) => site.remove(),
        stem if first.is_some_and(|ty| integers::is_native(module, stem, ty)) => Some(()),
        "memcpy" | "memmove" | "memset" => {
            (module.address_space(first?) != Some(spaces::CONSTANT)).then_some(())
        }
        "objectsize" => unknown_size(site),
        // CUDA 12.9 takes this for a `trap`.
        "debugtrap" => replace_by_ptx(site, "brkpt;", Effects::Memory),
        "readcyclecounter" => replace_by_ptx(site, "mov.u64 $0, %clock64;", Effects::Memory),
        "stacksave" => replace_by_ptx(site, "stacksave.u64 $0;", Effects::Memory),
        "stackrestore" => replace_by_ptx(site, "stackrestore.u64 $0;", Effects::Memory),
        stem if stem.starts_with("nvvm.") => builtins::lower(site),
        "ssa.copy" | "convert.from.fp16" | "convert.to.fp16" => {
            expand_with(site, find_expansion(site.stem)?)
        }
        stem if stem.starts_with("experimental.vector.reduce.") => {
            expand_with(site, find_expansion(stem)?)
        }
        stem => expand_with(site, math::find(stem).or_else(|| integers::find(stem))?),
    }
}

/// Puts each call of `functions`, which are given with their stems, through `rule`.
/// The result has a refusal for each call that the rule fails on.
fn rewrite_calls(
    module: &mut Module,
    target: &Target,
    functions: &IndexMap<GlobalId, String>,
    rule: Rule,
) -> Vec<Diagnostic> {
    let context = &mut Context::new(module, target);
    let mut refusals = Vec::new();
    rewrite_insts(
        module,
        |module, body, inst| {
            matches!(body[inst].op, Op::Call(_))
                && module.callee(body, inst).is_some_and(|it| functions.contains_key(&it))
        },
        |cursor, inst| {
            let Some(function) = cursor.module.callee(&cursor.body, inst) else { return };
            let (arguments, ty) = (cursor.arguments(inst), cursor.body[inst].ty);
            let builder = Builder { cursor, target, context };
            let stem = &functions[&function];
            if rule(&mut Site { builder, inst, stem, arguments, ty, is_upgrade: false }).is_none() {
                let name = cursor.module.global_text(function);
                let span = cursor.module.span(cursor.location).narrow(&name);
                refusals.push(refusal(span, format_args!("this call of `{name}`")));
            }
        },
    );
    refusals
}

/// The answer that LLVM gives without optimisation.
fn unknown_size(site: &mut Site) -> Option<()> {
    let &(wants_least, _) = site.arguments.get(1)?;
    let wants_most = wants_least == site.builder.int(TypeId::I1, 0);
    let size = site.builder.integer(site.ty, if wants_most { -1 } else { 0 });
    site.replace(size)
}
