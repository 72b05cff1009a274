//! Analyses that are kept between calls, so that a loop over instructions is not quadratic.

use std::collections::HashMap;

use llwright::PrintedLocals;
use llwright::analysis::{Cfg, Dominators, Funclets, GlobalUsers, Uses};
use llwright::ir::{GlobalId, Module, Value};

use crate::entity::globals_in;

/// Each is worked out when it is first asked for.
#[derive(Default)]
pub struct Facts {
    uses: HashMap<GlobalId, Uses>,
    locals: HashMap<GlobalId, PrintedLocals>,
    /// No edit that Python can make changes a function's control flow.
    dominators: HashMap<GlobalId, Dominators>,
    funclets: HashMap<GlobalId, Funclets>,
    /// For each global, all that use it, and perhaps some that no longer do.
    global_users: Option<HashMap<GlobalId, Vec<GlobalId>>>,
}

impl Facts {
    pub fn uses(&mut self, module: &Module, function: GlobalId) -> &Uses {
        self.uses.entry(function).or_insert_with(|| Uses::new(module.body(function)))
    }

    pub fn locals(&mut self, module: &Module, function: GlobalId) -> &mut PrintedLocals {
        let body = module.body(function);
        self.locals.entry(function).or_insert_with(|| PrintedLocals::new(module, body))
    }

    pub fn dominators(&mut self, module: &Module, function: GlobalId) -> &Dominators {
        let body = module.body(function);
        self.dominators.entry(function).or_insert_with(|| Dominators::new(&Cfg::new(body)))
    }

    pub fn funclets(&mut self, module: &Module, function: GlobalId) -> &Funclets {
        self.funclets.entry(function).or_insert_with(|| Funclets::new(module.body(function)))
    }

    /// The globals whose code or constants may name `global`.
    pub fn possible_users(&mut self, module: &Module, global: GlobalId) -> Vec<GlobalId> {
        let all = self.global_users.get_or_insert_with(|| {
            let users = GlobalUsers::new(module);
            module.globals().map(|global| (global, users.of(global).to_vec())).collect()
        });
        let users = all.get(&global).into_iter().flatten();
        users.copied().filter(|&user| module.has_global(user)).collect()
    }

    /// Notes that the code of `user` has been edited, and may now use `operands`.
    pub fn note_edit(&mut self, module: &Module, user: GlobalId, operands: &[Value]) {
        self.uses.remove(&user);
        self.locals.remove(&user);
        let Some(all) = &mut self.global_users else { return };
        for global in operands.iter().flat_map(|&operand| globals_in(module, operand)) {
            let users = all.entry(global).or_default();
            if !users.contains(&user) {
                users.push(user);
            }
        }
    }
}
