//! `amdgpu-convert-alloca`: moves the stack to the private address space.

use super::target::{Cpu, PRIVATE, is_flat_pointer};
use crate::analysis::{LayoutText, Use, Uses, callee_name, lifetime_marker};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{self, Cursor, find_insts};
use crate::grammar::{Construct, Flag};
use crate::ir::{InstId, Module, Op, Pointers};
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};
use crate::verify::Compatibility;

pub struct ConvertAlloca(Cpu);

impl ConvertAlloca {
    pub fn new(parameters: &mut Parameters) -> Result<Self, Diagnostic> {
        parameters.required("mcpu").map(Self)
    }
}

impl Pass for ConvertAlloca {
    fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
        check_dialect(module)?;
        self.0.check_triple(module)?;
        let stacks = find_insts(module, |module, body, inst| {
            matches!(body[inst].op, Op::Alloca { .. }) && is_flat_pointer(module, body[inst].ty)
        });
        report.count("allocas moved", stacks.iter().map(|(_, allocas)| allocas.len()).sum());
        for (function, allocas) in stacks {
            move_allocas(&mut Cursor::new(module, function), &allocas)?;
        }

        move_saved_stack_pointers(module)?;

        let definitions: Vec<_> = module.definitions().map(|(function, _)| function).collect();
        report.count("functions given the CPU", definitions.len());
        edit::change_function_attributes(module, definitions, |_, attributes| {
            attributes.insert_string("target-cpu", &self.0.0);
            attributes.insert_string("target-features", "");
        });
        declare_private_stack(module);
        Ok(())
    }
}

/// Refuses a module that only releases without an address space for the stack can read.
fn check_dialect(module: &Module) -> Result<(), Diagnostic> {
    if module.pointers() == Pointers::Opaque {
        return Ok(());
    }
    let first = Construct::LayoutAllocaSpace.releases().first;
    let compatibility = Compatibility::of(module);
    let mut needs = compatibility.unmet(first);
    let Some(old) = needs.find(|it| !it.releases().is_empty() && it.releases().last < first) else {
        return Ok(());
    };
    let help =
        format!("the stack has an address space from LLVM {first} on: `retarget` the module");
    Err(old.refusal(first).help(help))
}

fn move_allocas(cursor: &mut Cursor, allocas: &[InstId]) -> Result<(), Diagnostic> {
    let uses = Uses::new(&cursor.body);
    // The casts follow a whole run of allocas, as clang's do.
    let adjacent = |&first: &InstId, &second: &InstId| cursor.body.next_inst(first) == Some(second);
    for run in allocas.chunk_by(adjacent).collect::<Vec<_>>() {
        cursor.after(run[run.len() - 1]);
        for &alloca in run {
            check_movable(cursor, alloca)?;
            move_alloca(cursor, alloca, uses.of(alloca.into()))?;
        }
    }
    Ok(())
}

fn move_alloca(cursor: &mut Cursor, alloca: InstId, uses: &[Use]) -> Result<(), Diagnostic> {
    let flat = cursor.body[alloca].ty;
    cursor.body[alloca].ty = cursor.module.in_address_space(flat, PRIVATE);
    let mut cast = None;
    for &Use { user, operand } in uses {
        if cursor.body[user].op == Op::CatchPad {
            // It takes a pointer of any type, and recent releases want the alloca itself.
            continue;
        }
        // Recent releases want a marker on the alloca itself. With typed pointers it takes an `i8*`.
        if cursor.module.pointers() == Pointers::Opaque
            && let Some(marker) = lifetime_marker(cursor.module, &cursor.body, user)
        {
            cursor.change_overload(user, marker, &[cursor.body[alloca].ty])?;
        } else {
            cursor.body.operands_mut(user)[operand as usize] = *cast.get_or_insert_with(|| {
                cursor
                    .on_behalf_of(alloca)
                    .named_after(alloca.into(), "flat")
                    .pointer_cast(alloca.into(), flat)
            });
        }
    }
    Ok(())
}

/// Has `llvm.stacksave` and `llvm.stackrestore` work in the private space. Their older forms, which
/// have no suffix, can only take a flat pointer, and stay.
fn move_saved_stack_pointers(module: &mut Module) -> Result<(), Diagnostic> {
    const SAVE: &str = "llvm.stacksave";
    const RESTORE: &str = "llvm.stackrestore";
    let calls = find_insts(module, |module, body, inst| {
        let name = callee_name(module, body, inst);
        matches!(body[inst].op, Op::Call(_))
            && matches!(name, b"llvm.stacksave.p0" | b"llvm.stackrestore.p0")
    });
    for (function, calls) in calls {
        let mut cursor = Cursor::new(module, function);
        let (saves, restores): (Vec<_>, Vec<_>) =
            calls.into_iter().partition(|&call| cursor.arguments(call).is_empty());
        for save in saves {
            let flat = cursor.body[save].ty;
            let private = cursor.module.in_address_space(flat, PRIVATE);
            cursor.body[save].ty = private;
            cursor.change_overload(save, SAVE, &[private])?;
            let cast =
                cursor.after(save).named_after(save.into(), "flat").pointer_cast(save.into(), flat);
            cursor.replace_old_uses(save.into(), cast);
        }
        cursor.flush();
        for restore in restores {
            let (saved, _) = cursor.arguments(restore)[0];
            let private = cursor.before(restore).in_address_space(saved, PRIVATE);
            cursor.set_argument(restore, 0, private);
            cursor.change_overload(restore, RESTORE, &[cursor.type_of(private)])?;
        }
    }
    Ok(())
}

fn check_movable(cursor: &Cursor, alloca: InstId) -> Result<(), Diagnostic> {
    let alloca = &cursor.body[alloca];
    let Some(flag) =
        alloca.flags.iter().find(|flag| matches!(flag, Flag::Swifterror | Flag::Inalloca))
    else {
        return Ok(());
    };
    let flag = flag.name();
    let function = cursor.module.global_text(cursor.function());
    Err(Diagnostic::error(format!(
        "cannot move this `{flag}` alloca of `{function}` to address space {PRIVATE}"
    ))
    .at(cursor.module.span(alloca.location).narrow(flag))
    .note(format!("a call must be given the `{flag}` alloca itself, and not a cast of it"))
    .help("compile the function for a target that passes its arguments without it"))
}

/// Gives the data layout the part `A5`.
fn declare_private_stack(module: &mut Module) {
    let mut layout = LayoutText::new(module.data_layout_text());
    layout.set("A", &format!("A{PRIVATE}"));
    layout.write_to(module);
}
