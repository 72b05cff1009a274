//! The intrinsics of single targets that have other operands in some releases, or that have given
//! way to instructions.

use super::site::{Rule, Site};
use crate::grammar::{AtomicOrdering, CastOp, FloatType, RmwOp};
use crate::ir::{Access, Attributes, Scope, Type, TypeId};

pub fn rule(stem: &str) -> Option<Rule> {
    Some(match stem {
        "aarch64.neon.vcvtfp2hf" => |site| through_halves(site, CastOp::FPTrunc, CastOp::BitCast),
        "aarch64.neon.vcvthf2fp" => |site| through_halves(site, CastOp::BitCast, CastOp::FPExt),
        "aarch64.sve.bfmmla" => |site| site.rename("aarch64.sve.fmmla"),
        "aarch64.sve.fmmla" => |site| site.rename("aarch64.sve.bfmmla"),
        "riscv.clmul" => |site| site.rename("clmul"),
        _ if stem.starts_with("amdgcn.wmma.") => matrix_signs,
        _ if stem.starts_with("nvvm.atomic.") && stem.contains(".gen.") => scoped_atomic,
        _ if stem.starts_with("nvvm.tcgen05.") && stem.ends_with(".x1") => single_register,
        _ if stem.starts_with("ppc.") && stem.contains(".dm") => dense_math,
        _ => return None,
    })
}

/// A conversion between `float`s and the bits of `half`s.
fn through_halves(site: &mut Site, first: CastOp, second: CastOp) -> Option<()> {
    let [value] = site.values()?;
    let half = site.builder.module.intern(Type::Float(FloatType::Half));
    let halves = site.builder.module.shaped_like(site.ty, half);
    let value = site.builder.cast(first, value, halves);
    let result = site.builder.cast(second, value, site.ty);
    site.replace(result)
}

/// The floating-point products once had a sign before each of their two matrices. LLVM upgrades
/// a call only if both are `false`.
fn matrix_signs(site: &mut Site) -> Option<()> {
    const SIGNS: [usize; 2] = [0, 2];
    let positive = site.builder.int(TypeId::I1, 0);
    let mut arguments = site.arguments.clone();
    match (arguments.len(), site.parameters_in_target()?) {
        (8, 6) if SIGNS.iter().all(|&sign| arguments[sign].0 == positive) => {
            for sign in SIGNS.into_iter().rev() {
                arguments.remove(sign);
            }
        }
        (6, 8) => {
            for sign in SIGNS {
                arguments.insert(sign, (positive, Attributes::EMPTY));
            }
        }
        _ => return None,
    }
    site.rebuild(site.stem, &arguments)
}

/// `nvvm.atomic.OPERATION.gen.KIND.SCOPE`, which orders nothing else.
fn scoped_atomic(site: &mut Site) -> Option<()> {
    let [_, _, name, _, kind, scope] = Vec::from_iter(site.stem.split('.'))[..] else {
        return None;
    };
    if !site.is_upgrade {
        return None;
    }
    let operands = site.operands();
    let builder = &mut site.builder;
    let scope =
        if scope == "cta" { Scope::named(builder.module.symbol("block")) } else { Scope::SYSTEM };
    let access = Access::atomic(AtomicOrdering::Monotonic).with_scope(scope);
    let operation = match name {
        "add" if kind == "f" => Some(RmwOp::Fadd),
        "exch" => Some(RmwOp::Xchg),
        "inc" => Some(RmwOp::UincWrap),
        "dec" => Some(RmwOp::UdecWrap),
        _ => RmwOp::from_name(name.as_bytes()),
    };
    let result = match (operation, &operands[..]) {
        (Some(operation), &[address, value]) => {
            builder.atomic_rmw(operation, address, value, access)
        }
        (None, &[address, expected, new]) => {
            let outcome =
                builder.cmpxchg(address, expected, new, access, AtomicOrdering::Monotonic);
            builder.extract_value(outcome, &[0])
        }
        _ => return None,
    };
    site.replace(result)
}

/// The loads and stores of one register of tensor memory take it as an `i32` or as a vector of one.
fn single_register(site: &mut Site) -> Option<()> {
    let vector = site.builder.module.intern(Type::Vector {
        element: TypeId::I32,
        length: 1,
        scalable: false,
    });
    let other_form = |ty| if ty == vector { TypeId::I32 } else { vector };
    let mut operands = site.operands();
    let builder = &mut site.builder;
    if site.ty != TypeId::VOID {
        let loaded = builder.intrinsic(site.stem, other_form(site.ty), &operands)?;
        let result = builder.cast(CastOp::BitCast, loaded, site.ty);
        return site.replace(result);
    }
    let [.., stored, _] = &mut operands[..] else { return None };
    let ty = other_form(builder.type_of(*stored));
    *stored = builder.cast(CastOp::BitCast, *stored, ty);
    builder.intrinsic(site.stem, TypeId::VOID, &operands)?;
    site.remove()
}

/// Some of PowerPC's operations on dense-math registers have lost the `mma` in their names.
fn dense_math(site: &mut Site) -> Option<()> {
    let other = match site.stem.strip_prefix("ppc.mma.") {
        Some(name) => format!("ppc.{name}"),
        None => site.stem.replacen("ppc.", "ppc.mma.", 1),
    };
    site.redirect(&other, &site.arguments.clone())
}
