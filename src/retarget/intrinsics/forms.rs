//! Intrinsics that have changed their name or their operands. Each rule works both ways.

use std::ops::Range;

use super::builder::Builder;
use super::site::{Rule, Site, drop_call_hints};
use super::targets;
use crate::analysis::strip_pointer_casts;
use crate::edit::edit_attributes;
use crate::grammar::{AttributeKind, BinaryOp, Change, Construct, Flag, FloatType, IntPredicate};
use crate::ir::{
    Argument, Attribute, Attributes, ConstantKind, InstId, Op, Type, TypeId, Value, View,
};
use crate::release::LARGEST_COMMON_ALIGNMENT;

/// Names for the same thing. The one that the target has with the call's type is taken.
const SYNONYMS: &[&[&str]] = &[
    &["get.rounding", "flt.rounds"],
    &["eh.recoverfp", "x86.seh.recoverfp"],
    &["launder.invariant.group", "invariant.group.barrier"],
    &["stepvector", "experimental.stepvector"],
    &["vector.extract", "experimental.vector.extract"],
    &["vector.insert", "experimental.vector.insert"],
    &["vector.reverse", "experimental.vector.reverse"],
    &["vector.splice", "experimental.vector.splice"],
    &["vector.interleave2", "experimental.vector.interleave2"],
    &["vector.deinterleave2", "experimental.vector.deinterleave2"],
    &["vector.partial.reduce.add", "experimental.vector.partial.reduce.add"],
    &["nvvm.barrier.cta.sync.aligned.all", "nvvm.bar.sync", "nvvm.barrier.n"],
    &["nvvm.barrier.cta.sync.aligned.count", "nvvm.barrier"],
    &["nvvm.barrier.cta.sync.all", "nvvm.barrier.sync"],
    &["nvvm.barrier.cta.sync.count", "nvvm.barrier.sync.cnt"],
    &["nvvm.fabs", "nvvm.fabs.f", "nvvm.fabs.d", "nvvm.abs.bf16", "nvvm.abs.bf16x2"],
    &["nvvm.fabs.ftz", "nvvm.fabs.ftz.f"],
    &[
        "nvvm.ex2.approx",
        "nvvm.ex2.approx.f",
        "nvvm.ex2.approx.d",
        "nvvm.ex2.approx.f16",
        "nvvm.ex2.approx.f16x2",
    ],
    &["nvvm.ex2.approx.ftz", "nvvm.ex2.approx.ftz.f"],
];

/// Hints without a result. A target that lacks one does without it.
const HINTS: &[&str] = &[
    "codeview.annotation",
    "coro.dead",
    "experimental.noalias.scope.decl",
    "fake.use",
    "prefetch",
    "pseudoprobe",
    "sideeffect",
];

/// The rules to try for a call of `stem`, in order.
pub fn rules(stem: &str) -> impl Iterator<Item = Rule> {
    let own: Option<Rule> = match stem {
        "memcpy" | "memmove" | "memset" => Some(memory),
        "masked.load" | "masked.gather" => Some(|site| masked(site, 0)),
        "masked.store" | "masked.scatter" => Some(|site| masked(site, 1)),
        "lifetime.start" | "lifetime.end" => Some(lifetime),
        "ctlz" | "cttz" => Some(zero_count),
        "objectsize" => Some(object_size),
        "var.annotation" | "ptr.annotation" => Some(optional_operands),
        "coro.end" => Some(coroutine_end),
        "x86.bmi.pdep.32" | "x86.bmi.pdep.64" => Some(|site| site.rename("pdep")),
        "x86.bmi.pext.32" | "x86.bmi.pext.64" => Some(|site| site.rename("pext")),
        "amdgcn.ldexp" => Some(|site| site.rename("ldexp")),
        "ubsantrap" => Some(|site| site.redirect("trap", &[])),
        "vector.splice" | "experimental.vector.splice" => Some(directed_splice),
        _ if stem.starts_with("experimental.vector.reduce.") => Some(newer_reduction),
        _ => targets::rule(stem),
    };
    own.into_iter().chain([renamed, drop_hint])
}

fn renamed(site: &mut Site) -> Option<()> {
    let stem = site.stem;
    let synonyms = SYNONYMS.iter().find(|names| names.contains(&stem)).copied().unwrap_or_default();
    let builder = &mut site.builder;
    let ty = builder.module[builder.body[site.inst].op.call()?].ty;
    let mut stems = std::iter::once(&stem).chain(synonyms);
    let function = stems.find_map(|stem| builder.declare(stem, ty))?;
    builder.redirect_call(site.inst, function, &site.arguments);
    if site.is_upgrade && stem.starts_with("nvvm.") {
        drop_call_hints(builder, site.inst);
    }
    Some(())
}

fn drop_hint(site: &mut Site) -> Option<()> {
    if HINTS.contains(&site.stem) { site.remove() } else { None }
}

fn newer_reduction(site: &mut Site) -> Option<()> {
    if !site.is_upgrade {
        return None;
    }
    let operation = site.stem.strip_prefix("experimental.vector.reduce.")?;
    let mut arguments = site.arguments.clone();
    // The first sums and products ignored their start value if they were `fast`.
    if matches!(operation, "fadd" | "fmul") && is_fast(site) {
        let neutral = if operation == "fadd" { 0.0 } else { 1.0 };
        arguments.first_mut()?.0 = site.builder.real(site.ty, neutral);
    }
    let operation = operation.trim_start_matches("v2.");
    let mut prefixes = ["vector.reduce.", "experimental.vector.reduce.v2."].into_iter();
    prefixes.find_map(|prefix| site.redirect(&format!("{prefix}{operation}"), &arguments))
}

/// Whether the call has `fast`, or each of the flags that it stands for.
fn is_fast(site: &Site) -> bool {
    let flags = site.builder.body[site.inst].flags;
    let mut others = Flag::ALL.iter().filter(|&&flag| flag.is_fast_math() && flag != Flag::Fast);
    flags.contains(Flag::Fast) || others.all(|&flag| flags.contains(flag))
}

/// The sign of the offset has become part of the name.
fn directed_splice(site: &mut Site) -> Option<()> {
    let mut arguments = site.arguments.clone();
    let (offset, _) = arguments.get_mut(2)?;
    let lanes = site.builder.module.signed_value(*offset)?;
    *offset = site.builder.int(TypeId::I32, lanes.abs());
    site.rebuild(if lanes < 0 { "vector.splice.right" } else { "vector.splice.left" }, &arguments)
}

fn memory(site: &mut Site) -> Option<()> {
    let addresses = if site.stem == "memset" { 0..1 } else { 0..2 };
    let mut arguments = site.arguments.clone();
    let builder = &mut site.builder;
    match (arguments.len(), builder.target.has(Construct::MemcpyWithoutAlignment)) {
        (5, true) => {
            let attributes = builder.module[builder.body[site.inst].op.call()?].attributes;
            drop_call_hints(builder, site.inst);
            if builder.target.has(Change::MemoryCallKeepsAttributes) {
                builder.change_call(site.inst, |call| call.attributes = attributes);
            } else {
                drop_attributes(&mut arguments);
            }
            alignment_to_attributes(site, &mut arguments, 3, addresses)?;
        }
        (4, false) => alignment_to_operand(site, &mut arguments, 3, addresses),
        _ => {}
    }
    site.redirect(site.stem, &arguments)
}

fn masked(site: &mut Site, address: usize) -> Option<()> {
    let mut arguments = site.arguments.clone();
    match (arguments.len(), site.builder.target.has(Construct::MaskedWithoutAlignment)) {
        (4, true) => {
            drop_attributes(&mut arguments);
            site.builder.change_call(site.inst, |call| call.attributes = Attributes::EMPTY);
            // Zero stood for the usual alignment of a lane.
            let builder = &mut site.builder;
            if builder.module.unsigned_value(arguments[address + 1].0) == Some(0) {
                let data = if address == 0 { site.ty } else { builder.type_of(arguments[0].0) };
                let module = &*builder.cursor.module;
                let lane = builder.context.layouts.get(module, module.scalar_type(data))?;
                arguments[address + 1].0 =
                    builder.int(TypeId::I32, lane.alignment().bytes() as i64);
            }
            alignment_to_attributes(site, &mut arguments, address + 1, address..address + 1)?;
        }
        (3, false) => alignment_to_operand(site, &mut arguments, address + 1, address..address + 1),
        _ => {}
    }
    site.redirect(site.stem, &arguments)
}

fn drop_attributes(arguments: &mut [(Value, Attributes)]) {
    for (_, list) in arguments {
        *list = Attributes::EMPTY;
    }
}

fn alignment_to_attributes(
    site: &mut Site,
    arguments: &mut Vec<(Value, Attributes)>,
    operand: usize,
    addresses: Range<usize>,
) -> Option<()> {
    let module = &mut *site.builder.module;
    let bytes = module.unsigned_value(arguments.remove(operand).0)?;
    if bytes > 0 {
        let align = Attribute::Keyword(AttributeKind::Align, Argument::Int(bytes));
        for (_, list) in &mut arguments[addresses] {
            *list = edit_attributes(module, *list, |set| set.insert(align));
        }
    }
    Some(())
}

fn alignment_to_operand(
    site: &mut Site,
    arguments: &mut Vec<(Value, Attributes)>,
    operand: usize,
    addresses: Range<usize>,
) {
    let module = &mut *site.builder.module;
    let mut least = LARGEST_COMMON_ALIGNMENT;
    for (_, list) in &mut arguments[addresses] {
        least = least.min(module.alignment_in(*list).map_or(1, |it| it.bytes()));
        *list = edit_attributes(module, *list, |set| set.remove(AttributeKind::Align));
    }
    arguments.insert(operand, (module.int(TypeId::I32, least as i64), Attributes::EMPTY));
}

/// Without a size, a marker is for a whole `alloca`. Any other is dropped, as LLVM does.
fn lifetime(site: &mut Site) -> Option<()> {
    let &(address, attributes) = site.arguments.last()?;
    let builder = &mut site.builder;
    let object = strip_pointer_casts(builder.module, &builder.body, address);
    let alloca = object.as_inst().filter(|&it| matches!(builder.body[it].op, Op::Alloca { .. }));
    if builder.target.has(Construct::LifetimeWithoutSize) {
        return match alloca {
            Some(_) => site.rebuild(site.stem, &[(object, attributes)]),
            None => site.remove(),
        };
    }
    let size = match site.arguments[..] {
        [given, _] => given,
        _ => {
            let size = alloca.and_then(|alloca| alloca_size(builder, alloca));
            (builder.int(TypeId::I64, size.unwrap_or(-1)), Attributes::EMPTY)
        }
    };
    // The oldest markers are for one address space only.
    site.redirect(site.stem, &[size, (address, attributes)]).or_else(|| site.remove())
}

/// The size of an `alloca`, if it is the same for every back end that may compile the module.
fn alloca_size(builder: &mut Builder, alloca: InstId) -> Option<i64> {
    let View::Alloca { allocated, .. } = builder.body.view(alloca) else { return None };
    let module = &*builder.cursor.module;

    let mut element = allocated;
    while let Type::Array { element: inner, .. } = module[element] {
        element = inner;
    }
    let has_one_size = matches!(
        module[element],
        Type::Int(8 | 16 | 32 | 64) | Type::Float(FloatType::Float | FloatType::Double)
    );
    if module.data_layout.is_none() && !has_one_size {
        return None;
    }
    builder.cursor.alloca_size(alloca, &mut builder.context.layouts)?.try_into().ok()
}

/// At first the count was always defined for zero, and no operand said so.
fn zero_count(site: &mut Site) -> Option<()> {
    let [value] = site.arguments[..] else { return None };
    let zero_is_poison = site.builder.int(TypeId::I1, 0);
    site.rebuild(site.stem, &[value, (zero_is_poison, Attributes::EMPTY)])
}

/// Before `llvm.objectsize` could be told that the size of `null` is unknown, that size was zero.
fn object_size(site: &mut Site) -> Option<()> {
    if let [address, wants_least, null_is_unknown, ..] = site.operands()[..]
        && site.parameters_in_target()? < 3
        && site.builder.module.signed_value(null_is_unknown) != Some(0)
        && site.builder.module.signed_value(wants_least) == Some(0)
    {
        let builder = &mut site.builder;
        let size = builder.intrinsic(site.stem, site.ty, &[address, wants_least])?;
        let null = builder.cursor.module.zero(builder.cursor.type_of(address));
        let is_null = builder.icmp(IntPredicate::Eq, address, null);
        let unknown = builder.int(site.ty, -1);
        let result = builder.select(is_null, unknown, size);
        return site.replace(result);
    }
    optional_operands(site)
}

/// Later operands that mean nothing when they are zero, and are only hints otherwise.
fn optional_operands(site: &mut Site) -> Option<()> {
    let mut arguments = site.arguments.clone();
    let like_second = site.builder.type_of(arguments.get(1)?.0);
    let nothing = (site.builder.module.zero(like_second), Attributes::EMPTY);
    arguments.resize(site.parameters_in_target()?, nothing);
    site.rebuild(site.stem, &arguments)
}

/// `llvm.coro.end` gained a token for results, and then left its own result to `llvm.coro.is_in_ramp`.
fn coroutine_end(site: &mut Site) -> Option<()> {
    let none = site.builder.module.constant(TypeId::TOKEN, ConstantKind::None);
    let mut values = site.operands();
    values.resize(3, none);
    if values.drain(site.parameters_in_target()?..).any(|results| results != none) {
        return None;
    }
    let arguments: Vec<_> = values.into_iter().map(|value| (value, Attributes::EMPTY)).collect();
    let old = std::mem::replace(&mut site.ty, TypeId::I1);
    if site.rebuild("coro.end", &arguments).is_some() {
        return Some(());
    }
    site.ty = TypeId::VOID;
    if old == TypeId::I1 && site.is_used() {
        let in_ramp = site.builder.intrinsic("coro.is_in_ramp", old, &[])?;
        let resumed = site.builder.binary_with(BinaryOp::Xor, in_ramp, 1);
        site.builder.replace_uses(site.inst.into(), resumed);
    }
    site.rebuild("coro.end", &arguments)
}
