//! The handle of a texture or a surface. libNVVM wants the variable itself, in metadata and as an
//! operand, where a pointer without a pointee would have been given a cast.

use super::refusals::refusal;
use crate::analysis::strip_pointer_casts;
use crate::edit::{Cursor, remove_if_unused, rewrite_insts};
use crate::intrinsic::Intrinsic;
use crate::ir::{Attributes, GlobalId, InstId, Metadata, Module, TypeId};
use crate::retarget::intrinsics::declare;
use crate::retarget::target::Target;

/// The intrinsic that libNVVM knows. LLVM also has it with `.internal`, and without the metadata.
pub const HANDLE: &str = "nvvm.texsurf.handle";

pub fn name_variables(module: &mut Module, target: &mut Target) {
    let gives_handle = |&function: &GlobalId| {
        Intrinsic::of(module, function).is_some_and(|it| it.stem.starts_with(HANDLE))
    };
    let functions = Vec::from_iter(module.functions().filter(gives_handle));
    if functions.is_empty() {
        return;
    }
    rewrite_insts(
        module,
        |module, body, inst| module.callee(body, inst).is_some_and(|it| functions.contains(&it)),
        |cursor, inst| {
            if name_variable(cursor, target, inst).is_none() {
                let what = "the handle of anything but a variable of type `i64`";
                target.findings.push(refusal(cursor.module.span(cursor.location), what));
            }
        },
    );
    remove_if_unused(module, functions);
}

fn name_variable(cursor: &mut Cursor, target: &Target, call: InstId) -> Option<()> {
    let &(pointer, _) = cursor.arguments(call).last()?;
    let variable = strip_pointer_casts(cursor.module, &cursor.body, pointer);
    if cursor.module[variable.as_global()?].value_type() != TypeId::I64 {
        return None;
    }
    let arguments = [cursor.body.wrap(Metadata::Value(variable)), variable];
    let ty = cursor.type_of_call(TypeId::I64, &arguments);
    let function = declare(cursor.module, target, HANDLE, ty)?;
    cursor.redirect_call(call, function, &arguments.map(|it| (it, Attributes::EMPTY)));
    Some(())
}
