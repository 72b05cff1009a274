//! The passes that prepare a compiler's output for the address-space passes or a back end.

mod context;
mod dead_code;
mod folding;
mod identities;
pub(super) mod inline;
mod live_edges;
pub(super) mod reflect;
mod sroa;

use self::context::Context;
use self::folding::Scope;
use super::pass::Report;
use crate::diagnostic::Diagnostics;
use crate::edit::{Cursor, for_each_definition, removing_orphaned_nodes};
use crate::ir::{Module, Pointers, Type, TypeId};
use crate::release::{Origin, presumed_release};

pub(super) fn sroa(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    edit_functions(module, |cursor, context| while sroa::run(cursor, context, report) {})
}

pub(super) fn instsimplify(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    edit_functions(module, |cursor, context| folding::run(cursor, context, report, Scope::Values))
}

pub(super) fn simplifycfg(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    edit_functions(module, |cursor, context| folding::run(cursor, context, report, Scope::Branches))
}

pub(super) fn dce(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    edit_functions(module, |cursor, _| dead_code::run(cursor, report))
}

pub(super) fn simplify(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    edit_functions(module, |cursor, context| {
        sroa::run(cursor, context, report);
        // Folding and `dce` each go to the end, and only a promotion can give them more to do.
        loop {
            folding::run(cursor, context, report, Scope::Both);
            dead_code::run(cursor, report);
            if !sroa::run(cursor, context, report) {
                break;
            }
        }
    })
}

fn edit_functions(
    module: &mut Module,
    mut edit: impl FnMut(&mut Cursor, &mut Context),
) -> Result<(), Diagnostics> {
    let release =
        if needs_release(module) { Origin::of(module).release } else { presumed_release(module) };
    let mut context = Context::new(module, release)?;
    removing_orphaned_nodes(module, |module| {
        for_each_definition(module, |cursor| {
            context.flow.forget();
            context.copying_loads.clear();
            edit(cursor, &mut context);
            // An indirect call may have become a direct one.
            cursor.locate_calls();
        });
    });
    Ok(())
}

/// Whether the result may depend on the module's release, which takes a walk to find. That decides
/// the form of `llvm.dbg.value`, a layout that is not stated, the alignment of some vectors, and
/// whether there is `freeze`, which every release with opaque pointers has.
fn needs_release(module: &Module) -> bool {
    module.pointers() == Pointers::Typed
        || module.find_global("llvm.dbg.declare").is_some()
        || module.data_layout_text().is_empty()
        || module.interned().any(|ty: TypeId| matches!(module[ty], Type::Vector { .. }))
}
