//! Sweeps that find and rewrite instructions all over a module.

use super::cursor::Cursor;
use crate::diagnostic::Span;
use crate::ir::{Attachment, Body, GlobalId, Inst, InstId, Module};

/// Runs `edit` with a cursor at the start of each function that has code. Functions that it adds
/// are not visited.
pub fn for_each_definition(module: &mut Module, mut edit: impl FnMut(&mut Cursor)) {
    for function in Vec::from_iter(module.definitions().map(|(function, _)| function)) {
        edit(&mut Cursor::new(module, function));
    }
}

/// Runs `rewrite` on each instruction that is `wanted`, with the cursor before it.
/// Functions without one stay untouched.
pub(crate) fn rewrite_insts(
    module: &mut Module,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
    mut rewrite: impl FnMut(&mut Cursor, InstId),
) {
    let found = find_insts(module, wanted);
    rewrite_each(module, found, &mut rewrite);
}

/// As [`rewrite_insts`], for a rewrite that splits blocks. A split moves the rest of the block, so going
/// backwards moves each instruction once.
pub(crate) fn rewrite_insts_backwards(
    module: &mut Module,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
    mut rewrite: impl FnMut(&mut Cursor, InstId),
) {
    let mut found = find_insts(module, wanted);
    found.iter_mut().for_each(|(_, insts)| insts.reverse());
    rewrite_each(module, found, &mut rewrite);
}

fn rewrite_each(
    module: &mut Module,
    found: Vec<(GlobalId, Vec<InstId>)>,
    rewrite: &mut dyn FnMut(&mut Cursor, InstId),
) {
    for (function, insts) in found {
        let mut cursor = Cursor::new(module, function);
        for inst in insts {
            rewrite(cursor.before(inst), inst);
        }
    }
}

/// The instructions that are `wanted`, by function.
pub(crate) fn find_insts(
    module: &Module,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
) -> Vec<(GlobalId, Vec<InstId>)> {
    find_in_bodies(module, &|body| {
        body.insts().filter(|&inst| wanted(module, body, inst)).collect()
    })
}

/// This is not generic, so that the code that shares the work is not compiled for every caller.
fn find_in_bodies(
    module: &Module,
    find: &(dyn Fn(&Body) -> Vec<InstId> + Sync),
) -> Vec<(GlobalId, Vec<InstId>)> {
    let definitions = Vec::from_iter(module.definitions());
    let found = module.workload().map(definitions, |(function, body)| (function, find(body)));
    found.into_iter().filter(|(_, insts)| !insts.is_empty()).collect()
}

/// Runs `edit` on every instruction, removed ones too, in no useful order.
pub(super) fn for_each_inst(module: &mut Module, mut edit: impl FnMut(&mut Inst)) {
    for function in module.globals_mut().iter_mut().filter_map(|global| global.function_mut()) {
        function.body.insts_mut().for_each(&mut edit);
    }
}

/// Removes from globals and instructions the attachments for which `keep` is false.
/// An instruction's `!dbg` stays.
pub(super) fn retain_attachments(module: &mut Module, keep: impl Fn(&Attachment) -> bool) {
    let lists = module.lists();
    let kept = Vec::from_iter(lists.map(|list| module.edit_list(list, |list| list.retain(&keep))));
    for global in module.globals_mut() {
        global.attachments = kept[global.attachments.index()];
    }
    for_each_inst(module, |inst| inst.attachments = kept[inst.attachments.index()]);
}

/// The places of the instructions that are `wanted`.
pub(crate) fn spans_of(
    module: &Module,
    wanted: impl Fn(&Module, &Body, InstId) -> bool + Sync,
) -> Vec<Span> {
    let found = find_insts(module, wanted).into_iter();
    let locations = found.flat_map(|(function, insts)| {
        insts.into_iter().map(move |inst| module.body(function)[inst].location)
    });
    locations.map(|location| module.span(location)).collect()
}
