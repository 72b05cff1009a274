//! The type `bfloat` as `i16`, once nothing computes with it.
//!
//! A calling convention passes the two in different registers. So the change must not reach a call
//! whose other end may be in another module.

use super::arithmetic::is_arithmetic;
use crate::diagnostic::Span;
use crate::edit::{
    edit_attributes, map_constants, rewrite_insts, rewrite_value_attributes, spans_of,
};
use crate::grammar::{AttributeKind, FloatType, RmwOp};
use crate::intrinsic::Intrinsic;
use crate::ir::{
    Body, Constant, ConstantKind, Flags, GlobalId, IdMap, InstId, Module, Op, Type, TypeId,
};
use crate::retarget::instructions::remove_idle_bitcasts;
use crate::retarget::intrinsics::declarations::address_taken;
use crate::retarget::target::{Consumer, Target};

pub fn store_as_integer(module: &mut Module, target: &mut Target) {
    let holders = Holders::find(module);
    // libNVVM cannot pass a `bfloat`, so the other end of each call takes an `i16` as well.
    let obstacles =
        if target.consumer == Consumer::Nvvm { Vec::new() } else { obstacles(module, &holders) };
    let releases = FloatType::Bfloat.releases();
    // Only the back end objects to the type, and the module may be meant for another.
    if target.has(releases) && !obstacles.is_empty() {
        return;
    }
    for (span, what) in obstacles {
        target.refuse(span.narrow("bfloat"), what, releases);
    }
    drop_float_promises(module, &holders);
    module.map_types(|ty| if ty == Type::Float(FloatType::Bfloat) { Type::Int(16) } else { ty });
    map_constants(module, |module, constant| match module[constant] {
        Constant { ty, kind: ConstantKind::Float { bits, .. } } if ty == TypeId::I16 => {
            Some(module.int(TypeId::I16, bits as i64))
        }
        _ => None,
    });
    // These were casts between `bfloat` and `i16`.
    remove_idle_bitcasts(module, |module, ty| module.scalar_type(ty) == TypeId::I16);
}

/// The types whose values hold a `bfloat`, and the function types that pass one.
struct Holders(IdMap<Type, bool>);

impl Holders {
    fn find(module: &Module) -> Self {
        let mut containers: IdMap<Type, Vec<TypeId>> = IdMap::default();
        let mut pending = Vec::new();
        for ty in module.interned::<Type>() {
            match module[ty] {
                Type::Float(FloatType::Bfloat) => pending.push(ty),
                Type::Pointer { .. } => {}
                _ => {
                    for part in module.type_parts(ty).chain(module.member_types(ty).iter().copied())
                    {
                        containers[part].push(ty);
                    }
                }
            }
        }
        let mut holders = IdMap::default();
        while let Some(ty) = pending.pop() {
            holders[ty] = true;
            pending.append(&mut containers[ty]);
        }
        Self(holders)
    }

    fn contains(&self, ty: TypeId) -> bool {
        self.0[ty]
    }
}

/// The places at which a `bfloat` cannot become an `i16`.
fn obstacles(module: &Module, holders: &Holders) -> Vec<(Span, &'static str)> {
    let escaping = address_taken(module);
    let is_private = |function: GlobalId| {
        module[function].is_local() && !escaping.contains(&function)
            || moves_any_type(module, function)
    };
    let mut obstacles = Vec::new();
    for function in module.functions() {
        if holders.contains(module[function].value_type()) && !is_private(function) {
            let what = "`bfloat` in the signature of a function that other modules can call";
            obstacles.push((module.span(module[function].location), what));
        }
    }
    let is_obstacle = |module: &Module, body: &Body, inst: InstId| {
        let operands = body.operands(inst).iter().map(|&operand| module.type_of(body, operand));
        if !operands.chain([body[inst].ty]).any(|ty| holders.contains(ty)) {
            return false;
        }
        match (body[inst].op, module.call_site(body, inst)) {
            (_, Some(site)) => site.callee.as_global().is_none_or(|callee| {
                !is_private(callee) && !holders.contains(module[callee].value_type())
            }),
            (Op::AtomicRmw(_, operation), _) => operation != RmwOp::Xchg,
            (op, _) => op == Op::VaArg || is_arithmetic(op),
        }
    };
    let uses = spans_of(module, is_obstacle).into_iter();
    obstacles.extend(uses.map(|span| (span, "this use of `bfloat`")));
    obstacles
}

/// Whether `function` is an intrinsic that does the same for integers, such as `llvm.masked.load`.
fn moves_any_type(module: &Module, function: GlobalId) -> bool {
    const FAMILIES: &[&str] = &["masked.", "is.constant", "ssa.copy", "fake.use"];
    Intrinsic::of(module, function)
        .is_some_and(|it| FAMILIES.iter().any(|family| it.stem.starts_with(family)))
}

/// Drops the fast-math flags and the `nofpclass` attributes, which an integer cannot have.
fn drop_float_promises(module: &mut Module, holders: &Holders) {
    rewrite_value_attributes(
        module,
        |_, value| holders.contains(value.ty),
        |module, value| {
            edit_attributes(module, value.list, |set| set.remove(AttributeKind::Nofpclass))
        },
    );
    rewrite_insts(
        module,
        |_, body, inst| holders.contains(body[inst].ty),
        |cursor, inst| {
            let flags = cursor.body[inst].flags.iter();
            cursor.body[inst].flags = Flags::from_iter(flags.filter(|flag| !flag.is_fast_math()));
        },
    );
}
