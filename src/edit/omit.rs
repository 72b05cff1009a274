//! Leaving details out of a module that is only to be shown or compared. These edits may change
//! what it does.

use super::replace::map_constants;
use super::sweep::{for_each_inst, retain_attachments};
use crate::grammar::{Flag, TailKind};
use crate::ir::{Call, CallId, ConstantKind, Flags, Global, List, Module};

/// Removes every attribute, and `dso_local` and `unnamed_addr` too.
pub(crate) fn omit_attributes(module: &mut Module) {
    edit_calls(module, |module, call| {
        call.attributes = List::EMPTY;
        call.result_attributes = List::EMPTY;
        call.argument_attributes =
            module.edit_list(call.argument_attributes, |lists| lists.fill(List::EMPTY));
    });
    for global in module.globals_mut() {
        global.preemption = None;
        global.unnamed_addr = None;
        omit_own_attributes(global);
    }
}

/// Removes the attributes of `global`, and of its result and parameters.
pub(crate) fn omit_own_attributes(global: &mut Global) {
    global.attributes = List::EMPTY;
    if let Some(function) = global.function_mut() {
        function.result_attributes = List::EMPTY;
        for param in function.body.params() {
            function.body[param].attributes = List::EMPTY;
        }
    }
}

/// Removes the flags that only allow optimisations, such as `nsw`, `inbounds`, `fast` and `tail`.
pub(crate) fn omit_flags(module: &mut Module) {
    edit_calls(module, |_, call| {
        call.tail.take_if(|tail| *tail == TailKind::Tail);
    });
    for_each_inst(module, |inst| inst.flags = essential(inst.flags));
    map_constants(module, |module, constant| {
        let ConstantKind::Expr(mut expr) = module[constant].kind else { return None };
        expr.flags = Flags::EMPTY;
        Some(module.constant(module[constant].ty, ConstantKind::Expr(expr)))
    });
}

/// Removes the attachments whose kind is not `kept`. An instruction's `!dbg` stays.
pub(crate) fn omit_attachments(module: &mut Module, kept: &[&str]) {
    let kept: Vec<_> = kept.iter().filter_map(|kind| module.find_symbol(kind)).collect();
    retain_attachments(module, |attachment| kept.contains(&attachment.kind));
}

fn essential(flags: Flags) -> Flags {
    use Flag::{Cleanup, Inalloca, Swifterror, Volatile, Weak};
    let is_essential =
        |flag: &Flag| matches!(flag, Cleanup | Inalloca | Swifterror | Volatile | Weak);
    flags.iter().filter(is_essential).collect()
}

pub(crate) fn edit_calls(module: &mut Module, edit: impl Fn(&mut Module, &mut Call)) {
    let mut edited: Vec<CallId> = module.interned().collect();
    for id in &mut edited {
        let mut call = module[*id];
        edit(module, &mut call);
        *id = module.intern(call);
    }
    for_each_inst(module, |inst| {
        if let Some(call) = inst.op.call_mut() {
            *call = edited[call.index()];
        }
    });
}
