//! Removing globals and comdats.

use super::nodes::removing_orphaned_nodes;
use super::use_orders::preserving_use_orders;
use crate::analysis::{Mentions, constants_holding, live_globals};
use crate::grammar::DiField;
use crate::ir::{
    Body, Constant, ConstantKind, GlobalId, HashSet, IdMap, Metadata, Module, Name, Operand,
    Pointers, UseOrder, Value,
};

/// Removes globals. Nothing that stays may refer to them, except for metadata.
///
/// A node's operand that names one becomes `null`, and a debug record's becomes `undef`.
/// If one was in a comdat, the comdats without members go too. So does a ThinLTO summary, which
/// describes each global.
pub fn remove_globals(module: &mut Module, globals: impl IntoIterator<Item = GlobalId>) {
    let globals: Vec<_> = globals.into_iter().collect();
    if globals.is_empty() {
        return;
    }
    for &global in &globals {
        module.detach_global(global);
    }
    if globals.iter().any(|&global| module[global].comdat.is_some()) {
        remove_empty_comdats(module);
    }
    module.summary.clear();
    let dangling = Dangling::new(module);
    dangling.drop_associations(module);
    for node in module.node_ids() {
        for index in (0..module[node].operands.len()).rev() {
            let Operand { field, value } = module[node].operands[index];
            if !value.as_value().is_some_and(|value| dangling.is_in(module, value)) {
                continue;
            }
            match field {
                // Only the oldest releases have these fields, and they do not take `null` in them.
                Some(field @ (DiField::Variable | DiField::Function)) => {
                    module[node].remove_field(field);
                }
                _ => module[node].operands[index].value = Metadata::Null,
            }
        }
    }
    for function in module.functions().collect::<Vec<_>>() {
        module.with_body(function, |module, body| dangling.clear_in(module, body));
    }
    let mut orders = std::mem::take(&mut module.use_orders);
    dangling.drop_orders(module, &mut orders);
    module.use_orders = orders;
}

/// Removes those of `globals` that nothing mentions, not even metadata, and returns how many.
pub(crate) fn remove_if_unused(module: &mut Module, mut globals: Vec<GlobalId>) -> usize {
    if !globals.is_empty() {
        let mentioned = Mentions::new(module, module.node_ids()).globals;
        globals.retain(|&global| !mentioned.contains(global));
        remove_globals(module, globals.iter().copied());
    }
    globals.len()
}

/// Removes each comdat that has no member.
pub fn remove_empty_comdats(module: &mut Module) {
    let used: HashSet<_> = module.globals().filter_map(|global| module[global].comdat).collect();
    module.comdats.retain(|name, _| used.contains(name));
}

/// Removes every global that is not live, declarations included, and returns how many.
///
/// Live are the definitions that are not [discardable](crate::ir::Global::is_discardable), and
/// what [`live_globals`] finds from them. The nodes that only the removed ones reached go too.
pub fn remove_dead_globals(module: &mut Module) -> usize {
    let is_root =
        |&global: &GlobalId| !module[global].is_declaration() && !module[global].is_discardable();
    let live = live_globals(module, module.globals().filter(is_root));
    let dead: Vec<_> = module.globals().filter(|&global| !live[global]).collect();
    if !dead.is_empty() {
        preserving_use_orders(module, |module| {
            removing_orphaned_nodes(module, |module| remove_globals(module, dead.iter().copied()))
        });
        remove_empty_comdats(module);
    }
    dead.len()
}

/// Removes the attribute groups and the named types that nothing uses, except the types `kept`.
pub(crate) fn remove_unused_types_and_groups(module: &mut Module, kept: &[Name]) {
    let mut mentions = Mentions::new(module, module.numbered_nodes());
    for &name in kept {
        mentions.add_definition(name);
    }
    let Mentions { groups, named_types, .. } = mentions;
    module.attribute_groups.retain(|number, _| groups.contains(number));
    module.type_definitions.retain(|name, _| named_types.contains(name));
}

/// The constants that hold a removed global, at any depth.
struct Dangling(IdMap<Constant, bool>);

impl Dangling {
    fn new(module: &Module) -> Self {
        let is_removed =
            |value| matches!(value, Value::Global(global) if !module.has_global(global));
        Self(constants_holding(module, is_removed))
    }

    fn is_in(&self, module: &Module, value: Value) -> bool {
        match value {
            Value::Global(global) => !module.has_global(global),
            Value::Constant(constant) => self.0[constant],
            _ => false,
        }
    }

    /// Removes each `!associated` and `!implicit.ref` attachment that names a removed global.
    /// Releases with opaque pointers only do not take `null` there.
    fn drop_associations(&self, module: &mut Module) {
        let kinds = ["associated", "implicit.ref"].map(|kind| module.find_symbol(kind));
        if kinds == [None; 2] || module.pointers() == Pointers::Typed {
            return;
        }
        for global in module.globals().collect::<Vec<_>>() {
            let mut kept = module[module[global].attachments].to_vec();
            kept.retain(|attachment| {
                let mut named = module[attachment.node].values().filter_map(Metadata::as_value);
                !(kinds.contains(&Some(attachment.kind))
                    && named.any(|value| self.is_in(module, value)))
            });
            module[global].attachments = module.list(&kept);
        }
    }

    fn clear_in(&self, module: &mut Module, body: &mut Body) {
        body.map_metadata_values(|value| {
            if self.is_in(module, value) {
                module.constant(module.constant_type(value), ConstantKind::Undef)
            } else {
                value
            }
        });
        self.drop_orders(module, &mut body.use_orders);
    }

    fn drop_orders(&self, module: &Module, orders: &mut Vec<UseOrder>) {
        orders.retain(|order| !self.is_in(module, order.target.value()));
    }
}
