//! Replacing globals and constants throughout a module.

use super::cast::constant_pointer_cast;
use crate::analysis::{Mentions, strip_constant_casts};
use crate::grammar::CastOp;
use crate::ir::{
    Constant, ConstantId, ConstantKind, Flags, GlobalId, HashMap, IdMap, Metadata, Module, NodeId,
    Op, TypeId, UseOrder, Value,
};

/// Makes every mention of each old global or constant a mention of its new one, all at once: in
/// code, initialisers and metadata, at any depth of constant.
///
/// A new value must have the type of the old one, and may contain it: it is not looked into.
///
/// # Panics
/// If a [`Cursor`](super::Cursor) holds a function's body: use its `with_module`. It may also panic
/// if a new value is local to a function.
pub fn replace_everywhere(
    module: &mut Module,
    replacements: impl IntoIterator<Item = (Value, Value)>,
) {
    let replacements: HashMap<_, _> = replacements.into_iter().collect();
    if !replacements.is_empty() {
        rewrite_constants(module, |_, value| replacements.get(&value).copied());
    }
}

/// As [`replace_everywhere`], but a `blockaddress` keeps its function, whose code stays.
pub(crate) fn redirect_uses(module: &mut Module, replacements: &HashMap<Value, Value>) {
    rewrite_constants(module, |module, value| match module.constant_kind(value) {
        Some(ConstantKind::BlockAddress { .. }) => Some(value),
        _ => replacements.get(&value).copied(),
    });
}

/// Offers `rule` every global and constant that the module mentions, outermost first, and puts what
/// it returns in that place. Where it returns `None`, it is offered the operands.
///
/// The rule must answer alike for equal values, and must not read the code of functions.
///
/// # Panics
/// If a [`Cursor`](super::Cursor) holds a function's body: use its `with_module`.
pub fn rewrite_constants(
    module: &mut Module,
    rule: impl FnMut(&mut Module, Value) -> Option<Value>,
) {
    let mut rewriter = Rewriter::new(rule);
    for global in module.globals().collect::<Vec<_>>() {
        rewriter.global(module, global);
    }
    map_node_values(module, |module, value| rewriter.value(module, value));
    let mut orders = std::mem::take(&mut module.use_orders);
    rewriter.drop_orders_of_replaced(module, &mut orders);
    module.use_orders = orders;
}

/// Offers `rule` each constant that the module mentions, once and innermost first, and puts what it
/// returns in the constant's place.
pub(crate) fn map_constants(
    module: &mut Module,
    mut rule: impl FnMut(&mut Module, ConstantId) -> Option<Value>,
) {
    let mut mapped = IdMap::default();
    rewrite_constants(module, |module, value| {
        Some(map_constant(module, value, &mut mapped, &mut rule))
    });
}

/// As [`map_constants`], for one value. `mapped` has the answers so far.
pub(crate) fn map_constant(
    module: &mut Module,
    value: Value,
    mapped: &mut IdMap<Constant, Option<Value>>,
    rule: &mut impl FnMut(&mut Module, ConstantId) -> Option<Value>,
) -> Value {
    let Value::Constant(old) = value else { return value };
    if let Some(known) = mapped[old] {
        return known;
    }
    let operands =
        changed_operands(module, old, |module, it| map_constant(module, it, mapped, rule));
    let new = operands.map_or(value, |operands| module.with_operands(old, &operands));
    *mapped[old].insert(new.as_constant().and_then(|it| rule(module, it)).unwrap_or(new))
}

/// What `map` makes of the operands of `constant`, unless it leaves them all as they are.
fn changed_operands(
    module: &mut Module,
    constant: ConstantId,
    mut map: impl FnMut(&mut Module, Value) -> Value,
) -> Option<Vec<Value>> {
    let mut operands = Vec::from_iter(module.constant_operands(constant));
    for operand in &mut operands {
        *operand = map(module, *operand);
    }
    module.constant_operands(constant).ne(operands.iter().copied()).then_some(operands)
}

/// Puts what `map` makes of each constant and global that a node holds in its place.
pub(crate) fn map_node_values(
    module: &mut Module,
    mut map: impl FnMut(&mut Module, Value) -> Value,
) {
    for node in nodes_with_values(module) {
        for index in 0..module[node].operands.len() {
            if let Metadata::Value(value) = module[node].operands[index].value {
                module[node].operands[index].value = Metadata::Value(map(module, value));
            }
        }
    }
}

/// The nodes that are part of the module and hold a constant or a global.
fn nodes_with_values(module: &Module) -> Vec<NodeId> {
    let holds_value = |&node: &NodeId| module[node].values().any(|it| it.as_value().is_some());
    let mut nodes: Vec<_> = module.node_ids().filter(holds_value).collect();
    // Only a node without a number can have been left behind, and few of those hold values.
    if nodes.iter().any(|&node| module[node].number().is_none()) {
        let mentioned = Mentions::of(module).nodes;
        nodes.retain(|&node| mentioned.contains(node));
    }
    nodes
}

/// Applies a rule to constants, and rebuilds each one that has operands at most once.
pub(super) struct Rewriter<Rule> {
    rule: Rule,
    rebuilt: HashMap<ConstantId, Value>,
}

impl<Rule: FnMut(&mut Module, Value) -> Option<Value>> Rewriter<Rule> {
    pub fn new(rule: Rule) -> Self {
        Self { rule, rebuilt: HashMap::default() }
    }

    /// Rewrites the operands and the code of `global`.
    pub fn global(&mut self, module: &mut Module, global: GlobalId) {
        let operands: Vec<_> =
            module[global].operands().map(|value| self.value(module, value)).collect();
        for (operand, new) in module[global].operands_mut().zip(operands) {
            *operand = new;
        }
        if module[global].function().is_none() {
            return;
        }
        module.with_body(global, |module, body| {
            body.map_live_operands(|value| self.value(module, value));
            self.drop_orders_of_replaced(module, &mut body.use_orders);
        });
    }

    fn drop_orders_of_replaced(&mut self, module: &mut Module, orders: &mut Vec<UseOrder>) {
        orders.retain(|order| {
            let value = order.target.value();
            self.value(module, value) == value
        });
    }

    fn value(&mut self, module: &mut Module, value: Value) -> Value {
        if !value.is_constant() {
            return value;
        }
        if let Some(new) = (self.rule)(module, value) {
            return new;
        }
        match value {
            Value::Constant(constant) if module.constant_operands(constant).next().is_some() => {
                self.rebuild(module, constant)
            }
            _ => value,
        }
    }

    fn rebuild(&mut self, module: &mut Module, constant: ConstantId) -> Value {
        if let Some(&known) = self.rebuilt.get(&constant) {
            return known;
        }
        let operands = changed_operands(module, constant, |module, it| self.value(module, it));
        let new = operands.map_or(constant.into(), |it| with_new_operands(module, constant, &it));
        self.rebuilt.insert(constant, new);
        new
    }
}

/// As [`Module::with_operands`], but a constant that can only name a global takes any replacement.
fn with_new_operands(module: &mut Module, constant: ConstantId, operands: &[Value]) -> Value {
    let ty = module[constant].ty;
    let first = operands[0];
    let global = strip_constant_casts(module, first).as_global();
    let kind = match (module[constant].kind, global) {
        (ConstantKind::BlockAddress { function, .. }, Some(same)) if same == function => {
            return constant.into();
        }
        (ConstantKind::BlockAddress { .. }, _) => return lost_block_address(module, ty),
        (ConstantKind::DsoLocalEquivalent(_), Some(global)) => {
            ConstantKind::DsoLocalEquivalent(global)
        }
        (ConstantKind::NoCfi(_), Some(global)) => ConstantKind::NoCfi(global),
        (ConstantKind::DsoLocalEquivalent(_) | ConstantKind::NoCfi(_), None) => return first,
        (ConstantKind::Expr(expr), _)
            if expr.op == Op::Cast(CastOp::BitCast) && module.address_space(ty).is_some() =>
        {
            return constant_pointer_cast(module, first, ty);
        }
        _ => return module.with_operands(constant, operands),
    };
    let own_type = global.map_or(ty, |global| module[global].ty());
    let wrapper = module.constant(own_type, kind);
    constant_pointer_cast(module, wrapper, ty)
}

/// What stands for the address of a block that has gone. As in LLVM, it is not null.
pub(super) fn lost_block_address(module: &mut Module, ty: TypeId) -> Value {
    let one = module.int(TypeId::I32, 1);
    module.constant_expr(Op::Cast(CastOp::IntToPtr), Flags::EMPTY, ty, &[one])
}
