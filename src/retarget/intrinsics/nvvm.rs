//! The NVVM intrinsics that have been replaced, most of them by generic instructions.

use super::expand::compute;
use super::site::{Rule, Site};
use crate::grammar::{AtomicOrdering, CastOp, FloatType, IntPredicate, RmwOp};
use crate::ir::{Access, Align, Attributes, List, Node, RESERVED_PREFIX, Type, TypeId};

/// The intrinsics that are generic ones under another name. An `i1 false` follows the operands of
/// `abs` and `ctlz`, and a result is cut to its old width.
const GENERIC: &[(&str, &[&str])] = &[
    ("abs", &["nvvm.abs.i", "nvvm.abs.ll"]),
    ("bitreverse", &["nvvm.brev32", "nvvm.brev64"]),
    ("convert.from.fp16", &["nvvm.h2f"]),
    ("ctlz", &["nvvm.clz.i", "nvvm.clz.ll"]),
    ("ctpop", &["nvvm.popc.i", "nvvm.popc.ll"]),
    ("smax", &["nvvm.max.s", "nvvm.max.i", "nvvm.max.ll"]),
    ("smin", &["nvvm.min.s", "nvvm.min.i", "nvvm.min.ll"]),
    ("umax", &["nvvm.max.us", "nvvm.max.ui", "nvvm.max.ull"]),
    ("umin", &["nvvm.min.us", "nvvm.min.ui", "nvvm.min.ull"]),
];

/// The address space of a GPU's main memory.
const GLOBAL_SPACE: u32 = 1;

/// The address space of the shared memory of a whole cluster, which was once that of a block's own.
const CLUSTER_SPACE: u32 = 7;

/// The stem of `name`, if that is an old intrinsic which the table of intrinsics does not have.
pub fn oldest_stem(name: &[u8]) -> Option<&str> {
    let stem = str::from_utf8(name.strip_prefix(RESERVED_PREFIX)?).ok()?;
    (generic_name(stem).is_some() || is_from_before_nvvm(stem)).then_some(stem)
}

pub fn rule(stem: &str) -> Option<Rule> {
    Some(match stem {
        "nvvm.barrier0" | "nvvm.barrier.cta.sync.aligned.all" | "cuda.syncthreads" => first_barrier,
        "nvvm.barrier0.and" | "nvvm.barrier0.or" | "nvvm.barrier0.popc" => numbered_reduction,
        "nvvm.atomic.load.add.f32" | "nvvm.atomic.load.add.f64" => |site| atomic(site, RmwOp::Fadd),
        "nvvm.atomic.load.inc.32" => |site| atomic(site, RmwOp::UincWrap),
        "nvvm.atomic.load.dec.32" => |site| atomic(site, RmwOp::UdecWrap),
        "nvvm.rotate.b32" | "nvvm.rotate.b64" | "nvvm.swap.lo.hi.b64" => {
            |site| rotate(site, "fshl")
        }
        "nvvm.rotate.right.b64" => |site| rotate(site, "fshr"),
        "nvvm.mapa.shared.cluster" => cluster_result,
        _ if stem.starts_with("nvvm.cp.async.bulk.") => cluster_destination,
        _ if stem.starts_with("nvvm.barrier.cta.red.") => first_barrier_reduction,
        _ if stem.starts_with("nvvm.bitcast.") => |site| cast(site, CastOp::BitCast),
        _ if stem.starts_with("nvvm.ptr.") => pointer_cast,
        _ if stem.starts_with("nvvm.ldg.global.") => invariant_load,
        _ if stem.starts_with("nvvm.") && stem.contains("bf16") => bfloat_operands,
        _ if generic_name(stem).is_some() => generic,
        _ if is_from_before_nvvm(stem) => with_nvvm_name,
        _ => return None,
    })
}

fn generic_name(stem: &str) -> Option<&'static str> {
    GENERIC.iter().find(|(_, old)| old.contains(&stem)).map(|&(new, _)| new)
}

fn is_from_before_nvvm(stem: &str) -> bool {
    stem.starts_with("ptx.read.") || matches!(stem, "ptx.bar.sync" | "cuda.syncthreads")
}

fn with_nvvm_name(site: &mut Site) -> Option<()> {
    let arguments = site.arguments.clone();
    match site.stem.strip_prefix("ptx.read.") {
        Some(register) => site.redirect(&format!("nvvm.read.ptx.sreg.{register}"), &arguments),
        None => site
            .redirect("nvvm.bar.sync", &arguments)
            .or_else(|| site.redirect("nvvm.barrier.cta.sync.aligned.all", &arguments)),
    }
}

fn generic(site: &mut Site) -> Option<()> {
    let stem = generic_name(site.stem)?;
    let mut arguments = site.operands();
    let operand = site.builder.type_of(*arguments.first()?);
    site.builder.module.int_width(operand)?;
    if matches!(stem, "abs" | "ctlz") {
        arguments.push(site.builder.int(TypeId::I1, 0));
    }
    let is_count = matches!(stem, "ctlz" | "ctpop");
    let ty = if is_count { operand } else { site.ty };
    let result = compute(&mut site.builder, stem, ty, &arguments)?;
    let result = site.builder.cast(CastOp::Trunc, result, site.ty);
    site.replace(result)
}

/// A rotation is a funnel shift of a value with itself. Swapping the halves is a rotation too.
fn rotate(site: &mut Site, shift: &str) -> Option<()> {
    let (value, amount) = match site.operands()[..] {
        [value] => (value, site.builder.int(site.ty, 32)),
        [value, amount] => (value, site.builder.zext_or_trunc(amount, site.ty)),
        _ => return None,
    };
    let result = compute(&mut site.builder, shift, site.ty, &[value, value, amount])?;
    site.replace(result)
}

fn cast(site: &mut Site, op: CastOp) -> Option<()> {
    let [value] = site.values()?;
    let result = site.builder.cast(op, value, site.ty);
    site.replace(result)
}

fn pointer_cast(site: &mut Site) -> Option<()> {
    let [pointer] = site.values()?;
    let result = site.builder.pointer_cast(pointer, site.ty);
    site.replace(result)
}

fn atomic(site: &mut Site, operation: RmwOp) -> Option<()> {
    let [address, value] = site.values()?;
    if site.builder.target.lacks(operation) {
        return None;
    }
    let access = Access::atomic(AtomicOrdering::SeqCst);
    let result = site.builder.atomic_rmw(operation, address, value, access);
    site.replace(result)
}

/// The back end reads invariant global memory through the texture cache, as `ldg` asks.
pub fn invariant_load(site: &mut Site) -> Option<()> {
    let [address, alignment] = site.values()?;
    let builder = &mut site.builder;
    let align = builder.module.unsigned_value(alignment).and_then(Align::new);
    let address = builder.in_address_space(address, GLOBAL_SPACE);
    let result = builder.load(site.ty, address, align);
    let node = builder.module.add_inline_node(Node::tuple([]));
    let invariant = builder.module.with_attachment(List::EMPTY, "invariant.load", Some(node));
    builder.last_mut().attachments = invariant;
    site.replace(result)
}

/// These took `bfloat`s as `i16` and pairs of them as `i32` at first.
fn bfloat_operands(site: &mut Site) -> Option<()> {
    let element = site.builder.module.intern(Type::Float(FloatType::Bfloat));
    let pair = site.builder.module.intern(Type::Vector { element, length: 2, scalable: false });
    let forms =
        [(TypeId::I16, element), (TypeId::I32, pair), (element, TypeId::I16), (pair, TypeId::I32)];
    let other_form = |ty| forms.iter().find(|&&(old, _)| old == ty).map_or(ty, |&(_, new)| new);
    let mut arguments = site.operands();
    let builder = &mut site.builder;
    let params = Vec::from_iter(arguments.iter().map(|&it| other_form(builder.type_of(it))));
    let ty = builder.module.function_type(other_form(site.ty), &params, false);
    let function = builder.declare(site.stem, ty).or_else(|| {
        site.stem.starts_with("nvvm.abs.").then(|| builder.declare("nvvm.fabs", ty))?
    })?;
    for (argument, param) in arguments.iter_mut().zip(params) {
        *argument = builder.cast(CastOp::BitCast, *argument, param);
    }
    let result = builder.call(function, &arguments);
    let result = builder.cast(CastOp::BitCast, result, site.ty);
    site.replace(result)
}

fn cluster_result(site: &mut Site) -> Option<()> {
    let arguments = site.operands();
    let ty = site.builder.module.in_address_space(site.ty, CLUSTER_SPACE);
    let result = site.builder.intrinsic(site.stem, ty, &arguments)?;
    let result = site.builder.pointer_cast(result, site.ty);
    site.replace(result)
}

/// The copies of tensors also gained an operand, whose zero keeps the old behaviour.
fn cluster_destination(site: &mut Site) -> Option<()> {
    if !site.is_upgrade {
        return None;
    }
    let mut arguments = site.arguments.clone();
    let zero = site.builder.int(TypeId::I32, 0);
    arguments.resize(site.parameters_in_target()?, (zero, Attributes::EMPTY));
    let (destination, _) = arguments.first_mut()?;
    *destination = site.builder.in_address_space(*destination, CLUSTER_SPACE);
    site.rebuild(site.stem, &arguments)
}

fn first_barrier(site: &mut Site) -> Option<()> {
    let first = site.builder.int(TypeId::I32, 0);
    if site.operands().iter().any(|&barrier| barrier != first) {
        return None;
    }
    site.redirect("nvvm.barrier0", &[]).or_else(|| {
        site.rebuild("nvvm.barrier.cta.sync.aligned.all", &[(first, Attributes::EMPTY)])
    })
}

fn numbered_reduction(site: &mut Site) -> Option<()> {
    let [vote] = site.values()?;
    let operation = site.stem.strip_prefix("nvvm.barrier0.")?;
    let builder = &mut site.builder;
    let zero = builder.int(TypeId::I32, 0);
    let vote = builder.icmp(IntPredicate::Ne, vote, zero);
    let ty = if operation == "popc" { TypeId::I32 } else { TypeId::I1 };
    let stem = format!("nvvm.barrier.cta.red.{operation}.aligned.all");
    let result = builder.intrinsic(&stem, ty, &[zero, vote])?;
    let result = builder.cast(CastOp::ZExt, result, TypeId::I32);
    site.replace(result)
}

fn first_barrier_reduction(site: &mut Site) -> Option<()> {
    let operation = site.stem.strip_suffix(".aligned.all")?.rsplit('.').next()?;
    let [barrier, vote] = site.values()?;
    let builder = &mut site.builder;
    if builder.module.signed_value(barrier) != Some(0) {
        return None;
    }
    let vote = builder.cast(CastOp::ZExt, vote, TypeId::I32);
    let mut result =
        builder.intrinsic(&format!("nvvm.barrier0.{operation}"), TypeId::I32, &[vote])?;
    if site.ty == TypeId::I1 {
        result = builder.icmp_with(IntPredicate::Ne, result, 0);
    }
    site.replace(result)
}
