//! `splat`, and what stands for it in the releases that lack the word.

use super::budget::Budget;
use crate::edit::map_constants;
use crate::grammar::Encoding;
use crate::ir::{
    Constant, ConstantKind, Flags, Holder, Location, Module, Op, Type, TypeId, Value, Visitor,
};
use crate::retarget::target::Target;

/// `lane` in each lane if `ty` is a vector, and else `lane` itself.
pub fn splat(module: &mut Module, ty: TypeId, lane: Value) -> Value {
    match module[ty] {
        Type::Vector { .. } => module.constant(ty, ConstantKind::Splat(lane)),
        _ => lane,
    }
}

/// Tells by its lane whether a `splat` is meant.
type Choice = fn(&Module, Value) -> bool;

/// What a scalable vector has before its first lane is set, and the type of that lane's index.
type Idiom = (ConstantKind, TypeId);

pub fn write_out_splats(module: &mut Module, target: &mut Target) {
    write_out(module, target, |_, _| true, (ConstantKind::Undef, TypeId::I32));
}

/// Whether there may be a `splat` that the target's bitcode has no record for.
pub fn has_unencodable_splats(module: &Module, target: &Target) -> bool {
    has_splat(module, unencodable(target))
}

pub fn write_out_unencodable_splats(module: &mut Module, target: &mut Target) {
    write_out(module, target, unencodable(target), (ConstantKind::Poison, TypeId::I64));
}

fn unencodable(target: &Target) -> Choice {
    use ConstantKind::{Float, Int, WideFloat, WideInt};
    if target.lacks(Encoding::NumberSplats.releases()) {
        return |_, _| true;
    }
    |module, lane| {
        !matches!(
            module.constant_kind(lane),
            Some(Int(_) | WideInt(_) | Float { .. } | WideFloat(_))
        )
    }
}

fn has_splat(module: &Module, is_chosen: Choice) -> bool {
    let mut kinds = module.interned::<Constant>().map(|constant| module[constant].kind);
    kinds.any(|kind| matches!(kind, ConstantKind::Splat(lane) if is_chosen(module, lane)))
}

fn write_out(module: &mut Module, target: &mut Target, is_chosen: Choice, idiom: Idiom) {
    if !has_splat(module, is_chosen) {
        return;
    }
    let excess = first_excess(module, is_chosen);
    if let Some(place) = excess {
        let span = module.span(place).narrow("splat");
        target.findings.push(Budget::refusal(span, "`splat`", target.release));
    }
    map_constants(module, |module, constant| {
        let Constant { ty, kind: ConstantKind::Splat(lane) } = module[constant] else {
            return None;
        };
        if !is_chosen(module, lane) {
            return None;
        }
        Some(match module[ty] {
            // The module is refused, and one error is enough.
            _ if excess.is_some() => module.zero(ty),
            Type::Vector { length, scalable: false, .. } => {
                module.aggregate(ty, &vec![lane; length as usize])
            }
            _ => broadcast(module, ty, lane, idiom),
        })
    });
}

/// The place at which the module's splats exceed the budget, if they do.
fn first_excess(module: &Module, is_chosen: Choice) -> Option<Location> {
    let mut counter = LaneCounter { module, is_chosen, budget: Budget::default(), excess: None };
    for global in module.globals() {
        module.visit_global(global, &mut counter);
    }
    for node in module.node_ids() {
        module.visit_node(node, &mut counter);
    }
    Some(counter.excess?.location(module).unwrap_or(Location::NONE))
}

/// The text repeats a constant at each use, so each use counts.
struct LaneCounter<'m> {
    module: &'m Module,
    is_chosen: Choice,
    budget: Budget,
    excess: Option<Holder>,
}

impl Visitor for LaneCounter<'_> {
    fn operand(&mut self, holder: Holder, _: usize, value: Value) {
        self.metadata_value(holder, value);
    }

    /// Constants nest only as deep as the parser allows.
    fn metadata_value(&mut self, holder: Holder, value: Value) {
        let Value::Constant(constant) = value else { return };
        if let Constant { ty, kind: ConstantKind::Splat(lane) } = self.module[constant]
            && (self.is_chosen)(self.module, lane)
            && let Type::Vector { length, scalable: false, .. } = self.module[ty]
            && self.budget.spend(length).is_none()
        {
            self.excess.get_or_insert(holder);
        }
        for operand in self.module.constant_operands(constant) {
            self.metadata_value(holder, operand);
        }
    }
}

/// The idiom for a scalable vector of equal lanes.
fn broadcast(module: &mut Module, ty: TypeId, lane: Value, (filler, index): Idiom) -> Value {
    let filler = module.constant(ty, filler);
    let first = module.int(index, 0);
    let one = module.constant_expr(Op::InsertElement, Flags::EMPTY, ty, &[filler, lane, first]);
    let mask = module.shaped_like(ty, TypeId::I32);
    let mask = module.zero(mask);
    module.constant_expr(Op::ShuffleVector, Flags::EMPTY, ty, &[one, filler, mask])
}
