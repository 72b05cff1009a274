//! Keeping `uselistorder` directives valid: LLVM rejects one whose value has gained or lost a use.

use crate::ir::{
    Body, Constant, ConstantId, ConstantKind, GlobalId, HashMap, IdMap, InstId, Module, Op, TypeId,
    UseOrder, UseOrderTarget, Value,
};

/// Runs `edit`, and then drops each `uselistorder` directive whose value's uses it changed.
/// It costs next to nothing in a module without such directives.
pub fn preserving_use_orders<T>(module: &mut Module, edit: impl FnOnce(&mut Module) -> T) -> T {
    let before = Census::take(module);
    let result = edit(module);
    if before.is_empty() {
        return result;
    }
    let after = Census::take(module);
    let retain = |module: &Module, owner, orders: &[UseOrder]| -> Vec<UseOrder> {
        let holds = |order: &&UseOrder| {
            let subject = subject(module, owner, order);
            before.get(&subject) == after.get(&subject)
        };
        orders.iter().filter(holds).copied().collect()
    };
    module.use_orders = retain(module, None, &module.use_orders);
    for function in module.functions().collect::<Vec<_>>() {
        let orders = retain(module, Some(function), &module.body(function).use_orders);
        if orders.len() != module.body(function).use_orders.len() {
            module.body_mut(function).use_orders = orders;
        }
    }
    result
}

/// A value, with its function if it is local to one.
type Subject = (Option<GlobalId>, Value);

fn subject(module: &Module, owner: Option<GlobalId>, order: &UseOrder) -> Subject {
    match order.target {
        UseOrderTarget::Value(value) => scoped(owner, value),
        UseOrderTarget::BlockOf(address) => {
            addressed_block(module, address).unwrap_or((None, address))
        }
    }
}

fn scoped(owner: Option<GlobalId>, value: Value) -> Subject {
    (owner.filter(|_| !value.is_constant()), value)
}

fn addressed_block(module: &Module, address: Value) -> Option<Subject> {
    match module.constant_kind(address)? {
        ConstantKind::BlockAddress { function, block } => Some((Some(function), block.into())),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum User {
    Global(GlobalId),
    Inst(GlobalId, InstId),
    Constant(ConstantId),
}

/// The uses of the values that directives are about, in the order of the text.
struct Census<'m> {
    module: &'m Module,
    uses: HashMap<Subject, Vec<(User, usize)>>,
    seen: IdMap<Constant, bool>,
    /// `i32 1`, if a directive is about it. To LLVM, each `alloca` without a count uses it.
    one: Option<Value>,
}

impl Census<'_> {
    fn take(module: &Module) -> HashMap<Subject, Vec<(User, usize)>> {
        let in_functions = module.definitions().flat_map(|(function, body)| {
            body.use_orders.iter().map(move |order| (Some(function), order))
        });
        let orders = in_functions.chain(module.use_orders.iter().map(|order| (None, order)));
        let uses: HashMap<_, _> =
            orders.map(|(owner, order)| (subject(module, owner, order), Vec::new())).collect();
        if uses.is_empty() {
            return uses;
        }
        let is_one = |&value: &Value| {
            module.signed_value(value) == Some(1) && module.constant_type(value) == TypeId::I32
        };
        let one = uses.keys().map(|&(_, value)| value).find(is_one);
        let mut census = Census { module, uses, seen: IdMap::default(), one };
        for global in module.globals() {
            census.count(None, User::Global(global), module[global].operands());
        }
        for (function, body) in module.definitions() {
            census.count_body(function, body);
        }
        let in_nodes = module.node_ids().flat_map(|node| module[node].values());
        in_nodes.filter_map(|operand| operand.as_value()).for_each(|value| census.look_into(value));
        census.uses
    }

    fn count_body(&mut self, function: GlobalId, body: &Body) {
        for inst in body.insts() {
            let (user, operands) = (User::Inst(function, inst), body.operands(inst));
            self.count(Some(function), user, operands.iter().copied());
            if operands.is_empty() && matches!(body[inst].op, Op::Alloca { .. }) {
                self.count(None, user, self.one.into_iter());
            }
            let wrapped = operands.iter().filter_map(|operand| operand.as_metadata());
            wrapped
                .flat_map(|operand| body.wrapped_values(operand))
                .for_each(|&value| self.look_into(value));
        }
    }

    fn count(
        &mut self,
        owner: Option<GlobalId>,
        user: User,
        operands: impl Iterator<Item = Value>,
    ) {
        for (index, operand) in operands.enumerate() {
            self.record(scoped(owner, operand), user, index);
            self.look_into(operand);
        }
    }

    /// A constant uses its operands once, however often it is used itself.
    fn look_into(&mut self, value: Value) {
        let Value::Constant(constant) = value else { return };
        if !std::mem::replace(&mut self.seen[constant], true) {
            let user = User::Constant(constant);
            self.count(None, user, self.module.constant_operands(constant));
            if let Some(block) = addressed_block(self.module, value) {
                self.record(block, user, 1);
            }
        }
    }

    fn record(&mut self, subject: Subject, user: User, operand: usize) {
        if let Some(uses) = self.uses.get_mut(&subject) {
            uses.push((user, operand));
        }
    }
}
